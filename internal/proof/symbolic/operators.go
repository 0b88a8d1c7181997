package symbolic

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func (m *machine) binary(op syntax.Operator, a, b value) value {
	s, isSequence := a.(*sequence)
	t, alsoSequence := b.(*sequence)
	if _, is := a.(either); is {
		return m.across(a, func(a value) value { return m.binary(op, a, b) })
	} else if _, is := b.(either); is {
		return m.across(b, func(b value) value { return m.binary(op, a, b) })
	} else if isSequence && alsoSequence && s.class == t.class && !s.lazy && !t.lazy && (op == syntax.Add && s.class != eval.SetType || op == syntax.BitOr && s.class == eval.SetType) {
		return m.collect(s.class, a, b)
	} else if known, ok := m.lowerAll(a, b); ok && (known[1].Truth() || op != syntax.FloorDiv && op != syntax.Mod) {
		return frozenItems(m.lift(m.thread.Binary(eval.OpOf(op), known[0], known[1])))
	} else if isText(a) {
		return m.textOperation(op, a, b)
	} else if _, is := a.(arith.Term); is && !isNumber(b) && (op == syntax.Add || op == syntax.Mult) {
		a, b = b, a
	}
	switch a := a.(type) {
	case heapIndex:
		if op == syntax.Add || op == syntax.Sub {
			return heapIndex{a.plus + m.constant(m.arithmetic(op, arith.Term{}, m.term(b)), "a place")}
		}
	case square:
		if n := m.constant(b, "a factor"); op == syntax.Mult && n > 0 && n < 1<<10 && a.times < 1<<10 {
			return square{a.times * n, a.of}
		}
	case tally:
		switch n := m.constant(b, "this use of a count of bits,"); {
		case op == syntax.Add:
			return tally{a.of, a.length, a.plus + n}
		case op == syntax.Sub:
			return tally{a.of, a.length, a.plus - n}
		case op == syntax.Mod && n > 0 && n < mostCases:
			rest := arith.Number(0)
			for r := int64(1); r < n; r++ {
				rest = arith.If(arith.Tally(automaton.Binary, a.of, a.length, int(n-1), int(n), func(count int) bool { return (int64(count)+a.plus-r)%n == 0 }), arith.Number(r), rest)
			}
			return rest
		}
	case *arith.Cond:
		if b, is := b.(*arith.Cond); is && (op == syntax.BitAnd || op == syntax.BitOr || op == syntax.BitXor) {
			return map[syntax.Operator]*arith.Cond{syntax.BitAnd: arith.And(a, b), syntax.BitOr: arith.Or(a, b), syntax.BitXor: arith.Choose(a, arith.Not(b), b)}[op]
		}
	}
	return m.arithmetic(op, m.term(a), m.term(b))
}

// frozenItems keeps the lists within a copy from being changed, since their originals would not follow.
func frozenItems(v value) value {
	if s, is := v.(*sequence); is {
		for _, item := range s.items {
			frozen(item.value)
		}
	}
	return v
}

func (m *machine) arithmetic(op syntax.Operator, a, b arith.Term) value {
	n, known := b.Constant()
	switch {
	case op == syntax.Add:
		return a.Plus(b)
	case op == syntax.Sub:
		return a.Minus(b)
	case op == syntax.BitAnd && a.Same(b.Times(-1)):
		return arith.LowestBit(a)
	case op == syntax.BitAnd && known && n >= 0 && n&(n+1) == 0:
		return m.arithmetic(syntax.Mod, a, b.Shift(1))
	case op == syntax.BitAnd || op == syntax.BitOr || op == syntax.BitXor:
		return bitwise(op, a, b)
	case !known:
		if result, ok := m.byCases(b, func(n int64) value { return m.binary(op, a, arith.Number(n)) }); ok {
			return result
		} else if result, ok := m.byCases(a, func(n int64) value { return b.Times(n) }); ok && op == syntax.Mult {
			return result
		} else if op == syntax.Mult && a.Same(b) {
			return square{1, a}
		}
	case op == syntax.Mult:
		return a.Times(n)
	case op == syntax.Pow && n == 2:
		return square{1, a}
	case (op == syntax.LShift || op == syntax.RShift) && n >= 0 && n < 50:
		return m.arithmetic(map[bool]syntax.Operator{true: syntax.Mult, false: syntax.FloorDiv}[op == syntax.LShift], a, arith.Number(1<<n))
	case (op == syntax.FloorDiv || op == syntax.Mod) && n == 0:
		m.failIf(arith.True)
		return a
	case op == syntax.FloorDiv || op == syntax.Mod:
		return m.once(fmt.Sprint(op, n), a, func() arith.Term {
			q, r := arith.DivMod(a, n)
			return map[bool]arith.Term{true: q, false: r}[op == syntax.FloorDiv]
		})
	}
	m.refuse("this %v, which is not linear arithmetic on ints", op)
	return nil
}

// bitwise takes a negative number as the complement of one that is not.
func bitwise(op syntax.Operator, a, b arith.Term) (result arith.Term) {
	table, zero := map[syntax.Operator]int64{syntax.BitAnd: arith.BitAnd, syntax.BitOr: arith.BitOr, syntax.BitXor: arith.BitXor}[op], arith.Term{}
	flipped := func(t arith.Term, flip int64) arith.Term { return t.Times(1 - 2*flip).Shift(-flip) }
	for signs := range int64(4) {
		is, own, negative := arith.True, int64(0), table>>signs&1
		for i, t := range []arith.Term{b, a} {
			is = arith.And(is, arith.AtMost(zero, flipped(t, signs>>i&1)))
		}
		for bits := range int64(4) {
			own |= (table>>(bits^signs)&1 ^ negative) << bits
		}
		if part := flipped(arith.Bitwise(own, flipped(a, signs>>1), flipped(b, signs&1)), negative); signs == 0 {
			result = part
		} else {
			result = arith.If(is, part, result)
		}
	}
	return result
}

