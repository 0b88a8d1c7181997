package prune

import (
	"context"
	"math"

	"github.com/grundy-dev/grundy/internal/game"
)

// worker searches on one core. Its positions are keys, if the searcher has those.
type worker struct {
	*Searcher
	expander game.Expander
	facts    access
	sizes    sizeCache
	weights  *[1 << weightBits]int32 // of the features of moves
	usual    usualWork
	recent   recentMoves

	ctx     context.Context // of the search that is running
	line    []step          // from the first position to the one that is being searched
	options []option        // a stack, with those of each position on the line
	words   []int64         // a stack, with the moves that those stand for

	batch   []game.Position // what the expander is given
	glanced []*option       // those that lead to the batch
	out     game.Expansion  // what it gives back

	entered   int64 // positions
	told      int64 // how many of those the searcher's count has
	hasMetSum bool

	listed   int64 // positions and their options: the clock of a run's search
	deadline int64 // on that clock

	tally     tally
	nextTrial int64 // the excess of work at which a full solve is tried

	hasCompany  bool // other workers are searching too
	overtakenAt int  // the depth of a step that one of those has answered, while the search returns to it; or -1
}

// question is what is asked about a position: whether it reaches a threshold, or whether it is worth a heap.
type question struct {
	position game.Position
	hash     uint64
	about    int64 // the threshold or the heap
}

// step is a position on the line that is being searched.
type step struct {
	question
	move      moveKey
	enteredAt int64 // the worker's count of positions before this one
	claimed   claim // on the option that is being tried, if any
}

// longestLine keeps the recursion within a goroutine's stack.
const longestLine = 50_000

// noDeadline is that of a worker that is not in a run.
const noDeadline = math.MaxInt64

func (s *Searcher) newWorker() *worker {
	return &worker{
		Searcher:    s,
		weights:     new([1 << weightBits]int32),
		deadline:    noDeadline,
		tally:       tally{sample: map[uint64]int64{}},
		nextTrial:   leastExcess,
		overtakenAt: -1,
	}
}

// failure is the panic with which a search gives up.
type failure struct{ error }

// prepare makes sure that the worker has an expander.
func (w *worker) prepare(ctx context.Context) (err error) {
	if w.expander == nil {
		w.expander, err = w.played().NewExpander(ctx)
	}
	return err
}

// guard runs a search, and returns why it gave up, if it did.
func (w *worker) guard(ctx context.Context, work func()) (err error) {
	defer func() {
		w.cutStacks(heights{})
		w.tell()
		switch fault := recover().(type) {
		case nil:
		case failure:
			err = fault.error
		default:
			panic(fault)
		}
	}()
	w.ctx = ctx
	w.facts.memory = w.memory
	work()
	return nil
}

// heights are the lengths of the worker's stacks.
type heights struct{ words, options, line int }

func (w *worker) heights() heights { return heights{len(w.words), len(w.options), len(w.line)} }

func (w *worker) cutStacks(to heights) {
	for depth := to.line; depth < len(w.line); depth++ {
		w.release(&w.line[depth])
	}
	w.words = w.words[:to.words]
	w.options = w.options[:to.options]
	w.line = w.line[:to.line]
}

func (w *worker) lastStep() *step { return &w.line[len(w.line)-1] }

func (w *worker) recall(p game.Position) fact { return w.facts.get(p, hashOf(p)) }

// search puts a position on the line, and reports whether it has an option that works, as anyRun does.
// If another worker answers the question first, it reports just that.
func (w *worker) search(q question, move moveKey, hasOne func(game.Node, int) bool) (found, isOvertaken bool) {
	before := w.heights()
	if before.line < sharedDepth {
		defer func() {
			if w.overtakenAt == before.line {
				recover()
				w.overtakenAt = -1
				w.cutStacks(before)
				isOvertaken = true
			}
		}()
	}
	w.enter(q, move)
	found = w.anyRun(q.position, q.hash, hasOne)
	w.usual.note(before.line, w.entered-w.lastStep().enteredAt)
	w.line = w.line[:before.line]
	return found, false
}

// enter puts a position on the line.
func (w *worker) enter(q question, move moveKey) {
	if w.entered-w.told >= w.checkEvery {
		w.check()
	}
	if w == w.leader {
		w.checkRepeats()
	}
	depth := len(w.line)
	// A line that goes round a cycle comes to the same position as it had half way, as in Floyd's method.
	// Two hashes that are equal by chance only cost a full solve.
	isCycle := depth > 0 && w.line[depth/2].hash == q.hash && w.line[depth/2].about == q.about
	if isCycle || depth >= longestLine || int64(depth) >= w.limits.MaxDepth {
		panic(failure{ErrNeedsAll})
	}
	w.line = append(w.line, step{question: q, move: move, enteredAt: w.entered})
	w.entered++
}

// check does what need not be done at every position.
func (w *worker) check() {
	w.tell()
	if err := w.ctx.Err(); err != nil {
		panic(failure{err})
	}
	if w == w.leader {
		w.lead()
	}
	if w.hasCompany {
		w.checkOvertaken()
	}
}

// tell adds the worker's latest counts to those that are shared.
func (w *worker) tell() {
	w.positions.Add(w.entered - w.told)
	w.told = w.entered
	w.facts.tell()
}
