package study

import (
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
)

// This file searches for any formula that fits, once the quick tries at a proof have left some subject open.

const (
	// modestEffort is the level of search.Problem.Effort just above the quickest.
	modestEffort = 1
	// plainCost is the most that a formula costs if it is too short to fit by chance.
	plainCost = 9
	// readableCost is the most that a formula costs if a shorter one is not worth a long search.
	readableCost = 20
	// mostRefutations is how many formulas for one subject may fall to an attack, before the last is left as it is.
	mostRefutations = 4
)

// fellToAttack stands for the row on which a formula fails, until conclude finds the smallest.
var fellToAttack = &search.Row{}

// pursuit is the search for one subject's formula.
type pursuit struct {
	*search.Search
	refutations  int
	contradicted []point       // those too large to solve, at which the rules have contradicted a formula
	assumed      []search.Row  // the same, with the values that they are likely to have
	tried        *formula.Term // the last that a proof was tried for
	settled      bool          // a formula has withstood its attack, or the attacks are used up
}

// findUnproved searches for the subjects that are not proved yet, and then tries to prove what it has found.
// The searches end with the first context, and the attacks and proofs with the second.
func (s *formulaSearch) findUnproved(searching, ctx context.Context, g goal) {
	if s.isAnyOpen(g.reported()) {
		s.exploreEnough(searching, s.Budget/10)
		s.pinChanges(searching)
		main := g.subjects[0]
		if g.extra == Score {
			main = Score
		}
		if s.hasRareValues(main) {
			s.table.addTests(s.breed(searching, main, s.Budget/20))
		}
		s.searchByLevels(searching, ctx, g)
	}
	// What is left is not worth much more than the budget.
	timeLeft := max(time.Until(s.plannedEnd), s.Budget/4)
	ctx, cancel := context.WithTimeout(ctx, timeLeft)
	defer cancel()
	searching, cancel = context.WithTimeout(searching, timeLeft)
	defer cancel()
	for _, subject := range slices.Concat([]Subject{g.extra}, g.subjects) {
		s.proveFound(ctx, subject)
	}
	s.findBesideAutomaton(searching)
	wasMissed := s.earlier != nil && !survives(s.earlier.found[g.extra]) // on fewer positions
	if g.reportExtra && s.isOpen(g.extra) && !wasMissed {
		s.advance(ctx, ctx, g, g.extra, modestEffort)
		s.proveFound(ctx, g.extra)
	}
}

// proveFound tries to prove a subject's formula, unless that has been tried.
func (s *formulaSearch) proveFound(ctx context.Context, subject Subject) {
	p := s.pursuits[subject]
	if found := s.found[subject]; survives(found) && !s.proofs.isProved(subject) && p != nil && p.tried != found.Formula {
		p.tried = found.Formula
		s.tryToProve(ctx, subject, found.Formula, s.proofs.prove)
	}
}

// searchByLevels gives each subject a turn at each level of effort.
//
// The extra number's formula gives the outcome's. So it goes first where it is the likelier one to be found: if it is a
// score, or the Grundy value of a sum of parts.
func (s *formulaSearch) searchByLevels(searching, ctx context.Context, g goal) {
	limited, cancel := context.WithDeadline(searching, s.plannedEnd.Add(s.Budget/4))
	defer cancel()
	advanceExtra := func(level int) {
		p := s.pursuits[g.extra]
		isSum := p != nil && p.Search != nil && p.IsSum()
		switch {
		case g.extra == "":
		case level == 0 || s.isAnyOpen(g.subjects) && (isSum || g.extra == Score):
			s.advance(searching, ctx, g, g.extra, level)
		case g.extra == Score && g.reportExtra && s.isScoreWorthWaitingFor():
			s.advance(searching, ctx, g, g.extra, level)
		case g.extra == Score && g.reportExtra:
			s.advance(limited, ctx, g, g.extra, level)
		}
	}
	for level := range search.MostEffort + 1 {
		advanceExtra(level)
		own := level
		if level > 0 && g.extra == Score && s.isOpen(Score) {
			own-- // the outcome waits for the score, and stays one level behind
		}
		for _, subject := range g.subjects {
			// A formula that holds within the ranges is worth showing, and not worth a long wait for a better one.
			if hasOne := s.found[subject].Formula != nil; hasOne && own > modestEffort {
				s.advance(limited, ctx, g, subject, own)
			} else {
				s.advance(searching, ctx, g, subject, own)
			}
		}
		// Where a proof can follow the rules, an automaton is likelier than a formula that is hard to find.
		if level == modestEffort && s.lacksLosing(g) && s.isOpen(Losing) && s.proofs.arePossible() {
			s.learn(searching, s.Budget*3/10)
		}
	}
}

// isScoreWorthWaitingFor reports whether the search for the score goes on past the budget, once the outcome is known.
// It does if the outcome is always the same, or if the user has left everything to Grundy.
func (s *formulaSearch) isScoreWorthWaitingFor() bool {
	losing := s.found[Losing].Formula
	return s.isChosen || losing == formula.True || losing == formula.False
}

