package session

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// In each of these games, start(n, k) makes the moves 1 to k, so the Grundy value is n % (k + 1).
var setUpByStart = map[string]string{
	"helper":  "K = 1\ndef set_up(k):\n global K\n K = k\ndef start(n, k):\n set_up(k)\n return n\ndef moves(n): return range(max(n - K, 0), n)",
	"alias":   "T = []\nU = T\ndef start(n, k):\n mine = U\n mine += range(1, k + 1)\n return n\ndef moves(n): return [n - t for t in T if t <= n]",
	"default": "def takes(more=(), all=[]):\n all.extend(more)\n return all\ndef start(n, k):\n takes(range(1, k + 1))\n return n\ndef moves(n): return [n - t for t in takes() if t <= n]",
	"closure": "def make():\n most = 9\n def start(n, k):\n  nonlocal most\n  most = min(most, k)\n  return n\n return start, lambda n: range(max(n - most, 0), n)\nstart, moves = make()",
	"moves":   "def moves(n): return []\ndef start(n, k):\n global moves\n moves = lambda n: range(max(n - k, 0), n)\n return n",
	"cache":   "from functools import cache\nK = 1\n@cache\ndef takes(): return range(1, K + 1)\ndef start(n, k):\n global K\n K = k\n takes()\n return n\ndef moves(n): return [n - t for t in takes() if t <= n]",
}

func TestOneStartLeavesNoMarkOnAnother(t *testing.T) {
	for name, source := range setUpByStart {
		for _, evaluate := range []bool{false, true} {
			s, err := OpenSource(t.Context(), name, []byte(source), Options{Evaluate: evaluate})
			if err != nil {
				t.Fatal(err)
			}
			defer s.Close()
			// All the positions are made first, and solved afterwards.
			var states []rules.State
			most := []int64{3, 1, 4, 4, 2}
			for _, k := range most {
				p, err := s.PositionOf(t.Context(), [][]eval.Value{{eval.Int(59), eval.Int(k)}}, false)
				if err != nil {
					t.Fatal(err)
				}
				states = append(states, p.State)
			}
			values, err := s.Values(t.Context(), states)
			if err != nil {
				t.Fatal(err)
			}
			for i, k := range most {
				answer, err := s.Solve(t.Context(), Position{State: states[i]}, Query{All: true})
				if err != nil || values[i].Grundy != 59%(k+1) || answer.Grundy != 59%(k+1) || len(answer.Choices) != int(k) {
					t.Errorf("%s, with k = %d: got %v, then %v, %v", name, k, values[i], answer, err)
				}
			}
		}
	}
}

func TestOnlyPositionsOfOneSetupAreAdded(t *testing.T) {
	s, err := OpenSource(t.Context(), "helper", []byte(setUpByStart["helper"]), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	p, err := s.Position(t.Context(), strings.Fields("5 3 + 6 3"), false)
	if err != nil {
		t.Fatal(err)
	}
	if answer, err := s.Solve(t.Context(), p, Query{}); err != nil || answer.Grundy != 1^2 {
		t.Errorf("got %v, %v", answer, err)
	}
	_, err = s.Position(t.Context(), strings.Fields("5 3 + 6 2"), false)
	if err == nil || !strings.Contains(err.Error(), "cannot be added") {
		t.Errorf("got the error %v", err)
	}
}

func TestTheEvaluatorTakesOverFromWrongMachineCode(t *testing.T) {
	// The machine code is made from the globals as this test leaves them, so it plays another game, which is far too
	// large to finish. Only a spot check can end that.
	const source = "STEP = [10**6]\ndef moves(a, b): return [p for p in ((a - STEP[0], b), (a, b - STEP[0])) if min(p) >= 0]"
	var warnings []string
	options := Options{Warn: func(text string) { warnings = append(warnings, text) }, Limits: game.Limits{Memory: 2 << 30}}
	s, err := OpenSource(t.Context(), "step.py", []byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	step, _ := s.Rules.Module().Global("STEP")
	step.SetItems([]eval.Value{eval.Int(1)})

	p, err := s.Position(t.Context(), []string{"2000000", "1000001"}, false)
	if err != nil {
		t.Fatal(err)
	}
	values, err := s.Values(t.Context(), []rules.State{p.State})
	if err != nil || values[0].Outcome != game.Win || values[0].Remoteness != 3 {
		t.Fatalf("got %v, %v", values, err)
	}
	if tier, _ := s.Tier(); tier != "evaluator" || !strings.Contains(strings.Join(warnings, ""), "the evaluator takes over") {
		t.Errorf("the tier is %s, and the warnings are %q", tier, warnings)
	}
}
