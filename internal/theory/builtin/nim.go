package builtin

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
)

// The Grundy value of some Nim heaps is their nim-sum. To bring that to a target by changing one heap, the heap must
// become the nim-sum of itself, the old sum and the target. That is a move if it makes the heap smaller.

// neededSizes gives the index of each heap, and the size that it would need for the nim-sum to be a target.
func neededSizes(heaps []*big.Int, target *big.Int) iter.Seq2[int, *big.Int] {
	return func(yield func(int, *big.Int) bool) {
		change := numbers.NimSum(numbers.NimSum(heaps...), target)
		for i, heap := range heaps {
			if !yield(i, numbers.NimSum(heap, change)) {
				return
			}
		}
	}
}

// valueAsNim makes the Value function of a game whose positions amount to some Nim heaps.
func valueAsNim(heaps func(Position) []*big.Int) func(context.Context, Position) (game.Value, error) {
	return infallible(func(p Position) game.Value { return game.OfBigGrundy(numbers.NimSum(heaps(p)...)) })
}

// nimWork is for a search in which a position has a move for each stone, and each move copies the heaps.
func nimWork(sizes []float64) float64 {
	return positionsWithin(sizes) * (sum(sizes)/2 + positionWork) * float64(len(sizes))
}

// In Nim a position is the heaps. A choice is the stones to take, and the number of the heap from 1.
func nimTheory(g loadedGame) *Theory {
	if g.misere() {
		return misereNimTheory()
	}
	return &Theory{
		Name: "Bouton's theorem",
		Statement: "The player to move loses exactly when the nim-sum of the heaps, " +
			"their binary sum with no carries, is 0.",
		Work:     overNaturals(anyCount, nimWork),
		Value:    valueAsNim(numbersOf),
		Best:     func(p Position, target *big.Int) iter.Seq[Choice] { return nimMoves(p, target, anyHeap) },
		Complete: true,
		Any:      takeOne,
		Heaps:    numbersOf,
	}
}

const anyHeap = -1

// nimMoves gives the moves to a nim-sum that take from the heap with some index, or from anyHeap.
func nimMoves(p Position, target *big.Int, from int) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		heaps := numbersOf(p)
		for i, needed := range neededSizes(heaps, target) {
			isMove := less(needed, heaps[i]) && (from == anyHeap || from == i)
			if isMove && !yield(choice(sub(heaps[i], needed), i+1)) {
				return
			}
		}
	}
}

// In misère Nim a heap is large if it has 2 stones or more. With no large heap every move takes one whole heap,
// so an odd number of heaps loses. With one, the player to move can leave such a number. That position has a nim-sum
// other than 0, so the winner of normal play is the one who reaches it, and plays as usual until then.
func misereNimTheory() *Theory {
	return &Theory{
		Name: "Bouton's theorem for misère play",
		Statement: "While some heap has 2 or more, the player to move loses exactly when the nim-sum is 0. " +
			"After that, exactly when it is 1.",
		Work:     overNaturals(anyCount, nimWork),
		Value:    infallible(misereNimValue),
		Best:     misereNimMoves,
		Complete: true,
		Any:      takeOne,
		Reason: func(p Position) string {
			return fmt.Sprintf("Here the nim-sum is %v, and the heaps of 2 or more number %d.",
				numbers.NimSum(numbersOf(p)...), len(largeHeaps(p)))
		},
	}
}

func largeHeaps(p Position) (indices []int) {
	for i, heap := range p {
		if less(one, heap.BigInt()) {
			indices = append(indices, i)
		}
	}
	return indices
}

func misereNimValue(p Position) game.Value {
	sumIsZero := numbers.NimSum(numbersOf(p)...).Sign() == 0
	if len(largeHeaps(p)) == 0 {
		return winsIf(sumIsZero)
	}
	return winsIf(!sumIsZero)
}

func misereNimMoves(p Position, _ *big.Int) iter.Seq[Choice] {
	large := largeHeaps(p)
	switch len(large) {
	case 0:
		return nimMoves(p, one, anyHeap)
	case 1:
		return nimMoves(p, one, large[0])
	}
	return nimMoves(p, zero, anyHeap)
}

// In Staircase Nim a position is the coins on each step. A choice is the coins to move, and their step from 1.
func staircaseTheory(loadedGame) *Theory {
	return &Theory{
		Name: "the staircase rule",
		Statement: "Coins that are moved on to an odd step can be moved straight on. " +
			"So the game is Nim with the odd steps as its heaps.",
		Work:     overNaturals(anyCount, staircaseWork),
		Value:    valueAsNim(oddSteps),
		Best:     staircaseMoves,
		Complete: true,
		Any:      takeOne,
		Heaps:    oddSteps,
	}
}

// staircaseWork allows for the coins that come down to each step from above.
func staircaseWork(sizes []float64) float64 {
	for i := len(sizes) - 2; i >= 0; i-- {
		sizes[i] += sizes[i+1] / 2
	}
	return nimWork(sizes)
}

// oddSteps gives the coins on steps 1, 3, 5 and so on.
func oddSteps(p Position) (heaps []*big.Int) {
	for i := 0; i < len(p); i += 2 {
		heaps = append(heaps, p[i].BigInt())
	}
	return heaps
}

// staircaseMoves has more than Nim's moves, since an odd step can also grow, by coins from the step above.
func staircaseMoves(p Position, target *big.Int) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		heaps := oddSteps(p)
		for i, needed := range neededSizes(heaps, target) {
			step := 2*i + 1
			above := zero
			if step < len(p) {
				above = p[step].BigInt()
			}
			var c Choice
			switch gain := sub(needed, heaps[i]); {
			case gain.Sign() < 0:
				c = choice(sub(heaps[i], needed), step)
			case gain.Sign() > 0 && !less(above, gain):
				c = choice(gain, step+1)
			}
			if c != nil && !yield(c) {
				return
			}
		}
	}
}

// In Turning Turtles a position is a string of H and T. A choice is the place of a head from 1, and another place to
// its left or 0. That lowers the Nim heap of the first place to the second. If a head is there already, the move turns
// it to a tail, which comes to the same, since two equal heaps cancel.
func turtlesTheory(loadedGame) *Theory {
	return &Theory{
		Name:      "the turning rule",
		Statement: "A head in place n plays as a Nim heap of n stones.",
		Work:      overText("HT", turtlesWork),
		Value:     valueAsNim(headPlaces),
		Best:      turtlesMoves,
		Complete:  true,
		Any: func(p Position) Choice {
			i := strings.IndexByte(p[0].Str(), 'H')
			return ifLegal(i >= 0, choice(i+1, 0))
		},
		Heaps: headPlaces,
	}
}

func turtlesWork(coins string) float64 {
	const perMove = 5
	return power(2, len(coins)) * float64(len(coins)*len(coins)*perMove)
}

func headPlaces(p Position) (places []*big.Int) {
	for i, coin := range []byte(p[0].Str()) {
		if coin == 'H' {
			places = append(places, bigOf(i+1))
		}
	}
	return places
}

func turtlesMoves(p Position, target *big.Int) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		heads := headPlaces(p)
		for i, other := range neededSizes(heads, target) {
			if less(other, heads[i]) && !yield(choice(heads[i], other)) {
				return
			}
		}
	}
}
