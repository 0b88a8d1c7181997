package heap

import (
	"bytes"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"
)

// takesBlock is how many heaps are worked on at once in a game with no split.
const takesBlock = 2048

// extendTakes adds some heaps of a game with no split. With many amounts, such
// as the squares, going heap by heap would read all over the sequence. So each
// large amount is applied to a run of heaps, on every core, and just the small
// ones heap by heap.
func (s *Sequence) extendTakes(count int) error {
	start := len(s.Values)
	end := min(count, start+takesBlock)
	takes := s.takes(end)
	small, _ := slices.BinarySearch(takes, takesBlock)
	if s.Outcomes && len(takes) > 64 {
		s.extendSieve(count)
		return nil
	}
	// seen[heap][value]. A heap has no more options than there are amounts, so larger values count as one.
	most := min(len(takes)+1, 1<<bits.Len16(s.top))
	if len(s.seen) < takesBlock*(most+1) {
		s.seen = make([]uint8, takesBlock*(most+1))
	}
	const group = 32
	var next atomic.Int32
	together(min(s.limits.Threads, 1+(len(takes)-small)/64), func(int) {
		for first := start + group*int(next.Add(1)-1); first < end; first = start + group*int(next.Add(1)-1) {
			last := min(first+group, end)
			seen := s.seen[(first-start)*(most+1) : (last-start)*(most+1)]
			clear(seen)
			for _, take := range takes[small:] {
				from := max(first, take+1)
				if from >= last {
					break
				}
				for i, v := range s.Values[from-take : last-take] {
					seen[(from-first+i)*(most+1)+min(int(v), most)] = 1
				}
			}
		}
	})
	for n := start; n < end; n++ {
		seen := s.seen[(n-start)*(most+1):][:most+1]
		for _, take := range takes[:small] {
			if take < n {
				seen[min(int(s.Values[n-take]), most)] = 1
			}
		}
		if s.leavesNone(n) {
			seen[s.emptyValue()] = 1
		}
		v := bytes.IndexByte(seen, 0)
		if s.Misere && bytes.IndexByte(seen, 1) < 0 || s.Outcomes && v != 0 {
			v = 1
		} else if v >= math.MaxUint16 {
			return tooLarge(n)
		}
		s.Values = append(s.Values, uint16(v))
		if v >= most {
			break // the rows are too narrow for what follows
		}
	}
	return nil
}

// emptyValue is that of having no heap left.
func (s *Sequence) emptyValue() int {
	if s.Misere {
		return 1
	}
	return 0
}

// extendSieve finds outcomes by marking the wins that each loss makes, since losses are few.
func (s *Sequence) extendSieve(count int) {
	start := len(s.Values)
	end := min(count, start+max(start/4, 1<<12), start+1<<20)
	takes, wins := s.takes(end), make([]bool, end-start)
	for n := range end {
		if n >= start {
			stuck := n <= takes[0] && !s.leavesNone(n)
			if wins[n-start] || s.Misere && stuck || !s.Misere && s.leavesNone(n) {
				s.Values = append(s.Values, 1)
			} else {
				s.Values = append(s.Values, 0)
			}
		}
		if n > 0 && s.Values[n] == 0 {
			first, _ := slices.BinarySearch(takes, start-n)
			for _, take := range takes[first:] {
				if n+take >= end {
					break
				}
				wins[n+take-start] = true
			}
		}
	}
}
