package builtin

import (
	"math/big"
	"slices"
)

// In Chomp a position is the length of each row, from the top. A choice is the row and the column of a bite, from 1.
// Only a few shapes are settled. X is the poisoned square.
//
//	two arms    X # # #      two rows    X # # #      as tall as wide    X # #
//	            #                        # # #                           # # #
//	            #                                                        # #
func chompTheory(loadedGame) *Theory {
	t := &Theory{
		Name: "the rules for two rows and for two arms",
		Statement: "Two rows lose exactly when the top is one longer. " +
			"A bar of two thin arms loses exactly when they are equal, " +
			"so any bar that is as tall as it is wide, and has more than those arms, wins.",
		Work: chompWork,
		Any: func(p Position) Choice {
			width := p[0].BigInt()
			return ifLegal(less(one, width), choice(1, width))
		},
	}
	return t.decidedBy(func(p Position) Choice {
		bite, _ := winningBite(p)
		return bite
	})
}

func chompWork(p Position) float64 {
	sizes, ok := sizesOf(p, anyCount)
	if !ok {
		return Outside
	}
	if _, settled := winningBite(p); !settled {
		return Outside
	}
	// Only the positions whose rows are in order can occur.
	positions := positionsWithin(sizes)
	for i, size := range sizes {
		positions /= min(float64(i+1), size+1)
	}
	return positions * sum(sizes) * float64(len(sizes))
}

// winningBite gives one, or nil in a lost position, if the shape is settled.
func winningBite(p Position) (bite Choice, settled bool) {
	rows := numbersOf(p)
	if !slices.IsSortedFunc(rows, func(a, b *big.Int) int { return b.Cmp(a) }) {
		return nil, false
	}
	rows = slices.DeleteFunc(rows, func(row *big.Int) bool { return row.Sign() == 0 })
	if len(rows) == 0 {
		return nil, false
	}
	width, height := rows[0], bigOf(len(rows))
	switch {
	case len(rows) == 1 || equal(rows[1], one):
		return evenArms(width, height), true
	case equal(width, height):
		return choice(2, 2), true // which leaves two equal arms
	case len(rows) == 2:
		return makeTopOneLonger(rows[0], rows[1]), true
	}
	return nil, false
}

// evenArms cuts the longer arm down to the other. The arms are two Nim heaps.
func evenArms(width, height *big.Int) Choice {
	switch {
	case less(height, width):
		return choice(1, add(height, one))
	case less(width, height):
		return choice(add(width, one), 1)
	}
	return nil
}

// makeTopOneLonger is for two rows. Every bite spoils that shape, and from every other shape one bite restores it.
func makeTopOneLonger(top, bottom *big.Int) Choice {
	switch {
	case equal(top, bottom):
		return choice(2, bottom)
	case less(add(bottom, one), top):
		return choice(1, add(bottom, two))
	}
	return nil
}
