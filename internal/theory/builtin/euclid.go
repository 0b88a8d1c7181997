package builtin

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
)

// euclid is the game in which a move subtracts a multiple of the smaller of two numbers from the larger.
// A position is the two numbers, and a choice is the amount to subtract.
//
// With a ratio between 1 and phi there is just one move, and it gives a ratio above phi, since phi - 1 is 1 / phi.
// From a ratio above phi, one of the two largest moves gives a ratio below phi again, or ends the game.
type euclid struct{ loadedGame }

func euclidTheory(loaded loadedGame) *Theory {
	g := euclid{loaded}
	return &Theory{
		Name: "the theorem of Cole and Davie",
		Statement: "The player to move wins exactly when the numbers are equal, " +
			"or the larger is more than the golden ratio times the smaller.",
		Work:     g.work,
		Value:    infallible(func(p Position) game.Value { return winsIf(g.wins(orderedPair(p))) }),
		Best:     oneMove(g.winningMove),
		Complete: true,
		Any: func(p Position) Choice {
			small, _ := orderedPair(p)
			return ifLegal(small.Sign() > 0, choice(small))
		},
	}
}

func orderedPair(p Position) (small, large *big.Int) { return ordered(p[0].BigInt(), p[1].BigInt()) }

// work follows Euclid's algorithm. A step with the quotient q passes through q positions, each with up to q moves.
func (g euclid) work(p Position) float64 {
	const (
		wordBits   = 60
		perBigWord = 100 // numbers that pass a word are far slower in a search
	)
	if _, ok := sizesOf(p, 2); !ok {
		return Outside
	}
	if hasHugeNumber(p) {
		return math.Inf(1)
	}
	work := 0.0
	small, large := orderedPair(p)
	for small.Sign() > 0 && work <= QuickWork {
		quotient, _ := new(big.Int).Div(large, small).Float64()
		slowness := 1 + small.BitLen()/wordBits*perBigWord
		work += quotient * (quotient + positionWork) * float64(slowness)
		small, large = g.mod(large, small), small
	}
	return work
}

func (g euclid) wins(small, large *big.Int) bool {
	return small.Sign() > 0 && (equal(small, large) || less(g.timesPhi(small), large))
}

func (g euclid) winningMove(p Position, _ *big.Int) Choice {
	small, large := orderedPair(p)
	if !g.wins(small, large) {
		return nil
	}
	left := g.mod(large, small)
	if g.wins(left, small) {
		// Stop one multiple short. The opponent's only move then hands over that winning position.
		left.Add(left, small)
	}
	return choice(sub(large, left))
}
