package builtin

import (
	"fmt"
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// fibonacci is the game in which a move takes at most twice as many stones as the one before.
// A position is the heap, and the most that may be taken. A choice is the stones to take.
//
// Write the heap as a sum of Fibonacci numbers, no two of them neighbours. Each term is more than twice the one below.
// So whoever takes the least term leaves the next out of reach. Whoever takes less leaves a least term within reach.
type fibonacci struct{ loadedGame }

func fibonacciTheory(loaded loadedGame) *Theory {
	g := fibonacci{loaded}
	t := &Theory{
		Name: "Whinihan's theorem",
		Statement: "Write the heap as a sum of Fibonacci numbers, no two of them neighbours. " +
			"The player to move wins exactly when they may take the smallest, and wins by taking it.",
		Work:   overNaturals(2, fibonacciWork),
		Any:    func(p Position) Choice { return ifLegal(eval.Sign(p[0]) > 0 && eval.Sign(p[1]) > 0, choice(1)) },
		Reason: g.reason,
	}
	return t.decidedBy(g.winningMove)
}

func fibonacciWork(sizes []float64) float64 {
	heap := sizes[0]
	usualMoves := heap / 6
	return heap * heap * (usualMoves + positionWork)
}

// leastTerm gives the least term of that sum, for a positive n. The sum always takes the largest number that fits.
func (g fibonacci) leastTerm(n *big.Int) *big.Int {
	term, next := big.NewInt(1), big.NewInt(2)
	for !less(n, next) {
		g.check()
		term, next = next, add(term, next)
	}
	for !equal(n, term) {
		g.check()
		if less(term, n) {
			n = sub(n, term)
		}
		term, next = sub(next, term), term
	}
	return term
}

func (g fibonacci) winningMove(p Position) Choice {
	heap, most := p[0].BigInt(), p[1].BigInt()
	if heap.Sign() == 0 {
		return nil
	}
	take := g.leastTerm(heap)
	return ifLegal(!less(most, take), choice(take))
}

func (g fibonacci) reason(p Position) string {
	heap, most := p[0].BigInt(), p[1].BigInt()
	if heap.Sign() == 0 {
		return ""
	}
	return fmt.Sprintf("Here the smallest is %v, and the player may take up to %v.", g.leastTerm(heap), most)
}
