package symbolic

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// merge gives the value that is a where a test holds, and b elsewhere. It is an either only if nothing simpler will do.
func (m *machine) merge(test *arith.Cond, a, b value) value {
	switch {
	case test == arith.True || b == nil:
		return a
	case test == arith.False || a == nil:
		return b
	case is[move](a) && is[move](b):
		return m.mergeMoves(test, a.(move), b.(move))
	case is[*arith.Cond](a) && is[*arith.Cond](b):
		return arith.Choose(test, a.(*arith.Cond), b.(*arith.Cond))
	case isNumber(a) && isNumber(b):
		return boolOrInt(arith.If(test, m.term(a), m.term(b)), a, b)
	case is[*sequence](a) && is[*sequence](b):
		return m.mergeSequences(test, a.(*sequence), b.(*sequence))
	}
	return either{test, a, b}
}

// boolOrInt is called on a term that may be one of some numbers itself, and so in Python may be a bool. If it were a
// constant it would be handed to the evaluator as an int, where str or isinstance would show the difference.
// So a 0 or a 1 is then written in a way that is not plainly a constant.
func boolOrInt(t arith.Term, sources ...value) arith.Term {
	n, isConstant := t.Constant()
	if !isConstant || n != 0 && n != 1 || !slices.ContainsFunc(sources, is[*arith.Cond]) {
		return t
	}
	isOne, settle := arith.Later()
	settle(arith.Truth(n == 1))
	return arith.If(isOne, arith.Number(1), arith.Number(0))
}

func (m *machine) mergeMoves(test *arith.Cond, a, b move) move {
	return move{to: m.merge(test, a.to, b.to), hasUnhashableLabel: a.hasUnhashableLabel || b.hasUnhashableLabel}
}

// mergeSequences merges two tuples of one length item by item. Two lists stay apart, since each may yet be changed.
func (m *machine) mergeSequences(test *arith.Cond, a, b *sequence) value {
	if a == b {
		return a
	}
	areTuples := a.class == eval.TupleType && b.class == eval.TupleType
	if !areTuples || !m.isFixed(a) || !m.isFixed(b) || len(a.items) != len(b.items) {
		return either{test, a, b}
	}
	merged := m.newTuple()
	for i := range a.items {
		merged.appendAlways(m.merge(test, a.items[i].value, b.items[i].value))
	}
	return merged
}

// valueUnder computes a value on the path on which a condition holds. It gives nil if that is plainly nowhere.
func (m *machine) valueUnder(holds *arith.Cond, compute func() value) value {
	var result value
	m.under(holds, func() { result = compute() })
	return result
}

// choose is Python's "then() if test else otherwise()". Each side is computed on its own path.
func (m *machine) choose(test *arith.Cond, then, otherwise func() value) value {
	a := m.valueUnder(test, then)
	b := m.valueUnder(arith.Not(test), otherwise)
	return m.merge(test, a, b)
}

// mapSides applies a function to each side of an either, on that side's path, and merges the results.
// Any other value is its own one side.
func (m *machine) mapSides(v value, f func(side value) value) value {
	e, isEither := v.(either)
	if !isEither {
		return f(v)
	}
	return m.choose(e.test,
		func() value { return m.mapSides(e.then, f) },
		func() value { return m.mapSides(e.otherwise, f) })
}

// eachSide is mapSides for a function that has no result.
func (m *machine) eachSide(v value, visit func(side value)) {
	m.mapSides(v, func(side value) value {
		visit(side)
		return nil
	})
}

// byCases applies a function to each int that a term may be, on the path on which it is, and merges the results.
// It reports false if those ints are too many.
func (m *machine) byCases(t arith.Term, f func(n int64) value) (result value, ok bool) {
	if n, isConstant := t.Constant(); isConstant {
		return f(n), true
	}
	low, high := t.Bounds()
	if math.IsInf(low, 0) || high-low >= mostCases {
		return nil, false
	}
	for n := int64(high); n >= int64(low); n-- {
		isN := arith.Equal(t, arith.Number(n))
		atN := m.valueUnder(isN, func() value { return f(n) })
		result = m.merge(isN, atN, result)
	}
	return result, true
}
