package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// bisecting gives bisect.bisect_left or bisect_right.
func bisecting(after bool) builtin {
	return builtin{"a, x, lo=, hi=, *, key=", func(s *scope, args []*value) *value {
		return s.insertionPoint(args[0], args[1], args[2], given(args[3]), given(args[4]), after)
	}}
}

// insertionPoint gives the index at which an item would go in a sorted sequence. What is left out is nil.
func (s *scope) insertionPoint(sorted, item, lo, hi, key *value, after bool) *value {
	sorted = s.materialize(s.open(s.notNone(sorted)))
	item = s.materialize(item)
	if isPlainSequence(sorted) && lo == nil && hi == nil && key == nil {
		return s.bisect(s.array(s.collect(tupleFlavour, sorted)), item, after, s.less)
	}
	if sorted.flavour.isDict() {
		s.refuse("bisect is given a dict")
	}
	if hi == nil {
		hi = s.length(sorted)
	}
	moderate := bounds{0, 1 << 61} // so that the sum of two cannot overflow
	low := s.copied(s.limited(s.intOr(lo, 0), moderate).word)
	high := s.copied(s.limited(s.asInt(hi), moderate).word)
	s.rulesLoop(s.site, func(exit *label) {
		s.jumpIf(ir.Compare(ir.NotLess, low, high), exit)
		middle := s.op(ir.Shr, s.op(ir.Add, low, high), one)
		other := s.getItem(sorted, number(middle, moderate))
		if key != nil {
			other = s.step(callbackStep).apply(key, other)
		}
		var goesLater ir.Test
		if after {
			goesLater = s.less(item, other).Not()
		} else {
			goesLater = s.less(other, item)
		}
		s.ifElse(goesLater, func() { s.set(low, s.op(ir.Add, middle, one)) }, func() { s.set(high, middle) })
	})
	return number(low, moderate)
}
