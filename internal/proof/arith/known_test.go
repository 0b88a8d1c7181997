package arith

import (
	"context"
	"math/big"
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

func inEachSystem(t *testing.T, work func(c *Compiler)) {
	for _, system := range []automaton.System{automaton.Binary, {Radix: 3}, automaton.Fibonacci, automaton.Pell} {
		if err := automaton.Try(func() { work(NewCompiler(context.Background(), system)) }); err != nil {
			t.Errorf("%v: %v", system, err)
		}
	}
}

func TestSolutionsAtAHugeNumber(t *testing.T) {
	huge := new(big.Int).Exp(big.NewInt(10), big.NewInt(30), nil) // which is 1 more than a multiple of 7
	n, k := Variable(0), Variable(1)
	_, remainder := DivMod(n.Minus(k), 7)
	leavesMultiple := And(AtMost(k, n), Equal(remainder, Term{}))
	inEachSystem(t, func(c *Compiler) {
		set := c.Compile(leavesMultiple)
		solutions := c.List(set, huge)
		last := new(big.Int).Div(huge, big.NewInt(7))
		if count := solutions.Count(); count.Cmp(new(big.Int).Add(last, big.NewInt(1))) != 0 {
			t.Errorf("%v: %v solutions", c.System, count)
		}
		if got := solutions.At(big.NewInt(3))[0]; got.Int64() != 22 {
			t.Errorf("%v: the fourth solution is %v", c.System, got)
		}
		if got := solutions.At(last)[0]; got.Cmp(huge) != 0 {
			t.Errorf("%v: the last solution is %v", c.System, got)
		}
		lows, highs := []*big.Int{huge, big.NewInt(9)}, []*big.Int{huge, big.NewInt(36)}
		if count, greatest := c.CountWithin(set, lows, highs); count.Int64() != 4 || greatest[1].Int64() != 36 {
			t.Errorf("%v: %v solutions from 9 to 36, up to %v", c.System, count, greatest)
		}
		below := c.Knowing([]int{0}, []*big.Int{huge}).Cond(Less(k, n))
		if count := c.List(c.Compile(below)).Count(); count.Cmp(huge) != 0 {
			t.Errorf("%v: %v numbers are below %v", c.System, count, huge)
		}
	})
}

func TestKnownAgreesWithTheAutomata(t *testing.T) {
	x, y := Variable(0), Variable(1)
	third, _ := DivMod(x.Minus(y), 3)
	hasEarlierMatch := Earlier(Equal(x.Times(2), y), 0) // its inner x hides the known one
	term := If(hasEarlierMatch, third, Abs(x.Minus(y)).Times(-1))
	inEachSystem(t, func(c *Compiler) {
		const offset = 20 // keeps the term from being negative
		graph := c.Widen(c.Compile(Equal(term.Shift(offset), Variable(2))), automaton.Numbered(3))
		for i := range int64(64) {
			numbers := []*big.Int{big.NewInt(i % 8), big.NewInt(i / 8)}
			got := c.Knowing([]int{0, 1}, numbers).Value(term)
			if want := c.Complete(graph, numbers...); got.Int64()+offset != want.Int64() {
				t.Errorf("%v: at %v the term is %v, want %v", c.System, numbers, got, want.Int64()-offset)
			}
		}
	})
}

func TestKnownRootsOfHugeNumbers(t *testing.T) {
	for _, square := range []int64{2, 5, 8, 13, 45} {
		root, _ := Root(square, Variable(0))
		for power := range int64(40) {
			n := new(big.Int).Exp(big.NewInt(7), big.NewInt(power), nil)
			want := new(big.Int).Mul(n, n)
			want.Sqrt(want.Mul(want, big.NewInt(square)))
			known := NewCompiler(t.Context(), automaton.Binary).Knowing([]int{0}, []*big.Int{n})
			if got := known.Value(root); got.Cmp(want) != 0 {
				t.Errorf("isqrt(%d * %v ** 2) is %v, want %v", square, n, got, want)
			}
		}
	}
}
