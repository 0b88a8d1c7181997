package certificate

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Verify makes the five checks of the package's comment, and gives the proof's scope as a Python condition.
// An error means that the proof shows nothing. It does not mean that its claims are false.
func Verify(ctx context.Context, file *rules.File, p *Proof) (scope string, err error) {
	err = automaton.Try(func() {
		if p != nil && p.Induction != nil {
			scope = verifyInduction(ctx, file, p)
			return
		}
		c := NewChecker(ctx, file, p) // checks 1, 2 and 3

		values := c.AdoptValues(p.Values)
		_, wrong := c.Step(values) // check 4
		require(wrong.IsEmpty(), "the values do not follow from those of the moves")

		require(len(p.Claims) > 0, "it claims nothing")
		for _, claim := range p.Claims { // check 5
			require(c.Refute(values, claim) == nil, "a claim does not agree with the values")
		}
		scope = c.Start.String()
	})
	return scope, err
}

// Checker holds a region in which play stays, ends and raises no error. It is for use within automaton.Try.
//
// Its statements are about one position, whose cells are Cells. The variables in those are the tracks 0 to Width - 1,
// on which the automata of a Proof read a position. A Grundy value comes on the track Width. The exception is the
// statements of Start, whose tracks from 0 are the scope's unknowns. No statement mixes the two.
type Checker struct {
	*arith.Compiler
	Start  *symbolic.Start // the first positions
	Cells  []arith.Term
	Width  int // how many of the cells are not fixed
	Region *automaton.DFA

	ctx             context.Context
	traits          game.Traits
	bounds          []symbolic.Bound // of the cells
	withinBounds    *arith.Cond
	game            *symbolic.Game // the rules, at Cells
	representatives *automaton.DFA // those of the region
}

// NewChecker reads the rules, and makes checks 1, 2 and 3 on a proof. It does not look at the values or the claims.
func NewChecker(ctx context.Context, file *rules.File, p *Proof) *Checker {
	require(p != nil && p.System.IsValid(), "it has no digits to write numbers in")
	start := symbolic.Begin(ctx, file, p.Scope)
	require(len(p.Cells) == start.Size, "its positions are not those of the rules")
	cells, free, withinBounds := symbolic.Unknowns(p.Cells)
	c := &Checker{
		Compiler:     arith.NewCompiler(ctx, p.System),
		Start:        start,
		Cells:        cells,
		Width:        len(free),
		ctx:          ctx,
		traits:       file.Traits,
		bounds:       p.Cells,
		withinBounds: withinBounds,
		game:         start.Game(ctx, cells),
	}
	c.adoptRegion(p.Region)

	c.checkNoErrors()
	c.checkCanonicalFormsInRegion()
	c.checkFirstPositionsInRegion()
	atRepresentative := c.In(c.representatives, cells)
	for _, move := range c.game.Moves {
		for _, part := range move.Parts {
			// made says that this move is made, and that the state that it leads to has this part. The move's loop
			// variables are free in it, so each check covers every turn of the loops.
			made := arith.And(atRepresentative, move.Holds, part.There)
			require(c.alwaysIn(c.Region, part.Cells, made), "a move leaves the region")
			c.checkRankFalls(p.Rank, made, part.Rep)
		}
	}
	return c
}

// Rep gives the cells of the canonical form of the position Cells.
func (c *Checker) Rep() []arith.Term { return c.game.Rep }

// Set gives the automaton of a statement, with all of so many tracks from 0, even those that it does not depend on.
func (c *Checker) Set(cond *arith.Cond, tracks int) *automaton.DFA {
	return c.Widen(c.Compile(cond), automaton.Numbered(tracks))
}

// never reports whether no numbers make all of some statements true.
func (c *Checker) never(statements ...*arith.Cond) bool {
	return !c.Possible(arith.And(statements...))
}

// require refuses the proof, for a reason, unless something holds.
func require(holds bool, reason string) {
	if !holds {
		automaton.Fail(errors.New(reason))
	}
}
