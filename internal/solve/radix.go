package solve

import "math/bits"

// Keys are sorted by their highest digit in which they differ, and each bucket so in
// turn. After the first digit or two a bucket fits the processor's cache.

// fewKeys is how many are sorted by insertion.
const fewKeys = 24

// sorter holds keys, perhaps with a tag each, and as much room again.
type sorter struct {
	keys [2][]uint64
	tags [2][]uint32 // nil if there are none
}

// sortKeys sorts in place.
func sortKeys(keys, spare []uint64) []uint64 {
	(&sorter{keys: [2][]uint64{keys, spare}}).sort(0, 0, len(keys))
	return keys
}

// sortPairs is sortKeys for keys that each carry a tag.
func sortPairs(keys, spare []uint64, tags, spareTags []uint32) {
	(&sorter{[2][]uint64{keys, spare}, [2][]uint32{tags, spareTags}}).sort(0, 0, len(keys))
}

// sort takes a stretch of one side, and leaves it sorted on the first.
func (s *sorter) sort(side, from, to int) {
	keys, differ, disorder := s.keys[side][from:to], uint64(0), uint64(0)
	for i := 1; i < len(keys) && len(keys) > fewKeys; i++ {
		differ, disorder = differ|(keys[i]^keys[0]), disorder|(keys[i]-keys[i-1])
	}
	if disorder>>63 == 0 { // keys have 63 bits, so there are few or they are in order
		s.insert(side, from, to)
		return
	}
	width := min(bits.Len(uint(len(keys))), 8)
	shift, mask := max(bits.Len64(differ)-width, 0)&63, uint64(1)<<width-1
	var ends [256]int32
	for _, key := range keys {
		ends[uint8(key>>shift&mask)]++
	}
	total := int32(from)
	for digit, count := range ends[:mask+1] {
		ends[digit], total = total, total+count
	}
	other := s.keys[1-side][:to]
	if s.tags[0] == nil {
		for _, key := range keys {
			next := &ends[uint8(key>>shift&mask)]
			other[*next] = key
			*next++
		}
	} else {
		tags, otherTags := s.tags[side][from:to], s.tags[1-side][:to]
		for i, key := range keys {
			next := &ends[uint8(key>>shift&mask)]
			other[*next], otherTags[*next] = key, tags[i]
			*next++
		}
	}
	// Small buckets next to each other are inserted together.
	small := from
	for _, end := range ends[:mask+1] {
		if int(end)-from > fewKeys {
			s.insert(1-side, small, from)
			s.sort(1-side, from, int(end))
			small = int(end)
		}
		from = int(end)
	}
	s.insert(1-side, small, to)
}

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
	tags, given := s.tags[0][from:to], s.tags[side][from:to]
	for i, key := range s.keys[side][from:to] {
		tag := given[i]
		for ; i > 0 && keys[i-1] > key; i-- {
			keys[i], tags[i] = keys[i-1], tags[i-1]
		}
		keys[i], tags[i] = key, tag
	}
}
