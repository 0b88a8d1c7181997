package builtin

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// multiplication is the game in which a move multiplies a product by 2 to 9, and whoever reaches a target wins.
// A position is the product and the target. It has so few moves that they are listed.
type multiplication struct {
	loadedGame
	strict bool // the product must pass the target
}

func multiplicationTheory(loaded loadedGame) *Theory {
	strict := parameter(loaded.file, "strict")
	if strict != eval.True && strict != eval.False {
		return nil
	}
	g := multiplication{loaded, strict == eval.True}
	return &Theory{
		Name: "the rule of 18",
		Statement: "A product from which a 9 reaches the target wins. " +
			"One from which even a 2 gives such a product loses. " +
			"These zones alternate, each pair 18 times as far from the target.",
		Work:  overNaturals(2, multiplicationWork),
		Value: infallible(g.value),
	}
}

func multiplicationWork(sizes []float64) float64 {
	const (
		largestSearched = 1e18
		primes          = 4 // 2, 3, 5 and 7; a product is known by the power of each
		margin          = 3
	)
	product, target := sizes[0], sizes[1]
	if product == 0 {
		return Outside
	}
	if target > largestSearched {
		return math.Inf(1)
	}
	return math.Pow(math.Log(target/product+1)+margin, primes)
}

// value goes back from the end of the game through the zones, until it comes to the product.
// The winner always multiplies by 9, to end the game, and the loser by 2, to put that off.
func (g multiplication) value(p Position) game.Value {
	product := p[0].BigInt()
	lastInPlay := p[1].BigInt() // the largest product that does not end the game
	if !g.strict {
		lastInPlay = sub(lastInPlay, one)
	}
	// room is the largest factor that does not end it. Only a positive one matters, so it may be rounded toward zero.
	room, _ := g.arithmetic().QuoRem(lastInPlay, product)
	nine := big.NewInt(9)
	wins := false
	for room.Sign() > 0 {
		g.check()
		wins = !wins
		if wins {
			room.Div(room, nine)
		} else {
			room.Div(room, two)
		}
	}
	return winsIf(wins)
}
