package ops

import (
	"errors"
	"fmt"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
)

// handingOver does some work. If a spot check finds that machine code differs from the
// evaluator, it drops all that was solved, and does the work again in the evaluator.
func (s *Session) handingOver(work func() error) error {
	err := work()
	if !errors.Is(err, rules.ErrTiersDiffer) {
		return err
	}
	s.forget()
	s.options.Evaluate = true
	s.Rules = s.Rules.Evaluated()
	warning := diag.From(err).Message + ", so the evaluator takes over.\n" +
		"  Either the rules depend on the order of a set, or this is a fault in Grundy: please report it.\n" +
		"  fix: check any answer above this line again, with --no-native"
	if s.warn != nil {
		s.warn(warning)
	} else if s.options.Print != nil {
		fmt.Fprintln(s.options.Print, warning)
	}
	return work()
}
