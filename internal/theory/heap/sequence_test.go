package heap

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// byDefinition computes values by going through every move.
func byDefinition(g Game, count int) []uint16 {
	values := make([]uint16, count)
	marks := make([]int, 1<<16) // n + 1 for an option of heap n
	takes := g.takes(count)
	for n := range values {
		canMove := false
		option := func(v uint16) {
			marks[v] = n + 1
			canMove = true
		}
		if g.canTakeAll(n) {
			if g.Misere {
				option(1)
			} else {
				option(0)
			}
		}
		for _, take := range takes {
			if take < n {
				option(values[n-take])
			}
		}
		for _, take := range g.Leaves[2] {
			for a := 1; 2*a < n-take || 2*a == n-take && !g.Unequal; a++ {
				option(values[a] ^ values[n-take-a])
			}
		}
		for _, take := range g.Leaves[3] {
			for a := 1; 3*a <= n-take; a++ {
				for b := a; a+2*b <= n-take; b++ {
					option(values[a] ^ values[b] ^ values[n-take-a-b])
				}
			}
		}
		for marks[values[n]] == n+1 {
			values[n]++
		}
		outcomesOnly := g.Outcomes || g.Misere
		if outcomesOnly && values[n] > 0 || g.Misere && !canMove {
			values[n] = 1
		}
	}
	return values
}

func parse(t *testing.T, code string) Game {
	t.Helper()
	g, err := Parse(code)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func extended(t *testing.T, g Game, count int) *Sequence {
	t.Helper()
	s := New(g, nil, game.Limits{})
	if err := s.Extend(context.Background(), count); err != nil {
		t.Fatal(err)
	}
	return s
}

// firstDifference gives -1 if one list begins with the other.
func firstDifference(a, b []uint16) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return i
		}
	}
	return -1
}

func ExampleSequence_Period() {
	kayles, _ := Parse("0.77")
	s := New(kayles, nil, game.Limits{})
	s.Extend(context.Background(), 200)
	period, proved := s.Period()
	fmt.Println(s.Values[:8], proved, period.Preperiod, period.Length)
	// Output: [0 1 2 3 1 4 3 2] true 71 12
}

// randomCode gives one in five a hexadecimal code, and the others an octal one. A few may split without taking.
func randomCode(chance *rand.Rand, i int) string {
	code := fmt.Sprintf("%d.%03o", 4*(chance.IntN(5)/4), chance.IntN(4096))
	if i%5 == 0 {
		code = fmt.Sprintf("%x.%02x", 4*(chance.IntN(8)/5), chance.IntN(256))
	}
	return code
}

// randomSubtraction varies with i, so as to reach every path of takes.go.
func randomSubtraction(chance *rand.Rand, i int) Game {
	count := 1 + chance.IntN(4)
	if i%3 == 2 {
		count += 100 // enough for the sieve
	}
	most := 30
	if i%4 == 3 {
		most += 5000 // some are large amounts
	}
	takes := make([]int, count)
	for k := range takes {
		takes[k] = 1 + chance.IntN(most)
	}
	g := Subtraction(takes)
	g.Outcomes = i%7 == 0
	g.Misere = i%7 == 1
	return g
}

// checkPeriod makes sure that a proved period holds for all the true values, and that its preperiod is the least.
func checkPeriod(t *testing.T, s *Sequence, want []uint16) {
	t.Helper()
	p, proved := s.Period()
	if !proved {
		return
	}
	for n := max(p.Preperiod-1, 0); n+p.Length < len(want); n++ {
		repeats := want[n] == want[n+p.Length]
		if repeats != (n >= p.Preperiod) {
			t.Fatalf("%v: %+v is wrong at %d", s.Game, p, n)
		}
	}
}

