package table

import (
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Batch finds the entries of the moves of all the nodes of an expansion, in two steps: Number and LookUp.
// Taking many nodes at once makes the loops long, so the processor foresees their branches, and waits for many
// cells at a time. The table must not be wide.
type Batch struct {
	Entries []uint64 // the caller gives an empty slice that has room for MostEntries
	Ends    []uint32 // for each node, where its entries end

	// Where some moves have headers, the numbers are kept apart from the entries.
	hasHeaders bool
	numbers    []uint64
	places     []uint32 // of each number's entry
}

// MostEntries bounds the entries of an expansion's moves.
func MostEntries(out *game.Expansion, codec *Codec) int {
	words := int(out.Nodes[len(out.Nodes)-1].End)
	if codec.traits.Scoring {
		return words + words/2 // a move of two words has an entry for its points too
	}
	return words
}

// Number finds the numbers of the positions that the moves lead to. It reports false if one is outside the
// table's box. It fails with ErrNeedsWhole at a sum in misère play.
func (t *Table) Number(b *Batch, codec *Codec, out *game.Expansion) (fit bool, err error) {
	b.Ends = slices.Grow(b.Ends[:0], len(out.Nodes))[:len(out.Nodes)]
	width := commonWidth(out.Nodes)
	b.hasHeaders = width <= 0
	if b.hasHeaders {
		return t.numberEach(b, codec, out)
	}
	for i := range b.Ends {
		b.Ends[i] = uint32(out.Nodes[i].End)
	}
	if width > 1 {
		for i := range b.Ends {
			b.Ends[i] /= uint32(width)
		}
	}
	b.Entries, fit = t.layout.Numbers(b.Entries, out.Words[:out.Nodes[len(out.Nodes)-1].End], width)
	return fit, nil
}

// commonWidth gives the Width of all the nodes that have moves. It gives General if they differ, or if there are none.
func commonWidth(nodes []game.Node) int {
	// The widths are all the same if no bit is set in one and clear in another.
	inAll, inAny := int64(-1), int64(0)
	var start int64
	for i := range nodes {
		hasMoves := (start - nodes[i].End) >> 63 // all ones or 0, which spares a branch
		inAll &= nodes[i].Width | ^hasMoves
		inAny |= nodes[i].Width & hasMoves
		start = nodes[i].End
	}
	if inAll != inAny {
		return game.General
	}
	return int(inAll)
}

// numberEach is Number for nodes of any widths.
func (t *Table) numberEach(b *Batch, codec *Codec, out *game.Expansion) (fit bool, err error) {
	entries, numbers, places := b.Entries, b.numbers[:0], b.places[:0]
	layout := t.layout
	for i := range out.Nodes {
		width := int(out.Nodes[i].Width)
		for words := out.NodeWords(i); len(words) > 0; {
			var header game.Header
			header, words = game.CutHeader(words, width)
			if header.Parts() != 1 && codec.traits.Misere {
				return false, ErrNeedsWhole
			}
			if width == game.General {
				entries = codec.AppendHeader(entries, header, out)
			}
			for range header.Parts() {
				var part game.Position
				part, words = game.CutPart(words, width)
				n, fits := layout.Number(part)
				if !fits {
					return false, nil
				}
				numbers = append(numbers, n)
				places = append(places, uint32(len(entries)))
				entries = append(entries, 0)
			}
		}
		b.Ends[i] = uint32(len(entries))
	}
	b.Entries, b.numbers, b.places = entries, numbers, places
	return true, nil
}

// LookUp completes the entries. The caller has made sure of a free slot for each. It appends to unsolved, which must
// have room, the index of each entry that is a reference, counting from first.
func (t *Table) LookUp(in *Inserter, b *Batch, unsolved []uint32, first uint32) []uint32 {
	room := unsolved[len(unsolved):cap(unsolved)]
	if !b.hasHeaders {
		return unsolved[:len(unsolved)+t.lookUp(in, b.Entries, room, first)]
	}
	count := t.lookUp(in, b.numbers, room, 0)
	for i, entry := range b.numbers {
		b.Entries[b.places[i]] = entry
	}
	for i, index := range room[:count] {
		room[i] = first + b.places[index]
	}
	return unsolved[:len(unsolved)+count]
}

// prefetched is how many slots start to load together.
const prefetched = 32

// oneIfReference lets a loop keep or drop an entry with no branch: it writes each, and moves on by this much.
func oneIfReference(entry uint64) int { return int(^entry & Solved) }

// lookUp puts an entry in place of each number. It lists the indices of the references, counting from first.
func (t *Table) lookUp(in *Inserter, numbers []uint64, unsolved []uint32, first uint32) (count int) {
	switch {
	case t.isNarrow():
		return t.lookUpNarrowQuickly(in, numbers, unsolved, first)
	case t.isDense():
		return lookUpDense(t.cells, numbers, unsolved, first)
	}
	for i, n := range numbers {
		numbers[i] = scramble(n)
	}
	for i, key := range numbers {
		if i%prefetched == 0 {
			offheap.Prefetch(t.cells, numbers[i:min(i+prefetched, len(numbers))])
		}
		entry := t.entry(t.claim(in, key))
		numbers[i] = entry
		unsolved[count] = first + uint32(i)
		count += oneIfReference(entry)
	}
	return count
}

func lookUpDense(cells, numbers []uint64, unsolved []uint32, first uint32) (count int) {
	for i, n := range numbers {
		cell := atomic.LoadUint64(&cells[n])
		entry := n << 1
		if IsValue(cell) {
			entry = cell
		}
		numbers[i] = entry
		unsolved[count] = first + uint32(i)
		count += oneIfReference(cell)
	}
	return count
}

// Reader reads many positions at a time, for one goroutine.
type Reader struct {
	positions []game.Position
	numbers   []uint64
	words     []int64
}

// Positions is Table.Position for some references. What it gives holds until its next call.
func (r *Reader) Positions(t *Table, references []uint64) []game.Position {
	r.positions = slices.Grow(r.positions[:0], len(references))[:len(references)]
	if t.IsWide() {
		r.words = r.words[:0]
		for i, reference := range references {
			start := len(r.words)
			r.words = t.arena.appendPosition(r.words, uint32(t.keyOf(reference)))
			r.positions[i] = r.words[start:] // this stays right if the words move, since nothing overwrites the old
		}
		return r.positions
	}
	r.numbers = slices.Grow(r.numbers[:0], len(references))[:len(references)]
	for i, reference := range references {
		if t.isNarrow() { // the commonest case is spelled out, since number is too long to be inlined
			r.numbers[i] = narrowNumber(t.word(reference))
		} else {
			r.numbers[i] = t.number(reference)
		}
	}
	t.layout.Positions(r.positions, &r.words, r.numbers)
	return r.positions
}
