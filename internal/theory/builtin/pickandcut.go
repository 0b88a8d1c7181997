package builtin

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// pickAndCut is the game in which the picker takes a pile of a row, and the cutter discards one side of the gap.
//
// A position is the piles, and the index of the gap or, if the picker is to move, None.
// The picker's choice is the number of a pile from 1, and the cutter's is one of the two below.
type pickAndCut struct {
	rowSolver
	memory int64
}

const (
	discardLeft  = 1
	discardRight = 2
)

func pickAndCutTheory(loaded loadedGame) *Theory {
	g := &pickAndCut{rowSolver{fill: fillPickScores}, loaded.limits.Memory}
	return &Theory{
		Name: "a table of stretches",
		Statement: "With no negative pile a longer row never scores less. " +
			"So the pick at which the cutter changes sides moves one way, and all stretches take n^2 steps.",
		Work:     pickAndCutWork,
		Value:    g.value,
		Best:     g.bestMoves,
		Complete: true,
	}
}

func pickAndCutWork(p Position) float64 {
	const perPick = 4 // each leads to a position of the cutter's, with moves of its own
	if p[0].Kind() != eval.KindTuple {
		return Outside
	}
	piles := readRow(p[0].Items())
	if piles == nil || slices.ContainsFunc(piles, func(pile int64) bool { return pile < 0 }) {
		return Outside
	}
	gap := p[1]
	isInRow := gap.IsInt() && 0 <= gap.Int() && gap.Int() < int64(len(piles))
	if !gap.IsNone() && !isInRow {
		return Outside
	}
	return rowWork(len(piles)) * perPick
}

func (g *pickAndCut) value(ctx context.Context, p Position) (game.Value, error) {
	const scoreBytes = 8
	piles := p[0].Items()
	n := int64(len(piles))
	if need := scoreBytes * n * n / 2; need > g.memory {
		err := diag.Limitf("the table of %s takes %s, which passes the memory limit",
			diag.Count(n, "pile"), diag.Bytes(need))
		return Unknown, err.Fixf("allow more with %v", diag.Option("memory"))
	}
	s, err := g.solve(ctx, piles)
	if err != nil {
		return Unknown, err
	}
	if p[1].IsNone() {
		return scored(s.suffixes[0]), nil
	}
	gap := p[1].Int()
	return scored(-min(s.prefixes[gap], s.suffixes[gap+1])), nil
}

func (g *pickAndCut) bestMoves(p Position, _ *big.Int) iter.Seq[Choice] {
	s := g.solved(p[0].Items())
	if !p[1].IsNone() {
		gap := p[1].Int()
		return bestOf([]scoredMove{
			{choice(discardLeft), -s.suffixes[gap+1]},
			{choice(discardRight), -s.prefixes[gap]},
		})
	}
	moves := make([]scoredMove, len(s.row))
	for i, pile := range s.row {
		moves[i] = scoredMove{choice(i + 1), pile + min(s.prefixes[i], s.suffixes[i+1])}
	}
	return bestOf(moves)
}

// fillPickScores finds the picker's score in every stretch row[l:r].
//
// A pick scores its pile, and then the side that scores less, which the cutter keeps. With no negative pile a longer
// stretch never scores less. So the cutter keeps the left side for the picks before some turning point, and the right
// side from there on. That point moves only left as l falls, and only right as r rises.
//
// A pick after which the left is kept scores the same for any r, and one after which the right is kept the same for
// any l. So the best of each kind is carried along, and takes in just the picks that the turning point has passed.
func fillPickScores(ctx context.Context, s *rowScores) error {
	n := len(s.row)
	scores := make([][]int64, n+1) // scores[l][r-l] is that of row[l:r]
	scores[n] = []int64{0}

	// These are for each r.
	turningPoint := make([]int, n+1)
	bestKeepingRight := make([]int64, n+1)
	for r := range turningPoint {
		turningPoint[r] = r
	}

	for l := n - 1; l >= 0; l-- {
		if err := ctx.Err(); err != nil {
			return err
		}
		fromL := make([]int64, n-l+1)
		var bestKeepingLeft int64 // among the picks before nextPick
		nextPick := l
		for r := l + 1; r <= n; r++ {
			for pick := turningPoint[r] - 1; pick >= l; pick-- {
				left, right := fromL[pick-l], scores[pick+1][r-pick-1]
				if left <= right {
					break
				}
				turningPoint[r] = pick
				bestKeepingRight[r] = max(bestKeepingRight[r], s.row[pick]+right)
			}
			for ; nextPick < turningPoint[r]; nextPick++ {
				bestKeepingLeft = max(bestKeepingLeft, s.row[nextPick]+fromL[nextPick-l])
			}
			fromL[r-l] = max(bestKeepingLeft, bestKeepingRight[r])
		}
		scores[l] = fromL
		s.suffixes[l] = fromL[n-l]
	}
	copy(s.prefixes, scores[0])
	return nil
}
