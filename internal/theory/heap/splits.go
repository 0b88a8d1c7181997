package heap

// As one part of a split grows, the other shrinks. So one part's value is read from the values and the other's from a
// reversed copy of them, the mirror. Then both reads go forward, and a kernel can take many splits in one instruction.
// These are the splits of a total of 10 whose smaller part is from 1 to 4:
//
//	values   G(6) G(7) G(8) G(9)
//	mirror   G(4) G(3) G(2) G(1)

// pairs lines up the splits of a total whose smaller part is from low to high, as drawn above.
func (s *Sequence) pairs(values []uint16, total, low, high int) (larger, smaller []uint16) {
	if high < low {
		return nil, nil
	}
	return values[total-high : total-low+1], s.mirror[len(s.mirror)-1-high : len(s.mirror)-low]
}

// extendMirror copies the values that a smaller part can now have. The mirror fills from its end.
func (s *Sequence) extendMirror() {
	const (
		// A smaller part is at most half of a heap, but the heaps being worked on lie beyond the values.
		lookAhead = 2 * mostEpochBlocks * blockHeaps
		leastRoom = 1024
	)
	count := min(len(s.Values), len(s.Values)/2+lookAhead)
	if len(s.mirror) < count {
		longer := make([]uint16, count*5/4+leastRoom)
		copy(longer[len(longer)-s.mirrored:], s.mirror[len(s.mirror)-s.mirrored:])
		s.mirror = longer
	}
	for ; s.mirrored < count; s.mirrored++ {
		s.mirror[len(s.mirror)-1-s.mirrored] = s.Values[s.mirrored]
	}
}

// half gives the largest that the smaller part of a split can be.
func (s *Sequence) half(total int) int {
	if s.Unequal {
		return (total - 1) / 2
	}
	return total / 2
}

// hasUnsplitOption reports whether heap n has a move to the value v that leaves one heap, or none.
func (s *Sequence) hasUnsplitOption(values []uint16, n int, v uint16) bool {
	for _, take := range s.Leaves[1] {
		if take < n && values[n-take] == v {
			return true
		}
	}
	return v == 0 && s.canTakeAll(n)
}

// hasRecentOption reports whether heap n has a move to the value v that is not a split into two heaps below start.
// A method that works on a block of heaps at once misses those moves, since it knows only the values before the block.
func (s *Sequence) hasRecentOption(values []uint16, n, start int, v uint16) bool {
	for _, take := range s.Leaves[2] {
		larger, smaller := s.pairs(values, n-take, 1, n-take-start)
		if findPair(larger, smaller, v) >= 0 {
			return true
		}
	}
	return s.hasUnsplitOption(values, n, v)
}
