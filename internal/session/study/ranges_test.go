package study

import (
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

func TestChoosesRangesByTrial(t *testing.T) {
	for _, c := range []struct{ source, scope string }{
		{marbles, "0 <= n <= 200"},
		{"def moves(n): return range(1, n)", "1 <= n <= 200"},
		{twoHeaps, "0 <= x <= 30 and 0 <= y <= 30"},
		{"def moves(n, most=3): return [(k, most) for k in range(n)][-most:]", "0 <= n <= 200 and most == 3"},
		{stones, "1 <= len(a) <= 4 and all(1 <= x <= 6 for x in a)"},
		{"def moves(s): return [s[1:]] * s.startswith(('H', 'T'))", "1 <= len(s) <= 8 and set(s) <= set('HT')"},
		{"def moves(s: str): return [s[1:]] * len(s)  # print(s)", "1 <= len(s) <= 5 and set(s) <= set('abc')"},
	} {
		if got := open(t, c.source, input.Ranges{}).scope(); got != c.scope {
			t.Errorf("%s\ngets %s; want %s", c.source, got, c.scope)
		}
	}
}

func TestManyListsEachGetAnItem(t *testing.T) {
	const source = "def moves(a: list, b: list, c: list, d: list, e: list): return [(a[1:], b, c, d, e)] * len(a)"
	if got := open(t, source, input.Ranges{}).scope(); strings.Count(got, "len(") != 5 {
		t.Errorf("got the ranges %s", got)
	}
}

func TestASurveySolvesEachPositionOnce(t *testing.T) {
	const side = 70 // large enough for more than one corner
	records, sampled, err := open(t, twoHeaps, ranges("1..70 1..70")).solveRanges(t.Context(), time.Hour, mostFitted)
	if err != nil || sampled {
		t.Fatalf("sampled is %t, with the error %v", sampled, err)
	}
	distinct := map[string]bool{}
	for _, r := range records {
		distinct[keyOf(r.Point)] = true
	}
	if len(records) != side*side || len(distinct) != side*side {
		t.Errorf("got %d positions, %d of them distinct; want %d", len(records), len(distinct), side*side)
	}
}

func TestExploringFindsOnlyNewPositionsBeyondTheRanges(t *testing.T) {
	st := open(t, marbles, ranges("0..20"))
	within, _, err := st.solveRanges(t.Context(), time.Hour, mostFitted)
	if err != nil {
		t.Fatal(err)
	}
	nearer, farthest := st.newExplorer(within).explore(t.Context(), time.Minute)
	if len(nearer) == 0 || len(farthest) == 0 {
		t.Fatalf("got %d nearer positions and %d farthest", len(nearer), len(farthest))
	}
	seen := map[int64]bool{}
	for _, r := range append(nearer, farthest...) {
		n := r.Point[0].Int()
		if n <= 20 || seen[n] || (r.Outcome == game.Loss) != (n%7 < 2) {
			t.Fatalf("%d is a %v, and has been seen before: %t", n, r.Outcome, seen[n])
		}
		seen[n] = true
	}
}
