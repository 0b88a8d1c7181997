package match

import (
	"context"
	"math"
	"math/big"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

const (
	// lookaheadEffort is how many moves and positions a lookahead may ask the rules for. It is
	// a count so that a seed plays the same way again. lookaheadTime only stops very slow rules.
	lookaheadEffort = 20_000
	lookaheadTime   = 3 * time.Second
	// deepestLookahead is the most moves that are looked ahead.
	deepestLookahead = 64
)

var errEffortSpent = diag.Limitf("there are too many moves to look through")

// lookahead is an alpha-beta search to a fixed depth. It picks moves, and no value of its is ever reported.
//
// A line is worth its points in a scoring game. In any other it is worth 0, unless
// it ends in a win or a loss, which counts for more the more depth there is to spare.
type lookahead struct {
	*Match
	ctx    context.Context
	effort int  // that has been spent
	cut    bool // some line was left before its end
}

// firstMoves lists a state's moves, but at most mostOptions of each part.
func (m *Match) firstMoves(ctx context.Context, state rules.State) (moves []rules.Move, err error) {
	err = m.Rules.FirstMoves(ctx, state, mostOptions, func(move rules.Move) bool {
		moves = append(moves, move.Within(state))
		return true
	})
	return moves, err
}

// lookAhead gives the first of some moves that does best, as far ahead as it could see, and says how far that was.
func (m *Match) lookAhead(ctx context.Context, moves []rules.Move) (best rules.Move, seen int, err error) {
	brief, cancel := context.WithTimeout(ctx, lookaheadTime)
	defer cancel()
	search := &lookahead{Match: m, ctx: brief, cut: true}
	best = moves[0]
	for seen < deepestLookahead && search.cut {
		search.cut = false
		index, _, err := search.best(moves, seen+1, math.Inf(-1), math.Inf(1))
		if gaveUp(ctx, err) {
			break
		}
		if err != nil {
			return best, seen, err
		}
		best = moves[index]
		seen++
	}
	return best, seen, nil
}

// lengthOfLoss counts the moves, this one included, in which a move can be made
// to lose. It gives more than plainSight if no such loss could be seen.
func (m *Match) lengthOfLoss(ctx context.Context, move rules.Move) (int64, error) {
	brief, cancel := context.WithTimeout(ctx, lookaheadTime)
	defer cancel()
	search := &lookahead{Match: m, ctx: brief}
	for depth := 1; depth <= plainSight; depth++ {
		// Worths are whole numbers, so this window asks only whether the move loses.
		worth, err := search.worth(move, depth, -1, 0)
		if gaveUp(ctx, err) {
			break
		}
		if worth < 0 || err != nil {
			return int64(depth), err
		}
	}
	return plainSight + 1, nil
}

// best finds the best of some moves. Its worth is exact if it lies between low and high, and else a bound.
func (l *lookahead) best(moves []rules.Move, depth int, low, high float64) (index int, most float64, err error) {
	most = math.Inf(-1)
	for i := 0; i < len(moves) && most < high; i++ {
		worth, err := l.worth(moves[i], depth, max(low, most), high)
		if err != nil {
			return 0, 0, err
		}
		if worth > most {
			index, most = i, worth
		}
	}
	return index, most, nil
}

// worth is that of a move for its maker. The depth counts the move itself.
func (l *lookahead) worth(move rules.Move, depth int, low, high float64) (float64, error) {
	points := approximate(move.Points)
	if move.Again {
		rest, err := l.value(move.To, depth-1, low-points, high-points)
		return points + rest, err
	}
	rest, err := l.value(move.To, depth-1, points-high, points-low)
	return points - rest, err
}

// value is that of a state for the player to move.
func (l *lookahead) value(state rules.State, depth int, low, high float64) (float64, error) {
	l.effort++
	if l.effort > lookaheadEffort {
		return 0, errEffortSpent
	}
	final, over, err := l.Rules.Ending(l.ctx, state)
	switch {
	case err != nil:
		return 0, err
	case over && final.Score != nil:
		return approximate(final.Score), nil
	case over && final.Outcome == game.Draw:
		return 0, nil
	case over:
		return float64(final.Outcome) * float64(depth+1), nil
	case depth == 0:
		l.cut = true
		return 0, nil
	}
	moves, err := l.firstMoves(l.ctx, state)
	if err != nil {
		return 0, err
	}
	l.effort += len(moves)
	_, most, err := l.best(moves, depth, low, high)
	return most, err
}

// approximate gives points, which may be nil, as a number that can be added up without overflow.
func approximate(points *big.Int) float64 {
	const largest = 1e300
	if points == nil {
		return 0
	}
	nearest, _ := points.Float64()
	return max(-largest, min(nearest, largest))
}
