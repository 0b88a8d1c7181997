package study

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/contest"
)

// Format is how a judge writes positions and their answers.
type Format struct {
	Template string // "" for a usual one
	Counted  bool   // one input holds many positions, after their count
	Words    contest.Words
	Of       game.Measure // of the answer; "" for the outcome
}

// Test is a position as a judge has it.
type Test struct {
	session.Row
	Input, Answer string
}

// Input joins the inputs of some tests.
func (f Format) Input(tests []Test) string {
	var text strings.Builder
	if f.Counted {
		fmt.Fprintln(&text, len(tests))
	}
	for _, t := range tests {
		text.WriteString(t.Input)
	}
	return text.String()
}

// usualTemplate has the numbers and the lists' lengths on one line, and then a line for each list or string.
func (st *Study) usualTemplate(row *session.Row) string {
	var first, rest []string
	for i, name := range st.names() {
		switch st.values(row)[i].Kind() {
		case eval.KindTuple, eval.KindList:
			first, rest = append(first, "{len("+name+")}"), append(rest, "{"+name+"}")
		case eval.KindStr:
			rest = append(rest, "{"+name+"}")
		default:
			first = append(first, "{"+name+"}")
		}
	}
	return strings.TrimPrefix(strings.Join(slices.Insert(rest, 0, strings.Join(first, " ")), "\n"), "\n")
}

func (st *Study) tests(ctx context.Context, f Format, records []record) (tests []Test, err error) {
	template, err := contest.ParseTemplate(cmp.Or(f.Template, st.usualTemplate(&records[0].Row)), func(field string) (eval.Value, error) {
		return st.Session.Expression("--input", field, st.names())
	})
	if err != nil {
		return nil, err
	}
	st.Session.Rules.Module().SetContext(ctx)
	for _, r := range records {
		t := Test{Row: r.Row, Answer: f.Words.For(r.Outcome)}
		t.Input, err = template.Fill(st.Session.Rules.Module(), st.values(&r.Row))
		if err != nil {
			return nil, err
		}
		if f.numeric() {
			n, err := st.expected(Subject(f.Of), &r.Row)
			if err != nil {
				return nil, err
			}
			t.Answer = n.BigInt().String()
		} else if t.Answer == "" {
			return nil, diag.Inputf("%s is a draw, and --words has no word for that", st.Session.Rules.Text(r.State)).Fixf("give three, as in: --words First,Second,Draw")
		}
		tests = append(tests, t)
	}
	return tests, nil
}

func (f Format) numeric() bool { return f.Of != "" && f.Of != game.OutcomeMeasure }

// The most positions that a program gets, and how many of the smallest come first, in order.
const (
	mostRun     = 20_000
	runsInOrder = 300
)

// CheckProgram runs a contest solution on the positions, and finds the smallest on which it fails.
func (st *Study) CheckProgram(ctx context.Context, program contest.Program, f Format) (_ *Verdict, err error) {
	v, end := st.newVerdict(), time.Now().Add(st.Budget)
	var records []record
	v.Sampled, err = st.survey(ctx, st.Budget/2, mostRun, nil, keep(&records))
	if err != nil {
		return nil, err
	}
	sortBySize(records)
	tests, err := st.tests(ctx, f, records)
	if err != nil {
		return nil, err
	}
	r := &runner{program, f}
	if f.Counted {
		v.Checked = len(tests)
		v.Counterexample, err = r.narrow(ctx, tests)
		if err != nil {
			return nil, err
		}
		return v, st.conclude(ctx, v)
	}
	order, least := rand.New(rand.NewPCG(10, 11)).Perm(len(tests)), len(tests)
	slices.SortStableFunc(order, func(a, b int) int { return min(a, runsInOrder) - min(b, runsInOrder) })
	for _, i := range order {
		if i >= least {
			continue
		}
		if v.Checked > 0 && time.Now().After(end) {
			v.Sampled = true
			break
		}
		found, err := r.run(ctx, tests[i:i+1])
		v.Checked++
		if err != nil {
			return nil, err
		}
		if found != nil {
			v.Counterexample, least = found, i
		}
	}
	return v, st.conclude(ctx, v)
}

