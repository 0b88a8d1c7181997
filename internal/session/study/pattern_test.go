package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// findLosing gives what is found about the losing positions.
func findLosing(t *testing.T, st *Study) *Formula {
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
		settings     []string
	}{
		{
			want:     "n % (k + 1) == 0",
			source:   "k = 3\ndef moves(n): return range(max(n - k, 0), n)",
			spec:     ranges("0..40"),
			settings: []string{"k=1..6"},
		},
		{
			want:   "(n + 1).bit_count() == 1",
			source: "def moves(n): return range((n + 1) // 2, n)",
			spec:   ranges("1..100"),
		},
		{
			want:   "min(s.count('0'), s.count('1')) % 2 == 0",
			source: "def moves(s): return [s[:i] + s[i + 2:] for i in range(len(s) - 1) if s[i:i + 2] in ('01', '10')]",
		},
		{
			want: "a.index(min(a)) == 0",
			source: "def moves(*a): return [(a[i], *sorted(a[1:i] + (a[0] - 1,) + a[i + 1:])) " +
				"for i in range(1, len(a)) if a[0]]",
			spec: ranges("1..5", "2..4"),
		},
	} {
		f := findLosing(t, open(t, c.source, c.spec, c.settings...))
		untested := f.Status == session.Checked && f.Larger == 0
		if f.Body == nil || f.Body.String() != c.want || untested {
			t.Errorf("got %v, %s on %d larger positions; want %s", f.Body, f.Status, f.Larger, c.want)
		}
	}
}

func TestRulesThatChangeBeyondTheRanges(t *testing.T) {
	const source = "def moves(n): return [n - k for k in " +
		"((1, 2) if n < 100 else (1, n.bit_count(), len(str(n ** 3)))) if k <= n]"
	st := open(t, source, ranges("0..60"))
	st.Budget, st.Patience = 3*time.Second, 3*time.Second
	f := findLosing(t, st)
	if f.Status != session.Checked || f.Body.String() != "n % 3 == 0" || f.Scope != "0 <= n <= 60" {
		t.Errorf("got %v, %s where %s", f.Body, f.Status, f.Scope)
	}
	if f.Failure == nil || f.Failure.Point[0].Int() < 100 {
		t.Errorf("the failure is %+v; want one from 100 on", f.Failure)
	}
}

// losingProblem solves all of the ranges, and asks for a formula for their lost positions.
//
// A search that runs out of time claims nothing, whatever its faults. So the tests of what must not be claimed give
// the search an effort, and no deadline.
func losingProblem(t *testing.T, st *Study, effort int) search.Problem {
	t.Helper()
	records, sampled, err := st.solveRanges(t.Context(), time.Hour, mostFitted)
	if sampled || err != nil {
		t.Fatal("the ranges were not all solved:", err)
	}
	table, err := st.newTable(t.Context(), records)
	if err != nil {
		t.Fatal(err)
	}
	problem := *table.problem(Losing)
	problem.Effort = effort
	return problem
}

// tableGame gives a game with no moves, whose results are a table. The table is square if its size is.
func tableGame(t *testing.T, size int, isLost func(cell int) bool) *Study {
	cells := make([]string, size)
	for i := range cells {
		cells[i] = "WIN"
		if isLost(i) {
			cells[i] = "LOSS"
		}
	}
	source := "from grundy import *\ntable = [" + strings.Join(cells, ", ") + "]\n"
	side := int(math.Sqrt(float64(size)))
	if side*side != size {
		source += "def result(n): return table[n]\ndef moves(n): return []"
		return open(t, source, ranges(fmt.Sprint("0..", size-1)))
	}
	source += fmt.Sprintf("def result(x, y): return table[x * %d + y]\ndef moves(x, y): return []", side)
	return open(t, source, ranges(fmt.Sprintf("0..%d 0..%[1]d", side-1)))
}

func TestClaimsNothingOfRandomTables(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	sizes := []int{30, 64, 200, 400}
	lostShares := []float64{0.5, 0.3, 0.12}
	for table := range 60 {
		size := sizes[table%len(sizes)]
		share := lostShares[table%len(lostShares)]
		effort := 0
		if table < len(sizes) { // more effort is slow, so only one table of each size gets it
			effort = modestEffort
		}
		st := tableGame(t, size, func(int) bool { return chance.Float64() < share })
		if found := search.Find(t.Context(), losingProblem(t, st, effort)); found.Formula != nil {
			t.Errorf("table %d: claims %v", table, found.Formula)
		}
	}
	for _, size := range sizes {
		st := tableGame(t, size, func(cell int) bool { return cell%4 == 1 })
		if found := search.Find(t.Context(), losingProblem(t, st, 0)); found.Formula == nil {
			t.Errorf("the same search misses a plain pattern in %d cells", size)
		}
	}
}

// No formula is known for Chomp with three rows, though short ones fit its small positions.
func TestClaimsNothingOfThreeRowChomp(t *testing.T) {
	const source = `
def start(a, b, c):
    assert a >= b >= c
    return a, b, c
def moves(a, b, c):
    yield from ((k, min(b, k), min(c, k)) for k in range(1, a))
    yield from ((a, k, min(c, k)) for k in range(b))
    yield from ((a, b, k) for k in range(c))`
	whole := losingProblem(t, open(t, source, ranges("1..14 0..14 0..14")), modestEffort)
	tops := []int64{3, 5} // a search that finds nothing takes all its effort, which is some ten seconds
	if os.Getenv("GRUNDY_LONG") != "" {
		tops = []int64{2, 3, 4, 5, 8}
	}
	for _, top := range tops {
		problem := whole
		problem.Within = nil
		for _, row := range whole.Within {
			switch longest := row.Cells[0][0]; {
			case longest <= top:
				problem.Within = append(problem.Within, row)
			case longest <= top+3:
				problem.Beyond = append(problem.Beyond, row)
			default:
				problem.HeldOut = append(problem.HeldOut, row)
			}
		}
		if found := search.Find(t.Context(), problem); found.Formula != nil {
			t.Errorf("to %d: claims %v, which fails at %v", top, found.Formula, found.Failure)
		}
	}
}
