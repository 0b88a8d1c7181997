package session

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve/listing"
	"github.com/grundy-dev/grundy/internal/theory/smith"
)

// smithGraph is the positions whose Smith values have been found.
type smithGraph struct {
	game *rules.Game
	*listing.Graph
	smith.Values
	reach map[listing.Node]int // how many nodes play reaches from each of some, up to smallSearch + 1

	extraTurns bool  // a move was met that keeps the turn, so no more values are sought
	tooMany    int64 // a bound on moves that has been passed, or 0
}

// mayHaveSmithValues reports whether the game is impartial and in normal play, as far as its traits can tell.
func (s *Session) mayHaveSmithValues() bool { return s.endsByRunningOut() && !s.Rules.Traits.Misere }

// smithNodes finds the values of all the parts of some states, and gives the nodes of each state's parts.
// It gives none if the game has extra turns, or if more than so many moves would have to be listed.
func (s *Session) smithNodes(ctx context.Context, states []rules.State, mostMoves int64) ([][]listing.Node, error) {
	if _, err := s.prepare(ctx, states); err != nil {
		return nil, err
	}
	if s.smith == nil || s.smith.game != s.game {
		s.smith = s.newSmithGraph()
	}
	if s.smith.extraTurns || mostMoves <= s.smith.tooMany {
		return nil, nil
	}
	var parts []game.State
	for _, part := range slices.Concat(s.encode(states)...) {
		parts = append(parts, game.State{part})
	}
	nodes, err := s.smith.Add(ctx, parts, mostMoves)
	if err == nil {
		err = s.smith.Update(ctx, s.smith.Moves)
	}
	if err != nil {
		return nil, s.dropSmithGraph(err, mostMoves)
	}
	nodesOf := make([][]listing.Node, len(states))
	for i, state := range states {
		nodesOf[i], nodes = nodes[:len(state)], nodes[len(state):]
	}
	return nodesOf, nil
}

func (s *Session) newSmithGraph() *smithGraph {
	return &smithGraph{game: s.game, Graph: listing.New(s.game, s.options.Limits), reach: map[listing.Node]int{}}
}

// dropSmithGraph starts a new one after an error. It returns that, unless it only says that there are no values.
func (s *Session) dropSmithGraph(err error, mostMoves int64) error {
	s.smith = s.newSmithGraph()
	switch {
	case errors.Is(err, listing.ErrExtraTurn):
		s.smith.extraTurns = true
	case errors.Is(err, listing.ErrTooLarge):
		s.smith.tooMany = mostMoves
	default:
		return err
	}
	return nil
}

// addSmithValues gives each of some values the Smith value of its state, if there is one within so many moves.
func (s *Session) addSmithValues(ctx context.Context, states []rules.State, values []*game.Value, most int64) error {
	if len(states) == 0 {
		return nil
	}
	return s.answering(ctx, func() error {
		nodes, err := s.smithNodes(ctx, states, most)
		for i, parts := range nodes {
			values[i].Smith = s.smith.Of(parts...)
		}
		return err
	})
}

// addSmithValuesToRows is for a table of Grundy values, which has Smith's where play can go round a cycle.
func (s *Session) addSmithValuesToRows(ctx context.Context, states []rules.State, findings []Finding) error {
	if s.Wanted != game.GrundyMeasure || !s.mayHaveSmithValues() {
		return nil
	}
	var lacking []rules.State
	var values []*game.Value
	for i := range findings {
		if value := &findings[i].Value; value.Grundy == game.None && value.Smith == nil {
			lacking = append(lacking, states[i])
			values = append(values, value)
		}
	}
	return s.addSmithValues(ctx, lacking, values, math.MaxInt64)
}

// Smith values take several times as long as a search, so a solve finds them unasked only within these bounds.
const (
	mostPositionsUnasked = 1 << 16
	mostMovesUnasked     = 1 << 19
)

// AddSmithValues gives them to a searched answer that has no Grundy value, and to its moves.
// It sets TooLargeForSmith in place of that if they would take long.
func (s *Session) AddSmithValues(ctx context.Context, a *Answer) error {
	if _, isSearched := a.by.(bySearch); !isSearched || a.Grundy != game.None || !s.mayHaveSmithValues() {
		return nil
	}
	// A sum's search meets far more positions than its parts have.
	if len(a.State) == 1 && a.Positions > mostPositionsUnasked {
		a.TooLargeForSmith = s.solver.Load().Cyclic()
		return nil
	}
	states := []rules.State{a.State}
	values := []*game.Value{&a.Value}
	for i, choice := range a.Choices {
		states = append(states, a.To(choice))
		values = append(values, &a.Choices[i].Next)
	}
	if err := s.addSmithValues(ctx, states, values, mostMovesUnasked); err != nil {
		return err
	}
	a.TooLargeForSmith = a.Smith == nil && !s.smith.extraTurns && s.solver.Load().Cyclic()
	return nil
}

// SmithValuesOfParts gives those of the parts of a state whose own Smith value has been found.
func (s *Session) SmithValuesOfParts(ctx context.Context, state rules.State) (values []*game.Smith, err error) {
	nodes, err := s.smithNodes(ctx, []rules.State{state}, math.MaxInt64)
	for _, node := range slices.Concat(nodes...) {
		values = append(values, s.smith.Of(node))
	}
	return values, err
}
