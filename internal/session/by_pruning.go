package session

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve/prune"
)

// byPruning finds the outcome or the score and one best move, and skips the positions that cannot change those.
type byPruning struct{ *Session }

const pruningMethod = "pruned search"

func (byPruning) Cost(_ rules.State, query Query) float64 {
	if query.Quick {
		return Always
	}
	return Never
}

func (s byPruning) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	if _, err := s.prepare(ctx, states); err != nil {
		return nil, err
	}
	return findEach(ctx, states, s.value)
}

// value finds nothing where a full solve is needed, or is quicker.
func (s byPruning) value(ctx context.Context, state rules.State) (Finding, error) {
	if s.pruner.Load() == nil {
		s.pruner.Store(prune.New(s.game, s.options.Limits))
	}
	pruner := s.pruner.Load()
	root := &rootMoves{session: s.Session, ctx: ctx, state: state}
	value, best, err := pruner.Solve(ctx, s.game.Encode(state), root.list)
	switch {
	case errors.Is(err, prune.ErrNeedsAll):
		s.closePruner()
		return Finding{}, nil
	case errors.Is(err, prune.ErrFullSolveIsQuicker):
		return Finding{}, nil
	case err != nil:
		return Finding{}, err
	}
	finding := Finding{Value: value, Method: pruningMethod, Positions: pruner.Positions(), MayStall: true}
	if best >= 0 {
		finding.BestMove = &root.listed[best]
	}
	return finding, nil
}

func (byPruning) Weigh(_ context.Context, a *Answer, _ Query) error {
	if a.BestMove == nil { // play has ended
		return nil
	}
	unknown := game.Value{Grundy: game.None, Remoteness: game.None}
	a.Choices = []Choice{{Move: *a.BestMove, Next: unknown, Worth: a.Value}}
	a.Best = 1
	a.BestCount = game.None
	a.Partial = true
	return nil
}

func (s *Session) closePruner() {
	if pruner := s.pruner.Swap(nil); pruner != nil {
		pruner.Close()
	}
}

// rootMoves lists the first position's moves for the pruned search, and keeps them as a person sees them.
type rootMoves struct {
	session *Session
	ctx     context.Context
	state   rules.State
	listed  []rules.Move // by the latest call of list
}

// list gives the first few moves, and reports whether those are all.
func (r *rootMoves) list(most int) (encoded []game.Move, all bool, err error) {
	r.listed = nil
	count, err := r.session.Rules.CountMoves(r.ctx, r.state, most)
	if err != nil {
		return nil, false, err
	}
	err = r.session.Rules.FirstMoves(r.ctx, r.state, most, func(move rules.Move) bool {
		r.listed = append(r.listed, move)
		encoded = append(encoded, r.encode(move))
		return true
	})
	return encoded, count < most, err
}

func (r *rootMoves) encode(move rules.Move) game.Move {
	encoded := game.Move{To: r.session.game.Encode(move.Within(r.state).To), Again: move.Again}
	if move.Points != nil && move.Points.IsInt64() {
		encoded.Points = move.Points.Int64()
	} else {
		encoded.BigPoints = move.Points
	}
	return encoded
}
