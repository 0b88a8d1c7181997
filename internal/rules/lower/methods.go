package lower

import (
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// methods holds each under its type's name, a dot and its own. Its first parameter is the instance.
var methods = map[string]builtin{}

func (s *scope) callMethod(self *value, name string, args arguments) *value {
	if constants, known := args.constants(); known && !effects.IsChangingMethod(name) {
		if instance, known := self.python(); known && name != "get" {
			return s.folded(func(t *eval.Thread) eval.Value { return t.CallNamed(t.GetAttr(instance, name), constants, args.names) })
		}
	}
	owner := [...]string{plainInt: "int", boolean: "int", intOrBool: "int", tupleFlavour: "tuple", listFlavour: "list", textFlavour: "str", setFlavour: "set", frozenFlavour: "set", orUnset: ""}[self.flavour]
	if self.kind == constantKind && self.constant.Kind() == eval.KindDict {
		owner = "dict"
	} else if self.kind != intKind && owner == "int" {
		owner = ""
	}
	method, found := methods[owner+"."+name]
	if !found {
		s.refuse("the method %s of %s is called", name, describe(self))
	}
	args.positional, args.starred = append([]*value{self}, args.positional...), append([]bool{false}, args.starred...)
	return method.lower(s, s.arrange(name, method, args))
}

func (s *scope) extend(list, iterable *value) {
	items := s.settle(s.collect(tupleFlavour, iterable))
	array, first := s.lengthen(s.changeable(list, s.itemType(0, s.pieces(items)), true), s.length(items))
	s.copyItems(array, first, items)
}

func (s *scope) pop(list, key *value) *value {
	if list = s.changeable(list, never, true); list.flavour.isSet() {
		s.giveUp()
	}
	array := s.array(list)
	at := s.position(key, array.length)
	item := s.rawItem(array, at)
	s.remove(list, at)
	return item
}

// find gives the index of the first item that equals one, or jumps.
func (s *scope) find(sequence, item *value, absent *label) *value {
	item = s.settle(item)
	return s.choose(func(give func(*value)) {
		s.each(s.enumerate(sequence, integer(0)), func(pair *value) {
			s.when(s.equal(pair.items[1], item), func() { give(pair.items[0]) })
		})
		s.jump(absent)
	})
}

func (s *scope) indexOf(sequence, item *value) *value {
	return s.choose(func(give func(*value)) {
		s.block(func(absent *label) { give(s.find(sequence, item, absent)) })
		s.giveUp()
	})
}

func (s *scope) countOf(sequence, item *value) *value {
	item, total := s.settle(item), s.copied(ir.Constant(0))
	s.each(sequence, func(other *value) { s.update(total, ir.Add, total, s.boolean(s.equal(other, item)).word) })
	return number(total, anyLength)
}

// rearrange gives a list its own items in another order.
func (s *scope) rearrange(list *value, order func(array *value) *value) *value {
	array := s.array(s.changeable(list, never, false))
	s.copyItems(array, integer(0), s.settle(order(array)))
	return none
}

func (s *scope) updateSet(op eval.Op, set, other *value) {
	set = s.settle(set)
	result := s.array(s.rope(tupleFlavour, s.combineSets(op, set, other)))
	s.replace(s.changeable(set, result.item, true), result)
}

func (s *scope) discard(set, item *value, absent func()) *value {
	set, item = s.changeable(set, never, true), s.settle(item)
	s.block(func(done *label) {
		s.block(func(missing *label) {
			s.remove(set, s.search(s.array(set), item, missing))
			s.jump(done)
		})
		absent()
	})
	return none
}

func init() {
	procedure := func(parameters string, change func(s *scope, a []*value)) builtin {
		return builtin{parameters, func(s *scope, a []*value) *value {
			change(s, a)
			return none
		}}
	}
	for _, owner := range []string{"tuple", "list"} {
		methods[owner+".count"] = builtin{"self item", func(s *scope, a []*value) *value { return s.countOf(a[0], a[1]) }}
		methods[owner+".index"] = builtin{"self item", func(s *scope, a []*value) *value { return s.indexOf(a[0], a[1]) }}
	}
	for op, names := range map[eval.Op][2]string{
		eval.Or: {"union", "update"}, eval.And: {"intersection", "intersection_update"},
		eval.Sub: {"difference", "difference_update"}, eval.Xor: {"symmetric_difference", "symmetric_difference_update"},
	} {
		methods["set."+names[0]] = builtin{"self other", func(s *scope, a []*value) *value { return s.combineSets(op, a[0], a[1]) }}
		methods["set."+names[1]] = procedure("self other", func(s *scope, a []*value) { s.updateSet(op, a[0], a[1]) })
	}
	for name, op := range map[string]syntax.Operator{"issubset": syntax.LtE, "issuperset": syntax.GtE} {
		methods["set."+name] = builtin{"self other", func(s *scope, a []*value) *value {
			return s.boolean(s.compare(op, a[0], s.newSet(frozenFlavour, a[1])))
		}}
	}
	copying := builtin{"self", func(s *scope, a []*value) *value { return s.rope(a[0].flavour, a[0]) }}
	clearing := procedure("self", func(s *scope, a []*value) {
		s.store(s.changeable(a[0], never, true).word, vectorLength, ir.Constant(0))
	})
	for name, b := range map[string]builtin{
		"list.copy": copying, "set.copy": copying, "list.clear": clearing, "set.clear": clearing,
		"list.append": procedure("self item", func(s *scope, a []*value) {
			item := s.settle(a[1])
			s.insert(s.changeable(a[0], s.typeOf(item), true), nil, item)
		}),
		"list.insert": procedure("self index item", func(s *scope, a []*value) {
			item := s.settle(a[2])
			list := s.changeable(a[0], s.typeOf(item), true)
			at, _ := s.sliceBounds(s.index(a[1]), none, s.length(list))
			s.insert(list, at, item)
		}),
		"list.extend": procedure("self items", func(s *scope, a []*value) { s.extend(a[0], a[1]) }),
		"list.remove": procedure("self item", func(s *scope, a []*value) {
			list := s.settle(a[0])
			s.pop(list, s.indexOf(list, a[1]))
		}),
		"list.pop": {"self index=", func(s *scope, a []*value) *value { return s.pop(a[0], or(a[1], integer(-1))) }},
		"list.sort": {"self key= reverse=", func(s *scope, a []*value) *value {
			return s.rearrange(a[0], func(array *value) *value { return s.sorted(array, given(a[1]), s.flag(a[2])) })
		}},
		"list.reverse": {"self", func(s *scope, a []*value) *value {
			return s.rearrange(a[0], func(array *value) *value { return s.rope(tupleFlavour, s.getSlice(array, none, none, integer(-1))) })
		}},
		"set.add": procedure("self item", func(s *scope, a []*value) {
			item := s.settle(a[1])
			s.checkHashable(s.typeOf(item))
			set := s.changeable(a[0], s.typeOf(item), true)
			array := s.array(set)
			at := s.bisect(array, item, false)
			s.block(func(present *label) {
				s.when(relate(ir.Less, at, array.length), func() { s.jumpIf(s.equal(s.rawItem(array, at), item), present) })
				s.insert(set, at, item)
			})
		}),
		"set.discard": {"self item", func(s *scope, a []*value) *value { return s.discard(a[0], a[1], func() {}) }},
		"set.remove":  {"self item", func(s *scope, a []*value) *value { return s.discard(a[0], a[1], s.giveUp) }},
		"set.isdisjoint": {"self other", func(s *scope, a []*value) *value {
			return s.boolean(s.truthOf(s.combineSets(eval.And, a[0], a[1])).Not())
		}},
		"dict.get": {"self key default=", func(s *scope, a []*value) *value { return s.lookUp(a[0].constant, a[1], or(a[2], none)) }},
		"int.bit_count": {"self", func(s *scope, a []*value) *value {
			return number(s.op(ir.OnesCount, s.magnitude(a[0]).word, ir.Operand{}), bounds{0, 63})
		}},
		"int.bit_length": {"self", func(s *scope, a []*value) *value {
			return number(s.op(ir.Sub, ir.Constant(64), s.op(ir.LeadingZeros, s.magnitude(a[0]).word, ir.Operand{})), bounds{0, 63})
		}},
	} {
		methods[name] = b
	}
}
