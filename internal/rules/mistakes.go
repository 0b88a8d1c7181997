package rules

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

func unknownParameter(file, name string, known []string) error {
	err := diag.Inputf("the rules have no parameter %s to set", name).At(diag.Place{File: file})
	if near := diag.Nearest(name, known); near != "" {
		return err.Fixf("did you mean %s?", near)
	}
	if len(known) > 0 {
		return err.Fixf("they have %s", strings.Join(known, ", "))
	}
	return err.Fixf("a parameter is a top-level assignment, such as: %s = 3", name)
}

func (in *instance) missingMoves() error {
	err := diag.Inputf("the rules define no function moves").At(diag.Place{File: in.file.Name}).
		Fixf("add one that returns or yields the positions that the player to move can reach, as in: def moves(n): return [n - 1] if n else []")
	for _, name := range in.module.Globals() {
		v, _ := in.module.Global(name)
		if fn := in.module.Unwrap(v); fn != nil && (diag.Nearest(name, []string{"moves"}) != "" || strings.Contains(strings.ToLower(name), "move")) {
			return err.At(fn.Place()).Fixf("rename %s to moves", name)
		}
	}
	return err
}

func cannotHold(position, bad eval.Value) *diag.Error {
	err := diag.Inputf("a position cannot hold a %s", bad.TypeName())
	switch {
	case bad.Kind() == eval.KindFloat:
		return err.Notef("this gave %s", eval.Describe(position)).Fixf("/ gives a float: divide with //, or convert with int(...)")
	case bad.Kind() == eval.KindDict:
		return err.Fixf("freeze it, as in tuple(sorted(d.items()))")
	case grundymod.MoveClass.Of(bad) != nil || grundymod.SumClass.Of(bad) != nil:
		return err.Fixf("a Move is a whole move and a Sum a whole position: give each by itself, as in yield Move(Sum(a, b))")
	case bad.Kind() == eval.KindGenerator || bad.Kind() == eval.KindRange || bad.Type().Iter != nil:
		return err.Fixf("wrap it in tuple(...); or, if its items are the moves, write yield from")
	}
	return err.Fixf("use ints, bools, None, strings, tuples and sets")
}

func (in *instance) wrongShape(position eval.Value) *diag.Error {
	err := diag.Inputf("%s is not a position of %v", diag.Clip(eval.Describe(position), 80), in.moves)
	_, names, _ := strings.Cut(in.moves.String(), "(")
	if in.moves.variadic() {
		return err.Fixf("give a tuple or list of the arguments, even of one: (x,)")
	}
	return err.Fixf("give a tuple of its %s, (%s; where moves returns, it returns a list of those", diag.Count(int64(len(in.moves.parameters)), "argument"), names)
}

func notMoves(v eval.Value) *diag.Error {
	return diag.Inputf("moves returned %s, which is not a list of moves", eval.Describe(v)).Fixf("write yield in place of return, or return a list")
}

func sumNotAllowed(traits game.Traits) *diag.Error {
	with := "a result function"
	if traits.Scoring {
		with = "scoring = True"
	}
	return diag.Inputf("Sum cannot be used with %s", with).Fixf("only a game that ends by running out of moves is a sum of its parts: keep the parts together in one tuple")
}

func wrongResult(v eval.Value, scoring bool) *diag.Error {
	err := diag.Inputf("result returned %s", eval.Describe(v))
	switch {
	case scoring:
		return err.Fixf("in a scoring game, return the points still due to the player to move, as an int, or None while play goes on")
	case v.IsInteger() && v.Kind() != eval.KindBool:
		return err.Fixf("return WIN, LOSS or DRAW (from grundy import them), or None while play goes on; for points, add: scoring = True")
	}
	return err.Fixf("return WIN, LOSS or DRAW for the player to move (from grundy import them), or None while play goes on")
}

// explain adds to an error the position that was being expanded.
func (in *instance) explain(err error, args eval.Value) error {
	fault := diag.From(err)
	if fault.Kind == diag.Interrupted || args.IsAbsent() {
		return fault
	}
	in.suggestAnnotation(fault, args.Items())
	if holdsHugeNumber(args) {
		return fault
	}
	return fault.Notef("while expanding the position %s", diag.Clip(in.file.PartText(args), 200))
}

// suggestAnnotation recognises rules that want a string or a list, and were typed a number.
func (in *instance) suggestAnnotation(fault *diag.Error, args []eval.Value) {
	var raised *eval.Exception
	if !errors.As(fault, &raised) || !regexp.MustCompile(`'int' object (is not (iterable|subscriptable|reversible)|has no attribute)|type 'int' has no len`).MatchString(raised.Message()) {
		return
	}
	name, parameters := in.file.Entry(false)
	for i, p := range parameters[:min(len(parameters), len(args))] {
		used := slices.Contains(strings.FieldsFunc(fault.Place.Source, func(r rune) bool { return strings.ContainsRune(" \t()[].,:+*", r) }), p.Name)
		if args[i].IsInteger() && p.Annotation == "" && p.Kind != eval.VarPositional && (used || len(parameters) == 1) {
			fault.Fixf("%[1]s is a number here. For a string of digits, write def %[2]s(%[1]s: str); for a list, even of one number, def %[2]s(%[1]s: tuple)", p.Name, name)
		}
	}
}
