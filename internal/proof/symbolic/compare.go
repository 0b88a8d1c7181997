package symbolic

import (
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// opposites gives, for each comparison that is not followed itself, the one that holds exactly where it does not.
var opposites = map[syntax.Operator]syntax.Operator{
	syntax.NotEq: syntax.Eq,
	syntax.NotIn: syntax.In,
	syntax.IsNot: syntax.Is,
	syntax.GtE:   syntax.Lt,
	syntax.LtE:   syntax.Gt,
}

// compare gives a op b for a comparison. That is a condition, unless a is a nimSum.
func (m *machine) compare(op syntax.Operator, a, b value) value {
	if is[either](a) {
		return m.mapSides(a, func(side value) value { return m.compare(op, side, b) })
	}
	if is[either](b) {
		return m.mapSides(b, func(side value) value { return m.compare(op, a, side) })
	}
	if isNoneAndNumber(a, b) && isOrdering(op) { // as in binary
		a, b = m.term(a), m.term(b)
	}
	if total, isNimSum := a.(nimSum); isNimSum && total.form == nimSumItself {
		if op == syntax.Eq && m.isZero(b) {
			return nimSum{total.of, nimSumIsZero}
		}
		if op == syntax.NotEq && m.isZero(b) {
			return nimSum{total.of, nimSumIsNotZero}
		}
	}
	switch op {
	case syntax.Eq:
		return m.equal(a, b)
	case syntax.In:
		return m.contains(b, a)
	case syntax.Is:
		return m.identical(a, b)
	case syntax.Lt:
		return m.less(a, b)
	case syntax.Gt:
		return m.less(b, a)
	}
	// For sets a <= b is not the opposite of a > b. Known values may be sets, and so may the items of a sequence.
	if known, areKnown := m.lowerAll(a, b); areKnown && op != syntax.IsNot {
		return arith.Truth(m.thread.Test(op, known[0], known[1]))
	}
	if s, t, areAlike := sequencesOfOneClass(a, b); areAlike {
		switch op {
		case syntax.LtE:
			return m.precedes(s, t, arith.True)
		case syntax.GtE:
			return m.precedes(t, s, arith.True)
		}
	}
	return arith.Not(m.holds(opposites[op], a, b))
}

func isOrdering(op syntax.Operator) bool {
	return op == syntax.Lt || op == syntax.LtE || op == syntax.Gt || op == syntax.GtE
}

// holds is compare, as a condition.
func (m *machine) holds(op syntax.Operator, a, b value) *arith.Cond {
	return m.truth(m.compare(op, a, b))
}

// identical gives a is b. Lifting and lowering lose the identity of numbers and sequences, so it follows only a test
// for None, and one of an object such as WIN.
func (m *machine) identical(a, b value) *arith.Cond {
	testsForNone := isNone(a) || isNone(b)
	testsObject := isKnownOfKind(a, eval.KindObject) && is[eval.Value](b)
	if is[unknown](a) || is[unknown](b) || !testsForNone && !testsObject {
		m.refuse("this use of is")
	}
	x, xIsKnown := a.(eval.Value)
	y, yIsKnown := b.(eval.Value)
	return arith.Truth(xIsKnown && yIsKnown && x == y)
}

// equal gives a == b.
func (m *machine) equal(a, b value) *arith.Cond {
	if is[either](a) || is[either](b) { // a side may be None, which is no error here
		return m.holds(syntax.Eq, a, b)
	}
	if known, areKnown := m.lowerAll(a, b); areKnown {
		return arith.Truth(m.thread.Test(syntax.Eq, known[0], known[1]))
	}
	if s, t, areAlike := sequencesOfOneClass(a, b); areAlike {
		return m.equalItems(m.fixedItems(s), m.fixedItems(t))
	}
	isEqual := func(count, n int64) bool { return count == n }
	switch {
	case is[bitCount](a):
		return m.compareBitCount(a.(bitCount), b, isEqual)
	case is[bitCount](b):
		return m.compareBitCount(b.(bitCount), a, isEqual)
	case isNoneAndNumber(a, b), isNone(a) && is[*blockIndex](b), is[*blockIndex](a) && isNone(b):
		return arith.False
	case plainlyDiffer(a, b), plainlyDiffer(b, a), m.areTwoMembers(a, b), m.areTwoMembers(b, a):
		return arith.False
	}
	return arith.Equal(m.term(a), m.term(b))
}

func (m *machine) equalItems(xs, ys []value) *arith.Cond {
	same := arith.Truth(len(xs) == len(ys))
	for i := 0; i < len(xs) && same != arith.False; i++ {
		same = arith.And(same, m.holds(syntax.Eq, xs[i], ys[i]))
	}
	return same
}

// less gives a < b.
func (m *machine) less(a, b value) *arith.Cond {
	if known, areKnown := m.lowerAll(a, b); areKnown {
		return arith.Truth(m.thread.Test(syntax.Lt, known[0], known[1]))
	}
	if m.heapIndexRulesOutLess(a, b) {
		return arith.False
	}
	if c, isCount := a.(bitCount); isCount {
		return m.compareBitCount(c, b, func(count, n int64) bool { return count < n })
	}
	if c, isCount := b.(bitCount); isCount {
		return m.compareBitCount(c, a, func(count, n int64) bool { return n < count })
	}
	if s, t, areAlike := sequencesOfOneClass(a, b); areAlike {
		return m.precedes(s, t, arith.False)
	}
	return arith.Less(m.term(a), m.term(b))
}

// precedes says where s comes before t, by the first items that differ, or else by their lengths.
// Where the two are equal it gives ifEqual.
func (m *machine) precedes(s, t *sequence, ifEqual *arith.Cond) *arith.Cond {
	xs, ys := m.fixedItems(s), m.fixedItems(t)
	less := ifEqual
	if len(xs) != len(ys) {
		less = arith.Truth(len(xs) < len(ys))
	}
	for i := min(len(xs), len(ys)) - 1; i >= 0; i-- {
		less = arith.Choose(m.equal(xs[i], ys[i]), less, m.less(xs[i], ys[i]))
	}
	return less
}

// contains gives item in container.
func (m *machine) contains(container, item value) *arith.Cond {
	if known, areKnown := m.lowerAll(container, item); areKnown {
		return arith.Truth(m.thread.Contains(known[0], known[1]))
	}
	if isSet(container) || isKnownOfKind(container, eval.KindDict) {
		m.refuseUnhashable(item)
	}
	if isText(container) {
		m.refuse("this in, on a string")
	}
	return m.someItem(container, func(member value) *arith.Cond { return m.holds(syntax.Eq, member, item) })
}
