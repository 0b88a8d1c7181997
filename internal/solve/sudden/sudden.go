// Package sudden solves sums in sudden death: the whole game is over as soon as the rules give a verdict on any part,
// as in "whoever cuts off a single square wins". Every verdict of the game must be the same, a win or a loss.
//
// Such a sum has no Grundy value, but a smaller game has. A part is
//
//   - over, if it has a verdict;
//   - a threat, if it has a move that leaves a part which is over and lost;
//   - and otherwise quiet.
//
// A sum with a threat is won at once. A move from a quiet sum loses if it leaves a threat, or a part that is over,
// since that verdict can only be a win. So a player with only such moves is as lost as one with none, and a quiet sum
// has the outcome of the normal game in which they are forbidden. Grundy values settle that game.
//
// sudden.go has the Solver, standing.go sorts the parts, and safe.go is the game without the losing moves.
package sudden

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve"
)

// ErrNeedsAll says that the sums must be searched as wholes, since play has an extra turn or may not end.
var ErrNeedsAll = errors.New("the sum must be searched as a whole")

// Solver solves positions of one game, which is not played misère, and remembers them.
type Solver struct {
	game game.Game
	safe *solve.Solver
}

// New returns a solver. Close it to release its memory.
func New(g game.Game, limits game.Limits) *Solver {
	return &Solver{game: g, safe: solve.New(safeGame{g}, limits)}
}

// Solve gives the outcome of each state. It gives a remoteness only where that is 0 or 1.
func (s *Solver) Solve(ctx context.Context, states []game.State) ([]game.Value, error) {
	sorter, err := newSorter(ctx, s.game)
	if err != nil {
		return nil, err
	}
	defer sorter.Close()

	values := make([]game.Value, len(states))
	var quietStates []game.State
	var quietIndices []int
	for i, state := range states {
		standing, err := sorter.ofSum(ctx, state)
		if err != nil {
			return nil, err
		}
		values[i] = standing.value()
		if standing == quiet {
			quietStates = append(quietStates, state)
			quietIndices = append(quietIndices, i)
		}
	}
	if len(quietStates) == 0 {
		return values, nil
	}
	safeValues, err := s.safe.Solve(ctx, quietStates)
	if err != nil {
		return nil, err
	}
	for k, value := range safeValues {
		if value.Grundy == game.None { // with a cycle, only a remoteness tells which win makes progress
			return nil, ErrNeedsAll
		}
		values[quietIndices[k]].Outcome = value.Outcome
	}
	return values, nil
}

// Progress may be called while another goroutine solves. It counts the quiet parts.
func (s *Solver) Progress() solve.Progress { return s.safe.Progress() }

// Close releases the solver's memory.
func (s *Solver) Close() { s.safe.Close() }
