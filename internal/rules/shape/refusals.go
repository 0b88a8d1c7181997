package shape

import (
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// CannotHold is the error for a value that Freeze has returned as bad.
func (c *Classes) CannotHold(bad eval.Value) *diag.Error {
	err := diag.Inputf("a position cannot hold a %s", bad.TypeName())
	switch {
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
