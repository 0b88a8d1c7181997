package contest

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// checkUsesOfOutcome refuses the tests of the outcome that come out alike for all three, and so would print a wrong
// answer without an error: if outcome, and outcome == "WIN".
func (a *Answer) checkUsesOfOutcome() error {
	var mistaken syntax.Node
	syntax.Inspect(a.tree, func(node syntax.Node) bool {
		if mistaken == nil && misusesOutcome(node) {
			mistaken = node
		}
		return true
	})
	if mistaken == nil {
		return nil
	}
	return diag.Inputf(`outcome is "win", "loss" or "draw", and this test does not tell them apart`).
		At(a.file.Place(mistaken)).Fixf("compare it with WIN, LOSS or DRAW, as in: outcome == WIN")
}

func misusesOutcome(node syntax.Node) bool {
	switch e := node.(type) {
	case *syntax.IfExp:
		return isOutcome(e.Test)
	case *syntax.UnaryOp:
		return e.Op == syntax.Not && isOutcome(e.Operand)
	case *syntax.BoolOp:
		return slices.ContainsFunc(e.Values[:len(e.Values)-1], isOutcome) // the last is given, and not tested
	case *syntax.Compare:
		sides := []syntax.Expr{e.Left, e.Comparators[0]}
		asksIfEqual := e.Ops[0] == syntax.Eq || e.Ops[0] == syntax.NotEq
		return asksIfEqual && slices.ContainsFunc(sides, isOutcome) && slices.ContainsFunc(sides, isOtherConstant)
	}
	return false
}

func isOutcome(expression syntax.Expr) bool {
	name, isName := expression.(*syntax.Name)
	return isName && game.Measure(name.ID) == game.OutcomeMeasure
}

// isOtherConstant reports whether an expression is a constant that no outcome equals.
func isOtherConstant(expression syntax.Expr) bool {
	constant, isConstant := expression.(*syntax.Constant)
	hasThatWord := func(outcome game.Outcome) bool { return constant.Value == outcome.String() }
	return isConstant && !slices.ContainsFunc(wordOrder, hasThatWord)
}

// CheckNames fails if the expression uses a name that means nothing, beside those of some inputs.
// It needs no value, so a misspelling need not wait for a search.
func (a *Answer) CheckNames(ctx context.Context, inputs []string) error {
	if err := a.compile(inputs); err != nil {
		return err
	}
	if a.session.Rules.StartChangesGlobals { // it may yet define some
		return nil
	}
	function := a.module.Unwrap(a.function)
	bound := slices.Concat(outcomeNames, inputs)
	var used []*syntax.Name
	syntax.Inspect(a.tree, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Arg:
			bound = append(bound, n.Arg)
		case *syntax.Name:
			if n.Ctx == syntax.Load {
				used = append(used, n)
			} else {
				bound = append(bound, n.ID)
			}
		}
		return true
	})
	for _, name := range used {
		_, isKnown := function.Lookup(name.ID)
		if !isKnown && !slices.Contains(bound, name.ID) && !a.Uses(game.Measure(name.ID)) {
			return a.unknownName(ctx, name, inputs)
		}
	}
	return nil
}

// unknownName evaluates a name by itself, for the evaluator's own error, which knows what may have been meant.
func (a *Answer) unknownName(ctx context.Context, name *syntax.Name, inputs []string) error {
	alone := &Answer{Text: name.ID, Measures: a.Measures, session: a.session}
	_, _, err := alone.Of(ctx, inputs, slices.Repeat([]eval.Value{eval.None}, len(inputs)), game.Value{})
	if err != nil {
		return diag.From(err).At(a.file.Place(name))
	}
	return nil
}
