package study

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// trial tries the rules on small positions whose parameters have various kinds.
type trial struct {
	session       *session.Session
	at            bool
	parameters    []eval.Parameter
	alphabet      string
	alphabetGiven bool          // by the user
	stuckAfter    time.Duration // moves that take longer are thought never to end
}

// reading is a kind for each parameter that the rules accept, and what play does with those.
type reading struct {
	kinds     []kind
	lowest    []int64 // for each parameter, the lower end of its numbers
	taken     []point // some values of the parameters that start has taken
	hasMoves  bool
	hasFaults bool // the rules have failed on some usual example, other than by an assert
}

// findKinds gives the first reading under which there are moves and no faults. Failing that, it gives the first with
// moves, and then the first of all. If there is none, the error is that the rules have got stuck, or else the first.
func (t trial) findKinds(ctx context.Context) (*reading, error) {
	var withFaults, withoutMoves *reading
	var firstErr error
	for kinds := range t.possibleKinds() {
		r, err := t.try(ctx, kinds)
		switch {
		case ctx.Err() != nil && withFaults != nil:
			return withFaults, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, errStuck):
			firstErr = err
		case err != nil:
			firstErr = cmp.Or(firstErr, err)
		case r.hasMoves && !r.hasFaults:
			return r, nil
		case r.hasMoves:
			withFaults = cmp.Or(withFaults, r)
		default:
			withoutMoves = cmp.Or(withoutMoves, r)
		}
	}
	if best := cmp.Or(withFaults, withoutMoves); best != nil {
		return best, nil
	}
	return nil, firstErr
}

// possibleKinds goes through the kinds that the parameters may have, ints first.
func (t trial) possibleKinds() iter.Seq[[]kind] {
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
		case input.WantsText(p) || t.alphabetGiven && len(t.parameters) == 1:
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

// try lists the moves of a few small positions. It fails if start takes none, if moves fails on all, or if it shows
// that the kinds are wrong. Where the usual examples do not serve, it goes on with varied ones.
func (t trial) try(ctx context.Context, kinds []kind) (*reading, error) {
	const usualTries = 6
	r := &reading{kinds: kinds, lowest: slices.Repeat([]int64{1}, len(kinds))}
	var usual []point
	var refusal error
	for n := range int64(usualTries) {
		p := t.usualExample(kinds, usualTries-n)
		_, err := t.stateAt(ctx, r, p)
		switch {
		case err == nil:
			usual = append(usual, p)
		case errors.Is(err, errStuck) && errors.Is(refusal, errStuck) && usual == nil:
			return nil, err
		default:
			refusal = err
		}
	}
	fault := t.playExamples(ctx, r, usual)
	isServed := r.hasMoves && len(r.taken) == usualTries
	isHopeless := showsWrongKind(fault) || usual == nil && showsWrongKind(refusal) ||
		r.taken == nil && errors.Is(fault, errStuck)
	r.hasFaults = fault != nil || refusal != nil && !errors.Is(refusal, rules.ErrExcluded)
	if !isServed && !isHopeless {
		fault = cmp.Or(fault, t.playExamples(ctx, r, t.variedExamples(ctx, r)))
	}
	if r.taken == nil || showsWrongKind(fault) {
		return nil, cmp.Or(fault, refusal)
	}
	return r, nil
}

// showsWrongKind reports whether the rules have raised an error that no other value of the same kind would mend.
func showsWrongKind(err error) bool {
	raised, isException := errors.AsType[*eval.Exception](err)
	return isException && (raised.Type == eval.TypeError || raised.Type == eval.AttributeError)
}

// variedExamples gives some that start takes. It turns to zeros, and then to negative numbers, only if it must.
//
// The line of the assert that fails tells how far an example has got. So half the tries are edits of the one that has
// got furthest, and several asserts that are each seldom met can be met in turn.
func (t trial) variedExamples(ctx context.Context, r *reading) (taken []point) {
	const wanted, triesPerFloor = 24, 1500
	e := t.newExamples(r.kinds)
	seen := map[string]bool{}
	stuck := 0
	for _, e.floor = range []int64{1, 0, lowestNegative} {
		var furthest point
		furthestLine := 0
		for tries := 0; tries < triesPerFloor && len(taken) < wanted && ctx.Err() == nil; tries++ {
			p := e.draw()
			if furthest != nil && tries%2 == 0 {
				p = e.varied(furthest)
			}
			_, err := t.stateAt(ctx, r, p)
			if err == nil && r.hasFaults { // moves may need what no assert says, as a.index(0) does
				_, err = t.movesAt(ctx, r, p)
			}
			if errors.Is(err, errStuck) {
				stuck++
			}
			switch {
			case stuck == mostStuck:
				return sortedBySize(taken)
			case err == nil && !seen[keyOf(p)]:
				seen[keyOf(p)] = true
				taken = append(taken, p)
			case err != nil && diag.From(err).Place.Line >= furthestLine:
				furthest, furthestLine = p, diag.From(err).Place.Line
			}
		}
		if len(taken) >= wanted/4 {
			break
		}
	}
	return sortedBySize(taken)
}

// playExamples adds to a reading those of some examples whose moves can be listed. It gives the error that says most.
func (t trial) playExamples(ctx context.Context, r *reading, points []point) (fault error) {
	stuck := 0
	for _, p := range points {
		moves, err := t.movesAt(ctx, r, p)
		if showsWrongKind(err) {
			return err
		}
		if errors.Is(err, errStuck) {
			stuck++
		}
		if stuck == mostStuck {
			return err
		}
		if err != nil {
			fault = cmp.Or(fault, err)
			continue
		}
		r.taken = append(r.taken, p)
		for _, move := range moves {
			r.hasMoves = true
			t.noteZeros(r, t.arguments(p), move.To)
		}
	}
	return fault
}

// stateAt fails if start refuses an example.
func (t trial) stateAt(ctx context.Context, r *reading, p point) (rules.State, error) {
	for i := range r.kinds {
		if isVertexCount(t.parameters, i) && input.Graph.SizeOf(p[i+1]) > p[i].Int() {
			return nil, rules.ErrExcluded
		}
	}
	limited, cancel := context.WithTimeout(ctx, t.stuckAfter)
	defer cancel()
	position, err := t.session.PositionOf(limited, [][]eval.Value{t.arguments(p)}, t.at)
	if err != nil && limited.Err() != nil {
		return nil, errStuck
	}
	return position.State, err
}

var errStuck = diag.Limitf("the rules did not end on a small position")

// mostStuck is how many examples the rules may fail to end on, before no more are tried.
const mostStuck = 2

// mostMovesTried keeps rules whose moves never end from holding up the choice of ranges.
const mostMovesTried = 2000

// movesAt gives the first moves from an example.
func (t trial) movesAt(ctx context.Context, r *reading, p point) (moves []rules.Move, err error) {
	state, err := t.stateAt(ctx, r, p)
	if err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, t.stuckAfter)
	defer cancel()
	err = t.session.Rules.FirstMoves(limited, state, mostMovesTried, func(move rules.Move) bool {
		moves = append(moves, move.Within(state))
		return true
	})
	if err != nil && limited.Err() != nil {
		return nil, errStuck
	}
	return moves, err
}

// isVertexCount reports whether a parameter comes just before a graph.
func isVertexCount(parameters []eval.Parameter, i int) bool {
	return i+1 < len(parameters) && input.KindOf(parameters[i+1]) == input.Graph
}

// arguments makes those of a position, from a value for each parameter.
func (t trial) arguments(p point) (args []eval.Value) {
	for i, v := range p {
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
