package study

import (
	"context"
	"fmt"
	"slices"
	"time"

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
	s.add(s.explore(ctx, st.Budget/20))
	report := &Report{Sampled: sampled}
	for _, axis := range st.Domain.Axes {
		report.Names = append(report.Names, axis.Name)
	}
	for _, r := range within {
		report.Rows = append(report.Rows, r.Row)
	}
	for _, subject := range subjects(within, of) {
		effort := pattern.MostEffort
		if of == "" && subject != Losing {
			effort = 1
		}
		found, err := s.find(whole, ctx, subject, effort)
		if err != nil {
			return nil, err
		} else if found == nil && of != "" {
			return nil, diag.Inputf("some of these positions have no %s that fits in 56 bits", of.Noun()).Fixf("drop --of; a position that can recur, or give an extra turn, has no Grundy value")
		} else if found != nil {
			report.Formulas = append(report.Formulas, found)
		}
	}
	if at := slices.IndexFunc(report.Formulas, func(f *Formula) bool { return f.Subject == Losing }); at > 0 {
		report.Formulas[0], report.Formulas[at] = report.Formulas[at], report.Formulas[0]
	}
	return report, whole.Err()
}

// subjects puts a number before the outcome, since its formula may give that one's.
func subjects(within []record, of game.Measure) (list []Subject) {
	if of != "" && of != game.OutcomeMeasure {
		return []Subject{Subject(of)}
	} else if finest := within[0].Finest(); of == "" && finest != game.OutcomeMeasure {
		list = append(list, Subject(finest))
	}
	if list = append(list, Losing); slices.ContainsFunc(within, func(r record) bool { return r.Outcome == game.Draw }) {
		list = append(list, Drawn)
	}
	return list
}

// search is the work on one game's formulas.
type search struct {
	*table
	explorer *explorer
	hints    map[Subject][]*formula.Term
	widened  bool
}

func (s *search) explore(ctx context.Context, budget time.Duration) (nearer, farthest []record) {
	return s.explorer.explore(ctx, budget)
}

// plainCost is the most that a formula costs if one look beyond the ranges is enough for it.
const plainCost = 9

// find gives nil if the positions have no such value. It searches within ctx, and finishes within whole.
func (s *search) find(whole, ctx context.Context, subject Subject, effort int) (*Formula, error) {
	var found pattern.Finding
	for {
		p := s.problem(subject)
		if p == nil {
			return nil, nil
		}
		p.Hints, p.Effort = s.hints[subject], effort
		if found.Formula != nil && (p.Fits(found.Formula) || ctx.Err() != nil) {
			break
		}
		found = pattern.Find(ctx, *p)
		if s.widened || effort < pattern.MostEffort || found.Formula == nil || found.Failure != nil || found.Formula.Cost <= plainCost {
			break
		}
		s.add(s.explore(ctx, s.Budget/10))
		s.widened = true
	}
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
	if err := s.confirm(whole, f); err != nil {
		return nil, err
	}
	if f.Comment = f.Evidence(); f.Failure == nil && !subject.IsCondition() {
		s.hints = map[Subject][]*formula.Term{Losing: {formula.Compare(formula.Equal, f.Body, 0)}}
		if subject == Score {
			s.hints = map[Subject][]*formula.Term{Losing: {formula.Compare(formula.AtMost, f.Body, -1)}, Drawn: s.hints[Losing]}
		}
	}
	return f, nil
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
