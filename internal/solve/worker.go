package solve

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// worker is one goroutine's share of a solve.
type worker struct {
	combiner
	inserter
	allowed  int64  // how far inserter.added may go
	arena    *arena // that the pen is in
	mark     uint64 // its bit in the cells of the positions that it is searching
	expander game.Expander
	stack    []uint64
	current  uint64 // the reference that is being expanded, or a value if there is none
	batch    [1]game.Position
	out      game.Expansion
	keys     []uint64
	offers   []uint32
	touched  uint64 // keeps reads that only warm the cache from being dropped
	finished int64  // positions solved, and not yet added to Solver.positions
	listed   int64  // the same for moves
	pushed   int    // entries, in a round of a graph
	depth    int64
	effort   int // moves since the last look at the clock
	entered  int // positions since then, and how many of them another worker was in
	repeated int

	_ [64]byte // keeps workers off each other's cache lines
}

// expand pushes the entries of a position's moves, and returns how many there
// are. If there are none, it returns the position's value.
func (w *worker) expand(ctx context.Context, reference uint64) (count int, plain bool, ending uint64, err error) {
	w.batch[0] = w.table.position(w.batch[0], reference)
	if err := w.expander.Expand(ctx, w.batch[:], &w.out); err != nil {
		return 0, false, 0, err
	}
	node := w.out.Nodes[0]
	if node.End == 0 {
		return 0, false, w.ending(node, &w.out), nil
	}
	w.effort += int(node.End)
	base := len(w.stack)
	err = w.push(w.out.Words[:node.End], int(node.Width))
	w.listed += int64(len(w.stack) - base)
	return len(w.stack) - base, node.Width != 0, 0, err
}

// push adds the entries of some moves to the stack, with room for a frame's
// two words after them. It changes the table's form if that is needed.
func (w *worker) push(words []int64, width int) (err error) {
	most := len(words)
	if width > 1 {
		most /= width
	} else if width == 0 && w.traits.Scoring {
		most += most / 2 // a move of two words has an entry for its points too
	}
	if len(w.stack)+most+2 > cap(w.stack) {
		w.stack, err = offheap.Grow(w.budget, w.stack, most+2)
		if err != nil {
			return err
		}
	}
	for {
		entries, why := w.stack[len(w.stack):], slotsFull
		if w.table.slots == 0 || w.added+int64(most) <= w.allowed || w.promise(int64(most)) {
			if width != 0 {
				entries, why = w.table.entries(&w.inserter, entries, words, width)
			} else {
				entries, why, err = w.generalEntries(entries, words)
			}
		}
		if err != nil {
			return err
		}
		if why == taken {
			w.stack = w.stack[:len(w.stack)+len(entries)]
			return nil
		}
		if err := w.makeRoom(why, words, width, int64(most)); err != nil {
			return err
		}
	}
}

// promise takes the right to fill some more slots, if the table has them.
func (w *worker) promise(slots int64) bool {
	slots += min(512, int64(w.table.slots/256))
	if w.promised.Add(slots) > w.table.capacity() {
		w.promised.Add(-slots)
		return false
	}
	w.allowed += slots
	return true
}

// moveHeader reads the start of a move that is not plain, as entries.
func (w *worker) moveHeader(words []int64) (header, points uint64, rest []int64) {
	header = uint64(words[0]>>game.PartsShift)<<headerPartsAt | uint64(words[0]&game.FlagAgain)*headerAgain | solved
	switch {
	case words[0]&game.FlagBig != 0:
		return header, w.scores.word(w.out.Big[words[1]]), words[2:]
	case words[0]&game.FlagPoints != 0:
		return header, w.scores.small(words[1]), words[2:]
	}
	return header, solved, words[1:]
}

func (w *worker) generalEntries(entries []uint64, words []int64) ([]uint64, refusal, error) {
	t := w.table
	for len(words) > 0 {
		header, points, rest := w.moveHeader(words)
		parts := header >> headerPartsAt
		entries, words = append(entries, header), rest
		if parts != 1 && w.traits.Misere {
			return nil, taken, errNeedsWhole
		}
		if w.traits.Scoring {
			entries = append(entries, points)
		}
		for range parts {
			part := words[1 : 1+words[0]]
			n, why := uint64(0), taken
			if t.layout == nil || t.slots == 0 {
				n, why = t.reference(&w.inserter, part)
			} else if number, fits := t.layout.number(part); fits {
				n, w.keys = 0, append(w.keys, scramble(number))
			} else {
				why = outsideBox
			}
			if why != taken {
				w.keys = w.keys[:0]
				return nil, why, nil
			}
			entries, words = append(entries, n), words[1+len(part):]
		}
	}
	// Packed keys were put off, so that their slots can load together.
	keys := w.keys
	offheap.Prefetch(t.cells, keys)
	for i, entry := range entries {
		if entry&solved == 0 {
			if len(keys) > 0 {
				entry, keys = t.claim(&w.inserter, keys[0]), keys[1:]
			}
			entries[i] = t.entry(entry)
		}
	}
	w.keys = w.keys[:0]
	return entries, taken, nil
}

// addMoves widens a box to the positions that some moves lead to. There may be millions, so it copies none.
func (b *box) addMoves(words []int64, width int) {
	for len(words) > 0 {
		parts, partWidth := int64(1), width
		if width == 0 {
			header := words[0]
			words = words[1:]
			if header&game.FlagPoints != 0 {
				words = words[1:]
			}
			parts, partWidth = header>>game.PartsShift, game.Varied
		}
		for range parts {
			var p game.Position
			p, words = firstMove(words, partWidth)
			b.add(p)
		}
	}
}

// makeRoom mends the reason why the table refused some moves.
func (w *worker) makeRoom(why refusal, words []int64, width int, count int64) error {
	wanted := emptyBox()
	wanted.addMoves(words, width)
	refusing := w.table
	return w.alone(func() error {
		switch {
		case w.table != refusing:
			return nil
		case why == arenaFull:
			return w.table.arena.reserve(w.budget, len(w.pen.record))
		}
		return w.reshape(wanted, count+count/2+int64(len(w.workers))*512)
	})
}
