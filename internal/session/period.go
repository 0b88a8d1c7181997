package session

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/sys/machine"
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

// The default for PeriodQuery.Max: with a kernel, with one that splits in three, and by search.
const (
	defaultMax       = 1 << 25
	defaultMaxTriple = 1 << 13
	defaultMaxSearch = 1 << 12
)

// The statuses of a period or a formula.
const (
	Proved   = "proved"
	Observed = "observed"
	Checked  = "checked"
	Refuted  = "refuted"
	NotFound = "none"
)

// Sequence is a heap game's values, and what is known of them.
type Sequence struct {
	Game   string
	Of     game.Measure
	Values []uint16
	Status string
	heap.Period

	Largest, LargestAt int
	Zeros              Heaps
	// Rare holds the heaps whose values have even parity under Mask, if those are few.
	Mask int
	Rare *Heaps
}

// Heaps sums up some heaps.
type Heaps struct {
	Count, Last int
	First       []int
}

func (h *Heaps) add(n int) {
	h.Count, h.Last = h.Count+1, n
	if len(h.First) < 50 {
		h.First = append(h.First, n)
	}
}

// Period computes a heap game's sequence until its period is proved or the largest heap is reached.
func (s *Session) Period(ctx context.Context, q PeriodQuery) (result *Sequence, err error) {
	g, direct := builtin.HeapGame(s.builtIn, s.Rules)
	direct = direct && !s.theoryMissesSetting()
	if q.Of == "" {
		q.Of = map[bool]game.Measure{false: game.GrundyMeasure, true: game.OutcomeMeasure}[s.Rules.Traits.Misere || s.Rules.Traits.Judged]
	}
	if len(s.Sweeps) > 0 {
		return nil, diag.Inputf("--set %s runs through a range, which period does not take", s.Sweeps[0].Name).Fixf("give one value, or a game a line with --batch")
	}
	g.Outcomes = q.Of == game.OutcomeMeasure && !g.Splits()
	if direct && !s.search && !s.theoryMissesSetting() && (q.Of == game.GrundyMeasure || q.Of == game.OutcomeMeasure) {
		result, err = s.byKernel(ctx, g, q)
	} else {
		result, err = s.bySearch(ctx, q)
	}
	if err != nil {
		return nil, err
	}
	result.Of = q.Of
	if result.Status == "" {
		var found bool
		result.Period, found = heap.Observe(result.Values)
		if found {
			result.Status = Observed
		} else {
			result.Status = NotFound
		}
	}
	result.survey()
	return result, nil
}

func (s *Session) byKernel(ctx context.Context, g heap.Game, q PeriodQuery) (*Sequence, error) {
	sequence, count := heap.New(g, nil, s.options.Limits), min(q.Max, math.MaxInt64-1)+1
	if q.Max == 0 {
		for count = map[bool]int64{false: defaultMax, true: defaultMaxTriple}[g.Leaves[3] != nil] + 1; count > 1024 && sequence.Fits(count) != nil; {
			count = count/2 + 1
		}
	}
	if err := sequence.Fits(count); err != nil {
		return nil, err
	} else if q.Checkpoint != "" {
		if err := sequence.Restore(q.Checkpoint); err != nil {
			return nil, err
		}
	}
	s.heaps.Store(&heapRun{sequence, sequence.Done(), count})
	if err := extendToProof(ctx, sequence, int(count), q); err != nil {
		return nil, err
	}
	// A checkpoint may hold more than was asked for.
	if int64(len(sequence.Values)) > count {
		sequence = heap.New(g, sequence.Values[:count], s.options.Limits)
	}
	result := &Sequence{Game: g.String(), Values: sequence.Values}
	if period, proved := sequence.Period(); proved {
		result.Status, result.Period = Proved, period
	}
	if q.Of == game.OutcomeMeasure && g.Splits() {
		result.coarsen()
	}
	return result, nil
}

// leastBetweenSaves keeps a run's checkpoints to a small share of its time.
const leastBetweenSaves = time.Second

