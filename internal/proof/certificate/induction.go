package certificate

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/rules"
)

// This file makes the five checks for a proof whose region and values are formulas, and not automata. Its positions are
// the canonical forms themselves. The statements have unknowns for what no automaton can work out, of which only some
// facts are known (facts.go). So a check that fails does not show that the formula is wrong.

// Induction is the part of a proof that takes the place of its automata. Its JSON is a stored format.
type Induction struct {
	symbolic.Hypothesis
	// Rank is as in a Proof, with a weight for each of symbolic.Supposed.Measures.
	Rank [][]int64 `json:"rank"`
	// Lowers is LowersFirst or LowersLast if a move may keep the rank, and then lowers that of the items which it
	// changes (places.go).
	Lowers string `json:"lowers,omitempty"`
	// Reach is how far two quotients by one divisor may lie apart, for the checker to know just how far they do.
	Reach int64 `json:"reach,omitempty"`
}

// These bound the work that a proof can ask for.
const (
	MostTouched = 2
	MostReach   = 8
	MostCases   = 64 // ways to give a value to each cell that has a count
)

// Unshown is the error of a check of an Induction that fails.
type Unshown struct {
	What      string        // completes "it could not be shown that"
	Divisions bool          // there are some, so a greater reach may help
	Site      symbolic.Site // of the move, the error or the function that the check was about
}

func (u *Unshown) Error() string { return "it could not be shown, for every size, that " + u.What }

// Unwrap gives the error as it is told to the user, with its line.
func (u *Unshown) Unwrap() error { return diag.Inputf("%s", u.Error()).At(u.Site.Place()) }

// verifyInduction is Verify for a proof that has an Induction.
func verifyInduction(ctx context.Context, file *rules.File, p *Proof) (scope string) {
	in := p.Induction
	require(in.Touched >= 0 && in.Touched <= MostTouched && in.Reach >= 0 && in.Reach <= MostReach, "it asks too much")
	require(cmp.Or(in.Digits, automaton.Binary).IsValid(), "it has no digits to write numbers in")
	require(in.Subject == Losing || in.Subject == Grundy, "its values are neither losses nor Grundy values")
	require(in.Subject == Losing || !file.Traits.Misere && !file.Traits.Judged, "this game has no Grundy values")
	lowersIsKnown := slices.Contains([]string{"", LowersFirst, LowersLast}, in.Lowers)
	require(lowersIsKnown, "it lowers neither the first nor the last")
	start := symbolic.Outline(ctx, file, p.Scope, in.Touched > 0)
	require(len(in.Cells) == start.Size, "its positions are not those of the rules")
	require(in.Subject == Grundy || !start.OverHeaps, "a list of any length takes a formula for its Grundy value")
	allCases := cases(in.Cells)

	require(len(p.Claims) > 0, "it claims nothing")
	var claims []symbolic.Expression
	for _, claim := range p.Claims {
		if claim.Subject != Losing && claim.Subject != in.Subject || claim.Automaton != nil {
			automaton.Fail(saysNothingOf(claim.Subject))
		}
		claims = append(claims, symbolic.Expression{Text: claim.Formula, IsCondition: claim.IsCondition()})
	}
	first := in.newStepChecker(start.ReadStart(ctx, &in.Hypothesis, claims))
	first.site = start.SiteOf(file.Functions().Start)
	first.checkErrors(arith.True)
	first.checkRegion()
	for i, claim := range claims {
		first.checkClaim(first.Claims[i], claim.IsCondition && !start.OverHeaps)
	}

	// A list has at least Touched items, of which so many are singled out, or it has fewer, which all are.
	for _, cells := range allCases {
		for singled := in.Touched; singled >= 0; singled-- {
			c := in.newStepChecker(start.ReadStep(ctx, &in.Hypothesis, cells, singled))
			c.site, c.resultSite = start.SiteOf(file.Functions().Moves), start.SiteOf(file.Functions().Result)
			isCovered := arith.True
			if singled < in.Touched {
				isCovered = isZero(c.List.Length())
			}
			c.checkErrors(isCovered)
			c.Holds = arith.And(c.Holds, isCovered)
			c.checkRegion()
			c.checkRank()
			c.checkValues(file.Traits.Misere)
		}
	}
	return start.String()
}

