package prune

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/game"
)

// Solve gives a state's outcome or score, and the index of a best one
// among the moves that it listed last, or -1 if it has none.
func (s *Searcher) Solve(ctx context.Context, state game.State, list Moves) (value game.Value, best int, err error) {
	value = game.Value{Grundy: game.None, Remoteness: game.None}
	if s.byHeaps {
		value.Outcome, best, err = s.solveByHeaps(ctx, state, list)
		if err != errExtraTurn {
			return value, best, err
		}
		// The game has no Grundy values after all, and the facts of the other search are written differently.
		s.byHeaps = false
		s.forget()
	}
	if !s.traits.Scoring {
		value.Outcome, best, err = s.solveOutcome(ctx, state, list)
		return value, best, err
	}
	var score int64
	err = s.guard(ctx, state, func() {
		score = s.score(onlyPart(state))
		best = s.choose(list, func(moves []game.Move) int { return s.moveWorth(moves, score) })
	})
	value.Score = big.NewInt(score)
	value.Outcome = game.Outcome(value.Score.Sign())
	return value, best, err
}

func (s *Searcher) solveByHeaps(
	ctx context.Context, state game.State, list Moves,
) (outcome game.Outcome, best int, err error) {
	outcome = game.Loss
	err = s.guard(ctx, state, func() {
		if s.sumIsWorth(state, 0) {
			best = s.choose(list, s.hardestMove)
			return
		}
		outcome = game.Win
		best = s.choose(list, s.moveToZero)
	})
	return outcome, best, err
}

func (s *Searcher) solveOutcome(
	ctx context.Context, state game.State, list Moves,
) (outcome game.Outcome, best int, err error) {
	outcome, knower, err := s.findOutcome(ctx, state)
	if err != nil {
		return outcome, 0, err
	}
	pick := knower.hardestMove
	if outcome != game.Loss {
		pick = func(moves []game.Move) int { return knower.moveWorth(moves, int64(outcome)) }
	}
	err = knower.guard(ctx, state, func() { best = knower.choose(list, pick) })
	return outcome, best, err
}

// findOutcome asks whether the state is won, and whether it is at least drawn. A twin asks
// the second on another core. It also gives the searcher whose memory shows why.
func (s *Searcher) findOutcome(ctx context.Context, state game.State) (_ game.Outcome, knower *Searcher, _ error) {
	var holdsDraw bool
	var drawErr error
	var twin sync.WaitGroup
	twinCtx, stopTwin := context.WithCancel(ctx)
	defer stopTwin()
	if s.twin != nil {
		twin.Go(func() { holdsDraw, drawErr = s.twin.isAtLeast(twinCtx, state, game.Draw) })
	}
	wins, err := s.isAtLeast(ctx, state, game.Win)
	if wins || err != nil {
		stopTwin()
		twin.Wait()
		return game.Win, s, err
	}
	if s.twin == nil {
		holdsDraw, drawErr = s.isAtLeast(ctx, state, game.Draw)
	}
	twin.Wait()
	knower = cmp.Or(s.twin, s)
	if holdsDraw {
		return game.Draw, knower, drawErr
	}
	return game.Loss, knower, drawErr
}

func (s *Searcher) isAtLeast(ctx context.Context, state game.State, outcome game.Outcome) (is bool, err error) {
	err = s.guard(ctx, state, func() {
		p := onlyPart(state)
		is = s.reaches(p, hashOf(p), noMove, int64(outcome))
	})
	return is, err
}

// onlyPart gives up at a sum, which bounds cannot settle.
func onlyPart(state game.State) game.Position {
	if len(state) != 1 {
		panic(failure{ErrNeedsAll})
	}
	return state[0]
}

// moveToZero gives the index of a move that leaves the opponent lost, or -1.
func (s *Searcher) moveToZero(moves []game.Move) int {
	isRemembered := func(m game.Move) bool { return !m.Again && len(m.To) == 1 && s.recall(m.To[0]).isWorth(0) }
	isFound := func(m game.Move) bool { return !m.Again && s.sumIsWorth(m.To, 0) }
	return firstThat(moves, isRemembered, isFound)
}

// moveWorth gives the index of a move that is worth at least so much, or -1.
func (s *Searcher) moveWorth(moves []game.Move, worth int64) int {
	isRemembered := func(m game.Move) bool {
		low, _ := optionOf(m).worth(s.recall(onlyPart(m.To)).bounds())
		return low >= worth
	}
	isFound := func(m game.Move) bool { return s.moveReaches(optionOf(m), onlyPart(m.To), worth) }
	return firstThat(moves, isRemembered, isFound)
}

// firstThat tries a cheap test on all the moves before a sure one.
func firstThat(moves []game.Move, cheap, sure func(game.Move) bool) int {
	if at := slices.IndexFunc(moves, cheap); at >= 0 {
		return at
	}
	return slices.IndexFunc(moves, sure)
}

// hardestMove gives the index of the move that took the most work to refute, or -1 if there is none.
func (s *Searcher) hardestMove(moves []game.Move) int {
	best, most := -1, -1
	for i, m := range moves {
		work := 0
		for _, part := range m.To {
			work = max(work, s.recall(part).work())
		}
		if work > most {
			best, most = i, work
		}
	}
	return best
}
