package session

import (
	"context"
	"errors"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/builtin"
	"github.com/grundy-dev/grundy/internal/theory/heap"
	"github.com/grundy-dev/grundy/internal/theory/misere"
)

// Partial is the status of a quotient that is known only up to some heap.
const Partial = "partial"

// How far a quotient is taken, unless a query says.
const (
	mostHeapsForPeriod = 1 << 16 // where a period could be proved
	usualHeapsNoPeriod = 100     // where it could not
	// usualWork takes some ten seconds. Many quotients are infinite, so work that was not asked for needs an end.
	usualWork = 600_000_000
)

// Quotient is a game's misère quotient, as far as it has been found.
type Quotient struct {
	*misere.Quotient
	Game string
	// NoProof, unless it is "", says why no period can be proved for this game.
	NoProof string
	// GaveUp says that the next heap took more work than is done unasked.
	GaveUp bool
	// Stopped, unless it is nil, is the limit or the signal that ended the work at the next heap.
	Stopped error
}

// Status is Proved or Partial.
func (q *Quotient) Status() string {
	if q.Period != nil {
		return Proved
	}
	return Partial
}

// Quotient computes that of a heap game, until its period is proved or the largest heap is reached. That may be 0, for
// the default. A limit or a signal is no error here: what was found before it is given, with the reason.
func (s *Session) Quotient(ctx context.Context, largest int) (*Quotient, error) {
	if err := s.checkHasQuotient(); err != nil {
		return nil, err
	}
	heaps, err := s.misereHeaps(ctx)
	if err != nil {
		return nil, err
	}
	work := int64(misere.AnyWork)
	if largest == 0 {
		work = usualWork
		largest = usualHeapsNoPeriod
		if heaps.rules.CanProvePeriod() {
			largest = mostHeapsForPeriod
		}
	}
	err = s.extendQuotient(ctx, heaps.builder, largest, work)
	q := &Quotient{Quotient: heaps.builder.Quotient(), Game: s.Name, NoProof: heaps.noProof}
	switch {
	case err == nil:
	case errors.Is(err, misere.ErrOutOfWork):
		q.GaveUp = true
	case isLimitOrSignal(err) && len(q.Heaps) > 0:
		q.Stopped = err
	default:
		return nil, err
	}
	return q, nil
}

func isLimitOrSignal(err error) bool {
	kind := diag.From(err).Kind
	return kind == diag.Limit || kind == diag.Interrupted
}

func (s *Session) checkHasQuotient() error {
	if len(s.Sweeps) > 0 {
		return diag.Inputf("%v %s runs through a range, which quotient does not take", setOption, s.Sweeps[0].Name).
			Fixf("give one value")
	}
	if entry := s.Entry(true); !eval.Takes(entry.Parameters, 1) || s.isGraph {
		const message = "a quotient takes a game whose position is one number, and %s has %v"
		return diag.Inputf(message, s.Name, entry.Names()).
			Fixf("solve one position, with %v and %v", diag.Option("misere"), diag.Option("genus"))
	}
	if s.Rules.Traits.Partizan {
		return diag.Inputf("%s has no misère quotient, since its players have different moves", s.Name).
			Fixf("solve one position, with %v and %v", diag.Option("misere"), diag.Option("turn"))
	}
	if !s.endsByRunningOut() {
		return diag.Inputf("%s has no misère quotient, since it does not end just by running out of moves", s.Name).
			Fixf("drop its scoring or its result")
	}
	if s.Rules.StartChangesGlobals {
		return diag.Inputf("%s has no one misère quotient, since its start changes globals", s.Name).
			Fixf("make those parameters, and give them with %v", setOption)
	}
	return nil
}

// endsByRunningOut reports whether the game is impartial, and decided by who makes the last move, as the theories of
// sums need.
func (s *Session) endsByRunningOut() bool {
	traits := s.Rules.Traits
	return !traits.Judged && !traits.Scoring && !traits.Partizan
}

// extendQuotient is Builder.Extend, with its progress shown.
func (s *Session) extendQuotient(ctx context.Context, builder *misere.Builder, largest int, work int64) error {
	s.quotientRun.Store(builder)
	return builder.Extend(ctx, largest, work)
}

// misereHeaps is a game on one number as package misere takes it, and what has been found of it.
type misereHeaps struct {
	file    *rules.File // all this holds for these rules alone
	rules   misere.Rules
	noProof string
	builder *misere.Builder
	failed  bool // a solve found that the builder can go no further
	genus   *misere.GenusBuilder
}

// misereHeaps gives that of the present rules.
func (s *Session) misereHeaps(ctx context.Context) (*misereHeaps, error) {
	if s.heaps != nil && s.heaps.file == s.Rules {
		return s.heaps, nil
	}
	heaps := &misereHeaps{file: s.Rules}
	code, err := s.heapCode(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err == nil {
		heaps.rules = misere.RulesOf(code)
	} else {
		heaps.rules = misere.Rules{Moves: (&heapReader{file: s.Rules}).moves, WorkPerMove: workPerMoveRead}
		heaps.noProof = diag.From(err).Message
	}
	if err == nil && !heaps.rules.CanProvePeriod() {
		heaps.noProof = "no code has this game's moves"
	}
	heaps.builder = misere.NewBuilder(heaps.rules, s.options.Limits)
	heaps.genus = misere.NewGenusBuilder(heaps.rules, s.options.Limits)
	s.heaps = heaps
	return heaps, nil
}

// heapCode gives the take-and-break game that has the rules' moves at every size, or says why none is known.
func (s *Session) heapCode(ctx context.Context) (heap.Game, error) {
	if code, is := builtin.TakeAndBreak(s.builtIn, s.Rules); is && s.mayUseTheory() {
		return code, nil
	}
	return s.TakeAndBreak(ctx, true)
}

// heapOf gives the size of a part, if that is one int that is not negative.
func heapOf(part rules.Part) (n *big.Int, isHeap bool) {
	args := part.Rep.Items()
	if len(args) != 1 || args[0].Kind() != eval.KindInt && args[0].Kind() != eval.KindBig {
		return nil, false
	}
	n = args[0].BigInt()
	return n, n.Sign() >= 0
}

// heapsOf gives the sizes of a state's parts, if all are heaps.
func heapsOf(state rules.State) (heaps []*big.Int, areHeaps bool) {
	for _, part := range state {
		n, isHeap := heapOf(part)
		if !isHeap || part.Setup != nil {
			return nil, false
		}
		heaps = append(heaps, n)
	}
	return heaps, true
}
