package solve

import (
	"errors"
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
)

// errNeedsWhole says that a sum was met which Grundy values cannot settle.
var errNeedsWhole = errors.New("a sum must be searched as a whole")

// A position's moves are held as entries. The entry of a successor is its value
// or, until that is known, a reference with the lowest bit clear. Plain moves
// are just those. Any others are each a header, then the points in a scoring
// game, then an entry for each part; headers and points look like values.
const (
	headerAgain   = 1 << 1
	headerPartsAt = 2
)

// combiner finds a position's value from those of its successors.
type combiner struct {
	*Solver
	seen  []uint32 // seen[g] is stamp if Grundy value g is an option
	stamp uint32
}

// combine takes one or more moves whose entries are all values, and overwrites them.
func (c *combiner) combine(entries []uint64, plain bool) (uint64, error) {
	if c.traits.Scoring {
		return c.bestScore(entries, plain), nil
	}
	if !plain {
		entries = flatten(entries)
	}
	best, flags := uint64(math.MaxUint64), entries[0]&noGrundy
	if flags != 0 {
		for _, word := range entries {
			best, flags = min(best, word), flags|word
		}
	} else {
		seen, stamp, most := c.fresh(len(entries)), c.stamp, uint32(len(entries))
		for _, word := range entries {
			best, flags = min(best, word), flags|word
			seen[min(uint32(word)>>grundyAt, most)] = stamp
		}
		mex := uint32(0)
		for mex < most && seen[mex] == stamp {
			mex++
		}
		flags = flags&(noGrundy|splits) | uint64(mex)<<grundyAt
	}
	outcome, remoteness := unrank(best)
	word := rankOf(-outcome, remoteness+1) | solved
	switch flags & (noGrundy | splits) {
	case noGrundy | splits:
		return 0, errNeedsWhole
	case noGrundy:
		return word | noGrundy, nil
	}
	return word | flags, nil
}

// fresh returns room to mark Grundy values from 0 to most.
func (c *combiner) fresh(most int) []uint32 {
	c.stamp++
	if most >= len(c.seen) || c.stamp == 0 {
		c.seen, c.stamp = make([]uint32, 2*most+64), 1
	}
	return c.seen
}

// flatten turns each move into the value that a plain move to as good a position would have.
func flatten(entries []uint64) []uint64 {
	moves := entries[:0]
	for len(entries) > 0 {
		header := entries[0]
		parts := entries[1 : 1+header>>headerPartsAt]
		word := joined(parts)
		if header&headerAgain != 0 {
			word = swapped(word) | noGrundy
		}
		moves, entries = append(moves, word), entries[1+len(parts):]
	}
	return moves
}

// joined is the value of a sum, by the Sprague-Grundy theorem. It has both
// noGrundy and splits set if the theorem does not apply.
func joined(parts []uint64) uint64 {
	if len(parts) == 1 {
		return parts[0]
	}
	var nimSum uint32
	var flags uint64
	for _, part := range parts {
		nimSum, flags = nimSum^uint32(part)>>grundyAt, flags|part
	}
	return sumWord(nimSum) | flags&noGrundy
}

func (c *combiner) bestScore(entries []uint64, plain bool) uint64 {
	best, flags := int64(math.MinInt64), uint64(0)
	if plain {
		for _, word := range entries {
			best, flags = max(best, -(int64(word)>>scoreAt)), flags|word
		}
	} else {
		for rest := entries; len(rest) >= 3; rest = rest[3:] {
			next := int64(rest[2]) >> scoreAt
			if rest[0]&headerAgain == 0 {
				next = -next
			}
			best, flags = max(best, int64(rest[1])>>scoreAt+next), flags|rest[1]|rest[2]
		}
	}
	if flags&bigScore == 0 {
		return c.scores.small(best)
	}
	var most *big.Int
	for len(entries) > 0 {
		var points *big.Int
		again := false
		if !plain {
			again, points, entries = entries[0]&headerAgain != 0, c.scores.number(entries[1]), entries[2:]
		}
		if worth := game.Worth(c.unpack(entries[0]), points, again).Score; most == nil || worth.Cmp(most) > 0 {
			most = worth
		}
		entries = entries[1:]
	}
	return c.scores.word(most)
}
