package session

import (
	"context"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/parts"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A search of a list of independent items meets every combination of what the items can become. This file estimates
// that count from the items alone. All its sizes are powers of ten.

// isTiny reports whether a state is so small that it is not worth reading the rules, even if its items may split.
func (s byParts) isTiny(state rules.State) bool {
	const tiny = 1.3 // one heap of about 20
	isLarger := func(part rules.Part) bool { return boxSize(part.Rep).positions > tiny }
	return s.Proofs != ProofsAlways && !slices.ContainsFunc(state, isLarger)
}

// hasFarList reports whether a search of some list of a state is plainly too large.
func (s byParts) hasFarList(ctx context.Context, state rules.State) bool {
	return s.Proofs == ProofsAlways || slices.ContainsFunc(state, func(part rules.Part) bool {
		items, fits := s.items.sum.Split(part.Rep)
		return fits && s.areFar(ctx, part, items)
	})
}

func (s byParts) areFar(ctx context.Context, list rules.Part, items rules.State) bool {
	sum, item := s.items.sum, s.items.session
	most := s.largestSearch().positions
	// In a list that is kept sorted, all the orders of the items are one position.
	if isSorted := sum.Order >= parts.Rising || !s.Rules.Functions().Canonical.IsAbsent(); isSorted {
		orders, _ := math.Lgamma(float64(len(items) + 1))
		most += min(orders/math.Ln10, most)
	}
	if sum.MaySplit && s.IsNear(rules.State{list}) {
		count := splitCount{ctx: ctx, file: item.Rules, most: most, sizes: map[string]float64{}}
		return count.ofSum(items) > most
	}
	var size searchSize
	movesEach := 0.0 // of a position, on average
	for _, part := range items {
		reach := item.Reach(ctx, part)
		if !reach.Measured {
			reach.Positions, reach.Moves = boxSize(part.Rep).positions, boxSize(part.Rep).moves
		}
		size.positions += reach.Positions
		movesEach = max(movesEach, reach.Moves-reach.Positions)
		size.moves = size.positions + movesEach
		if size.exceeds(searchSize{most, s.largestSearch().moves + most - s.largestSearch().positions}) {
			return true
		}
	}
	return sum.MaySplit
}

// splitCount finds how many lists, at the least, an item that may split can become.
type splitCount struct {
	ctx   context.Context
	file  *rules.File
	most  float64 // past this, the count stops
	sizes map[string]float64
	moves int // that have been looked at
}

// ofSum gives that of some items together.
func (c *splitCount) ofSum(items rules.State) (size float64) {
	for _, part := range items {
		size += c.ofItem(part)
	}
	return size
}

// ofItem counts the item itself, and all that its richest move leads to.
func (c *splitCount) ofItem(part rules.Part) float64 {
	const mostMoves = 20_000 // an item that has more is large enough to count as too large
	key := shape.Key(part.Rep)
	if size, isBegun := c.sizes[key]; isBegun {
		return size
	}
	c.sizes[key] = 0
	richest := math.Inf(-1)
	// An error only ends the count early. It is for a search to report.
	_ = c.file.FirstMoves(c.ctx, rules.State{part}, mostMoves, func(move rules.Move) bool {
		c.moves++
		if c.moves > mostMoves {
			richest = 2 * c.most
		} else {
			richest = max(richest, c.ofSum(move.To))
		}
		return richest <= c.most
	})
	c.sizes[key] = math.Log10(1 + math.Pow(10, min(richest, 2*c.most)))
	return c.sizes[key]
}
