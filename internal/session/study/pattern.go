package study

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// Formula is what was found about one subject.
type Formula struct {
	Subject Subject
	Status  string // session.Proved, session.Checked or session.NotFound
	formula.Function
	Scope           string
	Checked, Larger int             // positions within the ranges, and beyond them
	NoLonger        bool            // none of those has a longer list, though lengths vary
	Failure         *Counterexample // beyond them
	Near            []Miss
	Proof           *Proof
	Obstacle        error // what kept a proof out of reach
}

// IsAutomaton reports whether the function runs an automaton, in place of a formula.
func (f *Formula) IsAutomaton() bool { return f.Proof != nil && f.Proof.States > 0 }

// Miss is a formula that nearly fits.
type Miss struct {
	Formula    string
	Exceptions []session.Row
}

// Report is the formulas of a game.
type Report struct {
	Formulas []*Formula
	Sampled  bool
	Names    []string      // of the axes
	Rows     []session.Row // those within the ranges, from the smallest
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
	s := &formulaSearch{table: st.newTable(within), explorer: st.explorer(within), found: map[Subject]search.Finding{}}
	report := &Report{Sampled: sampled}
	for _, axis := range st.Domain.Axes {
		report.Names = append(report.Names, axis.Name)
	}
	for _, r := range within {
		report.Rows = append(report.Rows, r.Row)
	}
	subjects, number, err := s.subjects(of)
	if err != nil {
		return nil, err
	}
	s.proofs = st.newProofs(ctx, &within[0].Row)
	s.proveQuickly(ctx, subjects, number, of == game.OutcomeMeasure)
	if slices.Contains(subjects, number) {
		number = ""
	}
	s.findRest(ctx, subjects, number, of == "")
	if of != "" {
		number = ""
	}
	for _, subject := range append(subjects, number) {
		if subject != "" {
			f, err := s.conclude(whole, subject)
			if err != nil {
				return nil, err
			}
			report.Formulas = append(report.Formulas, f)
		}
	}
	return report, nil
}

// formulaSearch is the work on one game's formulas.
type formulaSearch struct {
	*table
	*proofs
	explorer *explorer
	found    map[Subject]search.Finding
	widened  bool
}

// subjects gives those that are asked for, and the number that the positions have besides, if any.
func (s *formulaSearch) subjects(of game.Measure) (subjects []Subject, number Subject, err error) {
	if of != "" && of != game.OutcomeMeasure {
		if s.problem(Subject(of)) == nil {
			return nil, "", diag.Inputf("some of these positions have no %s that fits in 56 bits", of.Noun()).Fixf("drop --of; a position that can recur, or give an extra turn, has no Grundy value")
		}
		return []Subject{Subject(of)}, Subject(of), nil
	}
	subjects = []Subject{Losing}
	if slices.ContainsFunc(s.records, func(r record) bool { return r.Outcome == game.Draw }) {
		subjects = append(subjects, Drawn)
	}
	if finest := s.records[0].Finest(); finest != game.OutcomeMeasure && s.problem(Subject(finest)) != nil {
		number = Subject(finest)
	}
	return subjects, number, nil
}

// findRest searches for the subjects that are not proved yet, and with less effort for a number, which may be "", and may be wanted only as a hint.
func (s *formulaSearch) findRest(ctx context.Context, subjects []Subject, number Subject, wanted bool) {
	subjects = slices.DeleteFunc(slices.Clone(subjects), s.isProved)
	if len(subjects) == 0 && (number == "" || !wanted || s.isProved(number)) {
		return
	}
	s.add(s.explorer.explore(ctx, s.Budget/20))
	// A number's formula may give the outcome's. So a quick search for it comes first, and a longer one runs beside the others.
	var beside sync.WaitGroup
	var late search.Finding
	if number != "" && !s.isProved(number) {
		p := s.problem(number)
		s.found[number] = search.Find(ctx, *p)
		if !survives(s.found[number]) && wanted {
			p.Effort = 1
			beside.Go(func() { late = search.Find(ctx, *p) })
		}
	}
	for _, subject := range subjects {
		if s.prover != nil && subject == Losing { // an automaton is likelier than a formula that is hard to find
			s.find(ctx, subject, number, 1)
			if survives(s.found[subject]) || s.learn(ctx, s.Budget*3/10) {
				continue
			}
		}
		if !s.isProved(subject) {
			s.find(ctx, subject, number, search.MostEffort)
		}
	}
	beside.Wait()
	if late.Formula != nil {
		s.found[number] = late
		for _, subject := range slices.DeleteFunc(slices.Clone(subjects), s.isProved) {
			if t, own := hint(subject, number, late), s.found[subject]; t != nil && (!survives(own) || t.Cost < own.Formula.Cost) && s.problem(subject).Fits(t) {
				s.found[subject] = search.Finding{Formula: t}
			}
		}
	}
	for _, subject := range slices.Concat([]Subject{number}, subjects) {
		if found := s.found[subject]; survives(found) && !s.isProved(subject) {
			s.attempt(ctx, subject, found.Formula)
		}
	}
}

