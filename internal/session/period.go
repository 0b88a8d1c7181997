package session

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/builtin"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// PeriodQuery says how far to take a heap game's sequence.
type PeriodQuery struct {
	// Words, if there are any, are those of a position, with a range such as 0.. for the number to follow.
	Words   []string
	Certify bool // give a certificate even where a theorem about codes would do
	// OnlyProved gives no sequence, and no error, where the values would take a search.
	OnlyProved bool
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
		if traits := s.Rules.Traits; traits.Misere || traits.Judged || traits.Partizan {
			q.Of = game.OutcomeMeasure
		}
	}
	sequence, err := s.sequence(ctx, q)
	if sequence == nil {
		return nil, err
	}
	sequence.Of = q.Of
	if sequence.Status != Proved {
		sequence.observePeriod()
	}
	sequence.summarise()
	return sequence, nil
}

// sequence takes the kernels of package heap where they apply, to a built-in game (period_kernel.go) or to a rule file
// (period_rules.go). Otherwise it searches.
func (s *Session) sequence(ctx context.Context, q PeriodQuery) (*Sequence, error) {
	mayRepeat := q.Of == game.GrundyMeasure || q.Of == game.OutcomeMeasure
	g, isHeapGame := s.heapGame()
	if isHeapGame && mayRepeat && len(q.Words) == 0 {
		return s.sequenceOfCode(ctx, g, q)
	}
	in, err := s.heapInputs(ctx, q)
	if err != nil {
		return nil, err
	}
	q.Max = cmp.Or(q.Max, in.last)
	if err := s.checkFollowable(q, in); err != nil {
		return nil, err
	}
	if q.Checkpoint != "" {
		return s.sequenceWithCheckpoint(ctx, q)
	}
	var obstacle error
	switch {
	case !mayRepeat || s.rulesAlone:
	case q.Max != 0 && q.Max-in.first < leastProvedHeaps && !q.Certify:
		obstacle = diag.Inputf("the rules are read only if %v allows %d heaps", diag.Option("max"), leastProvedHeaps)
	default:
		var sequence *Sequence
		sequence, obstacle, err = s.sequenceByRules(ctx, in, q)
		if sequence != nil || err != nil {
			return sequence, err
		}
	}
	if q.OnlyProved {
		return nil, nil
	}
	sequence, err := s.sequenceBySearch(ctx, in, q)
	if err == nil {
		sequence.Obstacle = obstacle
	}
	return sequence, err
}

// leastProvedHeaps is the fewest for which a rule file is read. The reading runs the rules on heaps of its own choice,
// which would pass a smaller bound, and a search of so few is as quick.
const leastProvedHeaps = 256

// sequenceOfCode is sequenceByKernel, with a certificate if one is asked for. That is about the game's rules.
func (s *Session) sequenceOfCode(ctx context.Context, g heap.Game, q PeriodQuery) (*Sequence, error) {
	sequence, err := s.sequenceByKernel(ctx, g, q)
	if err != nil || !q.Certify || sequence.Status != Proved {
		return sequence, err
	}
	in, err := s.heapInputs(ctx, q)
	if err != nil {
		return nil, err
	}
	const leastRoom = 2 * defaultMaxSearch // for the heaps from which the rules are regular
	again := PeriodQuery{Max: int64(len(sequence.Values)*9/8 + leastRoom), Of: q.Of}
	ofRules, obstacle, err := s.sequenceByRules(ctx, in, again)
	if err != nil {
		return nil, err
	}
	if ofRules != nil {
		sequence.Certificate = ofRules.Certificate
	}
	sequence.Obstacle = obstacle
	return sequence, nil
}

