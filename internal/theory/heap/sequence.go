package heap

import (
	"context"
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Sequence is a game's values from heap 0 up.
// Only Done and IsSparse may be called while another goroutine extends it.
type Sequence struct {
	Game
	// Values holds only what has been verified.
	Values []uint16

	limits game.Limits

	// index keeps these up to date.
	indexed   int      // how many values it has seen
	valueBits uint16   // all of those, ored together
	mirror    []uint16 // the first values in reverse, so that it ends with that of heap 0
	mirrored  int      // how many values the mirror holds

	// Each method keeps something from one call to the next.
	optionRows []uint8    // takes.go
	pairValues []valueSet // triples.go: for each total, the values of its splits in two
	scanners   []*scanner // dense.go: one for each worker
	sparse     *sparse    // nil while the dense method is in use
	nextPlan   int        // the length at which to choose again between dense and sparse

	period      *Period // nil until one is proved
	searchedFor int     // the length at which a period was last looked for

	// Other goroutines read these.
	done     atomic.Int64
	isSparse atomic.Bool
}

// overflow is the least value that is too large to be stored.
const overflow = math.MaxUint16

// New returns a sequence that starts with some values, which may be none.
func New(g Game, values []uint16, limits game.Limits) *Sequence {
	s := &Sequence{Game: g, Values: values, limits: machine.WithDefaults(limits), nextPlan: firstPlan}
	s.Outcomes = g.Outcomes || g.Misere
	s.done.Store(int64(len(values)))
	return s
}

// Done counts the values so far.
func (s *Sequence) Done() int64 { return s.done.Load() }

// IsSparse reports whether the sparse method is in use, which makes the time linear in the heaps.
func (s *Sequence) IsSparse() bool { return s.isSparse.Load() }

// BytesPerHeap is the most memory that a sequence takes for each heap, beside the tables of its method.
const BytesPerHeap = 8

// Fits fails if so many values would pass the memory limit.
func (s *Sequence) Fits(count int64) error {
	const (
		tableBytesPerHeap = 256
		mostTableBytes    = 48 << 20
		mostCounted       = 1 << 58                          // so that its bytes do not overflow
		tooManyHeaps      = 1 << (31 + 9*(bits.UintSize/64)) // 2^40, or 2^31 where an int has 32 bits
	)
	need := min(count, mostCounted)*BytesPerHeap + min(mostTableBytes, count*tableBytesPerHeap)
	if need <= s.limits.Memory && count < tooManyHeaps {
		return nil
	}
	return needsMemory("%s need about %s, which passes the memory limit of %s",
		diag.Count(count, "heap"), diag.Bytes(need), diag.Bytes(s.limits.Memory))
}

func needsMemory(format string, args ...any) error {
	return diag.Limitf(format, args...).Fixf("lower %v, or allow more with %v", diag.Option("max"), diag.Option("memory"))
}

// Extend computes values until there are so many. After an error it has those that were finished.
func (s *Sequence) Extend(ctx context.Context, count int) error {
	if count <= len(s.Values) {
		return nil
	}
	if err := s.Fits(int64(count)); err != nil {
		return err
	}
	// The sparse method writes its guesses past the end of Values, and they must not move while they are verified.
	if cap(s.Values) < count+blockHeaps {
		room := max(count, len(s.Values)*3/2) + blockHeaps
		s.Values = append(make([]uint16, 0, room), s.Values...)
	}
	for len(s.Values) < count {
		err := s.step(ctx, count)
		s.done.Store(int64(len(s.Values)))
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// step does one piece of the work toward so many values, by the method that suits.
func (s *Sequence) step(ctx context.Context, count int) error {
	s.index()
	switch {
	case !s.Splits():
		return s.extendTakes(count)
	case s.Leaves[3] != nil:
		return s.extendTriples()
	case len(s.Values) >= s.nextPlan:
		s.plan()
		s.isSparse.Store(s.sparse != nil)
		return nil
	case s.sparse != nil:
		return s.sparse.extend(ctx, min(count, s.nextPlan))
	}
	return s.extendDense(min(count, s.nextPlan))
}

// add appends the value of the next heap.
func (s *Sequence) add(v int) error {
	if v >= overflow {
		return tooLarge(len(s.Values))
	}
	s.Values = append(s.Values, uint16(v))
	s.index()
	return nil
}

func tooLarge(n int) error {
	heap := diag.Grouped(int64(n))
	return diag.Limitf("the Grundy value of heap %s is above 65,534, which is the most that is stored", heap).
		Fixf("give a %v below that", diag.Option("max"))
}

// index brings valueBits and the mirror up to date with the values.
func (s *Sequence) index() {
	for _, v := range s.Values[s.indexed:] {
		s.valueBits |= v
	}
	s.indexed = len(s.Values)
	if s.Splits() {
		s.extendMirror()
	}
}

// valueBound is a power of 2 above every value so far. So it is above every nim-sum of them too, and no mex passes it.
func (s *Sequence) valueBound() int { return 1 << bits.Len16(s.valueBits) }

// Period gives the period, if the values so far prove one.
func (s *Sequence) Period() (Period, bool) {
	if s.period == nil && s.searchedFor < len(s.Values) {
		s.searchedFor = len(s.Values)
		s.period = s.provePeriod()
	}
	if s.period == nil {
		return Period{}, false
	}
	return *s.period, true
}

// provePeriod applies the theorem of proofWindow, or gives nil.
func (s *Sequence) provePeriod() *Period {
	window, applies := s.proofWindow(len(s.Values))
	if !applies {
		return nil
	}
	period, found := Recurrence(s.Values[1:], window, 1)
	if !found {
		return nil
	}
	// The theorem has left out heap 0, which may fit all the same.
	period.Preperiod++
	if period.Preperiod == 1 && s.Values[0] == s.Values[period.Length] {
		period.Preperiod = 0
	}
	return &period
}

// NextCheck gives the length at which it is next worth looking for a period.
// A search reads all the values, so it waits until they have grown by a fixed share.
func (s *Sequence) NextCheck() int {
	const (
		share     = 12
		leastStep = 16
	)
	return len(s.Values) + max(len(s.Values)/share, leastStep)
}

// inParallel runs work on so many goroutines. The caller's own is worker 0.
func inParallel(count int, work func(worker int)) {
	var others sync.WaitGroup
	for worker := 1; worker < count; worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}

// jobCounter shares out the numbers 0, 1, 2 and so on among workers.
type jobCounter struct{ taken atomic.Int32 }

func (c *jobCounter) next() int { return int(c.taken.Add(1)) - 1 }
