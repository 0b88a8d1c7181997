package lower

import (
	"cmp"
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/params"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// builtin lowers a function or a method of Python's. Make one with takes1 or its kin.
type builtin struct {
	// signature is as params.Parse reads it. It may allow fewer calls than Python does, but no others.
	signature string
	// lower gets an argument for each parameter: nil if it is left out, and a sequence for *args.
	lower func(s *scope, args []*value) *value
}

func takes1(signature string, lower func(s *scope, a *value) *value) builtin {
	return builtin{signature, func(s *scope, args []*value) *value { return lower(s, args[0]) }}
}

func takes2(signature string, lower func(s *scope, a, b *value) *value) builtin {
	return builtin{signature, func(s *scope, args []*value) *value { return lower(s, args[0], args[1]) }}
}

func takes3(signature string, lower func(s *scope, a, b, c *value) *value) builtin {
	return builtin{signature, func(s *scope, args []*value) *value { return lower(s, args[0], args[1], args[2]) }}
}

func takes4(signature string, lower func(s *scope, a, b, c, d *value) *value) builtin {
	return builtin{signature, func(s *scope, args []*value) *value {
		return lower(s, args[0], args[1], args[2], args[3])
	}}
}

// notFolded are the pure functions that are not worked out early: they print, or give an iterator that may never end.
// A Move is not made either, since its label is only a stand-in, nor a deep copy, whose every part must be new.
// A getter is not made, since the evaluator's could not be looked into.
var notFolded = []string{
	"print", "next", "iter", "count", "cycle", "repeat", "Move", "deepcopy", "itemgetter", "attrgetter",
}

// callBuiltin calls what is not written in Python. On constants any such function will do, since the evaluator runs it.
// Otherwise it must be in the table builtins.
func (s *scope) callBuiltin(fn *value, args arguments) *value {
	fn = s.notNone(fn)
	if fn.kind == boundKind {
		return fn.bound(s, fn.items, args)
	}
	if result := s.callObject(fn, args); result != nil {
		return result
	}
	if fn.kind != constantKind {
		s.giveUp()
	}
	if splitsOnVariant(builtinNames()[fn.constant], args) {
		return s.callAcross(args, func(args arguments) *value { return s.callBuiltin(fn, args) })
	}
	if result := s.callOnInstance(fn, args); result != nil {
		return result
	}
	shown := shownName(fn)
	mayFold := fn.constant.Kind() != eval.KindObject && !slices.Contains(notFolded, shown)
	// Nor is a call on a defaultdict worked out early, since that might add a key.
	constants, known := args.constants()
	if known && mayFold && !slices.ContainsFunc(constants, effects.GrowsWhenRead) {
		s.refuseChange(s.guesses.effects.OfCall(fn.constant, constants, args.names))
		call := func(t *eval.Thread) eval.Value { return t.CallNamed(fn.constant, constants, args.names) }
		if shown != "map" || !s.givesContainers(call) { // as map(list, rows) does, whose lists must be new each time
			return s.foldFresh(call)
		}
	}
	name, found := builtinNames()[fn.constant]
	if !found {
		s.refuse("%s is called", shown)
	}
	if args.names != nil && (name == "dict" || name == "collections.Counter") {
		return s.withKeywordEntries(s.callBuiltin(fn, arguments{positional: args.positional}), args)
	}
	b := builtins[name]
	return b.lower(s, s.arrange(name, b, args))
}

// shownName gives the name by which a user knows a constant that is called.
func shownName(fn *value) string {
	switch fn.constant.Kind() {
	case eval.KindBuiltin:
		return fn.constant.Builtin().Name
	case eval.KindType:
		return fn.constant.AsType().Name
	}
	return describe(fn)
}

// builtinNames gives the name in the table builtins of each function that is there.
// A function is known by its value, since the rules may call it by any name.
var builtinNames = sync.OnceValue(func() map[eval.Value]string {
	names := map[eval.Value]string{}
	for name := range builtins {
		if v, found := eval.LookupBuiltin(name); found {
			names[v] = name
		}
	}
	names[eval.DictType.Statics[0].Value()] = "dict.fromkeys"
	for _, library := range grundymod.Libraries() {
		for member, v := range library.Members() {
			name := library.Name + "." + member
			if _, found := builtins[name]; found {
				names[v] = name
			}
			if name == "itertools.chain" && v.Kind() == eval.KindType {
				fromIterable := v.AsType().Statics[0].Value()
				names[fromIterable] = "itertools.chain.from_iterable"
			}
		}
	}
	return names
})

// callMethod calls a method. On constants the evaluator runs it, and otherwise it must be in the table methods.
func (s *scope) callMethod(self *value, name string, args arguments) *value {
	if isVariant(self) {
		return s.callMethodAcross(self, name, args)
	}
	if splitsOnVariant(name, args) {
		return s.callAcross(args, func(args arguments) *value { return s.callMethod(self, name, args) })
	}
	// What get returns is a part of its dict, and must not be copied as foldFresh would copy a list.
	mayFold := !effects.IsChangingMethod(name) && name != "get" && name != "__getitem__"
	if constants, known := args.constants(); known && mayFold {
		if instance, known := self.asConstant(); known {
			return s.foldFresh(func(t *eval.Thread) eval.Value {
				return t.CallNamed(t.GetAttr(instance, name), constants, args.names)
			})
		}
	}
	if name == "format" && self.flavour == textFlavour { // it takes any keywords, so it has no row
		return s.formatMethod(self, args)
	}
	if name == "update" && args.names != nil && self.flavour.isDict() {
		s.callMethod(self, name, arguments{positional: args.positional})
		s.withKeywordEntries(self, args)
		return none
	}
	method, found := findMethod(self, name)
	if !found {
		s.refuse("the method %s of %s is called", name, describe(self))
	}
	args.positional = append([]argument{{value: self}}, args.positional...)
	return method.lower(s, s.arrange(name, method, args))
}

// findMethod gives the row of a value's method.
func findMethod(self *value, name string) (builtin, bool) {
	if method, found := methods["container."+name]; found && (self.flavour.isDict() || isPlainSequence(self)) {
		return method, true
	}
	if method, found := methods["Counter."+name]; found && self.flavour == counterFlavour {
		return method, true
	}
	method, found := methods[methodOwner(self)+"."+name]
	return method, found
}

// methodOwner gives the type under which the table has a value's methods, or "".
func methodOwner(v *value) string {
	switch {
	case v.isInteger():
		return "int"
	case v.kind == floatKind:
		return "float"
	case v.isConstantOf(eval.KindDict), v.kind == dictKind:
		return "dict"
	case v.flavour == dequeFlavour:
		return "deque"
	case v.flavour == tupleFlavour:
		return "tuple"
	case v.flavour == listFlavour:
		return "list"
	case v.flavour == textFlavour:
		return "str"
	case v.flavour.isSet():
		return "set"
	}
	return ""
}

// arrange gives an argument for each parameter of a builtin. Arguments that do not fit are refused, and not given up
// on, since Python's own function may take more than its row does.
func (s *scope) arrange(name string, b builtin, args arguments) []*value {
	signature := params.Parse(b.signature)
	hasStar := signature.HasVarPositional()
	count := anyCount
	if hasStar {
		count = signature.Positional
	}
	first, rest := s.spread(args, count)
	matched, fits := match(&signature, first, args)
	if !fits || rest != nil && !hasStar {
		s.refuse("%s is given these arguments", name)
	}
	if hasStar {
		matched[signature.Positional] = cmp.Or(rest, tuple())
	}
	return matched
}

// given takes an argument that is None for one that is left out.
func given(v *value) *value {
	if v == nil || v.kind == noneKind {
		return nil
	}
	return v
}

// orGiveUp gives a default that is needed now. If it was left out, Python raises.
func (l *lowering) orGiveUp(fallback *value) *value {
	if fallback == nil {
		l.giveUp()
	}
	return fallback
}

// starItems gives the items of *args, whose number must be known.
func (s *scope) starItems(args *value) []*value {
	items := s.inRegisters(s.rope(tupleFlavour, args))
	if items.kind != tupleKind {
		s.refuse("the number of arguments is not known")
	}
	return items.items
}
