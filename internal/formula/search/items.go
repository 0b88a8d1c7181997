package search

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// This file lists what people commonly say of an item or of a pair, together with what is mentioned.

func equalTo(t *formula.Term, n int64) *formula.Term { return formula.Compare(formula.Equal, t, n) }
func above(t *formula.Term, n int64) *formula.Term {
	return formula.Not(formula.Compare(formula.AtMost, t, n))
}
func less(a, b *formula.Term) *formula.Term {
	return formula.Compare(formula.AtMost, formula.Subtract.Of(a, b), -1)
}
func parityOf(t *formula.Term) *formula.Term { return formula.Remainder.By(t, 2) }

// costing gives copies of some terms, all at one cost.
func costing(cost int, terms ...*formula.Term) (copies []*formula.Term) {
	for _, t := range terms {
		copies = append(copies, t.Costing(cost))
	}
	return copies
}

// settings gives the first few Int variables, which items may be compared with.
func (p *Problem) settings() []*formula.Term { return firstOf(p.intVariables(), mostSettings) }

// moduli gives the periods that settings commonly have: k, k + 1, and the sum of two.
func (p *Problem) moduli() (moduli []*formula.Term) {
	settings := p.settings()
	for i, k := range settings {
		moduli = append(moduli, k, formula.Plus(k, 1).Costing(2))
		for _, other := range settings[:i] {
			moduli = append(moduli, formula.Add.Of(other, k).Costing(2))
		}
	}
	return moduli
}

// plainTests gives the tests of an item that are mentioned, or that turn up most often.
func (p *Problem) plainTests(x *formula.Term) []*formula.Term {
	const mostJoined = 4
	mentioned := p.Mentions.filled(formula.Bool, []*formula.Term{x}, p.settings())
	tests := slices.Concat(
		costing(2, equalTo(parityOf(x), 1), equalTo(parityOf(x), 0), equalTo(x, 1), equalTo(x, 0), above(x, 1)),
		mentioned)
	joined := slices.DeleteFunc(slices.Clone(mentioned), func(t *formula.Term) bool {
		return !slices.ContainsFunc(p.settings(), t.Uses) || t.A.Op != formula.Remainder
	})
	for i, a := range firstOf(joined, mostJoined) {
		for _, b := range joined[:i] {
			tests = append(tests, formula.And(b, a).Costing(3))
		}
	}
	for r := range int64(3) {
		tests = append(tests, equalTo(formula.Remainder.By(x, 3), r).Costing(3))
	}
	for _, k := range p.settings() {
		tests = append(tests, costing(2, less(x, k), less(k, x), formula.Equal.Of(x, k))...)
	}
	for _, m := range p.moduli() {
		rest := formula.Remainder.Of(x, m)
		tests = append(tests, equalTo(rest, 0).Costing(m.Cost+2))
		for _, k := range p.settings() {
			if m.Op == formula.Add && !isConstant(m.B) && m.Uses(k) {
				tests = append(tests, less(rest, k).Costing(3))
			}
		}
	}
	return tests
}

func isConstant(t *formula.Term) bool {
	_, constant := t.Constant()
	return constant
}

// rarerTests gives more tests of an item of a list.
func (p *Problem) rarerTests(list view) []*formula.Term {
	x := list.item
	isMost, isLeast := formula.Equal.Of(x, formula.Most.Of(list.Term)), formula.Equal.Of(x, formula.Least.Of(list.Term))
	// A winning move of Nim is from an item that has the highest bit of the xor.
	hasTopBit := formula.Not(formula.AtMost.Of(x, formula.Xor.Of(x, formula.NimSum.Of(list.Term))))
	return slices.Concat(p.rarerItemTests(x), costing(3, isMost, isLeast, hasTopBit), p.testsAgainstItems(x))
}

