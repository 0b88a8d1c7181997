package lower

import "github.com/grundy-dev/grundy/internal/python/eval"

// instanceFunctions gives the rows of the table builtins for classes and their instances.
func instanceFunctions() map[string]builtin {
	return map[string]builtin{
		"getattr": takes2("object, name, /", (*scope).getAttr),
		"setattr": takes3("object, name, value, /", (*scope).setAttr),
		"type":    takes1("object, /", (*scope).typeOfInstance),

		"dataclasses.astuple": takes1("obj", (*scope).asTupleOfFields),

		// These have no signature. They are lowered by callOnInstance, or else refused.
		"dataclasses.fields":  {},
		"dataclasses.replace": {},
		"functools.partial":   {},
	}
}

// conversions has the special method of each builtin that makes a number of one argument.
var conversions = map[string]string{"abs": "__abs__", "int": "__int__", "float": "__float__"}

// callOnInstance calls a builtin in a way that its row does not know of, and otherwise gives nil.
func (s *scope) callOnInstance(fn *value, args arguments) *value {
	name := builtinNames()[fn.constant]
	switch name {
	case "dataclasses.replace":
		return s.replaceInDataclass(args)
	case "functools.partial":
		return s.newPartial(args)
	}
	if len(args.positional) == 0 || args.positional[0].isStarred {
		return nil
	}
	first := args.positional[0].value
	if first.kind == maybeKind && first.inner().hasClass() && conversions[name] != "" {
		first = s.notNone(first)
	}
	if !first.hasClass() {
		return nil
	}
	if name == "dataclasses.fields" && first.instanceType() != nil && len(args.positional) == 1 && args.names == nil {
		return s.fold(func(t *eval.Thread) eval.Value { return t.Call(fn.constant, first.instanceType().Value()) })
	}
	if name == "copy.copy" || name == "getattr" && len(args.positional) == 2 { // on a constant these must not be folded
		return builtins[name].lower(s, s.arrange(name, builtins[name], args))
	}
	if conversions[name] == "" || len(args.positional) > 1 || args.names != nil {
		return nil
	}
	if _, known := first.asConstant(); known && !hasMethod(first, conversions[name]) {
		return nil
	}
	if !defines(first.instanceType(), conversions[name]) && s.plain(first) != first {
		return s.call(fn, positional(s.plain(first)))
	}
	result := s.onlySpecial(first, conversions[name])
	if name == "int" && !result.isPlainInt() || name == "float" && result.kind != floatKind {
		s.refuse("%s gives %s", conversions[name], describe(result))
	}
	return result
}