// sequenceWithCheckpoint takes a rule file that has a code, since that is what a checkpoint knows its game by.
func (s *Session) sequenceWithCheckpoint(ctx context.Context, q PeriodQuery) (*Sequence, error) {
	g, err := s.TakeAndBreak(ctx, q.At)
	g.Misere = s.Rules.Traits.Misere
	if err != nil || len(q.Words) > 0 || q.Of == game.RemotenessMeasure || s.rulesAlone || g.Misere && g.Splits() {
		return nil, diag.Inputf("%s has no octal code, and period keeps a checkpoint only of a game that has", s.Name).
			Fixf("drop %v", diag.Option("checkpoint"))
	}
	sequence, err := s.sequenceOfCode(ctx, g, q)
	if err == nil {
		sequence.Game = s.Name
	}
	return sequence, err
}

// defaultMaxSearch is how many heaps past the first are searched, unless PeriodQuery.Max says otherwise.
const defaultMaxSearch = 1 << 12

// sequenceBySearch takes any game.
func (s *Session) sequenceBySearch(ctx context.Context, in *heapInputs, q PeriodQuery) (*Sequence, error) {
	last := cmp.Or(q.Max, in.first+defaultMaxSearch)
	// A searched heap takes at least four times the memory of one in a kernel. The cap keeps that from overflowing.
	const timesKernelMemory, mostHeaps = 4, 1 << 58
	if err := heap.New(heap.Game{}, nil, s.options.Limits).Fits(min(last, mostHeaps) * timesKernelMemory); err != nil {
		return nil, err
	}
	sequence := &Sequence{Game: s.Name, First: int(in.first)}
	s.Wanted = q.Of
	for first := in.first; first <= last; first += lastBatch {
		var states []rules.State
		for n := first; n <= min(last, first+lastBatch-1); n++ {
			state, err := s.heapState(ctx, in, n)
			if err != nil && !s.isNoHeap(n, err) {
				return nil, err
			}
			states = append(states, state)
		}
		findings, err := s.heapValues(ctx, states)
		if err != nil {
			return nil, err
		}
		for _, finding := range findings {
			value, err := sequenceValue(finding.Value, q.Of, sequence.First+len(sequence.Values))
			if err != nil {
				return nil, err
			}
			sequence.Values = append(sequence.Values, value)
		}
		s.setShareDone(float64(first-in.first) / float64(max(last-in.first, 1)))
	}
	return sequence, nil
}

// heapValues is Values, but takes apart any list of independent items. As a whole, that would soon be beyond search.
func (s *Session) heapValues(ctx context.Context, states []rules.State) ([]Finding, error) {
	last := states[len(states)-1]
	if !s.rulesAlone && s.Wanted != game.RemotenessMeasure && len(last) > 0 && s.itemGame(last[0]).sum != nil {
		s.items.wasUsed = true
		findings, err := byParts{s}.Values(ctx, states)
		isOpen := func(f Finding) bool { return f.Method == "" }
		if err != nil || findings != nil && !slices.ContainsFunc(findings, isOpen) {
			return findings, err
		}
	}
	return s.Values(ctx, states)
}

func (s *Session) checkFollowable(q PeriodQuery, in *heapInputs) error {
	switch {
	case s.Rules.Traits.Scoring:
		return diag.Inputf("%s is played for points, and period takes no scores", s.Name).
			Fixf("use table, or pattern")
	case q.Of == game.ScoreMeasure:
		return diag.Inputf("period takes no scores").Fixf("drop %v", diag.Option("of"))
	case q.Max != 0 && q.Max < in.first:
		return diag.Inputf("%v is below the start of the range", diag.Option("max")).Fixf("raise it, or drop it")
	}
	return nil
}

// heapState makes the position of heap n.
func (s *Session) heapState(ctx context.Context, in *heapInputs, n int64) (rules.State, error) {
	args, err := in.arguments(n)
	if err != nil {
		return nil, err
	}
	p, err := s.PositionOf(ctx, [][]eval.Value{args}, in.at)
	return p.State, err
}

// isNoHeap reports whether an error is that start refuses heap 0. That is then the sum of no parts, which has no move.
func (s *Session) isNoHeap(n int64, err error) bool {
	return n == 0 && errors.Is(err, rules.ErrExcluded) && s.Rules.CanSum() == nil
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
