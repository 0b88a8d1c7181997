package study

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// kind is a kind of value that ranges can run through.
type kind int64

const (
	intKind kind = iota
	listKind
	textKind
	kindCount
)

// mostVaried is the most parameters for which ranges are picked.
const mostVaried = 6

// chooseRanges fills in ranges for a user who gave none. Rules do not declare the kinds of their parameters,
// so it finds those by trial. With at, the ranges are for moves even if there is a start.
func chooseRanges(ctx context.Context, s *session.Session, spec input.Ranges, at bool) (input.Ranges, error) {
	entry := s.Entry(at)
	swept := len(s.Sweeps) > 0 // a setting varies already, so the position need not
	parameters := parametersToVary(entry, swept)
	if len(parameters) == 0 && swept {
		return spec, nil
	}
	if len(parameters) == 0 || len(parameters) > mostVaried {
		return spec, missingRanges(entry)
	}
	t := trial{session: s, at: at, parameters: parameters, alphabet: spec.Alphabet}
	if t.alphabet == "" {
		t.alphabet = guessAlphabet(s.Rules.Syntax())
	}
	found, err := t.findKinds(ctx, spec.Alphabet != "")
	if err == nil {
		return t.ranges(spec, found), nil
	}
	if fault := diag.From(err); fault.Kind == diag.Input {
		return spec, askForRanges(fault.Notef("this position was tried since no ranges were given"), entry)
	}
	return spec, err
}

func missingRanges(entry input.Entry) error {
	if len(entry.Parameters) == 0 {
		return diag.Inputf("start has no parameter, so there is only one position to go through").
			Fixf("use solve; or put %v before ranges for the parameters of moves", diag.Option("at"))
	}
	return askForRanges(diag.Inputf("the ranges are missing"), entry)
}

func askForRanges(fault *diag.Error, entry input.Entry) error {
	return fault.Fixf("after the game, give a value or LOW..HIGH for each of: %s", strings.Join(entry.Names(), " "))
}

func hasDefault(p eval.Parameter) bool { return !p.Default.IsAbsent() }

// parametersToVary gives those that get a range. One with a default, such as the last move or a bound, keeps it,
// unless nothing else would vary: a formula for one position says nothing.
func parametersToVary(entry input.Entry, swept bool) []eval.Parameter {
	allHaveDefaults := len(entry.Parameters) > 0 && hasDefault(entry.Parameters[0])
	if swept || !allHaveDefaults {
		return slices.DeleteFunc(slices.Clone(entry.Parameters), hasDefault)
	}
	for i, p := range entry.Parameters {
		if _, known := kindOf(p.Default); !known {
			return entry.Parameters[:i]
		}
	}
	return entry.Parameters
}

// kindOf gives the kind of a default, if it is one that ranges can run through.
func kindOf(v eval.Value) (_ kind, known bool) {
	switch v.Kind() {
	case eval.KindInt, eval.KindBig:
		return intKind, true
	case eval.KindTuple, eval.KindList:
		return listKind, true
	case eval.KindStr:
		return textKind, true
	}
	return 0, false
}

// trial tries the rules on small positions whose parameters have various kinds.
type trial struct {
	session    *session.Session
	at         bool
	parameters []eval.Parameter
	alphabet   string
}

// reading is a kind for each parameter that the rules accept, and what play does with those.
type reading struct {
	kinds       []kind
	reachesZero []bool // for each parameter, whether some move takes it to 0
	hasMoves    bool
}

// findKinds gives the first reading under which there are moves, or else the first under which the rules do not fail.
// If they fail under all, the error is that of the first.
func (t trial) findKinds(ctx context.Context, alphabetGiven bool) (*reading, error) {
	var withoutMoves *reading
	var firstErr error
	for kinds := range t.possibleKinds(alphabetGiven) {
		r, err := t.try(ctx, kinds)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			firstErr = cmp.Or(firstErr, err)
		case r.hasMoves:
			return r, nil
		case withoutMoves == nil:
			withoutMoves = r
		}
	}
	if withoutMoves == nil {
		return nil, firstErr
	}
	return withoutMoves, nil
}

// possibleKinds goes through the kinds that the parameters may have, ints first.
func (t trial) possibleKinds(alphabetGiven bool) iter.Seq[[]kind] {
	// Each parameter is an axis over the numbers of the kinds, so that input.Product lists their combinations.
	only := func(k kind) input.Axis { return input.Axis{Fixed: eval.Int(int64(k))} }
	axes := make([]input.Axis, len(t.parameters))
	for i, p := range t.parameters {
		switch ofDefault, known := kindOf(p.Default); {
		case known:
			axes[i] = only(ofDefault)
		case input.WantsText(p) || alphabetGiven && len(t.parameters) == 1:
			axes[i] = only(textKind)
		case input.WantsSequence(p) || p.Kind == eval.VarPositional:
			axes[i] = only(listKind)
		default:
			axes[i] = input.Axis{Items: &input.Range{Low: big.NewInt(int64(intKind)), Count: int64(kindCount)}}
		}
	}
	return func(yield func([]kind) bool) {
		for combination := range input.Product(axes) {
			kinds := make([]kind, len(combination))
			for i, v := range combination {
				kinds[i] = kind(v.Int())
			}
			if !yield(kinds) {
				return
			}
		}
	}
}

