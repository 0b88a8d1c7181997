package eval

import (
	"slices"
	"strings"
)

// Rules may ask whether a value has an attribute, with hasattr or an except. This file knows what CPython has
// beyond the tables of methods, so that the answer is CPython's or a refusal.

// lackingAttributes gives, by the name of a type, the plain attributes that CPython has and that are not found
// here, on an instance or on the type.
var lackingAttributes = map[string]string{
	"int":                "conjugate real imag numerator denominator",
	"float":              "conjugate fromhex hex real imag",
	"complex":            "real imag",
	"range":              "start stop step",
	"type":               "mro",
	"generator":          "send throw close gi_code gi_frame gi_running gi_suspended gi_yieldfrom",
	"dict_keys":          "mapping",
	"dict_values":        "mapping",
	"dict_items":         "mapping",
	"deque":              "maxlen",
	"Counter":            "_keep_positive",
	"defaultdict":        "default_factory",
	"KeyWrapper":         "obj",
	"_lru_cache_wrapper": "cache_parameters",
	"partial":            "func args keywords",
	"cached_property":    "attrname func lock",
	"Field":              "hash metadata type",
	"auto":               "value",
	"ABCMeta":            "register",
	"BaseException":      "add_note with_traceback args",
	"AttributeError":     "name obj",
	"NameError":          "name",
	"ImportError":        "msg name path",
	"OSError":            "characters_written errno filename filename2 strerror",
	"StopIteration":      "value",
	"SyntaxError":        "end_lineno end_offset filename lineno msg offset print_file_and_line text",
	"SystemExit":         "code",
}

// operatorMethods gives, by the name of a type, which of the six operators in specialMethods it has as methods.
var operatorMethods = map[string]string{
	"int": "add sub mul and or xor", "float": "add sub mul",
	"str": "add mul", "tuple": "add mul", "list": "add mul", "deque": "add mul",
	"set": "sub and or xor", "frozenset": "sub and or xor",
	"dict_keys": "sub and or xor", "dict_items": "sub and or xor",
	"dict": "or", "Counter": "add sub and", "type": "or",
}

var operatorNames = map[string]Op{
	"__add__": Add, "__sub__": Sub, "__mul__": Mul, "__and__": And, "__or__": Or, "__xor__": Xor,
}

// specialMethods are the ones that rules can call, on the types that have them.
var specialMethods []*Builtin

func init() {
	specialMethods = []*Builtin{
		Define("__getitem__", "key, /", func(t *Thread, args []Value) Value { return t.GetItem(args[0], args[1]) }),
		Define("__contains__", "item, /", containsMethod),
		Define("__len__", "", builtinLen),
	}
	for name, op := range operatorNames {
		specialMethods = append(specialMethods, operatorMethod(name, op))
	}
}

func containsMethod(t *Thread, args []Value) Value { return Bool(t.Contains(args[0], args[1])) }

// operatorMethod makes a method such as __add__.
func operatorMethod(name string, op Op) *Builtin {
	return Define(name, "other, /", func(t *Thread, args []Value) Value {
		self, other := args[0], args[1]
		if !takesOperand(self, other) { // CPython may give NotImplemented
			panic(Refuse("%s.%s cannot be given a %s in rules", self.TypeName(), name, other.TypeName()).
				Fixf("use the operator %v", op))
		}
		return t.Binary(op, self, other)
	})
}

// takesOperand reports whether a value's method for an operator surely does what the operator does.
func takesOperand(self, other Value) bool {
	switch {
	case self.IsInteger():
		return other.IsInteger()
	case self.IsNumber():
		return other.IsNumber()
	case self.isSet():
		return other.isSet()
	case self.Kind() == KindDict:
		hasOwnOperators := self.Type().Binary != nil
		return self.Type() == other.Type() || !hasOwnOperators && other.Type() == DictType
	}
	return self.Kind() != KindType
}

// isSpecial reports whether a name is like __len__.
func isSpecial(name string) bool {
	return len(name) > len("____") && strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// listed reports whether a word is in the row of a type or of one of its bases.
func (typ *Type) listed(table map[string]string, word string) bool {
	for ; typ != nil; typ = typ.Base {
		if typ.User == nil && slices.Contains(strings.Fields(table[typ.Name]), word) {
			return true
		}
	}
	return false
}

func (typ *Type) isAmong(bases ...*Type) bool { return slices.ContainsFunc(bases, typ.IsSubtype) }

// hasSpecial tells whether CPython's instances of a type have a special method, if that is known.
func (typ *Type) hasSpecial(name string) (has, known bool) {
	isIndexed := typ.isAmong(StrType, TupleType, ListType, DictType, RangeType)
	isContainer := isIndexed || typ.isAmong(SetType, FrozenSetType)
	switch name {
	case "__len__":
		return isContainer || typ.Len != nil, true
	case "__iter__":
		return isContainer || typ == generatorType || typ.Iter != nil, true
	case "__next__":
		return typ == generatorType || typ.iterator, true
	case "__contains__":
		return isContainer || typ.Contains != nil || typ.Sequence, true
	case "__getitem__":
		return isIndexed || typ.GetItem != nil && typ != typeType, true
	case "__call__":
		return typ.isAmong(functionType, builtinType, typeType) || typ.Call != nil, true
	case "__wrapped__": // a value that has it, as a cache does, has answered before this is asked
		return false, true
	case "__name__": // the same, but a generator's is not modelled
		return false, typ != generatorType
	}
	if _, found := operatorNames[name]; found {
		return typ.listed(operatorMethods, strings.Trim(name, "_")), true
	}
	return false, false
}

// specialMethod returns one of specialMethods if the type has it, and otherwise nil.
func (typ *Type) specialMethod(name string) *Builtin {
	if !isSpecial(name) {
		return nil
	}
	if has, _ := typ.hasSpecial(name); has {
		return findBuiltin(specialMethods, name)
	}
	return nil
}

// lacks reports whether CPython may have an attribute that was not found here.
func (typ *Type) lacks(name string) bool {
	if isSpecial(name) {
		has, known := typ.hasSpecial(name)
		return has || !known
	}
	return typ.listed(lackingAttributes, name)
}

// lackedAttribute is the refusal of an attribute that CPython may have.
func lackedAttribute(typ *Type, name string) *Exception {
	if typ == generatorType {
		return Refuse("a generator's %s cannot be used in rules", name).Fixf("take its items with for or next")
	}
	e := Refuse("%s.%s cannot be used in rules", typ.Name, name)
	if isSpecial(name) {
		return e.Fixf("use the operator or the builtin that does this")
	}
	return e.Fixf("write the rules without it")
}
