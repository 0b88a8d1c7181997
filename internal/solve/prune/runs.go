package prune

import "github.com/grundy-dev/grundy/internal/game"

// A position may have more moves than are worth listing. The rules are then stopped after a run of
// them, which is searched for about as long as the next, longer run would take to list.

const (
	firstRun  = 256 // moves
	runGrowth = 8
)

// outOfTime is the panic that ends the search of a run.
type outOfTime struct{}

// anyRun lists a position's options in longer and longer runs, until one has an option that works, or holds them all.
// hasOne is given the position's node, and the index on the stack from which the run's options are.
func (w *worker) anyRun(p game.Position, hash uint64, hasOne func(node game.Node, base int) bool) (found bool) {
	words, base := len(w.words), len(w.options)
	for most := w.firstRun; ; most *= runGrowth {
		node, cut := w.list(p, hash, most)
		if cut {
			w.briefly(most, func() { found = hasOne(node, base) })
		} else {
			found = hasOne(node, base)
		}
		w.words = w.words[:words]
		w.options = w.options[:base]
		if found || !cut {
			return found
		}
	}
}

// briefly runs the search of a run of so many moves, or its beginning. What it has found by then is remembered.
func (w *worker) briefly(run int, search func()) {
	before := w.heights()
	outerDeadline := w.deadline
	w.deadline = min(outerDeadline, w.listed+int64(run)*runGrowth)
	defer func() {
		w.cutStacks(before)
		w.deadline = outerDeadline
		fault := recover()
		onlyThisRunIsOver := fault == outOfTime{} && w.listed <= outerDeadline
		if fault != nil && !onlyThisRunIsOver {
			panic(fault)
		}
	}()
	search()
}
