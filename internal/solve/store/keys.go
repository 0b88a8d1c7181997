package store

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Positions that are keys take two streams: the plan (key_plan.go), and the gaps between the keys in rising order, the
// first from 0. The values are in the order of the keys, which need not be that of the positions.

// entry is a position's key, and the index of its value.
type entry struct {
	key   uint64
	index int32
}

// writeKeys gives the streams of the gathered positions, and puts their indices in the same order.
func (e *blockEncoder) writeKeys(plan *keyPlan) []stream {
	e.entries = e.entries[:0]
	for _, index := range e.indices {
		e.entries = append(e.entries, entry{index: index})
	}
	for at := range plan.words {
		addDigits(e.entries, &plan.words[at], e.positions.words[at:], len(plan.words))
	}
	e.entries, e.spare = sortEntries(e.entries, e.spare)

	gaps := stream{data: make([]byte, 0, len(e.entries))}
	var previous uint64
	for i, next := range e.entries {
		gaps.put(next.key - previous)
		previous = next.key
		e.indices[i] = next.index
	}
	return []stream{plan.write(), gaps}
}

// addDigits adds to each key the worth of one word, which is among some words at a stride.
// It gives what wordPlan.worthOf would, by a table for each byte that matters.
func addDigits(entries []entry, plan *wordPlan, words []int64, stride int) {
	var worths [1 << 8]uint64
	addByte := func(shift int) {
		for i := range entries {
			entries[i].key += worths[uint8(words[i*stride]>>shift)]
		}
	}
	if len(plan.listed) > 1 {
		for index, value := range plan.listed {
			worths[uint8(value)] = uint64(index) * plan.indexWeight // no two in listedRange have the same low byte
		}
		addByte(0)
	}
	for shift := 0; shift < 64; shift += 8 {
		if uint8(plan.varying>>shift) == 0 {
			continue
		}
		for b := range worths {
			worths[b] = plan.worthOfBits(uint64(b) << shift)
		}
		addByte(shift)
	}
}

// keyList is the positions of a block, as keys in rising order.
type keyList struct {
	plan *keyPlan
	keys []uint64
}

// readKeys reads the next streams of a block, and reports whether they make sense.
func readKeys(whole *stream) (*keyList, bool) {
	plan, ok := readKeyPlan(whole.inner())
	gaps := whole.inner()
	keys := make([]uint64, 0, min(len(gaps.data), blockPositions)) // a gap mostly takes one byte
	var key uint64
	for gaps.hasMore() && len(keys) < blockPositions {
		key += gaps.next()
		keys = append(keys, key)
	}
	return &keyList{plan, keys}, ok && gaps.isSpent()
}

// count implements positionIndex.
func (l *keyList) count() int { return len(l.keys) }

// placeOf implements positionIndex.
func (l *keyList) placeOf(p game.Position) (int, bool) {
	key, has := l.plan.keyOf(p)
	if !has {
		return 0, false
	}
	return slices.BinarySearch(l.keys, key)
}
