package builtin

import (
	"context"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// row reads ints that are small enough for their sums to fit, or gives nil.
func row(values []eval.Value) []int64 {
	numbers, most := make([]int64, len(values)), math.MaxInt64/4/int64(len(values)+1)
	for i, v := range values {
		numbers[i] = v.Int()
		if !v.IsInt() || numbers[i] > most || numbers[i] < -most {
			return nil
		}
	}
	return numbers
}

// rowWork is that of a search over every stretch of a row, each of whose moves copies it.
func rowWork(length int) float64 { return math.Pow(float64(length), 4) / 4 }

// ends holds the scores of a row's prefixes and suffixes, by the index at which they end or start.
type ends struct {
	row              []int64
	prefix, suffixes []int64
}

// find keeps the ends of the last row, as Value and Best ask about it in turn.
func (e *ends) find(ctx context.Context, row []int64, solve func(context.Context, *ends) error) error {
	if e.row != nil && slices.Equal(e.row, row) {
		return nil
	}
	next := ends{row, make([]int64, len(row)+1), make([]int64, len(row)+1)}
	err := solve(ctx, &next)
	if err == nil {
		*e = next
	}
	return err
}

func bestOf(choices []Choice, worths []int64) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		for i, best := 0, slices.Max(append(worths, math.MinInt64)); i < len(worths); i++ {
			if worths[i] == best && !yield(choices[i]) {
				return
			}
		}
	}
}

// sumScores fills in Game of Sum. With total(l, r) the sum of a stretch, its
// score is total(l, r) less the least total + score of a shorter stretch that
// shares an end with it, and that least is carried along each row and column.
func sumScores(ctx context.Context, e *ends) error {
	n := len(e.row)
	endingAt := make([]int64, n+1)
	for l := n - 1; l >= 0 && ctx.Err() == nil; l-- {
		var total, startingHere, score int64
		for r := l + 1; r <= n; r++ {
			total += e.row[r-1]
			score = total - min(startingHere, endingAt[r])
			startingHere, endingAt[r], e.prefix[r] = min(startingHere, total+score), min(endingAt[r], total+score), score
		}
		e.suffixes[l] = score
	}
	return ctx.Err()
}

func gameOfSum(setting) *Theory {
	var e ends
	return &Theory{
		Name:      "a table of stretches",
		Statement: "Every position is a stretch of the row. The best that can be left at each end is carried from one stretch to the next, so all take n^2 steps.",
		Complete:  true,
		Work: func(p Position) float64 {
			if row(p) == nil {
				return Outside
			}
			return rowWork(len(p))
		},
		Value: func(ctx context.Context, p Position) (game.Value, error) {
			if err := e.find(ctx, row(p), sumScores); err != nil {
				return Unknown, err
			}
			return scored(e.suffixes[0]), nil
		},
		Best: func(p Position, _ *big.Int) iter.Seq[Choice] {
			e.find(context.Background(), row(p), sumScores)
			var choices []Choice
			var worths []int64
			for k, taken := 1, int64(0); k <= len(p); k++ {
				taken += e.row[k-1]
				choices, worths = append(choices, choice(k, 0)), append(worths, taken-e.suffixes[k])
			}
			for k, taken := 1, int64(0); k < len(p); k++ {
				taken += e.row[len(p)-k]
				choices, worths = append(choices, choice(0, k)), append(worths, taken-e.prefix[len(p)-k])
			}
			return bestOf(choices, worths)
		},
	}
}

// pickScores fills in the picker's scores. With no negative pile a longer
// stretch never scores less. So the cutter keeps the left for every pick up to
// some point, and that point moves only rightward as the stretch's ends do.
func pickScores(ctx context.Context, e *ends) error {
	n := len(e.row)
	scores := make([][]int64, n+1) // scores[l][r-l] is that of row[l:r]
	scores[n] = []int64{0}
	// For each right end: the first pick at which the cutter keeps the right, and the best from there on.
	turn, bestRight := make([]int, n+1), make([]int64, n+1)
	for r := range turn {
		turn[r] = r
	}
	for l := n - 1; l >= 0; l-- {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		here, reached, bestLeft := make([]int64, n-l+1), l, int64(0)
		for r := l + 1; r <= n; r++ {
			for i := turn[r] - 1; i >= l && here[i-l] > scores[i+1][r-i-1]; i-- {
				turn[r], bestRight[r] = i, max(bestRight[r], e.row[i]+scores[i+1][r-i-1])
			}
			for ; reached < turn[r]; reached++ {
				bestLeft = max(bestLeft, e.row[reached]+here[reached-l])
			}
			here[r-l] = max(bestLeft, bestRight[r])
		}
		scores[l], e.suffixes[l] = here, here[n-l]
	}
	copy(e.prefix, scores[0])
	return nil
}

func pickAndCut(s setting) *Theory {
	var e ends
	return &Theory{
		Name: "a table of stretches",
		Statement: "With no negative pile a longer row never scores less. So the pick at which the cutter changes sides " +
			"moves one way, and all stretches take n^2 steps.",
		Complete: true,
		Work: func(p Position) float64 {
			if p[0].Kind() != eval.KindTuple || !p[1].IsNone() && (!p[1].IsInt() || uint64(p[1].Int()) >= uint64(len(p[0].Items()))) {
				return Outside
			}
			if piles := row(p[0].Items()); piles != nil && slices.Min(append(piles, 0)) == 0 {
				return rowWork(len(piles)) * 4
			}
			return Outside
		},
		Value: func(ctx context.Context, p Position) (game.Value, error) {
			if n := int64(len(p[0].Items())); 4*n*n > s.limits.Memory {
				return Unknown, diag.Limitf("the table of %s takes %s, which passes the memory limit", diag.Count(n, "pile"), diag.Bytes(4*n*n)).Fixf("allow more with --memory")
			}
			if err := e.find(ctx, row(p[0].Items()), pickScores); err != nil {
				return Unknown, err
			}
			if gap := p[1].Int(); !p[1].IsNone() {
				return scored(-min(e.prefix[gap], e.suffixes[gap+1])), nil
			}
			return scored(e.suffixes[0]), nil
		},
		Best: func(p Position, _ *big.Int) iter.Seq[Choice] {
			e.find(context.Background(), row(p[0].Items()), pickScores)
			if gap := p[1].Int(); !p[1].IsNone() {
				return bestOf([]Choice{choice(1), choice(2)}, []int64{-e.suffixes[gap+1], -e.prefix[gap]})
			}
			choices, worths := make([]Choice, len(e.row)), make([]int64, len(e.row))
			for i, pile := range e.row {
				choices[i], worths[i] = choice(i+1), pile+min(e.prefix[i], e.suffixes[i+1])
			}
			return bestOf(choices, worths)
		},
	}
}
