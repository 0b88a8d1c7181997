package heap

import (
	"context"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Shift is a move that lowers a counter, and goes to a state.
type Shift struct{ By, To int }

// Shifting is the table of a game of a counter and a few states, whose moves are shifts.
type Shifting struct {
	shifts [][]Shift // from each state
	reach  int
	misere bool
	memory int64
	values []uint32 // by counter and then state: Grundy values or, in misère play, 1 for a win
	period *Period
}

// NewShifting returns an empty table.
func NewShifting(shifts [][]Shift, misere bool, limits game.Limits) *Shifting {
	s := &Shifting{shifts: shifts, reach: 1, misere: misere, memory: machine.WithDefaults(limits).Memory}
	for _, from := range shifts {
		for _, shift := range from {
			s.reach = max(s.reach, shift.By)
		}
	}
	return s
}

// Moves counts the shifts of all the states.
func (s *Shifting) Moves() (count int) {
	for _, from := range s.shifts {
		count += len(from)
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

// Value extends the table until it holds the position, or has a period.
func (s *Shifting) Value(ctx context.Context, counter *big.Int, state int) (game.Value, error) {
	states := len(s.shifts)
	within := func() bool { return counter.Cmp(big.NewInt(int64(len(s.values)/states))) < 0 }
	for s.period == nil && !within() {
		if err := s.extend(ctx, max(2*len(s.values)/states, 256)); err != nil {
			return game.Value{}, err
		}
		// Past the first reach of counters, every shift is legal.
		if period, found := Recurrence(s.values, s.reach*states, states); found {
			s.period = &period
		}
	}
	at := int(counter.Int64())
	if !within() {
		at = s.period.Reduce(counter)
	}
	value := game.OfGrundy(int64(s.values[at*states+state]))
	if s.misere {
		value.Grundy = game.None
	}
	return value, nil
}

func (s *Shifting) extend(ctx context.Context, counters int) error {
	states := len(s.shifts)
	if int64(counters)*int64(states)*6 > s.memory {
		return diag.Limitf("no period was found in the first %s, and more would pass the memory limit", diag.Count(int64(len(s.values)/states), "value")).
			Fixf("allow more with --memory")
	}
	s.values = append(make([]uint32, 0, counters*states), s.values...)
	seen := make([]int, s.Moves()+2) // seen[v] is 1 more than the index of the last position with the option v
	for n := len(s.values) / states; n < counters; n++ {
		for _, from := range s.shifts {
			stamp, legal, value := len(s.values)+1, false, uint32(0)
			for _, shift := range from {
				if shift.By <= n {
					seen[s.values[(n-shift.By)*states+shift.To]], legal = stamp, true
				}
			}
			for seen[value] == stamp {
				value++
			}
			if s.misere && (value > 0 || !legal) {
				value = 1
			}
			s.values = append(s.values, value)
		}
		if n%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}
