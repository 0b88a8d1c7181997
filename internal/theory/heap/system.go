package heap

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

// System is a game with one or more kinds of heap, whose moves may turn one kind into others.
// Each kind has the heaps 0, 1, 2 and so on. Unlike in a Game, heap 0 is a heap like any other, and may be a part.
type System struct {
	Kinds []SystemKind
	// Modulus is what the residues of the moves are taken by. It is at least 1.
	Modulus int
	// Outcomes and Misere are as in a Game.
	Outcomes, Misere bool
	Limits           game.Limits

	asGame *Sequence     // computes the values if the system is a Game in disguise
	mixed  *systemKernel // computes them otherwise
}

// SystemKind is one kind of heap.
type SystemKind struct {
	Moves []SystemMove
	// Heap n is computed in the order of n * len(Kinds) + Rank, in which each part must come before its heap.
	Rank int
	// Values starts with those of the small heaps, which need not follow from Moves.
	Values []uint16
}

// SystemMove takes some tokens from any heap that has some residue, and shares the rest among parts in every way.
// One with no part leaves nothing, however large the heap.
type SystemMove struct {
	Residue, Take int
	Parts         []int  // the kind of each
	FirstResidue  int    // that the first of two parts must have
	Plus          uint16 // the value of what the move leaves beside its parts
}

// Extend computes values until each kind has at least so many.
func (s *System) Extend(ctx context.Context, count int) error {
	if s.asGame == nil && s.mixed == nil {
		if err := s.chooseMethod(); err != nil {
			return err
		}
	}
	if s.mixed != nil {
		// A kind takes less than a sequence does, but for the copy in which a period is looked for.
		if err := New(Game{}, nil, s.Limits).Fits(2 * int64(count) * int64(len(s.Kinds))); err != nil {
			return err
		}
		return s.mixed.extend(ctx, count)
	}
	err := s.asGame.Extend(ctx, count+1)
	s.Kinds[0].Values = s.asGame.Values[1:]
	return err
}

// IsLinear reports whether, as things stand, the time grows only in proportion to the heaps.
func (s *System) IsLinear() bool {
	if s.MostParts() < 2 {
		return true
	}
	return s.asGame != nil && s.asGame.IsSparse() || s.mixed != nil && s.mixed.mask != 0
}

// MostParts is the most that a move leaves.
func (s *System) MostParts() (most int) {
	for _, kind := range s.Kinds {
		for _, move := range kind.Moves {
			most = max(most, len(move.Parts))
		}
	}
	return most
}

func (s *System) chooseMethod() error {
	if g, isGame := s.game(); isGame {
		s.asGame = New(g, append([]uint16{0}, s.Kinds[0].Values...), s.Limits)
		return nil
	}
	if s.MostParts() > 2 {
		return diag.Inputf("a move that leaves three heaps is followed only in a game that has a hexadecimal code")
	}
	s.mixed = newSystemKernel(s)
	return nil
}

// game gives the Game whose heap n + 1 has the moves of the system's heap n, if there is one.
func (s *System) game() (g Game, exists bool) {
	if len(s.Kinds) != 1 || s.Modulus != 1 || len(s.Kinds[0].Moves) == 0 {
		return g, false
	}
	for _, move := range s.Kinds[0].Moves {
		parts := len(move.Parts)
		take := move.Take + 1 - parts // the heap has one token more, and so has each part
		if parts == 0 || take < 0 || move.Plus != 0 {
			return g, false
		}
		g.Leaves[parts] = append(g.Leaves[parts], take)
	}
	for parts, takes := range g.Leaves {
		g.Leaves[parts] = slices.Compact(slices.Sorted(slices.Values(takes)))
	}
	g.Outcomes, g.Misere = s.Outcomes, s.Misere
	return g, true
}
