package lower

import (
	"slices"
	"strings"
)

// rewrite tells a user how to avoid the refusals whose formats have one of some phrases.
type rewrite struct {
	phrases []string
	advice  string
}

// rewrites is searched in order.
var rewrites = []rewrite{
	{
		[]string{"loop over a set has a break"},
		"loop over sorted(...) of the set",
	},
	{
		[]string{"positions have no one type", "position cannot hold"},
		"give each place in a position one type throughout: an int, a string or a tuple, with None for what is absent",
	},
	{
		[]string{"no one type", "different types", "do not settle", "different factories"},
		"keep each variable, list and dict to one type of value, and use a second one for the other. " +
			"Call functions by name, and not from a list",
	},
	{
		[]string{"recursive generator"},
		"make the generator a function that returns a list",
	},
	{
		[]string{"sorted by a method"},
		"sort with key=..., or use @dataclass(frozen=True, order=True)",
	},
	{
		[]string{"is keyed by"},
		"use @dataclass(frozen=True), with no __eq__ or __hash__ of its own",
	},
	{
		[]string{"changed by a function", "top-level table is changed", "outlasts the call, and", "cache"},
		"keep all that play changes in the position or in local variables. Grundy remembers positions itself",
	},
	{
		[]string{"iterator", "generator", "groupby"},
		"put list(...) around the iterator",
	},
	{
		[]string{"126 bits"},
		"split the number into a tuple of smaller ones, or write the board as a string or a set",
	},
	{
		[]string{"float"},
		"work in ints, with // for division and math.isqrt for a root",
	},
	{
		[]string{"label"},
		"make the label a plain f-string",
	},
	{
		[]string{"format", "conversion", "made a string"},
		"build the string with + and str(...) of ints",
	},
	{
		[]string{"arguments", "**", "keyword-only"},
		"pass the arguments one by one, by position",
	},
	{
		[]string{"pattern", "matched against"},
		"use if and == in place of match",
	},
	{
		[]string{"too large", "too many", "too deeply"},
		"work out large tables once at the top level, and call long helpers from fewer places",
	},
	{
		[]string{"is called", "is used", "is given"},
		"write this step with a plain loop over ints, strings, tuples, lists, sets or dicts",
	},
}

// rewriteFor gives the advice for a refusal's format.
func rewriteFor(format string) string {
	for _, r := range rewrites {
		if slices.ContainsFunc(r.phrases, func(phrase string) bool { return strings.Contains(format, phrase) }) {
			return r.advice
		}
	}
	return "write this line in a plainer way, with ints, strings, tuples, lists, sets or dicts"
}
