package study

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
)

// certified gives a game of two heaps, and the proof of a guess about it.
func certified(f *testing.F, source string, guess *Guess) (*session.Session, certificate.Proof) {
	f.Helper()
	options := session.Options{Limits: game.Limits{Memory: 256 << 20}}
	s, err := session.OpenSource(f.Context(), "test.py", []byte(source), options)
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(s.Close)
	st, err := New(f.Context(), s, ranges("0..3 0..3"), false, false, 0)
	if err != nil {
		f.Fatal(err)
	}
	st.Budget, st.Patience = time.Minute, time.Minute
	verdict, err := st.Check(f.Context(), []*Guess{guess})
	if err != nil || len(verdict.Proofs) == 0 {
		f.Fatalf("%s was not proved: %v", guess.Expression, err)
	}
	proof := verdict.Proofs[0].Certificate
	if _, err := certificate.Verify(f.Context(), s.Rules, proof); err != nil {
		f.Fatalf("the proof of %s does not pass: %v", guess.Expression, err)
	}
	return s, *proof
}

// FuzzCertificate holds that whatever passes as a proof about Nim with two heaps claims nothing false.
func FuzzCertificate(f *testing.F) {
	s, losing := certified(f, twoHeaps, &Guess{Subject: Losing, Expression: "x == y"})
	_, grundy := certified(f, twoHeaps, &Guess{Subject: Grundy, Expression: "x ^ y"})

	// The forgeries: right values with a false claim, and the values and claim of another game.
	falseLosing, falseGrundy := losing, grundy
	falseLosing.Claims = []certificate.Claim{{Subject: "losing", Formula: "x <= y"}}
	falseGrundy.Claims = []certificate.Claim{{Subject: "grundy", Formula: "x + y"}}
	const takeOne = "def moves(x, y): return [(a, b) for a, b in ((x - 1, y), (x, y - 1)) if min(a, b) >= 0]\n"
	_, ofAnotherGame := certified(f, takeOne, &Guess{Subject: Losing, Expression: "(x + y) % 2 == 0"})

	for _, proof := range []certificate.Proof{losing, grundy, falseLosing, falseGrundy, ofAnotherGame} {
		file := certificate.File{Format: "grundy-certificate", Version: 1, Proofs: []*certificate.Proof{&proof}}
		text, err := json.Marshal(file)
		if err != nil {
			f.Fatal(err)
		}
		if _, err := certificate.Read("proof", bytes.NewReader(text)); err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := certificate.Read("proof", bytes.NewReader(data))
		if err != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
		defer cancel()
		scope, err := certificate.Verify(ctx, s.Rules, file.Proofs[0])
		if err != nil {
			return
		}
		for _, claim := range file.Proofs[0].Claims {
			if claim.Automaton == nil {
				checkClaimOfNim(t, s, scope, claim)
			}
		}
	})
}

// checkClaimOfNim holds a formula against Bouton's theorem, on some positions within a scope.
func checkClaimOfNim(t *testing.T, s *session.Session, scope string, claim certificate.Claim) {
	truths := map[string]string{"losing": "bool(%s) == (x == y)", "drawn": "not (%s)", "grundy": "(%s) == x ^ y"}
	condition := "not (" + scope + ") or " + fmt.Sprintf(truths[claim.Subject], claim.Formula)
	s.Rules.Module().SetContext(t.Context())
	test, err := s.Expression("test", condition, []string{"x", "y"})
	if err != nil {
		t.Fatalf("%s passes, and cannot be read: %v", condition, err)
	}
	heaps := []int64{0, 1, 2, 3, 50, 51, 1000}
	for _, x := range heaps {
		for _, y := range heaps {
			holds, err := s.Rules.Module().Call(test, eval.Int(x), eval.Int(y))
			if err != nil || !holds.Truth() {
				t.Fatalf("%s: %s passes, and fails at %d, %d: %v", claim.Subject, claim.Formula, x, y, err)
			}
		}
	}
}
