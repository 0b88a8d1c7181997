package builtin

import (
	"context"
	"iter"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
)

// gameOfSum is the game in which a move takes numbers from one end of a row, and scores their sum.
// A position is the row. A choice is how many to take from the left and from the right, of which one is 0.
type gameOfSum struct{ rowSolver }

func gameOfSumTheory(loadedGame) *Theory {
	g := &gameOfSum{rowSolver{fill: fillSumScores}}
	return &Theory{
		Name: "a table of stretches",
		Statement: "Every position is a stretch of the row. The best that can be left at each end is carried " +
			"from one stretch to the next, so all take n^2 steps.",
		Work: func(p Position) float64 {
			if readRow(p) == nil {
				return Outside
			}
			return rowWork(len(p))
		},
		Value:    g.value,
		Best:     g.bestMoves,
		Complete: true,
	}
}

func (g *gameOfSum) value(ctx context.Context, p Position) (game.Value, error) {
	scores, err := g.solve(ctx, p)
	if err != nil {
		return Unknown, err
	}
	return scored(scores.suffixes[0]), nil
}

func (g *gameOfSum) bestMoves(p Position, _ *big.Int) iter.Seq[Choice] {
	s := g.solved(p)
	n := len(s.row)
	var moves []scoredMove
	var fromLeft, fromRight int64
	for count := 1; count <= n; count++ {
		fromLeft += s.row[count-1]
		moves = append(moves, scoredMove{choice(count, 0), fromLeft - s.suffixes[count]})
	}
	for count := 1; count < n; count++ { // to take all is among the moves above
		fromRight += s.row[n-count]
		moves = append(moves, scoredMove{choice(0, count), fromRight - s.prefixes[n-count]})
	}
	return bestOf(moves)
}

// fillSumScores goes through every stretch row[l:r].
//
// A move scores the stretch's total, less the total that it leaves, less the opponent's score there. Call those last
// two together the cost of what is left. The best move leaves the cheapest shorter stretch that shares an end, or the
// empty one, whose cost is 0. The cheapest so far is kept for each end, so a stretch takes one step.
func fillSumScores(ctx context.Context, s *rowScores) error {
	n := len(s.row)
	cheapestEndingAt := make([]int64, n+1)
	for l := n - 1; l >= 0 && ctx.Err() == nil; l-- {
		var total, score, cheapestStartingHere int64
		for r := l + 1; r <= n; r++ {
			total += s.row[r-1]
			score = total - min(cheapestStartingHere, cheapestEndingAt[r])
			cost := total + score
			cheapestStartingHere = min(cheapestStartingHere, cost)
			cheapestEndingAt[r] = min(cheapestEndingAt[r], cost)
			s.prefixes[r] = score // the last round has l = 0, and its scores stay
		}
		s.suffixes[l] = score
	}
	return ctx.Err()
}
