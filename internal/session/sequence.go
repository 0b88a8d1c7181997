package session

import (
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// The statuses of a period or a formula.
const (
	Proved   = "proved"
	Observed = "observed"
	Checked  = "checked"
	Guessed  = "guess"
	Refuted  = "refuted"
	NotFound = "none"
)

// Sequence is a heap game's values, and what is known of them.
type Sequence struct {
	Game   string
	Of     game.Measure
	First  int // the heap that the values begin with. The preperiod is counted from there.
	Values []uint16
	Status string
	heap.Period
	// Certificate is the proof of the period, if the rules were read for it. Obstacle says why they could not be.
	Certificate *certificate.Period
	Obstacle    error

	Largest, LargestAt int // the largest value, and the first heap that has it
	Zeros              Heaps
	// Rare holds the heaps whose values have an even count of ones under Mask, if those are few.
	Mask int
	Rare *Heaps
}

// Heaps sums up some heaps.
type Heaps struct {
	Count, Last int
	First       []int
}

// mostHeapsListed is the length of Heaps.First.
const mostHeapsListed = 50

func (h *Heaps) add(n int) {
	h.Count++
	h.Last = n
	if len(h.First) < mostHeapsListed {
		h.First = append(h.First, n)
	}
}

// toOutcomes turns Grundy values into outcomes. Their least period divides that of the values.
func (s *Sequence) toOutcomes() {
	s.Values = slices.Clone(s.Values)
	for n, value := range s.Values {
		s.Values[n] = min(value, 1)
	}
	if s.Status == Proved {
		// The proved period holds for ever, so two rounds of it show whatever shorter one does.
		s.Period, _ = heap.Recurrence(s.Values[:s.Preperiod+2*s.Length], s.Length, 1)
	}
}

// observePeriod looks for a period among the values, where none has been proved.
func (s *Sequence) observePeriod() {
	period, found := heap.Observe(s.Values)
	s.Period = period
	s.Status = NotFound
	if found {
		s.Status = Observed
	}
}

// summarise finds the largest value, the zeros and the rare values.
func (s *Sequence) summarise() {
	mask, rareCount := heap.Mask(s.Values)
	rareAreFew := rareCount < len(s.Values)/4
	if s.Of == game.GrundyMeasure && rareAreFew {
		s.Mask = int(mask)
		s.Rare = new(Heaps)
	}
	s.LargestAt = s.First
	for i, value := range s.Values {
		n := s.First + i
		if int(value) > s.Largest {
			s.Largest, s.LargestAt = int(value), n
		}
		if value == 0 {
			s.Zeros.add(n)
		}
		if s.Rare != nil && bits.OnesCount16(value&mask)%2 == 0 {
			s.Rare.add(n)
		}
	}
}
