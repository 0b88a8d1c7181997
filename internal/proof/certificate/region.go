package certificate

import (
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// This file has checks 1 and 2: nothing in the region raises an error, and nothing leads out of it.

// adoptRegion sets the region, and the representatives in it.
func (c *Checker) adoptRegion(given *automaton.DFA) {
	c.Region = c.And(c.Adopt(given, c.Width), c.Compile(c.withinBounds))
	c.representatives = c.Region
	for i, cell := range c.Cells {
		unchanged := arith.Equal(cell, c.game.Rep[i])
		c.representatives = c.And(c.representatives, c.Compile(unchanged))
	}
}

// checkNoErrors establishes that start raises no error in the scope, canonical none in the region, and result and moves
// none at a representative in the region. What package symbolic says of the rules means nothing where they raise one,
// so all the other checks rely on this.
func (c *Checker) checkNoErrors() {
	check := func(where, fault *arith.Cond, failures []symbolic.Failure) {
		if !c.never(where, fault) {
			mayHold := func(failure *arith.Cond) bool { return !c.never(where, fault, failure) }
			automaton.Fail(diag.Inputf("the rules may raise an error").At(firstSite(failures, mayHold).Place()))
		}
	}
	check(c.Start.Holds, c.Start.Fault, c.Start.Failures)
	check(c.In(c.Region, c.Cells), c.game.RepFault, c.game.Failures)
	check(c.In(c.representatives, c.Cells), c.game.Fault, c.game.Failures)
}

// firstSite gives that of the first failure that may come about, for a message.
func firstSite(failures []symbolic.Failure, mayHold func(*arith.Cond) bool) symbolic.Site {
	for _, failure := range failures {
		if failure.Holds != arith.False && mayHold(failure.Holds) {
			return failure.Site
		}
	}
	return symbolic.Site{}
}

// checkCanonicalFormsInRegion establishes that, for each p in the region, rep(p) is in the region and is its own
// canonical form.
func (c *Checker) checkCanonicalFormsInRegion() {
	if c.representatives == c.Region {
		return // rep(p) is p throughout the region
	}
	inRegion := c.In(c.Region, c.Cells)
	require(c.alwaysIn(c.representatives, c.game.Rep, inRegion),
		"a canonical form is outside the region, or has another canonical form")
}

// checkFirstPositionsInRegion establishes that, for all inputs in the scope, each part of the first state is in the
// region.
func (c *Checker) checkFirstPositionsInRegion() {
	for _, part := range c.Start.Parts {
		occurs := arith.And(c.Start.Holds, part.There)
		require(c.alwaysIn(c.Region, part.Cells, occurs), "a first position is outside the region")
	}
}

// In says that an automaton accepts a position, followed by some more numbers.
//
// It does not look at the fixed cells, so it means that only for a position that is within the bounds. Cells always
// is. For every other position that a check gives to In, alwaysIn has shown it.
func (c *Checker) In(set *automaton.DFA, cells []arith.Term, more ...arith.Term) *arith.Cond {
	var numbers []arith.Term
	for i, bound := range c.bounds {
		if !bound.Fixed {
			numbers = append(numbers, cells[i].Shift(-min(bound.Low, 0)))
		}
	}
	return arith.In(set, append(numbers, more...)...)
}

// alwaysIn reports whether, wherever a statement holds, a position is within the bounds and in a set.
func (c *Checker) alwaysIn(set *automaton.DFA, cells []arith.Term, where *arith.Cond) bool {
	for i, bound := range c.bounds {
		low := arith.Number(bound.Low)
		if !c.never(where, arith.Less(cells[i], low)) {
			return false
		}
		if bound.Fixed && !c.never(where, arith.Less(low, cells[i])) {
			return false
		}
	}
	// The position is within the bounds, so it is either in the set or in the rest of them. To ask about the rest is
	// far cheaper than to negate In, which would make one automaton of the move's variables and the position's.
	outside := c.Without(c.Set(c.withinBounds, c.Width), set)
	return c.never(where, c.In(outside, cells))
}
