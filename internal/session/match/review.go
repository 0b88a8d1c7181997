package match

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// The most time for a hint and for a review. A review gets less once the game has proved too large for a full solve.
const (
	hintTime        = 5 * time.Second
	reviewTime      = 10 * time.Second
	largeReviewTime = 2 * time.Second
)

// Hint is advice for the player to move.
type Hint struct {
	Move rules.Move
	// Value is that of the whole game, with the points already scored. It is nil if the
	// position could not be solved in time. The move then comes of looking Seen moves ahead.
	Value *game.Value
	Seen  int
}

// Hint advises the player to move.
func (m *Match) Hint(ctx context.Context) (hint Hint, err error) {
	brief, cancel := context.WithTimeout(ctx, hintTime)
	defer cancel()
	a, err := m.Solve(brief, m.Now, session.Query{Best: 1})
	if err == nil {
		value := withPoints(a.Value, m.Turns, m.Player)
		move, err := m.bestMove(brief, m.Solve, false)
		if gaveUp(ctx, err) && len(a.Choices) > 0 {
			// There was no time to choose among the best moves.
			move, err = a.Choices[0].Within(a.State), nil
		}
		return Hint{Move: move, Value: &value}, err
	}
	if !gaveUp(ctx, err) {
		return hint, err
	}
	moves, err := m.firstMoves(ctx, m.Now.State)
	if err != nil || len(moves) == 0 {
		return hint, cmp.Or(err, error(errNoMoveFound))
	}
	hint.Move, hint.Seen, err = m.lookAhead(ctx, moves)
	return hint, err
}

// Slip is a move that gave something away.
type Slip struct {
	Number int // of the turn, from 1
	Turn   Turn
	// Had and Left are values of the whole game for the player who made it, with the points already scored.
	Had, Left game.Value
	Better    *rules.Move // nil if a theory knows that there was one, but did not find it
}

// Review is the moves that gave something away.
type Review struct {
	Slips []Slip
	// Skipped is how many of the first moves could not be reviewed, and Fault is why.
	Skipped int
	Fault   error
}

// Review goes back from the last move, since the late positions of a large game can often be solved.
func (m *Match) Review(ctx context.Context) Review {
	ctx, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	review := Review{Skipped: len(m.Turns)}
	if !m.tooLarge {
		m.reviewBack(ctx, m.solveSoon, &review)
	}
	if m.tooLarge {
		brief, cancel := context.WithTimeout(ctx, largeReviewTime)
		defer cancel()
		m.reviewBack(brief, m.Solve, &review)
	}
	slices.Reverse(review.Slips)
	return review
}

// reviewBack takes the skipped moves into a review, from the last, until a position cannot be solved.
func (m *Match) reviewBack(ctx context.Context, solve solveFunc, review *Review) {
	if review.Skipped == 0 {
		return
	}
	var before, after *session.Answer
	after, review.Fault = solve(ctx, session.Position{State: m.Turns[review.Skipped-1].To}, session.Query{Best: 1})
	for review.Fault == nil && review.Skipped > 0 {
		index := review.Skipped - 1
		before, review.Fault = solve(ctx, m.Turns[index].Before, session.Query{Best: 1})
		if review.Fault != nil {
			return
		}
		if slip, found := m.slipAt(index, before, after); found {
			review.Slips = append(review.Slips, slip)
		}
		after, review.Skipped = before, index
	}
}

// slipAt judges a turn by the answers for the positions before and after it.
func (m *Match) slipAt(index int, before, after *session.Answer) (slip Slip, found bool) {
	turn := m.Turns[index]
	had, left := before.Value, game.Worth(after.Value, turn.Points, turn.Again)
	found = left.Outcome < had.Outcome
	if had.Score != nil {
		found = left.Score.Cmp(had.Score) < 0
	}
	if !found {
		return slip, false
	}
	slip = Slip{Number: index + 1, Turn: turn}
	slip.Had = withPoints(had, m.Turns[:index], turn.Player)
	slip.Left = withPoints(left, m.Turns[:index], turn.Player)
	if len(before.Choices) > 0 {
		better := before.Choices[0].Within(before.State)
		slip.Better = &better
	}
	return slip, true
}
