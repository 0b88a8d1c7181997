package prune

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve"
)

// A full solve expands each position once. The pruned search expands fewer positions, but may expand one many
// times: for each threshold or heap that it is asked about, and for each move to it that is glanced at. Where there is
// little to prune, that is far more work.
//
// So the search counts its work, and estimates how much of that was new. Once it has repeated itself too much, it
// tries a full solve that may do half as much work as the excess, and tries again each time that the excess doubles.
// The new work is never more than a full solve's, so the whole is at most a constant times that.

// ErrFullSolveIsQuicker says that the search was repeating itself, and that a full solve has been seen to take less
// work. The searcher is still of use for other states.
var ErrFullSolveIsQuicker = errors.New("a full solve is quicker")

const (
	// usualRepeats is how many times over the search may do its work. Board games that prune well stay under it.
	usualRepeats = 4
	// leastExcess spares a short search any trial. It is some milliseconds of work.
	leastExcess = 1 << 18
	// mostSampled bounds the sample of positions, from which the new work is estimated to within some per cent.
	mostSampled = 2048
)

// workOf measures the work of expanding a position, whose moves took so many words.
func workOf(words int64) int64 { return 1 + words }

// scaledWork is workOf for the search's own moves. If those are keys, it is about that of the positions.
func (w *worker) scaledWork(words int64) int64 { return workOf(words * w.keys.wordsPerWord) }

// tally counts work, and estimates the new work from the positions whose hashes begin with some zeros.
type tally struct {
	work    int64
	sample  map[uint64]int64 // the work of each, by its hash
	sampled int64            // the sum of that
	zeros   int              // so the sample has one position in 2^zeros
}

func (t *tally) inSample(hash uint64) bool { return hash <= ^uint64(0)>>t.zeros }

// add counts an expansion of the position that has a hash.
func (t *tally) add(hash uint64, work int64) {
	t.work += work
	if t.inSample(hash) {
		t.addToSample(hash, work)
	}
}

func (t *tally) addToSample(hash uint64, work int64) {
	before := t.sample[hash]
	if work <= before {
		return
	}
	t.sample[hash] = work
	t.sampled += work - before
	if len(t.sample) <= mostSampled {
		return
	}
	t.zeros++ // which halves the sample
	for hash, work := range t.sample {
		if !t.inSample(hash) {
			delete(t.sample, hash)
			t.sampled -= work
		}
	}
}

// excess gives the work beyond the usual repeats. It may be negative.
func (t *tally) excess() int64 { return t.work - usualRepeats*(t.sampled<<t.zeros) }

// checkRepeats gives the search up if it has repeated itself for longer than a full solve takes.
func (w *worker) checkRepeats() {
	excess := w.tally.excess()
	if excess < w.nextTrial {
		return
	}
	w.nextTrial = 2 * excess
	if w.fullSolveEnds(excess / 2) {
		panic(failure{ErrFullSolveIsQuicker})
	}
}

// fullSolveEnds reports whether a full solve takes no more than some work, and the memory that is left.
// Any error means no: it may come from a position that the pruned search has no need of.
func (w *worker) fullSolveEnds(work int64) bool {
	limits := w.limits
	limits.Threads = 1
	limits.Memory = w.budget.Room() / 2 // the helpers may want some more
	if limits.Memory <= 0 {
		return false
	}
	solver := solve.New(&rationed{Game: w.game, left: work}, limits)
	defer solver.Close()
	_, err := solver.Solve(w.ctx, []game.State{w.root})
	return err == nil
}

// rationed is a game whose rules fail after some work. It is for one thread.
type rationed struct {
	game.Game
	left int64
}

var errRationSpent = errors.New("the work allowed has been done")

// NewExpander implements game.Game.
func (r *rationed) NewExpander(ctx context.Context) (game.Expander, error) {
	expander, err := r.Game.NewExpander(ctx)
	if err != nil {
		return nil, err
	}
	return rationedExpander{expander, r}, nil
}

type rationedExpander struct {
	game.Expander
	ration *rationed
}

// Expand implements game.Expander.
func (e rationedExpander) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	if e.ration.left <= 0 {
		return errRationSpent
	}
	// One position may have more moves than can ever be listed.
	const fitsAnyInt = 1 << 30
	out.Enough = int(min(e.ration.left, fitsAnyInt))
	if err := e.Expander.Expand(ctx, positions, out); err != nil {
		return err
	}
	for i := range out.Nodes {
		e.ration.left -= workOf(int64(len(out.NodeWords(i))))
	}
	if out.Cut {
		e.ration.left = 0
		return errRationSpent
	}
	return nil
}
