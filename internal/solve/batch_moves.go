package solve

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// expandBatch pushes the states and the entries of a batch whose references are on top of the stack.
// It solves the positions that have no move.
func (w *worker) expandBatch(ctx context.Context, b batch) (err error) {
	w.stack, err = offheap.Grow(w.budget, w.stack, b.count)
	if err != nil {
		return err
	}
	w.stack = w.stack[:b.firstEntry()]
	states := b.states(w.stack)
	for i := range states {
		states[i] = noReference
	}
	positions := w.reader.Positions(w.table, b.references(w.stack))
	w.batch[0] = append(w.batch[0][:0], positions[0]...)
	for done := 0; done < b.count; done += len(w.out.Nodes) {
		if done > 0 { // slow rules take one position at a time, so a batch saves them nothing
			w.pace.wasted++
			if err := w.attend(ctx); err != nil {
				return err
			}
		}
		if err := w.expander.Expand(ctx, positions[done:], w.out); err != nil {
			return err
		}
		start := len(w.stack)
		if err := w.pushNodes(); err != nil {
			return err
		}
		if err := w.setStates(b, done, start); err != nil {
			return err
		}
	}
	entries := len(w.stack) - b.firstEntry()
	w.effort += b.count*effortPerPosition + entries
	w.entered += b.count
	w.listed += int64(entries)
	w.pace.note(b.count, entries)
	return nil
}

// setStates writes the states of the nodes that were just pushed. They are those of a batch from some index on,
// and their entries begin at start.
func (w *worker) setStates(b batch, index, start int) error {
	nodes := w.out.Nodes
	ends := w.moves.Ends[:len(nodes)]
	states := b.states(w.stack)[index:][:len(nodes)]
	var before int64
	for i := range nodes {
		node := &nodes[i]
		state := uint64(start+int(ends[i]))<<stateEndAt | table.Solved
		if node.Width != game.General {
			state |= statePlain
		}
		if node.End == before {
			if err := w.finish(w.stack[b.base+index+i], w.codec.Ending(*node, w.out)); err != nil {
				return err
			}
			state |= stateFinished
		}
		before = node.End
		states[i] = state
	}
	return nil
}

// pushNodes pushes the entries of all the nodes that were just expanded, and lists those that wait.
// It sets w.moves.Ends. It may change the table's form, as push may.
func (w *worker) pushNodes() (err error) {
	start := len(w.stack)
	most := table.MostEntries(w.out, w.codec)
	if start+most > mostEntries {
		return errTooDeep
	}
	w.stack, err = offheap.Grow(w.budget, w.stack, most)
	if err != nil {
		return err
	}
	for {
		refusal, err := w.tryPushNodes()
		if err != nil || refusal == table.Accepted {
			return err
		}
		wanted := table.EmptyBox()
		for i, node := range w.out.Nodes {
			wanted.AddMoves(w.out.NodeWords(i), int(node.Width))
		}
		if err := w.makeRoom(refusal, wanted, int64(most)); err != nil {
			return err
		}
	}
}

// tryPushNodes is pushNodes, unless the table refuses the moves. The stack has room for them.
func (w *worker) tryPushNodes() (table.Refusal, error) {
	start := len(w.stack)
	w.moves.Entries = w.stack[start:]
	fit, err := w.table.Number(&w.moves, w.codec, w.out)
	if !fit {
		return table.OutsideBox, err
	}
	count := len(w.moves.Entries)
	if !w.mayFill(int64(count)) && !w.reserveSlots(int64(count)) {
		return table.SlotsFull, nil
	}
	w.waiting, err = offheap.Grow(w.budget, w.waiting, count)
	if err != nil {
		return table.Accepted, err
	}
	before := len(w.waiting)
	unsolved, refusal := w.table.LookUp(&w.inserter, &w.moves, w.waiting[before:before+count], uint32(start))
	if refusal == table.Accepted {
		w.waiting = w.waiting[:before+unsolved]
		w.stack = w.stack[:start+count]
	}
	return refusal, nil
}
