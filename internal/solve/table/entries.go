package table

import (
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// A solver holds a position's moves as entries. The entry of a successor is its value or, until that is known,
// a reference. Plain moves are just those. Each move of a General node is a header, then the points if it is
// a scoring game, and then an entry for each part. A header is:
//
//	 63                   2       1          0
//	+----------------------+-------------+--------+
//	| the number of parts  | headerAgain | Solved |
//	+----------------------+-------------+--------+
//
// Headers and points look like values, so whatever goes through entries in search of references passes over them.
const (
	headerAgain   = 1 << 1
	headerPartsAt = 2
)

// PartsOf counts the entries of parts that follow a header.
func PartsOf(header uint64) uint64 { return header >> headerPartsAt }

// KeepsTurn reports whether a header is that of a move after which the same player moves.
func KeepsTurn(header uint64) bool { return header&headerAgain != 0 }

// entry gives a position's value if it has one, and the reference otherwise.
func (t *Table) entry(reference uint64) uint64 {
	if cell := t.Load(reference); IsValue(cell) {
		return cell
	}
	return reference
}

// PlainEntries finds the entry of each move of a node that is not General. It fills an empty slice
// that has room. The caller has made sure of a free slot for each move.
func (t *Table) PlainEntries(in *Inserter, to []uint64, words []int64, width int) ([]uint64, Refusal) {
	if !t.hasNumbers() {
		return t.spelledEntries(in, to, words, width)
	}
	to, fit := t.layout.Numbers(to, words, width)
	if !fit {
		return nil, OutsideBox
	}
	if t.isDense() {
		cells := t.cells
		for i, n := range to {
			entry := atomic.LoadUint64(&cells[n])
			if entry&Solved == 0 {
				entry = n << 1
			}
			to[i] = entry
		}
		return to, Accepted
	}
	if t.isNarrow() {
		in.unsolved = slices.Grow(in.unsolved[:0], len(to))[:len(to)]
		t.lookUpNarrowQuickly(in, to, in.unsolved, 0)
		return to, Accepted
	}
	for i, n := range to {
		to[i] = scramble(n)
	}
	offheap.Prefetch(t.cells, to)
	for i, key := range to {
		to[i] = t.entry(t.claim(in, key))
	}
	return to, Accepted
}

func (t *Table) spelledEntries(in *Inserter, to []uint64, words []int64, width int) ([]uint64, Refusal) {
	for len(words) > 0 {
		var p game.Position
		p, words = game.CutPart(words, width)
		reference, refusal := t.reference(in, p)
		if refusal != Accepted {
			return nil, refusal
		}
		to = append(to, t.entry(reference))
	}
	return to, Accepted
}

// GeneralEntries is PlainEntries for the words of a General node of an expansion.
// It fails with ErrNeedsWhole at a sum in misère play.
func (t *Table) GeneralEntries(
	in *Inserter, codec *Codec, to []uint64, words []int64, out *game.Expansion,
) ([]uint64, Refusal, error) {
	// In a packed table the keys are first only gathered, so that their slots can load together.
	packed := t.isPacked()
	in.keys = in.keys[:0]
	for len(words) > 0 {
		var header game.Header
		header, words = game.CutHeader(words, game.General)
		if header.Parts() != 1 && codec.traits.Misere {
			return nil, Accepted, ErrNeedsWhole
		}
		to = codec.AppendHeader(to, header, out)
		for range header.Parts() {
			var part game.Position
			part, words = game.CutPart(words, game.General)
			if packed {
				n, fits := t.layout.Number(part)
				if !fits {
					return nil, OutsideBox, nil
				}
				in.keys = append(in.keys, scramble(n))
				to = append(to, 0) // stands for the reference
				continue
			}
			reference, refusal := t.reference(in, part)
			if refusal != Accepted {
				return nil, refusal, nil
			}
			to = append(to, reference)
		}
	}
	keys := in.keys
	offheap.Prefetch(t.cells, keys)
	for i, reference := range to {
		if IsValue(reference) { // a header, or points
			continue
		}
		if len(keys) > 0 {
			reference = t.claim(in, keys[0])
			keys = keys[1:]
		}
		to[i] = t.entry(reference)
	}
	return to, Accepted, nil
}

// Touch reads the cells of some entries together, so that their waits for memory overlap.
// The caller stores the result, so that the reads are not dropped as useless.
func (t *Table) Touch(entries []uint64) (union uint64) {
	for _, entry := range entries {
		// The mask is all ones for a reference. For a value it is 0, so cell 0 is read and no branch is needed.
		mask := entry&Solved - 1
		union |= t.word(entry & mask)
	}
	return union
}
