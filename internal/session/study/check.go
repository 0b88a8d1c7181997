package study

import (
	"cmp"
	"context"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
)

// Verdict is the result of a check.
type Verdict struct {
	Status  string   // session.Proved, session.Checked or session.Refuted
	Scope   string   // the positions that the status is about, as a Python condition
	Checked int      // how many positions were tried
	Sampled bool     // some positions of the ranges were left out
	Names   []string // of the swept settings

	Coverage *Coverage // nil unless a program was checked

	Counterexample *Counterexample
	Beyond         *Counterexample // one that a proof found outside the ranges
	Proofs         []*Proof
	Obstacle       error // what kept a proof out of reach
}

// Counterexample is a position on which a formula, a guess or a program fails.
type Counterexample struct {
	session.Row
	Subject       Subject
	Expected, Got eval.Value      // Got is absent if the guess gave nothing
	Answer        *session.Answer // the position's moves, which show why Expected is right
	Guess         string          // the expression that failed, if its subject has several
	// A program's input, and what went wrong with it, if anything but the answer did.
	Input, Fault string

	// ByRules says that the position was not solved. Expected is what follows there from the formula's own values after
	// each move, so the formula is wrong there or after one of those.
	ByRules  bool
	unsolved bool // it is too large to search: only a proof knows it, and Row has no value
}

// mostChecked is the most positions that a check goes through one by one.
const mostChecked = 4_000_000

// Check holds guesses against the rules, and finds the smallest position on which one fails.
// If there is none within the ranges, it tries to prove them.
func (st *Study) Check(ctx context.Context, guesses []*Guess) (*Verdict, error) {
	v := st.newVerdict()
	var example session.Row
	visit := func(row *session.Row) error {
		if v.Checked == 0 {
			example = *row
		}
		v.Checked++
		return st.checkPosition(ctx, guesses, row, v)
	}
	// The survey is only roughly in order of size, so after a failure it goes on with the smaller points.
	plan := survey{budget: st.Budget, most: mostChecked, wanted: v.isSmallestYet, visit: visit}
	sampled, err := st.runSurvey(ctx, plan)
	if err != nil {
		return nil, err
	}
	v.Sampled = sampled
	if v.Counterexample == nil {
		st.proveGuesses(ctx, &example, guesses, v)
	}
	return v, cmp.Or(ctx.Err(), st.concludeCheck(ctx, v))
}

func (st *Study) newVerdict() *Verdict {
	settings := st.names()[len(st.Domain.Entry().Parameters):]
	return &Verdict{Status: session.Checked, Scope: st.scope(), Names: settings}
}

// isSmallestYet reports whether a failure at a point would be smaller than any that is known.
func (v *Verdict) isSmallestYet(p point) bool {
	return v.Counterexample == nil || sizeOf(p).compare(sizeOf(v.Counterexample.Point)) < 0
}

// checkPosition asks each guess about a position, and notes a failure in the verdict if it is the smallest yet.
func (st *Study) checkPosition(ctx context.Context, guesses []*Guess, row *session.Row, v *Verdict) error {
	for _, g := range guesses {
		expected, err := st.expected(g.Subject, row)
		if err != nil {
			return err
		}
		got, err := st.ask(ctx, g, row)
		if err != nil {
			return err
		}
		if g.Subject.agrees(expected, got) || !v.isSmallestYet(row.Point) {
			continue
		}
		if g.Subject.IsCondition() {
			got = eval.Bool(got.Truth())
		}
		v.Counterexample = &Counterexample{
			Row: *row, Subject: g.Subject, Expected: expected, Got: got, Guess: g.nameAmong(guesses),
		}
	}
	return nil
}

// concludeCheck marks a verdict that has a counterexample as refuted, and solves that position for its moves.
func (st *Study) concludeCheck(ctx context.Context, v *Verdict) (err error) {
	c := v.Counterexample
	if c == nil {
		return nil
	}
	v.Status = session.Refuted
	if c.unsolved {
		return nil
	}
	// The session has gone on to other positions since. Bring back this one's settings, and call start for it again,
	// since start may set globals.
	if err := st.Session.Sweep(ctx, c.Point[:st.Domain.Sweeps]); err != nil {
		return err
	}
	if c.Inputs != nil {
		c.Position, err = st.Session.PositionOf(ctx, c.Inputs, false)
		if err != nil {
			return err
		}
	}
	c.Answer, err = st.Session.Solve(ctx, c.Position, session.Query{Best: 1})
	return err
}