func survives(found search.Finding) bool { return found.Formula != nil && found.Failure == nil }

// hint gives the condition that follows from a number's formula, or nil.
func hint(subject, number Subject, found search.Finding) *formula.Term {
	switch {
	case !survives(found):
		return nil
	case subject == Losing && number == Score:
		return formula.Compare(formula.AtMost, found.Formula, -1)
	}
	return formula.Compare(formula.Equal, found.Formula, 0)
}

// plainCost is the most that a formula costs if one look beyond the ranges is enough for it.
const plainCost = 9

// find searches for a formula that survives larger positions. A long one gets a second, longer look at those.
func (s *formulaSearch) find(ctx context.Context, subject, number Subject, effort int) {
	var found search.Finding
	for {
		p := s.problem(subject)
		p.Effort, p.Hint = effort, hint(subject, number, s.found[number])
		if found.Formula != nil && (p.Fits(found.Formula) || ctx.Err() != nil) {
			return
		}
		found = search.Find(ctx, *p)
		s.found[subject] = found
		if s.widened || !survives(found) || found.Formula.Cost <= plainCost {
			return
		}
		s.add(s.explorer.explore(ctx, s.Budget/12))
		s.widened = true
	}
}

func (s *formulaSearch) conclude(ctx context.Context, subject Subject) (*Formula, error) {
	found := s.found[subject]
	f := &Formula{Subject: subject, Status: session.NotFound, Scope: s.scope(), Checked: s.within}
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
	f.Function, f.Proof = formula.Function{Name: string(subject), Parameters: s.parameters, Body: found.Formula}, s.proved[subject]
	if err := s.confirm(ctx, f); err != nil {
		return nil, err
	}
	switch refuted := s.refuted[subject]; {
	case f.Proof != nil && (f.Status != session.Checked || f.Failure != nil):
		return nil, diag.Inputf("a proof and the search disagree, so neither can be trusted").Fixf("check that the rules depend on their arguments alone; if they do, this is a fault in Grundy")
	case f.Proof != nil:
		f.Status, f.Scope = session.Proved, f.Proof.Scope
	case f.Failure == nil && refuted.formula == found.Formula:
		f.Failure, f.Larger = refuted.Counterexample, 0
	case f.Failure == nil:
		f.Obstacle = s.obstacleTo(subject)
	}
	f.Comment = f.Evidence()
	return f, nil
}

// confirm runs the formula's text, as Python, on every position: what is printed is what was checked.
func (s *formulaSearch) confirm(ctx context.Context, f *Formula) error {
	module := eval.NewModule(ctx, eval.Config{Limits: s.Session.Limits()})
	if f.IsAutomaton() {
		program, err := eval.Compile("the formula", []byte(formula.Source(formula.Python, f.Function)))
		if err == nil {
			module, err = program.Run(ctx, eval.Config{Limits: s.Session.Limits()})
		}
		if err != nil {
			return err
		}
	}
	function, err := module.Lambda("the formula", f.Body.String(), s.names(), input.Helpers())
	if err != nil {
		return err
	}
	var first *record
	f.NoLonger = slices.ContainsFunc(s.Domain.Axes, func(a input.Axis) bool { return a.Lengths != nil && a.Lengths.Count > 1 })
	for i := range s.records {
		r := &s.records[i]
		got, err := module.Call(function, s.values(&r.Row)...)
		switch expected := f.Subject.of(r.Value); {
		case ctx.Err() != nil:
			return ctx.Err()
		case expected.IsAbsent():
		case err == nil && agree(f.Subject, expected, got):
			if i >= s.within {
				f.Larger, f.NoLonger = f.Larger+1, f.NoLonger && r.size.length <= s.records[s.within-1].size.length
			}
		case i < s.within:
			f.Status, f.Body = session.NotFound, nil // a parameter has the name of a function that it calls
			return nil
		case first == nil || r.size.compare(first.size) < 0:
			first, f.Failure = r, &Counterexample{Row: r.Row, Subject: f.Subject, Expected: expected, Got: got}
		}
	}
	f.Status = session.Checked
	if f.Failure != nil {
		f.Larger = 0
	}
	return nil
}

// Evidence says in a sentence or two how the formula is known.
func (f *Formula) Evidence() string {
	checked := "Checked on " + diag.Count(int64(f.Checked), "position")
	switch {
	case f.Proof != nil:
		return f.Proof.String()
	case f.Failure != nil:
		return fmt.Sprintf("%s, where %s. It fails beyond those.", checked, f.Scope)
	case f.Larger == 0:
		return fmt.Sprintf("%s, where %s, and on no larger one. Not proved.", checked, f.Scope)
	}
	return fmt.Sprintf("%s and on %s%s. Not proved.", checked, diag.Count(int64(f.Larger), "larger one"), map[bool]string{true: ", but on no longer one"}[f.NoLonger])
}
