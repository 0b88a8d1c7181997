package stdlib

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// partial is a function with some of its arguments given in advance.
type partial struct {
	function value
	args     []value
	keywords value // a dict, or absent
}

var partialClass = &eval.Class[partial]{Type: eval.Type{Name: "partial"}}

func init() {
	partialClass.New = define("partial", "function, /, *args, **keywords", newPartial)
	partialClass.Call = partialCall
	partialClass.Repr = refuseRepr
	partialClass.Copy = partialCopy
}

func newPartial(_ *thread, args []value) value {
	mustBeCallable(args[0])
	return partialClass.Make(partial{function: args[0], args: args[1].Items(), keywords: args[2]})
}

// partialCall gets args whose last few are keywords, with the given names. It passes on, in this order:
//
//	the stored positional arguments, the new ones, the stored keywords that are not given again, the new keywords
func partialCall(t *thread, self value, args []value, names []string) value {
	p := partialClass.Of(self)
	allArgs := slices.Concat(p.args, args)
	allNames := slices.Clone(names)
	if !p.keywords.IsAbsent() {
		for name, v := range p.keywords.Dict().All() {
			if !slices.Contains(names, name.Str()) {
				allArgs = slices.Insert(allArgs, len(allArgs)-len(names), v)
				allNames = slices.Insert(allNames, len(allNames)-len(names), name.Str())
			}
		}
	}
	return t.CallNamed(p.function, allArgs, allNames)
}

func partialCopy(_ *thread, self value, copyItem func(value) value) value {
	p := partialClass.Of(self)
	return partialClass.Make(partial{
		function: copyItem(p.function),
		args:     copyItem(eval.Tuple(p.args...)).Items(),
		keywords: copyItem(p.keywords),
	})
}
