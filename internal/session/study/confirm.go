package study

import (
	"context"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// conclude says what the search has found about a subject, and how that is known.
func (s *formulaSearch) conclude(ctx context.Context, subject Subject) (*Formula, error) {
	found := s.found[subject]
	f := &Formula{
		Subject: subject,
		Status:  session.NotFound,
		Scope:   s.scope(),
		Checked: s.table.beyondFrom,
		Near:    s.misses(found),
	}
	if found.Formula == nil {
		return f, nil
	}
	if found.Guess && survives(found) && !s.proofs.isProved(subject) && !s.isFairGuess(subject, found.Formula) {
		const format = "%s fits every position that was solved, but too few of them test it."
		f.Lessons.Facts = []string{fmt.Sprintf(format, found.Formula.Expression())}
		return f, nil
	}
	f.Function = formula.Function{Name: string(subject), Parameters: s.table.parameters, Body: found.Formula}
	f.Prelude = s.preludeFor(f.Body.Definitions())
	f.Proof = s.proofs.proved[subject]
	if err := s.confirm(ctx, f); err != nil {
		return nil, err
	}
	switch refuted := s.refuted[subject]; {
	case f.Proof != nil && (f.Status != session.Checked || f.Failure != nil):
		return nil, diag.Inputf("a proof and the search disagree, so neither can be trusted").
			Fixf("check that the rules depend on their arguments alone; if they do, this is a fault in Grundy")
	case f.Proof != nil:
		f.Status = session.Proved
		f.Scope = f.Proof.Scope
		if subject == Losing {
			f.Readable, f.ReadableFails = s.readable, s.readableFails
		}
	case f.Failure == nil && refuted.term == found.Formula: // it fails further out than any position that was solved
		f.Failure = refuted.at
		f.Larger = 0
	case f.Failure == nil && found.Failure == fellToAttack: // and what showed so has given way to a later refutation
		return &Formula{Subject: subject, Status: session.NotFound, Scope: f.Scope, Checked: f.Checked}, nil
	case f.Failure == nil:
		f.Obstacle = s.proofs.obstacleTo(subject)
		if found.Guess && f.Status == session.Checked {
			f.Status = session.Guessed
		}
	}
	f.Comment = f.Evidence()
	return f, nil
}

// isFairGuess reports whether a formula is likely to be right although little has tested it. Otherwise it is only a
// clue. A short one is, and a long one is not. Nor is a constant, in ranges that Grundy has picked: the few positions
// may well be those in which the game has not begun.
func (s *formulaSearch) isFairGuess(subject Subject, term *formula.Term) bool {
	if isConstant := s.uncommon(subject, s.table.records) == nil; isConstant && s.isChosen {
		return false
	}
	return term.Cost <= plainCost && !s.hasFewTests(subject, term) || search.MayStepAgain(term)
}

// misses gives the formulas that nearly fit, each with the positions on which it fails.
func (s *formulaSearch) misses(found search.Finding) (misses []Miss) {
	for _, near := range found.Near {
		miss := Miss{Formula: near.Formula.String()}
		for _, row := range near.Exceptions {
			if row.ID < firstAssumedID {
				miss.Exceptions = append(miss.Exceptions, s.table.records[row.ID].Row)
			}
		}
		misses = append(misses, miss)
	}
	return misses
}

// confirm runs the formula's text, as Python, on every position of the table: what is printed is what was checked.
// It sets the formula's status, and what is known of it beyond the ranges.
func (s *formulaSearch) confirm(ctx context.Context, f *Formula) error {
	module, function, err := s.compile(ctx, f)
	if err != nil {
		return err
	}
	f.NoLonger = slices.ContainsFunc(s.Domain.Axes, hasAnyLength)
	var failureSize size
	for i, r := range s.table.records {
		got, err := module.Call(function, s.values(&r.Row)...)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		expected := f.Subject.of(r.Value)
		if expected.IsAbsent() {
			continue
		}
		isRight := err == nil && f.Subject.agrees(expected, got)
		isBeyond := i >= s.table.beyondFrom
		switch {
		case !isRight && !isBeyond:
			// The term fits here, so its text means something else: a parameter hides a function that it calls.
			f.Status = session.NotFound
			f.Body = nil
			return nil
		case isRight && isBeyond:
			f.Larger++
			f.NoLonger = f.NoLonger && r.size.length <= s.table.largestWithin().length
		case !isRight && (f.Failure == nil || r.size.compare(failureSize) < 0):
			f.Failure = &Counterexample{Row: r.Row, Subject: f.Subject, Expected: expected, Got: got}
			failureSize = r.size
		}
	}
	f.Status = session.Checked
	if f.Failure != nil {
		f.Larger = 0
	}
	return nil
}

// compile makes a Python function of a formula's text, in a module that does not see the rules.
func (s *formulaSearch) compile(ctx context.Context, f *Formula) (_ *eval.Module, function eval.Value, err error) {
	const name = "the formula"
	// Its text may call functions that only its whole source defines. Its defaults are left out, since they may name
	// the rules' own classes.
	bare := f.Function
	bare.Parameters = nil
	for _, p := range f.Parameters {
		bare.Parameters = append(bare.Parameters, formula.Parameter{Name: p.Name, Sort: p.Sort})
	}
	program, err := eval.Compile(name, []byte(formula.Source(formula.Python, bare)))
	if err != nil {
		return nil, function, err
	}
	module, err := program.Run(ctx, eval.Config{Libraries: grundymod.Libraries(), Limits: s.Session.Limits()})
	if err != nil {
		return nil, function, err
	}
	function, err = input.Expression(module, nil, name, f.Body.Expression(), s.names())
	return module, function, err
}

// Evidence says in a sentence or two how the formula is known.
func (f *Formula) Evidence() string {
	checked := "Checked on " + diag.Count(int64(f.Checked), "position")
	larger := diag.Count(int64(f.Larger), "larger one")
	switch {
	case f.Proof != nil:
		return f.Proof.String()
	case f.Failure != nil:
		return fmt.Sprintf("%s, where %s. It fails beyond those.", checked, f.Scope)
	case f.Status == session.Guessed && search.MayStepAgain(f.Body):
		const format = "This is only a guess. %s and on %s, but the value may change again further out."
		return fmt.Sprintf(format, checked, larger)
	case f.Status == session.Guessed:
		all := diag.Count(int64(f.Checked+f.Larger), "position")
		return fmt.Sprintf("This is only a guess. It fits %s, but they test it on just a handful of values.", all)
	case f.Larger == 0:
		return fmt.Sprintf("%s, where %s, and on no larger one. Not proved.", checked, f.Scope)
	case f.NoLonger:
		return fmt.Sprintf("%s and on %s, but on no longer one. Not proved.", checked, larger)
	}
	return fmt.Sprintf("%s and on %s. Not proved.", checked, larger)
}
