package study

import (
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/session"
)

// A formula that fits the table is attacked before it is called checked. This file solves the positions on which it is
// likeliest to fail. attack_rules.go holds it against the rules, on positions that are too large to solve.

// fewestAudited is at how many large positions the rules must bear a formula out, for that to be enough of a test.
const fewestAudited = 200

// refutes reports whether a formula fails under attack. If a position that shows so was solved, that has joined the
// table. Otherwise the failure is in s.refuted.
func (s *formulaSearch) refutes(ctx context.Context, subject Subject, found search.Finding) bool {
	if s.isListed() || ctx.Err() != nil {
		return false
	}
	fails := func() bool { return !s.table.problem(subject).Fits(found.Formula) }
	if fails() { // on what the attack on another subject has solved
		return true
	}
	s.foundAt[found.Formula] = len(s.table.records)
	if found.Formula.Cost > plainCost || s.hasRareValues(subject) {
		s.table.addTests(s.breed(ctx, subject, s.Budget/20))
	}
	telling, atLimits := s.tellingPoints(ctx, subject, found), s.pointsAtLimits(ctx, found.Formula)
	s.table.addTests(s.solveEach(ctx, telling, s.Budget/20))
	s.table.addTests(s.solveEach(ctx, atLimits, s.Budget/20))
	if !fails() && !s.lookedFarOut {
		s.lookedFarOut = true
		s.table.addTests(s.solveFarOut(ctx, s.Budget/40))
	}
	if fails() {
		return true
	}
	unsolved := slices.DeleteFunc(slices.Concat(atLimits, telling), s.explorer.isSolved)
	suspects, c := s.holdAgainstRules(ctx, subject, found.Formula, unsolved)
	s.table.addTests(s.solveEach(ctx, suspects, s.Budget/10))
	if fails() {
		return true
	}
	if c != nil {
		s.refuted[subject] = refutedFormula{term: found.Formula, at: c}
		return true
	}
	// A formula that is long gets a second look in every direction, unless the rules have borne it out.
	if found.Formula.Cost > plainCost && !s.exploredFurther && s.audited[found.Formula] < fewestAudited {
		s.exploredFurther = true
		s.explore(ctx, s.Budget/12)
	}
	if found.Formula.Cost > plainCost {
		s.pinChanges(ctx)
	}
	if fails() {
		return true
	}
	s.withstood[found.Formula] = ctx.Err() == nil
	// While the evidence is thin, more is sought for ever longer. So the status rests on what can be solved, and hardly
	// on how busy the machine is.
	const mostLooks = 3
	for s.extraLooks < mostLooks && s.isThin(subject, found.Formula) && ctx.Err() == nil {
		s.explore(ctx, s.Budget/20<<s.extraLooks)
		s.table.addTests(s.breed(ctx, subject, s.Budget/20<<s.extraLooks))
		s.table.addTests(s.solveEach(ctx, s.tellingPoints(ctx, subject, found), s.Budget/20<<s.extraLooks))
		s.extraLooks++
		if fails() {
			return true
		}
	}
	return false
}

// isThin reports whether a formula that fits has been tested too little to be called checked.
func (s *formulaSearch) isThin(subject Subject, term *formula.Term) bool {
	const fewestLarger, fewestFresh = 4, 12
	if s.audited[term] >= fewestAudited {
		return false
	}
	larger := len(s.largerRecords())
	// One that is found as the time runs out has had no attack to speak of.
	if term.Cost > plainCost && !s.withstood[term] && s.isChosen {
		return true
	}
	if s.hasFewTests(subject, term) {
		return true
	}
	// A long formula may have been bent to fit every position that its search could see. Only later ones test it.
	if term.Cost > readableCost && larger > 0 {
		foundAt, wasAttacked := s.foundAt[term]
		if !wasAttacked || len(s.uncommon(subject, s.table.records[foundAt:])) < fewestFresh {
			return true
		}
	}
	return larger < fewestLarger && s.explorer.ranOutOfTime || s.table.problem(subject).RestsOnFew(term)
}

