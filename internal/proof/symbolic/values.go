package symbolic

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// value is an arith.Term for an int, an *arith.Cond for a bool, a *sequence, one
// of the types below, or else an eval.Value. Nil is the value of code that never runs.
type value any

type (
	// either is two values that have no common form.
	either struct {
		test *arith.Cond
		a, b value
	}
	// span is a range, whose step is a constant.
	span struct {
		start, stop arith.Term
		step        int64
	}
	closure struct {
		node     syntax.Node
		outer    *frame
		defaults []value
	}
	method struct {
		self value
		name string
	}
	// sum is a grundy.Sum.
	sum struct{ parts *sequence }
	// move is a grundy.Move with no points and no extra turn.
	move struct{ to value }
	// square is times * of * of.
	square struct {
		times int64
		of    arith.Term
	}
	// tally is the count of a term's binary digits, or of its ones, plus a constant.
	tally struct {
		of     arith.Term
		length bool
		plus   int64
	}
	// carried stands for a variable's value from an earlier turn of a loop.
	carried struct{}
	// text is a string that depends on the position. It is of use only in a label.
	text struct{}
	// unknown is a value of which nothing is known, so that any use of it is refused.
	unknown struct{}
)

// mostUnrolled is the longest range that is taken item by item, and mostItems the longest list.
const (
	mostUnrolled = 12
	mostItems    = 1000
)

func (m *machine) lift(v eval.Value) value {
	switch v.Kind() {
	case eval.KindBool:
		return arith.Truth(v.Truth())
	case eval.KindInt:
		return arith.Number(v.Int())
	case eval.KindBig:
		automaton.Fail(arith.ErrTooLarge)
	case eval.KindRange:
		part := func(name string) int64 { return m.thread.GetAttr(v, name).Int() }
		return span{arith.Number(part("start")), arith.Number(part("stop")), part("step")}
	case eval.KindTuple, eval.KindList:
		if len(v.Items()) <= mostItems && (v.Type() == eval.TupleType || v.Type() == eval.ListType) {
			s := m.newSequence(v.Type())
			for _, item := range v.Items() {
				s.items = append(s.items, layer{nil, m.lift(item)})
			}
			return s
		}
	case eval.KindGenerator, eval.KindObject:
		if effects.IsIterator(v) {
			var items []eval.Value
			m.thread.Each(v, func(item eval.Value) bool { items = append(items, item); return len(items) <= mostItems })
			s, is := m.lift(eval.List(items...)).(*sequence)
			if !is {
				m.refuse("an iterator with more than %d items", mostItems)
			}
			s.lazy = true
			return s
		}
	}
	return v
}

// shared lifts a value that lasts from call to call, and so must not change.
func (m *machine) shared(v eval.Value) value {
	if effects.IsIterator(v) {
		m.refuse("an iterator that is kept for later")
	}
	return frozen(m.lift(v))
}

func frozen(v value) value {
	switch s := v.(type) {
	case either:
		frozen(s.a)
		frozen(s.b)
	case sum:
		frozen(s.parts)
	case move:
		frozen(s.to)
	case *sequence:
		s.frozen = true
		frozenItems(s)
	}
	return v
}

// lower gives the Python value of one that does not depend on the position.
func (m *machine) lower(v value) (eval.Value, bool) {
	switch v := v.(type) {
	case eval.Value:
		return v, true
	case arith.Term:
		n, is := v.Constant()
		return eval.Int(n), is
	case *arith.Cond:
		return eval.Bool(v == arith.True), v == arith.True || v == arith.False
	case span:
		start, known := v.start.Constant()
		stop, also := v.stop.Constant()
		return eval.Range{Start: start, Stop: stop, Step: v.step}.Value(), known && also
	case *sequence:
		var items []eval.Value
		for _, item := range m.items(v) {
			lowered, ok := m.lower(item.value)
			if items = append(items, lowered); !ok || m.steps(v, item) != nil {
				return eval.None, false
			}
		}
		if frozenItems(v); v.lazy { // a copy would not follow them
			iterate, _ := eval.LookupBuiltin("iter")
			return m.thread.Call(iterate, eval.List(items...)), true
		}
		return m.thread.Call(v.class.Value(), eval.List(items...)), true
	}
	return eval.None, false
}

