package builtin

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// These are the small pieces that theories are written with: values, moves and arithmetic.

// winsIf gives a value that has only an outcome.
func winsIf(wins bool) game.Value {
	v := game.Value{Outcome: game.Loss, Grundy: game.None, Remoteness: game.None}
	if wins {
		v.Outcome = game.Win
	}
	return v
}

// scored gives the value of a scoring game, whose outcome is the sign of its score.
func scored(score int64) game.Value {
	outcome := game.Outcome(cmp.Compare(score, 0))
	return game.Value{Outcome: outcome, Grundy: game.None, Remoteness: game.None, Score: big.NewInt(score)}
}

// infallible makes a Value function of one that needs no context and cannot fail.
func infallible(value func(Position) game.Value) func(context.Context, Position) (game.Value, error) {
	return func(_ context.Context, p Position) (game.Value, error) { return value(p), nil }
}

// oneMove makes a Best function of one that finds a single move, or nil.
func oneMove(find func(p Position, target *big.Int) Choice) func(Position, *big.Int) iter.Seq[Choice] {
	return func(p Position, target *big.Int) iter.Seq[Choice] {
		return func(yield func(Choice) bool) {
			if c := find(p, target); c != nil {
				yield(c)
			}
		}
	}
}

// decidedBy sets the Value and Best of a theory from a function that gives a winning move, or nil in a lost position.
func (t *Theory) decidedBy(winningMove func(Position) Choice) *Theory {
	t.Value = infallible(func(p Position) game.Value { return winsIf(winningMove(p) != nil) })
	t.Best = oneMove(func(p Position, _ *big.Int) Choice { return winningMove(p) })
	return t
}

// choice makes one of ints, *big.Ints, and slices of *big.Ints.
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

// ifLegal gives a choice, or nil if it is not legal.
func ifLegal(legal bool, c Choice) Choice {
	if !legal {
		return nil
	}
	return c
}

// numbersOf reads a position of integers. The numbers may be the position's own, so they must not be changed.
func numbersOf(p Position) []*big.Int {
	all := make([]*big.Int, len(p))
	for i, v := range p {
		all[i] = v.BigInt()
	}
	return all
}

// firstPositive gives the index of the first heap that is not empty, or -1.
func firstPositive(p Position) int {
	return slices.IndexFunc(p, func(v eval.Value) bool { return eval.Sign(v) > 0 })
}

// takeOne is the Any of a game whose choice is an amount, and the number of a heap from 1.
func takeOne(p Position) Choice {
	i := firstPositive(p)
	return ifLegal(i >= 0, choice(1, i+1))
}

// lowerOne is the Any of a game whose choice is the heaps after the move.
func lowerOne(p Position) Choice {
	i := firstPositive(p)
	if i < 0 {
		return nil
	}
	after := numbersOf(p)
	after[i] = sub(after[i], one)
	return choice(after)
}

// This arithmetic leaves its operands alone.

var (
	zero = big.NewInt(0)
	one  = big.NewInt(1)
	two  = big.NewInt(2)
)

func bigOf(n int) *big.Int       { return big.NewInt(int64(n)) }
func add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func less(a, b *big.Int) bool    { return a.Cmp(b) < 0 }
func equal(a, b *big.Int) bool   { return a.Cmp(b) == 0 }

func ordered(a, b *big.Int) (small, large *big.Int) {
	if less(a, b) {
		return a, b
	}
	return b, a
}
