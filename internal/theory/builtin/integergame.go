package builtin

import (
	"fmt"
	"iter"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
)

// In the Integer Game a move erases a digit, and must leave a sum that is a multiple of 3.
// A position is a string of digits, and a choice is the place of one, from 1.
//
// Every game from a position is equally long, so the Grundy value is 1 if that length is odd, and 0 if it is even.
func integerGameTheory(loadedGame) *Theory {
	return &Theory{
		Name: "counting the moves",
		Statement: "After the first move the sum is a multiple of 3, so only the digits 0, 3, 6 and 9 can go, " +
			"one by one. Every game from here is equally long, and its length decides.",
		Work: overText(decimalDigits, func(s string) float64 { return power(2, len(s)) * float64(len(s)*len(s)) }),
		Value: infallible(func(p Position) game.Value {
			length := integerGameLength(p)
			value := game.OfGrundy(length % 2)
			value.Remoteness = length
			return value
		}),
		Best: func(p Position, target *big.Int) iter.Seq[Choice] {
			afterAnyMove := big.NewInt((integerGameLength(p) + 1) % 2)
			if !equal(target, afterAnyMove) {
				return func(func(Choice) bool) {}
			}
			return erasures(p)
		},
		Complete: true,
		Any: func(p Position) Choice {
			for c := range erasures(p) {
				return c
			}
			return nil
		},
		Reason: func(p Position) string { return fmt.Sprintf("Here that length is %d.", integerGameLength(p)) },
	}
}

func remainderBy3(digit byte) int { return int(digit-'0') % 3 }

// countRemainders gives how many digits leave each remainder by 3, and the remainder of their sum.
func countRemainders(p Position) (counts [3]int64, ofSum int) {
	for _, digit := range []byte(p[0].Str()) {
		counts[remainderBy3(digit)]++
		ofSum = (ofSum + remainderBy3(digit)) % 3
	}
	return counts, ofSum
}

// erasures gives the legal moves: those of the digits that leave the same remainder as the sum.
func erasures(p Position) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		_, ofSum := countRemainders(p)
		for i, digit := range []byte(p[0].Str()) {
			if remainderBy3(digit) == ofSum && !yield(choice(i+1)) {
				return
			}
		}
	}
}

func integerGameLength(p Position) int64 {
	counts, ofSum := countRemainders(p)
	switch {
	case ofSum == 0:
		return counts[0]
	case counts[ofSum] > 0:
		return 1 + counts[0]
	}
	return 0
}
