package study

import (
	"cmp"
	"context"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/contest"
)

// mostRun is the most positions that a program gets.
const mostRun = 20_000

// fewestRun is the fewest positions on which a program can pass, unless the ranges have no more.
const fewestRun = 20

// Coverage says what kept a program from some of the positions that were solved for it.
type Coverage struct {
	Solved  int           // how many those are
	Sampled bool          // they are not all of the ranges
	PerRun  time.Duration // the mean time of a run, if the budget ended before each position had its own; otherwise 0
}

// CheckProgram runs a contest solution on the positions, and finds the smallest on which it fails.
func (st *Study) CheckProgram(
	ctx context.Context, program contest.Program, format contest.Format,
) (*Verdict, error) {
	v := st.newVerdict()
	deadline := time.Now().Add(st.Budget)
	records, sampled, err := st.solveRanges(ctx, st.Budget/2, mostRun)
	if err != nil {
		return nil, err
	}
	tests, err := st.tests(ctx, format, rowsOf(records))
	if err != nil {
		return nil, err
	}
	judge := contest.Judge{Program: program, Format: format}
	began := time.Now()
	result, err := judge.Check(ctx, tests, deadline)
	if err != nil {
		return nil, err
	}
	v.Checked = result.Checked
	v.Sampled = sampled || result.OutOfTime
	v.Coverage = &Coverage{Solved: len(tests), Sampled: sampled}
	if result.OutOfTime {
		v.Coverage.PerRun = time.Since(began) / time.Duration(result.Checked)
	}
	if result.Failure == nil && v.Sampled && v.Checked < fewestRun {
		return nil, tooFewRun(v.Checked, result.OutOfTime)
	}
	if failure := result.Failure; failure != nil {
		v.Counterexample = &Counterexample{
			Row:      failure.Test.Row,
			Expected: eval.Str(failure.Test.Answer),
			Got:      failure.Got,
			Input:    failure.Input,
			Fault:    failure.Fault,
		}
	}
	return v, st.concludeCheck(ctx, v)
}

func tooFewRun(checked int, runsWereSlow bool) error {
	const budget = diag.Option("budget")
	err := diag.Limitf("the program was tried on only %s, which is too few to pass it",
		diag.Count(int64(checked), "position"))
	if runsWereSlow {
		return err.Fixf("allow more time with %v, or have it read all the positions in one run, with %v",
			budget, diag.Option("counted"))
	}
	return err.Fixf("allow more time with %v, or start the ranges lower", budget)
}

// template compiles a format's, or else the usual one for positions like an example.
func (st *Study) template(format contest.Format, example *session.Row) (*contest.Template, error) {
	var kinds []input.Kind
	var textGrids []string
	for _, parameter := range st.Domain.Entry().Parameters {
		kinds = append(kinds, input.KindOf(parameter))
		if input.KindOf(parameter) == input.TextGrid {
			textGrids = append(textGrids, parameter.Name)
		}
	}
	text := cmp.Or(format.Template, contest.UsualTemplate(st.names(), st.values(example), kinds...))
	template, err := contest.ParseTemplate(text, func(field string) (eval.Value, error) {
		return st.Session.Expression(diag.Option("input").String(), field, st.names())
	})
	if err != nil {
		return nil, err
	}
	template.TextGrids = textGrids
	return template, nil
}

// thawed gives a row's values as the rules would get them.
func (st *Study) thawed(row *session.Row) (values []eval.Value, err error) {
	rules := st.Session.Rules
	err = rules.Module().Try(func(t *eval.Thread) {
		values = rules.Classes().Thaw(t, eval.Tuple(st.values(row)...)).Items()
	})
	return values, err
}

// tests writes the input and the answer of each position. There must be at least one.
func (st *Study) tests(ctx context.Context, format contest.Format, rows []session.Row) ([]contest.Test, error) {
	template, err := st.template(format, &rows[0])
	if err != nil {
		return nil, err
	}
	module := st.Session.Rules.Module()
	module.SetContext(ctx)
	tests := make([]contest.Test, len(rows))
	for i, row := range rows {
		values, err := st.thawed(&row)
		if err != nil {
			return nil, err
		}
		text, err := template.Fill(module, values)
		if err != nil {
			return nil, err
		}
		answer, err := st.answer(ctx, format, &row)
		if err != nil {
			return nil, err
		}
		tests[i] = contest.Test{Row: row, Input: text, Answer: answer}
	}
	return tests, nil
}

// answer gives what a right program prints for a position.
func (st *Study) answer(ctx context.Context, format contest.Format, row *session.Row) (string, error) {
	if format.Answer != nil {
		_, text, err := Answer(ctx, st.Domain, format.Answer, row)
		return text, err
	}
	if format.IsNumeric() {
		number, err := st.expected(Subject(format.Of), row)
		if err != nil {
			return "", err
		}
		return number.BigInt().String(), nil
	}
	word := format.Words.For(row.Outcome)
	if word == "" {
		return "", noWordForDraw(st.Session.Rules.Text(row.State))
	}
	return word, nil
}

func noWordForDraw(position string) error {
	const option = diag.Option("words")
	return diag.Inputf("%s is a draw, and %v has no word for that", position, option).
		Fixf("give three, as in: %v First,Second,Draw", option)
}
