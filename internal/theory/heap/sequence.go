package heap

import (
	"context"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Sequence is a game's values from heap 0 up. Only Done and IsSparse may be called while another goroutine extends it.
type Sequence struct {
	Game
	// Values holds only what has been verified.
	Values []uint16

	limits  game.Limits
	mirror  []uint16 // the first values in reverse, ending with that of heap 0
	copied  int      // how many of them
	top     uint16   // no value has a bit that this lacks
	scanned int      // the values that top and copied have taken in
	sparse  *sparse  // nil while the dense method is in use
	planned int      // the length at which to choose again
	triples [][]uint64
	seen    []uint8
	scans   []*scanner
	period  *Period
	checked int
	done    atomic.Int64
	linear  atomic.Bool
}

// BytesPerHeap is the most memory that a sequence takes for each heap, beside workingBytes.
const (
	BytesPerHeap = 8
	workingBytes = 48 << 20
)

// New returns a sequence that starts with some values, which may be none.
func New(g Game, values []uint16, limits game.Limits) *Sequence {
	s := &Sequence{Game: g, Values: values, limits: machine.WithDefaults(limits), planned: 2048}
	s.Outcomes = g.Outcomes || g.Misere
	s.done.Store(int64(len(values)))
	return s
}

// Done counts the values so far.
func (s *Sequence) Done() int64 { return s.done.Load() }

// IsSparse reports whether the sparse method is in use, which makes the time linear in the heaps.
func (s *Sequence) IsSparse() bool { return s.linear.Load() }

// Fits fails if so many values would pass the memory limit.
func (s *Sequence) Fits(count int64) error {
	if need := min(count, 1<<58)*BytesPerHeap + min(workingBytes, count*256); need > s.limits.Memory || count >= 1<<31<<(bits.UintSize/64*9) {
		return diag.Limitf("%s need about %s, which passes the memory limit of %s", diag.Count(count, "heap"), diag.Bytes(need), diag.Bytes(s.limits.Memory)).
			Fixf("lower --max, or allow more with --memory")
	}
	return nil
}

// Extend computes values until there are so many. After an error it has those that were finished.
func (s *Sequence) Extend(ctx context.Context, count int) (err error) {
	if count <= len(s.Values) {
		return nil
	}
	if err := s.Fits(int64(count)); err != nil {
		return err
	}
	if cap(s.Values) < count+blockHeaps {
		s.Values = append(make([]uint16, 0, max(count, len(s.Values)*3/2)+blockHeaps), s.Values...)
	}
	for len(s.Values) < count && err == nil {
		s.takeIn(len(s.Values))
		switch {
		case !s.Splits():
			err = s.extendTakes(count)
		case s.Leaves[3] != nil:
			err = s.extendTriples()
		case len(s.Values) >= s.planned:
			s.plan()
			s.linear.Store(s.sparse != nil)
		case s.sparse != nil:
			err = s.sparse.extend(ctx, min(count, s.planned))
		default:
			err = s.extendDense(min(count, s.planned))
		}
		s.done.Store(int64(len(s.Values)))
		if err == nil {
			err = ctx.Err()
		}
	}
	return err
}

// takeIn brings top and the mirror up to date with the first values.
func (s *Sequence) takeIn(count int) {
	for _, v := range s.Values[s.scanned:count] {
		s.top |= v
	}
	// No split's smaller part is above half, with room for the heaps being worked on.
	s.scanned, count = count, min(count, count/2+mostEpoch*blockHeaps*2)
	if !s.Splits() || count <= s.copied {
		return
	}
	if len(s.mirror) < count {
		s.mirror = append(make([]uint16, count*5/4+1024-s.copied, count*5/4+1024), s.mirror[len(s.mirror)-s.copied:]...)
	}
	for ; s.copied < count; s.copied++ {
		s.mirror[len(s.mirror)-1-s.copied] = s.Values[s.copied]
	}
}

// pairs lines up the splits of a total whose smaller part is from low to high:
// x holds the larger parts' values, and y the smaller's, the largest of those first.
func (s *Sequence) pairs(values []uint16, total, low, high int) (x, y []uint16) {
	if high < low {
		return nil, nil
	}
	return values[total-high : total-low+1], s.mirror[len(s.mirror)-1-high : len(s.mirror)-low]
}

// half gives the largest that the smaller part of a split can be.
func (s *Sequence) half(total int) int {
	if s.Unequal {
		return (total - 1) / 2
	}
	return total / 2
}

// leavesOne reports whether a heap has a move to no heap or one heap, of a given value.
func (s *Sequence) leavesOne(values []uint16, n int, v uint16) bool {
	for _, take := range s.Leaves[1] {
		if take < n && values[n-take] == v {
			return true
		}
	}
	return v == 0 && s.leavesNone(n)
}

func tooLarge(n int) error {
	return diag.Limitf("the Grundy value of heap %s is above 65,534, which is the most that is stored", diag.Grouped(int64(n))).Fixf("give a --max below that")
}

// together runs work on so many goroutines, the caller's among them.
func together(count int, work func(worker int)) {
	var others sync.WaitGroup
	for worker := 1; worker < count; worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}

// Period gives the period, if the values so far prove one.
func (s *Sequence) Period() (Period, bool) {
	if window, applies := s.window(len(s.Values)); s.period == nil && applies && s.checked < len(s.Values) {
		s.checked = len(s.Values)
		if period, found := Recurrence(s.Values[1:], window, 1); found {
			// The theorem has left out heap 0, which may fit all the same.
			period.Preperiod++
			if period.Preperiod == 1 && s.Values[0] == s.Values[period.Length] {
				period.Preperiod = 0
			}
			s.period = &period
		}
	}
	if s.period == nil {
		return Period{}, false
	}
	return *s.period, true
}

// NextCheck gives the length at which it is next worth looking for a period.
func (s *Sequence) NextCheck() int { return len(s.Values) + max(len(s.Values)/12, 16) }
