package far_test

import (
	"context"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/far"
)

func TestAFarMoveHasTheOrderThatTheRulesGive(t *testing.T) {
	const eachHeap = "def moves(*a):\n for i, x in enumerate(a):\n  for y in range(x): yield "
	const splits = "\n  for y in range(1, x): yield a[:i] + (y,) + a[i + 1:] + (x - y,)"
	for _, c := range []struct{ source, want string }{
		{eachHeap + "a[i + 1:] + a[:i] + (y,)", "(7, 3, 5, 1)"},
		{eachHeap + "(y,) + a[:i] + a[i + 1:]", "(1, 5, 7, 3)"},
		{eachHeap + "a[:i] + (y,) + a[i + 1:]" + splits, "(5, 9, 7, 3)"},
	} {
		s := open(t, c.source, session.ProofsBeyondSearch)
		a := must(s.Solve(t.Context(), position(t, s, "5 10**18 7 3"), session.Query{Best: 1}))(t)
		if got := s.Rules.Text(a.To(a.Choices[0])); got != c.want {
			t.Errorf("got the move to %s, want that to %s, in\n%s", got, c.want, c.source)
		}
	}
}

func TestTheWarningSaysWhyAListIsNoSum(t *testing.T) {
	const source = `from math import gcd
def moves(*a):
    for i, x in enumerate(a):
        for y in range(1, x + 1):
            if gcd(y, a[0]) == 1:
                yield a[:i] + (x - y,) + a[i + 1:]`
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var warning string
	options := session.Options{Answerers: []func(*session.Session) session.Answerer{far.New}}
	options.Warn = func(text string) {
		warning = text
		cancel()
	}
	s := must(session.OpenSource(ctx, "rules.py", []byte(source), options))(t)
	defer s.Close()
	s.Proofs = session.ProofsBeyondSearch
	if _, err := s.Solve(ctx, position(t, s, "900 800 700 600 500"), session.Query{}); err == nil {
		t.Fatal("the position is answered")
	}
	for _, want := range []string{"not shown to be a sum of its items", "(line 5: if gcd"} {
		if !strings.Contains(warning, want) {
			t.Errorf("the warning lacks %q:\n%s", want, warning)
		}
	}
}
