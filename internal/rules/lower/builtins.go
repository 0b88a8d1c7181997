package lower

import (
	"cmp"
	"maps"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// builtins has the functions that can be lowered, each under its name, or its module's, a dot and its own.
// It is filled by init, since its rows lead back to it.
var builtins = map[string]builtin{}

func init() {
	maps.Copy(builtins, plainBuiltins())
	maps.Copy(builtins, libraryFunctions())
	maps.Copy(builtins, containerFunctions())
	maps.Copy(builtins, moreFunctions())
	maps.Copy(builtins, instanceFunctions())
	for name, op := range stdlib.BinaryOperators {
		builtins["operator."+name] = takes2("a, b, /", applying(op))
	}
}

func plainBuiltins() map[string]builtin {
	return map[string]builtin{
		"abs":        takes1("x, /", (*scope).abs),
		"all":        takes1("items, /", (*scope).allOf),
		"any":        takes1("items, /", (*scope).anyOf),
		"bool":       takes1("x, /", (*scope).toBool),
		"chr":        takes1("code, /", (*scope).chr),
		"divmod":     takes2("a, b, /", (*scope).divmod),
		"enumerate":  takes2("iterable, start=", (*scope).enumerate),
		"filter":     takes2("test, items, /", (*scope).filter),
		"float":      takes1("x, /", (*scope).toFloatValue),
		"frozenset":  takes1("items=, /", making(frozenFlavour)),
		"int":        takes2("x, /, base=", (*scope).toInt),
		"isinstance": takes2("x, types, /", (*scope).isInstance),
		"iter":       takes1("items, /", (*scope).iter),
		"len":        takes1("x, /", (*scope).length),
		"list":       takes1("items=, /", making(listFlavour)),
		"map":        takes3("function, items, /, *more", (*scope).mapItems),
		"max":        takes3("*items, key=, default=", maximum.of),
		"min":        takes3("*items, key=, default=", minimum.of),
		"next":       takes2("items, default=, /", (*scope).next),
		"ord":        takes1("c, /", (*scope).ord),
		"pow":        takes3("base, exp, mod=", (*scope).pow),
		"range":      takes3("start, stop=, step=, /", (*scope).newRange),
		"reversed":   takes1("sequence, /", (*scope).reversed),
		"set":        takes1("items=, /", making(setFlavour)),
		"sorted":     takes3("items, /, *, key=, reverse=", (*scope).sortedList),
		"str":        takes1("x, /", (*scope).str),
		"sum":        takes2("items, /, start=", (*scope).sum),
		"tuple":      takes1("items=, /", making(tupleFlavour)),
		"zip":        takes2("*iterables, strict=", (*scope).zip),
	}
}

func libraryFunctions() map[string]builtin {
	return map[string]builtin{
		"bisect.bisect":       bisecting(afterEquals),
		"bisect.bisect_left":  bisecting(beforeEquals),
		"bisect.bisect_right": bisecting(afterEquals),

		"functools.reduce": takes3("function, items, initial=, /", (*scope).reduce),

		"grundy.Move": takes4(grundymod.MoveParameters, (*scope).newMove),
		"grundy.Sum":  takes1("*parts", (*scope).newSum),

		"itertools.chain":                         takes1("*iterables", (*scope).chain),
		"itertools.chain.from_iterable":           takes1("iterables, /", (*scope).chain),
		"itertools.combinations":                  takes2("iterable, r", combinations.of),
		"itertools.combinations_with_replacement": takes2("iterable, r", combinationsWithReplacement.of),
		"itertools.count":                         takes2("start=, step=", (*scope).countFrom),
		"itertools.pairwise":                      takes1("items, /", (*scope).pairwise),
		"itertools.permutations":                  takes2("iterable, r=", permutations.of),
		"itertools.product":                       takes2("*iterables, repeat=", (*scope).cartesianProduct),

		"math.ceil":  takes1("x, /", rounding(ir.FloatCeil)),
		"math.floor": takes1("x, /", rounding(ir.FloatFloor)),
		"math.gcd":   takes1("*items", (*scope).gcd),
		"math.isqrt": takes1("x, /", (*scope).isqrt),
		"math.prod":  takes2("items, /, *, start=", (*scope).prod),
		"math.sqrt":  takes1("x, /", (*scope).sqrt),
		"math.trunc": takes1("x, /", rounding(ir.Copy)),
	}
}

func applying(op eval.Op) func(s *scope, a, b *value) *value {
	return func(s *scope, a, b *value) *value { return s.binary(op, a, b) }
}

func rounding(op ir.Op) func(s *scope, x *value) *value {
	return func(s *scope, x *value) *value { return s.rounded(op, x) }
}

// making gives the function that makes a container of a flavour, from any iterable.
func making(f flavour) func(s *scope, iterable *value) *value {
	return func(s *scope, iterable *value) *value {
		iterable = cmp.Or(iterable, tuple())
		if f.isSet() {
			return s.newSet(f, iterable)
		}
		return s.collect(f, iterable)
	}
}

func (s *scope) toBool(x *value) *value { return s.boolean(s.truthOf(x)) }

func (s *scope) divmod(a, b *value) *value {
	return tuple(s.binary(eval.FloorDiv, a, b), s.binary(eval.Mod, a, b))
}

func (s *scope) sortedList(iterable, key, reverse *value) *value {
	return s.rope(listFlavour, s.sortedEitherWay(iterable, key, reverse))
}

// newMove drops the label, for which a solver has no use.
func (s *scope) newMove(to, _, points, again *value) *value {
	return moveValue(to, s.intOr(points, 0), s.toBool(cmp.Or(again, none)))
}

func (s *scope) newSum(parts *value) *value { return sumValue(parts) }

// isInstance asks the evaluator about some constant of the same type as a value.
func (s *scope) isInstance(v, types *value) *value {
	if constant, known := types.asConstant(); known && (v.hasClass() || v.kind == maybeKind || v.kind == noneKind) {
		return s.isInstanceOf(v, constant)
	}
	sample, hasSample := sampleOfType(v)
	classes, known := types.asConstant()
	if !known || !hasSample {
		s.refuse("isinstance is asked about %s", describe(v))
	}
	isinstance, _ := eval.LookupBuiltin("isinstance")
	return s.fold(func(t *eval.Thread) eval.Value { return t.Call(isinstance, sample, classes) })
}

func sampleOfType(v *value) (eval.Value, bool) {
	if v.kind == floatKind {
		return eval.Float(0), true
	}
	switch v.flavour {
	case plainInt:
		return eval.Int(0), v.isInteger()
	case boolFlavour:
		return eval.True, true
	case tupleFlavour:
		return eval.Tuple(), true
	case listFlavour:
		return eval.List(), true
	case textFlavour:
		return eval.Str(""), true
	case setFlavour:
		return new(eval.Set).Value(), true
	case frozenFlavour:
		return new(eval.Set).Frozen(), true
	case dictFlavour:
		return new(eval.Dict).Value(), true
	}
	return eval.None, false
}
