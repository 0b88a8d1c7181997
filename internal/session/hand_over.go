package session

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
)

// handingOver does some work. If a spot check finds that machine code differs from the
// evaluator, it drops all that was solved, and does the work again in the evaluator.
// It starts again too if the rules turn out to need lists in place of tuples.
func (s *Session) handingOver(ctx context.Context, work func() error) error {
	err := work()
	for errors.Is(err, rules.ErrFormChanged) { // a file changes its form only a few times
		s.forget()
		err = work()
	}
	if !errors.Is(err, rules.ErrTiersDiffer) {
		return err
	}
	s.forget()
	evaluated, reloadErr := s.Rules.Evaluated(ctx)
	if reloadErr != nil {
		return reloadErr
	}
	s.options.Evaluate = true
	s.Rules = evaluated
	warning := diag.From(err).Message + ", so the evaluator takes over.\n" +
		"  Any answer above this line may be wrong.\n" +
		"  fix: if the rules depend on the order of a set, write sorted(...) around it. If not, please report this"
	if s.handedOver != nil {
		s.handedOver(warning)
	}
	return s.handingOver(ctx, work)
}
