package stdlib

import (
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

var textwrapLibrary = &eval.Library{
	Name:    "textwrap",
	Partial: true,
	Functions: []*eval.Builtin{
		define("dedent", "text", dedent),
		define("indent", "text, prefix, predicate=", indent),
	},
}

// dedent takes off the spaces and tabs that all lines start with. A line that has nothing else becomes empty.
func dedent(t *thread, args []value) value {
	lines := strings.Split(eval.ToStr(args[0]), "\n")
	t.Work(len(lines))
	margin, hasMargin := "", false
	for i, line := range lines {
		rest := strings.TrimLeft(line, " \t")
		switch {
		case rest == "":
			lines[i] = ""
		case !hasMargin:
			margin, hasMargin = strings.TrimSuffix(line, rest), true
		default:
			for !strings.HasPrefix(line, margin) {
				margin = margin[:len(margin)-1]
			}
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, margin)
	}
	return eval.Str(strings.Join(lines, "\n"))
}

func indent(t *thread, args []value) value {
	text, prefix, predicate := args[0], args[1], args[2]
	if !predicate.Given() {
		predicate = t.GetAttr(eval.StrType.Value(), "strip")
	}
	var pieces []value
	for _, line := range t.Call(t.GetAttr(text, "splitlines"), eval.True).Items() {
		if t.Call(predicate, line).Truth() {
			pieces = t.Append(pieces, prefix)
		}
		pieces = t.Append(pieces, line)
	}
	return t.Call(t.GetAttr(eval.Str(""), "join"), eval.List(pieces...))
}

// pprintLibrary prints a value on one line, as print does. It lacks pformat, whose text the rules could depend on.
var pprintLibrary = &eval.Library{
	Name:    "pprint",
	Partial: true,
	Functions: []*eval.Builtin{
		define("pprint", "object, *args, **keywords", prettyPrint),
		define("pp", "object, *args, **keywords", prettyPrint),
	},
}

func prettyPrint(t *thread, args []value) value {
	printLine, _ := eval.LookupBuiltin("print")
	return t.Call(printLine, eval.Str(t.Repr(args[0])))
}
