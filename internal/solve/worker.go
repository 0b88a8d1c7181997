package solve

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// worker is one goroutine's share of a solve.
type worker struct {
	*Solver
	combiner table.Combiner
	inserter table.Inserter
	allowed  int64 // how far inserter.Added may go

	ofPositions, ofKeys generator
	batch               [1]game.Position // what was expanded last, as the table holds it
	out                 *game.Expansion  // and its moves
	expander            game.Expander    // of whichever the table holds, once startExpander has been called
	stack               []uint64

	// For the search.
	mark    uint64 // its bit in the cells of the positions that it is searching
	current uint64 // the position that is being expanded, or noReference
	depth   int64  // the frames on the stack, beside that of the roots

	// For the search in batches.
	batches []batch  // on the stack
	waiting []uint32 // the indices of the entries on the stack that are not values yet
	moves   table.Batch
	reader  table.Reader
	pace    pace

	solvedReferences, solvedValues [largestBatch]uint64 // scratch space

	// For a graph.
	pushed  int      // entries, in this round
	fresh   []uint64 // scratch space for references
	offers  []uint32 // scratch space for moves
	touched uint64   // keeps reads that only warm the cache from being dropped

	finished int64 // positions solved, and not yet added to Solver.positions
	listed   int64 // entries pushed, and not yet added to Solver.entries
	effort   int   // since the last look at the context
	entered  int   // positions, since the worker last asked whether it is of use
	repeated int   // those of them that another worker was searching

	_ [cacheLine]byte // keeps workers off each other's cache lines
}

func newWorker(s *Solver, index int) *worker {
	const firstMark = table.Solved << 1
	return &worker{
		Solver:   s,
		combiner: table.NewCombiner(s.codec),
		mark:     firstMark << index,
		current:  noReference,
		pace:     pace{size: 1},
	}
}

// generator is an expander with an expansion of its own, since that may point into the expander's memory.
type generator struct {
	expander game.Expander // nil until it is needed
	out      game.Expansion
}

// start makes the expander, unless there is one.
func (g *generator) start(ctx context.Context, of game.Game) (err error) {
	if g.expander == nil {
		g.expander, err = of.NewExpander(ctx)
	}
	return err
}

func (g *generator) close() {
	if g.expander != nil {
		g.expander.Close()
	}
	*g = generator{}
}

// startExpander readies the worker to expand what the table holds: positions, or keys.
func (w *worker) startExpander(ctx context.Context) error {
	g, of := &w.ofPositions, w.game
	if w.packed != nil {
		g, of = &w.ofKeys, w.packed
	}
	err := g.start(ctx, of)
	w.expander = g.expander
	w.out = &g.out
	return err
}

func (w *worker) close() {
	offheap.Free(w.budget, w.stack)
	offheap.Free(w.budget, w.waiting)
	w.ofPositions.close()
}

// reportCounts adds the worker's counts to the solver's. That is done only now and then, since those are shared.
func (w *worker) reportCounts() {
	w.positions.Add(w.finished)
	w.entries.Add(w.listed)
	w.finished, w.listed = 0, 0
}

// expand pushes the entries of a position's moves, and returns how many there
// are. If there are none, it returns the position's value.
func (w *worker) expand(ctx context.Context, reference uint64) (count int, plain bool, ending uint64, err error) {
	w.batch[0] = w.table.Position(w.batch[0], reference)
	if err := w.expander.Expand(ctx, w.batch[:], w.out); err != nil {
		return 0, false, 0, err
	}
	node := w.out.Nodes[0]
	if node.End == 0 {
		return 0, false, w.codec.Ending(node, w.out), nil
	}
	w.effort += int(node.End)
	base := len(w.stack)
	err = w.push(w.out.Words[:node.End], int(node.Width))
	count = len(w.stack) - base
	w.listed += int64(count)
	return count, node.Width != game.General, 0, err
}