// checkedSequence extends a sequence by random steps, and holds it against the definition.
func checkedSequence(t *testing.T, chance *rand.Rand, g Game, count int) *Sequence {
	t.Helper()
	want := byDefinition(g, count)
	s := New(g, nil, game.Limits{Threads: 1 + chance.IntN(3)})
	for len(s.Values) < count {
		next := min(count, len(s.Values)+1+chance.IntN(count/2))
		if err := s.Extend(context.Background(), next); err != nil {
			t.Fatal(g, err)
		}
		checkPeriod(t, s, want)
	}
	if at := firstDifference(s.Values, want); at >= 0 {
		t.Fatalf("%v: heap %d is %d, not %d", g, at, s.Values[at], want[at])
	}
	return s
}

func TestKernelsAgainstTheDefinition(t *testing.T) {
	chance := rand.New(rand.NewPCG(4, 4))
	games := []Game{
		GrundysGame,
		{Squares: true}, {Squares: true, Outcomes: true}, {Squares: true, Misere: true},
		parse(t, "0.6"), parse(t, "0.16"), parse(t, "0.376"),
	}
	chosen := len(games) // these are taken further
	for i := range 150 {
		games = append(games, parse(t, randomCode(chance, i)), randomSubtraction(chance, i))
	}
	var sparse, periodic int
	for i, g := range games {
		if testing.Short() && i%10 > 0 {
			continue
		}
		count := 9000
		if g.Leaves[3] != nil {
			count = 250
		} else if i < chosen {
			count = 40_000
		}
		s := checkedSequence(t, chance, g, count)
		if s.IsSparse() {
			sparse++
		}
		if _, proved := s.Period(); proved {
			periodic++
		}
	}
	if min(sparse, periodic) < 10 && !testing.Short() {
		t.Errorf("only %d games were sparse, and %d had a period proved", sparse, periodic)
	}
}

// Past the history, bitmaps slide, and 0.376 has distant rare heaps.
func TestSparseAgainstDense(t *testing.T) {
	if testing.Short() {
		t.Skip("long")
	}
	for _, g := range []Game{parse(t, "0.376"), parse(t, "0.56"), GrundysGame} {
		s := extended(t, g, 700_000)
		chance := rand.New(rand.NewPCG(1, 1))
		for range 2000 {
			n := chance.IntN(len(s.Values))
			if s.scanValue(n) != int(s.Values[n]) {
				t.Fatalf("%v: heap %d is wrong", g, n)
			}
		}
	}
}

// Some patterns hold for long, and then break.
func TestTraps(t *testing.T) {
	one := extended(t, parse(t, "0.161"), 600)
	other := extended(t, parse(t, "0.36"), 600)
	if at := firstDifference(one.Values, other.Values); at != 519 {
		t.Errorf("0.161 and 0.36 first differ at %d", at)
	}

	const breaksAt = 1929
	seeming := Period{Preperiod: 604, Length: 43, Saltus: 32}
	s := extended(t, parse(t, "0.f6"), 2100)
	if p, _ := Observe(s.Values[:breaksAt]); p != seeming {
		t.Errorf("before it breaks, 0.f6 has %+v", p)
	}
	goesOn := int(s.Values[breaksAt]) == int(s.Values[breaksAt-seeming.Length])+seeming.Saltus
	if _, proved := s.Period(); proved || goesOn {
		t.Errorf("0.f6 does not break at %d", breaksAt)
	}
}

// Run with GRUNDY_LONG=1. It takes about a minute.
func TestGrundysGameHasLateRareValues(t *testing.T) {
	if os.Getenv("GRUNDY_LONG") == "" {
		t.Skip("set GRUNDY_LONG=1")
	}
	s := extended(t, GrundysGame, 50_000_000)
	mask, _ := Mask(s.Values)
	var late []int
	for n := 82_861; n < len(s.Values); n++ {
		if !isCommon(s.Values[n], mask) {
			late = append(late, n)
		}
	}
	if len(late) != 13 || late[0] < 47_000_000 {
		t.Errorf("the late rare heaps are %v", late)
	}
}
