package study

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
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
	kindCount // of those that are found by trial

	annotatedKind = kindCount // a permutation, a tree, a graph or a grid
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
		t.learnLowerEnds(ctx, found)
		return t.ranges(spec, found), nil
	}
	fault := diag.From(err)
	if fault.Kind != diag.Input {
		return spec, err
	}
	if missing := t.missingAnnotation(ctx); missing != nil {
		return spec, missing
	}
	fault = fault.Notef("this position was tried since no ranges were given")
	return spec, fault.Fixf("annotate each parameter as int, str or list[int]; or, after the game, give a value or "+
		"LOW..HIGH for each of: %s", strings.Join(entry.Names(), " "))
}

// chooseRangesWithin is chooseRanges for rules that may be too slow for a budget.
func chooseRangesWithin(
	ctx context.Context, budget time.Duration, s *session.Session, spec input.Ranges, at bool,
) (input.Ranges, error) {
	const leastTime = time.Second / 2 // so that a tiny budget still gets its ranges
	limited, cancel := context.WithTimeout(ctx, max(budget/2, leastTime))
	defer cancel()
	spec, err := chooseRanges(limited, s, spec, at)
	if err != nil && ctx.Err() == nil && limited.Err() != nil {
		return spec, diag.Limitf("the rules took too long on the small positions that were tried in place of ranges").
			Fixf("give ranges, or allow more with %v", diag.Option("budget"))
	}
	return spec, err
}

func missingRanges(entry input.Entry) error {
	if len(entry.Parameters) == 0 {
		return diag.Inputf("start has no parameter, so there is only one position to go through").
			Fixf("use solve; or put %v before ranges for the parameters of moves", diag.Option("at"))
	}
	return diag.Inputf("the ranges are missing").
		Fixf("after the game, give a value or LOW..HIGH for each of: %s", strings.Join(entry.Names(), " "))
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
	kinds    []kind
	lowest   []int64        // for each parameter, the lower end of its numbers
	taken    [][]eval.Value // some values of the parameters that start has taken
	hasMoves bool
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
		case input.KindOf(p) != "":
			axes[i] = only(annotatedKind)
		case isVertexCount(t.parameters, i):
			axes[i] = only(intKind)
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
// Where start refuses the usual ones, it goes on with random ones, since start may ask for an even length, say.
func (t trial) try(ctx context.Context, kinds []kind) (*reading, error) {
	const usualTries, randomTries = 6, 300
	r := &reading{kinds: kinds, lowest: slices.Repeat([]int64{1}, len(kinds))}
	chance := rand.New(rand.NewPCG(14, 15)) // any fixed seed
	var refusal error
	taken := 0
	for tried := 0; tried < usualTries+randomTries && taken < usualTries; tried++ {
		if tried >= usualTries && (r.hasMoves || taken == 0 && !errors.Is(refusal, rules.ErrExcluded)) {
			break
		}
		values := t.examples(chance, kinds, int64(usualTries-tried))
		args := t.arguments(kinds, func(i int) eval.Value { return values[i] })
		position, err := t.session.PositionOf(ctx, [][]eval.Value{args}, t.at)
		if err != nil {
			if tried < usualTries || errors.Is(err, rules.ErrExcluded) {
				refusal = err
			}
			continue
		}
		taken++
		r.taken = append(r.taken, values)
		var moves []rules.Move
		err = t.session.Rules.FirstMoves(ctx, position.State, mostMovesTried, func(move rules.Move) bool {
			moves = append(moves, move.Within(position.State))
			return true
		})
		if err != nil && tried < usualTries {
			return nil, err
		}
		for _, move := range moves {
			r.hasMoves = true
			t.noteZeros(r, args, move.To)
		}
	}
	if taken == 0 {
		return nil, refusal
	}
	return r, nil
}

// examples gives a value for each parameter: the usual ones for a positive n, and else random ones.
func (t trial) examples(chance *rand.Rand, kinds []kind, n int64) (values []eval.Value) {
	const longest = 6
	length := int64(0)
	if n <= 0 {
		length = 1 + chance.Int64N(longest)
	}
	for i, k := range kinds {
		if n > 0 {
			values = append(values, t.example(i, k, n))
		} else {
			values = append(values, t.randomExample(chance, i, k, length))
		}
	}
	return values
}

// mostMovesTried keeps rules whose moves never end from holding up the choice of ranges.
const mostMovesTried = 2000

// isVertexCount reports whether a parameter comes just before a graph.
func isVertexCount(parameters []eval.Parameter, i int) bool {
	return i+1 < len(parameters) && input.KindOf(parameters[i+1]) == input.Graph
}

// randomExample draws a small value for a parameter. All lists and strings have one length.
func (t trial) randomExample(chance *rand.Rand, i int, k kind, length int64) eval.Value {
	small := &input.Range{Low: big.NewInt(1), Count: largestListItem}
	switch {
	case isVertexCount(t.parameters, i):
		return eval.Int(length)
	case k == intKind:
		return drawInt(chance, small)
	case k == listKind:
		return drawSequence(chance, input.Axis{Items: small}, length)
	}
	axis := input.Axis{Kind: input.KindOf(t.parameters[i]), Alphabet: []rune(t.alphabet), Lengths: small}
	if axis.Kind == input.Grid {
		axis.Items = &input.Range{Low: new(big.Int), Count: 2}
	}
	if axis.Kind == input.Pairs {
		axis.Items = small
	}
	return drawSequence(chance, axis, length)
}

// arguments makes those of a position, from a value for each parameter.
func (t trial) arguments(kinds []kind, valueOf func(i int) eval.Value) (args []eval.Value) {
	for i := range kinds {
		v := valueOf(i)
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

// example gives a small value for a parameter, which differs with n.
func (t trial) example(i int, k kind, n int64) eval.Value {
	const usualSize = 3
	n = max(n, 1)
	if isVertexCount(t.parameters, i) {
		return eval.Int(usualSize)
	}
	switch k {
	case annotatedKind:
		return t.randomExample(rand.New(rand.NewPCG(uint64(n), 0)), i, k, usualSize)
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
			r.lowest[i] = 0
		}
	}
}