func (m *machine) lowerAll(values ...value) (lowered []eval.Value, ok bool) {
	for _, v := range values {
		one, ok := m.lower(v)
		if lowered = append(lowered, one); !ok {
			return nil, false
		}
	}
	return lowered, true
}

// isHashable reports whether a value is sure to hold no list, set or dict.
func isHashable(v value) bool {
	switch v := v.(type) {
	case either:
		return isHashable(v.a) && isHashable(v.b)
	case move:
		return false // its label is not known
	case *sequence:
		return v.class == eval.TupleType && !slices.ContainsFunc(v.items, func(item layer) bool { return !isHashable(item.value) })
	case eval.Value:
		return v.Kind() <= eval.KindStr || v.Kind() == eval.KindFrozenSet
	}
	return true
}

func isNumber(v value) bool {
	switch v.(type) {
	case arith.Term, *arith.Cond:
		return true
	}
	return false
}

func (m *machine) term(v value) arith.Term {
	switch v := v.(type) {
	case arith.Term:
		return v
	case *arith.Cond:
		return arith.If(v, arith.Number(1), arith.Number(0))
	case nil:
		return arith.Term{}
	case heapCount, heapIndex:
		m.refuse("this use of a list of any length")
	}
	m.refuse("this, which is not linear arithmetic on ints")
	return arith.Term{}
}

func (m *machine) constant(v value, what string) int64 {
	n, is := m.term(v).Constant()
	if !is {
		m.refuse("%s that depends on the position", what)
	}
	return n
}

func (m *machine) truth(v value) *arith.Cond {
	switch v := v.(type) {
	case *arith.Cond:
		return v
	case eval.Value:
		return arith.Truth(v.Truth())
	case move, sum, closure:
		return arith.True
	case either:
		return arith.Choose(v.test, m.truth(v.a), m.truth(v.b))
	case *sequence, span:
		if s, is := v.(*sequence); is && s.lazy {
			return arith.True
		}
		return m.any(v, func(value) *arith.Cond { return arith.True })
	}
	return arith.Not(m.equal(v, arith.Term{}))
}

// merge gives a where a test holds, and b elsewhere.
func (m *machine) merge(test *arith.Cond, a, b value) value {
	x, isCond := a.(*arith.Cond)
	y, alsoCond := b.(*arith.Cond)
	s, isSequence := a.(*sequence)
	t, alsoSequence := b.(*sequence)
	first, isMove := a.(move)
	second, alsoMove := b.(move)
	switch {
	case test == arith.True || b == nil || isSequence && s == t:
		return a
	case test == arith.False || a == nil:
		return b
	case isMove && alsoMove:
		return move{m.merge(test, first.to, second.to)}
	case isCond && alsoCond:
		return arith.Choose(test, x, y)
	case isNumber(a) && isNumber(b):
		return arith.If(test, m.term(a), m.term(b))
	case isSequence && alsoSequence && s.class == eval.TupleType && t.class == s.class && m.isPlain(s) && m.isPlain(t) && len(s.items) == len(t.items):
		merged := m.newSequence(s.class)
		for i := range s.items {
			merged.items = append(merged.items, layer{nil, m.merge(test, s.items[i].value, t.items[i].value)})
		}
		return merged
	}
	return either{test, a, b}
}

// across applies a function to each side of an either, or else to the value itself.
func (m *machine) across(v value, f func(value) value) value {
	if e, is := v.(either); is {
		return m.merge(e.test, m.under(e.test, func() value { return m.across(e.a, f) }), m.under(arith.Not(e.test), func() value { return m.across(e.b, f) }))
	}
	return f(v)
}

// mostCases is the most values of a term that are taken one by one.
const mostCases = 64

// byCases applies a function to each value that a term may have. It reports false if those are too many.
func (m *machine) byCases(t arith.Term, f func(n int64) value) (result value, ok bool) {
	low, high := t.Bounds()
	if n, is := t.Constant(); is {
		return f(n), true
	} else if math.IsInf(low, 0) || high-low >= mostCases {
		return nil, false
	}
	for n := int64(high); n >= int64(low); n-- {
		is := arith.Equal(t, arith.Number(n))
		result = m.merge(is, m.under(is, func() value { return f(n) }), result)
	}
	return result, true
}
