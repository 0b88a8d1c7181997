package study

import (
	"cmp"
	"context"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/contest"
)

// mostRun is the most positions that a program gets.
const mostRun = 20_000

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
	result, err := judge.Check(ctx, tests, deadline)
	if err != nil {
		return nil, err
	}
	v.Checked = result.Checked
	v.Sampled = sampled || result.OutOfTime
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

// tests writes the input and the answer of each position. There must be at least one.
func (st *Study) tests(ctx context.Context, format contest.Format, rows []session.Row) ([]contest.Test, error) {
	text := cmp.Or(format.Template, contest.UsualTemplate(st.names(), st.values(&rows[0])))
	template, err := contest.ParseTemplate(text, func(field string) (eval.Value, error) {
		return st.Session.Expression(diag.Option("input").String(), field, st.names())
	})
	if err != nil {
		return nil, err
	}
	module, classes := st.Session.Rules.Module(), st.Session.Rules.Classes()
	module.SetContext(ctx)
	tests := make([]contest.Test, len(rows))
	for i, row := range rows {
		values := eval.Tuple(st.values(&row)...)
		if err := module.Try(func(t *eval.Thread) { values = classes.Thaw(t, values) }); err != nil {
			return nil, err
		}
		input, err := template.Fill(module, values.Items())
		if err != nil {
			return nil, err
		}
		answer, err := st.answer(format, &row)
		if err != nil {
			return nil, err
		}
		tests[i] = contest.Test{Row: row, Input: input, Answer: answer}
	}
	return tests, nil
}

// answer gives what a right program prints for a position.
func (st *Study) answer(format contest.Format, row *session.Row) (string, error) {
	if format.IsNumeric() {
		number, err := st.expected(Subject(format.Of), row)
		if err != nil {
			return "", err
		}
		return number.BigInt().String(), nil
	}
	word := format.Words.For(row.Outcome)
	if word == "" {
		const option = diag.Option("words")
		return "", diag.Inputf("%s is a draw, and %v has no word for that", st.Session.Rules.Text(row.State), option).
			Fixf("give three, as in: %v First,Second,Draw", option)
	}
	return word, nil
}