func (m *machine) compare(op syntax.Operator, a, b value) value {
	if _, is := a.(either); is {
		return m.across(a, func(a value) value { return m.compare(op, a, b) })
	} else if _, is := b.(either); is {
		return m.across(b, func(b value) value { return m.compare(op, a, b) })
	} else if total, is := a.(nimSum); is && !total.isZero && (op == syntax.Eq || op == syntax.NotEq) && m.term(b).Same(arith.Term{}) {
		return nimSum{total.of, true, op == syntax.NotEq}
	}
	switch op {
	case syntax.Eq:
		return m.equal(a, b)
	case syntax.In:
		return m.contains(b, a)
	case syntax.Is:
		x, isKnown := a.(eval.Value)
		y, alsoKnown := b.(eval.Value)
		if a == (unknown{}) || b == (unknown{}) || !(isKnown && x.IsNone() || alsoKnown && y.IsNone() || isKnown && alsoKnown && x.Kind() == eval.KindObject) {
			m.refuse("this use of is")
		}
		return arith.Truth(x == y)
	case syntax.Lt:
		return m.less(a, b)
	case syntax.Gt:
		return m.less(b, a)
	}
	opposite := map[syntax.Operator]syntax.Operator{syntax.NotEq: syntax.Eq, syntax.NotIn: syntax.In, syntax.IsNot: syntax.Is, syntax.GtE: syntax.Lt, syntax.LtE: syntax.Gt}[op]
	if known, ok := m.lowerAll(a, b); ok && op != syntax.IsNot {
		return arith.Truth(m.thread.Test(op, known[0], known[1]))
	}
	return arith.Not(m.truth(m.compare(opposite, a, b)))
}

// ofTally tests a count of bits against a term that has few values.
func (m *machine) ofTally(t tally, other value, holds func(count, n int64) bool) *arith.Cond {
	result, ok := m.byCases(m.term(other), func(n int64) value {
		return arith.Tally(automaton.Binary, t.of, t.length, int(min(max(n-t.plus, 0)+1, 1<<20)), 1, func(count int) bool { return holds(int64(count)+t.plus, n) })
	})
	if !ok {
		m.refuse("this use of a count of bits")
	}
	return m.truth(result)
}

// pairs gives the items of two tuples, or of two lists. It reports false for anything else.
func (m *machine) pairs(a, b value) (xs, ys []value, ok bool) {
	s, is := a.(*sequence)
	t, also := b.(*sequence)
	if !is || !also || s.class != t.class || s.lazy || t.lazy {
		return nil, nil, false
	}
	return m.plain(s), m.plain(t), true
}

func (m *machine) equal(a, b value) *arith.Cond {
	if known, ok := m.lowerAll(a, b); ok {
		return arith.Truth(m.thread.Test(syntax.Eq, known[0], known[1]))
	} else if xs, ys, ok := m.pairs(a, b); ok {
		same := arith.Truth(len(xs) == len(ys))
		for i := 0; i < len(xs) && same != arith.False; i++ {
			same = arith.And(same, m.truth(m.compare(syntax.Eq, xs[i], ys[i])))
		}
		return same
	}
	for _, sides := range [][2]value{{a, b}, {b, a}} {
		if t, is := sides[0].(tally); is {
			return m.ofTally(t, sides[1], func(count, n int64) bool { return count == n })
		} else if known, is := sides[0].(eval.Value); is && known.IsNone() && isNumber(sides[1]) {
			return arith.False
		}
	}
	return arith.Equal(m.term(a), m.term(b))
}

func (m *machine) less(a, b value) *arith.Cond {
	if known, ok := m.lowerAll(a, b); ok {
		return arith.Truth(m.thread.Test(syntax.Lt, known[0], known[1]))
	} else if i, is := a.(heapIndex); is && isNumber(b) && m.constant(b, "a place") <= i.plus {
		return arith.False
	} else if i, is := b.(heapIndex); is && a == (heapCount{}) && i.plus <= 1 {
		return arith.False
	} else if t, is := a.(tally); is {
		return m.ofTally(t, b, func(count, n int64) bool { return count < n })
	} else if t, is := b.(tally); is {
		return m.ofTally(t, a, func(count, n int64) bool { return n < count })
	} else if xs, ys, ok := m.pairs(a, b); ok {
		less := arith.Truth(len(xs) < len(ys))
		for i := range slices.Backward(xs[:min(len(xs), len(ys))]) {
			less = arith.Choose(m.equal(xs[i], ys[i]), less, m.less(xs[i], ys[i]))
		}
		return less
	}
	return arith.Less(m.term(a), m.term(b))
}

func (m *machine) contains(container, item value) *arith.Cond {
	if known, ok := m.lowerAll(container, item); ok {
		return arith.Truth(m.thread.Contains(known[0], known[1]))
	}
	return m.any(container, func(v value) *arith.Cond { return m.truth(m.compare(syntax.Eq, v, item)) })
}
