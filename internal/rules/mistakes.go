package rules

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// longestPosition is how many characters of a position a message shows.
const longestPosition = 200

func unknownParameter(file, name string, known []string) error {
	err := diag.Inputf("the rules have no parameter %s to set", name).At(diag.Place{File: file})
	if name == "misere" {
		return err.Fixf("for misère play, use %v", diag.Option("misere"))
	}
	if near := diag.Nearest(name, known); near != "" {
		return err.Fixf("did you mean %s?", near)
	}
	if len(known) > 0 {
		return err.Fixf("they have %s", strings.Join(known, ", "))
	}
	return err.Fixf("a parameter is a top-level assignment, such as: %s = 3", name)
}

func (in *instance) missingMoves() error {
	err := diag.Inputf("the rules define no function moves")
	for _, name := range in.module.Globals() {
		v, _ := in.module.Global(name)
		looksLikeMoves := diag.Nearest(name, []string{"moves"}) != "" || strings.Contains(strings.ToLower(name), "move")
		if fn := in.module.Unwrap(v); fn != nil && looksLikeMoves {
			return err.At(fn.Place()).Fixf("rename %s to moves", name)
		}
	}
	return err.At(diag.Place{File: in.file.Name}).
		Fixf("add one that returns or yields the positions that the player to move can reach, " +
			"as in: def moves(n): return [n - 1] if n else []")
}

// cannotHold is the error for a position with a bad value somewhere within it.
func (in *instance) cannotHold(position, bad eval.Value) *diag.Error {
	err := in.classes.CannotHold(bad)
	switch {
	case bad.Kind() == eval.KindFloat:
		return err.Notef("this gave %s", eval.Describe(position)).
			Fixf("/ gives a float: divide with //, or convert with int(...)")
	case grundymod.MoveClass.Of(bad) != nil || grundymod.SumClass.Of(bad) != nil:
		return err.Fixf("a Move is a whole move and a Sum a whole position: " +
			"give each by itself, as in yield Move(Sum(a, b))")
	}
	return err
}

func (in *instance) wrongShape(position eval.Value) *diag.Error {
	err := diag.Inputf("%s is not a position of %v", diag.Clip(eval.Describe(position), 80), in.moves)
	if in.moves.variadic() {
		return err.Fixf("give a tuple or list of the arguments, even of one: (x,)")
	}
	return err.Fixf("give a tuple of its %s, %s; where moves returns, it returns a list of those",
		diag.Count(int64(len(in.moves.parameters)), "argument"), in.moves.parameterList())
}

func notMoves(fn *function, v eval.Value) *diag.Error {
	return diag.Inputf("%s returned %s, which is not a list of moves", fn.name, eval.Describe(v)).
		Fixf("write yield in place of return, or return a list")
}

// winThenPoints rewords a game in which each player wants first to win, and then to lead by the most points.
const winThenPoints = "set BIG = 10**12, or anything over twice the points that a game can give, " +
	"and have result return -BIG where the player to move has lost, as for want of a move, " +
	"and BIG where they have won. The lead in points is then score - BIG after a win, and score + BIG after a loss"

func (in *instance) wrongResult(v eval.Value) *diag.Error {
	err := diag.Inputf("result returned %s", eval.Describe(v))
	scoring := in.file.Traits.Scoring
	switch {
	case scoring && grundymod.OutcomeClass.Of(v) != nil:
		err.Message += ", but in a scoring game it returns the points still due to the player to move"
		return err.Fixf("if the win counts first and the points second, %s", winThenPoints)
	case scoring:
		return err.Fixf("in a scoring game, return the points still due to the player to move, as an int, " +
			"or None while play goes on")
	case isPlainInt(v):
		return err.Fixf("return WIN, LOSS or DRAW (from grundy import them), or None while play goes on; " +
			"for points, add: scoring = True")
	}
	return err.Fixf("return WIN, LOSS or DRAW for the player to move (from grundy import them), " +
		"or None while play goes on")
}

// explain adds to an error the position that was being expanded, which may be absent.
func (in *instance) explain(err error, args eval.Value) error {
	fault := diag.From(err)
	if fault.Kind == diag.Interrupted || args.IsAbsent() || holdsHugeNumber(args) {
		return fault
	}
	in.suggestAnnotation(fault, args.Items())
	return fault.Notef("while expanding the position %s", diag.Clip(in.file.PartText(args), longestPosition))
}

// holdsHugeNumber reports whether a value has an int that would take too long to write in a message.
func holdsHugeNumber(v eval.Value) bool {
	const bitsPerWord = 32 // as a position holds a huge int
	switch v.Kind() {
	case eval.KindBig:
		return v.BigInt().BitLen() > bitsPerWord*game.MostWordsShown
	case eval.KindTuple:
		return slices.ContainsFunc(v.Items(), holdsHugeNumber)
	case eval.KindObject:
		object := shape.ObjectOf(v)
		return object != nil && holdsHugeNumber(object.Plain)
	}
	return false
}

// intUsedAsSequence matches what Python says when an int is treated as a string or a list.
var intUsedAsSequence = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`'int' object (is not (iterable|subscriptable|reversible)|has no attribute)` +
		`|type 'int' has no len`)
})

// suggestAnnotation recognises rules that want a string or a list, and were typed a number.
func (in *instance) suggestAnnotation(fault *diag.Error, args []eval.Value) {
	raised, isException := errors.AsType[*eval.Exception](fault)
	if !isException || !intUsedAsSequence().MatchString(raised.Message()) {
		return
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t()[].,:+*", r) }
	namesOnLine := strings.FieldsFunc(fault.Place.Source, isSeparator)
	entry, parameters := in.file.Entry(false)
	for i, p := range parameters[:min(len(parameters), len(args))] {
		readAsNumber := args[i].IsInteger() && p.Annotation == "" && p.Kind != eval.VarPositional
		isSuspect := len(parameters) == 1 || slices.Contains(namesOnLine, p.Name)
		if readAsNumber && isSuspect {
			fault.Fixf("%[1]s is a number here. For a string of digits, write def %[2]s(%[1]s: str); "+
				"for a list, even of one number, def %[2]s(%[1]s: tuple)", p.Name, entry)
		}
	}
}