func extendToProof(ctx context.Context, sequence *heap.Sequence, count int, q PeriodQuery) error {
	saved, cost := -1, time.Duration(0)
	save := func() (err error) {
		if began := time.Now(); q.Checkpoint != "" && len(sequence.Values) > saved {
			err = sequence.Save(q.Checkpoint)
			saved, cost = len(sequence.Values), time.Since(began)
		}
		return err
	}
	if len(sequence.Values) > 0 {
		saved = len(sequence.Values)
	} else if err := save(); err != nil { // fails now, not after hours
		return err
	}
	for due := time.Now().Add(leastBetweenSaves); len(sequence.Values) < count; {
		if !q.KeepGoing {
			if _, proved := sequence.Period(); proved {
				break
			}
		}
		for target := min(count, sequence.NextCheck()); len(sequence.Values) < target; {
			step, cancel := ctx, func() {}
			if q.Checkpoint != "" {
				step, cancel = context.WithDeadline(ctx, due)
			}
			err := sequence.Extend(step, target)
			cancel()
			if err != nil && (ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded)) {
				return errors.Join(save(), err)
			}
			if err != nil {
				if err := save(); err != nil {
					return err
				}
				due = time.Now().Add(max(leastBetweenSaves, 20*cost))
			}
		}
	}
	return save()
}

// coarsen turns Grundy values into outcomes, whose least period divides theirs.
func (r *Sequence) coarsen() {
	r.Values = slices.Clone(r.Values)
	for n, v := range r.Values {
		r.Values[n] = min(v, 1)
	}
	if r.Status == Proved {
		r.Period, _ = heap.Recurrence(r.Values[:r.Preperiod+2*r.Length], r.Length, 1)
	}
}

// bySearch takes any game whose position is one number.
func (s *Session) bySearch(ctx context.Context, q PeriodQuery) (*Sequence, error) {
	if entry := s.Entry(q.At); !eval.Takes(entry.Parameters, 1) || s.isGraph {
		return nil, diag.Inputf("period takes a game whose position is one number, and %s has %v", s.Name, entry.Names()).Fixf("use table, or pattern")
	}
	if q.Checkpoint != "" || q.Of == game.ScoreMeasure || s.Rules.Traits.Scoring {
		return nil, diag.Inputf("a game that is searched by its rules has no checkpoint, and period takes no scores").Fixf("use an octal code, or table")
	}
	if q.Max == 0 {
		q.Max = defaultMaxSearch
	}
	if err := heap.New(heap.Game{}, nil, s.options.Limits).Fits(min(q.Max, 1<<58) * 4); err != nil {
		return nil, err
	}
	result := &Sequence{Game: s.Name}
	s.Wanted = q.Of
	for first := int64(0); first <= q.Max; first += lastBatch {
		var states []rules.State
		for n := first; n <= min(q.Max, first+lastBatch-1); n++ {
			args, _ := s.Entry(q.At).Assemble([]eval.Value{eval.Int(n)})
			p, err := s.PositionOf(ctx, [][]eval.Value{args}, q.At)
			if n == 0 && errors.Is(err, rules.ErrExcluded) && s.Rules.CanSum() == nil {
				err = nil // no heap at all has no move
			}
			states = append(states, p.State)
			if err != nil {
				return nil, err
			}
		}
		values, _, err := s.Values(ctx, states)
		if err != nil {
			return nil, err
		}
		for _, v := range values {
			n := v.Number(q.Of)
			if n == nil || n.BitLen() > 16 {
				return nil, diag.Inputf("heap %d has no %s below 65,536", len(result.Values), q.Of.Noun()).Fixf("use --of outcome")
			}
			result.Values = append(result.Values, uint16(n.Int64()))
		}
		s.done.Store(uint64(float64(first) / float64(q.Max) * wholeShare))
	}
	return result, nil
}

func (r *Sequence) survey() {
	mask, rare := heap.Mask(r.Values)
	if r.Of == game.GrundyMeasure && rare < len(r.Values)/4 {
		r.Mask, r.Rare = int(mask), new(Heaps)
	}
	for n, v := range r.Values {
		if int(v) > r.Largest {
			r.Largest, r.LargestAt = int(v), n
		}
		if bits.OnesCount16(v&mask)%2 == 0 {
			if v == 0 {
				r.Zeros.add(n)
			}
			if r.Rare != nil {
				r.Rare.add(n)
			}
		}
	}
}

// heapRun is a sequence that is being computed.
type heapRun struct {
	*heap.Sequence
	from, to int64
}

func (r *heapRun) progress() Progress {
	done, power := r.Done(), 1.0
	if r.Splits() && !r.IsSparse() {
		power = 2
	}
	work := func(heaps int64) float64 { return math.Pow(float64(heaps), power) - math.Pow(float64(r.from), power) }
	return Progress{Count: done, Unit: "heap", Memory: machine.GoMemory(), Done: work(done) / work(r.to)}
}
