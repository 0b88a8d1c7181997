package arith

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

var x, y = Variable(0), Variable(1)

func Example() {
	err := automaton.Try(func() {
		c := NewCompiler(context.Background(), automaton.Binary)
		// Which amounts cannot be paid with coins of 3 and 5?
		threes, fives := Fresh(), Fresh()
		coins := Variable(threes).Times(3).Plus(Variable(fives).Times(5))
		unpayable := Not(Exists(Equal(x, coins), threes, fives))
		fmt.Println(c.Possible(And(unpayable, Equal(x, Number(7)))))
		fmt.Println(c.Possible(And(unpayable, Less(Number(7), x))))
	})
	fmt.Println(err)
	// Output:
	// true
	// false
	// <nil>
}

func floorDiv(a, b int64) int64 { return int64(math.Floor(float64(a) / float64(b))) }

func floorMod(a, b int64) int64 { return a - b*floorDiv(a, b) }

// checkTerm holds a term of x, and its bounds, against plain arithmetic.
func checkTerm(t *testing.T, name string, system automaton.System, term Term, want func(x int64) int64) {
	t.Helper()
	const offset = 100 // lifts a negative value onto a track
	c := NewCompiler(t.Context(), system)
	graph := c.Widen(c.Compile(Equal(term.Shift(offset), y)), automaton.Numbered(2))
	low, high := term.Bounds()
	for n := range int64(100) {
		value := want(n)
		if float64(value) < low || float64(value) > high {
			t.Fatalf("%s is %d at %d, outside its bounds %v and %v", name, value, n, low, high)
		}
		values := c.Exists(c.And(graph, c.Exactly(n)), 0)
		if !values.Same(c.Exactly(value + offset)) {
			t.Fatalf("%s in %v digits is not just %d at %d", name, system, value, n)
		}
	}
}

func TestDivModIsPythons(t *testing.T) {
	for _, system := range []automaton.System{automaton.Binary, automaton.Fibonacci} {
		for _, by := range []int64{1, 2, 3, 7, -1, -4} {
			for _, factor := range []int64{1, 2} { // with 2, some divisions are exact
				q, r := DivMod(x.Times(factor).Shift(-100), by)
				name := fmt.Sprintf("divmod(%d * x - 100, %d)", factor, by)
				checkTerm(t, name+"[1]", system, r, func(x int64) int64 { return floorMod(factor*x-100, by) })
				checkTerm(t, name+"[0]", system, q, func(x int64) int64 { return floorDiv(factor*x-100, by) })
			}
		}
	}
}

func TestChoicesAndBits(t *testing.T) {
	check := func(name string, term Term, want func(x int64) int64) {
		checkTerm(t, name, automaton.Binary, term, want)
	}
	z := x.Shift(-20)
	check("min(x, 9)", If(Less(x, Number(9)), x, Number(9)), func(x int64) int64 { return min(x, 9) })
	check("abs(x - 20)", Abs(z), func(x int64) int64 { return max(x-20, 20-x) })
	check("x & 13", Bitwise(BitAnd, x, Number(13)), func(x int64) int64 { return x & 13 })
	check("x | 13", Bitwise(BitOr, x, Number(13)), func(x int64) int64 { return x | 13 })
	check("x ^ max(x - 20, 0)", Bitwise(BitXor, x, z), func(x int64) int64 { return x ^ max(x-20, 0) })
	check("the lowest bit of x - 20", LowestBit(z), func(x int64) int64 { return (x - 20) & (20 - x) })
}

func TestRoots(t *testing.T) {
	for square, system := range map[int64]automaton.System{
		9:  automaton.Binary,
		5:  automaton.Fibonacci,
		2:  automaton.Pell,
		8:  automaton.Pell,
		13: {Radix: 3, Recurrent: true},
	} {
		root, ok := Root(square, x)
		if !ok {
			t.Fatalf("there is no root of %d", square)
		}
		want := func(x int64) int64 { return int64(math.Sqrt(float64(square * x * x))) }
		checkTerm(t, fmt.Sprintf("isqrt(%d * x * x)", square), system, root, want)
	}
	if _, ok := Root(3, x); ok {
		t.Error("there is a root of 3, which no system reads")
	}
}

func TestQuantifiersKeepTheirTracksApart(t *testing.T) {
	c := NewCompiler(t.Context(), automaton.Binary)
	is := func(n int64) *Cond { return Equal(x, Number(n)) }
	if !c.Possible(And(is(1), Exists(is(2), 0))) {
		t.Error("a bound x is taken for the free one")
	}
	if c.Possible(Choose(Earlier(is(5), 0), AtMost(x, Number(5)), Less(Number(5), x))) {
		t.Error("that some earlier x is 5 is not the same as x > 5")
	}
}

func TestNegativeTermIsInNoSet(t *testing.T) {
	c := NewCompiler(t.Context(), automaton.Binary)
	inSet := In(automaton.Constant(true), x.Shift(-3))
	if got := c.Witness(c.Compile(inSet)); got[0].Int64() != 3 {
		t.Errorf("x - 3 is first in the set of all numbers at %v", got)
	}
}

func TestWhatCannotBeReadFails(t *testing.T) {
	c := NewCompiler(t.Context(), automaton.Fibonacci)
	err := automaton.Try(func() { c.Compile(Equal(LowestBit(x), y)) })
	if !errors.Is(err, WrongDigits{Needs: automaton.Binary}) {
		t.Errorf("bits in Fibonacci digits give %v", err)
	}
	for name, work := range map[string]func(){
		"a constant": func() { Number(Largest).Shift(1) },
		"a product":  func() { x.Times(1 << 32).Times(1 << 32) },
		"a weight":   func() { c.Compile(Equal(x.Times(automaton.MostCoefficient+1), y)) },
	} {
		if err := automaton.Try(work); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s that is too large gives %v", name, err)
		}
	}
}

// Doubling 64 times would wrap a weight round to 0.
func TestSumDoesNotOverflow(t *testing.T) {
	doubled := x
	err := automaton.Try(func() {
		for range 64 {
			doubled = doubled.Plus(doubled)
		}
	})
	if !errors.Is(err, ErrTooLarge) {
		t.Errorf("2^64 * x is %s, with the error %v", doubled.Key(), err)
	}
}

// A float64 cannot tell these two products apart, although their difference is small.
func TestBoundsSurviveCancellation(t *testing.T) {
	const large, weight = 1 << 49, 1025
	isZero := Equal(x, Term{})
	a := If(isZero, Number(large+1), Number(large+2))
	b := If(isZero, Number(large), Number(large-1))
	low, high := a.Times(weight).Minus(b.Times(weight)).Bounds()
	if low > weight || high < 3*weight {
		t.Errorf("a term that is %d or %d has the bounds %v and %v", weight, 3*weight, low, high)
	}
}
