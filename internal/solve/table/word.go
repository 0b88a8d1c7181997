package table

import "github.com/grundy-dev/grundy/internal/game"

// A solved position's value is one word, with its lowest bit set. In a game that is won or lost:
//
//	 63                  32 31                3     2         1         0
//	+----------------------+-------------------+--------+----------+--------+
//	| rank                 | Grundy value      | Splits | NoGrundy | Solved |
//	+----------------------+-------------------+--------+----------+--------+
//
// The rank of a loss is its remoteness, that of a win is the complement of its remoteness, and that of a draw
// lies between. Words therefore run from quick losses, through slow losses, draws and slow wins, to quick wins.
// So the best move is always the one to the least word.
//
// In a scoring game:
//
//	 63                                                2      1         0
//	+---------------------------------------------------+----------+--------+
//	| the score, signed, or its index among big scores  | bigScore | Solved |
//	+---------------------------------------------------+----------+--------+
const (
	Solved   = 1 << 0 // the word is a value, and not a reference or a solver's note
	NoGrundy = 1 << 1 // the position has no Grundy value
	Splits   = 1 << 2 // a sum can be reached from it, so its remoteness means nothing
	grundyAt = 3
	rankAt   = 32
	drawRank = 1 << 31

	bigScore = 1 << 1
	scoreAt  = 2
)

// MostRemoteness is the longest line of play whose ranks stay clear of a draw's.
const MostRemoteness = drawRank - 2

// IsValue tells a value from a reference, or from a cell that is not solved.
func IsValue(word uint64) bool { return word&Solved != 0 }

// NeedsWhole reports whether a word, in a game that is won or lost, is that of a sum which Grundy values cannot settle.
func NeedsWhole(word uint64) bool { return word&(NoGrundy|Splits) == NoGrundy|Splits }

// RankOf gives the high half of a value.
func RankOf(outcome game.Outcome, remoteness uint32) uint64 {
	rank := uint32(drawRank)
	if outcome == game.Loss {
		rank = remoteness
	}
	if outcome == game.Win {
		rank = ^remoteness
	}
	return uint64(rank) << rankAt
}

// Unrank undoes RankOf.
func Unrank(word uint64) (outcome game.Outcome, remoteness uint32) {
	rank := uint32(word >> rankAt)
	switch {
	case rank < drawRank:
		return game.Loss, rank
	case rank > drawRank:
		return game.Win, ^rank
	}
	return game.Draw, 0
}

func grundyOf(word uint64) uint32 { return uint32(word) >> grundyAt }

// smallScoreOf reads a score that is not big.
func smallScoreOf(word uint64) int64 { return int64(word) >> scoreAt }

// Swapped gives a value as the other player sees it.
func Swapped(word uint64) uint64 {
	outcome, remoteness := Unrank(word)
	lowHalf := uint64(uint32(word))
	return RankOf(-outcome, remoteness) | lowHalf
}

// Joined gives the value of a sum from those of its parts, by the Sprague-Grundy theorem.
// If the theorem does not apply, the result NeedsWhole.
func Joined(parts []uint64) uint64 {
	if len(parts) == 1 {
		return parts[0]
	}
	var nimSum uint32
	var flags uint64
	for _, part := range parts {
		nimSum ^= grundyOf(part)
		flags |= part
	}
	word := uint64(nimSum)<<grundyAt | flags&NoGrundy | Splits | Solved
	if nimSum != 0 { // otherwise the rank is 0, which is that of a loss
		const winRank = (1<<32 - 1) << rankAt
		word |= winRank
	}
	return word
}