// findBesideAutomaton looks for a formula that a person can read, where only an automaton is proved. It must agree
// with the table, and with the automaton on many larger positions, which need no solving.
func (s *formulaSearch) findBesideAutomaton(ctx context.Context) {
	const drawn, lastStage = 3000, 1.5
	proof := s.proofs.proved[Losing]
	if proof == nil || proof.States == 0 || s.isListed() {
		return
	}
	problem := s.table.problem(Losing)
	var far []search.Row
	for i, p := range s.explorer.drawBeyond(ctx, drawn, 0, lastStage) {
		if cells := s.table.cellsAt(p); cells != nil {
			far = append(far, search.Row{Cells: cells, ID: len(s.table.records) + i})
		}
	}
	for i, value := range problem.Evaluate(s.found[Losing].Formula, far) {
		far[i].Value = value
	}
	far = slices.DeleteFunc(far, func(row search.Row) bool { return row.Value == search.NoValue })
	problem.Beyond = slices.Concat(problem.Beyond, problem.HeldOut, far[:len(far)/2])
	problem.HeldOut = far[len(far)/2:]
	problem.Effort = modestEffort
	// A formula that holds only within the ranges is worth showing if the user has asked for just those.
	if found := search.Find(ctx, *problem); !found.Guess && (survives(found) || !s.isChosen) {
		s.readable, s.readableFails = found.Formula, found.Failure != nil
	}
}

// isOpen reports whether a subject is neither proved nor settled.
func (s *formulaSearch) isOpen(subject Subject) bool {
	p := s.pursuits[subject]
	return !s.proofs.isProved(subject) && (p == nil || !p.settled)
}

func (s *formulaSearch) isAnyOpen(subjects []Subject) bool {
	return slices.ContainsFunc(subjects, s.isOpen)
}

// advance takes the search for a subject up to some level of effort. It attacks what that finds, and starts again
// with the positions on which the formula has failed.
func (s *formulaSearch) advance(searching, ctx context.Context, g goal, subject Subject, level int) {
	if s.pursuits[subject] == nil {
		s.pursuits[subject] = &pursuit{}
	}
	p := s.pursuits[subject]
	for s.isOpen(subject) {
		if p.Search == nil {
			p.Search = s.newSearch(g, subject, p.assumed)
		}
		// The quickest level is tried even if there is no time left, for the sake of a hint.
		for !p.Done() && (p.Level() <= level && searching.Err() == nil || p.Level() == 0 || p.HasFormula()) {
			p.Deepen(searching)
		}
		found := p.Finding()
		// Else the one that failed is still worth showing. To fail on an assumed row is not known to be a fault.
		if survives(found) || found.Formula != nil && p.assumed == nil || p.refutations == 0 {
			s.found[subject] = found
		}
		if !survives(found) {
			return
		}
		if s.followsFromExtra(g, subject, found.Formula) || !s.refutes(ctx, subject, found) {
			p.settled = true
			s.settle(g, subject)
			return
		}
		if s.refuted[subject].term == found.Formula {
			if rival := s.standingRival(ctx, subject, found); rival != nil {
				s.found[subject] = search.Finding{Formula: rival}
				p.settled = true
				s.settle(g, subject)
				return
			}
		}
		p.refutations++
		p.settled = p.refutations == mostRefutations
		p.Search = nil
		found.Failure = fellToAttack
		s.found[subject] = found
		if s.refuted[subject].term != found.Formula {
			s.explore(searching, s.Budget/20) // for new positions to hold out
		} else if !s.assume(p, s.refuted[subject].at) {
			p.settled = true // no position that can be solved shows the fault, so a new search would find the same
		}
	}
}

// followsFromExtra reports whether a formula says just what the extra number's does, which is settled.
func (s *formulaSearch) followsFromExtra(g goal, subject Subject, term *formula.Term) bool {
	hint := s.hint(subject, g.extra)
	if subject == g.extra || hint == nil || s.isOpen(g.extra) || hint.String() != term.String() {
		return false
	}
	number := s.found[g.extra].Formula
	s.audited[term], s.withstood[term] = s.audited[number], s.withstood[number]
	if foundAt, wasAttacked := s.foundAt[number]; wasAttacked {
		s.foundAt[term] = foundAt
	}
	return true
}

func (s *formulaSearch) newSearch(g goal, subject Subject, assumed []search.Row) *search.Search {
	problem := s.table.problem(subject)
	problem.Beyond = append(problem.Beyond, assumed...)
	problem.Effort = search.MostEffort
	problem.Brief = subject == g.extra && subject == Grundy
	problem.Hint = s.earlierFormula(subject)
	if hint := s.hint(subject, g.extra); subject != g.extra && hint != nil {
		problem.Hint = hint
		if hint.Cost <= readableCost && problem.Fits(hint) {
			problem.Effort = 0
		}
	}
	return search.New(*problem)
}

// settle notes whether a formula that has withstood its attack is still only a guess. If it is that of the extra
// number, it gives the other subjects the formulas that follow from it.
func (s *formulaSearch) settle(g goal, subject Subject) {
	found := s.found[subject]
	found.Guess = s.isThin(subject, found.Formula) || search.MayStepAgain(found.Formula)
	s.found[subject] = found
	if subject != g.extra {
		return
	}
	for _, other := range g.subjects {
		hint := s.hint(other, subject)
		own := s.found[other]
		isBetter := !survives(own) || hint.Cost < own.Formula.Cost
		// A search that has not started yet gets the hint, and looks briefly for a shorter formula.
		hasStarted := s.pursuits[other] != nil
		if hasStarted && isBetter && !s.proofs.isProved(other) && s.table.problem(other).Fits(hint) {
			s.found[other] = search.Finding{Formula: hint, Guess: found.Guess}
			s.pursuits[other].settled = true
		}
	}
}
