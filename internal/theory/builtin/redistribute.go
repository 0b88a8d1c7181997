package builtin

import (
	"math/big"
	"slices"
)

// In Redistribute a move takes stones from a pile, and may share some of its rest among the other piles.
// A position is the piles, and a choice is the piles after the move.
//
// Where the piles pair off equally, the second player copies each move in the twin piles, and wins.
func redistributeTheory(loadedGame) *Theory {
	t := &Theory{
		Name: "the pairing rule",
		Statement: "The player to move loses exactly when the piles pair off equally. " +
			"Otherwise the largest pile has enough stones to level the rest.",
		Work: overNaturals(anyCount, redistributeWork),
		Any:  lowerOne,
	}
	return t.decidedBy(pairPiles)
}

func redistributeWork(sizes []float64) float64 {
	const perMove = 30
	sizes = slices.DeleteFunc(sizes, func(size float64) bool { return size == 0 })
	stones := sum(sizes) / 2 // in a usual position
	ways := 1.0              // to share them out among the piles
	for i := range sizes {
		ways *= (stones + float64(i) + 1) / float64(i+1)
	}
	return ways * ways * perMove
}

// pairPiles gives a move after which the piles pair off, or nil if they do already.
//
// The largest pile raises every second one of the others to its neighbour in size. If that leaves the smallest alone,
// it keeps enough to pair with that. The gaps that it fills do not overlap, so it has stones enough, and some to take.
func pairPiles(p Position) Choice {
	piles := numbersOf(p)
	var bySize []int // the indices of the piles that are not empty
	for i, pile := range piles {
		if pile.Sign() > 0 {
			bySize = append(bySize, i)
		}
	}
	slices.SortStableFunc(bySize, func(a, b int) int { return piles[a].Cmp(piles[b]) })
	if arePaired(piles, bySize) {
		return nil
	}
	largest := bySize[len(bySize)-1]
	others := bySize[:len(bySize)-1]
	piles[largest] = zero
	if len(others)%2 == 1 {
		piles[largest] = piles[others[0]]
		others = others[1:]
	}
	for pair := range slices.Chunk(others, 2) {
		piles[pair[0]] = piles[pair[1]]
	}
	return choice(piles)
}

func arePaired(piles []*big.Int, bySize []int) bool {
	for pair := range slices.Chunk(bySize, 2) {
		if len(pair) < 2 || !equal(piles[pair[0]], piles[pair[1]]) {
			return false
		}
	}
	return true
}