// try lists the moves of a few small positions. It fails if start takes none of them, or if moves fails on one.
func (t trial) try(ctx context.Context, kinds []kind) (*reading, error) {
	const largestTried = 6
	r := &reading{kinds: kinds, reachesZero: make([]bool, len(kinds))}
	var refusal error
	anyTaken := false
	for n := int64(largestTried); n > 0; n-- {
		args := t.arguments(kinds, n)
		position, err := t.session.PositionOf(ctx, [][]eval.Value{args}, t.at)
		if err != nil {
			refusal = err
			continue
		}
		anyTaken = true
		moves, err := t.session.Rules.Moves(ctx, position.State)
		if err != nil {
			return nil, err
		}
		for _, move := range moves {
			r.hasMoves = true
			t.noteZeros(r, args, move.To)
		}
	}
	if !anyTaken {
		return nil, refusal
	}
	return r, nil
}

// arguments makes those of a small position, which differs with n.
func (t trial) arguments(kinds []kind, n int64) (args []eval.Value) {
	for i, k := range kinds {
		v := t.example(k, n)
		if t.parameters[i].Kind == eval.VarPositional {
			args = append(args, v.Items()...)
		} else {
			args = append(args, v)
		}
	}
	if entry := t.session.Entry(t.at); entry.Single() {
		args, _ = entry.Assemble(args) // if they do not fit, making the position says so
	}
	return args
}

func (t trial) example(k kind, n int64) eval.Value {
	switch k {
	case intKind:
		return eval.Int(n)
	case listKind:
		return input.Ints([]int64{1, n, 2}, eval.Tuple)
	}
	// The string has equal neighbours and unequal ones, since a move may need either.
	letters := []rune(t.alphabet)
	first, last := letters[0], letters[len(letters)-1]
	if n%2 == 0 {
		return eval.Str(string([]rune{first, first, first, last, first}))
	}
	return eval.Str(string([]rune{first, first, first, last, last}))
}

// noteZeros records which of the leading ints a move has taken to 0. It can tell only if the new position has the
// shape of the arguments.
func (t trial) noteZeros(r *reading, args []eval.Value, to rules.State) {
	if len(to) != 1 {
		return
	}
	after := to[0].Args.Items()
	if len(after) != len(t.session.Entry(t.at).Completed(args)) {
		return
	}
	for i, k := range r.kinds {
		if k != intKind { // a *args list takes several places, so later indices need not be those of the parameters
			return
		}
		if i < len(args) && after[i] == eval.Int(0) {
			r.reachesZero[i] = true
		}
	}
}

// These sizes keep the ranges to a few thousand positions.
const (
	extraDimensions = 2  // a list or a string counts as an int and so many more
	largestListItem = 6  // whatever the dimensions
	totalListLength = 4  // shared among the lists and strings
	totalTextSize   = 16 // the length of a string times the size of its alphabet, shared in the same way
	leastTextLength = 3
)

// highestByDimensions gives the upper end of an int's range, for one dimension, for two, and so on.
var highestByDimensions = []int{200, 30, 12, 7, 5, 4}

// ranges adds to what the user typed a range for each parameter.
func (t trial) ranges(spec input.Ranges, r *reading) input.Ranges {
	sequences := 0
	for _, k := range r.kinds {
		if k != intKind {
			sequences++
		}
	}
	dimensions := min(len(r.kinds)+extraDimensions*sequences, len(highestByDimensions))
	highest := highestByDimensions[dimensions-1]

	var lengths []string
	for i, k := range r.kinds {
		name := t.parameters[i].Name
		switch {
		case k == textKind:
			spec.Alphabet = t.alphabet
			longest := max(totalTextSize/(len([]rune(t.alphabet))*sequences), leastTextLength)
			lengths = append(lengths, fmt.Sprintf("%s=1..%d", name, longest))
		case k == listKind:
			spec.Words = append(spec.Words, fmt.Sprintf("1..%d", min(highest, largestListItem)))
			lengths = append(lengths, fmt.Sprintf("%s=1..%d", name, max(totalListLength/sequences, 1)))
		case r.reachesZero[i]:
			spec.Words = append(spec.Words, fmt.Sprintf("0..%d", highest))
		default:
			spec.Words = append(spec.Words, fmt.Sprintf("1..%d", highest))
		}
	}
	if len(spec.Lengths) == 0 {
		spec.Lengths = lengths
	}
	return spec
}

// guessAlphabet guesses the letters of a position from the short strings in the rules.
func guessAlphabet(file *syntax.File) string {
	const mostLetters = 4
	letters := lettersOfShortStrings(file)
	switch {
	case len(letters) > 1:
		return string(letters[:min(len(letters), mostLetters)])
	case callsInt(file): // the letters are read as digits
		return "0123"
	case string(letters) == "0" || string(letters) == "1":
		return "01"
	case len(letters) == 1 && letters[0] != 'a' && letters[0] != 'b': // a piece, on a board with empty squares
		return string(letters) + "."
	}
	return "abc"
}

func callsInt(file *syntax.File) (found bool) {
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		if call, isCall := node.(*syntax.Call); isCall {
			name, isName := call.Func.(*syntax.Name)
			found = found || isName && name.ID == "int"
		}
		return !found
	})
	return found
}

// lettersOfShortStrings gives each of them once, in order.
func lettersOfShortStrings(file *syntax.File) (letters []rune) {
	const longestShort = 3
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		if constant, isConstant := node.(*syntax.Constant); isConstant {
			text, _ := constant.Value.(string)
			if len(text) <= longestShort && !strings.ContainsAny(text, " \n\"'") {
				letters = append(letters, []rune(text)...)
			}
		}
		return !isShow(node)
	})
	slices.Sort(letters)
	return slices.Compact(letters)
}

// isShow reports whether a node is the function that draws a position. Its constants say nothing of the game.
func isShow(node syntax.Node) bool {
	def, isDef := node.(*syntax.FunctionDef)
	return isDef && def.Name == "show"
}
