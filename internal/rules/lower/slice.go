package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// sliceOf is getSlice for any value that the rules may slice.
func (s *scope) sliceOf(v, lower, upper, step *value) *value {
	if isVariant(v) {
		return s.across(func(v []*value) *value { return s.sliceOf(v[0], lower, upper, step) }, v)
	}
	return s.getSlice(s.sliceable(v), lower, upper, step)
}

// getSlice is Python's v[lower:upper:step], with none for a part that is left out.
func (s *scope) getSlice(v, lower, upper, step *value) *value {
	if constants, known := asConstants(v, lower, upper, step); known {
		return s.foldFresh(func(t *eval.Thread) eval.Value {
			slice, _ := eval.LookupBuiltin("slice")
			return t.GetItem(constants[0], t.Call(slice, constants[1:]...))
		})
	}
	if r := s.open(v); r.kind == rangeKind {
		return s.rangeSlice(r, lower, upper, step)
	}
	v = s.indexable(v)
	if v.flavour.isSet() {
		s.giveUp()
	}
	if by, known := s.intOr(given(step), 1).known(); !known || by != 1 {
		return s.steppedSlice(v, lower, upper, step)
	}
	start, stop := s.sliceBounds(lower, upper, s.length(v))
	if v.kind == tupleKind && start.fixed() && stop.fixed() {
		v = &value{kind: tupleKind, flavour: v.flavour, items: v.items[start.low:stop.low]}
	} else {
		v = s.section(s.array(v), start, stop)
	}
	return s.rope(v.flavour, v)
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
