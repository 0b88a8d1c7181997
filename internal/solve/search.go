package solve

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// The search is depth first, on a stack of its own. A frame is the entries of a
// position's moves, then the reference to the position, then a word of state.
//
// Workers search at once and share only the table. Each marks the cells of the
// positions on its stack. It leaves a position that another has marked until
// last, and then searches it too rather than wait, so none can block another.
// A value depends on the position alone, so it is the same whoever finds it.
const (
	framePlain    = 1 << 1
	frameBackward = 1 << 2 // the entries are taken from the last
	frameSkipped  = 1 << 3 // some were left to another worker
	frameInsists  = 1 << 4 // and are now being taken after all
	frameCursorAt = 5
	frameCountAt  = 35
	mostEntries   = 1<<29 - 1
)

var errCycle = errors.New("a position can recur")

// search solves the roots.
func (w *worker) search(ctx context.Context) (err error) {
	w.stack, err = offheap.Grow(w.budget, w.stack[:0], len(w.roots)+2)
	if err != nil {
		return err
	}
	w.stack = append(append(w.stack, w.roots...), solved, uint64(len(w.roots))<<frameCountAt|solved)
	for w.depth = 0; ; {
		if w.attention.Load() != 0 || w.effort > effortBetweenChecks {
			if err := w.attend(ctx); err != nil {
				return err
			}
		}
		reference, contested, found := w.nextUnsolved()
		switch {
		case found && contested&w.mark != 0:
			return w.cycle(reference)
		case found:
			err = w.enter(ctx, reference, contested)
		case w.depth == 0:
			w.stack = w.stack[:0]
			return nil
		default:
			top := len(w.stack) - 2
			reference, state := w.stack[top], w.stack[top+1]
			base := top - int(state>>frameCountAt)
			var value uint64
			value, err = w.combine(w.stack[base:top], state&framePlain != 0)
			if err == nil {
				w.finish(reference, value)
				w.stack, w.depth = w.stack[:base], w.depth-1
			}
		}
		if err != nil {
			return err
		}
	}
}

// nextUnsolved finds the next successor to search in the top frame, with the marks on it.
func (w *worker) nextUnsolved() (reference, marks uint64, found bool) {
	top := len(w.stack) - 1
	state, t := w.stack[top], w.table
	count, cursor := int(state>>frameCountAt), int(state>>frameCursorAt&mostEntries)
	entries := w.stack[top-1-count : top-1]
	for {
		at, step := cursor, 1
		if state&frameBackward != 0 {
			at, step = count-1-cursor, -1
		}
		for ; uint(at) < uint(len(entries)); at, cursor = at+step, cursor+1 {
			entry := entries[at]
			if entry&solved != 0 {
				continue
			}
			switch cell := t.load(entry); {
			case cell&solved != 0:
				entries[at] = cell
			case cell != 0 && cell&w.mark == 0 && state&frameInsists == 0:
				state |= frameSkipped
			default:
				w.stack[top] = state&^(mostEntries<<frameCursorAt) | uint64(cursor)<<frameCursorAt
				return entry, cell, true
			}
		}
		if state&(frameSkipped|frameInsists) != frameSkipped {
			return 0, 0, false
		}
		state, cursor = state|frameInsists, 0
	}
}

// enter expands a position, and solves it at once or leaves its frame on the stack.
func (w *worker) enter(ctx context.Context, reference, marks uint64) error {
	if !atomic.CompareAndSwapUint64(&w.table.cells[reference>>1], marks, marks|w.mark) {
		return nil // the caller looks again
	}
	w.effort, w.entered = w.effort+16, w.entered+1
	if marks != 0 {
		w.repeated++
	}
	w.current = reference
	base := len(w.stack)
	count, plain, value, err := w.expand(ctx, reference)
	if err != nil {
		return err
	}
	entries, all := w.stack[base:], uint64(solved)
	for _, entry := range entries {
		all &= entry
	}
	if all == 0 {
		state := uint64(count)<<frameCountAt | solved
		if plain {
			state |= framePlain
		}
		// A worker that joins another starts from the other end.
		if plain && w.smallerLast() != (marks != 0) || !plain && marks != 0 {
			state |= frameBackward
		}
		w.stack, w.current = append(w.stack, w.current, state), solved
		w.depth++
		if w.depth > w.limits.MaxDepth || count > mostEntries {
			return tooLong(w.limits.MaxDepth)
		}
		return nil
	}
	if count > 0 {
		value, err = w.combine(entries, plain)
		if err != nil {
			w.stack = w.stack[:base]
			return err
		}
	}
	w.finish(w.current, value)
	w.stack, w.current = w.stack[:base], solved
	return nil
}

