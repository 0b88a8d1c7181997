package symbolic

import (
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// value is what an expression gives. It is one of:
//
//   - an arith.Term for an int, or an *arith.Cond for a bool, even where those are constants;
//   - a *sequence for a tuple, a list, a set or a generator;
//   - one of the types below, or of those in bits.go and heaps.go;
//   - an eval.Value for anything else that does not depend on the position, such as None, a string or a dict;
//   - nil, for the value of code that is never reached or that always raises an error.
//
// Each operation names the kinds that it follows. Most hand any other to machine.term, which refuses it.
type value any

// either is two values that have no common form, such as a tuple and None.
type either struct {
	test            *arith.Cond
	then, otherwise value
}

// rangeValue is a range whose step is a constant other than 0.
type rangeValue struct {
	start, stop arith.Term
	step        int64
}

// closure is a function that is written in Python.
type closure struct {
	node     syntax.Node // a *syntax.FunctionDef or a *syntax.Lambda
	outer    *frame
	defaults []value // of the last positional parameters
}

// method is self.name, about to be called.
type method struct {
	self value
	name string
}

// sum is a grundy.Sum.
type sum struct{ parts *sequence }

// move is a grundy.Move with no points and no extra turn.
type move struct {
	to                 value
	hasUnhashableLabel bool
}

// square is factor * of * of. It is not linear, so all that can be done with it is to scale it and take its isqrt.
type square struct {
	factor int64
	of     arith.Term
}

// text is a string that depends on the position. It is of use only in a label. See text.go.
type text struct{}

// carried stands for what an earlier turn of a loop may have left in a variable. To read it is refused.
type carried struct{}

// unknown is a value of which nothing is known, so that any use of it is refused.
type unknown struct{}

// is reports whether a value is of some kind.
func is[Kind any](v value) bool {
	_, ok := v.(Kind)
	return ok
}

// isNumber reports whether a value is an int or a bool.
func isNumber(v value) bool { return is[arith.Term](v) || is[*arith.Cond](v) }

// isKnownOfKind reports whether a value is one of the evaluator's, of a certain kind.
func isKnownOfKind(v value, kind eval.Kind) bool {
	known, isKnown := v.(eval.Value)
	return isKnown && known.Kind() == kind
}

func isNone(v value) bool { return isKnownOfKind(v, eval.KindNone) }

func isSet(v value) bool {
	if s, isSequence := v.(*sequence); isSequence {
		return s.class == eval.SetType
	}
	return isKnownOfKind(v, eval.KindSet) || isKnownOfKind(v, eval.KindFrozenSet)
}

// isScalar reports whether a value of the evaluator is None, a number or a string, and so holds no other value.
func isScalar(v eval.Value) bool { return v.Kind() <= eval.KindStr }

// holdsPart reports whether a value, or any value within it, passes a test.
func holdsPart(v value, test func(part value) bool) bool {
	if test(v) {
		return true
	}
	switch v := v.(type) {
	case either:
		return holdsPart(v.then, test) || holdsPart(v.otherwise, test)
	case move:
		return holdsPart(v.to, test)
	case sum:
		return holdsPart(v.parts, test)
	case *sequence:
		return v.hasItem(func(item value) bool { return holdsPart(item, test) })
	}
	return false
}

// isCacheKey reports whether a value is sure to hold no list, set or dict, and no Move, whose label is not known.
func isCacheKey(v value) bool {
	return !holdsPart(v, func(part value) bool {
		switch part := part.(type) {
		case *sequence:
			return part.class != eval.TupleType
		case eval.Value:
			return !isScalar(part) && part.Kind() != eval.KindFrozenSet
		}
		return is[move](part)
	})
}

// mayBeUnhashable reports whether Python may raise an error for a value as a member of a set or as a key.
func (m *machine) mayBeUnhashable(v value) bool {
	return holdsPart(v, func(part value) bool {
		switch part := part.(type) {
		case *sequence:
			return part.class != eval.TupleType && !part.isFrozenSet
		case move:
			return part.hasUnhashableLabel
		case eval.Value:
			return !isScalar(part) && m.module.Try(func(t *eval.Thread) { t.Hash(part) }) != nil
		}
		return false
	})
}

func (m *machine) refuseUnhashable(v value) {
	if m.mayBeUnhashable(v) {
		m.refuse("a list, a set or a dict as a member of a set or as a key")
	}
}

// term gives an int or a bool as a term, and refuses anything else.
func (m *machine) term(v value) arith.Term {
	switch v := v.(type) {
	case arith.Term:
		return v
	case *arith.Cond:
		return arith.If(v, arith.Number(1), arith.Number(0))
	case nil:
		return arith.Number(0) // any term will do where Python has raised an error
	case either:
		return m.term(m.mapSides(v, func(side value) value { return m.term(side) }))
	case *blockIndex:
		return m.termOfIndex(v)
	case heapCount, heapIndex, leftOut:
		m.refuseUseOfHeaps()
	}
	// None is most often behind a test that rules it out, and a proof must show that it does.
	if isNone(v) {
		m.failIf(arith.True)
		return arith.Number(0)
	}
	m.refuse("this, which is not linear arithmetic on ints")
	return arith.Term{}
}

// constant gives an int that does not depend on the position. What names it in a refusal, as in "a step".
func (m *machine) constant(v value, what string) int64 {
	n, isConstant := m.term(v).Constant()
	if !isConstant {
		m.refuse("%s that depends on the position", what)
	}
	return n
}

// isZero reports whether a number is plainly 0 or False.
func (m *machine) isZero(v value) bool { return m.term(v).Same(arith.Number(0)) }

// truth gives bool(v).
func (m *machine) truth(v value) *arith.Cond {
	switch v := v.(type) {
	case *arith.Cond:
		return v
	case eval.Value:
		return arith.Truth(v.Truth())
	case move, sum, closure:
		return arith.True
	case either:
		return arith.Choose(v.test, m.truth(v.then), m.truth(v.otherwise))
	case *sequence:
		if v.isGenerator {
			return arith.True // even if it has no items
		}
		return m.hasAnyItem(v)
	case rangeValue:
		return m.hasAnyItem(v)
	}
	return arith.Not(m.equal(v, arith.Number(0)))
}
