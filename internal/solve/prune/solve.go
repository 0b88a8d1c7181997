package prune

import (
	"context"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
)

// Moves lists a state's moves, but may stop after so many, and says whether that is all of them.
type Moves func(most int) (moves []game.Move, all bool, err error)

// Solve gives a state's outcome or score, and the index of a best one
// among the moves that it listed last, or -1 if it has none.
func (s *Searcher) Solve(ctx context.Context, state game.State, list Moves) (value game.Value, best int, err error) {
	value = game.Value{Grundy: game.None, Remoteness: game.None}
	s.root = state
	search := func() {
		r := s.newRoot(list)
		switch {
		case s.byHeaps:
			value.Outcome, best = r.outcomeByHeaps()
		case s.traits.Scoring:
			score := findScore(r.reaches)
			value.Score = big.NewInt(score)
			value.Outcome = game.Outcome(value.Score.Sign())
			best = r.moveWorth(score)
		default:
			value.Outcome, best = r.outcomeByBounds()
		}
	}
	err = s.run(ctx, search)
	if err == errExtraTurn {
		// The game has no Grundy values after all, and the facts of the other search are written differently.
		s.byHeaps = false
		s.forget()
		err = s.run(ctx, search)
	}
	return value, best, err
}

func (r *root) outcomeByHeaps() (outcome game.Outcome, best int) {
	// The moves of one position tell whether it is lost. A sum is quicker to settle by its parts.
	isSettledByMoves := r.hasFewMoves && len(r.state) == 1
	if !isSettledByMoves && r.ask(func(w *worker) bool { return w.sumIsWorth(r.state, 0) }) {
		return game.Loss, r.hardestMove()
	}
	best = r.find(
		func(w *worker, m *rootMove) bool { return !m.again && len(m.to) == 1 && w.recall(m.to[0]).isWorth(0) },
		func(w *worker, m *rootMove) bool { return !m.again && w.sumIsWorth(m.to, 0) },
	)
	if best < 0 && isSettledByMoves {
		return game.Loss, r.hardestMove()
	}
	return game.Win, best
}

func (r *root) outcomeByBounds() (outcome game.Outcome, best int) {
	if r.reaches(int64(game.Win)) {
		return game.Win, r.moveWorth(int64(game.Win))
	}
	// If no line that was searched ended in a draw, then the proof that there is no win is also one of a loss.
	if r.hasMetDraw.Load() && r.reaches(int64(game.Draw)) {
		return game.Draw, r.moveWorth(int64(game.Draw))
	}
	return game.Loss, r.hardestMove()
}

// reaches reports whether the state's value is at least a threshold.
func (r *root) reaches(threshold int64) bool {
	p := onlyPart(r.state)
	if r.hasFewMoves && len(r.moves) > 0 {
		return r.moveWorth(threshold) >= 0
	}
	return r.leader.reaches(p, hashOf(p), noMove, threshold)
}

// moveWorth gives the index of a move that is worth at least so much, or -1.
func (r *root) moveWorth(worth int64) int {
	if known, isKnown := r.movesByWorth[worth]; isKnown {
		return known
	}
	isRemembered := func(w *worker, m *rootMove) bool {
		low, _ := m.worth(w.recall(onlyPart(m.to)).bounds())
		return low >= worth
	}
	isFound := func(w *worker, m *rootMove) bool { return w.moveReaches(&m.option, onlyPart(m.to), worth) }
	r.movesByWorth[worth] = r.find(isRemembered, isFound)
	return r.movesByWorth[worth]
}

// onlyPart gives up at a sum, which bounds cannot settle.
func onlyPart(state game.State) game.Position {
	if len(state) != 1 {
		panic(failure{ErrNeedsAll})
	}
	return state[0]
}
