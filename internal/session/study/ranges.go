package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// The kinds of value that a parameter is tried with.
const (
	anInt = iota
	aList
	aText
)

// mostVaried is the most parameters for which ranges are picked.
const mostVaried = 6

// toVary gives the parameters that get a range. One with a default, such as the last move or a bound, keeps it,
// unless nothing else would vary: a formula for one position says nothing.
func toVary(entry input.Entry, swept bool) []eval.Parameter {
	hasDefault := func(p eval.Parameter) bool { return !p.Default.IsAbsent() }
	if len(entry.Parameters) == 0 || !hasDefault(entry.Parameters[0]) || swept {
		return slices.DeleteFunc(slices.Clone(entry.Parameters), hasDefault)
	}
	end := slices.IndexFunc(entry.Parameters, func(p eval.Parameter) bool {
		_, known := kindOf(p.Default)
		return !known
	})
	if end < 0 {
		return entry.Parameters
	}
	return entry.Parameters[:end]
}

// kindOf gives the kind of a default, if it is one that ranges can run through.
func kindOf(v eval.Value) (kind int64, known bool) {
	switch v.Kind() {
	case eval.KindInt, eval.KindBig:
		return anInt, true
	case eval.KindTuple, eval.KindList:
		return aList, true
	case eval.KindStr:
		return aText, true
	}
	return 0, false
}

func noRanges(entry input.Entry) error {
	if len(entry.Parameters) == 0 {
		return diag.Inputf("start has no parameter, so there is only one position to go through").
			Fixf("use solve; or put --at before ranges for the parameters of moves")
	}
	return diag.Inputf("the ranges are missing").
		Fixf("after the game, give a value or LOW..HIGH for each of: %s", strings.Join(entry.Names(), " "))
}

// ownRanges picks ranges: it finds by trial which parameters are lists and strings, and whether play reaches 0.
func ownRanges(ctx context.Context, s *session.Session, spec input.Ranges, at bool) (input.Ranges, error) {
	entry := s.Entry(at)
	parameters := toVary(entry, len(s.Sweeps) > 0)
	if len(parameters) == 0 && len(s.Sweeps) == 0 || len(parameters) > mostVaried {
		return spec, noRanges(entry)
	}
	if len(parameters) == 0 {
		return spec, nil
	}
	alphabet := spec.Alphabet
	if alphabet == "" {
		alphabet = letters(s.Rules.Syntax())
	}
	var fault error
	var kinds []int
	var reachesZero []bool
	for tried := range choices(parameters, spec.Alphabet != "") {
		zero, moves, err := try(ctx, s, at, parameters, tried, alphabet)
		fault = cmp.Or(fault, err)
		if err == nil && (kinds == nil || moves) {
			kinds, reachesZero = tried, zero
			if moves {
				break
			}
		}
	}
	if kinds != nil {
		sequences, named := len(slices.DeleteFunc(slices.Clone(kinds), func(k int) bool { return k == anInt })), len(spec.Lengths) > 0
		for i, kind := range kinds {
			low, high, longest := 1, [...]int{200, 30, 12, 7, 5, 4}[min(len(kinds)+2*sequences, 6)-1], 4/max(sequences, 1)
			if reachesZero[i] {
				low = 0
			}
			if kind == aText {
				spec.Alphabet, longest = alphabet, max(16/(len([]rune(alphabet))*sequences), 3)
			} else if spec.Words = append(spec.Words, fmt.Sprint(low, "..", high)); kind == aList {
				spec.Words[len(spec.Words)-1] = fmt.Sprint("1..", min(high, 6))
			}
			if kind != anInt && !named {
				spec.Lengths = append(spec.Lengths, fmt.Sprint(parameters[i].Name, "=1..", longest))
			}
		}
		return spec, nil
	}
	if fault := diag.From(fault); fault.Kind == diag.Input {
		return spec, fault.Notef("this position was tried since no ranges were given").Fixf("after the game, give a value or LOW..HIGH for each of: %s", strings.Join(entry.Names(), " "))
	}
	return spec, fault
}

// choices goes through the kinds that the parameters may have, ints first.
func choices(parameters []eval.Parameter, text bool) func(func([]int) bool) {
	return func(yield func([]int) bool) {
		var axes []input.Axis
		for _, p := range parameters {
			axis := input.Axis{Items: &input.Range{Low: eval.Int(anInt).BigInt(), Count: 3}}
			if kind, known := kindOf(p.Default); known {
				axis = input.Axis{Fixed: eval.Int(kind)}
			} else if input.WantsText(p) || text && len(parameters) == 1 {
				axis = input.Axis{Fixed: eval.Int(aText)}
			} else if input.WantsSequence(p) || p.Kind == eval.VarPositional {
				axis = input.Axis{Fixed: eval.Int(aList)}
			}
			axes = append(axes, axis)
		}
		for p := range input.Product(axes) {
			kinds := make([]int, len(p))
			for i, v := range p {
				kinds[i] = int(v.Int())
			}
			if !yield(kinds) {
				return
			}
		}
	}
}

