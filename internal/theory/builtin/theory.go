// Package builtin answers positions of the built-in games that are far beyond
// search. Each theorem's statement and conditions stand beside the code that
// leans on it, and each is tested against a search of the same rule file.
// limits.go stops the arithmetic on huge numbers when time is up.
package builtin

import (
	"context"
	"iter"
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Position is the arguments of moves.
type Position = []eval.Value

// Choice is what the rules' function move takes after the position.
type Choice = []eval.Value

// Theory is what is known of one game, with its settings. It is for one goroutine at a time.
type Theory struct {
	// Join, unless it is nil, gives one position that is the same game as a sum, or else nil.
	Join      func(parts []Position) Position
	Name      string
	Statement string
	// Work is roughly how many moves a search from a position would make. The
	// other functions take only positions for which it is not Outside.
	Work func(Position) float64
	// Value may fail on a limit, or give an Unknown value.
	Value func(context.Context, Position) (game.Value, error)

	// A game that can have too many moves to list has Best and Any. Best gives
	// moves to a Grundy value: to lost positions, if that is 0; or, in a scoring
	// game, best moves. Any gives one move, or nil if there is none; an empty
	// Choice says that there is one, but it was not found.
	Best     func(p Position, target *big.Int) iter.Seq[Choice]
	Any      func(Position) Choice
	Complete bool // Best gives every such move

	// Heaps, unless it is nil, gives the Nim heaps that a position amounts to.
	Heaps func(Position) []*big.Int
	// Reason, unless it is nil, applies the statement to a position.
	Reason func(Position) string

	clock *clock
}

const (
	// Outside is the Work of a position that leaves a theory's conditions.
	Outside = -1
	// QuickWork is the most Work that a search does in a fraction of a second.
	// Up to there it is preferred, as it finds the remoteness too.
	QuickWork = 3e7
	// positionWork is what a position costs beside its moves.
	positionWork = 50
)

// Unknown is the Value of a position that a theory does not settle.
var Unknown = game.Value{Outcome: game.Draw, Grundy: game.None, Remoteness: math.MinInt64}

// setting is a game as it has been loaded.
type setting struct {
	*rules.File
	*clock
	limits game.Limits
	misere bool
}

func (s setting) parameter(name string) eval.Value {
	v, _ := s.Module().Global(name)
	return v
}

// theories holds a maker for each game. One gives nil for settings that leave its conditions.
var theories = map[string]func(setting) *Theory{
	"subtraction": shifting, "no-repeat": shifting, "die-tipping": shifting,
	"bash": bash, "nim": nim, "staircase-nim": normal(staircase), "moores-nim": normal(moore), "laskers-nim": normal(lasker),
	"turning-turtles": normal(turtles), "wythoff": normal(wythoff(0)), "queen": normal(wythoff(1)), "fibonacci-nim": normal(fibonacci),
	"euclid": normal(euclid), "multiplication": normal(multiplication), "deleting-divisors": normal(divisors),
	"integer-game": normal(integerGame), "digital-deletions": normal(deletions), "redistribute": normal(redistribute),
	"game-of-sum": gameOfSum, "pick-and-cut": pickAndCut, "palindrome": palindrome, "chomp": normal(chomp), "cram": normal(cram),
}

func normal(maker func(setting) *Theory) func(setting) *Theory {
	return func(s setting) *Theory {
		if s.misere {
			return nil
		}
		return maker(s)
	}
}

// For returns the theory of a built-in game, or nil if none holds for it as it has been loaded.
func For(name string, file *rules.File, limits game.Limits) *Theory {
	maker := theories[name]
	if scores := file.Traits.Scoring; maker == nil || scores != (name == "game-of-sum" || name == "pick-and-cut" || name == "palindrome") {
		return nil
	}
	c := &clock{ctx: context.Background()}
	t := maker(setting{File: file, clock: c, limits: limits, misere: file.Traits.Misere})
	if t != nil {
		t.keepToLimits(c)
	}
	return t
}

func winsIf(wins bool) game.Value {
	v := game.Value{Outcome: game.Loss, Grundy: game.None, Remoteness: game.None}
	if wins {
		v.Outcome = game.Win
	}
	return v
}

func scored(score int64) game.Value {
	return game.Value{Outcome: game.Outcome(max(-1, min(1, score))), Grundy: game.None, Remoteness: game.None, Score: big.NewInt(score)}
}

// always makes a Value function of one that needs no context and cannot fail.
func always(value func(Position) game.Value) func(context.Context, Position) (game.Value, error) {
	return func(_ context.Context, p Position) (game.Value, error) { return value(p), nil }
}

// overNaturals makes a Work function for positions of natural numbers, so many of them unless that is 0.
func overNaturals(count int, work func(sizes []float64) float64) func(Position) float64 {
	return func(p Position) float64 {
		sizes := make([]float64, len(p))
		for i, v := range p {
			if !v.IsInteger() || eval.Sign(v) < 0 || count != 0 && len(p) != count {
				return Outside
			}
			sizes[i], _ = v.BigInt().Float64()
			sizes[i] = min(sizes[i], 1e100)
		}
		return work(sizes)
	}
}

// box counts the positions that are nowhere larger than one, and adds up its sizes.
func box(sizes []float64) (positions, total float64) {
	positions = 1
	for _, size := range sizes {
		positions, total = positions*(size+1), total+size
	}
	return positions, total
}

func numbersOf(p Position) []*big.Int {
	all := make([]*big.Int, len(p))
	for i, v := range p {
		all[i] = v.BigInt()
	}
	return all
}

// choice makes one of ints, *big.Ints, and slices of those.
func choice(parts ...any) (c Choice) {
	for _, part := range parts {
		switch n := part.(type) {
		case int:
			c = append(c, eval.Int(int64(n)))
		case *big.Int:
			c = append(c, eval.BigInt(n))
		case []*big.Int:
			items := make([]eval.Value, len(n))
			for i := range n {
				items[i] = eval.BigInt(n[i])
			}
			c = append(c, eval.Tuple(items...))
		}
	}
	return c
}

// only makes a Best function of one that finds a single move, or nil.
func only(find func(Position, *big.Int) Choice) func(Position, *big.Int) iter.Seq[Choice] {
	return func(p Position, target *big.Int) iter.Seq[Choice] {
		return func(yield func(Choice) bool) {
			if c := find(p, target); c != nil {
				yield(c)
			}
		}
	}
}

func when(legal bool, c Choice) Choice {
	if !legal {
		return nil
	}
	return c
}

// Arithmetic that leaves its operands alone.

var zero, one = big.NewInt(0), big.NewInt(1)

func add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func xor(a, b *big.Int) *big.Int { return new(big.Int).Xor(a, b) }
func less(a, b *big.Int) bool    { return a.Cmp(b) < 0 }
