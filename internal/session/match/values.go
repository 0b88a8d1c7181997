package match

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// Values gives what each of some moves brings the player to move: the value of the whole game, with the points already
// scored. It gives nil if they cannot be found in the time that a hint has.
func (m *Match) Values(ctx context.Context, moves []rules.Move) ([]game.Value, error) {
	brief, cancel := context.WithTimeout(ctx, hintTime)
	defer cancel()
	states := make([]rules.State, len(moves))
	for i, move := range moves {
		states[i] = move.To
	}
	// The present position comes first, since one search from there settles all the others.
	_, err := m.Session.Solve(brief, m.Now, session.Query{Best: 1})
	var findings []session.Finding
	if err == nil {
		findings, err = m.Session.Values(brief, states)
	}
	if gaveUp(ctx, err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	values := make([]game.Value, len(moves))
	for i, move := range moves {
		values[i] = withPoints(game.Worth(findings[i].Value, move.Points, move.Again), m.Turns, m.Player)
	}
	return values, nil
}

// At gives the position and the player to move after so many of the turns.
func (m *Match) At(turns int) (p session.Position, player int) {
	if turns == len(m.Turns) {
		return m.Now, m.Player
	}
	return m.Turns[turns].Before, m.Turns[turns].Player
}

// PointsAt gives what a player had scored after so many of the turns.
func (m *Match) PointsAt(turns, player int) string { return pointsOf(m.Turns[:turns], player).String() }
