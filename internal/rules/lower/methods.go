package lower

import (
	"maps"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// methods has the methods that can be lowered, each under its type's name, a dot and its own.
// It is filled by init, since its rows lead back to it.
var methods = map[string]builtin{}

func init() {
	maps.Copy(methods, containerMethods())
	maps.Copy(methods, textMethods())
	maps.Copy(methods, map[string]builtin{
		"float.is_integer": takes1("self, /", (*scope).isInteger),

		"int.bit_count":  takes1("self, /", (*scope).bitCount),
		"int.bit_length": takes1("self, /", (*scope).bitLength),

		"list.append":  takes2("self, item, /", (*scope).listAppend),
		"list.clear":   takes1("self, /", (*scope).clearAll),
		"list.copy":    takes1("self, /", (*scope).copyOf),
		"list.count":   takes2("self, item, /", (*scope).countOf),
		"list.extend":  takes2("self, items, /", (*scope).listExtend),
		"list.index":   takes4("self, item, start=, end=, /", (*scope).sequenceIndex),
		"list.insert":  takes3("self, index, item, /", (*scope).listInsert),
		"list.pop":     takes2("self, index=, /", (*scope).listPop),
		"list.remove":  takes2("self, item, /", (*scope).listRemove),
		"list.reverse": takes1("self, /", (*scope).listReverse),
		"list.sort":    takes3("self, /, *, key=, reverse=", (*scope).listSort),

		"set.add":                         takes2("self, item, /", (*scope).setAdd),
		"set.clear":                       takes1("self, /", (*scope).clearAll),
		"set.copy":                        takes1("self, /", (*scope).copyOf),
		"set.difference":                  takes2("self, /, *others", combiningAll(eval.Sub)),
		"set.difference_update":           takes2("self, other, /", updating(eval.Sub)),
		"set.discard":                     takes2("self, item, /", (*scope).setDiscard),
		"set.intersection":                takes2("self, /, *others", combiningAll(eval.And)),
		"set.intersection_update":         takes2("self, other, /", updating(eval.And)),
		"set.isdisjoint":                  takes2("self, other, /", (*scope).isDisjoint),
		"set.issubset":                    takes2("self, other, /", comparingSets(syntax.LtE)),
		"set.issuperset":                  takes2("self, other, /", comparingSets(syntax.GtE)),
		"set.pop":                         takes1("self, /", (*scope).setPop),
		"set.remove":                      takes2("self, item, /", (*scope).setRemove),
		"set.symmetric_difference":        takes2("self, other, /", combining(eval.Xor)),
		"set.symmetric_difference_update": takes2("self, other, /", updating(eval.Xor)),
		"set.union":                       takes2("self, /, *others", combiningAll(eval.Or)),
		"set.update":                      takes2("self, /, *others", updatingByAll(eval.Or)),

		"tuple.count": takes2("self, item, /", (*scope).countOf),
		"tuple.index": takes4("self, item, start=, end=, /", (*scope).sequenceIndex),
	})
}

func combining(op eval.Op) func(s *scope, set, other *value) *value {
	return func(s *scope, set, other *value) *value { return s.combineSets(op, set, other) }
}

func combiningAll(op eval.Op) func(s *scope, set, others *value) *value {
	return func(s *scope, set, others *value) *value {
		if few := s.inRegisters(others); few.kind == tupleKind && len(few.items) == 1 {
			return s.combineSets(op, set, few.items[0])
		}
		return s.accumulate(others, s.copyOf(set), func(total, other *value) *value {
			return s.step(callbackStep).combineSets(op, total, other)
		})
	}
}

func updatingByAll(op eval.Op) func(s *scope, set, others *value) *value {
	return func(s *scope, set, others *value) *value {
		if few := s.inRegisters(others); few.kind == tupleKind && len(few.items) == 1 {
			return s.updateSet(op, set, few.items[0])
		}
		set = s.materialize(set)
		s.each(others, func(other *value) { s.step(callbackStep).updateSet(op, set, other) })
		return none
	}
}

func updating(op eval.Op) func(s *scope, set, other *value) *value {
	return func(s *scope, set, other *value) *value { return s.updateSet(op, set, other) }
}

func comparingSets(op syntax.Operator) func(s *scope, set, other *value) *value {
	return func(s *scope, set, other *value) *value {
		return s.boolean(s.compare(op, set, s.newSet(frozenFlavour, other)))
	}
}
