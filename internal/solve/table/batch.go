package table

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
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

	words   []int64 // for a long table, the positions end to end; for a wide one, the expansion's
	spelled []int64 // memory for those of a long table
	parts   []span  // where each number's position is in the expansion
	touched byte    // keeps reads that only warm the cache from being dropped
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
	b.words = out.Words[:out.Nodes[len(out.Nodes)-1].End]
	switch {
	case t.hasNumbers():
		b.Entries, fit = t.layout.Numbers(b.Entries, b.words, width)
	case width == t.rowWords:
		b.Entries, fit = t.hashRows(b.Entries, b.words)
	}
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
	if err := b.cutParts(codec, out); err != nil {
		return false, err
	}
	b.words = out.Words
	b.numbers = slices.Grow(b.numbers[:0], len(b.parts))[:len(b.parts)]
	switch {
	case t.isWide():
		for i, part := range b.parts {
			b.numbers[i] = hashOf(out.Words[part.from:part.to])
		}
	case t.isLong():
		b.spelled = b.spelled[:0]
		for _, part := range b.parts {
			if part.to-part.from != uint64(t.rowWords) {
				return false, nil
			}
			b.spelled = append(b.spelled, out.Words[part.from:part.to]...)
		}
		b.words = b.spelled
		b.numbers, fit = t.hashRows(b.numbers[:0], b.words)
		return fit, nil
	default:
		for i, part := range b.parts {
			b.numbers[i], fit = t.layout.Number(out.Words[part.from:part.to])
			if !fit {
				return false, nil
			}
		}
	}
	return true, nil
}

// cutParts writes the headers, leaves a place for the entry of each part, and notes where its words are.
func (b *Batch) cutParts(codec *Codec, out *game.Expansion) error {
	entries, parts, places := b.Entries, b.parts[:0], b.places[:0]
	for i := range out.Nodes {
		width := int(out.Nodes[i].Width)
		for words := out.NodeWords(i); len(words) > 0; {
			var header game.Header
			header, words = game.CutHeader(words, width)
			if header.Parts() != 1 && codec.traits.Misere {
				return ErrNeedsWhole
			}
			if width == game.General {
				entries = codec.AppendHeader(entries, header, out)
			}
			for range header.Parts() {
				var part game.Position
				part, words = game.CutPart(words, width)
				end := uint64(out.Nodes[i].End) - uint64(len(words))
				parts = append(parts, span{end - uint64(len(part)), end})
				places = append(places, uint32(len(entries)))
				entries = append(entries, 0)
			}
		}
		b.Ends[i] = uint32(len(entries))
	}
	b.Entries, b.parts, b.places = entries, parts, places
	return nil
}

// LookUp completes the entries. The caller has made sure of a free slot for each. It lists in unsolved, which must
// have as much room, the index of each entry that is a reference, counting from first. It can refuse only as ArenaFull.
func (t *Table) LookUp(in *Inserter, b *Batch, unsolved []uint32, first uint32) (count int, refusal Refusal) {
	switch {
	case !b.isApart:
		return t.lookUp(in, b.Entries, b.words, unsolved, first), Accepted
	case t.isWide():
		count, refusal = t.lookUpWide(in, b, unsolved)
	default:
		count = t.lookUp(in, b.numbers, b.words, unsolved, 0)
	}
	for i, entry := range b.numbers {
		b.Entries[b.places[i]] = entry
	}
	for i, index := range unsolved[:count] {
		unsolved[i] = first + b.places[index]
	}
	return count, refusal
}
