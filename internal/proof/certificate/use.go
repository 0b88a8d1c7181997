package certificate

import (
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// This file lets those who use a proof make statements as the checks do. No check rests on it.

// Moves gives the families of moves from the position Cells.
func (c *Checker) Moves() []symbolic.Move { return c.game.Moves }

// HasGrundyValue says that a sum has some Grundy value, if its parts have those that an automaton gives.
func (c *Checker) HasGrundyValue(grundy *automaton.DFA, parts []symbolic.Part, value arith.Term) *arith.Cond {
	return c.hasGrundyValue(grundy, parts, value)
}
