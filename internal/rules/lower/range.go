package lower

import (
	"math"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// newRange is Python's range. An argument that is left out is nil.
func (s *scope) newRange(start, stop, step *value) *value {
	if stop == nil {
		return rangeValue(integer(0), s.asInt(start), integer(1))
	}
	start = s.asInt(start)
	stop = s.asInt(stop)
	step = s.intOr(step, 1)
	s.giveUpIf(relate(ir.Equal, step, integer(0)))
	return rangeValue(start, stop, step)
}

func (l *lowering) rangeLength(r *value) *value {
	start, stop, step := r.rangeParts()
	if hasEitherSign(step) {
		falls := isNegative(step.word)
		either := start.union(stop.bounds)
		first := number(l.pick(falls, stop.word, start.word), either)
		last := number(l.pick(falls, start.word, stop.word), either)
		return l.rangeLength(rangeValue(first, last, l.magnitude(step)))
	}
	if step.high < 0 {
		start, stop = stop, start
		step = l.negated(step)
	}
	span := l.greatest(l.minus(stop, start), integer(0))
	step = l.limited(step, bounds{1, math.MaxInt64})
	if step.high == 1 {
		return span
	}
	roundedUp := l.plus(span, l.minus(step, integer(1)))
	return l.floorDiv(roundedUp, step)
}

func hasEitherSign(n *value) bool { return n.low < 0 && n.high > 0 }

// rangeItem gives the item at an index that is in range.
func (l *lowering) rangeItem(r, index *value) *value {
	start, _, step := r.rangeParts()
	return l.plus(start, l.product(index, step))
}

// jumpUnlessInRange tests that an int is a whole number of steps from the start, and not too many.
func (s *scope) jumpUnlessInRange(r, item *value, to *label) {
	start, _, step := r.rangeParts()
	offset := s.minus(item, start)
	s.jumpIf(s.truthOf(s.binary(eval.Mod, offset, step)), to)
	index := s.binary(eval.FloorDiv, offset, step)
	s.jumpIf(relate(ir.NotBelow, index, s.length(r)), to)
}

func (s *scope) rangeStream(r *value) *stream {
	st := &stream{count: s.rangeLength(r), at: func(i *value) *value { return s.rangeItem(r, i) }}
	start, stop, step := r.rangeParts()
	if (!st.count.fixed() || st.count.low > mostUnrolled) && !hasEitherSign(step) {
		st.each = func(body func(*value)) { s.rangeLoop(start, stop, step, body) }
	}
	return st
}

// rangeLoop lowers a loop over a range.
func (s *scope) rangeLoop(start, stop, step *value, body func(*value)) {
	// The counter passes stop by less than a step. Both are limited so that this cannot overflow.
	const mostStep = 1 << 32
	var items bounds
	falls := step.high < 0
	if falls {
		step = s.limited(step, bounds{-mostStep, -1})
		stop = s.limited(stop, bounds{math.MinInt64 - step.low, math.MaxInt64})
		items = bounds{min(stop.low+1, start.high), start.high}
	} else {
		items = bounds{start.low, max(stop.high-1, start.low)}
		step = s.limited(step, bounds{1, mostStep})
		stop = s.limited(stop, bounds{math.MinInt64, math.MaxInt64 - step.high + 1})
	}

	// If the number of turns is a plain difference, their fuel is spent at once. Otherwise each turn spends its own.
	// So it does in a boxed program, which may skip most of them.
	moderate := bounds{-1 << 40, 1 << 40}
	spendsAtOnce := start.within(moderate) && stop.within(moderate) && step.is(1) && s.boxing == nil
	if spendsAtOnce {
		s.spendFuel(s.greatest(s.minus(stop, start), integer(0)).word)
	}

	counter := s.copied(start.word)
	ended := ir.Compare(ir.NotLess, counter, stop.word)
	if falls {
		ended = ir.Compare(ir.NotLess, stop.word, counter)
	}
	s.rulesLoop(s.site, func(exit *label) {
		s.jumpIf(ended, exit)
		if !spendsAtOnce {
			s.spendFuel(one)
		}
		body(number(s.copied(counter), items))
		s.addTo(counter, step.word)
	})
}