// smallerLast guesses whether the last of the plain moves just expanded is
// nearer the end of play than the first. Starting there keeps the stack short.
func (w *worker) smallerLast() bool {
	node, difference := w.out.Nodes[0], int64(0)
	for i := range max(node.Width, 0) {
		difference += w.out.Words[node.End-node.Width+i] - w.out.Words[i]
	}
	return difference < 0
}

func (w *worker) finish(reference, value uint64) {
	if atomic.SwapUint64(&w.table.cells[reference>>1], value)&solved == 0 {
		w.finished++
	}
}

// line goes through the positions on the stack, the deepest first.
func (w *worker) line(yield func(reference uint64) bool) {
	if w.current&solved == 0 && !yield(w.current) {
		return
	}
	for top, depth := len(w.stack), w.depth; depth > 0 && yield(w.stack[top-2]); depth-- {
		top -= 2 + int(w.stack[top-1]>>frameCountAt)
	}
}

// retreat takes the worker's marks off the table, and empties its stack.
func (w *worker) retreat() {
	for reference := range w.line {
		for cell := w.table.load(reference); cell&solved == 0; cell = w.table.load(reference) {
			if atomic.CompareAndSwapUint64(&w.table.cells[reference>>1], cell, cell&^w.mark) {
				break
			}
		}
	}
	w.stack, w.current, w.depth = w.stack[:0], solved, 0
	w.report()
}

// cycle reports that a position on the stack has been reached again.
func (w *worker) cycle(again uint64) error {
	if !w.traits.Scoring {
		return errCycle
	}
	loop := []uint64{again}
	for reference := range w.line {
		loop = append(loop, reference)
		if reference == again {
			break
		}
	}
	slices.Reverse(loop)
	return diag.Inputf("a scoring game must end, but this one has a cycle").Notef("%s", w.describeLine(loop, len(loop))).
		Fixf("put a count of the moves left in the position, or forbid one of these moves")
}

// heading adds to a limit's error where the search was going.
func (w *worker) heading(err error) error {
	fault := diag.From(err)
	if fault.Kind != diag.Limit || w.depth < 2*shownEnds {
		return err
	}
	var ends []uint64
	length := 0
	for reference := range w.line {
		length++
		if len(ends) == 2*shownEnds {
			ends = slices.Delete(ends, shownEnds, shownEnds+1)
		}
		ends = append(ends, reference)
	}
	slices.Reverse(ends)
	return fault.Notef("play was heading: %s (%s)", w.describeLine(ends, length), diag.Count(int64(length-1), "move"))
}

// shownEnds is how many positions are shown from each end of a long line.
const shownEnds = 4

// describe writes a position briefly, for a message.
func (s *Solver) describe(reference uint64) string {
	const mostCharacters = 60
	if s.table.isHuge(reference) {
		return "(too large to show)"
	}
	return diag.Clip(s.game.Describe(s.table.position(game.Position{}, reference)), mostCharacters)
}

// describeLine writes a line of some length, of which at least the ends are given.
func (w *worker) describeLine(references []uint64, length int) string {
	var names []string
	for i, reference := range references {
		if length > 2*shownEnds && i == shownEnds {
			names = append(names, "...")
		}
		if i < shownEnds || i >= len(references)-shownEnds {
			names = append(names, w.describe(reference))
		}
	}
	return strings.Join(names, " -> ")
}
