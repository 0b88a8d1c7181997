package session

import (
	"context"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

const (
	// mostTrialMoves bounds one trial, which the evaluator runs.
	mostTrialMoves = 2000
	// mostTrialTime only stops rules that are very slow, however small the position.
	mostTrialTime = time.Second
	// mostCountTime does the same for a count of one position's moves, which takes a tenth of a second.
	mostCountTime = 5 * time.Second
	// mostTrialsKept bounds those that are remembered.
	mostTrialsKept = 1024
	// mostOrdered is the most different ints whose order is kept when they are lowered.
	mostOrdered = 4
)

// trial is a walk through all the positions that play reaches from one.
type trial struct {
	reached    []eval.Value // the arguments of moves, from the first position on
	moves      int
	widest     int    // the most moves of one position
	isConstant []bool // for each int of the first position, once the trial is finished
	isFinished bool   // it did not run out of moves or of time

	latest        rules.State // the position whose moves were asked for last
	movesOfLatest int         // as far as meetsWidePosition has counted them
	countedUpTo   int
}

func (t *trial) size() searchSize {
	return searchSize{positions: math.Log10(float64(len(t.reached))), moves: math.Log10(float64(t.moves + 1))}
}

// sizes gives those of the first position's ints.
func (t *trial) sizes() []float64 {
	ints, _ := IntsOf(t.reached[0])
	return magnitudes(ints)
}

// changes reports whether play changes the int at an index, which is then no mere parameter.
func (t *trial) changes(index int) bool { return !t.isConstant[index] }

// findConstants sets isConstant.
func (t *trial) findConstants() {
	first, _ := IntsOf(t.reached[0])
	t.isConstant = slices.Repeat([]bool{true}, len(first))
	for _, args := range t.reached[1:] {
		ints, _ := IntsOf(args)
		for i := range first {
			t.isConstant[i] = t.isConstant[i] && len(ints) == len(first) && ints[i].Cmp(first[i]) == 0
		}
	}
}

// reachTrials runs trials in a copy of the rules, since it gives them positions that the user never asked about.
type reachTrials struct {
	of   *rules.File
	copy *rules.File       // nil if it could not be loaded
	done map[string]*trial // by the first position; nil where the rules raise an error
	// wasFar says that a position's own trial has borne out an estimate, which is then trusted for the others.
	wasFar bool
	// wasSlow says that a position's own trial ran out of time, so that no other is made just in case.
	wasSlow bool
}

// reachTrials gives those of the present rules, or nil if there can be none.
func (s *Session) reachTrials(ctx context.Context) *reachTrials {
	if s.trials == nil || !s.HasRulesOf(s.trials.of) {
		s.trials = &reachTrials{of: s.Rules, done: map[string]*trial{}}
		if twin, err := s.Twin(ctx); err == nil {
			s.trials.copy = twin.Rules // it has solved nothing, so there is nothing to close
		}
	}
	if s.trials.copy == nil {
		return nil
	}
	return s.trials
}

// climb makes trials of a position with its ints lowered to ever higher caps. It gives the last two that were finished,
// and the one at which it gave up, which may be the last of those. Any may be nil.
func (r *reachTrials) climb(ctx context.Context, args eval.Value, ints []*big.Int) (smaller, larger, last *trial) {
	const (
		enoughMoves = 1000 // in all the trials
		smallCap    = 4    // up to here, the cap rises by ones
		fewMoves    = 100  // after a trial with no more, it rises by a leap
	)
	limit, spent := big.NewInt(1), 0
	for ctx.Err() == nil {
		lowered := lowerInts(args, ints, limit)
		t := r.run(ctx, lowered)
		switch {
		case t != nil && !t.isFinished:
			return smaller, larger, t
		case t != nil && (larger == nil || boxSize(t.reached[0]).positions > boxSize(larger.reached[0]).positions):
			smaller, larger = larger, t
			spent += t.moves
		}
		switch {
		case shape.Compare(lowered, args) == 0:
			return smaller, larger, nil
		case spent >= enoughMoves && smaller != nil:
			return smaller, larger, larger
		case limit.Cmp(big.NewInt(smallCap)) < 0:
			limit.Add(limit, big.NewInt(1))
		case t == nil || t.moves <= fewMoves:
			limit.Lsh(limit, uint(max(limit.BitLen()/4, 1)))
		default:
			limit.Lsh(limit, 1)
		}
	}
	return nil, nil, nil
}

// lowerInts brings the ints of a position that pass a cap down to about that. A few different ones keep their order,
// since the rules may count up from one to another, or need them apart.
func lowerInts(args eval.Value, ints []*big.Int, limit *big.Int) eval.Value {
	above := slices.DeleteFunc(slices.Clone(ints), func(n *big.Int) bool { return n.CmpAbs(limit) <= 0 })
	slices.SortFunc(above, (*big.Int).CmpAbs)
	above = slices.CompactFunc(above, func(a, b *big.Int) bool { return a.CmpAbs(b) == 0 })
	gap := new(big.Int)
	if len(above) > 0 && len(above) <= mostOrdered {
		gap.Div(limit, big.NewInt(int64(len(above))))
	}
	var lower func(v eval.Value) eval.Value
	lower = func(v eval.Value) eval.Value {
		if v.Kind() == eval.KindTuple {
			items := slices.Clone(v.Items())
			for i, item := range items {
				items[i] = lower(item)
			}
			return eval.Tuple(items...)
		}
		if !v.IsInteger() {
			return v
		}
		n := v.BigInt()
		rank, isAbove := slices.BinarySearchFunc(above, n, (*big.Int).CmpAbs)
		lowered := new(big.Int).Mul(gap, big.NewInt(int64(rank)))
		lowered.Add(lowered, limit)
		if !isAbove || n.CmpAbs(lowered) <= 0 {
			return v
		}
		return eval.BigInt(lowered.Mul(lowered, big.NewInt(int64(n.Sign()))))
	}
	return lower(args)
}

// isSmallAfterAll tries the position itself, which may be only a few moves from the end of play, as in counting from
// 10^18 - 9 up to 10^18. It does so only if a larger position has no more moves, since rules may list all at once.
func (r *reachTrials) isSmallAfterAll(ctx context.Context, args eval.Value, smaller, larger *trial) bool {
	if r.wasFar || smaller == nil || larger.widest > smaller.widest {
		return false
	}
	t := r.run(ctx, args)
	r.wasFar = t != nil && !t.isFinished
	return !r.wasFar // an error of the rules is for the search to report
}

// meetsWidePosition reports whether the trial of the position itself gives up at one that has at least so many moves.
func (r *reachTrials) meetsWidePosition(ctx context.Context, args eval.Value, moves int) bool {
	if r.wasSlow {
		return false
	}
	t := r.run(ctx, args)
	if t == nil || t.isFinished {
		return false
	}
	if t.moves < mostTrialMoves {
		r.wasSlow = true
		return false
	}
	if t.countedUpTo < moves {
		brief, cancel := context.WithTimeout(ctx, mostCountTime)
		defer cancel()
		// An error of the rules is for the search to report.
		t.movesOfLatest, _ = r.copy.CountMoves(brief, t.latest, moves)
		t.countedUpTo = moves
	}
	return t.movesOfLatest >= moves
}

// run gives the trial of a position, or nil if the rules raise an error in it.
func (r *reachTrials) run(ctx context.Context, args eval.Value) *trial {
	key := shape.Key(args)
	if t, isDone := r.done[key]; isDone {
		return t
	}
	brief, cancel := context.WithTimeout(ctx, mostTrialTime)
	defer cancel()
	t := &trial{reached: []eval.Value{args}}
	if err := t.walk(brief, r.copy); err != nil && brief.Err() == nil {
		t = nil
	}
	if len(r.done) == mostTrialsKept {
		clear(r.done)
	}
	if ctx.Err() == nil {
		r.done[key] = t
	}
	return t
}

// walk goes breadth first.
func (t *trial) walk(ctx context.Context, file *rules.File) error {
	first, err := file.At(ctx, t.reached[0].Items())
	if err != nil {
		return err
	}
	seen := map[string]bool{first.RepKey(): true}
	for waiting := first; len(waiting) > 0; waiting = waiting[1:] {
		before := t.moves
		t.latest = rules.State{{Args: waiting[0].Rep, Rep: waiting[0].Rep}}
		err := file.FirstMoves(ctx, t.latest, mostTrialMoves, func(move rules.Move) bool {
			t.moves++
			for i, part := range move.To {
				if key := move.To[i : i+1].RepKey(); !seen[key] {
					seen[key] = true
					waiting = append(waiting, part)
					t.reached = append(t.reached, part.Rep)
				}
			}
			return true
		})
		if err != nil || t.moves >= mostTrialMoves {
			return err
		}
		t.widest = max(t.widest, t.moves-before)
	}
	t.isFinished = true
	t.findConstants()
	return nil
}
