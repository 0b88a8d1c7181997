package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// Ranges that Grundy chooses mostly start at 1, where formulas are plainest. But the user's problem may have zeros, or
// negative points. So a formula is tried on those too. If it fails there, a second search looks for one that does not.

// coverLowerNumbers gives a report whose formulas hold below the chosen ranges too, or say where they do not.
func (s *formulaSearch) coverLowerNumbers(ctx context.Context, of game.Measure, report *Report, end time.Time) *Report {
	lows := []int64{0}
	if s.Session.Rules.Traits.Scoring {
		lows = append(lows, lowestNegative)
	}
	for _, low := range lows {
		axes := s.noteFailuresBelow(ctx, report, low, end)
		mayBeMended := func(f *Formula) bool { return f.Below != nil && !s.isAside(f.Subject, of) }
		if !slices.ContainsFunc(report.Formulas, mayBeMended) {
			continue
		}
		patience := min(time.Until(end), s.Budget*3/4)
		if slices.ContainsFunc(report.Formulas, func(f *Formula) bool { return mayBeMended(f) && f.failsAtUsualZero }) {
			patience = time.Until(end)
		}
		second, wider := s.searchFrom(ctx, of, axes, low, patience)
		if wider == nil || !s.isAsGood(wider, report, of) {
			break
		}
		for i, f := range report.Formulas {
			if f.Below != nil && wider.Formulas[i].holds() {
				wider.Formulas[i].Plainer = cmp.Or(f.Plainer, f.Body)
			}
		}
		s, report = second, wider
	}
	return report
}

// FailureBeyond gives a position outside the ranges on which the formula fails, and that a problem may well have: a
// larger one, or else one with a zero, if zeros are usual in the game. It gives nil if none is known.
func (f *Formula) FailureBeyond() *Counterexample {
	if f.Failure == nil && f.failsAtUsualZero {
		return f.Below
	}
	return f.Failure
}

// areZerosUsual reports whether the game has points, which may be 0, or play makes zeros on an axis. If it never does,
// as where a heap is only ever split into two that are not empty, a problem is unlikely to start with one.
func (s *formulaSearch) areZerosUsual(ctx context.Context, axis int) bool {
	const lines, longestLine, mostMoves = 20, 30, 100
	if s.Session.Rules.Traits.Scoring {
		return true
	}
	keepsPlace := s.isOwnArgument(axis)
	countZeros := func(state rules.State) (count int) {
		for _, part := range state {
			watched := part.Args
			if keepsPlace && len(part.Args.Items()) > axis {
				watched = part.Args.Items()[axis]
			}
			count += len(slices.DeleteFunc(numbersOf(watched), func(n int64) bool { return n != 0 }))
		}
		return count
	}
	for line := range lines {
		state := s.table.records[s.table.beyondFrom*line/lines].State
		atFirst := countZeros(state)
		hasNewZero := func(to rules.State) bool { return countZeros(to) > atFirst }
		for range longestLine {
			var next []rules.State
			err := s.Session.Rules.FirstMoves(ctx, state, mostMoves, func(move rules.Move) bool {
				next = append(next, move.Within(state).To)
				return true
			})
			if ctx.Err() != nil || slices.ContainsFunc(next, hasNewZero) {
				return true
			}
			if err != nil || next == nil {
				break
			}
			state = pickFrom(s.explorer.chance, next)
		}
	}
	return false
}

// isOwnArgument reports whether positions hold an axis's int in the place where it was given.
func (s *formulaSearch) isOwnArgument(axis int) bool {
	if !s.Domain.Axes[axis].IsInts() {
		return false
	}
	isElsewhere := func(r record) bool {
		if len(r.State) != 1 {
			return true
		}
		arguments := r.State[0].Args.Items()
		return len(arguments) <= axis || arguments[axis] != r.Point[axis]
	}
	return !slices.ContainsFunc(s.table.records, isElsewhere)
}

