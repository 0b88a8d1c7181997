package session

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
)

// answering is handingOver for work whose positions may take any shape. Those of a build may not, since its resume file
// is in the shape that the first few moves give.
func (s *Session) answering(ctx context.Context, work func() error) error {
	file := s.Rules
	before := file.LetShapeWiden(s.spread == nil) // the pieces of a work folder are in one shape
	defer file.LetShapeWiden(before)
	return s.handingOver(ctx, work)
}

// handingOver does some work. If a spot check finds that machine code differs from the
// evaluator, it drops all that was solved, and does the work again in the evaluator.
// It starts again too if the rules turn out to need lists in place of tuples, or their positions a wider shape.
func (s *Session) handingOver(ctx context.Context, work func() error) error {
	err := work()
	// A file changes its form or its shape only a few times.
	for errors.Is(err, rules.ErrFormChanged) || errors.Is(err, rules.ErrShapeWidened) {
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
