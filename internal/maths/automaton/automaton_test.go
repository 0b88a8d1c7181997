package automaton

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"testing"
)

var systems = []System{Binary, {Radix: 3}, {Radix: 10}, Fibonacci, Pell, {Radix: 3, Recurrent: true}}

func Example() {
	e := NewEngine(context.Background(), Binary)
	err := Try(func() {
		triple := e.Linear([]int64{1, -3}, 0, true) // x - 3y == 0
		large := e.Linear([]int64{-1}, 1000, false) // 1000 - x <= 0
		multiples := e.Exists(triple, 1)            // x is a multiple of 3
		fmt.Println(multiples.States(), e.Witness(e.And(multiples, large)))
	})
	fmt.Println(err)
	// Output:
	// 3 [1002]
	// <nil>
}

func TestWordsReadBack(t *testing.T) {
	for _, system := range systems {
		e := NewEngine(t.Context(), system)
		for n := range int64(500) {
			word := system.Word(n)
			if got := system.Value(word); got.Int64() != n {
				t.Fatalf("%v: %d is written %v, which is read as %v", system, n, word, got)
			}
			if !e.All([]int{0}).Accepts(word) {
				t.Fatalf("%v: %d is written %v, which All rejects", system, n, word)
			}
			if got := e.Witness(e.Exactly(n))[0]; got.Int64() != n {
				t.Fatalf("%v: Exactly(%d) accepts %v", system, n, got)
			}
		}
	}
}

// randomConstraint gives the automaton of a linear constraint on two numbers, and the same in plain arithmetic.
func randomConstraint(e *Engine, chance *rand.Rand) (*DFA, func(x, y int64) bool) {
	a, b := chance.Int64N(9)-4, chance.Int64N(9)-4
	constant := chance.Int64N(141) - 70 // on both sides of smallConstant
	equal := chance.IntN(3) == 0
	isMet := func(x, y int64) bool {
		total := a*x + b*y + constant
		return total == 0 || !equal && total < 0
	}
	return e.Linear([]int64{a, b}, constant, equal), isMet
}

// checkPairs holds an automaton against arithmetic on all small pairs, each written with a leading zero.
func checkPairs(t *testing.T, e *Engine, name string, a *DFA, want func(x, y int64) bool) {
	t.Helper()
	for x := range int64(90) {
		for y := range int64(90) {
			word := append([]int{0}, e.Word(x, y)...)
			if a.Accepts(word) != want(x, y) {
				t.Fatalf("%v: %s is wrong at %d, %d", e.System, name, x, y)
			}
		}
	}
}

func TestConstraintsAgreeWithArithmetic(t *testing.T) {
	const mostY = 300
	chance := rand.New(rand.NewPCG(1, 2))
	for _, system := range systems {
		e := NewEngine(t.Context(), system)
		for range 12 {
			p, isP := randomConstraint(e, chance)
			q, isQ := randomConstraint(e, chance)
			checkPairs(t, e, "p or not q", e.Or(p, e.Not(q)), func(x, y int64) bool { return isP(x, y) || !isQ(x, y) })
			checkPairs(t, e, "p, swapped", e.On(p, 1, 0), func(x, y int64) bool { return isP(y, x) })

			yIsSmall := e.On(e.Linear([]int64{1}, -mostY, false), 1)
			someY := e.Widen(e.Join([]*DFA{p, q, yIsSmall}, 1), []int{0})
			for x := range int64(90) {
				found := false
				for y := range int64(mostY + 1) {
					found = found || isP(x, y) && isQ(x, y)
				}
				if someY.Accepts(system.Word(x)) != found {
					t.Fatalf("%v: whether some y has p and q is wrong at %d", system, x)
				}
			}
		}
	}
}

func TestRelationsBetweenBits(t *testing.T) {
	e := NewEngine(t.Context(), Binary)
	checkPairs(t, e, "LowestBit", e.LowestBit(), func(x, y int64) bool { return y == x&-x })
	checkPairs(t, e, "Shifted", e.Shifted(), func(x, y int64) bool { return y == 2*x })

	and := e.Digitwise(func(a, b int) int { return a & b })
	checkPairs(t, e, "Digitwise", e.On(and, 0, 1, 0), func(x, y int64) bool { return x&y == x })

	isOdd := func(n int) bool { return n%2 == 1 }
	oddTallies := e.And(e.Tally(false, 1, 2, isOdd), e.On(e.Tally(true, 1, 2, isOdd), 1))
	checkPairs(t, e, "Tally", oddTallies, func(x, y int64) bool {
		return isOdd(bits.OnesCount64(uint64(x))) && isOdd(bits.Len64(uint64(y)))
	})
}

func TestAdoptRefusesUnsoundTables(t *testing.T) {
	e := NewEngine(t.Context(), Binary)
	for name, a := range map[string]*DFA{
		"missing":       nil,
		"no states":     {},
		"short":         {Next: []int32{0}, Accept: []bool{true}},
		"negative":      {Next: []int32{0, -1}, Accept: []bool{true}},
		"out of range":  {Next: []int32{0, 1}, Accept: []bool{true}},
		"counts digits": {Next: []int32{1, 1, 0, 0}, Accept: []bool{true, false}},
	} {
		if Try(func() { e.Adopt(a, 1) }) == nil {
			t.Errorf("%s: adopted", name)
		}
	}
}

func TestWorkGivesUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	e := NewEngine(ctx, Binary)
	if err := Try(func() { e.All(Numbered(16)) }); !errors.Is(err, ErrTooLarge) {
		t.Errorf("16 tracks give %v", err)
	}
	cancel()
	if err := Try(func() { e.Exactly(5) }); !errors.Is(err, context.Canceled) {
		t.Errorf("a context that has ended gives %v", err)
	}
}
