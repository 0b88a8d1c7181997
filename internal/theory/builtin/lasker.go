package builtin

import (
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// In Lasker's Nim a move takes stones or splits a heap. A position is one heap.
// A choice is the stones to take and the part to split off, of which one is 0.
//
// Splits change the values of Nim only at the heap 4k + 3, which splits into 1 and 4k + 2 with the value 4k + 3.
// So that heap takes the value 4k + 4, and leaves its own to the next.
func laskerTheory(loadedGame) *Theory {
	const perMove = 4
	return &Theory{
		Name:      "Lasker's rule",
		Statement: "A heap's Grundy value is its size, except that the values of 4k + 3 and 4k + 4 are exchanged.",
		Work:      overNaturals(1, func(sizes []float64) float64 { return perMove * sizes[0] * sizes[0] }),
		Value:     infallible(func(p Position) game.Value { return game.OfBigGrundy(laskerValue(p[0].BigInt())) }),
		Best:      oneMove(laskerMove),
		Any:       func(p Position) Choice { return ifLegal(eval.Sign(p[0]) > 0, choice(1, 0)) },
	}
}

// laskerValue exchanges 4k + 3 and 4k + 4. It is its own inverse, so it also gives the heap that has a value.
func laskerValue(n *big.Int) *big.Int {
	remainder := 2*n.Bit(1) + n.Bit(0) // by 4
	switch {
	case remainder == 3:
		return add(n, one)
	case remainder == 0 && n.Sign() > 0:
		return sub(n, one)
	}
	return n
}

func laskerMove(p Position, target *big.Int) Choice {
	n := p[0].BigInt()
	if left := laskerValue(target); less(left, n) {
		return choice(sub(n, left), 0)
	}
	// The one smaller value that no smaller heap has is 4k + 3, for the heap 4k + 3. To split off 1 gives it.
	return ifLegal(less(target, laskerValue(n)), choice(0, 1))
}