// testsAgainstItems compares an item with one that stands out in a list: at either end, or where an Int points.
func (p *Problem) testsAgainstItems(x *formula.Term) (tests []*formula.Term) {
	for v, variable := range p.Variables {
		if variable.Leaf.Sort() != formula.List || p.orderless[v] {
			continue
		}
		indices := []*formula.Term{formula.Number(0), formula.Number(-1)}
		for _, k := range p.settings() {
			indices = append(indices, k, formula.Plus(k, -1))
		}
		for _, index := range indices {
			item := formula.At.Of(variable.Leaf, index)
			if p.frame(firstOf(p.Within, pageRows)).Ints(item) != nil {
				tests = append(tests, costing(2, less(x, item), less(item, x))...)
			}
		}
	}
	return tests
}

// rarerItemTests gives those of them that need no list.
func (p *Problem) rarerItemTests(x *formula.Term) []*formula.Term {
	tests := costing(3, equalTo(x, 2), above(x, 2), above(x, 0), formula.Not(above(x, -1)))
	for _, m := range append([]int64{4}, p.Constants...) {
		for r := range min(m, 5) {
			tests = append(tests, equalTo(formula.Remainder.By(x, m), r).Costing(4))
		}
		tests = append(tests, above(x, m-1).Costing(3))
	}
	for _, k := range p.settings() {
		tests = append(tests, less(x, formula.Multiply.By(k, 2)).Costing(4))
	}
	return tests
}

// placeTests gives the tests of an item against its place, as in a permutation.
func (p *Problem) placeTests(list view) []*formula.Term {
	x, i := list.item, p.placeLeaf()
	fixed := formula.Equal.Of(x, formula.Plus(i, 1))
	mirrored := formula.Equal.Of(x, formula.Subtract.Of(formula.Length.Of(list.Term), i))
	return costing(3, fixed, mirrored, formula.And(fixed, mirrored), less(x, formula.Plus(i, 1)))
}

// itemBodies gives the Ints that are mentioned, or commonly made, of an item.
func (p *Problem) itemBodies(x *formula.Term) []*formula.Term {
	bodies := p.Mentions.filled(formula.Int, []*formula.Term{x}, p.settings())
	bodies = append(bodies, formula.Plus(x, -1), formula.Divide.By(x, 2), formula.Remainder.By(x, 3),
		formula.Divide.By(formula.Plus(x, 1), 2).Costing(3), formula.Divide.By(formula.Plus(x, -1), 2).Costing(3))
	for _, m := range p.moduli() {
		bodies = append(bodies, costing(m.Cost+1, formula.Remainder.Of(x, m), formula.Divide.Of(x, m))...)
	}
	for _, k := range p.settings() {
		bodies = append(bodies, costing(3, formula.Min.Of(x, k), formula.Divide.Of(formula.Plus(x, -1), k))...)
		for _, m := range p.moduli() {
			if m != k && m.Uses(k) && !isConstant(m.B) {
				bodies = append(bodies, formula.Divide.Of(formula.Remainder.Of(x, m), k).Costing(4))
			}
		}
	}
	for _, op := range formula.ItemFunctions(p.Mentions.Digits) {
		bodies = append(bodies, op.Of(x).Costing(min(op.Cost, 3)))
	}
	for _, base := range p.bases() {
		bodies = append(bodies, formula.Multiplicity(base).Of(x), formula.DigitsIn(base).Of(x))
	}
	return bodies
}

// bases gives the numbers that items may be divided by again and again, other than 2.
func (p *Problem) bases() []int64 {
	const decimal = 10
	if p.Mentions.Digits && !slices.Contains(p.Constants, decimal) {
		return append([]int64{decimal}, p.Constants...)
	}
	return p.Constants
}

// pairBodies gives the Ints that are commonly made of a pair.
func (p *Problem) pairBodies(x, y *formula.Term) []*formula.Term {
	return []*formula.Term{
		formula.Add.Of(x, y), formula.Subtract.Of(x, y), formula.Subtract.Of(y, x), formula.Distance.Of(x, y),
		formula.Min.Of(x, y), formula.Max.Of(x, y),
	}
}

