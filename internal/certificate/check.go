package certificate

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/arith"
	"github.com/grundy-dev/grundy/internal/automaton"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/symbolic"
)

// Verify checks a proof, and gives its scope as a Python condition.
func Verify(ctx context.Context, file *rules.File, p *Proof) (scope string, err error) {
	err = automaton.Try(func() {
		c := NewChecker(ctx, file, p)
		values := c.Adopt(p.Values)
		_, wrong := c.Step(values)
		require(wrong.IsEmpty(), "the values do not follow from those of the moves")
		require(len(p.Claims) > 0, "it claims nothing")
		for _, claim := range p.Claims {
			require(c.Refute(values, claim) == nil, "a claim does not agree with the values")
		}
		scope = c.Start.String()
	})
	return scope, err
}

func require(holds bool, otherwise string) {
	if !holds {
		automaton.Fail(errors.New(otherwise))
	}
}

// Checker holds a region on which play stays, ends and raises no error. Its methods are for use within automaton.Try.
type Checker struct {
	*arith.Compiler
	Start *symbolic.Start
	Cells []arith.Term   // of a position
	Free  int            // how many are not fixed; the next track is a Grundy value's
	Whole *automaton.DFA // the region

	ctx    context.Context
	traits game.Traits
	bounds []symbolic.Bound
	game   *symbolic.Game
	reps   *automaton.DFA // the positions of the region that are their own canonical form
}

// Floor is how far below 0 a weighted sum of the rank may be where a move lowers it.
const Floor = 1 << 40

// NewChecker checks a proof's region and rank.
func NewChecker(ctx context.Context, file *rules.File, p *Proof) *Checker {
	require(p != nil && p.System.IsValid(), "it has no digits to write numbers in")
	c := &Checker{Compiler: arith.NewCompiler(ctx, p.System), Start: symbolic.Begin(ctx, file, p.Scope), ctx: ctx, traits: file.Traits, bounds: p.Cells}
	require(len(p.Cells) == c.Start.Size, "its positions are not those of the rules")
	cells, free, within := symbolic.Unknowns(p.Cells)
	c.Cells, c.Free, c.game = cells, len(free), c.Start.Game(ctx, cells)
	c.Whole = c.And(c.Engine.Adopt(p.Region, c.Free), c.Compile(within))
	c.reps = c.Whole
	for i, cell := range cells {
		c.reps = c.And(c.reps, c.Compile(arith.Equal(cell, c.game.Rep[i])))
	}
	inRegion, atRep := c.In(c.Whole, cells), c.In(c.reps, cells)
	require(!c.Possible(arith.And(c.Start.Holds, c.Start.Fault)) && !c.Possible(arith.And(inRegion, c.game.RepFault)) && !c.Possible(arith.And(atRep, c.game.Fault)), "the rules may raise an error")
	require(c.reps == c.Whole || c.stays(inRegion, c.reps, c.game.Rep), "a canonical form is outside the region, or has another canonical form")
	for _, part := range c.Start.Parts {
		require(c.stays(arith.And(c.Start.Holds, part.There), c.Whole, part.Cells), "a first position is outside the region")
	}
	for _, move := range c.game.Moves {
		for _, part := range move.Parts {
			made := arith.And(atRep, move.Holds, part.There)
			require(c.stays(made, c.Whole, part.Cells), "a move leaves the region")
			for _, weights := range p.Rank {
				require(len(weights) == len(cells), "its rank does not fit the positions")
				before, after := Weigh(weights, cells), Weigh(weights, part.Rep)
				require(!c.Possible(arith.And(made, arith.Less(before, after))), "a move raises the rank")
				require(!c.Possible(arith.And(made, arith.Less(after, before), arith.Less(before, arith.Number(-Floor)))), "the rank falls without end")
				made = arith.And(made, arith.Equal(before, after))
			}
			require(!c.Possible(made), "a move does not lower the rank, so play may not end")
		}
	}
	return c
}

// Weigh gives a weighted sum.
func Weigh(weights []int64, cells []arith.Term) (sum arith.Term) {
	for i, cell := range cells {
		sum = sum.Plus(cell.Times(weights[i]))
	}
	return sum
}

// In says that an automaton accepts a position, followed by some more numbers.
func (c *Checker) In(set *automaton.DFA, cells []arith.Term, more ...arith.Term) *arith.Cond {
	var tracks []arith.Term
	for i, b := range c.bounds {
		if !b.Fixed {
			tracks = append(tracks, cells[i].Shift(-min(b.Low, 0)))
		}
	}
	return arith.In(set, append(tracks, more...)...)
}

// stays reports whether a position is in a set wherever something holds.
func (c *Checker) stays(where *arith.Cond, set *automaton.DFA, cells []arith.Term) bool {
	for i, b := range c.bounds {
		if low := arith.Number(b.Low); c.Possible(arith.And(where, arith.Less(cells[i], low))) || b.Fixed && c.Possible(arith.And(where, arith.Less(low, cells[i]))) {
			return false
		}
	}
	_, _, within := symbolic.Unknowns(c.bounds)
	outside := c.Without(c.Widen(c.Compile(within), automaton.Numbered(c.Free)), set)
	return !c.Possible(arith.And(where, c.In(outside, cells)))
}

// Adopt checks the tables of some values from elsewhere.
func (c *Checker) Adopt(v Values) Values {
	if v.Grundy != nil {
		return Values{Grundy: c.Engine.Adopt(v.Grundy, c.Free+1)}
	} else if v.Drawn == nil {
		return Values{Losing: c.Engine.Adopt(v.Losing, c.Free), Drawn: automaton.Constant(false)}
	}
	return Values{Losing: c.Engine.Adopt(v.Losing, c.Free), Drawn: c.Engine.Adopt(v.Drawn, c.Free)}
}

