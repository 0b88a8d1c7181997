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

// parameter gives the one that the word at an index goes to.
func (e Entry) parameter(index int) eval.Parameter {
	if len(e.Parameters) == 0 {
		return eval.Parameter{}
	}
	return e.Parameters[min(index, len(e.Parameters)-1)]
}

func annotation(p eval.Parameter) string {
	return strings.TrimPrefix(strings.ToLower(strings.Trim(p.Annotation, `"'`)), "typing.")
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

// Terms splits words at each + that stands alone.
func Terms(words []string) ([][]string, error) {
	var terms [][]string
	for rest := append(slices.Clip(words), "+"); len(rest) > 0; {
		end := slices.Index(rest, "+")
		if end == 0 && len(words) > 0 {
			return nil, diag.Inputf("a + needs a position on each side").Fixf("write a sum as in: 15 + 8 + 21")
		}
		terms, rest = append(terms, rest[:end]), rest[end+1:]
	}
	return terms, nil
}

// withoutDates turns each date into its three numbers.
func (e Entry) withoutDates(words []string) (split []string) {
	for _, word := range words {
		if len(word) >= 5 && isDigits(word[:1]) && !isDigits(word) && date().MatchString(word) && !WantsText(e.parameter(len(split))) {
			split = append(split, strings.FieldsFunc(word, func(r rune) bool { return r == '-' || r == '/' })...)
		} else {
			split = append(split, word)
		}
	}
	return split
}

// withoutComma takes the comma off a number or a keyword, as in 3, 4, false.
func withoutComma(word string) string {
	bare := strings.TrimSuffix(word, ",")
	if isDigits(strings.TrimPrefix(bare, "-")) || IsKeyword(bare) {
		return bare
	}
	return word
}

// value reads the word at an index, of so many.
func (r *Reader) value(e Entry, word string, index, count int) (eval.Value, error) {
	p := e.parameter(index)
	listsText := WantsSequence(p) && strings.Contains(annotation(p), "[str")
	if WantsText(p) && (count > 1 || e.Single()) {
		return text(word), nil
	}
	if count > 1 && (e.Single() || !WantsSequence(p)) {
		word = withoutComma(word)
	}
	v, err := r.Word(word)
	if (WantsText(p) || listsText) && (err != nil || !isSequence(v)) {
		return text(word), nil
	}
	return v, err
}

// Arguments reads the words of one position.
func (r *Reader) Arguments(e Entry, words []string) (args []eval.Value, err error) {
	words = e.withoutDates(words)
	values := make([]eval.Value, len(words))
	for i, word := range words {
		values[i], err = r.value(e, word, i, len(words))
		if err != nil {
			return nil, err
		}
	}
	return e.Assemble(values)
}

// Assemble makes the arguments from the values of a position's words.
func (e Entry) Assemble(values []eval.Value) ([]eval.Value, error) {
	first := e.parameter(0)
	switch {
	case e.Single() && len(values) > 1 && (WantsText(first) || annotation(first) == "int"):
		return nil, e.miscount(len(values))
	case e.Single() && (len(values) > 1 || len(values) == 0 && WantsSequence(first) && first.Default.IsAbsent()):
		values = []eval.Value{eval.Tuple(values...)}
	case !e.Single() && len(values) == 1 && isSequence(values[0]):
		items := values[0].Items()
		whole := WantsSequence(first) && !e.Variadic() && (len(items) == 0 || !isSequence(items[0])) || !eval.Takes(e.Parameters, len(items))
		if !whole || !eval.Takes(e.Parameters, 1) {
			values = items
		}
	}
	return e.fit(values)
}

// fit takes a value for each argument, and makes a sequence of any whose parameter is annotated as one.
func (e Entry) fit(values []eval.Value) ([]eval.Value, error) {
	if !eval.Takes(e.Parameters, len(values)) {
		return nil, e.miscount(len(values))
	}
	args := slices.Clone(values)
	for i, v := range args {
		if p := e.parameter(i); WantsSequence(p) && p.Kind != eval.VarPositional && !v.IsNone() {
			if !isSequence(v) {
				args[i] = eval.Tuple(v)
			}
			if WantsList(p) {
				args[i] = eval.List(slices.Clone(args[i].Items())...)
			}
		}
	}
	return args, nil
}

func (e Entry) miscount(given int) error {
	err := diag.Inputf("the position has %s, which %s(%s) cannot take", diag.Count(int64(given), "value"), e.Name, strings.Join(e.Names(), ", "))
	if given == 0 {
		err.Message = "the position is missing"
	}
	if len(e.Parameters) == 0 {
		return err.Fixf("give none, or put --at before the arguments of moves")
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
	last := len(e.Parameters) - 1
	return append(args[:last:last], eval.Tuple(args[last:]...))
}