// rarerPairBodies gives more of those, and the ones that are mentioned.
func (p *Problem) rarerPairBodies(x, y *formula.Term) []*formula.Term {
	bodies := p.Mentions.filled(formula.Int, []*formula.Term{x, y}, p.settings())
	bodies = append(bodies, formula.Xor.Of(x, y), formula.Multiply.Of(x, y), formula.Plus(formula.Distance.Of(x, y), -1))
	for _, pair := range [][2]*formula.Term{{x, y}, {y, x}} {
		a, b := pair[0], pair[1]
		bodies = append(bodies, formula.Remainder.Of(a, formula.Plus(b, 1)), formula.Divide.Of(a, b),
			formula.Remainder.Of(a, b), formula.Multiply.Of(a, parityOf(b)), formula.Between.Of(a, b),
			formula.Multiply.Of(a, formula.Subtract.Of(formula.Number(1), parityOf(b))),
			formula.Max.By(formula.Subtract.Of(a, b), 0))
	}
	return bodies
}

// pairTests gives the tests of a pair.
func (p *Problem) pairTests(x, y *formula.Term) []*formula.Term {
	return append(
		costing(1, formula.Equal.Of(x, y), less(x, y), less(y, x)),
		append(p.Mentions.filled(formula.Bool, []*formula.Term{x, y}, p.settings()),
			costing(3, equalTo(parityOf(formula.Add.Of(x, y)), 1), equalTo(formula.Min.Of(x, y), 1),
				equalTo(formula.Max.Of(x, y), 0), equalTo(parityOf(y), 1))...)...)
}

// idioms gives the Ints that are mentioned, or that people take in as one word, of some Int variables.
func (p *Problem) idioms() []*formula.Term {
	const mostVariables = 4
	isTruth := func(v *formula.Term) bool { return roleOf(cmp.Or(p.meanings[v], v)) == truthRole }
	ints := firstOf(slices.DeleteFunc(p.intVariables(), isTruth), mostVariables)
	terms := costing(4, p.Mentions.filled(formula.Int, nil, ints)...)
	for _, test := range p.Mentions.filled(formula.Bool, nil, ints) {
		if test.Definitions() != nil { // the enumerator reaches any other test
			terms = append(terms, formula.Count.Of(test).Costing(4))
		}
	}
	for i, a := range ints {
		product := formula.Multiply.Of(a, formula.Plus(a, 1))
		terms = append(terms, product.Costing(4), formula.LargestPrimeFactor.Of(a))
		if roleOf(cmp.Or(p.meanings[a], a)) == numberRole {
			terms = append(terms, applyEach([]*formula.Term{a}, formula.OfExponents)...)
		}
		for _, base := range p.bases() {
			terms = append(terms, formula.Multiplicity(base).Of(a), formula.DigitsIn(base).Of(a))
		}
		for _, period := range p.periodsAmong(slices.Delete(slices.Clone(ints), i, i+1)) {
			terms = append(terms, costing(5, formula.Remainder.Of(a, period), formula.Divide.Of(a, period))...)
		}
		for _, b := range ints[:i] {
			// Piles that may not be emptied behave like piles of one stone fewer.
			for _, op := range []*formula.Op{formula.BitOr, formula.BitAnd, formula.Xor} {
				terms = append(terms, op.Of(formula.Plus(b, -1), formula.Plus(a, -1)).Costing(op.Cost+3))
			}
		}
	}
	return terms
}

// periodsAmong gives the periods that come of taking up to k from a heap, or from j up to k: k + 1 and j + k.
func (p *Problem) periodsAmong(ints []*formula.Term) (periods []*formula.Term) {
	ints = slices.DeleteFunc(ints, func(k *formula.Term) bool { return roleOf(cmp.Or(p.meanings[k], k)) != numberRole })
	for i, k := range ints {
		periods = append(periods, formula.Plus(k, 1))
		for _, j := range ints[:i] {
			periods = append(periods, formula.Add.Of(j, k))
		}
	}
	return periods
}
