package builtin

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// In Game of Sum and in Pick and Cut, every position is a stretch of one row of numbers, and every move leaves a
// prefix or a suffix of its position. So the scores of those give both the value and the best moves.

// readRow reads ints that are small enough for their sums and scores to fit, or gives nil.
func readRow(values []eval.Value) []int64 {
	// A score is at most the sum of the sizes of the numbers. Sums and differences of a few scores must fit too.
	const headroom = 4
	largest := math.MaxInt64 / headroom / int64(len(values)+1)
	row := make([]int64, len(values))
	for i, v := range values {
		if !v.IsInt() || v.Int() > largest || v.Int() < -largest {
			return nil
		}
		row[i] = v.Int()
	}
	return row
}

// rowWork is roughly that of a search: a row of n has n²/2 stretches, and each has moves that copy about n²/2 numbers.
func rowWork(length int) float64 { return math.Pow(float64(length), 4) / 4 }

// rowScores holds the scores of a row's ends, for the player to move in each.
type rowScores struct {
	row      []int64
	prefixes []int64 // prefixes[i] is the score of row[:i]
	suffixes []int64 // suffixes[i] is the score of row[i:]
}

// rowSolver keeps the scores of the last row, as Value and Best ask about it in turn.
type rowSolver struct {
	// fill finds the scores of a row. It fails only if the context ends.
	fill func(context.Context, *rowScores) error
	last *rowScores
}

func (s *rowSolver) solve(ctx context.Context, values []eval.Value) (*rowScores, error) {
	row := readRow(values)
	if s.last != nil && slices.Equal(s.last.row, row) {
		return s.last, nil
	}
	scores := &rowScores{row: row, prefixes: make([]int64, len(row)+1), suffixes: make([]int64, len(row)+1)}
	if err := s.fill(ctx, scores); err != nil {
		return nil, err
	}
	s.last = scores
	return scores, nil
}

// solved is for Best, which has no context, and nearly always comes after Value.
func (s *rowSolver) solved(values []eval.Value) *rowScores {
	scores, _ := s.solve(context.Background(), values)
	return scores
}

// scoredMove is a choice, and the score that it gives its player.
type scoredMove struct {
	choice Choice
	score  int64
}

// bestOf gives the choices that have the highest score.
func bestOf(moves []scoredMove) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		best := int64(math.MinInt64)
		for _, move := range moves {
			best = max(best, move.score)
		}
		for _, move := range moves {
			if move.score == best && !yield(move.choice) {
				return
			}
		}
	}
}
