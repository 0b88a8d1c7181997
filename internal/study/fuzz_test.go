package study

import (
	"bytes"
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/certificate"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/input"
	"github.com/grundy-dev/grundy/internal/ops"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// FuzzCertificate holds that whatever passes claims nothing false of a lost position and of a won one.
func FuzzCertificate(f *testing.F) {
	s, _ := ops.OpenSource(f.Context(), "test.py", []byte(twoHeaps), ops.Options{Limits: game.Limits{Memory: 256 << 20}})
	st, _ := New(f.Context(), s, ranges("0..3 0..3"), false, false, 0)
	for _, guess := range []*Guess{{Subject: Losing, Expression: "x == y"}, {Subject: Grundy, Expression: "x ^ y"}} {
		v, _ := st.Check(f.Context(), []*Guess{guess})
		text, _ := json.Marshal(certificate.File{Format: "grundy-certificate", Version: 1, Proofs: []*certificate.Proof{v.Proofs[0].Certificate}})
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := certificate.Read("proof", bytes.NewReader(data))
		if err != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		scope, err := certificate.Verify(ctx, s.Rules, file.Proofs[0])
		for y := int64(50); y < 52 && err == nil; y++ {
			for _, claim := range file.Proofs[0].Claims {
				truth := map[string]string{"losing": "bool(%s) == (x == y)", "drawn": "not (%s)", "grundy": "(%s) == x ^ y"}[claim.Subject]
				test, err := s.Expression("test", "not ("+scope+") or "+string(bytes.Replace([]byte(truth), []byte("%s"), []byte(claim.Formula), 1)), []string{"x", "y"})
				if s.Rules.Module().SetContext(t.Context()); err == nil {
					if holds, err := s.Rules.Module().Call(test, input.Ints([]int64{50, y}, eval.Tuple).Items()...); err == nil && !holds.Truth() {
						t.Fatalf("%s passes", claim.Formula)
					}
				}
			}
		}
	})
}
