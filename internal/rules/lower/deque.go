package lower

import (
	"cmp"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A deque is a vector, and shares most methods with a list. To take its first item, its address is moved on.
// Its header has one more word, the changeCount. An argument that is left out is nil.

const dequeBytes = changeCount + ir.WordBytes

func (s *scope) newDeque(iterable, maxlen *value) *value {
	if given(maxlen) != nil {
		s.refuse("a deque has a maxlen")
	}
	return s.materialize(s.collect(dequeFlavour, cmp.Or(iterable, tuple())))
}

func isDeque(v eval.Value) bool { return v.Kind() == eval.KindObject && v.TypeName() == "deque" }

// freshDeque makes a new deque with the items of a constant one.
func (s *scope) freshDeque(constant eval.Value) *value {
	maxlen := s.fold(func(t *eval.Thread) eval.Value { return t.GetAttr(constant, "maxlen") })
	return s.newDeque(s.foldToTuple(constant), maxlen)
}

func (s *scope) dequeCopy(deque *value) *value { return s.newDeque(deque, nil) }

func (s *scope) dequePop(deque *value) *value { return s.listPop(deque, nil) }

func (s *scope) dequePopLeft(deque *value) *value {
	vector := s.changeableList(deque, never, newLength)
	array := s.array(vector)
	first := s.rawItem(array, s.checkedIndex(integer(0), array.length))
	capacity := s.op(ir.Sub, s.load(vector.word, vectorCapacity), one)
	length := s.minus(array.length, integer(1))
	s.storeWords(vector.word, vectorData, []ir.Operand{s.address(array, integer(1)), length.word, capacity})
	return first
}

func (s *scope) dequeAppendLeft(deque, item *value) *value {
	return s.listInsert(deque, integer(0), item)
}

func (s *scope) dequeExtendLeft(deque, iterable *value) *value {
	if s.isLazy(iterable) {
		deque = s.materialize(deque)
		s.each(iterable, func(item *value) { s.dequeAppendLeft(deque, item) })
		return none
	}
	items := s.materialize(s.getSlice(s.snapshot(iterable), none, none, integer(-1)))
	vector := s.changeable(deque, s.itemType(s.pieces(items)), newLength)
	s.replaceItems(vector, append(s.pieces(items), s.array(vector))...)
	return none
}

func (s *scope) dequeRotate(deque, steps *value) *value {
	steps = s.intOr(steps, 1)
	vector := s.changeable(deque, never, newLength)
	array := s.array(vector)
	moved := s.modulo(steps, s.greatest(array.length, integer(1)))
	cut := number(s.minus(array.length, moved).word, anyLength)
	s.replaceItems(vector, s.section(array, cut, array.length), s.section(array, integer(0), cut))
	return none
}

func (s *scope) dequeReverse(deque *value) *value {
	return s.listReverse(s.changeable(deque, never, newLength)) // which a loop over it must see as a change
}

// dequeStream goes through a deque.
func (s *scope) dequeStream(deque *value) *stream {
	return s.watchedStream(deque, s.array(deque), unchanged)
}
