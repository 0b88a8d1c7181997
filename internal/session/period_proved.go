package session

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
)

// ProvedPeriod is Period, for one who needs the values of all the heaps. It gives nil unless their period is proved
// and start takes each of them. It searches nothing.
func (s *Session) ProvedPeriod(ctx context.Context, q PeriodQuery) *Sequence {
	q.Of = game.GrundyMeasure
	if traits := s.Rules.Traits; traits.Misere || traits.Judged {
		q.Of = game.OutcomeMeasure
	}
	in, err := s.heapInputs(ctx, q)
	if err != nil || s.checkFollowable(q, in) != nil {
		return nil
	}
	if _, err := s.heapState(ctx, in, in.first); err != nil {
		return nil
	}
	sequence, _, _ := s.sequenceByRules(ctx, in, q) // whatever went wrong, there is no proof
	if sequence == nil || sequence.Status != Proved {
		return nil
	}
	return sequence
}