type runner struct {
	contest.Program
	Format
}

// run gives the first test that the program fails in one run. A fault of the whole run is put down to the last.
func (r *runner) run(ctx context.Context, tests []Test) (*Counterexample, error) {
	text := r.Input(tests)
	answers, fault, err := r.Run(ctx, text, len(tests))
	if err != nil {
		return nil, err
	}
	failure := func(t Test, got eval.Value, fault string) *Counterexample {
		return &Counterexample{Row: t.Row, Expected: eval.Str(t.Answer), Got: got, Input: text, Fault: fault}
	}
	if fault != "" {
		return failure(tests[len(tests)-1], eval.Value{}, fault), nil
	}
	for i, t := range tests {
		outcome, known := r.Words.Read(answers[i])
		switch got := eval.Str(diag.Clip(answers[i], 200)); {
		case r.numeric() && answers[i] != t.Answer || !r.numeric() && known && outcome != t.Outcome:
			return failure(t, got, ""), nil
		case !r.numeric() && !known:
			return failure(t, got, "printed "+eval.Describe(got)+", which is no word for a win, a loss or a draw: name those with --words"), nil
		}
	}
	return nil, nil
}

// narrow runs all the tests at once. If that fails, it finds the shortest start of them that does, and tries the last of those alone.
func (r *runner) narrow(ctx context.Context, tests []Test) (*Counterexample, error) {
	found, err := r.run(ctx, tests)
	passes, fails := 0, len(tests)
	for found != nil && err == nil && fails-passes > 1 {
		if found.Fault == "" {
			fails = 1 + slices.IndexFunc(tests, func(t Test) bool { return key(t.Point) == key(found.Point) })
			found.Input = r.Input(tests[:fails])
			break
		}
		middle := min((passes+fails)/2, 2*passes+1)
		var shorter *Counterexample
		shorter, err = r.run(ctx, tests[:middle])
		if shorter == nil {
			passes = middle
		} else {
			found, fails = shorter, middle
		}
	}
	if found == nil || err != nil || fails == 1 {
		return found, err
	}
	alone, err := r.run(ctx, tests[fails-1:fails])
	return cmp.Or(alone, found), err
}

// Sample draws tests, with each outcome as common as the others where the ranges allow.
// It takes no notice of time, so that one seed always gives the same tests.
func (st *Study) Sample(ctx context.Context, f Format, count int, seed uint64) (tests []Test, err error) {
	chance, all, settings := rand.New(rand.NewPCG(seed, 12)), box(st.Domain.Axes), st.Domain.Sweeps
	var records []record
	var byOutcome [3][]record
	seen, listed := map[string]bool{}, st.Domain.Size() <= float64(max(mostFitted, 4*count))
	for round := 0; round < 40 && min(len(byOutcome[0]), len(byOutcome[2])) < (count+1)/2 && (round == 0 || !listed); round++ {
		records = records[:0]
		if listed {
			err = st.Session.Table(ctx, st.Domain, keep(&records))
		} else {
			points := all.drawn(chance, 2*count+16, settings)
			for i := 0; (len(all) > settings+1 || all[len(all)-1].Lengths != nil) && i < min(count, 50); i++ {
				points = append(points, all.line(chance, points[i%len(points)], settings)...)
			}
			err = st.solve(ctx, slices.Values(points), func(batch []point) error { return st.Session.Rows(ctx, st.Domain, batch, keep(&records)) })
		}
		if err != nil {
			return nil, err
		}
		for _, i := range chance.Perm(len(records)) {
			if r := records[i]; !seen[key(r.Point)] && len(byOutcome[r.Outcome+1]) < count {
				byOutcome[r.Outcome+1], seen[key(r.Point)] = append(byOutcome[r.Outcome+1], r), true
			}
		}
	}
	records = nil
	for i := range count {
		for _, some := range byOutcome {
			if i < len(some) && len(records) < count {
				records = append(records, some[i])
			}
		}
	}
	if records == nil {
		return nil, diag.Inputf("start or --where refuses every position that was drawn").Fixf("narrow the ranges, or loosen --where")
	}
	chance.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	return st.tests(ctx, f, records)
}