// isAside reports whether a subject is reported without having been asked for.
func (s *formulaSearch) isAside(subject Subject, of game.Measure) bool {
	return subject == Grundy && of != game.Measure(Grundy)
}

// isAsGood reports whether one report has a formula wherever another has, that is known as well.
func (s *formulaSearch) isAsGood(wider, report *Report, of game.Measure) bool {
	return slices.EqualFunc(wider.Formulas, report.Formulas, func(w, f *Formula) bool {
		if s.isAside(f.Subject, of) || !f.holds() {
			return true
		}
		return w.holds() && !w.IsAutomaton() && (w.Status == f.Status || w.Status == session.Proved)
	})
}

// holds reports whether there is a formula, and no larger position has refuted it.
func (f *Formula) holds() bool { return f.Body != nil && f.Failure == nil }

// noteFailuresBelow tries each formula on positions in which one number is as low as low. It gives the axes on which
// such numbers make sense.
func (s *formulaSearch) noteFailuresBelow(ctx context.Context, report *Report, low int64, end time.Time) (axes []int) {
	ctx, cancel := context.WithDeadline(ctx, end)
	defer cancel()
	if !slices.ContainsFunc(report.Formulas, (*Formula).holds) {
		return nil
	}
	for i, axis := range s.Domain.Axes {
		isNumbers := axis.IsInts() && low == 0 || isPlainList(axis)
		if i < s.Domain.Sweeps || !isNumbers || axis.Items.Low.Int64() <= low {
			continue
		}
		if axis.IsInts() && s.isSetting(ctx, i) {
			continue
		}
		records := s.solveLowered(ctx, i, low)
		if records == nil {
			continue
		}
		axes = append(axes, i)
		for _, f := range report.Formulas {
			if f.holds() && f.Below == nil {
				f.Below = s.firstFailure(f, records)
				f.failsAtUsualZero = f.Below != nil && low == 0 && s.areZerosUsual(ctx, i)
			}
		}
	}
	return axes
}

// isSetting reports whether positions hold an int as it was given, and no move lowers it. Such an int is a modulus or
// a bound, for which 0 means nothing.
func (s *formulaSearch) isSetting(ctx context.Context, axis int) bool {
	const tried = 20
	for i := range tried {
		r := s.table.records[s.table.beyondFrom*i/tried]
		if len(r.State) != 1 {
			return true // it may be in each part of a sum, or say how many there are
		}
		before := r.State[0].Args.Items()
		if len(before) <= axis || before[axis] != r.Point[axis] {
			if slices.Contains(before, r.Point[axis]) {
				continue // start has put its arguments in another order
			}
			return false
		}
		moves, _ := s.Session.Rules.Moves(ctx, r.State) // the position was solved, so only time can run out
		for _, move := range moves {
			if len(move.To) != 1 || len(move.To[0].Args.Items()) != len(before) {
				continue
			}
			// A number that only changes places with another, as the two players' steps do, is not lowered.
			after := move.To[0].Args.Items()[axis]
			if after.Kind() == eval.KindInt && after.Int() < before[axis].Int() && !slices.Contains(before, after) {
				return false
			}
		}
	}
	return true
}

// solveLowered solves some positions of the ranges, once a number or two on one axis are made as low as low. It gives
// nil if the rules fail there, or lead to a draw in a game that had none: they were not written for such numbers.
func (s *formulaSearch) solveLowered(ctx context.Context, axis int, low int64) (records []record) {
	const tried = 240
	chance := s.explorer.chance
	lowNumber := func() eval.Value { return eval.Int(low + chance.Int64N(max(-low, 1))) }
	var points []point
	for i := range tried {
		// The steps grow, so that the small positions, which are the likeliest to be exceptions, get many turns.
		p := slices.Clone(s.table.records[i*i*s.table.beyondFrom/(tried*tried)].Point)
		if isSequence(p[axis]) && lengthOf(p[axis]) > 0 {
			items := slices.Clone(p[axis].Items())
			for range 1 + i%2 {
				items[chance.IntN(len(items))] = lowNumber()
			}
			p[axis] = eval.Tuple(items...)
		} else if !isSequence(p[axis]) {
			p[axis] = lowNumber()
		}
		points = append(points, p)
	}
	ctx, cancel := context.WithTimeout(ctx, s.Budget/10)
	defer cancel()
	err := s.solvePoints(ctx, slices.Values(points), func(row *session.Row) error {
		records = append(records, newRecord(row))
		return nil
	})
	if err != nil && !isLimit(err) || hasDraw(records) && !hasDraw(s.table.records) {
		return nil
	}
	slices.SortFunc(records, func(a, b record) int { return a.size.compare(b.size) })
	return records
}

