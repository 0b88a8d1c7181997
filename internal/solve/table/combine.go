package table

import (
	"errors"
	"math"
	"math/big"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// ErrNeedsWhole says that a sum was met which Grundy values cannot settle.
var ErrNeedsWhole = errors.New("a sum must be searched as a whole")

// Combiner finds a position's value from those of its successors. It is for one goroutine.
type Combiner struct {
	codec *Codec
	// seen[g] is stamp if the position has an option of Grundy value g.
	// Each position gets a new stamp, so seen need not be cleared.
	seen  []uint32
	stamp uint32
}

// NewCombiner returns a combiner for the values of a codec.
func NewCombiner(codec *Codec) Combiner { return Combiner{codec: codec} }

// Combine gives the value of a position from the entries of its moves, which it overwrites.
// There is at least one move, and all the entries are values.
func (c *Combiner) Combine(entries []uint64, plain bool) (uint64, error) {
	if c.codec.traits.Scoring {
		return c.bestScore(entries, plain), nil
	}
	if !plain {
		entries = flatten(entries)
	}
	best := uint64(math.MaxUint64) // the least word, which is the best move
	var union uint64               // of the words' bits
	var mex uint32
	if entries[0]&NoGrundy != 0 { // then this position has none either, so the mex is not worth finding
		for _, word := range entries {
			best = min(best, word)
			union |= word
		}
	} else {
		// The mex is at most the number of moves, so all values from there up can share one place.
		most := uint32(len(entries))
		seen, stamp := c.newStamp(len(entries))
		for _, word := range entries {
			best = min(best, word)
			union |= word
			seen[min(grundyOf(word), most)] = stamp
		}
		for mex < most && seen[mex] == stamp {
			mex++
		}
	}
	if NeedsWhole(union) {
		return 0, ErrNeedsWhole
	}
	outcome, remoteness := Unrank(best)
	word := RankOf(-outcome, remoteness+1) | Solved
	if union&NoGrundy != 0 {
		return word | NoGrundy, nil
	}
	return word | uint64(mex)<<grundyAt | union&Splits, nil
}

// CombineQuickly is Combine, with a shorter way for plain moves to Grundy values that fit a mask of one word.
func (c *Combiner) CombineQuickly(entries []uint64, plain bool) (uint64, error) {
	const maskBits = 64
	if c.codec.traits.Scoring {
		return c.bestScore(entries, plain), nil
	}
	if !plain {
		entries = flatten(entries)
	}
	best := uint64(math.MaxUint64)
	var union, seen uint64
	for _, word := range entries {
		best = min(best, word)
		union |= word
		seen |= 1 << (word >> grundyAt % maskBits)
	}
	if grundyOf(union) >= maskBits || NeedsWhole(union) {
		return c.Combine(entries, true)
	}
	word := rankBefore(best) | Solved
	if union&NoGrundy != 0 {
		return word | NoGrundy, nil
	}
	mex := bits.TrailingZeros64(^seen)
	return word | uint64(mex)<<grundyAt | union&Splits, nil
}

// rankBefore gives the high half of the value of a position whose best move leads to a word.
// The complement of a rank swaps win and loss, and a step towards the draw's then adds a move.
func rankBefore(word uint64) uint64 {
	rank := ^uint32(word >> rankAt)
	rank += uint32(int32(rank)>>31 | 1) // a win's rank has its sign set, and falls by 1
	return uint64(rank) << rankAt       // a draw's has gone down by 1 and up by 1
}

// newStamp gives room to mark the Grundy values from 0 to most, and a stamp that is nowhere in it.
func (c *Combiner) newStamp(most int) (seen []uint32, stamp uint32) {
	const spare = 64
	c.stamp++
	if most >= len(c.seen) || c.stamp == 0 {
		c.seen = make([]uint32, 2*most+spare)
		c.stamp = 1
	}
	return c.seen, c.stamp
}

// flatten turns each move that has a header into the value that an equally good plain move would lead to.
func flatten(entries []uint64) []uint64 {
	moves := entries[:0]
	for len(entries) > 0 {
		header := entries[0]
		parts := entries[1 : 1+PartsOf(header)]
		word := Joined(parts)
		if KeepsTurn(header) {
			word = Swapped(word) | NoGrundy
		}
		moves = append(moves, word)
		entries = entries[1+len(parts):]
	}
	return moves
}

// scoringMoveSize counts the entries of a move with a header in a scoring game: the header, the points and one part.
const scoringMoveSize = 3

// bestScore is Combine for a scoring game. It takes every score to be small, and starts again if one was not.
func (c *Combiner) bestScore(entries []uint64, plain bool) uint64 {
	best := int64(math.MinInt64)
	var union uint64
	if plain {
		for _, word := range entries {
			best = max(best, -smallScoreOf(word))
			union |= word
		}
	} else {
		for rest := entries; len(rest) >= scoringMoveSize; rest = rest[scoringMoveSize:] {
			header := rest[0]
			points := rest[1]
			next := rest[2]
			later := smallScoreOf(next)
			if !KeepsTurn(header) {
				later = -later
			}
			best = max(best, smallScoreOf(points)+later)
			union |= points | next
		}
	}
	if union&bigScore != 0 {
		return c.bestBigScore(entries, plain)
	}
	return c.codec.packScore(best)
}

func (c *Combiner) bestBigScore(entries []uint64, plain bool) uint64 {
	var best *big.Int
	for len(entries) > 0 {
		var points *big.Int
		again := false
		if !plain {
			again = KeepsTurn(entries[0])
			points = c.codec.unpackScore(entries[1])
			entries = entries[2:]
		}
		worth := game.Worth(c.codec.Unpack(entries[0]), points, again).Score
		if best == nil || worth.Cmp(best) > 0 {
			best = worth
		}
		entries = entries[1:]
	}
	return c.codec.packBigScore(best)
}
