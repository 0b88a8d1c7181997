package solve

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// The search in batches is depth first too, but each step takes many positions: it expands them in one call, and
// looks up all their moves in one loop. The successors that are not solved make the next batches. On the stack,
// a batch is
//
//	| a reference to each position | the state of each | the entries of the first one's moves, the second one's, ... |
//
// and worker.waiting lists where its entries are references. All but references look like values, as in search.go.
//
// A worker marks the positions that it puts in a batch, and leaves those that have a mark until last. If they are
// still not solved then, it searches them again, since to wait could block it. That can happen even with one worker:
// where lines of different lengths lead to a position, it may be waiting in an earlier batch. So the batches are made
// smaller when that wastes much (pace.go).
//
// A mark therefore does not show a cycle. The search only goes deeper and deeper in one, until it gives up.

// errTooDeep hands a solve back to the plain search, which finds cycles, and takes less memory for a long line.
var errTooDeep = errors.New("the search is too deep for batches")

const (
	mostBatches    = firstLook // on the stack
	mostBatchWords = 1 << 22
)

// batch is where one lies on the stack.
type batch struct{ base, count int }

func (b batch) references(stack []uint64) []uint64 { return stack[b.base:][:b.count] }

func (b batch) states(stack []uint64) []uint64 { return stack[b.base+b.count:][:b.count] }

func (b batch) firstEntry() int { return b.base + 2*b.count }

// The state of a position in a batch is the index at which its entries end, above these bits and table.Solved.
const (
	statePlain    = 1 << 1 // the moves have no headers
	stateFinished = 1 << 2 // the value is in the table
	stateEndAt    = 3
)

// searchInBatches solves the roots.
func (w *worker) searchInBatches(ctx context.Context) (err error) {
	w.stack, err = offheap.Append(w.budget, w.stack[:0], w.roots...)
	if err != nil {
		return err
	}
	w.waiting, err = offheap.Grow(w.budget, w.waiting[:0], len(w.roots))
	if err != nil {
		return err
	}
	for i, entry := range w.stack {
		if !table.IsValue(entry) {
			w.waiting = append(w.waiting, uint32(i))
		}
	}
	if err := w.solveUnmarked(ctx, 0); err != nil {
		return err
	}
	return w.solveMarked(ctx, 0)
}

// solveBatch solves the positions whose references are on the stack from base on, and takes them off.
func (w *worker) solveBatch(ctx context.Context, base int) error {
	b := batch{base: base, count: len(w.stack) - base}
	w.batches = append(w.batches, b)
	if int64(len(w.batches)) > min(mostBatches, w.limits.MaxDepth) || base > len(w.roots)+mostBatchWords {
		return errTooDeep
	}
	if w.mustAttend() {
		if err := w.attend(ctx); err != nil {
			return err
		}
	}
	from := len(w.waiting)
	if err := w.expandBatch(ctx, b); err != nil {
		return err
	}
	w.depth++
	if len(w.waiting) > from {
		if err := w.solveUnmarked(ctx, from); err != nil {
			return err
		}
	}
	if len(w.waiting) > from && b.count > 1 {
		if err := w.finishReady(b, from); err != nil {
			return err
		}
	}
	if len(w.waiting) > from {
		if err := w.solveMarked(ctx, from); err != nil {
			return err
		}
	}
	if err := w.finishBatch(b); err != nil {
		return err
	}
	w.depth--
	w.stack = w.stack[:base]
	w.batches = w.batches[:len(w.batches)-1]
	return nil
}

// roomForBatch gives an empty slice just past the top of the stack, whose capacity is the size of the next batch.
func (w *worker) roomForBatch() (room []uint64, err error) {
	top := len(w.stack)
	size := w.pace.size
	if top+size > cap(w.stack) {
		w.stack, err = offheap.Grow(w.budget, w.stack, size)
		if err != nil {
			return nil, err
		}
	}
	return w.stack[top : top : top+size], nil
}

