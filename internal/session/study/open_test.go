package study

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// Rules that several tests use.
const (
	// twoHeaps is Nim with two heaps, which is lost where they are equal.
	twoHeaps = "def moves(x, y): return [(k, y) for k in range(x)] + [(x, k) for k in range(y)]\n"
	// marbles is lost where n % 7 < 2.
	marbles = "def moves(n): return [n - k for k in (2, 3, 5) if k <= n]\n"
	// stones takes one to three from any heap of a list.
	stones = "def moves(*a): return [a[:i] + (h - k,) + a[i + 1:] " +
		"for i, h in enumerate(a) for k in (1, 2, 3) if k <= h]\n"
)

// open makes a study of some rules, which picks its own ranges if none are given.
func open(t testing.TB, source string, spec input.Ranges, settings ...string) *Study {
	t.Helper()
	s, err := session.OpenSource(t.Context(), "test.py", []byte(source), session.Options{Set: settings})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	st, err := New(t.Context(), s, spec, false, true, 0)
	if err != nil {
		t.Fatal(err)
	}
	return st
}

func ranges(text string, lengths ...string) input.Ranges {
	return input.Ranges{Words: strings.Fields(text), Lengths: lengths}
}

// check gives the verdict on one guess.
func check(t *testing.T, source string, spec input.Ranges, subject Subject, guess string) *Verdict {
	t.Helper()
	v, err := open(t, source, spec).Check(t.Context(), []*Guess{{Subject: subject, Expression: guess}})
	if err != nil {
		t.Fatal(err)
	}
	return v
}
