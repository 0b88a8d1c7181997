package builtin

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// HeapGame gives the rules of a built-in game as package heap takes them, if it is a heap game.
func HeapGame(name string, file *rules.File) (g heap.Game, is bool) {
	s := setting{File: file}
	switch name {
	case "kayles":
		g, _ = heap.Parse("0.77")
	case "dawsons-chess":
		g, _ = heap.Parse("0.137")
	case "grundys-game":
		g = heap.GrundysGame
	case "subtract-a-square":
		g.Squares = true
	case "octal":
		code := s.parameter("code")
		if code.Kind() != eval.KindStr {
			return g, false
		}
		var err error
		g, err = heap.Parse(code.Str())
		if err != nil {
			return g, false
		}
	case "subtraction":
		var takes []int
		if file.Module().Try(func(t *eval.Thread) {
			for _, take := range t.Collect(s.parameter("takes")) {
				takes = append(takes, eval.ToInt(take))
				if take.Int() < 1 || take.Int() > 1<<30 {
					panic(eval.Refuse("not an amount"))
				}
			}
		}) != nil {
			return g, false
		}
		g = heap.Subtraction(takes)
	default:
		return g, false
	}
	g.Misere = file.Traits.Misere
	return g, !g.Misere || !g.Splits()
}

// heapGame answers from the sequence of a single heap's values.
type heapGame struct {
	*heap.Sequence
	// choice turns a move that takes some tokens, and leaves heaps of a, b and the rest, into the rules' own terms.
	choice func(n *big.Int, take, a, b int) Choice
}

func heaps(name string, choose func(n *big.Int, take, a, b int) Choice) func(setting) *Theory {
	return func(s setting) *Theory {
		rules, is := HeapGame(name, s.File)
		if !is {
			return nil
		}
		g := &heapGame{heap.New(rules, nil, s.limits), choose}
		t := &Theory{
			Name: "the heap's sequence of values",
			Statement: "A heap's value follows from those of smaller heaps. Once the values have repeated for long enough, " +
				"they repeat for ever (Guy and Smith), and that period gives the value of any heap.",
			Value: g.value, Reason: g.reason,
			Work: overNaturals(1, func(sizes []float64) float64 {
				if rules.Leaves[3] != nil {
					return 100 * math.Pow(sizes[0], 3)
				}
				if rules.Splits() {
					return 100 * sizes[0] * sizes[0]
				}
				return sizes[0] * (math.Sqrt(sizes[0]) + positionWork)
			}),
		}
		if rules.Splits() {
			t.Best, t.Any = g.best, g.any
		}
		return t
	}
}

// reach is how far a sequence is taken in search of a period, for a heap that is beyond it.
func (g *heapGame) reach() int {
	switch {
	case g.Leaves[3] != nil:
		return 1 << 13
	case g.Squares || g.Unequal: // neither has a period that could be proved
		return 0
	case g.Splits() && !g.IsSparse():
		return 1 << 18
	}
	return 1 << 25
}

func (g *heapGame) value(ctx context.Context, p Position) (game.Value, error) {
	n := p[0].BigInt()
	for !less(n, big.NewInt(int64(len(g.Values)))) {
		if _, proved := g.Period(); proved {
			break
		}
		if near := n.IsInt64() && g.Fits(n.Int64()+1) == nil; !near && len(g.Values) >= g.reach() {
			size := "that size"
			if !hasHugeNumber(p) {
				size = diag.Clip(n.String(), 60)
			}
			return Unknown, diag.Limitf("%v has no proved period in its first %s, and a heap of %s is too large to compute",
				g.Game, diag.Count(int64(len(g.Values)), "heap"), size).
				Fixf("take a smaller heap, or look further with grundy period --max")
		}
		if err := g.Extend(ctx, g.NextCheck()); err != nil {
			return Unknown, err
		}
	}
	value := game.OfGrundy(int64(g.at(n)))
	if g.Misere {
		value.Grundy = game.None
	}
	return value, nil
}

// at gives the value of a heap no larger than one that value has been asked about.
func (g *heapGame) at(n *big.Int) uint16 {
	if n.IsInt64() && n.Int64() < int64(len(g.Values)) {
		return g.Values[n.Int64()]
	}
	period, _ := g.Period()
	return g.Values[period.Reduce(n)]
}

// moves goes through a heap's moves and their values. Past a period, larger parts bring no new value, so they are left out.
func (g *heapGame) moves(n *big.Int) iter.Seq2[[3]int, uint16] {
	return func(yield func([3]int, uint16) bool) {
		most := math.MaxInt
		if period, proved := g.Period(); proved {
			most = period.Preperiod + period.Length
		}
		for parts, takes := range g.Leaves {
			for _, take := range takes {
				rest := sub(n, big.NewInt(int64(take)))
				total := math.MaxInt
				if rest.BitLen() < 31 {
					total = int(rest.Int64())
				}
				last := func(a, b int) uint16 { return g.at(sub(rest, big.NewInt(int64(a+b)))) }
				if parts == 0 && total == 0 && !yield([3]int{take}, 0) || parts == 1 && total > 0 && !yield([3]int{take}, last(0, 0)) {
					return
				}
				for a := 1; parts >= 2 && a <= min(most, total/parts); a++ {
					if first := g.at(big.NewInt(int64(a))); parts == 2 && (!g.Unequal || 2*a != total) && !yield([3]int{take, a}, first^last(a, 0)) {
						return
					}
					for b := a; parts == 3 && b <= min(most, (total-a)/2); b++ {
						if !yield([3]int{take, a, b}, g.at(big.NewInt(int64(a)))^g.at(big.NewInt(int64(b)))^last(a, b)) {
							return
						}
					}
				}
			}
		}
	}
}

func (g *heapGame) best(p Position, target *big.Int) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		// A move to a larger value may exist too, but one to each smaller value is certain.
		if !less(target, big.NewInt(int64(g.at(p[0].BigInt())))) {
			return
		}
		for move, value := range g.moves(p[0].BigInt()) {
			if int64(value) == target.Int64() && !yield(g.choice(p[0].BigInt(), move[0], move[1], move[2])) {
				return
			}
		}
	}
}

func (g *heapGame) any(p Position) Choice {
	for move := range g.moves(p[0].BigInt()) {
		return g.choice(p[0].BigInt(), move[0], move[1], move[2])
	}
	return nil
}

func (g *heapGame) reason(p Position) string {
	period, proved := g.Period()
	return periodReason(period, proved, p[0].BigInt())
}

func periodReason(period heap.Period, proved bool, n *big.Int) string {
	if !proved || less(n, big.NewInt(int64(period.Preperiod+period.Length))) {
		return ""
	}
	return fmt.Sprintf("Here they repeat every %d from %d on, so %v stands as %d does.", period.Length, period.Preperiod, n, period.Reduce(n))
}

func init() {
	for name, choose := range map[string]func(n *big.Int, take, a, b int) Choice{
		"octal":             func(_ *big.Int, take, a, b int) Choice { return choice(take, a, b) },
		"kayles":            func(_ *big.Int, take, a, _ int) Choice { return choice(take, a) },
		"grundys-game":      func(_ *big.Int, _, a, _ int) Choice { return choice(a) },
		"subtract-a-square": nil,
		"dawsons-chess":     func(_ *big.Int, take, a, _ int) Choice { return choice(max(take-1, 1) + a) },
	} {
		theories[name] = heaps(name, choose)
	}
}
