package study

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/input"
	"github.com/grundy-dev/grundy/internal/ops"
)

func open(t *testing.T, source string, spec input.Ranges, set ...string) *Study {
	t.Helper()
	s, err := ops.OpenSource(t.Context(), "test.py", []byte(source), ops.Options{Set: set})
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

func losing(t *testing.T, st *Study) *Formula {
	t.Helper()
	report, err := st.Pattern(t.Context(), "outcome")
	if err != nil {
		t.Fatal(err)
	}
	return report.Formulas[0]
}

func TestFindsFormulas(t *testing.T) {
	for _, c := range []struct {
		want, source string
		spec         input.Ranges
		set          []string
	}{
		{"n % (k + 1) == 0", "k = 3\ndef moves(n): return range(max(n - k, 0), n)", ranges("0..40"), []string{"k=1..6"}},
		{"(n + 1).bit_count() == 1", "def moves(n): return range((n + 1) // 2, n)", ranges("1..100"), nil},
		{"min(s.count('0'), s.count('1')) % 2 == 0", "def moves(s): return [s[:i] + s[i + 2:] for i in range(len(s) - 1) if s[i:i + 2] in ('01', '10')]", input.Ranges{}, nil},
		{"a.index(min(a)) == 0", "def moves(*a): return [(a[i], *sorted(a[1:i] + (a[0] - 1,) + a[i + 1:])) for i in range(1, len(a)) if a[0]]", ranges("1..5", "2..4"), nil},
	} {
		if f := losing(t, open(t, c.source, c.spec, c.set...)); f.Body == nil || f.Body.String() != c.want || f.Status == ops.Checked && f.Larger == 0 {
			t.Errorf("got %v, %s on %d larger positions; want %s", f.Body, f.Status, f.Larger, c.want)
		}
	}
}

func TestRulesThatChangeBeyondTheRanges(t *testing.T) {
	const source = "def moves(n): return [n - k for k in ((1, 2) if n < 100 else (1, n.bit_count(), len(str(n ** 3)))) if k <= n]"
	st := open(t, source, ranges("0..60"))
	st.Budget = 3 * time.Second
	f := losing(t, st)
	if f.Status != ops.Checked || f.Body.String() != "n % 3 == 0" || f.Failure == nil || f.Failure.Point[0].Int() < 100 || f.Scope != "0 <= n <= 60" {
		t.Errorf("got %+v", f)
	}
}

func TestClaimsNothingOfRandomTables(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	for table := range 100 {
		size, share := []int{30, 64, 200, 400}[table%4], []float64{0.5, 0.3, 0.12}[table%3]
		cells := make([]string, size)
		for i := range cells {
			cells[i] = map[bool]string{true: "LOSS", false: "WIN"}[chance.Float64() < share]
		}
		source, spec := "from grundy import *\ntable = ["+strings.Join(cells, ", ")+"]\n", ranges(fmt.Sprint("0..", size-1))
		if size == 64 || size == 400 {
			side := map[int]int{64: 8, 400: 20}[size]
			source += fmt.Sprintf("rows = [table[i:i + %d] for i in range(0, %d, %[1]d)]\ndef result(x, y): return rows[x][y]\ndef moves(x, y): return []", side, size)
			spec = ranges(fmt.Sprint("0..", side-1, " 0..", side-1))
		} else {
			source += "def result(n): return table[n]\ndef moves(n): return []"
		}
		st := open(t, source, spec)
		if st.Budget = 150 * time.Millisecond; table%25 == 0 {
			st.Budget = 2 * time.Second
		}
		if f := losing(t, st); f.Status != ops.NotFound {
			t.Errorf("table %d: claims %v", table, f.Body)
		}
	}
}

func TestClaimsNothingOfThreeRowChomp(t *testing.T) {
	const source = `
def start(a, b, c):
    assert a >= b >= c
    return a, b, c
def moves(a, b, c):
    yield from ((k, min(b, k), min(c, k)) for k in range(1, a))
    yield from ((a, k, min(c, k)) for k in range(b))
    yield from ((a, b, k) for k in range(c))`
	for _, top := range []int{5, 12} {
		st := open(t, source, ranges(fmt.Sprintf("1..%d 0..%[1]d 0..%[1]d", top)))
		st.Budget = 3 * time.Second
		if f := losing(t, st); f.Status != ops.NotFound {
			t.Errorf("to %d: claims %v", top, f.Body)
		}
	}
}
