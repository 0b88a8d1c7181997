package misere

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// GenusBuilder finds the genus of sums of heaps that are too large to search.
//
// An exponent is the size of the one Nim heap that makes a sum, with some Nim heaps of 2, a loss. So it finds the set
// of positions that are lost beside a Nim heap of 0, of 1, and so on. A move in that heap is an exit, in the sense of
// grow.go, to one of the sets before. The quotient with any number of such heaps would not do: it is often infinite.
type GenusBuilder struct {
	rules  Rules
	levels *Builder // of the Nim heaps up to 2, and then the game's; only its levels are used
	grundy []uint16 // of the game's heaps that have a level
}

// The heaps of GenusBuilder.levels.
const (
	nimTwo    = 2
	firstHeap = 3 // the game's heap 0
)

// NewGenusBuilder makes one for a game.
func NewGenusBuilder(rules Rules, limits game.Limits) *GenusBuilder {
	var renumbered []int
	moves := func(ctx context.Context, n int, visit func(parts []int)) error {
		if n < firstHeap {
			for smaller := range n {
				visit([]int{smaller})
			}
			return nil
		}
		return rules.Moves(ctx, n-firstHeap, func(parts []int) {
			renumbered = renumbered[:0]
			for _, part := range parts {
				renumbered = append(renumbered, part+firstHeap)
			}
			visit(renumbered)
		})
	}
	return &GenusBuilder{rules: rules, levels: NewBuilder(Rules{Moves: moves, WorkPerMove: rules.WorkPerMove}, limits)}
}

// Genus gives that of a sum of heaps, if it follows from the heaps up to the largest. It fails as Builder.Extend does.
func (g *GenusBuilder) Genus(
	ctx context.Context, heaps []*big.Int, largest int, mostWork int64,
) (genus Genus, known bool, err error) {
	g.levels.meter.start(ctx, mostWork)
	for nimHeaps := 1; ; {
		lost, err := g.lostBeside(nimHeaps)
		if err != nil {
			return Genus{}, false, err
		}
		alike, areAlike := g.standIns(heaps, g.kindsOfHeaps(lost))
		sameValue, haveValues := g.standIns(heaps, g.grundy)
		if !areAlike || !haveValues {
			if len(g.grundy) > largest {
				return Genus{}, false, nil
			}
			if err := g.addHeaps(ctx, largest); err != nil {
				return Genus{}, false, err
			}
			continue
		}
		genus.Exponents = g.exponents(lost, alike)
		if genus.Exponents == nil {
			nimHeaps++
			continue
		}
		for _, n := range sameValue {
			genus.Grundy ^= int(g.grundy[n])
		}
		return genus, true, nil
	}
}

// addHeaps gives levels to a quarter as many heaps again, so that a period is not sought too often.
func (g *GenusBuilder) addHeaps(ctx context.Context, largest int) error {
	var seen bitset.BitSet
	for last := min(largest, len(g.grundy)+len(g.grundy)/4); len(g.grundy) <= last; {
		if err := g.levels.addLevels(firstHeap + len(g.grundy)); err != nil {
			return err
		}
		err := g.rules.Moves(ctx, len(g.grundy), func(parts []int) {
			var option uint16
			for _, part := range parts {
				option ^= g.grundy[part]
			}
			seen.Set(uint(option))
		})
		if err != nil {
			return err
		}
		g.grundy = append(g.grundy, uint16(mex(&seen)))
	}
	return nil
}

// lostBeside gives the positions that are lost beside each of the first few Nim heaps.
func (g *GenusBuilder) lostBeside(nimHeaps int) (lost []setID, err error) {
	for size := range nimHeaps {
		exits := lost
		if size == 0 {
			exits = []setID{emptyPosition}
		}
		next, _, err := g.levels.top.lost(exits)
		if err != nil {
			return nil, err
		}
		lost = append(lost, next)
	}
	return lost, nil
}

// shift is level.shift for each of some sets, by a heap of g.levels.
func (g *GenusBuilder) shift(sets []setID, n int) []setID {
	shifted := slices.Clone(sets)
	if level := g.levels.levelOf[n]; level != 0 {
		for i, id := range sets {
			shifted[i] = g.levels.top.shift(id, level)
		}
	}
	return shifted
}

// kindsOfHeaps numbers the game's heaps. Two have one number if they are indistinguishable in all of some sets.
// The periodicity theorem holds for these numbers as it does for elements.
func (g *GenusBuilder) kindsOfHeaps(lost []setID) (kinds []uint16) {
	numbers := map[string]uint16{}
	for n := range g.grundy {
		key := fmt.Sprint(g.shift(lost, firstHeap+n))
		if _, found := numbers[key]; !found {
			numbers[key] = uint16(len(numbers))
		}
		kinds = append(kinds, numbers[key])
	}
	return kinds
}

// standIns gives, for each of some heaps, one that has a level and the same value: itself, or one that a period gives.
func (g *GenusBuilder) standIns(heaps []*big.Int, values []uint16) (standIns []int, found bool) {
	period := g.rules.periodOf(values)
	for _, n := range heaps {
		index := heap.Size(n)
		if index >= len(values) && period == nil {
			return nil, false
		}
		if index >= len(values) {
			index = period.Reduce(n)
		}
		standIns = append(standIns, index)
	}
	return standIns, true
}

// exponents gives those of a sum of one heap or more, or nil if one is beyond the Nim heaps whose sets are given.
func (g *GenusBuilder) exponents(lost []setID, heaps []int) (exponents []int) {
	for _, n := range heaps {
		lost = g.shift(lost, firstHeap+n)
	}
	// Adding heaps of 2 takes each set into a cycle, within as many steps as there are sets.
	for len(exponents) < len(g.levels.top.sets)+2 {
		exponent := slices.IndexFunc(lost, g.levels.top.hasEmptyPosition)
		if exponent < 0 {
			return nil
		}
		exponents = append(exponents, exponent)
		lost = g.shift(lost, nimTwo)
	}
	return trimmed(exponents)
}
