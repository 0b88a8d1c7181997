package table

import (
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Batch finds the entries of the moves of all the nodes of an expansion, in two steps: Number and LookUp.
// Taking many nodes at once makes the loops long, so the processor foresees their branches, and waits for many
// cells at a time.
type Batch struct {
	Entries []uint64 // the caller gives an empty slice that has room for MostEntries
	Ends    []uint32 // for each node, where its entries end

	// Unless the moves are plain and of one width, and the table is not wide, the numbers are apart from the entries.
	isApart bool
	numbers []uint64
	places  []uint32 // of each number's entry

	// For a wide table.
	words   []int64
	parts   []span // of words, for each number
	touched byte   // keeps reads that only warm the cache from being dropped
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
	b.isApart = width <= 0 || t.isWide()
	if b.isApart {
		return t.numberEach(b, codec, out)
	}
	for i := range b.Ends {
		b.Ends[i] = uint32(out.Nodes[i].End)
	}
	if width > 1 {
		// An end is a multiple of the width, so a multiplication can stand in for the slower division.
		reciprocal := 1<<32/uint64(width) + 1
		for i, end := range b.Ends {
			b.Ends[i] = uint32(uint64(end) * reciprocal >> 32)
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
	b.words = out.Words
	b.parts = b.parts[:0]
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
				places = append(places, uint32(len(entries)))
				entries = append(entries, 0)
				if layout == nil {
					end := uint64(out.Nodes[i].End) - uint64(len(words))
					b.parts = append(b.parts, span{end - uint64(len(part)), end})
					numbers = append(numbers, hashOf(part))
					continue
				}
				n, fits := layout.Number(part)
				if !fits {
					return false, nil
				}
				numbers = append(numbers, n)
			}
		}
		b.Ends[i] = uint32(len(entries))
	}
	b.Entries, b.numbers, b.places = entries, numbers, places
	return true, nil
}

// LookUp completes the entries. The caller has made sure of a free slot for each. It lists in unsolved, which must
// have as much room, the index of each entry that is a reference, counting from first. It can refuse only as ArenaFull.
func (t *Table) LookUp(in *Inserter, b *Batch, unsolved []uint32, first uint32) (count int, refusal Refusal) {
	switch {
	case !b.isApart:
		return t.lookUp(in, b.Entries, unsolved, first), Accepted
	case t.isWide():
		count, refusal = t.lookUpWide(in, b, unsolved)
	default:
		count = t.lookUp(in, b.numbers, unsolved, 0)
	}
	for i, entry := range b.numbers {
		b.Entries[b.places[i]] = entry
	}
	for i, index := range unsolved[:count] {
		unsolved[i] = first + b.places[index]
	}
	return count, refusal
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
