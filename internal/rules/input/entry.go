package input

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Entry is the function that a typed position fills.
type Entry struct {
	Name       string
	Parameters []eval.Parameter // the positional ones, and *args
}

// Single reports whether the function has just one parameter, and no star on it.
func (e Entry) Single() bool { return len(e.Parameters) == 1 && !e.Variadic() }

// Variadic reports whether the last parameter has a star.
func (e Entry) Variadic() bool {
	return len(e.Parameters) > 0 && e.Parameters[len(e.Parameters)-1].Kind == eval.VarPositional
}

// Names lists the parameters as Python does.
func (e Entry) Names() []string {
	names := make([]string, len(e.Parameters))
	for i, p := range e.Parameters {
		names[i] = p.Name
		if p.Kind == eval.VarPositional {
			names[i] = "*" + p.Name
		}
	}
	return names
}

// signature writes the function as its def does.
func (e Entry) signature() string { return e.Name + "(" + strings.Join(e.Names(), ", ") + ")" }

// parameter gives the one that the word at an index goes to. The last takes all the words that are left.
func (e Entry) parameter(index int) eval.Parameter {
	if len(e.Parameters) == 0 {
		return eval.Parameter{}
	}
	return e.Parameters[min(index, len(e.Parameters)-1)]
}

// annotation gives a parameter's in a plain form: "typing.List[int]" is list[int].
func annotation(p eval.Parameter) string {
	unquoted := strings.Trim(p.Annotation, `"'`)
	return strings.TrimPrefix(strings.ToLower(unquoted), "typing.")
}

// WantsText reports whether a parameter is annotated as a string.
func WantsText(p eval.Parameter) bool { return annotation(p) == "str" }

// WantsSequence reports whether a parameter is annotated as a list or a tuple.
func WantsSequence(p eval.Parameter) bool {
	kind, _, _ := strings.Cut(annotation(p), "[")
	return kind == "tuple" || kind == "list" || kind == "sequence"
}

// WantsList reports whether a parameter is annotated as a list.
func WantsList(p eval.Parameter) bool {
	return p.Kind != eval.VarPositional && strings.HasPrefix(annotation(p), "list")
}

func isSequence(v eval.Value) bool { return v.Kind() == eval.KindTuple || v.Kind() == eval.KindList }

// Assemble makes the arguments from the values of a position's words. Several words for one
// parameter are gathered into a tuple, and one tuple for several parameters is spread.
func (e Entry) Assemble(values []eval.Value) ([]eval.Value, error) {
	if !e.Single() {
		if len(values) == 1 && e.spreads(values[0]) {
			values = values[0].Items()
		}
		return e.fit(values)
	}
	only := e.Parameters[0]
	if len(values) > 1 && (WantsText(only) || annotation(only) == "int") {
		return nil, e.miscount(len(values))
	}
	isEmptyList := len(values) == 0 && WantsSequence(only) && only.Default.IsAbsent()
	if len(values) > 1 || isEmptyList {
		values = []eval.Value{eval.Tuple(values...)}
	}
	return e.fit(values)
}

// spreads reports whether a lone value is all the arguments, and not just the first.
func (e Entry) spreads(v eval.Value) bool {
	if !isSequence(v) {
		return false
	}
	if !eval.Takes(e.Parameters, 1) {
		return true
	}
	// If the first parameter is a list, then (3, 4) is that list, and ((3, 4), 1) is all the arguments.
	items := v.Items()
	isFlat := len(items) == 0 || !isSequence(items[0])
	isFirstArgument := WantsSequence(e.parameter(0)) && !e.Variadic() && isFlat
	return !isFirstArgument && eval.Takes(e.Parameters, len(items))
}

// fit takes a value for each argument, and makes a sequence of any whose parameter is annotated as one.
func (e Entry) fit(values []eval.Value) ([]eval.Value, error) {
	if !eval.Takes(e.Parameters, len(values)) {
		return nil, e.miscount(len(values))
	}
	args := slices.Clone(values)
	for i, v := range args {
		p := e.parameter(i)
		if !WantsSequence(p) || p.Kind == eval.VarPositional || v.IsNone() {
			continue
		}
		if !isSequence(v) {
			args[i] = eval.Tuple(v)
		}
		if WantsList(p) {
			args[i] = eval.List(slices.Clone(args[i].Items())...)
		}
	}
	return args, nil
}

// miscount is the error for so many values, which the function cannot take.
func (e Entry) miscount(given int) error {
	err := diag.Inputf("the position has %s, which %s cannot take", diag.Count(int64(given), "value"), e.signature())
	if given == 0 {
		err.Message = "the position is missing"
	}
	if len(e.Parameters) == 0 {
		return err.Fixf("give none, or put %v before the arguments of moves", diag.Option("at"))
	}
	return err.Fixf("after the game, give %s", strings.Join(e.Names(), " "))
}

// Completed adds to some arguments the defaults of the parameters that they leave out.
func (e Entry) Completed(args []eval.Value) []eval.Value {
	for _, p := range e.Parameters[min(len(args), len(e.Parameters)):] {
		if p.Kind != eval.VarPositional {
			args = append(slices.Clip(args), p.Default)
		}
	}
	return args
}

// Grouped gives a value for each parameter, a tuple for one with a star.
func (e Entry) Grouped(args []eval.Value) []eval.Value {
	args = e.Completed(args)
	if !e.Variadic() {
		return args
	}
	star := len(e.Parameters) - 1
	return append(slices.Clip(args[:star]), eval.Tuple(args[star:]...))
}
