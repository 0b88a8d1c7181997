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
	maps.Copy(methods, map[string]builtin{
		"int.bit_count":  takes1("self, /", (*scope).intBitCount),
		"int.bit_length": takes1("self, /", (*scope).intBitLength),

		"list.append":  takes2("self, item, /", (*scope).listAppend),
		"list.clear":   takes1("self, /", (*scope).clearAll),
		"list.copy":    takes1("self, /", (*scope).copyOf),
		"list.count":   takes2("self, item, /", (*scope).countOf),
		"list.extend":  takes2("self, items, /", (*scope).listExtend),
		"list.index":   takes2("self, item, /", (*scope).indexOf),
		"list.insert":  takes3("self, index, item, /", (*scope).listInsert),
		"list.pop":     takes2("self, index=, /", (*scope).listPop),
		"list.remove":  takes2("self, item, /", (*scope).listRemove),
		"list.reverse": takes1("self, /", (*scope).listReverse),
		"list.sort":    takes3("self, /, *, key=, reverse=", (*scope).listSort),

		"set.add":                         takes2("self, item, /", (*scope).setAdd),
		"set.clear":                       takes1("self, /", (*scope).clearAll),
		"set.copy":                        takes1("self, /", (*scope).copyOf),
		"set.difference":                  takes2("self, other, /", combining(eval.Sub)),
		"set.difference_update":           takes2("self, other, /", updating(eval.Sub)),
		"set.discard":                     takes2("self, item, /", (*scope).setDiscard),
		"set.intersection":                takes2("self, other, /", combining(eval.And)),
		"set.intersection_update":         takes2("self, other, /", updating(eval.And)),
		"set.isdisjoint":                  takes2("self, other, /", (*scope).isDisjoint),
		"set.issubset":                    takes2("self, other, /", comparingSets(syntax.LtE)),
		"set.issuperset":                  takes2("self, other, /", comparingSets(syntax.GtE)),
		"set.remove":                      takes2("self, item, /", (*scope).setRemove),
		"set.symmetric_difference":        takes2("self, other, /", combining(eval.Xor)),
		"set.symmetric_difference_update": takes2("self, other, /", updating(eval.Xor)),
		"set.union":                       takes2("self, other, /", combining(eval.Or)),
		"set.update":                      takes2("self, other, /", updating(eval.Or)),

		"str.count":      takes2("self, sought, /", (*scope).textCount),
		"str.endswith":   takes2("self, suffix, /", (*scope).textEndsWith),
		"str.find":       takes2("self, sought, /", (*scope).textFind),
		"str.index":      takes2("self, sought, /", (*scope).textIndex),
		"str.join":       takes2("self, items, /", (*scope).textJoin),
		"str.lstrip":     takes2("self, characters, /", ends{left: true}.strip),
		"str.replace":    takes4("self, old, new, count=, /", (*scope).textReplace),
		"str.rstrip":     takes2("self, characters, /", ends{right: true}.strip),
		"str.split":      takes2("self, /, sep", (*scope).textSplit),
		"str.startswith": takes2("self, prefix, /", (*scope).textStartsWith),
		"str.strip":      takes2("self, characters, /", ends{left: true, right: true}.strip),

		"tuple.count": takes2("self, item, /", (*scope).countOf),
		"tuple.index": takes2("self, item, /", (*scope).indexOf),
	})
}

func combining(op eval.Op) func(s *scope, set, other *value) *value {
	return func(s *scope, set, other *value) *value { return s.combineSets(op, set, other) }
}

func updating(op eval.Op) func(s *scope, set, other *value) *value {
	return func(s *scope, set, other *value) *value { return s.updateSet(op, set, other) }
}

func comparingSets(op syntax.Operator) func(s *scope, set, other *value) *value {
	return func(s *scope, set, other *value) *value {
		return s.boolean(s.compare(op, set, s.newSet(frozenFlavour, other)))
	}
}
