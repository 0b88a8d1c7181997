package automaton

import (
	"math/rand/v2"
	"testing"
)

var systems = []System{Binary, {3, false}, {10, false}, Fibonacci, Pell, {3, true}}

func TestWordsReadBack(t *testing.T) {
	for _, system := range systems {
		e := NewEngine(t.Context(), system)
		for n := range int64(500) {
			if word := system.Word(n); system.Value(word).Int64() != n || !e.All([]int{0}).Accepts(word) || e.Witness(e.Exactly(n))[0].Int64() != n {
				t.Fatalf("%v: %d is written %v", system, n, word)
			}
		}
	}
}

func TestConstraintsAgreeWithArithmetic(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	for _, system := range systems {
		e := NewEngine(t.Context(), system)
		random := func() (*DFA, func(x, y int64) bool) {
			a, b, c, equal := chance.Int64N(9)-4, chance.Int64N(9)-4, chance.Int64N(141)-70, chance.IntN(3) == 0
			return e.Linear([]int64{a, b}, c, equal), func(x, y int64) bool { return a*x+b*y+c == 0 || !equal && a*x+b*y+c < 0 }
		}
		for range 12 {
			p, isP := random()
			q, isQ := random()
			either, swapped, some := e.Or(p, e.Not(q)), e.On(p, 1, 0), e.Join([]*DFA{p, q, e.On(e.Linear([]int64{1}, -300, false), 1)}, 1)
			for x := range int64(90) {
				found := false
				for y := range int64(301) {
					word := append([]int{0}, system.Word(x, y)...)
					if found = found || isP(x, y) && isQ(x, y); y < 90 && (either.Accepts(word) != (isP(x, y) || !isQ(x, y)) || swapped.Accepts(word) != isP(y, x)) {
						t.Fatalf("%v: wrong at %d, %d", system, x, y)
					}
				}
				if e.Widen(some, []int{0}).Accepts(system.Word(x)) != found {
					t.Fatalf("%v: there is wrong at %d", system, x)
				}
			}
		}
	}
}

func TestAdoptRefusesUnsoundTables(t *testing.T) {
	e := NewEngine(t.Context(), Binary)
	for name, a := range map[string]*DFA{
		"short":         {Next: []int32{0}, Accept: []bool{true}},
		"out of range":  {Next: []int32{0, 1}, Accept: []bool{true}},
		"counts digits": {Next: []int32{1, 1, 0, 0}, Accept: []bool{true, false}},
	} {
		if Try(func() { e.Adopt(a, 1) }) == nil {
			t.Errorf("%s: adopted", name)
		}
	}
}
