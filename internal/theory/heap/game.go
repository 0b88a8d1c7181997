package heap

import (
	"math"
	"slices"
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

// Subtraction gives the game in which a move takes one of some positive amounts.
func Subtraction(takes []int) Game {
	takes = slices.Compact(slices.Sorted(slices.Values(takes)))
	return Game{Leaves: [4][]int{0: takes, 1: takes}}
}

// Splits reports whether a move may leave more than one heap.
func (g Game) Splits() bool { return g.Leaves[2] != nil || g.Leaves[3] != nil }

func (g Game) isSubtraction() bool {
	return !g.Splits() && g.Leaves[1] != nil && slices.Equal(g.Leaves[0], g.Leaves[1])
}

// mostTaken is the most tokens that a move takes.
func (g *Game) mostTaken() (most int) {
	for _, takes := range g.Leaves {
		if len(takes) > 0 {
			most = max(most, takes[len(takes)-1])
		}
	}
	return most
}

// mostParts is the most heaps that a move leaves. It is 1 in any game with no split.
func (g *Game) mostParts() int {
	switch {
	case g.Leaves[3] != nil:
		return 3
	case g.Leaves[2] != nil:
		return 2
	}
	return 1
}

// canTakeAll reports whether a move can take the whole of heap n.
func (g *Game) canTakeAll(n int) bool {
	if g.Squares {
		root := int(math.Sqrt(float64(n)))
		return n > 0 && root*root == n
	}
	_, found := slices.BinarySearch(g.Leaves[0], n)
	return found
}

// takes lists, in order, the amounts that a move may take to leave one heap. It may omit those above most.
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

// proofWindow gives how many of the last of count values must have occurred before, to prove a period.
// It reports false if no theorem applies.
//
// The theorem is Guy and Smith's. Let a move take at most t tokens and leave at most s heaps, and let e >= 1.
// If G(n + p) = G(n) for e <= n < s(e + p) - p + t, then that holds for every n >= e. For every move from a larger
// heap leaves a part of e + p or more, and that part can be made smaller by p with no change of value.
// It needs e >= 1 so that the part does not become empty.
//
// It does not hold for the squares, which have no bound t, nor where equal parts are forbidden, since making one part
// smaller could make the two equal.
func (g Game) proofWindow(count int) (window int, applies bool) {
	taken := g.mostTaken()
	parts := g.mostParts()
	// The values must reach to s(e + p) + t, so e + p is at most (count - t) / s. The window runs from there to the
	// end, with one value to spare.
	window = count - (count-taken)/parts + 1
	return window, !g.Unequal && !g.Squares && count > taken+parts
}
