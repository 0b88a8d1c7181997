package certificate

import (
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// This file has check 4: each supposed value follows from those of the moves.

// AdoptValues checks the tables of a proof's values, and gives them in the form that Step, Truth and Refute take.
func (c *Checker) AdoptValues(v Values) Values {
	if v.Grundy != nil {
		return Values{Grundy: c.Adopt(v.Grundy, c.Width+1)}
	}
	adopted := Values{Losing: c.Adopt(v.Losing, c.Width), Drawn: automaton.Constant(false)}
	if v.Drawn != nil {
		adopted.Drawn = c.Adopt(v.Drawn, c.Width)
	}
	return adopted
}

// Step gives as next the value of each position of the region, as it would be if the positions that its moves lead to
// had the values v. It gives as wrong the positions of the region at which next and v differ. If there are none, v is
// the true values throughout the region.
//
// Nothing is assumed of v. It may give a position no Grundy value or two, or call it both lost and drawn. The induction
// in the package's comment shows that, if wrong is empty, it does not.
func (c *Checker) Step(v Values) (next Values, wrong *automaton.DFA) {
	if v.Grundy != nil {
		return c.stepGrundy(v.Grundy)
	}
	return c.stepOutcomes(v.Losing, v.Drawn)
}

// stepGrundy applies the mex rule: a position's Grundy value is the least number that is the value of no move.
func (c *Checker) stepGrundy(grundy *automaton.DFA) (next Values, wrong *automaton.DFA) {
	require(!c.traits.Misere && !c.traits.Judged, "this game has no Grundy values")
	valueTrack := c.Width
	value := arith.Variable(valueTrack)
	reached := c.someMove(func(parts []symbolic.Part) *arith.Cond { return c.hasGrundyValue(grundy, parts, value) })
	excluded := arith.Not(reached)
	isMex := arith.And(excluded, arith.Not(arith.Earlier(excluded, valueTrack)))

	next.Grundy = c.throughCanonicalForm(isMex, value)
	return next, c.Exists(c.differences(next.Grundy, grundy), valueTrack)
}

// stepOutcomes applies the laws of outcomes. Where result gives an outcome, that stands, but in misère play a win and
// a loss change places. Elsewhere the player to move wins if some move leads to a lost position, and failing that draws
// if one leads to a drawn position. Failing that too the player loses, but in misère play wins if there is no move.
func (c *Checker) stepOutcomes(losing, drawn *automaton.DFA) (next Values, wrong *automaton.DFA) {
	require(!c.Start.OverHeaps, "a list of any length takes a formula for its Grundy value")
	canMoveInto := func(set *automaton.DFA) *arith.Cond {
		return c.someMove(func(parts []symbolic.Part) *arith.Cond { return c.In(set, onlyPosition(parts)) })
	}
	result := c.game.Final
	// unsettled says that result gives no outcome, and that no move wins.
	unsettled := arith.Not(arith.Or(result[game.Win], result[game.Loss], result[game.Draw], canMoveInto(losing)))
	canDraw := canMoveInto(drawn)

	isDrawn := arith.Or(result[game.Draw], arith.And(unsettled, canDraw))
	var isLost *arith.Cond
	if c.traits.Misere {
		canMove := c.someMove(func([]symbolic.Part) *arith.Cond { return arith.True })
		isLost = arith.Or(result[game.Win], arith.And(unsettled, arith.Not(canDraw), canMove))
	} else {
		isLost = arith.Or(result[game.Loss], arith.And(unsettled, arith.Not(canDraw)))
	}

	next.Losing = c.throughCanonicalForm(isLost)
	next.Drawn = c.throughCanonicalForm(isDrawn)
	return next, c.Or(c.differences(next.Losing, losing), c.differences(next.Drawn, drawn))
}

// someMove says that some move from Cells leads to a state whose parts pass a test.
func (c *Checker) someMove(test func(parts []symbolic.Part) *arith.Cond) *arith.Cond {
	some := arith.False
	for _, move := range c.game.Moves {
		passes := arith.And(move.Holds, test(move.Parts))
		some = arith.Or(some, arith.Exists(passes, move.Loops...))
	}
	return some
}

// throughCanonicalForm accepts each position p of the region for which a statement about Cells holds at rep(p).
// The statement may be about more variables, on the tracks after the position's.
func (c *Checker) throughCanonicalForm(statement *arith.Cond, more ...arith.Term) *automaton.DFA {
	tracks := c.Width + len(more)
	holdsAt := c.Set(statement, tracks)
	holdsAtRep := c.Set(c.In(holdsAt, c.game.Rep, more...), tracks)
	return c.And(holdsAtRep, c.Region)
}

// differences accepts what just one of two automata does, within the region.
func (c *Checker) differences(a, b *automaton.DFA) *automaton.DFA {
	return c.And(c.Differ(a, b), c.Region)
}

// hasGrundyValue says that a sum has some Grundy value, if its parts have those that an automaton gives. By the
// Sprague-Grundy theorem it is the xor of theirs. A part that is not there adds 0.
func (c *Checker) hasGrundyValue(grundy *automaton.DFA, parts []symbolic.Part, value arith.Term) *arith.Cond {
	isZero := arith.Equal(value, arith.Number(0))
	switch len(parts) {
	case 0:
		return isZero
	case 1:
		return arith.Choose(parts[0].There, c.In(grundy, parts[0].Cells, value), isZero)
	}
	firstTrack, restTrack := arith.Fresh(), arith.Fresh()
	first, rest := arith.Variable(firstTrack), arith.Variable(restTrack)
	splits := arith.And(
		c.hasGrundyValue(grundy, parts[:1], first),
		c.hasGrundyValue(grundy, parts[1:], rest),
		arith.Equal(arith.Bitwise(arith.BitXor, first, rest), value),
	)
	return arith.Exists(splits, firstTrack, restTrack)
}

// onlyPosition gives the cells of a state that is one position. It refuses a sum, whose outcome does not follow from
// the outcomes of its parts.
func onlyPosition(parts []symbolic.Part) []arith.Term {
	require(len(parts) == 1 && parts[0].There == arith.True, "a game of sums takes a formula for its Grundy value")
	return parts[0].Cells
}
