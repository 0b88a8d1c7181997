package builtin

import (
	"fmt"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// bash is the game in which a move takes 1 to m stones. A position is the heap and m. A choice is the stones to take.
//
// A move can reach every other remainder by m + 1, but never the same one. So the Grundy value is that remainder.
// In misère play the aim is to leave the last stone, which moves the lost positions up by 1.
type bash struct{ loadedGame }

func bashTheory(loaded loadedGame) *Theory {
	g := bash{loaded}
	lostWhen := "m + 1 divides the heap"
	if g.misere() {
		lostWhen = "the heap leaves 1 on division by m + 1"
	}
	return &Theory{
		Name: "Bachet's rule",
		Statement: "Any move can be answered so that the two take m + 1 together. " +
			"So the player to move loses exactly when " + lostWhen + ".",
		Work:     overNaturals(2, bashWork),
		Value:    infallible(g.value),
		Best:     oneMove(g.moveTo),
		Complete: true,
		Any:      func(p Position) Choice { return ifLegal(eval.Sign(p[0]) > 0, choice(1)) },
		Reason:   g.reason,
	}
}

func bashWork(sizes []float64) float64 {
	heap, most := sizes[0], sizes[1]
	if most == 0 {
		return Outside
	}
	return heap * (min(heap, most) + positionWork)
}

// excess gives how far the heap is above the nearest size that leaves a given remainder by m + 1.
func (g bash) excess(p Position, remainder *big.Int) *big.Int {
	heap, most := p[0].BigInt(), p[1].BigInt()
	return g.mod(sub(heap, remainder), add(most, one))
}

func (g bash) value(p Position) game.Value {
	if g.misere() {
		return winsIf(g.excess(p, one).Sign() != 0)
	}
	return game.OfBigGrundy(g.excess(p, zero))
}

func (g bash) moveTo(p Position, target *big.Int) Choice {
	heap, most := p[0].BigInt(), p[1].BigInt()
	if less(most, target) { // no heap has so large a value
		return nil
	}
	remainder := target
	if g.misere() {
		remainder = one
	}
	take := g.excess(p, remainder)
	return ifLegal(take.Sign() > 0 && !less(heap, take), choice(take))
}

func (g bash) reason(p Position) string {
	divisor := add(p[1].BigInt(), one)
	return fmt.Sprintf("Here %v leaves %v on division by %v.", p[0].BigInt(), g.excess(p, zero), divisor)
}