// reaches gives where some move leads to a state that passes a test.
func (c *Checker) reaches(test func([]symbolic.Part) *arith.Cond) *arith.Cond {
	some := arith.False
	for _, move := range c.game.Moves {
		some = arith.Or(some, arith.Exists(arith.And(move.Holds, test(move.Parts)), move.Loops...))
	}
	return some
}

// only gives the one position of a state that is no sum.
func only(parts []symbolic.Part) []arith.Term {
	require(len(parts) == 1 && parts[0].There == arith.True, "a game of sums takes a formula for its Grundy value")
	return parts[0].Cells
}

// worth says that a sum has a Grundy value.
func (c *Checker) worth(grundy *automaton.DFA, parts []symbolic.Part, value arith.Term) *arith.Cond {
	if len(parts) == 0 {
		return arith.Equal(value, arith.Term{})
	} else if len(parts) == 1 {
		return arith.Choose(parts[0].There, c.In(grundy, parts[0].Cells, value), arith.Equal(value, arith.Term{}))
	}
	first, rest := arith.Fresh(), arith.Fresh()
	a, b := arith.Variable(first), arith.Variable(rest)
	return arith.Exists(arith.And(c.worth(grundy, parts[:1], a), c.worth(grundy, parts[1:], b), arith.Equal(arith.Bitwise(arith.BitXor, a, b), value)), first, rest)
}

// Step gives the values that follow from those of each position's moves, and the positions of the region at which they are not the same.
// Since play ends, only the true values have none.
func (c *Checker) Step(v Values) (next Values, wrong *automaton.DFA) {
	settle := func(old *automaton.DFA, follows *arith.Cond, more ...arith.Term) (*automaton.DFA, *automaton.DFA) {
		atRep := c.Widen(c.Compile(follows), automaton.Numbered(c.Free+len(more)))
		now := c.And(c.Widen(c.Compile(c.In(atRep, c.game.Rep, more...)), atRep.Tracks), c.Whole)
		return now, c.And(c.Differ(now, old), c.Whole)
	}
	if v.Grundy != nil {
		require(!c.traits.Misere && !c.traits.Judged, "this game has no Grundy values")
		value := arith.Variable(c.Free)
		missed := arith.Not(c.reaches(func(parts []symbolic.Part) *arith.Cond { return c.worth(v.Grundy, parts, value) }))
		next.Grundy, wrong = settle(v.Grundy, arith.And(missed, arith.Not(arith.Earlier(missed, c.Free))), value)
		return next, c.Exists(wrong, c.Free)
	}
	require(!c.Start.OverHeaps, "a list of any length takes a formula for its Grundy value")
	reaches := func(set *automaton.DFA) *arith.Cond {
		return c.reaches(func(parts []symbolic.Part) *arith.Cond { return c.In(set, only(parts)) })
	}
	final := c.game.Final
	noWin, toDraw := arith.Not(arith.Or(final[game.Win], final[game.Loss], final[game.Draw], reaches(v.Losing))), reaches(v.Drawn)
	loses := arith.Or(final[game.Loss], arith.And(noWin, arith.Not(toDraw)))
	if c.traits.Misere {
		loses = arith.Or(final[game.Win], arith.And(noWin, arith.Not(toDraw), c.reaches(func([]symbolic.Part) *arith.Cond { return arith.True })))
	}
	var wrongDraws *automaton.DFA
	next.Losing, wrong = settle(v.Losing, loses)
	next.Drawn, wrongDraws = settle(v.Drawn, arith.Or(final[game.Draw], arith.And(noWin, toDraw)))
	return next, c.Or(wrong, wrongDraws)
}

// Truth says where the first position is lost, or drawn, by some values.
func (c *Checker) Truth(v Values, subject string) *arith.Cond {
	switch {
	case v.Grundy != nil && subject == "losing":
		return c.worth(v.Grundy, c.Start.Parts, arith.Term{})
	case v.Grundy == nil && (subject == "losing" || subject == "drawn"):
		return c.In(map[string]*automaton.DFA{"losing": v.Losing, "drawn": v.Drawn}[subject], only(c.Start.Parts))
	}
	automaton.Fail(fmt.Errorf("its values say nothing of %q", subject))
	return nil
}

// Refute gives unknowns of the scope at which a claim fails or raises an error, or nil if there are none.
func (c *Checker) Refute(v Values, claim Claim) []*big.Int {
	s := c.Start
	f := symbolic.Formula{Fault: arith.False}
	if claim.Automaton == nil {
		f = s.Read(c.ctx, claim.Formula, s.Free, claim.Subject != "grundy")
	} else {
		require(!s.OverHeaps && claim.Formula == "", "an automaton cannot read a list of any length")
		tracks := slices.Clone(s.Free)
		for i := range tracks {
			tracks[i] = arith.Variable(i)
		}
		f.Holds = arith.In(c.Engine.Adopt(claim.Automaton, len(tracks)), tracks...)
	}
	var fails *arith.Cond
	if f.Holds == nil {
		require(v.Grundy != nil && claim.Subject != "drawn", "it has no Grundy values")
		fails = arith.Not(c.worth(v.Grundy, s.Parts, f.Value))
	} else {
		truth := c.Truth(v, claim.Subject)
		fails = arith.Choose(f.Holds, arith.Not(truth), truth)
	}
	return c.Witness(c.Widen(c.Compile(arith.And(s.Holds, arith.Or(f.Fault, fails))), automaton.Numbered(len(s.Free))))
}

// Rep gives the cells of a position's canonical form.
func (c *Checker) Rep() []arith.Term { return c.game.Rep }
