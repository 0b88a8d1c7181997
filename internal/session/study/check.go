package study

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// Guess is a Python expression or function that claims to give a subject.
type Guess struct {
	Subject    Subject
	Expression string

	module   *eval.Module
	function eval.Value
	rules    *rules.File // those whose globals the expression sees
}

// nameAmong gives the guess's expression if another guess has its subject, and otherwise "".
func (g *Guess) nameAmong(guesses []*Guess) string {
	if slices.ContainsFunc(guesses, func(other *Guess) bool { return other != g && other.Subject == g.Subject }) {
		return g.Expression
	}
	return ""
}

// Counterexample is a position on which a guess fails.
type Counterexample struct {
	session.Row
	Subject       Subject
	Expected, Got eval.Value // Got is absent if the guess gave nothing
	Answer        *session.Answer
	Guess         string // the expression that failed, if its subject has several
	// A program's input, and what went wrong with it, if anything but the answer did.
	Input, Fault string

	far bool // beyond a search: only a proof knows it, and Row has no value
}

// Verdict is the result of a check.
type Verdict struct {
	Status         string // session.Proved, session.Checked or session.Refuted
	Scope          string
	Checked        int
	Sampled        bool
	Names          []string // of the swept settings
	Counterexample *Counterexample
	Beyond         *Counterexample // one that a proof found outside the ranges
	Proofs         []*Proof
	Obstacle       error // what kept a proof out of reach
}

// LoadGuesses reads the functions losing, drawn, grundy and score from a file.
func (st *Study) LoadGuesses(ctx context.Context, path string, print io.Writer) (guesses []*Guess, err error) {
	var source []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		source, err = io.ReadAll(io.LimitReader(file, syntax.MaxSize+1))
	}
	if err != nil {
		return nil, diag.Inputf("%s cannot be read: %v", path, errors.Unwrap(err)).Fixf("give --with the path of a Python file")
	}
	program, err := eval.Compile(path, source)
	if err != nil {
		return nil, err
	}
	module, err := program.Run(ctx, eval.Config{Libraries: grundymod.Libraries(), Print: print, Limits: st.Session.Limits()})
	if err != nil {
		return nil, err
	}
	for _, subject := range []Subject{Losing, Drawn, Grundy, Score} {
		if function, _ := module.Global(string(subject)); module.Unwrap(function) != nil {
			guesses = append(guesses, &Guess{Subject: subject, module: module, function: function})
		}
	}
	if guesses == nil {
		return nil, diag.Inputf("this file defines no function named losing, drawn, grundy or score").At(diag.Place{File: path}).Fixf("define one, over the parameters that a position fills")
	}
	return guesses, nil
}

// value asks a guess about a position.
func (st *Study) value(ctx context.Context, g *Guess, row *session.Row) (got eval.Value, err error) {
	args := st.values(row)
	if g.Expression == "" {
		args = append(st.Domain.Entry().Completed(row.Arguments[:len(row.Arguments):len(row.Arguments)]), row.Point[:st.Domain.Sweeps]...)
	} else if g.rules != st.Session.Rules {
		g.rules, g.module = st.Session.Rules, st.Session.Rules.Module()
		g.function, err = st.Session.Expression("--"+string(g.Subject), g.Expression, st.names())
		if err != nil {
			return got, err
		}
	}
	g.module.SetContext(ctx)
	err = g.module.Try(func(t *eval.Thread) { got = t.Call(g.function, t.DeepCopy(eval.Tuple(args...)).Items()...) })
	if err == nil && !got.IsNumber() {
		err = diag.Inputf("the guess for %s gives %s", g.Subject, eval.Describe(got)).Fixf("make it give %s", map[bool]string{true: "True or False", false: "an int"}[g.Subject.IsCondition()])
	}
	if err != nil {
		return got, diag.From(err).Notef("at the position %s", shape.Text(eval.Tuple(row.Point...)))
	}
	return got, nil
}

func agree(subject Subject, expected, got eval.Value) bool {
	if subject.IsCondition() {
		return got.Truth() == expected.Truth()
	}
	if got.Kind() == eval.KindFloat {
		return eval.ToFloat(got) == eval.ToFloat(expected)
	}
	return got.IsInteger() && got.BigInt().Cmp(expected.BigInt()) == 0
}

func (st *Study) expected(subject Subject, row *session.Row) (eval.Value, error) {
	if v := subject.of(row.Value); !v.IsAbsent() {
		return v, nil
	}
	return eval.None, diag.Inputf("%s has no %s", st.Session.Rules.Text(row.State), map[Subject]string{Grundy: "Grundy value", Score: "score"}[subject]).Fixf("check its outcome, with --losing")
}

// mostChecked is the most positions that a check goes through one by one.
const mostChecked = 4_000_000

// Check holds guesses against the rules, and finds the smallest position on which one fails.
func (st *Study) Check(ctx context.Context, guesses []*Guess) (_ *Verdict, err error) {
	v := st.newVerdict()
	var first session.Row
	smaller := func(p point) bool {
		return v.Counterexample == nil || sizeOf(p).compare(sizeOf(v.Counterexample.Point)) < 0
	}
	v.Sampled, err = st.survey(ctx, st.Budget, mostChecked, smaller, func(row *session.Row) error {
		v.Checked++
		if v.Checked == 1 {
			first = *row
		}
		for _, g := range guesses {
			expected, err := st.expected(g.Subject, row)
			if err != nil {
				return err
			}
			got, err := st.value(ctx, g, row)
			if err != nil {
				return err
			}
			if !agree(g.Subject, expected, got) && smaller(row.Point) {
				if g.Subject.IsCondition() {
					got = eval.Bool(got.Truth())
				}
				v.Counterexample = &Counterexample{Row: *row, Subject: g.Subject, Expected: expected, Got: got}
				v.Counterexample.Guess = g.nameAmong(guesses)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if v.Counterexample == nil {
		st.proveGuesses(ctx, &first, guesses, v)
	}
	return v, cmp.Or(ctx.Err(), st.conclude(ctx, v))
}

func (st *Study) newVerdict() *Verdict {
	return &Verdict{Status: session.Checked, Scope: st.scope(), Names: st.names()[len(st.Domain.Entry().Parameters):]}
}

// conclude finds the reason for a counterexample.
func (st *Study) conclude(ctx context.Context, v *Verdict) error {
	c := v.Counterexample
	if c == nil {
		return nil
	}
	v.Status = session.Refuted
	if c.far {
		return nil
	}
	err := st.Session.Sweep(ctx, c.Point[:st.Domain.Sweeps])
	if err == nil && c.Inputs != nil {
		c.Position, err = st.Session.PositionOf(ctx, c.Inputs, false) // start may set globals
	}
	if err == nil {
		c.Answer, err = st.Session.Solve(ctx, c.Position, session.Query{Best: 1})
	}
	return err
}