// cases gives each way to fix the cells that have a count.
func cases(cells []symbolic.Cell) [][]symbolic.Cell {
	all := [][]symbolic.Cell{cells}
	for i, cell := range cells {
		require(cell.Count >= 0 && cell.Count <= MostCases/int64(len(all)), "it asks too much")
		for _, lowest := range slices.Clone(all) {
			for n := int64(1); n < cell.Count; n++ {
				raised := slices.Clone(lowest)
				raised[i].Low += n
				all = append(all, raised)
			}
		}
	}
	return all
}

// stepChecker checks one run of start, or one step of play.
type stepChecker struct {
	*Induction
	*facts
	site, resultSite symbolic.Site // where a message points
}

// at gives a checker whose messages point at some code, if that is known.
func (c stepChecker) at(site symbolic.Site) stepChecker {
	c.site = cmp.Or(site, c.site)
	return c
}

func (in *Induction) newStepChecker(r *symbolic.Reading) stepChecker {
	return stepChecker{Induction: in, facts: newFacts(r, in.Reach)}
}

// show refuses the proof unless something has been shown.
func (c stepChecker) show(isShown bool, what string) {
	if !isShown {
		automaton.Fail(&Unshown{What: what, Divisions: len(c.Divisions) > 0, Site: c.site})
	}
}

// checkErrors makes check 1. It does not take the region for granted, since an error may lie in the test for that.
func (c stepChecker) checkErrors(where *arith.Cond) {
	mayHold := func(failure *arith.Cond) bool {
		fault, _ := c.withFacts(arith.And(where, c.Fault, failure))
		return !c.isImpossible(fault)
	}
	if mayHold(arith.True) {
		c.at(firstSite(c.Failures, mayHold)).show(false, "the rules and the formula raise no error")
	}
}

// checkRegion makes check 2.
func (c stepChecker) checkRegion() {
	for _, step := range c.Steps {
		for _, to := range step.To {
			stays := c.never(step.Holds, to.There, arith.Not(to.Inside))
			c.at(step.Site).show(stays, "play stays where the formula is meant for")
		}
	}
}

// checkRank makes check 3.
func (c stepChecker) checkRank() {
	for _, step := range c.Steps {
		for _, to := range step.To {
			made := arith.And(step.Holds, to.There)
			fault := rankFault(c.never, c.Rank, made, c.Here.Measures, to.Measures, c.lowersItem(step))
			c.at(step.Site).show(fault == "", "play ends")
		}
	}
}

// checkClaim makes check 5. A condition says only whether the value is 0.
func (c stepChecker) checkClaim(claimed arith.Term, isCondition bool) {
	for _, step := range c.Steps {
		agrees := arith.Equal(claimed, c.valueAfter(step))
		if isCondition {
			isLost := isZero(c.valueAfter(step))
			agrees = arith.Choose(isZero(claimed), isLost, arith.Not(isLost))
		}
		fails := arith.And(step.Holds, arith.Not(agrees))
		isShown := c.never(fails) || c.never(c.residueFacts(fails), fails)
		c.show(isShown, "the formula agrees with the values of the positions")
	}
}

// valueAfter gives the supposed value of the state that a step leads to. That of a sum is the xor of its parts'.
func (c stepChecker) valueAfter(step symbolic.Step) arith.Term {
	if len(step.To) == 1 && step.To[0].There == arith.True {
		return step.To[0].Value
	}
	require(c.IsOfGrundy(), "a game of sums takes a formula for its Grundy value")
	var total arith.Term
	for _, to := range step.To {
		total = arith.Bitwise(arith.BitXor, total, arith.If(to.There, to.Value, arith.Number(0)))
	}
	return total
}

