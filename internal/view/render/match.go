package render

import (
	"fmt"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session/match"
)

// The sentences of a match that the terminal and the page share.

// HintText gives advice to the player to move.
func HintText(hint match.Hint, describe func(rules.Move) string) string {
	move := describe(hint.Move)
	switch {
	case hint.Value != nil:
		return fmt.Sprintf("With best play, the player to move %s. Try: %s", Verdict(*hint.Value), move)
	case hint.Seen == 0:
		return "This position is too large to solve now, or to look ahead in. One move is: " + move
	}
	const format = "This position is too large to solve now. Looking %s ahead, try: %s"
	return fmt.Sprintf(format, diag.Count(int64(hint.Seen), "move"), move)
}

// FinalScore gives that of a scoring game, with the players' names.
func FinalScore(ending *match.Ending, names [2]string) string {
	text := fmt.Sprintf("Final score: %s %v, %s %v", names[0], ending.Scores[0], names[1], ending.Scores[1])
	if ending.Last.Sign() != 0 {
		text += fmt.Sprintf(", counting %v for the last position", ending.Last)
	}
	return text + "."
}

// SlipCost says what a move gave away, as the start of a sentence.
func SlipCost(slip match.Slip) string {
	if slip.Had.Outcome != slip.Left.Outcome {
		return fmt.Sprint("The game turned at move ", slip.Number)
	}
	cost := new(big.Int).Sub(slip.Had.Score, slip.Left.Score)
	return fmt.Sprintf("Move %d gave away %s", slip.Number, points(cost.String()))
}

// Result is Verdict without the number of moves, which means little away from the position that it counts from.
func Result(v game.Value) string {
	v.Remoteness = game.None
	return Verdict(v)
}

// Unreviewed says which of a game's moves a review left out and why, or is "" if it left out none.
func Unreviewed(review match.Review, turns int) string {
	if review.Skipped == 0 {
		return ""
	}
	what := "The game"
	if review.Skipped < turns {
		what = fmt.Sprint("The game up to move ", review.Skipped)
	}
	fault := diag.From(review.Fault)
	text := what + " is too large to review."
	if fault.Kind != diag.Limit {
		text = fmt.Sprintf("%s cannot be reviewed: %s.", what, fault.Message)
	}
	if review.Skipped < turns && len(review.Slips) == 0 {
		text += " No later move gave anything away."
	}
	return text
}

// SlipText says in full what a move brought its player, and what a better one would have.
func SlipText(slip match.Slip, describe func(rules.Move) string) string {
	better := "Another"
	if slip.Better != nil {
		better += " (" + describe(*slip.Better) + ")"
	}
	made := fmt.Sprintf("Move %d (%s)", slip.Number, describe(slip.Turn.Move))
	return fmt.Sprintf("%s %s. %s %s.", made, Verdict(slip.Left), better, Verdict(slip.Had))
}
