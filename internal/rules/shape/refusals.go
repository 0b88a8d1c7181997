package shape

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

// CannotHold is the error for a value that Freeze has returned as bad.
func (c *Classes) CannotHold(bad eval.Value) *diag.Error {
	err := diag.Inputf("a position cannot hold a %s", bad.TypeName())
	switch {
	case bad.Type().User != nil:
		reason, fix := c.faultOfInstance(bad)
		err.Message += ", " + reason
		return err.Fixf("%s", fix)
	case bad.Type() == stdlib.FractionType:
		return err.Fixf("scale it to a whole number, or hold (f.numerator, f.denominator)")
	case bad.Kind() == eval.KindFloat:
		return err.Fixf("use whole numbers")
	case bad.Kind() == eval.KindDict:
		return err.Fixf("use a dict, a Counter, or a defaultdict of a built-in type such as int; " +
			"or, to keep the order of the keys, tuple(d.items())")
	case bad.Kind() == eval.KindGenerator || bad.Kind() == eval.KindRange || bad.Type().Iter != nil:
		return err.Fixf("wrap it in tuple(...); or, if its items are the moves, write yield from")
	}
	return err.Fixf("use ints, bools, None, strings, tuples, sets, dicts, enums and frozen dataclasses")
}

// faultOfInstance says why an instance of one of the rules' own classes cannot be held, and what to do.
func (c *Classes) faultOfInstance(bad eval.Value) (reason, fix string) {
	typ := bad.Type()
	dataclass := typ.User.Dataclass()
	isIgnored := func(field *eval.Field) bool { return !field.Compare }
	switch class := c.Of(typ); {
	case class != nil && class.Kind == Enum:
		return "unless it is a single member, or the Flag has only a few", "hold its value, or a set of members"
	case class != nil:
		return "whose attributes are not exactly its fields",
			"declare each as a field, as in total: int = field(init=False), and set each in __post_init__"
	case describe(typ) != nil:
		return "whose class is not defined at the top level", "move the class out of the function"
	case dataclass == nil && !typ.IsNamedTuple() && typ.EnumMembers() == nil:
		return "which could change", "make the class a @dataclass(frozen=True), or hold a tuple of its attributes"
	case hasOwnEquality(typ):
		return "which has its own __eq__ or __hash__",
			"remove those methods; to make different positions count as one, define canonical"
	case dataclass != nil && !dataclass.Frozen:
		return "which could change", "write @dataclass(frozen=True), and make each new one with dataclasses.replace"
	case dataclass != nil && slices.ContainsFunc(dataclass.Fields, isIgnored):
		return "which has a field with compare=False", "take that field out of the class, or let it be compared"
	}
	return "which is not compared field by field", "make the class a plain @dataclass(frozen=True)"
}
