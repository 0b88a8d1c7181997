package match

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// This file plays positions that a proof answers. They may have 10^18 moves, so nothing here lists those of a part
// unless the session says that it can.

// provedMove picks a best move or, with lapses, any. It reports false if no proof answers the position.
// A proof shows that play ends, so a move that keeps a win also brings it nearer.
func (m *Match) provedMove(ctx context.Context, lapses bool) (move rules.Move, isProved bool, err error) {
	a, err := m.SolveByProof(ctx, m.Now, session.Query{Best: 1})
	if a == nil || err != nil {
		return move, err != nil, err
	}
	if a.Best > 0 && a.Outcome != game.Loss && !lapses {
		return a.Choices[0].Within(a.State), true, nil
	}
	moves, err := m.someMoves(ctx)
	switch {
	case err != nil:
		return move, true, err
	case len(moves) == 0 || a.Outcome != game.Loss && !lapses:
		return move, true, errNoMoveFound
	case lapses:
		return moves[m.chance.IntN(len(moves))], true, nil
	}
	return moves[0], true, nil // the slightest, which leaves the opponent most chances to go wrong
}

// someMoves gives the present moves of each part that can list them, and a few of each other part's.
func (m *Match) someMoves(ctx context.Context) (moves []rules.Move, err error) {
	for i, part := range m.Now.State {
		var own []rules.Move
		if unlisted := m.UnlistedMoves(ctx, part); unlisted != nil {
			own, err = unlisted.Some(ctx)
		} else {
			own, err = m.firstMoves(ctx, rules.State{part})
		}
		if err != nil {
			return nil, err
		}
		for _, move := range own {
			move.From = i
			moves = append(moves, move.Within(m.Now.State))
		}
	}
	return moves, nil
}

// hasUnlistedMoves reports whether the present position has too many moves to list, and no theory to make them.
func (m *Match) hasUnlistedMoves(ctx context.Context) bool {
	return !m.canChoose() && m.HasUnlistedMoves(ctx, m.Now.State)
}

// unlistedEnding is Rules.Ending for a present position whose moves cannot be listed.
func (m *Match) unlistedEnding(ctx context.Context) (value game.Value, over bool, err error) {
	if moves, err := m.someMoves(ctx); len(moves) > 0 || err != nil {
		return value, false, err
	}
	a, err := m.SolveByProof(ctx, m.Now, session.Query{Best: 1})
	if a == nil || err != nil {
		return m.Rules.Ending(ctx, m.Now.State)
	}
	return a.Value, true, nil
}

// unlistedMoveTo finds a move to a state, from a present position whose moves cannot be listed.
func (m *Match) unlistedMoveTo(ctx context.Context, target rules.State) (move rules.Move, found bool) {
	now := m.Now.State
	for i, part := range now {
		changed, keepsOthers := without(target, slices.Delete(slices.Clone(now), i, i+1))
		if !keepsOthers {
			continue
		}
		// An error only leaves the move unfound, and the person is told so.
		if unlisted := m.UnlistedMoves(ctx, part); unlisted != nil {
			move, found, _ = unlisted.To(ctx, changed)
		} else {
			moves, _ := m.Rules.Moves(ctx, rules.State{part})
			move, found = (&Menu{Moves: moves}).leadingTo(changed)
		}
		if found {
			move.From = i
			return move.Within(now), true
		}
	}
	return move, false
}

// without takes some parts out of a state. It reports false if one is not there.
func without(state, parts rules.State) (rest rules.State, hadAll bool) {
	rest = slices.Clone(state)
	for i := range parts {
		key := parts[i : i+1].RepKey()
		at := slices.IndexFunc(rest, func(part rules.Part) bool { return rules.State{part}.RepKey() == key })
		if at < 0 {
			return nil, false
		}
		rest = slices.Delete(rest, at, at+1)
	}
	return rest, true
}
