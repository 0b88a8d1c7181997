package study

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// constraints are of the sorts that the statements of contest problems have: the parameters of start, and its asserts.
var constraints = []struct{ parameters, asserts string }{
	{"g: Grid", "all(x >= 2 for row in g for x in row)"},
	{"*a", "0 in a"},
	{"edges: Tree, w: list[int], root: int", "len(w) == len(edges) and set(w) <= {0, 1}; 1 <= root <= len(edges) + 1"},
	{"s: str, x: str", "len(s) == len(x) >= 1; s.isdigit() and set(x) <= set('AT')"},
	{"s: str", "len(s) % 2 == 0 and s.count('?') % 2 == 0; set(s) <= set('0123456789?')"},
	{"a: list[int], b: list[int]", "len(a) == len(b); all(max(x, y) <= len(a) and x != y for x, y in zip(a, b))"},
	{"s: str", "len(s) >= 13 and len(s) % 2 == 1; s.isdigit()"},
	{"n, a: list[int]", "sum(a) == n and len(a) >= 3"},
	{"n, k, a: list[int]", "len(a) == n and 1 <= k <= n; len(set(a)) == n"},
	{"*a", "all(x in (-1, 1) for x in a)"},
	{"*a", "sum(a) == 0 and any(a)"},
	{"s: str", "set(s) == set('()'); all(s[:i].count(')') * 2 <= i for i in range(len(s))); " +
		"s.count('(') * 2 == len(s)"},
	{"s: str", "s == s[::-1] and set(s) <= set('01') and '0' in s"},
	{"s: str", "s.count('A') == 1 and s.count('B') == 1; set(s) <= set('AB.'); s.index('A') < s.index('B')"},
	{"p: list[int]", "all(1 <= v <= i + 1 for i, v in enumerate(p))"},
	{"p: list[int], a: list[int]", "len(a) == len(p) + 1; all(0 <= v <= i for i, v in enumerate(p))"},
	{"n, m", "n >= 100 and 10 <= m <= n"},
	{"first: str, n", "first in ('Alice', 'Bob'); n >= 1"},
	{"*a", "len(a) == 9 and all(x >= 0 for x in a)"},
	{"n, a: list[int]", "all(x < y for x, y in zip(a, a[1:])); 1 <= a[0] and a[-1] <= n; len(a) % 2 == 0"},
	{"spans: list[tuple[int, int]]", "all(l < r for l, r in spans); all(a[1] < b[0] for a, b in pairwise(spans))"},
	{"g: TextGrid", "sum(row.count('K') for row in g) == 1; all(c in 'K.#' for row in g for c in row)"},
	{"g: Grid", "len(g) == len(g[0]) >= 2; all(g[i][j] == g[j][i] for i in range(len(g)) for j in range(i))"},
	{"h, w, g: TextGrid", "len(g) == h and len(g[0]) == w; g[0][0] == '.' and set(''.join(g)) <= set('.#')"},
	{"n, edges: Graph, s, t", "1 <= s <= n and 1 <= t <= n and s != t; (min(s, t), max(s, t)) not in edges"},
	{"edges: Tree, colours: str", "len(colours) == len(edges) + 1 and set(colours) <= set('WN')"},
	{"edges: Tree, a, b, da, db", "a != b and max(a, b) <= len(edges) + 1; 1 <= da <= len(edges) >= db >= 1"},
	{"a, b, c", "a + b + c == 30 or gcd(a, b) == c > 1; min(a, b, c) >= 1"},
	{"*a", "len(a) >= 2 and len(a) & (len(a) - 1) == 0; all(x % 2 == 1 for x in a)"},
	{"s, a", "len(s) == len(a) and s.isupper(); all(x >= 10 for x in a)"},
	{"l, r, a: list[int], b: list[int]", "1 <= l <= r; sum(a) == sum(b) and len(a) > len(b)"},
	{"p: Permutation, k", "all(x != i for i, x in enumerate(p, 1)); len(p) % k == 0 and k >= 2"},
	{"h, w, xa, ya, xb, yb, k", "xa <= h >= xb and ya <= w >= yb; (xa, ya) != (xb, yb); k <= min(h, w)"},
}

func TestFindsPositionsUnderAnyConstraint(t *testing.T) {
	const fewestWithin, fewestLarger, drawn = 60, 5, 80
	for _, c := range constraints {
		t.Run(c.parameters+" "+c.asserts, func(t *testing.T) {
			const format = "from grundy import *\nfrom itertools import pairwise\nfrom math import gcd\n" +
				"def start(%s):\n assert %s\n return 1"
			source := fmt.Sprintf(format, c.parameters, strings.ReplaceAll(c.asserts, "; ", "\n assert "))
			opened, err := session.OpenSource(t.Context(), "test.py", []byte(source+countDown), session.Options{})
			if err != nil {
				t.Fatal(err)
			}
			defer opened.Close()
			st, err := New(t.Context(), opened, input.Ranges{}, false, true, time.Hour)
			if err != nil {
				t.Fatal(err)
			}
			plan := survey{budget: time.Hour, most: mostRefused, onFault: func(error) {}}
			within, _, err := st.solveSurvey(t.Context(), plan)
			if err != nil {
				t.Fatal(err)
			}
			e := st.newExplorer(within)
			larger := 0
			for _, p := range e.drawBeyond(t.Context(), drawn, 0, 1) {
				if e.accepts(t.Context(), p) {
					larger++
				}
			}
			if len(within) < fewestWithin || larger < fewestLarger {
				t.Errorf("just %d positions where %s, and %d larger ones", len(within), st.scope(), larger)
			}
		})
	}
}

func TestLearnsWhatOnlyTheMovesAskFor(t *testing.T) {
	for moves, want := range map[string]string{
		"def moves(*a): return [a[1:]] if a.index(0) else []":        "all(0 <= x <= 5 for x in a)",
		"def moves(s: str): return [s[1:]] * {'u': 1, 'd': 0}[s[0]]": "set(s) <= set('du')",
	} {
		if got := open(t, moves, input.Ranges{}).scope(); !strings.HasSuffix(got, want) {
			t.Errorf("%s\ngets %s; want %s", moves, got, want)
		}
	}
}
