package study

import (
	"cmp"
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/contest"
)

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
		return "", contest.NoWordForDraw(st.Session.Rules.Text(row.State))
	}
	return word, nil
}
