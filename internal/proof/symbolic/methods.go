package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// pureMethods change nothing, whichever container has them.
var pureMethods = []string{"count", "difference", "index", "intersection", "items", "keys", "union", "values"}

// callMethod gives self.name(args). The functions below it give nil for a call that they do not follow.
func (m *machine) callMethod(self value, name string, args []value, named map[string]value) value {
	m.refuseGenerator(self)
	if len(named) > 0 {
		m.refuse("this call of %s", name)
	}
	var result value
	switch self := self.(type) {
	case *sequence:
		result = m.sequenceMethod(self, name, args)
	case arith.Term, *arith.Cond:
		result = m.numberMethod(self, name, args)
	case eval.Value:
		result = m.dictOrStringMethod(self, name, args)
	}
	if result == nil {
		result = m.methodOnKnown(self, name, args)
	}
	if result == nil {
		m.refuse("this call of %s", name)
	}
	return result
}

func (m *machine) sequenceMethod(s *sequence, name string, args []value) value {
	isList := s.class == eval.ListType
	isMutableSet := isSet(s) && !s.isFrozenSet
	if isList && m.hasBlocks(s) {
		if result := m.blockMethod(s, name, args); result != nil {
			return result
		}
	}
	if isSet(s) && s.isDistinct {
		if result := m.distinctSetMethod(s, name, args); result != nil {
			return result
		}
	}
	switch len(args) {
	case 0:
		switch {
		case name == "copy" && s.class != eval.TupleType:
			return m.collectLike(s, s)
		case name == "sort" && isList:
			m.sortInPlace(s)
			return eval.None
		}
	case 1:
		switch {
		case name == "append" && isList, name == "add" && isMutableSet:
			m.add(s, args[0])
			return eval.None
		case name == "extend" && isList, name == "update" && isMutableSet:
			m.extend(s, args[0])
			return eval.None
		case name == "count" && !isSet(s):
			return m.count(s, args[0])
		case name == "index":
			return m.index(s, args[0])
		}
	}
	return nil
}

func (m *machine) sortInPlace(s *sequence) {
	for i, v := range m.fixedItems(m.sorted(s)) {
		m.setItem(s, arith.Number(int64(i)), v)
	}
}

func (m *machine) count(s *sequence, wanted value) arith.Term {
	items, rest := m.itemsAndRest(s)
	count := m.countInRest(rest, wanted)
	for _, item := range items {
		matches := arith.And(item.there, m.equal(item.value, wanted))
		count = count.Plus(m.term(matches))
	}
	return count
}

// index goes through the items backwards, so that the first match has the last word.
func (m *machine) index(s *sequence, wanted value) arith.Term {
	if m.hasBlocks(s) {
		return m.placesOf(s).edges[max(m.pick(s, wanted), 0)] // any term will do where it is not found
	}
	index := arith.Number(0)
	for i, item := range slices.Backward(m.fixedItems(s)) {
		index = arith.If(m.equal(item, wanted), arith.Number(int64(i)), index)
	}
	m.failIf(arith.Not(m.contains(s, wanted)))
	return index
}

func (m *machine) numberMethod(n value, name string, args []value) value {
	countsBits := name == "bit_count" || name == "bit_length"
	if !countsBits || len(args) > 0 || m.isKnown(n) {
		return nil
	}
	return bitCount{of: arith.Abs(m.term(n)), isLength: name == "bit_length"} // Python too ignores the sign
}

// dictOrStringMethod follows the methods of known values that may be given arguments which depend on the position.
func (m *machine) dictOrStringMethod(self eval.Value, name string, args []value) value {
	isDict := self.Kind() == eval.KindDict
	isString := self.Kind() == eval.KindStr
	switch {
	case isDict && name == "get" && len(args) == 1:
		return m.lookUpInDict(self, args[0], eval.None)
	case isDict && name == "get" && len(args) == 2:
		return m.lookUpInDict(self, args[0], args[1])
	case isString && name == "format":
		return m.formatMethod(self, args)
	case isString && name == "join" && len(args) == 1 && (!m.isKnown(args[0]) || isSet(args[0])):
		return m.join(args[0])
	}
	return nil
}

// methodOnKnown leaves a call to the evaluator, if it changes nothing and nothing in it depends on the position.
func (m *machine) methodOnKnown(self value, name string, args []value) value {
	isImmutable := isNumber(self) || isKnownOfKind(self, eval.KindStr)
	if !isImmutable && !slices.Contains(pureMethods, name) {
		return nil
	}
	known, areKnown := m.lowerAll(append([]value{self}, args...)...)
	if !areKnown {
		return nil
	}
	return m.liftResult(m.thread.Call(m.thread.GetAttr(known[0], name), known[1:]...))
}
