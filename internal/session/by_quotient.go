package session

import (
	"bytes"
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/builtin"
	"github.com/grundy-dev/grundy/internal/theory/heap"
	"github.com/grundy-dev/grundy/internal/theory/misere"
)

// byQuotient answers for a sum of heaps in misère play, by the game's quotient. quotient_moves.go finds the moves.
type byQuotient struct{ *Session }

const quotientMethod = "the misère quotient"

// smallSearch is the most sums that are searched where a theory of sums could answer. A search finds the remoteness.
const smallSearch = 1 << 18

func (s byQuotient) Cost(state rules.State, _ Query) float64 {
	wantsOutcome := s.Wanted == "" || s.Wanted == game.OutcomeMeasure
	if !s.Rules.Traits.Misere || !wantsOutcome || !s.isLargeSumOfHeaps(state) {
		return Never
	}
	if s.Theory(state) != nil && len(s.joined(state)) == 1 { // it has yielded to a search that it knows to be quick
		return Never
	}
	return Always
}

// isLargeSumOfHeaps reports whether a state is one for a quotient: too large to search at once, and with sums in play.
func (s *Session) isLargeSumOfHeaps(state rules.State) bool {
	if s.rulesAlone || s.isGraph || !s.endsByRunningOut() || len(state) == 1 && !s.maySplit() {
		return false
	}
	heaps, areHeaps := heapsOf(state)
	return areHeaps && misere.SearchSize(heaps, s.maySplit()) > smallSearch
}

// maySplit reports whether a move may leave a sum. Rules that do not name Sum cannot make one.
func (s *Session) maySplit() bool {
	if s.splitting.file != s.Rules {
		s.splitting.file = s.Rules
		s.splitting.may = bytes.Contains(s.Source, []byte("Sum"))
		if code, is := builtin.TakeAndBreak(s.builtIn, s.Rules); is && s.mayUseTheory() {
			s.splitting.may = code.Splits()
		}
	}
	return s.splitting.may
}

// splitting is what maySplit has found of some rules. It is asked of every row of a table.
type splitting struct {
	file *rules.File
	may  bool
}

func (s byQuotient) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	found, err := s.misereHeaps(ctx)
	if err != nil {
		return nil, err
	}
	defer s.quotientRun.Store(nil) // a search may follow, with progress of its own
	return findEach(ctx, states, func(ctx context.Context, state rules.State) (Finding, error) {
		heaps, _ := heapsOf(state)
		if largest, work, worthIt := s.effortFor(found, heaps); worthIt && !found.failed {
			// The rules may fail at a heap that play never reaches, so no fault but the context's ends the solve.
			err := s.extendQuotient(ctx, found.builder, largest, work)
			if ctx.Err() != nil {
				return Finding{}, ctx.Err()
			}
			found.failed = err != nil && err != misere.ErrOutOfWork
		}
		quotient := found.builder.Quotient()
		if !quotient.Covers(heaps...) {
			return Finding{}, s.refuseIfHopeless(found, heaps)
		}
		return Finding{Value: misereValue(quotient, heaps), Method: quotientMethod, ByTheory: true}, nil
	})
}

// effortFor says how far to take a quotient for the sake of some heaps, and with how much work. That is less than a
// search of them would take, so that little is lost if the quotient turns out to be infinite.
func (s *Session) effortFor(found *misereHeaps, heaps []*big.Int) (largest int, work int64, worthIt bool) {
	const (
		workPerSum        = 50
		mostHeapsNoPeriod = 1 << 12
	)
	largest = largestOf(heaps)
	work = int64(min(workPerSum*misere.SearchSize(heaps, s.maySplit()), usualWork))
	if found.rules.CanProvePeriod() {
		return min(largest, mostHeapsForPeriod), work, true
	}
	return largest, work, largest <= mostHeapsNoPeriod
}

// isHopeless reports whether a misère search of some heaps could never end.
func isHopeless(found *misereHeaps, heaps []*big.Int) bool {
	// A heap that can be split anywhere leads to about as many sums as it has partitions.
	const hopelessHeap = 1000
	code := found.rules.Code
	return code != nil && code.Splits() && largestOf(heaps) >= hopelessHeap
}

func largestOf(heaps []*big.Int) int { return heap.Size(slices.MaxFunc(heaps, (*big.Int).Cmp)) }

// refuseIfHopeless fails for heaps that the quotient does not cover, if they cannot be searched either.
func (s *Session) refuseIfHopeless(found *misereHeaps, heaps []*big.Int) error {
	if !isHopeless(found, heaps) {
		return nil
	}
	known := "has no period that could be proved"
	if largest := found.builder.Quotient().Largest(); largest >= 0 {
		known = "was found only as far as heap " + diag.Grouped(int64(largest))
	}
	return diag.Limitf("these heaps are too large to search in misère play, and the quotient of %s %s", s.Name, known).
		Fixf("take smaller heaps; grundy quotient %s shows how the quotient grows", s.Name)
}

func misereValue(quotient *misere.Quotient, heaps []*big.Int) game.Value {
	if quotient.IsP(quotient.ElementOf(heaps...)) {
		return outcomeAlone(game.Loss)
	}
	return outcomeAlone(game.Win)
}

// QuotientOf gives the quotient that an answer came from, and the answer's heaps. It gives nil for any other answer.
func (s *Session) QuotientOf(a *Answer) (*misere.Quotient, []*big.Int) {
	if _, is := a.by.(byQuotient); !is {
		return nil, nil
	}
	heaps, _ := heapsOf(a.State)
	return s.heaps.builder.Quotient(), heaps
}
