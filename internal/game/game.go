// Package game holds the words that the rest of Grundy shares: positions,
// moves, values, limits, and the interface through which a solver sees a game.
//
// Everything is seen from the player to move.
//
// A Game (game.go) makes Expanders, which write the moves of positions into an Expansion (expansion.go).
// read.go reads them back, and same.go compares two accounts of one position. What a solver finds is
// a Value (value.go), which has several Measures (measure.go), and by which moves are ranked (rank.go).
// Where play can go round a cycle, a Smith value (smith.go) stands in for the Grundy value.
// The players of a partizan game are each a Side (side.go).
// Some games can be played on packed keys too (packed.go), or on the cells of a Box (box.go, sweepable.go).
// Limits (limits.go) bound the work. Package gametest makes random games for the tests of solvers.
package game

import (
	"cmp"
	"context"
)

// Position is a position written as words. Only its game knows what the words
// mean, but two positions are the same exactly when their words are equal, and
// a game keeps the words few and small, so that a solver can pack them.
type Position []int64

// Order compares positions: the shorter first, and then by their words from the last.
func Order(a, b Position) int {
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	for i := len(a) - 1; i >= 0; i-- {
		if a[i] != b[i] {
			return cmp.Compare(a[i], b[i])
		}
	}
	return 0
}

// State is a sum of independent positions, in any order. Most states have one
// part. A state with none has no move.
type State []Position

// Game is a game as a solver sees it. Its methods are safe for concurrent use.
type Game interface {
	// Traits describes the game as a whole.
	Traits() Traits
	// NewExpander returns a move generator for the use of one goroutine.
	NewExpander(ctx context.Context) (Expander, error)
	// Describe writes a position as a user would, for messages.
	Describe(Position) string
}

// Traits are the facts about a game that choose its solver.
type Traits struct {
	// Misere swaps every final win and loss.
	Misere bool
	// Scoring makes the value the mover's points less the opponent's.
	Scoring bool
	// Judged says that the rules may declare a result of their own, so that
	// positions have no Grundy value.
	Judged bool
	// Partizan says that each player has moves of their own. Positions then have no Grundy value either.
	Partizan bool
	// Serial says that only one expander may be at work at a time.
	Serial bool
}

// Expander generates moves, for many positions in one call.
type Expander interface {
	// Expand overwrites out with the moves of the first few positions: at least
	// one, and as many more as suits it. The slices in out may be the expander's
	// own. They must not be changed, and hold until its next call.
	Expand(ctx context.Context, positions []Position, out *Expansion) error
	// Close releases the expander's memory.
	Close()
}
