package symbolic

import (
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A value is known if it does not depend on the position. An operation on known values is left to the evaluator:
// its operands are lowered to the evaluator's values, and its result is lifted back. Both steps copy lists, and
// frozen.go says how a copy is kept from parting ways with its original.

// lift gives the machine's form of a value of the evaluator. What has no other form stays as it is.
func (m *machine) lift(v eval.Value) value {
	if m.effects.HoldsUserClass(v) { // any operation on it might run a method
		m.refuse("a class of the rules' own, or an instance of one")
	}
	switch v.Kind() {
	case eval.KindBool:
		return arith.Truth(v.Truth())
	case eval.KindInt:
		return arith.Number(v.Int())
	case eval.KindBig:
		automaton.Fail(arith.ErrTooLarge)
	case eval.KindRange:
		attribute := func(name string) int64 { return m.thread.GetAttr(v, name).Int() }
		return rangeValue{arith.Number(attribute("start")), arith.Number(attribute("stop")), attribute("step")}
	case eval.KindTuple, eval.KindList:
		isSubclass := v.Type() != eval.TupleType && v.Type() != eval.ListType // such as a named tuple
		if !isSubclass && len(v.Items()) <= mostItems {
			return m.liftItems(v.Type(), v.Items())
		}
	case eval.KindGenerator, eval.KindObject:
		if effects.IsIterator(v) {
			return m.liftIterator(v)
		}
	}
	return v
}

func (m *machine) liftItems(class *eval.Type, items []eval.Value) *sequence {
	s := m.newSequence(class)
	for _, item := range items {
		s.appendAlways(m.lift(item))
	}
	return s
}

// liftIterator uses up an iterator, which may be endless.
func (m *machine) liftIterator(iterator eval.Value) *sequence {
	var items []eval.Value
	m.thread.Each(iterator, func(item eval.Value) bool {
		items = append(items, item)
		return len(items) <= mostItems
	})
	if len(items) > mostItems {
		m.refuse("an iterator with more than %d items", mostItems)
	}
	return asGenerator(m.liftItems(eval.ListType, items))
}

// liftKept lifts a value that lasts from call to call, such as a global. It must be neither changed nor used up.
func (m *machine) liftKept(v eval.Value) value {
	if effects.IsIterator(v) {
		m.refuse("an iterator that is kept for later")
	}
	lifted := m.lift(v)
	freeze(lifted)
	return lifted
}

// liftResult lifts what the evaluator has computed. That is a new object, but the lists within it may be its operands'.
func (m *machine) liftResult(v eval.Value) value {
	lifted := m.lift(v)
	freezeItems(lifted)
	return lifted
}

// knownItems gives the items of a container of the evaluator.
func (m *machine) knownItems(container eval.Value) []value {
	if m.thread.Len(container) > mostItems {
		m.refuse("a list with more than %d items", mostItems)
	}
	var items []value
	for _, item := range m.thread.Collect(container) {
		items = append(items, m.liftKept(item))
	}
	return items
}

// lower gives the evaluator's form of a value, and reports false if the value depends on the position.
func (m *machine) lower(v value) (lowered eval.Value, isKnown bool) {
	switch v := v.(type) {
	case eval.Value:
		return v, true
	case arith.Term:
		n, isConstant := v.Constant()
		return eval.Int(n), isConstant
	case *arith.Cond:
		return eval.Bool(v == arith.True), v == arith.True || v == arith.False
	case rangeValue:
		start, startIsKnown := v.start.Constant()
		stop, stopIsKnown := v.stop.Constant()
		return eval.Range{Start: start, Stop: stop, Step: v.step}.Value(), startIsKnown && stopIsKnown
	case *sequence:
		return m.lowerSequence(v)
	}
	return eval.None, false
}

func (m *machine) lowerSequence(s *sequence) (lowered eval.Value, isKnown bool) {
	var items []eval.Value
	for _, item := range m.readItems(s) {
		known, isKnown := m.lower(item.value)
		if !isKnown || !m.isAlwaysThere(s, item) {
			return eval.None, false
		}
		items = append(items, known)
	}
	freezeItems(s)
	constructor := s.class.Value()
	if s.isGenerator {
		constructor, _ = eval.LookupBuiltin("iter")
	}
	return m.thread.Call(constructor, eval.List(items...)), true
}

// lowerAll lowers some values, and reports false unless all are known.
func (m *machine) lowerAll(values ...value) (lowered []eval.Value, areKnown bool) {
	for _, v := range values {
		known, isKnown := m.lower(v)
		if !isKnown {
			return nil, false
		}
		lowered = append(lowered, known)
	}
	return lowered, true
}

func (m *machine) isKnown(v value) bool {
	_, isKnown := m.lower(v)
	return isKnown
}
