package session

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

func answerTo(t *testing.T, s *Session, state rules.State) *Answer {
	t.Helper()
	a, err := s.Solve(ctx, Position{State: state}, Query{Best: 1})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// byAnswerer solves a state in one way, even where another would come first.
func byAnswerer(t *testing.T, by Answerer, state rules.State) *Answer {
	t.Helper()
	findings, err := by.Values(ctx, []rules.State{state})
	if err != nil || findings[0].Method == "" {
		t.Fatalf("no answer, with %v", err)
	}
	a := &Answer{Position: Position{State: state}, Finding: findings[0]}
	if err := by.Weigh(ctx, a, Query{Best: 1}); err != nil {
		t.Fatal(err)
	}
	return a
}

// halving is no code's game. Its moves leave a heap that is not there, too.
const halving = `
from grundy import Sum
def moves(n):
    if n > 0:
        yield n - 2
    if n > 1 and n % 2 == 0:
        yield Sum(n // 2, n // 2 - 1)
`

func TestQuotientAgreesWithSearch(t *testing.T) {
	sessions := []*Session{openRules(t, halving, Options{Misere: true})}
	for _, name := range []string{"kayles", "dawsons-chess", "grundys-game", "laskers-nim", "0.123"} {
		sessions = append(sessions, open(t, name+" --misere", withTheory))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range sessions {
		if _, err := s.Quotient(ctx, 7); err != nil {
			t.Fatal(err)
		}
		for range 10 {
			text := fmt.Sprintf("%d + %d + %d", random.IntN(8), random.IntN(8), random.IntN(8))
			state := position(t, s, text).State
			got, want := byAnswerer(t, byQuotient{s}, state), answerTo(t, s, state)
			if want.Remoteness == game.None {
				t.Errorf("%s %s is small, and has no remoteness", s.Name, text)
			}
			if got.Outcome != want.Outcome || got.Outcome == game.Win && got.Best != want.Best {
				t.Errorf("%s %s: a %v by %d moves, want a %v by %d",
					s.Name, text, got.Outcome, got.Best, want.Outcome, want.Best)
			}
		}
	}
}

func TestHugeMisereSumsHaveWinningMoves(t *testing.T) {
	for _, name := range []string{"kayles", "0.152", "0.123"} {
		s := open(t, name+" --misere", withTheory)
		for n := range 30 {
			a := answerTo(t, s, position(t, s, fmt.Sprintf("10**30+%d + 10**9 + %d", n, n)).State)
			if next := answerTo(t, s, a.To(a.Choices[0])); a.Method != quotientMethod || next.Outcome != -a.Outcome {
				t.Fatalf("%s with %d: a %v by %s, whose best move leaves a %v",
					name, n, a.Outcome, a.Method, next.Outcome)
			}
		}
	}
}

func TestGenusByTheoryAgreesWithSearch(t *testing.T) {
	s, searched := open(t, "0.123", withTheory), open(t, "0.123", searchOnly)
	for _, text := range []string{"70 + 81 + 99", "64 + 64 + 67 + 8"} {
		got, known, err := s.genusByTheory(ctx, position(t, s, text).State)
		if err != nil || !known {
			t.Fatalf("%s has no genus by theory, with %v", text, err)
		}
		// The genus of a heap has period 5 from heap 5 on, which keeps the search small.
		var small []string
		for word := range strings.SplitSeq(text, " + ") {
			var n int
			fmt.Sscan(word, &n)
			small = append(small, fmt.Sprint(10+n%5))
		}
		want, err := searched.Genus(ctx, position(t, searched, strings.Join(small, " + ")).State)
		if err != nil || got.String() != want.String() {
			t.Errorf("%s: got %v, want %v, with %v", text, got, want, err)
		}
	}
}

// backAndForth has cycles, though every value is finite. The first move that wins only goes round one.
const backAndForth = `
def moves(n):
    return [n + 1] * (n % 2) + [n - k for k in (3, 1) if k <= n]
`

// Each position is solved afresh, as it is by a person at a command line.
func TestBestMovesWinASumWithCycles(t *testing.T) {
	const mostTurns = 200
	text := "91 + 70 + 66"
	methods := map[string]bool{}
	for turn := 0; ; turn++ {
		s := openRules(t, backAndForth, Options{Evaluate: true})
		a := answerTo(t, s, position(t, s, text).State)
		if a.Outcome != game.Win || turn == mostTurns {
			t.Fatalf("%s is a %v, at turn %d", text, a.Outcome, turn)
		}
		methods[a.Method] = true
		if a.Method != smithMethod { // it has become small, and a search knows the remoteness
			break
		}
		replies, err := s.Rules.Moves(ctx, a.To(a.Choices[0]))
		if err != nil {
			t.Fatal(err)
		}
		text = s.Rules.Text(replies[len(replies)-1].To)
	}
	if !methods[smithMethod] {
		t.Errorf("the sum was solved by %v", methods)
	}
}

// splitsAndCycles leaves sums, from positions that can recur.
const splitsAndCycles = `
from grundy import Sum
def moves(n):
    if n > 0:
        yield n - 1
    if n % 4 == 3:
        yield n + 1
    if n > 4:
        yield Sum(n - 4, 1)
    if n == 6:
        yield 6
`

func TestSmithValuesAgreeWithSearch(t *testing.T) {
	for _, source := range []string{backAndForth, splitsAndCycles} {
		s := openRules(t, source, Options{})
		for i := range 36 {
			a := answerTo(t, s, position(t, s, fmt.Sprintf("%d + %d", 3+i/6, i%6*2)).State)
			if err := s.AddSmithValues(ctx, a); err != nil || a.Smith == nil || a.Smith.Outcome() != a.Outcome {
				t.Fatalf("%s is a %v, and has the value %v, with %v", s.Rules.Text(a.State), a.Outcome, a.Smith, err)
			}
		}
	}
}
