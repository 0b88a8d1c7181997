package game

import (
	"cmp"
	"math"
	"math/big"
)

// Outcome is the result of best play, for the player to move.
type Outcome int8

// The outcomes, from worst to best.
const (
	Loss Outcome = -1
	Draw Outcome = 0
	Win  Outcome = 1
)

// String gives "win", "loss" or "draw".
func (o Outcome) String() string {
	switch o {
	case Loss:
		return "loss"
	case Win:
		return "win"
	}
	return "draw"
}

// None stands in a Value for a number that the position does not have.
const None = -1

// Value is all that is known of a position under best play.
type Value struct {
	Outcome Outcome
	// Grundy is the Grundy value, or None. A position has one in normal play,
	// if its game is neither judged nor scoring and no extra turn or cycle can
	// be reached from it.
	Grundy int64
	// HugeGrundy holds a Grundy value that only a theory could find, and that
	// does not fit in Grundy, which is then the largest int64.
	HugeGrundy *big.Int
	// Smith stands in for Grundy where a cycle can be reached. It is nil unless it was asked for.
	Smith *Smith
	// Remoteness is the number of moves left if the winner hurries and the
	// loser stalls, or None. Draws and scoring games have none, and nor does a
	// position with a Grundy value from which a sum of other than one part can
	// be reached.
	Remoteness int64
	// Score is the mover's points less the opponent's in a scoring game, and
	// nil in any other. It must not be changed.
	Score *big.Int
}

// Worth turns the value of the position that a move leads to into the value of
// that move for the player who makes it. points may be nil.
func Worth(next Value, points *big.Int, again bool) Value {
	worth := Value{Outcome: next.Outcome, Grundy: None, Remoteness: None}
	if !again {
		worth.Outcome = -next.Outcome
	}
	if next.Remoteness != None {
		worth.Remoteness = next.Remoteness + 1
	}
	if next.Score != nil {
		worth.Score = new(big.Int).Set(next.Score)
		if !again {
			worth.Score.Neg(worth.Score)
		}
		if points != nil {
			worth.Score.Add(worth.Score, points)
		}
		worth.Outcome = Outcome(worth.Score.Sign())
	}
	return worth
}

// Compare orders the worths of two moves: it is positive if a is better. A
// quicker win is better, and so is a slower loss.
func Compare(a, b Value) int {
	switch {
	case a.Score != nil && b.Score != nil:
		return a.Score.Cmp(b.Score)
	case a.Outcome != b.Outcome:
		return cmp.Compare(a.Outcome, b.Outcome)
	case a.Remoteness == None || b.Remoteness == None:
		return 0
	}
	quicker := cmp.Compare(b.Remoteness, a.Remoteness)
	return quicker * int(a.Outcome) // a loss is -1, which turns the order round
}

// OfGrundy is the value of a position of which only the Grundy value is known.
func OfGrundy(grundy int64) Value {
	if grundy == 0 {
		return Value{Outcome: Loss, Remoteness: None}
	}
	return Value{Outcome: Win, Grundy: grundy, Remoteness: None}
}

// OfBigGrundy is OfGrundy for a value of any size.
func OfBigGrundy(grundy *big.Int) Value {
	if grundy.IsInt64() {
		return OfGrundy(grundy.Int64())
	}
	return Value{Outcome: Win, Grundy: math.MaxInt64, HugeGrundy: grundy, Remoteness: None}
}
