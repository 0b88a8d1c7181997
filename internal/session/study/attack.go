package study

import (
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/session"
)

// A formula that fits the table is attacked before it is called checked. This file solves the positions on which it is
// likeliest to fail. attack_rules.go holds it against the rules, on positions that are too large to solve.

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
	// A formula that is long, or has been tried on few values, gets a second look in every direction.
	if (found.Formula.Cost > plainCost || found.Guess) && !s.exploredFurther {
		s.exploredFurther = true
		s.explore(ctx, s.Budget/12)
	}
	s.table.addTests(s.solveEach(ctx, s.tellingPoints(subject, found), s.Budget/20))
	if fails() {
		return true
	}
	suspects, c := s.holdAgainstRules(ctx, subject, found.Formula)
	s.table.addTests(s.solveEach(ctx, suspects, s.Budget/10))
	if fails() {
		return true
	}
	if c != nil {
		s.refuted[subject] = refutedFormula{term: found.Formula, at: c}
	}
	return c != nil
}

// tellingPoints draws many points beyond the ranges, and picks those that would test a formula hardest.
func (s *formulaSearch) tellingPoints(subject Subject, found search.Finding) (points []point) {
	const drawn = 2000
	candidates := s.explorer.drawBeyond(drawn, 0, 1)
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
func (e *explorer) drawBeyond(count int, from, to float64) (points []point) {
	directions := slices.DeleteFunc(e.directions(), func(d direction) bool { return d.inOrder })
	settings := e.drawSettings()
	drawn := map[string]bool{}
	for i := range count {
		d := directions[i%len(directions)]
		grown := d.boxAt(e.box(), from+(to-from)*float64(i)/float64(count))
		p := e.habits.draw(e.chance, grown, d, e.Domain.Sweeps)
		if p == nil {
			continue
		}
		copy(p, settings[len(settings)-1])
		if key := keyOf(p); !e.box().contains(p) && !e.seen[key] && !drawn[key] {
			drawn[key] = true
			points = append(points, p)
		}
	}
	return points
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
		if s.explorer.seen[keyOf(p)] || s.explorer.box().contains(p) {
			continue
		}
		share, cancel := context.WithTimeout(ctx, limit/shares)
		_ = s.Session.Rows(share, s.Domain, []point{p}, keep) // the rules need not work beyond the ranges
		cancel()
	}
	return records
}
