package session

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve"
)

// bySearch solves every position that can be reached. It answers for any game, given the time and the memory.
type bySearch struct{ *Session }

// The methods by which a search finds a value.
const (
	searchMethod     = "search"
	retrogradeMethod = "retrograde analysis"
	layersMethod     = "search in layers"
	sumsMethod       = "search with Sprague-Grundy sums"
)

func (bySearch) Cost(rules.State, Query) float64 { return Always }

func (s bySearch) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	solver, err := s.prepare(ctx, states)
	if err != nil {
		return nil, err
	}
	values, err := s.solveWatched(ctx, solver, states)
	if err != nil {
		return nil, err
	}
	positions := solver.Positions()
	findings := make([]Finding, len(values))
	for i, value := range values {
		findings[i] = Finding{Value: value, Method: methodOf(solver, value), Positions: positions, KnowsSuccessors: true}
	}
	return findings, nil
}

func methodOf(solver *solve.Solver, value game.Value) string {
	switch {
	case isSettledBySums(value):
		return sumsMethod
	case value.Grundy == game.None && solver.Cyclic():
		return retrogradeMethod
	case solver.Layered():
		return layersMethod
	}
	return searchMethod
}

func (s bySearch) Weigh(ctx context.Context, a *Answer, _ Query) error {
	return s.weighEveryMove(ctx, a, s.searchSuccessors)
}

// searchSuccessors is a successorValues. It needs a solver.
func (s *Session) searchSuccessors(ctx context.Context, a *Answer, states []rules.State) ([]game.Value, error) {
	if len(states) == 0 {
		return nil, nil
	}
	return s.solver.Load().SolveSuccessors(ctx, a.Value, s.encode(states))
}

// solveWatched solves some states, and warns meanwhile if that looks hopeless.
func (s *Session) solveWatched(ctx context.Context, solver *solve.Solver, states []rules.State) ([]game.Value, error) {
	encoded := s.encode(states)
	if s.spread.isFor(s, encoded) {
		return s.solveSpread(ctx, solver, encoded)
	}
	stopWatching := s.watchGrowth(ctx, encoded)
	defer stopWatching()
	return solver.Solve(ctx, encoded)
}

// prepare makes sure of a solver whose game suits some states. A new one starts with nothing solved.
func (s *Session) prepare(ctx context.Context, states []rules.State) (*solve.Solver, error) {
	unsuited := func(state rules.State) bool { return !s.game.Suits(state) }
	if s.game != nil && !slices.ContainsFunc(states, unsuited) {
		return s.solver.Load(), nil
	}
	wider, err := s.Rules.Game(ctx, states, s.game)
	if err != nil {
		return nil, err
	}
	return s.replaceGame(wider), nil
}

// replaceGame gives a game a new solver, in place of the present ones.
func (s *Session) replaceGame(g *rules.Game) *solve.Solver {
	s.forget()
	s.game = g
	s.solver.Store(solve.New(g, s.options.Limits))
	return s.solver.Load()
}

func (s *Session) encode(states []rules.State) []game.State {
	encoded := make([]game.State, len(states))
	for i, state := range states {
		encoded[i] = s.game.Encode(state)
	}
	return encoded
}

// forget releases all that the searches have solved.
func (s *Session) forget() {
	solver := s.solver.Swap(nil)
	if solver == nil {
		return
	}
	s.closePruner()
	s.closeFormSearch()
	s.closeSuddenDeath()
	s.solvedEarlier.Add(solver.Positions())
	solver.Close()
	s.game.Close()
	s.game = nil
}

// Positions counts the distinct positions that the present solver has solved.
func (s *Session) Positions() int64 {
	if solver := s.solver.Load(); solver != nil {
		return solver.Positions()
	}
	return 0
}

// Tier says how the rules are run, once something has been solved.
func (s *Session) Tier() (name string, details []string) {
	if s.game == nil {
		return "", nil
	}
	return s.game.Tier()
}
