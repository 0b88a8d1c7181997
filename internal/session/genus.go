package session

import (
	"context"
	"errors"
	"math"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve/listing"
	"github.com/grundy-dev/grundy/internal/theory/misere"
)

// Genus finds that of an impartial position: by theory if it is a large sum of heaps, and otherwise by a search.
func (s *Session) Genus(ctx context.Context, state rules.State) (genus misere.Genus, err error) {
	if s.Rules.Traits.Partizan {
		return genus, noGenus("the players have different moves")
	}
	if !s.endsByRunningOut() {
		return genus, noGenus("the game does not end just by running out of moves")
	}
	if err := s.enterSetup(ctx, state); err != nil {
		return genus, err
	}
	genus, known, err := s.genusByTheory(ctx, state)
	if known || err != nil {
		return genus, err
	}
	err = s.answering(ctx, func() (err error) {
		genus, err = s.genusBySearch(ctx, state)
		return err
	})
	if errors.Is(err, listing.ErrExtraTurn) || errors.Is(err, misere.ErrCycle) {
		return genus, noGenus(err.Error())
	}
	return genus, err
}

func noGenus(reason string) error {
	return diag.Inputf("this position has no genus, since %s", reason).Fixf("drop %v", diag.Option("genus"))
}

func (s *Session) genusByTheory(ctx context.Context, state rules.State) (_ misere.Genus, known bool, err error) {
	heaps, areHeaps := heapsOf(state)
	if !areHeaps || !s.isLargeSumOfHeaps(state) {
		return misere.Genus{}, false, nil
	}
	found, err := s.misereHeaps(ctx)
	if err != nil {
		return misere.Genus{}, false, err
	}
	if largest, work, worthIt := s.effortFor(found, heaps); worthIt {
		// As in byQuotient, no fault but the context's counts: the search will meet any that matters.
		if genus, known, _ := found.genus.Genus(ctx, heaps, largest, work); known || ctx.Err() != nil {
			return genus, known, ctx.Err()
		}
	}
	if isHopeless(found, heaps) {
		const message = "these heaps are too large to search for their genus, and no period of it was proved for %s"
		return misere.Genus{}, false, diag.Limitf(message, s.Name).
			Fixf("take smaller heaps, or drop %v", diag.Option("genus"))
	}
	return misere.Genus{}, false, nil
}

// genusGraph is the positions whose genus has been searched.
type genusGraph struct {
	game   *rules.Game
	graph  *listing.Graph
	genera misere.Genera
}

func (s *Session) genusBySearch(ctx context.Context, state rules.State) (misere.Genus, error) {
	states := []rules.State{state}
	if _, err := s.prepare(ctx, states); err != nil {
		return misere.Genus{}, err
	}
	searched := s.genusGraph
	s.genusGraph = nil // until the search has ended well
	if searched == nil || searched.game != s.game {
		searched = &genusGraph{game: s.game, graph: listing.New(s.game, s.options.Limits)}
	}
	roots, err := searched.graph.Add(ctx, s.encode(states), math.MaxInt64)
	if err != nil {
		return misere.Genus{}, err
	}
	genus, err := searched.genera.Of(ctx, searched.graph.Moves, roots[0])
	if err == nil {
		s.genusGraph = searched
	}
	return genus, err
}
