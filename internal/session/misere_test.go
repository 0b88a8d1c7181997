package session

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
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

// randomRulesWithCycles has moves within pairs of numbers, which make cycles, and moves down to sums.
func randomRulesWithCycles(random *rand.Rand, size int) string {
	var table []string
	for n := range size {
		pair := n / 2 * 2
		moves := ""
		for range min(pair, 1+random.IntN(3)) {
			moves += []string{
				fmt.Sprintf("%d,", pair+random.IntN(2)),
				fmt.Sprintf("Sum(%d, 0),", pair+random.IntN(2)),
				fmt.Sprintf("Sum(%d, 0, 0),", random.IntN(pair)),
				fmt.Sprintf("Sum(%d, %d),", random.IntN(pair), random.IntN(pair)),
			}[random.IntN(4)]
		}
		table = append(table, "["+moves+"]")
	}
	return "from grundy import Sum\ndef moves(n):\n    return [" + strings.Join(table, ",") + "][n]\n"
}

// winsByFirstMoves follows the first move by Smith's values against every reply, and fails if a position recurs.
// isWon holds false for the positions of the present line.
func winsByFirstMoves(t *testing.T, s *Session, state rules.State, isWon map[string]bool) {
	state = slices.DeleteFunc(slices.Clone(state), func(part rules.Part) bool {
		n, _ := heapOf(part)
		return n.Int64() < 2 // it has no move
	})
	key := state.RepKey()
	won, isSeen := isWon[key]
	if won {
		return
	}
	if isSeen {
		t.Fatalf("play comes back to %s, in\n%s", s.Rules.Text(state), s.Source)
	}
	isWon[key] = false
	a := &Answer{Position: Position{State: state}, Finding: Finding{Value: outcomeAlone(game.Win)}}
	if err := (bySmith{s}).Weigh(ctx, a, Query{}); err != nil || len(a.Choices) == 0 {
		t.Fatalf("%s has no move, with %v, in\n%s", s.Rules.Text(state), err, s.Source)
	}
	replies, err := s.Rules.Moves(ctx, a.To(a.Choices[0]))
	if err != nil {
		t.Fatal(err)
	}
	for _, reply := range replies {
		winsByFirstMoves(t, s, reply.To, isWon)
	}
	isWon[key] = true
}

func TestFirstMovesWinWhereMovesLeaveSums(t *testing.T) {
	const games, size = 300, 8
	random := rand.New(rand.NewPCG(3, 4))
	wins := 0
	for range games {
		s := openRules(t, randomRulesWithCycles(random, size), Options{Evaluate: true})
		state := position(t, s, fmt.Sprintf("%d + %d", size-1, 2+random.IntN(size-2))).State
		nodes, err := s.smithNodes(ctx, []rules.State{state}, math.MaxInt64)
		if err != nil {
			t.Fatal(err)
		}
		if s.smith.Of(nodes[0]...).Outcome() == game.Win {
			wins++
			winsByFirstMoves(t, s, state, map[string]bool{})
		}
		s.Close()
	}
	if wins < games/10 {
		t.Errorf("only %d of the sums are won", wins)
	}
}

func TestLargeSumsWithSplitsAndCyclesAreNotSearchedWhole(t *testing.T) {
	s := openRules(t, splitsAndCycles, Options{})
	// Equal parts that play as Nim heaps cancel, and two infinite ones draw, so more copies change nothing.
	want := answerTo(t, s, position(t, s, "9 + 9 + 3").State)
	got := answerTo(t, s, position(t, s, strings.Repeat("9 + 9 + ", 10)+"3").State)
	if got.Method != smithMethod || got.Outcome != want.Outcome {
		t.Errorf("got a %v by %s, want a %v", got.Outcome, got.Method, want.Outcome)
	}
}