// push adds the entries of a node's moves to the stack, with room for a frame's tail after them.
// It may change the table's form, after which only the references that eachReference visits are right.
func (w *worker) push(words []int64, width int) (err error) {
	most := len(words) // entries
	if width > 1 {
		most /= width
	} else if width == game.General && w.traits.Scoring {
		most += most / 2 // a move of two words has an entry for its points too
	}
	if len(w.stack)+most+frameTail > cap(w.stack) {
		w.stack, err = offheap.Grow(w.budget, w.stack, most+frameTail)
		if err != nil {
			return err
		}
	}
	for {
		entries := w.stack[len(w.stack):]
		var refusal table.Refusal
		switch {
		case !w.mayFill(int64(most)) && !w.reserveSlots(int64(most)):
			refusal = table.SlotsFull
		case width != game.General:
			entries, refusal = w.table.PlainEntries(&w.inserter, entries, words, width)
		default:
			entries, refusal, err = w.table.GeneralEntries(&w.inserter, w.codec, entries, words, w.out)
			if err != nil {
				return err
			}
		}
		if refusal == table.Accepted {
			w.stack = w.stack[:len(w.stack)+len(entries)]
			return nil
		}
		wanted := table.EmptyBox()
		wanted.AddMoves(words, width)
		if err := w.makeRoom(refusal, wanted, int64(most)); err != nil {
			return err
		}
	}
}

// A table must not fill up, but to count each slot in one place would make the workers wait for each other.
// So a worker reserves what it needs and up to spareSlots more, and counts by itself until those are used.
const spareSlots = 512

// mayFill reports whether the worker has the right to fill so many more slots.
func (w *worker) mayFill(slots int64) bool {
	return w.table.Slots() == 0 || w.inserter.Added+slots <= w.allowed
}

// reserveSlots takes the right to fill some more slots, if the table has them.
func (w *worker) reserveSlots(slots int64) bool {
	const sharesOfSmallTable = 256
	slots += min(spareSlots, int64(w.table.Slots()/sharesOfSmallTable))
	if w.promised.Add(slots) > w.table.Capacity() {
		w.promised.Add(-slots)
		return false
	}
	w.allowed += slots
	return true
}

// filledSlots counts the slots in use. The workers are paused.
func (s *Solver) filledSlots() int64 {
	count := s.promised.Load()
	for _, w := range s.workers {
		count -= w.allowed - w.inserter.Added
	}
	return count
}

// makeRoom mends the reason why the table refused some moves, which lie in a box and make so many entries at most.
func (w *worker) makeRoom(refusal table.Refusal, wanted table.Box, entries int64) error {
	refusing := w.table
	return w.withOthersPaused(func() error {
		switch {
		case w.table != refusing: // another worker has replaced it meanwhile
			return nil
		case refusal == table.ArenaFull:
			return w.table.GrowArena(w.budget, &w.inserter)
		}
		return w.reshape(wanted, entries+entries/2+int64(len(w.workers))*spareSlots)
	})
}

// reshape replaces the table by one that has room for so many more positions within a box. The workers are paused.
func (s *Solver) reshape(wanted table.Box, more int64) error {
	next, filled, err := s.table.Reshape(&table.Needs{
		Budget:        s.budget,
		Workers:       len(s.workers),
		Palette:       s.palette,
		Filled:        s.filledSlots(),
		More:          more,
		Box:           wanted,
		ForGraph:      s.graph != nil,
		EachReference: s.eachReference,
	})
	if err != nil {
		return err
	}
	s.install(next, filled)
	return nil
}

// install makes a table the solver's. So many of its slots are filled.
func (s *Solver) install(next *table.Table, filled int64) {
	s.table = next
	s.promised.Store(filled)
	for _, w := range s.workers {
		w.inserter.Reset(next)
		w.allowed = 0
	}
}

// eachReference visits every reference that is held outside the table.
func (s *Solver) eachReference(visit func(*uint64)) {
	visitAll := func(words []uint64) {
		for block := range slices.Chunk(words, blockSize) {
			if s.table.Slots() > 0 { // each visit will read a key
				s.workers[0].touched = s.table.Touch(block)
			}
			for i, word := range block {
				if !table.IsValue(word) {
					visit(&block[i])
				}
			}
		}
	}
	visitAll(s.roots)
	if s.graph != nil {
		visitAll(s.graph.nodes)
	}
	for _, w := range s.workers {
		visitAll(w.stack)
		if w.current != noReference {
			visit(&w.current)
		}
	}
}