// checkValues makes check 4.
func (c stepChecker) checkValues(isMisere bool) {
	if c.IsOfGrundy() {
		c.checkGrundyValues()
		return
	}
	lost, won := c.Final[game.Loss], c.Final[game.Win]
	if isMisere {
		lost, won = won, lost
	}
	isLost := isZero(c.Here.Value)
	isWon := arith.Not(isLost)
	agrees := c.never(c.Final[game.Draw]) && c.never(lost, isWon) && c.never(won, isLost)
	c.at(c.resultSite).show(agrees, "the formula agrees with result")
	for _, step := range c.Steps {
		leadsToWin := c.never(isLost, step.Holds, isZero(c.valueAfter(step)))
		c.at(step.Site).show(leadsToWin, "no move leads from a loss to a loss")
	}

	goesOn := arith.Not(arith.Or(lost, won))
	cannotWin := arith.And(isWon, goesOn, arith.Not(c.surelySomeMove(isZero)))
	const winsHaveMoves = "each win has a winning move"
	if !isMisere {
		c.show(c.isImpossible(c.whicheverItems(cannotWin)), winsHaveMoves)
		return
	}
	// In misère play a position with no move is won. So a loss must have a move, and a win needs a winning move only
	// if it has any.
	cannotMove := arith.Not(c.surelySomeMove(func(arith.Term) *arith.Cond { return arith.True }))
	c.show(c.isImpossible(c.whicheverItems(arith.And(isLost, goesOn, cannotMove))), "each loss has a move")
	isStuck := c.whicheverItems(cannotWin)
	for _, step := range c.Steps {
		c.show(c.isImpossible(isStuck, c.someItems(arith.And(cannotWin, step.Holds))), winsHaveMoves)
	}
}

// checkGrundyValues applies the mex rule: no move keeps the value, and some move leads to each lower one.
func (c stepChecker) checkGrundyValues() {
	c.at(c.resultSite).show(c.never(arith.Or(c.Final[game.Win], c.Final[game.Draw])), "the formula agrees with result")
	for _, step := range c.Steps {
		changes := c.never(step.Holds, arith.Equal(c.valueAfter(step), c.Here.Value))
		c.at(step.Site).show(changes, "no move keeps the Grundy value")
	}
	lower := arith.Variable(arith.Fresh())
	isReached := c.surelySomeMove(func(value arith.Term) *arith.Cond { return arith.Equal(value, lower) })
	isMissed := arith.And(arith.Less(lower, c.Here.Value), arith.Not(isReached))
	c.show(c.isImpossible(c.whicheverItems(isMissed)), "a move leads to each lower Grundy value")
}

// surelySomeMove holds only where some move leads to a state whose supposed value passes a test.
func (c stepChecker) surelySomeMove(test func(value arith.Term) *arith.Cond) *arith.Cond {
	some := arith.False
	for _, step := range c.Steps {
		some = arith.Or(some, arith.Exists(c.surelyLeadsTo(step, test), step.Loops...))
	}
	return some
}

// surelyLeadsTo holds only at the turns of its loops at which a step is taken, and the value after it passes a test.
func (c stepChecker) surelyLeadsTo(step symbolic.Step, test func(value arith.Term) *arith.Cond) *arith.Cond {
	return arith.And(c.surely(step.Holds), c.surely(test(c.valueAfter(step))))
}

// SureSteps says, for each step of a reading, at which turns the checker can see that it leads to a value.
func (in *Induction) SureSteps(r *symbolic.Reading, value arith.Term) (turns []*arith.Cond) {
	c := in.newStepChecker(r)
	isValue := func(after arith.Term) *arith.Cond { return arith.Equal(after, value) }
	for _, step := range r.Steps {
		turns = append(turns, c.surelyLeadsTo(step, isValue))
	}
	return turns
}

func isZero(t arith.Term) *arith.Cond { return arith.Equal(t, arith.Number(0)) }
