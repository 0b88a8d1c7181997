package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/input"
	"github.com/grundy-dev/grundy/internal/ops"
	"github.com/grundy-dev/grundy/internal/pattern"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Formula is what was found about one subject.
type Formula struct {
	Subject Subject
	Status  string // ops.Proved, ops.Checked or ops.NotFound
	formula.Function
	Scope           string
	Checked, Larger int             // positions within the ranges, and beyond them
	Failure         *Counterexample // beyond them
	Near            []Miss
}

// Miss is a formula that nearly fits.
type Miss struct {
	Formula    string
	Exceptions []ops.Row
}

// Report is the formulas of a game.
type Report struct {
	Formulas []*Formula
	Sampled  bool
	Names    []string  // of the axes
	Rows     []ops.Row // those within the ranges, from the smallest
}

// mostFitted is the most positions of the ranges that a search takes.
const mostFitted = 60_000

// Pattern finds a formula for one measure, or with "" for the outcome and whatever else comes easily.
func (st *Study) Pattern(whole context.Context, of game.Measure) (*Report, error) {
	ctx, cancel := context.WithTimeout(whole, st.Budget)
	defer cancel()
	var within []record
	sampled, err := st.survey(whole, st.Budget*3/10, mostFitted, nil, keep(&within))
	if err != nil {
		return nil, err
	}
	sortBySize(within)
	s := &search{table: st.newTable(within), explorer: st.explorer(within)}
	s.add(s.explorer.explore(ctx, st.Budget/20))
	report := &Report{Sampled: sampled}
	for _, axis := range st.Domain.Axes {
		report.Names = append(report.Names, axis.Name)
	}
	for _, r := range within {
		report.Rows = append(report.Rows, r.Row)
	}
	report.Formulas, err = s.findAll(whole, ctx, of)
	return report, err
}

// search is the work on one game's formulas.
type search struct {
	*table
	explorer *explorer
	widened  bool
}

// findAll searches within ctx, and finishes within whole.
func (s *search) findAll(whole, ctx context.Context, of game.Measure) (formulas []*Formula, err error) {
	subjects := []Subject{Losing}
	if slices.ContainsFunc(s.records[:s.within], func(r record) bool { return r.Outcome == game.Draw }) {
		subjects = append(subjects, Drawn)
	}
	found, number := map[Subject]pattern.Finding{}, Subject(cmp.Or(of, s.records[0].Finest()))
	p := s.problem(number)
	switch {
	case number == Subject(game.OutcomeMeasure) || p == nil && of == "":
		p = nil
	case p == nil:
		return nil, diag.Inputf("some of these positions have no %s that fits in 56 bits", of.Noun()).Fixf("drop --of; a position that can recur, or give an extra turn, has no Grundy value")
	case of != "":
		subjects, p = []Subject{number}, nil
	}
	// A number's formula may give the outcome's. So a quick search for it comes first, and a longer one runs beside the others.
	var beside sync.WaitGroup
	var early, late pattern.Finding
	if p != nil {
		if early = pattern.Find(ctx, *p); early.Formula == nil || early.Failure != nil {
			p.Effort = 1
			beside.Go(func() { late = pattern.Find(ctx, *p) })
		}
	}
	for _, subject := range subjects {
		found[subject] = s.find(ctx, subject, hint(subject, number, early))
	}
	if beside.Wait(); p != nil {
		subjects, found[number] = append(subjects, number), early
	}
	if late.Formula != nil {
		found[number] = late
		for _, subject := range subjects[:len(subjects)-1] {
			if t, own := hint(subject, number, late), found[subject]; t != nil && (own.Formula == nil || own.Failure != nil || t.Cost < own.Formula.Cost) && s.problem(subject).Fits(t) {
				found[subject] = pattern.Finding{Formula: t}
			}
		}
	}
	for _, subject := range subjects {
		f, err := s.conclude(whole, subject, found[subject])
		if err != nil {
			return nil, err
		}
		formulas = append(formulas, f)
	}
	return formulas, nil
}

// hint gives the condition that follows from a number's formula, or nil.
func hint(subject, number Subject, found pattern.Finding) *formula.Term {
	switch {
	case found.Formula == nil || found.Failure != nil:
		return nil
	case subject == Losing && number == Score:
		return formula.Compare(formula.AtMost, found.Formula, -1)
	}
	return formula.Compare(formula.Equal, found.Formula, 0)
}

// plainCost is the most that a formula costs if one look beyond the ranges is enough for it.
const plainCost = 9

// find searches as hard as it can. A long formula gets a second, longer look beyond the ranges.
func (s *search) find(ctx context.Context, subject Subject, hint *formula.Term) (found pattern.Finding) {
	for {
		p := s.problem(subject)
		if p.Effort, p.Hint = pattern.MostEffort, hint; found.Formula != nil && (p.Fits(found.Formula) || ctx.Err() != nil) {
			return found
		}
		found = pattern.Find(ctx, *p)
		if s.widened || found.Formula == nil || found.Failure != nil || found.Formula.Cost <= plainCost {
			return found
		}
		s.add(s.explorer.explore(ctx, s.Budget/12))
		s.widened = true
	}
}

func (s *search) conclude(ctx context.Context, subject Subject, found pattern.Finding) (*Formula, error) {
	f := &Formula{Subject: subject, Status: ops.NotFound, Scope: s.scope(false), Checked: s.within}
	for _, miss := range found.Near {
		near := Miss{Formula: miss.Formula.String()}
		for _, row := range miss.Exceptions {
			near.Exceptions = append(near.Exceptions, s.records[row.ID].Row)
		}
		f.Near = append(f.Near, near)
	}
	if found.Formula == nil {
		return f, nil
	}
	f.Function = formula.Function{Name: string(subject), Parameters: s.parameters, Body: found.Formula}
	err := s.confirm(ctx, f)
	f.Comment = f.Evidence()
	return f, err
}

// confirm runs the formula's text, as Python, on every position: what is printed is what was checked.
func (s *search) confirm(ctx context.Context, f *Formula) error {
	module := eval.NewModule(ctx, eval.Config{Limits: s.Session.Limits()})
	function, err := module.Lambda("the formula", f.Body.String(), s.names(), input.Helpers())
	if err != nil {
		return err
	}
	var first *record
	for i := range s.records {
		r := &s.records[i]
		got, err := module.Call(function, s.values(&r.Row)...)
		switch expected := f.Subject.of(r.Value); {
		case ctx.Err() != nil:
			return ctx.Err()
		case expected.IsAbsent():
		case err == nil && agree(f.Subject, expected, got):
			if i >= s.within {
				f.Larger++
			}
		case i < s.within:
			f.Status, f.Body = ops.NotFound, nil // a parameter has the name of a function that it calls
			return nil
		case first == nil || r.size.compare(first.size) < 0:
			first, f.Failure = r, &Counterexample{Row: r.Row, Subject: f.Subject, Expected: expected, Got: got}
		}
	}
	if f.Status = ops.Checked; f.Failure != nil {
		f.Larger = 0
	}
	return nil
}

// Evidence says in a sentence or two how the formula is known.
func (f *Formula) Evidence() string {
	checked := "Checked on " + diag.Count(int64(f.Checked), "position")
	switch {
	case f.Failure != nil:
		return fmt.Sprintf("%s, where %s. It fails beyond those.", checked, f.Scope)
	case f.Larger == 0:
		return fmt.Sprintf("%s, where %s, and on no larger one. Not proved.", checked, f.Scope)
	}
	return fmt.Sprintf("%s and on %s. Not proved.", checked, diag.Count(int64(f.Larger), "larger one"))
}
