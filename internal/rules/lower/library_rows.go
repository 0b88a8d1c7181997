package lower

import (
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// moreFunctions gives the rows of the table builtins for formats, and the rest of itertools, math and operator.
func moreFunctions() map[string]builtin {
	return map[string]builtin{
		"bin":    takes1("x, /", inBase(2, "0b")),
		"format": takes2("x, spec=, /", (*scope).format),
		"hex":    takes1("x, /", inBase(16, "0x")),
		"oct":    takes1("x, /", inBase(8, "0o")),
		"repr":   takes1("x, /", (*scope).repr),
		"round":  takes1("number", (*scope).round),

		"itertools.accumulate":  takes3("iterable, func=, *, initial=", (*scope).runningTotals),
		"itertools.compress":    takes2("data, selectors", (*scope).compress),
		"itertools.cycle":       takes1("items, /", (*scope).cycle),
		"itertools.dropwhile":   takes2("test, items, /", (*scope).dropWhile),
		"itertools.filterfalse": takes2("test, items, /", (*scope).filterFalse),
		"itertools.groupby":     takes2("iterable, key=", (*scope).groupBy),
		"itertools.islice":      takes4("items, start, stop=, step=, /", (*scope).islice),
		"itertools.repeat":      takes2("object, times=", (*scope).repeat),
		"itertools.starmap":     takes2("function, items, /", (*scope).starMap),
		"itertools.takewhile":   takes2("test, items, /", (*scope).takeWhile),
		"itertools.zip_longest": takes2("*iterables, fillvalue=", (*scope).zipLongest),

		"math.comb":      takes2("n, k, /", (*scope).binomial),
		"math.fabs":      takes1("x, /", (*scope).floatSize),
		"math.log2":      takes1("x, /", (*scope).log2),
		"math.pow":       takes2("x, y, /", (*scope).floatPower),
		"math.factorial": takes1("n, /", (*scope).factorial),
		"math.lcm":       takes1("*items", (*scope).lcm),
		"math.perm":      takes2("n, k=, /", (*scope).fallingProduct),

		"operator.attrgetter": takes1("*names", getter((*scope).namedAttribute)),
		"operator.eq":         takes2("a, b, /", comparing(syntax.Eq)),
		"operator.ge":         takes2("a, b, /", comparing(syntax.GtE)),
		"operator.getitem":    takes2("a, b, /", (*scope).getItem),
		"operator.gt":         takes2("a, b, /", comparing(syntax.Gt)),
		"operator.itemgetter": takes1("*keys", getter((*scope).getItem)),
		"operator.le":         takes2("a, b, /", comparing(syntax.LtE)),
		"operator.lt":         takes2("a, b, /", comparing(syntax.Lt)),
		"operator.ne":         takes2("a, b, /", comparing(syntax.NotEq)),
		"operator.neg":        takes1("a, /", applyingUnary(syntax.USub)),
		"operator.not_":       takes1("a, /", applyingUnary(syntax.Not)),
		"operator.truth":      takes1("a, /", (*scope).toBool),
	}
}

// textMethods gives the rows of the table methods for strings.
func textMethods() map[string]builtin {
	const inWindow = "self, sought, start=, end=, /"
	return map[string]builtin{
		"str.capitalize":   takes1("self, /", (*scope).capitalize),
		"str.count":        takes4(inWindow, (*scope).textCount),
		"str.endswith":     takes4(inWindow, ends{right: true}.hasAffix),
		"str.find":         takes4(inWindow, finder{}.find),
		"str.index":        takes4(inWindow, finder{raises: true}.find),
		"str.isalnum":      takes1("self, /", wordLetters.isAll),
		"str.isalpha":      takes1("self, /", anyLetters.isAll),
		"str.isdecimal":    takes1("self, /", digitLetters.isAll),
		"str.isdigit":      takes1("self, /", digitLetters.isAll),
		"str.islower":      takes1("self, /", isCase(lowerLetters, upperLetters)),
		"str.isnumeric":    takes1("self, /", digitLetters.isAll),
		"str.isspace":      takes1("self, /", spaces.isAll),
		"str.isupper":      takes1("self, /", isCase(upperLetters, lowerLetters)),
		"str.join":         takes2("self, items, /", (*scope).textJoin),
		"str.ljust":        takes3("self, width, fill=, /", justifying('<')),
		"str.lower":        takes1("self, /", caseChange{lowers: true}.of),
		"str.lstrip":       takes2("self, characters=, /", ends{left: true}.strip),
		"str.partition":    takes2("self, sep, /", finder{}.partition),
		"str.removeprefix": takes2("self, prefix, /", ends{left: true}.removeAffix),
		"str.removesuffix": takes2("self, suffix, /", ends{right: true}.removeAffix),
		"str.replace":      takes4("self, old, new, count=, /", (*scope).textReplace),
		"str.rfind":        takes4(inWindow, finder{fromRight: true}.find),
		"str.rindex":       takes4(inWindow, finder{fromRight: true, raises: true}.find),
		"str.rjust":        takes3("self, width, fill=, /", justifying('>')),
		"str.rpartition":   takes2("self, sep, /", finder{fromRight: true}.partition),
		"str.rstrip":       takes2("self, characters=, /", ends{right: true}.strip),
		"str.split":        takes3("self, /, sep=, maxsplit=", (*scope).textSplit),
		"str.splitlines":   takes1("self, /", (*scope).splitLines),
		"str.startswith":   takes4(inWindow, ends{left: true}.hasAffix),
		"str.strip":        takes2("self, characters=, /", ends{left: true, right: true}.strip),
		"str.swapcase":     takes1("self, /", caseChange{lowers: true, raises: true}.of),
		"str.title":        takes1("self, /", (*scope).title),
		"str.translate":    takes2("self, table, /", (*scope).translate),
		"str.upper":        takes1("self, /", caseChange{raises: true}.of),
		"str.zfill":        takes2("self, width, /", (*scope).zfill),
	}
}

func comparing(op syntax.Operator) func(s *scope, a, b *value) *value {
	return func(s *scope, a, b *value) *value { return s.boolean(s.compare(op, a, b)) }
}

func applyingUnary(op syntax.Operator) func(s *scope, a *value) *value {
	return func(s *scope, a *value) *value { return s.unary(op, a) }
}

// getter gives operator.itemgetter or attrgetter.
func getter(get func(s *scope, from, key *value) *value) func(s *scope, keys *value) *value {
	call := func(s *scope, keys []*value, args arguments) *value {
		from := s.materialize(s.arrange("a getter", builtin{signature: "object, /"}, args)[0])
		parts := tuple()
		for i, key := range keys {
			parts.items = append(parts.items, s.materialize(get(s.itemStep(i), from, key)))
		}
		if len(keys) == 1 {
			return parts.items[0]
		}
		return parts
	}
	return func(s *scope, keys *value) *value {
		s.giveUpIf(s.truthOf(keys).Not())
		return boundFunction(call, s.starItems(s.materialize(keys))...)
	}
}

// namedAttribute gives an attribute by a name that must be a constant, with no dot.
func (s *scope) namedAttribute(object, name *value) *value {
	constant, known := name.asConstant()
	if !known || constant.Kind() != eval.KindStr || strings.Contains(constant.Str(), ".") {
		s.refuse("the name of an attribute is not a plain constant")
	}
	return s.attribute(object, constant.Str())
}
