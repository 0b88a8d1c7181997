package misere

import (
	"context"
	"math/big"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// GenusBuilder finds the genus of sums that are too large to search.
//
// An exponent is the size of the Nim heap that makes some sum a loss. So it can be read from the quotient of the game's
// heaps together with enough Nim heaps.
type GenusBuilder struct {
	rules    Rules
	limits   game.Limits
	nimHeaps int // how many come before the game's own, from the heap of 0
	builder  *Builder
	grundy   []uint16 // of the game's heaps
}

// The numbers of Nim heaps that are tried run between these, and double.
const fewestNimHeaps, mostNimHeaps = 4, 256

// NewGenusBuilder makes one for a game.
func NewGenusBuilder(rules Rules, limits game.Limits) *GenusBuilder {
	g := &GenusBuilder{rules: rules, limits: limits}
	g.useNimHeaps(fewestNimHeaps)
	return g
}

func (g *GenusBuilder) useNimHeaps(count int) {
	withNim := g.rules
	withNim.firstOfCode = count
	var renumbered []int
	withNim.Moves = func(ctx context.Context, n int, visit func(parts []int)) error {
		if n < count {
			for smaller := range n {
				visit([]int{smaller})
			}
			return nil
		}
		return g.rules.Moves(ctx, n-count, func(parts []int) {
			renumbered = renumbered[:0]
			for _, part := range parts {
				renumbered = append(renumbered, part+count)
			}
			visit(renumbered)
		})
	}
	g.nimHeaps = count
	g.builder = NewBuilder(withNim, g.limits)
}

// Genus gives that of a sum of heaps, if it follows from the heaps up to the largest. It fails as Builder.Extend does.
func (g *GenusBuilder) Genus(
	ctx context.Context, heaps []*big.Int, largest int, mostWork int64,
) (genus Genus, known bool, err error) {
	for genus.Exponents == nil {
		if err := g.builder.Extend(ctx, largest+g.nimHeaps, mostWork); err != nil {
			return Genus{}, false, err
		}
		quotient := g.builder.Quotient()
		var numbers []*big.Int
		for _, n := range heaps {
			numbers = append(numbers, new(big.Int).Add(n, big.NewInt(int64(g.nimHeaps))))
		}
		if !quotient.Covers(numbers...) {
			return Genus{}, false, nil
		}
		genus.Exponents = exponentsOf(quotient.ElementOf(numbers...), quotient.Monoid, quotient.Heaps[:g.nimHeaps])
		if genus.Exponents == nil && g.nimHeaps == mostNimHeaps {
			return Genus{}, false, nil
		}
		if genus.Exponents == nil {
			g.useNimHeaps(2 * g.nimHeaps)
		}
	}
	genus.Grundy, known, err = g.grundyValue(ctx, heaps)
	return genus, known, err
}

// exponentsOf gives those of an element, or nil if one is beyond the Nim heaps whose elements are given.
func exponentsOf(x Element, m *Monoid, nimHeaps []Element) (exponents []int) {
	// Adding heaps of 2 leads into a cycle within as many steps as there are elements.
	for range m.Order() + 2 {
		exponent := slices.IndexFunc(nimHeaps, func(nim Element) bool { return m.IsP(m.Times(x, nim)) })
		if exponent < 0 {
			return nil
		}
		exponents = append(exponents, exponent)
		x = m.Times(x, nimHeaps[2])
	}
	return trimmed(exponents)
}

// grundyValue gives that of a sum, from the values of the heaps that the quotient has computed, and their period.
func (g *GenusBuilder) grundyValue(ctx context.Context, heaps []*big.Int) (sum int, known bool, err error) {
	var seen bitset.BitSet
	for len(g.grundy) < len(g.builder.found.Heaps)-g.nimHeaps {
		err := g.rules.Moves(ctx, len(g.grundy), func(parts []int) {
			var option uint16
			for _, part := range parts {
				option ^= g.grundy[part]
			}
			seen.Set(uint(option))
		})
		if err != nil {
			return 0, false, err
		}
		g.grundy = append(g.grundy, uint16(mex(&seen)))
	}
	period := g.rules.periodOf(g.grundy)
	for _, n := range heaps {
		index := heap.Size(n)
		if index >= len(g.grundy) && period == nil {
			return 0, false, nil
		}
		if index >= len(g.grundy) {
			index = period.Reduce(n)
		}
		sum ^= int(g.grundy[index])
	}
	return sum, true, nil
}