// largerRecords gives those that are larger than any of the survey's. Others that were solved later only fill its gaps.
func (s *formulaSearch) largerRecords() []record {
	later := slices.Clone(s.table.records[s.table.beyondFrom:])
	return slices.DeleteFunc(later, func(r record) bool { return s.explorer.isWithin(r.Point) })
}

// hasFewTests reports whether a formula over lists has met only a few positions beyond the ranges that Grundy picked.
// Short lists have so many features that some formula fits them by chance. One that is not short may well have been
// bent to fit the few positions of a rare value, so it must have met more of those.
func (s *formulaSearch) hasFewTests(subject Subject, term *formula.Term) bool {
	const fewestTests, fewestRare = 30, 12
	if !s.isChosen || !s.explorer.ranOutOfTime || !slices.ContainsFunc(s.box(), hasAnyLength) {
		return false
	}
	larger, audited := s.largerRecords(), s.audited[term]
	return len(larger)+audited < fewestTests ||
		term.Cost > plainCost && len(s.uncommon(subject, larger))+audited < fewestRare
}

// tellingPoints draws many points beyond the ranges, and picks those that would test a formula hardest.
func (s *formulaSearch) tellingPoints(ctx context.Context, subject Subject, found search.Finding) (points []point) {
	const drawn = 2000
	candidates := s.explorer.drawBeyond(ctx, drawn, 0, 1)
	var rows []search.Row
	for id, p := range candidates {
		if cells := s.table.cellsAt(p); cells != nil {
			rows = append(rows, search.Row{Cells: cells, ID: id})
		}
	}
	for _, row := range s.table.problem(subject).Telling(found, rows) {
		points = append(points, candidates[row.ID])
	}
	return points
}

// drawBeyond draws points in all directions, between two stages of their growth. They start with the least far. All
// have the same settings, and none has been solved.
//
// It goes through the stages in several passes, so that far points are drawn even if it has time for just the first.
func (e *explorer) drawBeyond(ctx context.Context, count int, from, to float64) []point {
	const passes = 4
	ctx, cancel := context.WithTimeout(ctx, e.Budget/5)
	defer cancel()
	plannedEnd := time.Now().Add(e.Budget / 20)
	directions := slices.DeleteFunc(e.directions(), func(d direction) bool { return d.grow == nil })
	settings := e.drawSettings()
	drawn := map[string]bool{}
	points := make([]point, count)
	for pass := 0; pass < passes && (pass == 0 || time.Now().Before(plannedEnd)); pass++ {
		for i := pass; i < count && ctx.Err() == nil; i += passes {
			d := directions[(i/passes+pass)%len(directions)]
			p := e.drawAccepted(ctx, d.boxAt(e.box(), from+(to-from)*float64(i)/float64(count)), d)
			if p == nil {
				continue
			}
			copy(p, settings[len(settings)-1])
			if key := keyOf(p); !e.isSolved(p) && !drawn[key] {
				drawn[key] = true
				points[i] = p
			}
		}
	}
	return slices.DeleteFunc(points, func(p point) bool { return p == nil })
}

// solveEach solves those of some points that it can within a time. One point may take only a part of that, so that a
// hard one does not keep the others from their turn.
func (s *formulaSearch) solveEach(ctx context.Context, points []point, limit time.Duration) (records []record) {
	const shares = 4
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	keep := func(row *session.Row) error {
		s.explorer.seen[keyOf(row.Point)] = true
		records = append(records, newRecord(row))
		return nil
	}
	for _, p := range points {
		if ctx.Err() != nil {
			break
		}
		if s.explorer.isSolved(p) {
			continue
		}
		share, cancel := context.WithTimeout(ctx, limit/shares)
		_ = s.Session.Rows(share, s.Domain, []point{p}, keep) // the rules need not work beyond the ranges
		cancel()
	}
	return records
}
