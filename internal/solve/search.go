package solve

import (
	"context"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// The search is depth first, on a stack of its own, which has a frame for each position on the line of play:
//
//	| the entries of its moves | the reference to the position | a word of state |
//
// The state is:
//
//	 63              35 34         5      4         3          2        1        0
//	+------------------+------------+---------+---------+----------+-------+--------+
//	| count of entries | cursor     | insists | skipped | backward | plain | Solved |
//	+------------------+------------+---------+---------+----------+-------+--------+
//
// The cursor counts the entries that have been passed. Solved is set so that the state is not taken
// for a reference: when the table changes form, every word of the stack that looks like one is rewritten.
//
// Workers search at once and share only the table. Each marks the cells of the positions on its stack.
// It leaves a position that another has marked until last, and then searches it too rather than wait,
// so none can block another. A value depends on the position alone, so it is the same whoever finds it.
const (
	framePlain    = 1 << 1 // the moves have no headers
	frameBackward = 1 << 2 // the entries are taken from the last
	frameSkipped  = 1 << 3 // some were left to another worker
	frameInsists  = 1 << 4 // and are now being taken after all
	frameCursorAt = 5
	frameCountAt  = 35
	mostEntries   = 1<<29 - 1

	frameTail = 2 // the words after the entries
)

// noReference stands where a reference might, and looks like a value so that it is left alone.
const noReference = table.Solved

// frameState gives the state of a new frame.
func frameState(count int, plain bool) uint64 {
	state := uint64(count)<<frameCountAt | table.Solved
	if plain {
		state |= framePlain
	}
	return state
}

func countOf(state uint64) int { return int(state >> frameCountAt) }

// search solves the roots. They make the lowest frame, which belongs to no position.
func (w *worker) search(ctx context.Context) (err error) {
	if w.inBatches {
		return w.searchInBatches(ctx)
	}
	w.stack, err = offheap.Grow(w.budget, w.stack[:0], len(w.roots)+frameTail)
	if err != nil {
		return err
	}
	w.stack = append(w.stack, w.roots...)
	w.stack = append(w.stack, noReference, frameState(len(w.roots), false))
	w.depth = 0
	for {
		if w.mustAttend() {
			if err := w.attend(ctx); err != nil {
				return err
			}
		}
		reference, marks, found := w.nextUnsolved()
		switch {
		case found && marks&w.mark != 0: // it is on this worker's own stack
			return w.cycleError(reference)
		case found:
			err = w.enter(ctx, reference, marks)
		case w.depth > 0:
			err = w.leave()
		default:
			w.stack = w.stack[:0]
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// nextUnsolved finds the next successor to search in the top frame, with the marks on it.
// On the way it puts the values of those that have been solved in place of their references.
func (w *worker) nextUnsolved() (reference, marks uint64, found bool) {
	top := len(w.stack) - 1
	state := w.stack[top]
	count := countOf(state)
	cursor := int(state >> frameCursorAt & mostEntries)
	entries := w.stack[top-1-count : top-1]
	positions := w.table
	for {
		at, step := cursor, 1
		if state&frameBackward != 0 {
			at, step = count-1-cursor, -1
		}
		// As a uint, -1 is huge, so one test finds either end.
		for ; uint(at) < uint(len(entries)); at, cursor = at+step, cursor+1 {
			entry := entries[at]
			if table.IsValue(entry) {
				continue
			}
			cell := positions.Load(entry)
			switch {
			case table.IsValue(cell):
				entries[at] = cell
			case cell != 0 && cell&w.mark == 0 && state&frameInsists == 0: // only others have marked it
				state |= frameSkipped
			default:
				const cursorBits = mostEntries << frameCursorAt
				w.stack[top] = state&^cursorBits | uint64(cursor)<<frameCursorAt
				return entry, cell, true
			}
		}
		if state&frameSkipped == 0 || state&frameInsists != 0 {
			return 0, 0, false
		}
		state |= frameInsists
		cursor = 0
	}
}

// enter marks a position and expands it. It then solves it at once, or leaves its frame on the stack.
func (w *worker) enter(ctx context.Context, reference, marks uint64) error {
	if !atomic.CompareAndSwapUint64(w.table.Cell(reference), marks, marks|w.mark) {
		return nil // the cell has just changed, so the caller looks again
	}
	w.effort += effortPerPosition
	w.entered++
	joinsAnother := marks != 0
	if joinsAnother {
		w.repeated++
	}
	// From here the reference is read from w.current, which is kept right if the table changes form.
	w.current = reference
	base := len(w.stack)
	count, plain, value, err := w.expand(ctx, reference)
	if err != nil {
		return err
	}

	entries := w.stack[base:]
	if !allAreValues(entries) {
		state := frameState(count, plain)
		backward := plain && w.isLastMoveSmaller()
		if backward != joinsAnother { // a worker that joins another starts from the other end
			state |= frameBackward
		}
		w.stack = append(w.stack, w.current, state)
		w.current = noReference
		w.depth++
		if w.depth > w.limits.MaxDepth || count > mostEntries {
			return tooLong(w.limits.MaxDepth)
		}
		return nil
	}
	w.stack = w.stack[:base]
	if count > 0 {
		value, err = w.combiner.Combine(entries, plain)
		if err != nil {
			return err
		}
	}
	reference, w.current = w.current, noReference
	return w.finish(reference, value)
}

// allAreValues has no branch in its loop, which is quicker than stopping early.
func allAreValues(entries []uint64) bool {
	common := uint64(table.Solved)
	for _, entry := range entries {
		common &= entry
	}
	return common != 0
}

// isLastMoveSmaller guesses whether the last of the plain moves just expanded is
// nearer the end of play than the first. Starting there keeps the stack short.
func (w *worker) isLastMoveSmaller() bool {
	node := w.out.Nodes[0]
	last := node.End - node.Width
	var difference int64
	for i := range max(node.Width, 0) { // moves of Varied width are not compared
		difference += w.out.Words[last+i] - w.out.Words[i]
	}
	return difference < 0
}

// leave solves the position of the top frame, whose entries are all values, and takes the frame off.
func (w *worker) leave() error {
	end := len(w.stack) - frameTail
	reference, state := w.stack[end], w.stack[end+1]
	base := end - countOf(state)
	value, err := w.combiner.Combine(w.stack[base:end], state&framePlain != 0)
	if err != nil {
		return err
	}
	w.stack = w.stack[:base]
	w.depth--
	return w.finish(reference, value)
}

// finish puts a value in place of a position's marks. Only the first worker to do so counts it.
func (w *worker) finish(reference, value uint64) error {
	isFirst, err := w.table.Store(&w.inserter, reference, value)
	if isFirst {
		w.finished++
	}
	return err
}

// line goes through the references of the positions that the worker has marked, the deepest first.
func (w *worker) line(yield func(reference uint64) bool) {
	if len(w.batches) > 0 {
		w.lineOfBatches(yield)
		return
	}
	if w.current != noReference && !yield(w.current) {
		return
	}
	end := len(w.stack) // of a frame
	for range w.depth {
		reference, state := w.stack[end-2], w.stack[end-1]
		if !yield(reference) {
			return
		}
		end -= frameTail + countOf(state)
	}
}

// abandonSearch takes the worker's marks off the table, and empties its stack.
func (w *worker) abandonSearch() {
	if len(w.batches) > 0 {
		w.abandonBatches()
	} else {
		for reference := range w.line {
			w.table.Unmark(reference, w.mark)
		}
	}
	w.stack = w.stack[:0]
	w.current = noReference
	w.depth = 0
	w.entered, w.repeated = 0, 0
	w.reportCounts()
}
