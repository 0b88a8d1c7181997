package layers

import "math/bits"

// Keys are dealt into buckets by the highest digit in which they differ, and each bucket is sorted
// in the same way. After the first digit or two a bucket fits the processor's cache.

const (
	fewKeys       = 24 // so many are sorted by insertion
	mostDigitBits = 8
)

// sorter holds keys, perhaps with a tag each, on two sides. Each deal moves a stretch of them
// to the same place on the other side. They start and end on side 0.
type sorter struct {
	keys [2][]uint64
	tags [2][]uint32 // nil if there are none
}

// sortKeys sorts in place. spare is at least as long as keys.
func sortKeys(keys, spare []uint64) { sortPairs(keys, spare, nil, nil) }

// sortPairs is sortKeys for keys that each carry a tag.
func sortPairs(keys, spare []uint64, tags, spareTags []uint32) {
	s := sorter{keys: [2][]uint64{keys, spare}, tags: [2][]uint32{tags, spareTags}}
	s.sort(0, 0, len(keys))
}

// sort takes a stretch of one side, and leaves it sorted on side 0.
func (s *sorter) sort(side, from, to int) {
	keys := s.keys[side][from:to]
	if len(keys) <= fewKeys {
		s.insert(side, from, to)
		return
	}
	var differing, gaps uint64 // unions of bits
	for i := 1; i < len(keys); i++ {
		differing |= keys[i] ^ keys[0]
		gaps |= keys[i] - keys[i-1]
	}
	if int64(gaps) >= 0 { // keys have 63 bits, so no gap was negative: they are in order
		s.insert(side, from, to)
		return
	}

	digitBits := min(bits.Len(uint(len(keys))), mostDigitBits) // about a bucket a key
	var ends [1 << mostDigitBits]int32
	s.deal(side, from, to, max(bits.Len64(differing)-digitBits, 0), digitBits, &ends)

	// A large bucket is sorted by itself. The small ones between two such are inserted together.
	dealt := 1 - side
	start, firstSmall := from, from
	for _, end := range ends[:1<<digitBits] {
		if int(end)-start > fewKeys {
			s.insert(dealt, firstSmall, start)
			s.sort(dealt, start, int(end))
			firstSmall = int(end)
		}
		start = int(end)
	}
	s.insert(dealt, firstSmall, to)
}

// deal moves a stretch to the other side, in the order of the digit that is at a shift.
// It is given ends as zeros, and leaves in them where each digit's bucket ends.
func (s *sorter) deal(side, from, to, shift, digitBits int, ends *[1 << mostDigitBits]int32) {
	// Neither this mask nor uint8 changes a number. They spare the compiler a test of each shift and each index.
	shift &= 63
	mask := uint64(1)<<digitBits - 1
	keys := s.keys[side][from:to]
	for _, key := range keys {
		ends[uint8(key>>shift&mask)]++
	}
	// Each count becomes the start of its bucket, and moves to the end as the bucket fills.
	start := int32(from)
	for digit, count := range ends[:mask+1] {
		ends[digit] = start
		start += count
	}
	otherKeys := s.keys[1-side][:to]
	if s.tags[0] == nil {
		for _, key := range keys {
			next := &ends[uint8(key>>shift&mask)]
			otherKeys[*next] = key
			*next++
		}
		return
	}
	tags, otherTags := s.tags[side][from:to], s.tags[1-side][:to]
	for i, key := range keys {
		next := &ends[uint8(key>>shift&mask)]
		otherKeys[*next], otherTags[*next] = key, tags[i]
		*next++
	}
}

// insert is sort by insertion, which is quick if no key is far from its place.
func (s *sorter) insert(side, from, to int) {
	keys := s.keys[0][from:to]
	if s.tags[0] == nil {
		for i, key := range s.keys[side][from:to] {
			for ; i > 0 && keys[i-1] > key; i-- {
				keys[i] = keys[i-1]
			}
			keys[i] = key
		}
		return
	}
	tags, givenTags := s.tags[0][from:to], s.tags[side][from:to]
	for i, key := range s.keys[side][from:to] {
		tag := givenTags[i]
		for ; i > 0 && keys[i-1] > key; i-- {
			keys[i], tags[i] = keys[i-1], tags[i-1]
		}
		keys[i], tags[i] = key, tag
	}
}
