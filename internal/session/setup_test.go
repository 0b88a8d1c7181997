package session

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// In each of these games, start(n, k) makes the moves 1 to k, so the Grundy value is n % (k + 1).
// Each keeps k in another place, which its name tells.
var setUpByStart = map[string]string{
	"helper": `
K = 1
def set_up(k):
    global K
    K = k
def start(n, k):
    set_up(k)
    return n
def moves(n): return range(max(n - K, 0), n)`,

	"alias": `
T = []
U = T
def start(n, k):
    mine = U
    mine += range(1, k + 1)
    return n
def moves(n): return [n - t for t in T if t <= n]`,

	"default": `
def takes(more=(), all=[]):
    all.extend(more)
    return all
def start(n, k):
    takes(range(1, k + 1))
    return n
def moves(n): return [n - t for t in takes() if t <= n]`,

	"closure": `
def make():
    most = 9
    def start(n, k):
        nonlocal most
        most = min(most, k)
        return n
    return start, lambda n: range(max(n - most, 0), n)
start, moves = make()`,

	"moves": `
def moves(n): return []
def start(n, k):
    global moves
    moves = lambda n: range(max(n - k, 0), n)
    return n`,

	"cache": `
from functools import cache
K = 1
@cache
def takes(): return range(1, K + 1)
def start(n, k):
    global K
    K = k
    takes()
    return n
def moves(n): return [n - t for t in takes() if t <= n]`,
}

func TestOneStartLeavesNoMarkOnAnother(t *testing.T) {
	for name, source := range setUpByStart {
		t.Run(name, func(t *testing.T) { checkStartsAreApart(t, openRules(t, source, Options{})) })
		t.Run(name+" evaluated", func(t *testing.T) {
			checkStartsAreApart(t, openRules(t, source, Options{Evaluate: true}))
		})
	}
}

// checkStartsAreApart makes several starts of a game of setUpByStart, and only then solves them: together, and
// one by one.
func checkStartsAreApart(t *testing.T, s *Session) {
	const heap = 59
	largestTakes := []int64{3, 1, 4, 4, 2}
	var states []rules.State
	for _, k := range largestTakes {
		p, err := s.PositionOf(t.Context(), [][]eval.Value{{eval.Int(heap), eval.Int(k)}}, false)
		if err != nil {
			t.Fatal(err)
		}
		states = append(states, p.State)
	}
	together, err := s.Values(t.Context(), states)
	if err != nil {
		t.Fatal(err)
	}
	for i, k := range largestTakes {
		alone, err := s.Solve(t.Context(), Position{State: states[i]}, Query{All: true})
		if err != nil {
			t.Fatalf("with k = %d: %v", k, err)
		}
		want := heap % (k + 1)
		if together[i].Grundy != want || alone.Grundy != want || len(alone.Choices) != int(k) {
			t.Errorf("with k = %d: got %v, then %v", k, together[i], alone)
		}
	}
}

func TestOnlyPositionsOfOneSetupAreAdded(t *testing.T) {
	s := openRules(t, setUpByStart["helper"], Options{})
	p := position(t, s, "5 3 + 6 3")
	if answer, err := s.Solve(t.Context(), p, Query{}); err != nil || answer.Grundy != 1^2 {
		t.Errorf("got %v, %v", answer, err)
	}
	_, err := s.Position(t.Context(), strings.Fields("5 3 + 6 2"), false)
	if err == nil || !strings.Contains(err.Error(), "cannot be added") {
		t.Errorf("got the error %v", err)
	}
}

func TestTheEvaluatorTakesOverFromWrongMachineCode(t *testing.T) {
	// The machine code is made from the globals as this test leaves them, so it plays another game, which is far too
	// large to finish. Only a spot check can end that.
	const source = `
STEP = [10**6]
def moves(a, b): return [p for p in ((a - STEP[0], b), (a, b - STEP[0])) if min(p) >= 0]`
	var warnings string
	s := openRules(t, source, Options{
		HandedOver: func(text string) { warnings += text },
		Limits:     game.Limits{Memory: 2 << 30},
	})
	step, _ := s.Rules.Module().Global("STEP")
	step.SetItems([]eval.Value{eval.Int(1)})

	p := position(t, s, "2000000 1000001")
	values, err := s.Values(t.Context(), []rules.State{p.State})
	if err != nil || values[0].Outcome != game.Win || values[0].Remoteness != 3 {
		t.Fatalf("got %v, %v", values, err)
	}
	if tier, _ := s.Tier(); tier != "evaluator" || !strings.Contains(warnings, "the evaluator takes over") {
		t.Errorf("the tier is %s, and the warnings are %q", tier, warnings)
	}
}
