package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// getSlice is Python's v[lower:upper:step], with none for a part that is left out.
func (s *scope) getSlice(v, lower, upper, step *value) *value {
	if constants, known := asConstants(v, lower, upper, step); known {
		return s.foldFresh(func(t *eval.Thread) eval.Value {
			slice, _ := eval.LookupBuiltin("slice")
			return t.GetItem(constants[0], t.Call(slice, constants[1:]...))
		})
	}
	by := s.sliceStep(lower, upper, step)
	v = s.indexable(v)
	if v.flavour.isSet() {
		s.giveUp()
	}
	start, stop := s.sliceBounds(lower, upper, s.length(v))
	if v.kind == tupleKind && start.fixed() && stop.fixed() {
		v = &value{kind: tupleKind, flavour: v.flavour, items: v.items[start.low:stop.low]}
	} else {
		v = s.section(s.array(v), start, stop)
	}
	if by == 1 {
		return s.rope(v.flavour, v)
	}
	return s.rope(v.flavour, s.everyNth(v, by))
}

// sliceStep gives the step of a slice. It must be a constant, and may be negative only for the whole sequence.
func (l *lowering) sliceStep(lower, upper, step *value) int64 {
	const mostStep = 1 << 30
	if step.kind == noneKind {
		return 1
	}
	by, known := step.known()
	isWhole := lower.kind == noneKind && upper.kind == noneKind
	forward := 0 < by && by <= mostStep
	backward := -mostStep <= by && by < 0 && isWhole
	if !known || !forward && !backward {
		l.refuse("a slice has a step that varies, or runs backward between bounds")
	}
	return by
}

// everyNth is v[::by], for a tuple or an array.
func (s *scope) everyNth(v *value, by int64) *value {
	length := s.length(v)
	stride := integer(max(by, -by))
	roundedUp := s.plus(length, s.minus(stride, integer(1)))
	count := s.binary(eval.FloorDiv, roundedUp, stride)
	return s.itemsAt(v, count, func(i *value) *value {
		if by < 0 {
			last := s.minus(length, integer(1))
			return s.minus(last, s.product(i, stride))
		}
		return s.product(i, stride)
	})
}

// sliceBounds gives the indices of a slice with a step of 1, such that 0 <= start <= stop <= length.
func (l *lowering) sliceBounds(lower, upper, length *value) (start, stop *value) {
	start = integer(0)
	if lower.kind != noneKind {
		start = l.clampedIndex(lower, length)
	}
	if upper.kind == noneKind {
		return start, length
	}
	return start, l.greatest(l.clampedIndex(upper, length), start)
}

// clampedIndex turns a key, which may count from the end, into the nearest index from 0 to the length.
func (l *lowering) clampedIndex(key, length *value) *value {
	index := l.asInt(key)
	if index.low < 0 {
		fromEnd := l.greatest(l.fromEnd(index, length), integer(0))
		word := l.pick(relate(ir.Less, index, integer(0)), fromEnd.word, index.word)
		index = number(word, bounds{0, max(index.high, fromEnd.high)})
	}
	return l.least(index, length)
}

// sliceable gives up on a deque or a dict, of which Python takes no slice.
func (l *lowering) sliceable(v *value) *value {
	v = l.notNone(v)
	if v.flavour == dequeFlavour || v.flavour.isDict() {
		l.giveUp()
	}
	return v
}
