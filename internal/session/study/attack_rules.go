package study

import (
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// A right formula agrees with itself across each move: a position that it calls lost has no move to another such, and
// one that it calls won has. A Grundy value is the mex of the next ones, and a score the best of them. That test needs
// no search, so it reaches positions of any size.

// audit holds one formula against the rules.
type audit struct {
	*formulaSearch
	ctx     context.Context
	subject Subject
	term    *formula.Term
	problem *search.Problem

	// strict says to take the formula's word only above the lower ends of the ranges. Otherwise it is also taken for
	// an empty heap or a shorter list, if it has been seen to hold there.
	strict    bool
	movesLeft int
	reached   []point // by the moves of the last position that was tested
}

// The work of an audit, in moves.
const (
	mostMovesOfOne   = 600
	calibrationMoves = 3000
	auditMoves       = 40_000
)

// holdAgainstRules looks for a large position at which a formula contradicts itself. If it finds one, it gives the
// points at one of which the formula must be wrong. If that is certain without solving them, it also gives the
// contradiction as a counterexample. It starts with some points that are likely to show a fault.
func (s *formulaSearch) holdAgainstRules(
	ctx context.Context, subject Subject, term *formula.Term, likely []point,
) (suspects []point, c *Counterexample) {
	const drawn, lastStage, farEvery = 1500, 1.4, 2
	// Past its planned time it goes on until it has tested so many points, so that a busy machine weakens it less.
	const fewestTested = 40
	if s.Domain.Sweeps > 0 || s.Session.Rules.StartChangesGlobals || subject.IsCondition() && hasDraw(s.table.records) {
		return nil, nil
	}
	// In a partizan game a formula is for one player to move, and so says nothing of the positions a move away.
	if traits := s.Session.Rules.Traits; traits.Partizan || subject.IsCondition() && traits.Scoring {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, s.Budget/5)
	defer cancel()
	a := s.newAudit(ctx, subject, term)
	if !a.calibrate() {
		return nil, nil
	}
	points := s.explorer.drawBeyond(ctx, drawn, 0, lastStage)
	plannedEnd := time.Now().Add(s.Budget / 14)
	// The nearer points come first, since they have fewer moves, but the order is loose, so that far ones get a turn.
	for i := range points {
		if i%farEvery == 0 {
			j := s.explorer.chance.IntN(len(points))
			points[i], points[j] = points[j], points[i]
		}
	}
	for _, batch := range [][]point{likely, points} {
		a.movesLeft = auditMoves
		for tested, p := range batch {
			if a.isSpent() || tested >= fewestTested && time.Now().After(plannedEnd) {
				break
			}
			if at := a.contradictionNear(p); at != nil {
				return a.report(a.shrink(at))
			}
		}
	}
	return nil, nil
}

func (s *formulaSearch) newAudit(ctx context.Context, subject Subject, term *formula.Term) *audit {
	return &audit{formulaSearch: s, ctx: ctx, subject: subject, term: term, problem: s.table.emptyProblem(subject)}
}

func (a *audit) isSpent() bool { return a.movesLeft <= 0 || a.ctx.Err() != nil }

// calibrate tries the test on solved positions, where the formula is right. It reports whether there is a way to run
// it that raises no false alarm there, and that decides something.
func (a *audit) calibrate() bool {
	const tried = 80
	for _, a.strict = range []bool{false, true} {
		a.movesLeft = calibrationMoves
		decided, alarmed := false, false
		for i := 0; i < tried && !a.isSpent() && !alarmed; i++ {
			// The steps grow, so that the small positions, which are the likeliest to be exceptions, get many turns.
			r := a.table.records[i*i*a.table.beyondFrom/(tried*tried)]
			claimed, implied := a.test(r.Point)
			decided = decided || implied != search.NoValue
			alarmed = contradict(claimed, implied)
		}
		if !alarmed {
			return decided
		}
	}
	return false
}

func contradict(claimed, implied int64) bool {
	return claimed != search.NoValue && implied != search.NoValue && claimed != implied
}

// contradictionNear tests a point and, since lost positions are rare, the last that its moves were seen to reach.
func (a *audit) contradictionNear(p point) point {
	claimed, implied := a.test(p)
	if contradict(claimed, implied) {
		return p
	}
	if claimed != search.NoValue && claimed == implied {
		a.audited[a.term]++
	}
	if len(a.reached) == 0 {
		return nil
	}
	next := a.reached[len(a.reached)-1]
	if a.isAboveLowerEnds(next) && contradict(a.test(next)) {
		return next
	}
	return nil
}

// test gives what the formula says of a point, and what follows from what it says of the next positions.
// Either may be search.NoValue.
func (a *audit) test(p point) (claimed, implied int64) {
	const lookahead = 1 // the positions at which the other player moves may be none that start gives
	a.reached = nil
	state := a.stateAt(p)
	if state == nil {
		return search.NoValue, search.NoValue
	}
	return a.claimAt(p), a.implied(state, lookahead)
}

// stateAt gives nil for a point that the rules refuse.
func (a *audit) stateAt(p point) rules.State {
	args, err := a.Domain.Arguments(p)
	if err != nil {
		return nil
	}
	position, err := a.Session.PositionOf(a.ctx, [][]eval.Value{args}, a.Domain.At())
	if err != nil {
		return nil
	}
	return position.State
}

func (a *audit) claimAt(p point) int64 {
	cells := a.table.cellsAt(p)
	if cells == nil {
		return search.NoValue
	}
	return a.problem.Evaluate(a.term, []search.Row{{Cells: cells}})[0]
}

// implied gives a state's value from those of the next states, or search.NoValue if too few of those are known.
func (a *audit) implied(state rules.State, lookahead int) int64 {
	file := a.Session.Rules
	count, err := file.CountMoves(a.ctx, state, mostMovesOfOne)
	a.movesLeft -= count + 1
	if err != nil || count >= mostMovesOfOne || a.isSpent() {
		return search.NoValue
	}
	if count == 0 {
		return a.finalValue(state)
	}
	moves, err := file.Moves(a.ctx, state)
	if err != nil {
		return search.NoValue
	}
	var values []int64
	for _, move := range moves {
		value := a.worth(move, lookahead)
		if a.subject == Losing && value == 1 {
			return 0
		}
		if a.subject != Losing && value == search.NoValue {
			return search.NoValue
		}
		values = append(values, value)
	}
	switch {
	case slices.Contains(values, search.NoValue):
		return search.NoValue
	case a.subject == Losing:
		return 1
	case a.subject == Score:
		return slices.Max(values)
	}
	mex := int64(0)
	for slices.Contains(values, mex) {
		mex++
	}
	return mex
}

func (a *audit) finalValue(state rules.State) int64 {
	value, over, err := a.Session.Rules.Ending(a.ctx, state)
	if a.subject == Grundy {
		value.Grundy = 0
	}
	cell, _, ok := cellOf(a.subject.of(value))
	if err != nil || !over || !ok {
		return search.NoValue
	}
	return cell[0]
}

// worth gives what a move is worth: 1 if it wins and 0 if not, the Grundy value that it leaves, or its score.
func (a *audit) worth(move rules.Move, lookahead int) int64 {
	value := a.valueOf(move.To, lookahead)
	switch {
	case value == search.NoValue || move.Points != nil && !move.Points.IsInt64():
		return search.NoValue
	case a.subject == Losing && move.Again:
		return 1 - value
	case a.subject == Score && !move.Again:
		value = -value
	}
	if move.Points != nil {
		value += move.Points.Int64()
	}
	return value
}

// valueOf takes the formula's word for a state, if that is one that start gives.
func (a *audit) valueOf(state rules.State, lookahead int) int64 {
	if a.subject == Grundy && len(state) != 1 {
		total := int64(0)
		for part := range slices.Chunk(state, 1) {
			value := a.valueOf(part, 0)
			if value == search.NoValue {
				return value
			}
			total ^= value
		}
		return total
	}
	p := a.pointFor(state)
	switch {
	case p == nil && lookahead > 0:
		return a.implied(state, lookahead-1)
	case p == nil || a.strict && !a.isAboveLowerEnds(p):
		return search.NoValue
	}
	a.reached = append(a.reached, p)
	return a.claimAt(p)
}

// pointFor guesses the point that gives a state, and gives it if it does. It tries the first few arguments of moves, and
// all of them as one list.
func (a *audit) pointFor(state rules.State) point {
	if len(state) != 1 {
		return nil
	}
	args := state[0].Rep.Items()
	axes := a.Domain.Axes
	var guesses []point
	if len(args) >= len(axes) {
		guesses = append(guesses, args[:len(axes)])
	}
	if len(axes) == 1 {
		guesses = append(guesses, point{state[0].Rep})
	}
	for _, p := range guesses {
		isReadable := slices.EqualFunc(a.table.records[0].Point, p, isSameKind) && a.table.cellsAt(p) != nil
		if isReadable && a.stateAt(p).RepKey() == state.RepKey() {
			return p
		}
	}
	return nil
}

func isSameKind(a, b eval.Value) bool { return a.Kind() == b.Kind() || isSequence(a) && isSequence(b) }

// report gives the points at one of which the formula is wrong, and the contradiction if it is certain.
func (a *audit) report(at point) (suspects []point, c *Counterexample) {
	a.movesLeft = auditMoves
	a.test(at)
	suspects = append([]point{at}, slices.DeleteFunc(a.reached, func(p point) bool { return !a.isAboveLowerEnds(p) })...)
	a.strict = true
	claimed, implied := a.test(at)
	if !contradict(claimed, implied) || a.Domain.Ranges().Where != "" {
		return suspects, nil
	}
	expected := eval.Int(implied)
	if a.subject.IsCondition() {
		expected = eval.Bool(implied == 1)
	}
	args, _ := a.Domain.Arguments(at) // it has just been tested
	row := session.Row{Position: session.Position{State: a.stateAt(at)}, Point: at, Arguments: args}
	return suspects, &Counterexample{Row: row, Subject: a.subject, Expected: expected, unsolved: true, ByRules: true}
}
