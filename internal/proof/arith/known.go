package arith

import (
	"maps"
	"math"
	"math/big"
	"slices"
)

// mostPlainBits is the length of the longest number that Long makes a constant. Such constants can be added and
// multiplied by any weight of a constraint, and stay below Largest.
const mostPlainBits = 32

// Long is a constant of any size.
func Long(n *big.Int) Term {
	if n.BitLen() <= mostPlainBits {
		return Number(n.Int64())
	}
	size := apply(atom{function: literal, long: new(big.Int).Abs(n), high: math.Inf(1)})
	return size.Times(int64(n.Sign()))
}

// Known puts numbers in place of some variables, and works out whatever then depends on no other. What is left of a
// statement about a position and a move is then one about the move alone, however many ints the position has.
type Known struct {
	compiler *Compiler
	numbers  map[int]*big.Int // by track
	atoms    map[*atom]residue
	conds    map[*Cond]*Cond
}

// residue is what is left of a term: a number of any size, plus a term that has no constant.
type residue struct {
	number  *big.Int
	unknown Term
}

func (r residue) isNumber() bool { return len(r.unknown.parts) == 0 }

func (r residue) term() Term { return r.unknown.Plus(Long(r.number)) }

// Knowing gives the variables on some tracks their numbers.
func (c *Compiler) Knowing(tracks []int, numbers []*big.Int) *Known {
	return (&Known{compiler: c}).With(tracks, numbers)
}

// With knows the numbers on some more tracks.
func (k *Known) With(tracks []int, numbers []*big.Int) *Known {
	more := k.copy()
	for i, track := range tracks {
		more.numbers[track] = numbers[i]
	}
	return more
}

// copy has the same numbers, and remembers nothing that was worked out from them.
func (k *Known) copy() *Known {
	numbers := map[int]*big.Int{}
	maps.Copy(numbers, k.numbers)
	return &Known{compiler: k.compiler, numbers: numbers, atoms: map[*atom]residue{}, conds: map[*Cond]*Cond{}}
}

// Value gives that of a term whose variables are all known.
func (k *Known) Value(t Term) *big.Int {
	r := k.residueOf(t)
	if r.isNumber() {
		return r.number
	}
	// What is left is a choice by a test such as "there is". An automaton can say what that comes to.
	size := Variable(Fresh())
	for _, sign := range []int64{1, -1} {
		if found := k.compiler.Witness(k.compiler.Compile(Equal(r.unknown, size.Times(sign)))); found != nil {
			value := found[0].Mul(found[0], big.NewInt(sign))
			return value.Add(value, r.number)
		}
	}
	panic("arith: a term has no value")
}

// Holds decides a statement whose variables are all known.
func (k *Known) Holds(c *Cond) bool {
	left := k.Cond(c)
	return left == True || left != False && k.compiler.Possible(left)
}

// Cond gives a statement about the other variables that means the same.
func (k *Known) Cond(c *Cond) *Cond {
	if k.conds[c] == nil {
		k.conds[c] = k.rewrite(c)
	}
	return k.conds[c]
}

func (k *Known) rewrite(c *Cond) *Cond {
	switch c.kind {
	case all:
		return And(k.eachCond(c.parts, False)...)
	case some:
		return Or(k.eachCond(c.parts, True)...)
	case opposite:
		return Not(k.Cond(c.parts[0]))
	case later:
		return k.Cond(c.parts[0])
	case exists:
		return Exists(k.forgetting(c.tracks).Cond(c.parts[0]), c.tracks...)
	case member:
		rewritten := *c
		rewritten.terms = nil
		for _, t := range c.terms {
			rewritten.terms = append(rewritten.terms, k.residueOf(t).term())
		}
		return &rewritten
	}
	r := k.residueOf(c.terms[0])
	switch {
	case r.isNumber():
		return Truth(r.number.Sign() == 0 || r.number.Sign() < 0 && c.kind == atMostZero)
	case c.kind == zero:
		return Equal(r.term(), Term{})
	}
	return AtMost(r.term(), Term{})
}

// eachCond rewrites some statements, but none after one that comes to what decides them all.
func (k *Known) eachCond(conds []*Cond, decisive *Cond) (rewritten []*Cond) {
	for _, c := range conds {
		rewritten = append(rewritten, k.Cond(c))
		if k.Cond(c) == decisive {
			break
		}
	}
	return rewritten
}

// forgetting is for the inside of a "there is", whose tracks hide any known ones of the same names.
func (k *Known) forgetting(tracks []int) *Known {
	if !slices.ContainsFunc(tracks, func(track int) bool { return k.numbers[track] != nil }) {
		return k
	}
	inner := k.copy()
	for _, track := range tracks {
		delete(inner.numbers, track)
	}
	return inner
}

func (k *Known) residueOf(t Term) residue {
	sum := residue{number: big.NewInt(t.constant)}
	for _, p := range t.parts {
		r, found := k.atoms[p.atom]
		if !found {
			r = k.residueOfAtom(p.atom)
			k.atoms[p.atom] = r
		}
		sum.number.Add(sum.number, new(big.Int).Mul(r.number, big.NewInt(p.weight)))
		sum.unknown = sum.unknown.Plus(r.unknown.Times(p.weight))
	}
	return sum
}

func (k *Known) residueOfAtom(f *atom) residue {
	switch {
	case f.function == literal:
		return residue{number: f.long}
	case f.function == variable && k.numbers[f.track] != nil:
		return residue{number: k.numbers[f.track]}
	case f.function == variable:
		return residue{number: new(big.Int), unknown: f.term()}
	}
	rewritten := *f
	if f.test != nil {
		rewritten.test = k.Cond(f.test)
	}
	if f.function == choice && rewritten.test == True {
		return k.residueOf(f.a)
	}
	if f.function == choice && rewritten.test == False {
		return k.residueOf(f.b)
	}
	a, b := k.residueOf(f.a), k.residueOf(f.b)
	if a.isNumber() && b.isNumber() {
		if value := f.at(a.number, b.number); value != nil {
			return residue{number: value}
		}
	}
	rewritten.a, rewritten.b = a.term(), b.term()
	return residue{number: new(big.Int), unknown: apply(rewritten)}
}

// at gives a function's value for some arguments. It gives nil for one that it leaves to the automata.
func (f *atom) at(a, b *big.Int) *big.Int {
	value := new(big.Int)
	switch {
	case f.function == quotient:
		return value.Div(a, big.NewInt(f.by))
	case f.function == metallic && a.Sign() >= 0: // the mean is (by + √(by² + 4)) / 2
		value.Mul(a, a).Mul(value, big.NewInt(f.by*f.by+4)).Sqrt(value)
		value.Add(value, new(big.Int).Mul(a, big.NewInt(f.by)))
		return value.Rsh(value, 1)
	case f.function == lowest:
		return value.And(a, value.Neg(a))
	case f.function == bitwise && f.by == BitAnd:
		return value.And(a, b)
	case f.function == bitwise && f.by == BitOr:
		return value.Or(a, b)
	case f.function == bitwise && f.by == BitXor:
		return value.Xor(a, b)
	}
	return nil
}
