package certificate

import (
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// Proof is the values of all positions in a region, and what follows from them. Its JSON is a stored format.
//
// The automata of the region and the values read a position as one number for each cell that is not fixed. That number
// is the cell itself, or, if the cell's lower bound is negative, how far it is above that bound.
type Proof struct {
	Scope  symbolic.Scope   `json:"scope"`
	System automaton.System `json:"digits,omitzero"`

	// The region is the positions that are within the bounds of Cells, and that Region accepts.
	Cells  []symbolic.Bound `json:"cells,omitzero"`
	Region *automaton.DFA   `json:"region,omitzero"`

	// Rank is some weighted sums, each with a weight for every cell. Ranks are compared by the first sum that differs.
	Rank [][]int64 `json:"rank,omitzero"`

	Values

	// Induction, if it is there, takes the place of all the fields above but Scope.
	Induction *Induction `json:"induction,omitempty"`

	Claims []Claim `json:"claims"`
}

// Values is either Grundy alone, or Losing and Drawn. If Grundy is there, the others are ignored.
type Values struct {
	Losing *automaton.DFA `json:"losing,omitempty"` // the positions that the player to move loses
	Drawn  *automaton.DFA `json:"drawn,omitempty"`  // the drawn ones; a Proof may leave it out if there are none
	Grundy *automaton.DFA `json:"grundy,omitempty"` // each position, followed by its Grundy value
}

// Claim says something of the first position, for all inputs in the scope. It is either a Python expression over the
// inputs, or an automaton that reads the scope's unknowns in the way that the other automata read cells.
type Claim struct {
	Subject   string         `json:"of"` // Losing, Drawn or Grundy
	Formula   string         `json:"formula,omitempty"`
	Automaton *automaton.DFA `json:"automaton,omitempty"`
}

// The subjects of claims.
const (
	Losing = "losing" // the claim holds exactly where the player to move loses
	Drawn  = "drawn"  // it holds exactly where the game is drawn
	Grundy = "grundy" // it gives the Grundy value
)

// IsCondition reports whether the claim is true or false at each position, and not a number.
func (c Claim) IsCondition() bool { return c.Subject != Grundy }
