package session

import (
	"context"
	"errors"
	"math"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/builtin"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// PeriodQuery says how far to take a heap game's sequence.
type PeriodQuery struct {
	Max        int64 // the largest heap; 0 for the default
	Of         game.Measure
	KeepGoing  bool // to Max, even past a proof
	Checkpoint string
	At         bool // a heap fills the parameter of moves, even if there is a start
}

// heapGame gives the game as package heap takes it, if it is a built-in one of that kind.
func (s *Session) heapGame() (heap.Game, bool) {
	g, isHeapGame := builtin.HeapGame(s.builtIn, s.Rules)
	return g, isHeapGame && s.mayUseTheory()
}

// IsHeapGame reports whether Period can prove the game's period by a theorem.
func (s *Session) IsHeapGame() bool {
	_, isHeapGame := s.heapGame()
	return isHeapGame && !s.Rules.Traits.Misere
}

// Period computes a heap game's sequence until its period is proved or the largest heap is reached.
func (s *Session) Period(ctx context.Context, q PeriodQuery) (*Sequence, error) {
	if len(s.Sweeps) > 0 {
		return nil, diag.Inputf("%v %s runs through a range, which period does not take", setOption, s.Sweeps[0].Name).
			Fixf("give one value, or a game a line with %v", diag.Option("batch"))
	}
	if q.Of == "" {
		q.Of = game.GrundyMeasure
		if traits := s.Rules.Traits; traits.Misere || traits.Judged {
			q.Of = game.OutcomeMeasure
		}
	}
	sequence, err := s.sequence(ctx, q)
	if err != nil {
		return nil, err
	}
	sequence.Of = q.Of
	if sequence.Status != Proved {
		sequence.observePeriod()
	}
	sequence.summarise()
	return sequence, nil
}

// sequence takes the kernels of package heap where they apply (period_kernel.go), and a search otherwise.
func (s *Session) sequence(ctx context.Context, q PeriodQuery) (*Sequence, error) {
	g, isHeapGame := s.heapGame()
	if isHeapGame && (q.Of == game.GrundyMeasure || q.Of == game.OutcomeMeasure) {
		return s.sequenceByKernel(ctx, g, q)
	}
	return s.sequenceBySearch(ctx, q)
}

// defaultMaxSearch is the default of PeriodQuery.Max for a game that is searched.
const defaultMaxSearch = 1 << 12

// sequenceBySearch takes any game whose position is one number.
func (s *Session) sequenceBySearch(ctx context.Context, q PeriodQuery) (*Sequence, error) {
	if q.Max == 0 {
		q.Max = defaultMaxSearch
	}
	if err := s.checkSearchable(q); err != nil {
		return nil, err
	}
	sequence := &Sequence{Game: s.Name}
	s.Wanted = q.Of
	for first := int64(0); first <= q.Max; first += lastBatch {
		states, err := s.heapStates(ctx, first, min(q.Max, first+lastBatch-1), q.At)
		if err != nil {
			return nil, err
		}
		findings, err := s.Values(ctx, states)
		if err != nil {
			return nil, err
		}
		for _, finding := range findings {
			value, err := sequenceValue(finding.Value, q.Of, len(sequence.Values))
			if err != nil {
				return nil, err
			}
			sequence.Values = append(sequence.Values, value)
		}
		s.setShareDone(float64(first) / float64(q.Max))
	}
	return sequence, nil
}

func (s *Session) checkSearchable(q PeriodQuery) error {
	if entry := s.Entry(q.At); !eval.Takes(entry.Parameters, 1) || s.isGraph {
		return diag.Inputf("period takes a game whose position is one number, and %s has %v", s.Name, entry.Names()).
			Fixf("use table, or pattern")
	}
	if s.Rules.Traits.Scoring {
		return diag.Inputf("%s is played for points, and period takes no scores", s.Name).
			Fixf("use table, or pattern")
	}
	if q.Of == game.ScoreMeasure {
		return diag.Inputf("period takes no scores").Fixf("drop %v", diag.Option("of"))
	}
	if q.Checkpoint != "" {
		return diag.Inputf("%s is searched by its rules, and period keeps no checkpoint of a search", s.Name).
			Fixf("drop %v, or use an octal code", diag.Option("checkpoint"))
	}
	// A searched heap takes at least four times the memory of one in a kernel. The cap keeps that from overflowing.
	const timesKernelMemory, mostHeaps = 4, 1 << 58
	return heap.New(heap.Game{}, nil, s.options.Limits).Fits(min(q.Max, mostHeaps) * timesKernelMemory)
}

// heapStates makes the positions of the heaps from one size to another.
func (s *Session) heapStates(ctx context.Context, first, last int64, at bool) (states []rules.State, _ error) {
	for n := first; n <= last; n++ {
		args, _ := s.Entry(at).Assemble([]eval.Value{eval.Int(n)}) // the entry is known to take one value
		p, err := s.PositionOf(ctx, [][]eval.Value{args}, at)
		// If start refuses heap 0, that is the sum of no parts, which has no move.
		isNoHeap := n == 0 && errors.Is(err, rules.ErrExcluded) && s.Rules.CanSum() == nil
		if err != nil && !isNoHeap {
			return nil, err
		}
		states = append(states, p.State)
	}
	return states, nil
}

// sequenceValue gives a heap's entry in a sequence, or says why it has none.
func sequenceValue(value game.Value, of game.Measure, heapSize int) (uint16, error) {
	n := value.Number(of)
	if n != nil && n.IsUint64() && n.Uint64() <= math.MaxUint16 {
		return uint16(n.Uint64()), nil
	}
	var reason string
	switch {
	case n != nil:
		reason = "is over 65,535, which is the most that period takes"
	case of == game.GrundyMeasure:
		reason = "is not defined, since play from it can go round a cycle or give an extra turn"
	case value.Outcome == game.Draw:
		reason = "is not defined, since it is a draw"
	default:
		reason = "is not known, since the heap can split into a sum, which Grundy values settle"
	}
	return 0, diag.Inputf("the %s of heap %d %s", of.Noun(), heapSize, reason).Fixf("use %v outcome", diag.Option("of"))
}
