// Package heap computes the Grundy sequences of games that are played on heaps,
// and proves their periods.
//
// sequence.go chooses a method as it goes: dense.go looks at all the ways to
// split a heap, sparse.go, guess.go and verify.go at few, triples.go takes three-way
// splits, and takes.go games with no split. The inner loops are in kernel.go,
// with twins in assembly.
package heap

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Game says what a move may do to a heap.
type Game struct {
	// Leaves[p] lists, in order, the numbers of tokens that a move may take, leaving p heaps that are not empty.
	Leaves [4][]int
	// Unequal forbids leaving two equal heaps.
	Unequal bool
	// Squares lets a move take any square, and do nothing else.
	Squares bool
	// Outcomes asks only who wins: a value is 1 for a win. Misere implies it. Both are for games with no split.
	Outcomes, Misere bool
}

// GrundysGame splits a heap into two unequal ones.
var GrundysGame = Game{Leaves: [4][]int{2: {0}}, Unequal: true}

// Subtraction takes one of some positive amounts.
func Subtraction(takes []int) Game {
	takes = slices.Compact(slices.Sorted(slices.Values(takes)))
	return Game{Leaves: [4][]int{takes, takes}}
}

// LooksLikeCode reports whether a word is meant as a code, even if it is a bad one.
func LooksLikeCode(word string) bool {
	return regexp.MustCompile(`^(\d+\.\w*|[cC]?\.\d\w*|[cC]?\.[0-9a-fA-F]+)$`).MatchString(word) && !strings.HasSuffix(word, ".py")
}

// Parse reads an octal or hexadecimal code, such as 0.77, .137 or 0.3f. Bit p of
// the k-th digit after the point lets a move take k tokens and leave p heaps.
func Parse(code string) (g Game, err error) {
	point := strings.IndexByte(code, '.')
	bad := func(at int, format string, args ...any) *diag.Error {
		return diag.Inputf(format, args...).At(diag.Place{Source: code, Column: at + 1})
	}
	if point < 0 || point > 1 {
		return g, bad(0, "a code has one digit at most before its point").Fixf("write it as in 0.77 or 4.07")
	}
	for at, letter := range strings.ToLower(code) {
		digit, take := strings.IndexRune("0123456789abcdef", letter), max(at-point, 0)
		switch {
		case at == point:
			continue
		case digit < 0:
			return g, bad(at, "%c is not a digit of a code", letter).Fixf("use 0 to 7 or, for splits in three, up to f")
		case take == 0 && digit&3 != 0:
			return g, bad(at, "a move that takes nothing must split its heap").Fixf("put 0, 4, 8 or c before the point")
		}
		for parts := range g.Leaves {
			if digit>>parts&1 != 0 {
				g.Leaves[parts] = append(g.Leaves[parts], take)
			}
		}
	}
	return g, nil
}

// String names the game exactly: equal games have equal names.
func (g Game) String() string {
	var name string
	switch {
	case g.Squares:
		name = "subtract-a-square"
	case g.Unequal:
		name = "grundys-game"
	case g.isSubtraction():
		name = "subtraction " + strings.ReplaceAll(strings.Trim(fmt.Sprint(g.Leaves[1]), "[]"), " ", ",")
	default:
		digits := make([]int, g.reach()+1)
		for parts, takes := range g.Leaves {
			for _, take := range takes {
				digits[take] |= 1 << parts
			}
		}
		for take, digit := range digits {
			name += fmt.Sprintf("%x", digit)
			if take == 0 {
				name += "."
			}
		}
	}
	if g.Misere {
		return name + ", misere"
	}
	if g.Outcomes {
		return name + ", outcomes"
	}
	return name
}

// Splits reports whether a move may leave more than one heap.
func (g Game) Splits() bool { return g.Leaves[2] != nil || g.Leaves[3] != nil }

func (g Game) isSubtraction() bool {
	return !g.Splits() && g.Leaves[1] != nil && slices.Equal(g.Leaves[0], g.Leaves[1])
}

// reach is the most tokens that a move takes.
func (g *Game) reach() (most int) {
	for _, takes := range g.Leaves {
		if len(takes) > 0 {
			most = max(most, takes[len(takes)-1])
		}
	}
	return most
}

// leavesNone reports whether a move can take a whole heap.
func (g *Game) leavesNone(n int) bool {
	if root := int(math.Sqrt(float64(n))); g.Squares {
		return n > 0 && root*root == n
	}
	_, found := slices.BinarySearch(g.Leaves[0], n)
	return found
}

// window gives how many of the last of some values must have occurred before
// to prove a period, or false if no theorem applies.
//
// With no split, a heap's value follows from the reach of values before it.
// With splits into at most s heaps: if G(n + p) = G(n) for e <= n < s(e + p) - p + reach,
// then that holds for every n >= e (Guy and Smith), since any larger heap's
// every move leaves a part of e + p or more. The theorem needs e >= 1, as a part is never empty.
func (g Game) window(count int) (int, bool) {
	parts := 1
	if g.Leaves[3] != nil {
		parts = 3
	} else if g.Leaves[2] != nil {
		parts = 2
	}
	// With w values matching, e + p = count - w.
	return count - (count-g.reach())/parts + 1, !g.Unequal && !g.Squares && count > g.reach()+parts
}

// takes lists the amounts, up to a heap's size, that leave one heap.
func (g Game) takes(most int) []int {
	if !g.Squares {
		return g.Leaves[1]
	}
	squares := make([]int, int(math.Sqrt(float64(most))))
	for i := range squares {
		squares[i] = (i + 1) * (i + 1)
	}
	return squares
}
