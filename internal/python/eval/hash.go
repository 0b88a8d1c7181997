package eval

import (
	"math"
	"math/big"
	"math/bits"
)

// Numbers, tuples and frozensets hash as in 64-bit CPython, so that sets of
// them tend to come in the same order there and here.
const hashModulus = 1<<61 - 1

// Hash is Python's hash(v).
func (t *Thread) Hash(v Value) int64 {
	if v.IsInt() && uint64(v.n) < hashModulus {
		return v.n
	}
	if h := t.hash(v); h != -1 {
		return h
	}
	return -2
}

func (t *Thread) hash(v Value) int64 {
	switch v.Kind() {
	case KindNone:
		return 0xfca86420
	case KindBool, KindInt:
		return v.Int() % hashModulus
	case KindBig:
		t.Work(len(v.BigInt().Bits()))
		return new(big.Int).Rem(v.BigInt(), big.NewInt(hashModulus)).Int64()
	case KindFloat:
		return hashFloat(v.Float())
	case KindStr:
		if v.length() == 0 {
			return 0
		}
		t.Work(v.length() >> 4)
		h := uint64(14695981039346656037)
		for _, b := range []byte(v.Str()) {
			h = (h ^ uint64(b)) * 1099511628211
		}
		return int64(h ^ h>>32)
	case KindTuple:
		return t.HashItems(v.tuple())
	case KindFrozenSet:
		return v.Set().hash()
	}
	switch typ := v.Type(); {
	case typ.Hash != nil:
		return typ.Hash(t, v)
	case typ.Unhashable || v.Kind() == KindList || v.Kind() == KindSet || v.Kind() == KindDict:
		panic(Raise(TypeError, "unhashable type: '%s'", typ.Name).Fixf("use a tuple or a frozenset here"))
	}
	return t.hash(Str(v.TypeName())) // an address would make the order of a set differ from run to run
}

// hashFloat gives the number's value modulo hashModulus, so that it hashes as an equal int does.
func hashFloat(x float64) int64 {
	const mantissaBits, modulusBits, hashOfInfinity = 53, 61, 314159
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

// HashItems hashes a sequence as a tuple is hashed.
func (t *Thread) HashItems(items []Value) int64 {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	t.descend()
	t.Work(len(items) >> 2)
	h := uint64(prime5)
	for _, item := range items {
		h = bits.RotateLeft64(h+uint64(t.Hash(item))*prime2, 31) * prime1
	}
	t.ascend()
	return int64(h + (uint64(len(items)) ^ prime5 ^ 3527539))
}

func (s *Set) hash() int64 {
	var h uint64
	for _, slot := range s.table {
		if member := uint64(slot.hash); !slot.key.IsAbsent() {
			h ^= (member ^ 89869747 ^ member<<16) * 3644798167
		}
	}
	h ^= (uint64(s.used) + 1) * 1927868237
	h ^= h>>11 ^ h>>25
	return int64(h*69069 + 907133923)
}
