package prove

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// CheckRules fails if no proof by induction can follow the rules, whatever its formula.
// That is quick to tell, and saves the search for one.
func (p *Inducer) CheckRules(ctx context.Context) error {
	err := automaton.Try(func() { p.byCells = newOutline(ctx, p.file, p.scope, false) })
	hasList := slices.ContainsFunc(p.scope.Inputs, func(in symbolic.Input) bool { return in.AnyLength })
	if err == nil || !hasList && !p.makesList(ctx) {
		return err
	}
	return automaton.Try(func() { p.byFolds = newOutline(ctx, p.file, p.scope, true) })
}
