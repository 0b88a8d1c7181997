package study

import (
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
)

// Subject is what a formula says of a position. It names the formula's function too.
type Subject string

// The subjects.
const (
	Losing Subject = "losing"
	Drawn  Subject = "drawn"
	Grundy Subject = "grundy"
	Score  Subject = "score"
)

// IsCondition reports whether a formula for the subject is true or false, and not a number.
func (s Subject) IsCondition() bool { return s == Losing || s == Drawn }

// of gives the subject's value, which is absent if the position has none.
func (s Subject) of(v game.Value) eval.Value {
	switch s {
	case Losing:
		return eval.Bool(v.Outcome == game.Loss)
	case Drawn:
		return eval.Bool(v.Outcome == game.Draw)
	}
	if n := v.Number(game.Measure(s)); n != nil {
		return eval.BigInt(n)
	}
	return eval.Value{}
}

// agrees reports whether what a formula gave is the subject's true value. For a condition, only its truth counts.
func (s Subject) agrees(expected, got eval.Value) bool {
	if s.IsCondition() {
		return got.Truth() == expected.Truth()
	}
	if got.Kind() == eval.KindFloat {
		return eval.ToFloat(got) == eval.ToFloat(expected)
	}
	return got.IsInteger() && got.BigInt().Cmp(expected.BigInt()) == 0
}

// expected gives a subject's value at a position, and fails if it has none.
func (st *Study) expected(subject Subject, row *session.Row) (eval.Value, error) {
	if v := subject.of(row.Value); !v.IsAbsent() {
		return v, nil
	}
	noun := game.Measure(subject).Noun()
	return eval.None, diag.Inputf("%s has no %s", st.Session.Rules.Text(row.State), noun).
		Fixf("check its outcome, with %v", diag.Option(Losing))
}
