package builtin

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// heapGame answers from the sequence of a single heap's values. A position is one heap.
type heapGame struct {
	*heap.Sequence
	toChoice func(heap.Move) Choice
}

// heapTheory is for a game that HeapGame knows. toChoice may be nil if no move splits a heap.
func heapTheory(toChoice func(heap.Move) Choice) func(loadedGame) *Theory {
	return func(loaded loadedGame) *Theory {
		moves, is := HeapGame(loaded.name, loaded.file)
		if !is {
			return nil
		}
		g := &heapGame{heap.New(moves, nil, loaded.limits), toChoice}
		t := &Theory{
			Name: "the heap's sequence of values",
			Statement: "A heap's value follows from those of smaller heaps. Once the values have repeated for long " +
				"enough, they repeat for ever (Guy and Smith), and that period gives the value of any heap.",
			Work:   overNaturals(1, g.work),
			Value:  g.value,
			Reason: g.reason,
		}
		if g.Splits() { // otherwise the moves are few enough to list
			t.Best = g.movesTo
			t.Any = g.anyMove
		}
		return t
	}
}

func (g *heapGame) splitsInThree() bool { return g.Leaves[3] != nil }

func (g *heapGame) work(sizes []float64) float64 {
	const perSplit = 100
	n := sizes[0]
	switch {
	case g.splitsInThree():
		return perSplit * math.Pow(n, 3)
	case g.Splits():
		return perSplit * n * n
	}
	return n * (math.Sqrt(n) + positionWork)
}

// periodSearchLimit is how far the sequence is taken in search of a period, for a heap that it cannot reach.
// The slower its method, the sooner it stops.
func (g *heapGame) periodSearchLimit() int {
	const (
		cubic     = 1 << 13
		quadratic = 1 << 18
		linear    = 1 << 25
	)
	switch {
	case g.splitsInThree():
		return cubic
	case g.Squares || g.Unequal: // neither has a period that could be proved
		return 0
	case g.Splits() && !g.IsSparse():
		return quadratic
	}
	return linear
}

func (g *heapGame) holds(n *big.Int) bool { return less(n, bigOf(len(g.Values))) }

// value extends the sequence until it holds the heap, or has a proved period.
func (g *heapGame) value(ctx context.Context, p Position) (game.Value, error) {
	n := p[0].BigInt()
	for !g.holds(n) {
		if _, proved := g.Period(); proved {
			break
		}
		canReach := n.IsInt64() && g.Fits(n.Int64()+1) == nil
		if !canReach && len(g.Values) >= g.periodSearchLimit() {
			return Unknown, g.tooLarge(p)
		}
		if err := g.Extend(ctx, g.NextCheck()); err != nil {
			return Unknown, err
		}
	}
	value := game.OfGrundy(int64(g.valueOf(n)))
	if g.Misere {
		value.Grundy = game.None
	}
	return value, nil
}

func (g *heapGame) tooLarge(p Position) error {
	const mostDigitsShown = 60
	size := "that size"
	if !hasHugeNumber(p) {
		size = diag.Clip(p[0].BigInt().String(), mostDigitsShown)
	}
	searched := diag.Count(int64(len(g.Values)), "heap")
	return diag.Limitf("%v has no proved period in its first %s, and a heap of %s is too large to compute",
		g.Game, searched, size).
		Fixf("take a smaller heap, or look further with grundy period %v", diag.Option("max"))
}

// valueOf is for a heap no larger than one that value has been asked about.
func (g *heapGame) valueOf(n *big.Int) uint16 {
	if g.holds(n) {
		return g.Values[n.Int64()]
	}
	period, _ := g.Period()
	return g.Values[period.Reduce(n)]
}

// valueAfter gives the nim-sum of what a move leaves of heap n. An empty heap has the value 0.
func (g *heapGame) valueAfter(n *big.Int, m heap.Move) uint16 {
	rest := sub(n, bigOf(m.Take+m.A+m.B))
	return g.Values[m.A] ^ g.Values[m.B] ^ g.valueOf(rest)
}

// moves goes through those of heap n. With a proved period, it leaves out many that bring no new value.
func (g *heapGame) moves(n *big.Int) iter.Seq[heap.Move] {
	mostSmaller := math.MaxInt
	if period, proved := g.Period(); proved {
		mostSmaller = period.LargestSmallerPart()
	}
	return g.Moves(heap.Size(n), mostSmaller)
}

func (g *heapGame) movesTo(p Position, target *big.Int) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		n := p[0].BigInt()
		// A move to a larger value may exist too, but one to each smaller value is certain.
		if !less(target, bigOf(int(g.valueOf(n)))) {
			return
		}
		for move := range g.moves(n) {
			if int64(g.valueAfter(n, move)) == target.Int64() && !yield(g.toChoice(move)) {
				return
			}
		}
	}
}

func (g *heapGame) anyMove(p Position) Choice {
	for move := range g.moves(p[0].BigInt()) {
		return g.toChoice(move)
	}
	return nil
}

func (g *heapGame) reason(p Position) string {
	period, proved := g.Period()
	if !proved {
		return ""
	}
	return periodReason(period, p[0].BigInt())
}

// periodReason says how a period gives the value at n, or nothing if n is within the first period.
func periodReason(period heap.Period, n *big.Int) string {
	if less(n, bigOf(period.Preperiod+period.Length)) {
		return ""
	}
	return fmt.Sprintf("Here they repeat every %d from %d on, so %v stands as %d does.",
		period.Length, period.Preperiod, n, period.Reduce(n))
}