func hasDraw(records []record) bool {
	return slices.ContainsFunc(records, func(r record) bool { return r.Outcome == game.Draw })
}

// firstFailure gives the first of some positions on which a formula is wrong or has no value, or nil.
func (s *formulaSearch) firstFailure(f *Formula, records []record) *Counterexample {
	problem := s.table.emptyProblem(f.Subject)
	for _, r := range records {
		expected := f.Subject.of(r.Value)
		value, _, hasValue := cellOf(expected)
		cells := s.table.cellsOfRow(&r.Row)
		if hasValue && cells != nil && problem.Evaluate(f.Body, []search.Row{{Cells: cells}})[0] != value[0] {
			return &Counterexample{Row: r.Row, Subject: f.Subject, Expected: expected}
		}
	}
	return nil
}

// searchFrom searches again, on ranges in which some axes start at low. It gives nil if that comes to nothing.
func (s *formulaSearch) searchFrom(
	ctx context.Context, of game.Measure, axes []int, low int64, patience time.Duration,
) (*formulaSearch, *Report) {
	const leastBudget = 100 * time.Millisecond
	spec := s.Domain.Ranges()
	spec.Words = nil
	for i, axis := range s.Domain.Axes {
		if i < s.Domain.Sweeps || axis.Items == nil {
			continue
		}
		from, to := axis.Items.Low.Int64(), axis.Items.At(axis.Items.Count-1).Int()
		if slices.Contains(axes, i) {
			from, to = low, max(to+(low-from)/2, -low) // about as many positions as before
		}
		spec.Words = append(spec.Words, fmt.Sprintf("%d..%d", from, to))
	}
	domain, err := s.Session.Domain(ctx, spec, s.Domain.At())
	if err != nil || patience < leastBudget {
		return nil, nil
	}
	lowered := *s.Study
	lowered.Domain, lowered.Budget, lowered.Patience = domain, min(patience, s.Budget*3/4), patience
	second, report, err := lowered.searchRanges(ctx, of, s)
	if err != nil {
		return nil, nil // the first report stands
	}
	return second, report
}

// earlierFormula gives what a search on higher numbers has found, as it would be if zeros in a list did not count.
// It may give nil.
func (s *formulaSearch) earlierFormula(subject Subject) *formula.Term {
	if s.earlier == nil || !survives(s.earlier.found[subject]) {
		return nil
	}
	if !slices.Equal(s.earlier.table.columns, s.table.columns) {
		return nil
	}
	x := formula.Element("item")
	same, withoutZeros := map[*formula.Term]*formula.Term{}, map[*formula.Term]*formula.Term{}
	for i, v := range s.earlier.table.variables {
		leaf := s.table.variables[i].Leaf
		same[v.Leaf], withoutZeros[v.Leaf] = leaf, leaf
		if leaf.Sort() == formula.List {
			withoutZeros[v.Leaf] = formula.Filter.Of(leaf, formula.Not(formula.Compare(formula.AtMost, x, 0)), x)
		}
	}
	found := s.earlier.found[subject].Formula
	if plain := found.Replace(same); s.table.problem(subject).Fits(plain) {
		return plain
	}
	const filterCost = 3
	return found.Replace(withoutZeros).Costing(found.Cost + filterCost)
}
