package eval

import (
	"math"
	"math/big"
	"math/bits"
)

// Numbers, tuples and frozensets hash as in 64-bit CPython, so that sets of them tend to come in the same order there
// and here. The odd constants of this file are the ones that give its results, and have no other meaning.
const (
	modulusBits = 61
	hashModulus = 1<<modulusBits - 1 // a prime; a number hashes to its remainder

	hashBytes = 8

	hashOfNone     = 0xfca86420
	hashOfInfinity = 314159
	// reservedHash is the hash of no value: -2 stands in for it. A set marks its vacated slots with it.
	reservedHash = -1
)

// Hash is Python's hash(v).
func (t *Thread) Hash(v Value) int64 {
	if v.IsInt() && uint64(v.n) < hashModulus {
		return v.n
	}
	return t.hashOther(v)
}

// hashOther is the rest of Hash, which stays small enough to be inlined.
func (t *Thread) hashOther(v Value) int64 {
	var h int64
	if v.IsPlainTuple() {
		h = t.HashItems(v.tuple())
	} else {
		h = t.hash(v)
	}
	if h != reservedHash {
		return h
	}
	return reservedHash - 1
}

func (t *Thread) hash(v Value) int64 {
	switch v.Kind() {
	case KindNone:
		return hashOfNone
	case KindBool, KindInt:
		return v.Int() % hashModulus
	case KindBig:
		t.Work(len(v.BigInt().Bits()))
		return new(big.Int).Rem(v.BigInt(), big.NewInt(hashModulus)).Int64()
	case KindFloat:
		return hashFloat(v.Float())
	case KindStr:
		t.Work(v.length() / decodedBytesPerStep)
		return hashText(v.Str())
	case KindTuple:
		if v.operandClass() == nil {
			return t.HashItems(v.tuple())
		}
	case KindType:
		return hashText(v.AsType().Name)
	case KindFrozenSet:
		return v.Set().hash()
	}
	switch typ := v.Type(); {
	case typ.Hash != nil:
		return typ.Hash(t, v)
	case typ.Unhashable && typ.User != nil:
		panic(Raise(TypeError, "unhashable type: '%s'", typ.Name).
			Fixf("give the class a __hash__, or make it a @dataclass(frozen=True)"))
	case typ.Unhashable || v.Kind() == KindList || v.Kind() == KindSet || v.Kind() == KindDict:
		panic(Raise(TypeError, "unhashable type: '%s'", typ.Name).Fixf("use a tuple or a frozenset here"))
	}
	return t.hash(Str(v.TypeName())) // an address would make the order of a set differ from run to run
}

// hashFloat gives the number's value modulo hashModulus, so that it hashes as an equal int does.
func hashFloat(x float64) int64 {
	switch {
	case math.IsNaN(x):
		return 0
	case math.IsInf(x, 0):
		return int64(math.Copysign(hashOfInfinity, x))
	case x < 0:
		return -hashFloat(-x)
	}
	fraction, exponent := math.Frexp(x)
	mantissa := uint64(math.Ldexp(fraction, mantissaBits))
	// 2**61 is 1 modulo the modulus, so multiplying by a power of two turns the 61 bits round.
	turn := ((exponent-mantissaBits)%modulusBits + modulusBits) % modulusBits
	return int64(mantissa<<turn&hashModulus | mantissa>>(modulusBits-turn))
}

// hashText is FNV-1a, with the high half folded into the low one, which is all that a small table looks at.
// CPython hashes a str differently in each run, so there is nothing to agree with.
func hashText(s string) int64 {
	const offsetBasis, prime = 14695981039346656037, 1099511628211
	if s == "" {
		return 0
	}
	h := uint64(offsetBasis)
	for _, b := range []byte(s) {
		h = (h ^ uint64(b)) * prime
	}
	return int64(h ^ h>>32)
}

// HashItems hashes a sequence as a tuple is hashed, with a round of xxHash for each item.
func (t *Thread) HashItems(items []Value) int64 {
	const (
		prime1     = 11400714785074694791
		prime2     = 14029467366897019727
		prime5     = 2870177450012600261
		rotation   = 31
		lengthSalt = prime5 ^ 3527539
	)
	t.Work(len(items) / hashedItemsPerStep)
	h := uint64(prime5)
	for _, item := range items {
		itemHash := item.n
		if !item.IsInt() || uint64(item.n) >= hashModulus {
			t.descend()
			itemHash = t.hashOther(item)
			t.ascend()
		}
		h += uint64(itemHash) * prime2
		h = bits.RotateLeft64(h, rotation) * prime1
	}
	return int64(h + (uint64(len(items)) ^ lengthSalt))
}

// hash is that of a frozenset. The members are joined by exclusive or, so that their order does not matter. Each is
// scrambled first, or else small ints would cancel each other.
func (s *Set) hash() int64 {
	const (
		memberSalt, memberFactor = 89869747, 3644798167
		sizeFactor               = 1927868237
		finalFactor, finalOffset = 69069, 907133923
	)
	var h uint64
	for _, slot := range s.table {
		if slot.key.IsAbsent() {
			continue
		}
		member := uint64(slot.hash)
		h ^= (member ^ memberSalt ^ member<<16) * memberFactor
	}
	h ^= (uint64(s.used) + 1) * sizeFactor
	h ^= h>>11 ^ h>>25
	return int64(h*finalFactor + finalOffset)
}

// minTableSize is the size of the smallest table of a dict or a set. Each size is a power of two.
const minTableSize = 8

// probeSequence is the order in which a dict or a set tries the places of its table for a hash, as in CPython.
// The step from i to 5i + 1 reaches every place. The higher bits of the hash are mixed in, five more at each step,
// so that hashes that start at one place soon part.
type probeSequence struct{ place, perturb, mask uint64 }

func startProbing(hash int64, tableSize int) probeSequence {
	mask := uint64(tableSize - 1)
	return probeSequence{place: uint64(hash) & mask, perturb: uint64(hash), mask: mask}
}

func (p probeSequence) next() probeSequence {
	const bitsPerStep = 5
	p.perturb >>= bitsPerStep
	p.place = (5*p.place + 1 + p.perturb) & p.mask
	return p
}
