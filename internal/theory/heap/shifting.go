package heap

import (
	"context"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Shift is a move that lowers a counter by some amount, and goes to a state. It may not take the counter below 0.
type Shift struct{ By, To int }

// Shifting is the table of a game of a counter and a few states, whose moves are shifts.
//
// Let the longest shift be by t. From the counter t on every shift is legal, so the values at t counters in a row
// decide those at the next. Once such a window recurs, the values repeat for ever.
type Shifting struct {
	shifts  [][]Shift // from each state
	longest int
	misere  bool
	memory  int64
	values  []uint32 // by counter and then state: Grundy values or, in misère play, 1 for a win
	period  *Period  // nil until one is proved
}

// NewShifting returns an empty table. shifts holds the moves from each state.
func NewShifting(shifts [][]Shift, misere bool, limits game.Limits) *Shifting {
	s := &Shifting{shifts: shifts, longest: 1, misere: misere, memory: machine.WithDefaults(limits).Memory}
	for _, moves := range shifts {
		for _, shift := range moves {
			s.longest = max(s.longest, shift.By)
		}
	}
	return s
}

// Moves counts the shifts of all the states.
func (s *Shifting) Moves() (count int) {
	for _, moves := range s.shifts {
		count += len(moves)
	}
	return count
}

// Period gives the period of the counter, once that has been proved.
func (s *Shifting) Period() (Period, bool) {
	if s.period == nil {
		return Period{}, false
	}
	return *s.period, true
}

// Value gives that of a position. It extends the table until that holds the position, or has a period.
func (s *Shifting) Value(ctx context.Context, counter *big.Int, state int) (game.Value, error) {
	const leastCounters = 256
	states := len(s.shifts)
	for s.period == nil && !s.holds(counter) {
		if err := s.extend(ctx, max(2*s.counters(), leastCounters)); err != nil {
			return game.Value{}, err
		}
		if period, found := Recurrence(s.values, s.longest*states, states); found {
			s.period = &period
		}
	}
	at := int(counter.Int64())
	if !s.holds(counter) {
		at = s.period.Reduce(counter)
	}
	value := game.OfGrundy(int64(s.values[at*states+state]))
	if s.misere {
		value.Grundy = game.None
	}
	return value, nil
}

// counters is how many the table holds.
func (s *Shifting) counters() int { return len(s.values) / len(s.shifts) }

func (s *Shifting) holds(counter *big.Int) bool {
	return counter.Cmp(big.NewInt(int64(s.counters()))) < 0
}

// extend computes values until the table holds so many counters.
func (s *Shifting) extend(ctx context.Context, counters int) error {
	const (
		bytesPerValue = 4 + 2 // the old table, of half the size, is held while it is copied
		checkEvery    = 1024
	)
	states := len(s.shifts)
	if int64(counters)*int64(states)*bytesPerValue > s.memory {
		searched := diag.Count(int64(s.counters()), "value")
		return diag.Limitf("no period was found in the first %s, and more would pass the memory limit", searched).
			Fixf("allow more with %v", diag.Option("memory"))
	}
	s.values = append(make([]uint32, 0, counters*states), s.values...)

	// Each position marks its options with a stamp of its own, so the marks need no clearing.
	marks := make([]int, s.Moves()+2)
	for n := s.counters(); n < counters; n++ {
		for _, moves := range s.shifts {
			stamp := len(s.values) + 1
			canMove := false
			for _, shift := range moves {
				if shift.By <= n {
					option := s.values[(n-shift.By)*states+shift.To]
					marks[option] = stamp
					canMove = true
				}
			}
			var value uint32
			for marks[value] == stamp {
				value++
			}
			if s.misere && (value > 0 || !canMove) {
				value = 1
			}
			s.values = append(s.values, value)
		}
		if n%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}
