package prove

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

const takeOneOrTwo = "def moves(n):\n yield from range(max(n - 2, 0), n)\n"

// newProver is New, for rules whose parameters are ints with some lower bounds.
func newProver(t *testing.T, source string, lows ...int64) (*Prover, error) {
	t.Helper()
	file, err := rules.Load(t.Context(), "test.py", []byte(source), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var scope symbolic.Scope
	for _, low := range lows {
		scope.Inputs = append(scope.Inputs, symbolic.Input{Ints: []symbolic.Bound{{Low: low}}})
	}
	return New(t.Context(), file, scope)
}

func mustProver(t *testing.T, source string, lows ...int64) *Prover {
	t.Helper()
	p, err := newProver(t, source, lows...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// mustHold checks what a search gave, afresh.
func mustHold(t *testing.T, p *Prover, proof *certificate.Proof, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("no proof was found: %v", err)
	}
	if _, err := certificate.Verify(t.Context(), p.file, proof); err != nil {
		t.Fatalf("the proof is refused: %v", err)
	}
}

func losing(formula string) certificate.Claim {
	return certificate.Claim{Subject: certificate.Losing, Formula: formula}
}

func grundy(formula string) certificate.Claim {
	return certificate.Claim{Subject: certificate.Grundy, Formula: formula}
}

func TestRegionAndRank(t *testing.T) {
	for _, c := range []struct {
		name, rules  string
		lows         []int64
		bounds, rank string
	}{
		{"play goes below the scope", takeOneOrTwo, []int64{10}, "[{0 false}]", "[[1]]"},
		{"play goes below 0", "def moves(n):\n if n > 0: yield n - 3", []int64{0}, "[{-2 false}]", "[[1]]"},
		{"play counts up", "def moves(n):\n if n < 100: yield n + 1", []int64{0}, "[{0 false}]", "[[-1]]"},
		{"a cell never changes", "def start(n): return n, 2\ndef moves(n, k):\n if n >= k: yield n - k, k",
			[]int64{0}, "[{0 false} {2 true}]", "[[1 1]]"},
		{"one cell grows as another falls", "def moves(x, y):\n if x: yield x - 1, 2 * y\n if y: yield x, y - 1",
			[]int64{0, 0}, "[{0 false} {0 false}]", "[[1 0] [1 1]]"},
	} {
		p := mustProver(t, c.rules, c.lows...)
		if fmt.Sprint(p.bounds) != c.bounds || fmt.Sprint(p.rank) != c.rank {
			t.Errorf("%s: got the bounds %v and the rank %v", c.name, p.bounds, p.rank)
		}
	}
}

func TestEndlessPlayHasNoProver(t *testing.T) {
	for source, want := range map[string]string{
		"def moves(n): yield n + 1": "play may not end",
		"def moves(n): yield n - 1": "far below 0",
	} {
		if _, err := newProver(t, source, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", source, err, want)
		}
	}
}

func TestProveAndThenClaim(t *testing.T) {
	p := mustProver(t, takeOneOrTwo, 0)
	known, err := p.Prove(t.Context(), grundy("n % 3"))
	mustHold(t, p, known, err)

	proof, err := p.Claim(t.Context(), known, losing("n % 3 == 0"))
	mustHold(t, p, proof, err)

	_, err = p.Claim(t.Context(), known, losing("n % 3 == 0"), losing("n % 6 == 0"))
	if r, isFalse := errors.AsType[*Refutation](err); !isFalse || r.Claim != 1 || r.Unknowns[0].Int64() != 3 {
		t.Errorf("a false claim gives %#v", err)
	}
}

func TestFormulaNeedNotHoldBelowTheScope(t *testing.T) {
	p := mustProver(t, takeOneOrTwo, 5)
	proof, err := p.Prove(t.Context(), losing("n % 3 == 0 and n > 4"))
	mustHold(t, p, proof, err)
}

func TestProveChoosesItsDigits(t *testing.T) {
	const wythoff = "from math import isqrt\ndef moves(x, y):\n for k in range(1, x + 1): yield x - k, y\n" +
		" for k in range(1, y + 1): yield x, y - k\n for k in range(1, min(x, y) + 1): yield x - k, y - k\n"
	p := mustProver(t, wythoff, 0, 0)
	proof, err := p.Prove(t.Context(), losing("min(x, y) == (abs(x - y) + isqrt(5 * (x - y) ** 2)) // 2"))
	mustHold(t, p, proof, err)
	if proof.System != automaton.Fibonacci {
		t.Errorf("Wythoff's game is proved in %v digits", proof.System)
	}
}

func TestRefutationIsTheFirstFailure(t *testing.T) {
	// The extra move leads to a lost position, so 3,000,000,000 is won, and its Grundy value is 3.
	p := mustProver(t, takeOneOrTwo+" if n == 3_000_000_000: yield n - 3\n", 0)
	for claim, want := range map[certificate.Claim]int64{losing("n % 3 == 0"): 0, grundy("n % 3"): 3} {
		_, err := p.Prove(t.Context(), claim)
		r, isFalse := errors.AsType[*Refutation](err)
		if !isFalse {
			t.Fatalf("%v gives %v", claim, err)
		}
		if r.Unknowns[0].Int64() != 3_000_000_000 || r.Value.Int64() != want {
			t.Errorf("%v is refuted at %v, by the value %v", claim, r.Unknowns, r.Value)
		}
	}
}

// losesAtMultiplesOf is an oracle for a game on one heap.
func losesAtMultiplesOf(period int64) Oracle {
	return func(_ context.Context, positions [][]eval.Value) ([]game.Value, error) {
		values := make([]game.Value, len(positions))
		for i, position := range positions {
			values[i].Outcome = game.Win
			if position[0].Int()%period == 0 {
				values[i].Outcome = game.Loss
			}
		}
		return values, nil
	}
}

func TestLearnFindsTheSmallestAutomaton(t *testing.T) {
	p := mustProver(t, takeOneOrTwo, 0)
	proof, err := p.Learn(t.Context(), losesAtMultiplesOf(3))
	mustHold(t, p, proof, err)
	if len(proof.Claims) != 1 || proof.Claims[0].Automaton.States() != 3 {
		t.Errorf("got the claims %+v", proof.Claims)
	}
}

func TestLearnDoesNotTrustItsOracle(t *testing.T) {
	errEnough := errors.New("enough tables")
	tables := 0
	wrongOracle := func(ctx context.Context, positions [][]eval.Value) ([]game.Value, error) {
		tables++
		if tables > 3 {
			return nil, errEnough
		}
		return losesAtMultiplesOf(4)(ctx, positions)
	}
	if _, err := mustProver(t, takeOneOrTwo, 0).Learn(t.Context(), wrongOracle); !errors.Is(err, errEnough) {
		t.Errorf("a wrong oracle gives %v", err)
	}
}