// try lists the moves of a few small positions, and says which parameters they take to 0.
func try(ctx context.Context, s *session.Session, at bool, parameters []eval.Parameter, kinds []int, alphabet string) (reachesZero []bool, hasMoves bool, err error) {
	reachesZero, worked, word := make([]bool, len(kinds)), false, []rune(alphabet)
	for n := int64(6); n > 0; n-- {
		var args []eval.Value
		for i, kind := range kinds {
			v := [...]eval.Value{eval.Int(n), input.Ints([]int64{1, n, 2}, eval.Tuple), eval.Str(string([]rune{word[0], word[0], word[0], word[len(word)-1], word[n%2*int64(len(word)-1)]}))}[kind]
			args = append(args, v)
			if parameters[i].Kind == eval.VarPositional {
				args = append(args[:i], v.Items()...)
			}
		}
		if entry := s.Entry(at); entry.Single() {
			args, _ = entry.Assemble(args)
		}
		p, err := s.PositionOf(ctx, [][]eval.Value{args}, at)
		if err != nil && (n > 1 || worked) {
			continue
		}
		if err != nil {
			return nil, false, err
		}
		moves, err := s.Rules.Moves(ctx, p.State)
		worked, hasMoves = true, hasMoves || len(moves) > 0
		if err != nil {
			return nil, false, err
		}
		for _, move := range moves {
			for i := 0; i < len(kinds) && len(move.To) == 1 && len(s.Entry(at).Completed(args)) == len(move.To[0].Args.Items()) && kinds[i] == anInt; i++ {
				reachesZero[i] = reachesZero[i] || i < len(args) && move.To[0].Args.Items()[i] == eval.Int(0)
			}
		}
	}
	return reachesZero, hasMoves, nil
}

// letters guesses a string's alphabet from the short strings in the rules.
func letters(file *syntax.File) string {
	var found []rune
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		if constant, is := node.(*syntax.Constant); is {
			if text, is := constant.Value.(string); is && len(text) <= 3 && !strings.ContainsAny(text, " \n\"'") {
				found = append(found, []rune(text)...)
			}
		}
		def, is := node.(*syntax.FunctionDef)
		return !is || def.Name != "show"
	})
	slices.Sort(found)
	found = slices.Compact(found)
	switch {
	case len(found) > 1:
		return string(found[:min(len(found), 4)])
	case strings.Contains(file.Text, "int("):
		return "0123"
	case string(found) == "0" || string(found) == "1":
		return "01"
	case len(found) == 1 && found[0] != 'a' && found[0] != 'b':
		return string(found) + "."
	}
	return "abc"
}

// scope writes the ranges as a Python condition.
func (st *Study) scope() string {
	var parts []string
	spec := st.Domain.Ranges()
	bounds := func(name string, r *input.Range) string {
		if r.Count == 1 {
			return fmt.Sprint(name, " == ", r.Low)
		}
		return fmt.Sprint(r.Low, " <= ", name, " <= ", r.At(r.Count-1).BigInt())
	}
	for _, axis := range st.Domain.Axes {
		item := map[bool]string{false: "x", true: "v"}[axis.Name == "x"]
		switch {
		case axis.IsInts():
			parts = append(parts, bounds(axis.Name, axis.Items))
		case !axis.Fixed.IsAbsent():
			parts = append(parts, axis.Name+" == "+shape.Text(axis.Fixed))
		case axis.Items != nil:
			parts = append(parts, bounds("len("+axis.Name+")", axis.Lengths), fmt.Sprintf("all(%s for %s in %s)", bounds(item, axis.Items), item, axis.Name))
		case axis.Lengths != nil:
			parts = append(parts, bounds("len("+axis.Name+")", axis.Lengths), fmt.Sprintf("set(%s) <= set(%s)", axis.Name, eval.Quote(string(axis.Alphabet))))
		}
	}
	parts = append(parts, st.defaults()...)
	if spec.Over != "" {
		parts = append(parts, strings.Join(st.Domain.Entry().Names(), ", ")+" in "+spec.Over)
	}
	if spec.Where != "" {
		parts = append(parts, "("+spec.Where+")")
	}
	return strings.Join(parts, " and ")
}

// defaults gives a condition for each parameter that the ranges leave at its default.
func (st *Study) defaults() (conditions []string) {
	parameters := st.Domain.Entry().Parameters
	axes := st.Domain.Axes[st.Domain.Sweeps:]
	if len(axes) == 1 && isSequence(axes[0].Fixed) {
		return nil // one tuple may be spread over all the parameters
	}
	for _, p := range parameters[min(len(axes), len(parameters)):] {
		if !p.Default.IsAbsent() {
			conditions = append(conditions, p.Name+" == "+shape.Text(p.Default))
		}
	}
	return conditions
}

func isSequence(v eval.Value) bool { return v.Kind() == eval.KindTuple || v.Kind() == eval.KindList }