// solveUnmarked solves those of the successors in waiting[from:] that no worker has marked.
// It leaves there only those that are still not solved.
func (w *worker) solveUnmarked(ctx context.Context, from int) error {
	base := len(w.stack)
	for next := from; next < len(w.waiting); {
		room, err := w.roomForBatch()
		if err != nil {
			return err
		}
		marked, passed := w.table.MarkFree(room, w.stack, w.waiting[next:], w.mark)
		next += passed
		if len(marked) == 0 {
			break
		}
		w.stack = w.stack[:base+len(marked)]
		if err := w.solveBatch(ctx, base); err != nil {
			return err
		}
	}
	w.fetch(from)
	return nil
}

// solveMarked solves all the successors in waiting[from:], and takes them off that list.
func (w *worker) solveMarked(ctx context.Context, from int) error {
	base := len(w.stack)
	for next := from; next < len(w.waiting); {
		taken, err := w.roomForBatch()
		if err != nil {
			return err
		}
		for ; next < len(w.waiting) && len(taken) < cap(taken); next++ {
			reference := w.stack[w.waiting[next]]
			cell := w.table.Load(reference)
			if table.IsValue(cell) || slices.Contains(taken, reference) {
				continue
			}
			taken = append(taken, reference)
			if cell == w.mark {
				w.pace.wasted++
			} else {
				w.repeated++
			}
		}
		if len(taken) == 0 {
			break
		}
		w.stack = w.stack[:base+len(taken)]
		if err := w.solveBatch(ctx, base); err != nil {
			return err
		}
	}
	w.fetch(from)
	return nil
}

// fetch gives values to the entries in waiting[from:] that have been solved, and takes those off the list.
func (w *worker) fetch(from int) {
	left := w.table.Fetch(w.stack, w.waiting[from:])
	w.waiting = w.waiting[:from+left]
}

// finishReady solves those positions of a batch that wait for nothing, or only for ones before them in the batch.
// The others then need not search them again.
func (w *worker) finishReady(b batch, from int) error {
	states := b.states(w.stack)
	start := b.firstEntry()
	rest := w.waiting[from:]
	w.waiting = w.waiting[:from]
	for i, state := range states {
		end := int(state >> stateEndAt)
		own := 0
		for own < len(rest) && int(rest[own]) < end {
			own++
		}
		left := w.table.Fetch(w.stack, rest[:own])
		w.waiting = append(w.waiting, rest[:left]...)
		rest = rest[own:]
		if left == 0 && state&stateFinished == 0 {
			value, err := w.combiner.CombineQuickly(w.stack[start:end], state&statePlain != 0)
			if err != nil {
				return err
			}
			if err := w.finish(w.stack[b.base+i], value); err != nil {
				return err
			}
			states[i] |= stateFinished
		}
		start = end
	}
	return nil
}

// finishBatch solves the rest of a batch's positions, whose entries are all values.
func (w *worker) finishBatch(b batch) error {
	all := b.references(w.stack)
	references, values := w.solvedReferences[:0], w.solvedValues[:0]
	start := b.firstEntry()
	for i, state := range b.states(w.stack) {
		end := int(state >> stateEndAt)
		if state&stateFinished == 0 {
			value, err := w.combiner.CombineQuickly(w.stack[start:end], state&statePlain != 0)
			if err != nil {
				return err
			}
			references = append(references, all[i])
			values = append(values, value)
		}
		start = end
	}
	solved, err := w.table.StoreValues(&w.inserter, references, values)
	w.finished += solved
	return err
}

// abandonBatches takes the marks of the worker's batches off the table.
func (w *worker) abandonBatches() {
	for _, b := range w.batches {
		for _, reference := range b.references(w.stack) {
			w.table.Unmark(reference, w.mark)
		}
	}
	w.batches = w.batches[:0]
}

// lineOfBatches is line for this search. It takes from each batch a position that has a move to the one taken before.
func (w *worker) lineOfBatches(yield func(reference uint64) bool) {
	reference := w.stack[w.batches[len(w.batches)-1].base]
	for k := len(w.batches) - 2; yield(reference) && k >= 0; k-- {
		b := w.batches[k]
		at := b.firstEntry() + slices.Index(w.stack[b.firstEntry():], reference)
		endsLater := func(state uint64) bool { return int(state>>stateEndAt) > at }
		reference = w.stack[b.base+slices.IndexFunc(b.states(w.stack), endsLater)]
	}
}
