package prove

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Inducer searches for proofs by induction, whose values are formulas. Those reach what automata alone do not: a
// remainder by a parameter, and a list of any length whose items are not independent. It is for one goroutine.
//
// It solves a few small positions, guesses from those a region, a rank and a formula for all that play reaches, and
// has the guess verified.
type Inducer struct {
	file  *rules.File
	scope symbolic.Scope

	// What has been found of the game, read in each of two ways, or nil if that has not been tried.
	byFolds, byCells *outline
}

// NewInducer does no work yet.
func NewInducer(file *rules.File, scope symbolic.Scope) *Inducer {
	return &Inducer{file: file, scope: scope}
}

// ErrNoHypothesis is the error of a formula that could not be extended to all the positions that play reaches.
var ErrNoHypothesis = diag.Inputf(
	"the formula is about the first position, and none was found for all the positions that play reaches from it")

// reaches are the values of certificate.Induction.Reach to try.
var reaches = []int64{1, 2, 4}

// Prove proves some formulas, all or none, and gives the scope as a Python condition. If one is about Grundy values,
// it must be the first. An error does not show that a formula is false.
func (p *Inducer) Prove(
	ctx context.Context, claims ...certificate.Claim,
) (proof *certificate.Proof, scope string, err error) {
	if slices.ContainsFunc(claims, func(c certificate.Claim) bool { return c.Subject == certificate.Drawn }) {
		return nil, "", diag.Inputf("a proof cannot follow draws in this game")
	}
	hasList := slices.ContainsFunc(p.scope.Inputs, func(in symbolic.Input) bool { return in.AnyLength })
	if !hasList || strings.HasPrefix(claims[0].Formula, "xor(") { // the items may each be a game
		proof, scope, err = p.proveWith(ctx, &p.byCells, false, claims)
		if err == nil || !hasList && !p.makesList(ctx) {
			return proof, scope, err
		}
	}
	proof, scope, foldsErr := p.proveWith(ctx, &p.byFolds, true, claims)
	if foldsErr != nil && p.byFolds == nil && p.byCells != nil { // the other way got further
		return nil, "", err
	}
	return proof, scope, foldsErr
}

// makesList reports whether start makes a list of any length from its ints.
func (p *Inducer) makesList(ctx context.Context) bool {
	const byFolds = true
	return p.byCells == nil && automaton.Try(func() { symbolic.Outline(ctx, p.file, p.scope, byFolds) }) == nil
}

// proveWith reads the game in one way, unless that has been done, and tries a proof.
func (p *Inducer) proveWith(
	ctx context.Context, kept **outline, byFolds bool, claims []certificate.Claim,
) (proof *certificate.Proof, scope string, err error) {
	err = automaton.Try(func() {
		if *kept == nil {
			*kept = newOutline(ctx, p.file, p.scope, byFolds)
		}
		proof = &certificate.Proof{Scope: p.scope, Induction: (*kept).guess(ctx, claims), Claims: claims}
	})
	if err != nil {
		return nil, "", err
	}
	for _, reach := range reaches {
		proof.Induction.Reach = reach
		scope, err = certificate.Verify(ctx, p.file, proof)
		if wrong, isWrong := errors.AsType[arith.WrongDigits](err); isWrong {
			proof.Induction.Digits = wrong.Needs
			scope, err = certificate.Verify(ctx, p.file, proof)
		}
		if unshown, isUnshown := errors.AsType[*certificate.Unshown](err); !isUnshown || !unshown.Divisions {
			break
		}
	}
	if err != nil {
		return nil, "", err
	}
	return proof, scope, nil
}

// outline is what has been guessed of a game, whatever the formula.
type outline struct {
	*sampler
	scope  symbolic.Scope
	firsts []firstPosition
	frame  certificate.Induction // all but the values

	countsTried bool
	byCounts    string // a formula for the losing positions that valuesByCounts has found, or ""
}

// newOutline gives up by automaton.Fail if no proof can follow the rules.
func newOutline(ctx context.Context, file *rules.File, scope symbolic.Scope, byFolds bool) *outline {
	o := &outline{sampler: newSampler(file, symbolic.Outline(ctx, file, scope, byFolds)), scope: scope}
	o.sampleScope(ctx)
	o.frame.Cells, o.frame.Region = o.guessRegion(ctx)
	o.frame.Touched = o.countTouched(ctx, byFolds)
	if o.stopped != nil { // the reading above comes first, since it may give a line
		automaton.Fail(o.stopped)
	}
	o.frame.Rank, o.frame.Lowers = o.guessRank(byFolds)
	return o
}

// countTouched reads the moves, and gives how many items of a list that is read by folds they touch.
func (o *outline) countTouched(ctx context.Context, byFolds bool) int {
	h := o.frame.Hypothesis
	h.Value = "0"
	if list, hasList := o.start.HeapCell(); hasList && !byFolds {
		h.Subject, h.Value = certificate.Grundy, "xor("+o.names[list]+")"
	}
	if byFolds {
		h.Touched = 1
	}
	for {
		err := automaton.Try(func() { o.start.ReadStep(ctx, &h, h.Cells, h.Touched) })
		if err == nil {
			return h.Touched
		}
		if !symbolic.TouchesMore(err) || h.Touched == certificate.MostTouched {
			automaton.Fail(err)
		}
		h.Touched++
	}
}

// guess gives a whole induction, from which some claims may follow.
func (o *outline) guess(ctx context.Context, claims []certificate.Claim) *certificate.Induction {
	in := o.frame
	claim := claims[0]
	// A formula that no proof can follow fails here, with its own text.
	o.start.ReadStart(ctx, nil, []symbolic.Expression{{Text: claim.Formula, IsCondition: claim.IsCondition()}})

	if claim.IsCondition() && !o.start.OverHeaps && !o.hasSums {
		in.Subject, in.Value = certificate.Losing, o.guessLosing(ctx, claim.Formula)
	} else {
		in.Subject, in.Value = certificate.Grundy, o.guessGrundy(ctx, claim)
	}
	if in.Value == "" {
		automaton.Fail(ErrNoHypothesis)
	}
	return &in
}
