package grundy

import (
	"context"
	"math/big"
	"sync"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Options change how a [Game] is solved.
type Options struct {
	// Misere swaps every final win and loss.
	Misere bool
	Limits Limits
}

// Solver solves the positions of one [Game], and remembers them, so that after
// the first position of a match the rest are answered at once. Calls from
// several goroutines take turns.
type Solver[P comparable] struct {
	mu     sync.Mutex
	game   *goGame[P]
	solver *solve.Solver
}

// NewSolver returns a solver for a game. Close it to release its memory.
func NewSolver[P comparable](rules Game[P], options Options) (*Solver[P], error) {
	limits := game.Limits(options.Limits)
	limits.Threads = max(limits.Threads, 1)
	limits = machine.WithDefaults(limits)
	g, err := newGoGame(rules, options.Misere, &limits)
	if err != nil {
		return nil, err
	}
	return &Solver[P]{game: g, solver: solve.New(g, limits)}, nil
}

// Solve gives the value of a position and of each of its moves.
func (s *Solver[P]) Solve(ctx context.Context, position P) (Answer[P], error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.solver == nil {
		return Answer[P]{}, errClosed
	}
	answer, err := s.solve(ctx, position)
	return answer, publicError(err)
}

func (s *Solver[P]) solve(ctx context.Context, position P) (Answer[P], error) {
	values, err := s.solver.Solve(ctx, []game.State{s.game.state(position)})
	if err != nil {
		return Answer[P]{}, err
	}
	answer := Answer[P]{Value: publicValue(values[0]), Positions: s.solver.Positions()}
	moves := s.game.distinctMoves(position)
	states := make([]game.State, len(moves))
	for i, move := range moves {
		states[i] = s.game.state(move.To)
	}
	next, err := s.solver.SolveSuccessors(ctx, values[0], states)
	if err != nil {
		return Answer[P]{}, err
	}
	type weighed struct {
		Move[P]
		worth game.Value
	}
	ranked := make([]weighed, len(moves))
	for i, move := range moves {
		ranked[i] = weighed{move, game.Worth(next[i], big.NewInt(move.Points), move.Again)}
	}
	best := game.Rank(ranked, func(w *weighed) game.Value { return w.worth })
	for _, w := range ranked {
		choice := Choice[P]{To: w.To, Label: w.Label, Again: w.Again, Worth: publicValue(w.worth)}
		answer.Choices = append(answer.Choices, choice)
	}
	answer.Best = answer.Choices[:best:best]
	return answer, nil
}

// Close releases the solver's memory. It cannot be used afterwards.
func (s *Solver[P]) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.solver != nil {
		s.solver.Close()
		s.solver, s.game = nil, nil
	}
}
