package solve

import "math/bits"

const digitBits = 11

// windows gives the shifts of the digits that cover every bit in which some keys differ.
func windows(keys []uint64) (shifts []uint) {
	var differ uint64
	for _, key := range keys {
		differ |= key ^ keys[0]
	}
	for differ != 0 {
		shift := uint(bits.TrailingZeros64(differ))
		shifts, differ = append(shifts, shift), differ&^((1<<digitBits-1)<<shift)
	}
	return shifts
}

// offsets turns each digit's count into where its keys start.
func offsets(counts *[1 << digitBits]uint32) {
	var total uint32
	for digit, count := range counts {
		counts[digit], total = total, total+count
	}
}

func tally(keys []uint64, shifts []uint) (counts [6][1 << digitBits]uint32) {
	var all [6]uint
	copy(all[:], shifts)
	for _, key := range keys {
		for i := range len(shifts) {
			counts[i][key>>(all[i]&63)&(1<<digitBits-1)]++
		}
	}
	return counts
}

// sortKeys sorts, with as much spare room again. The result is in one or the other.
func sortKeys(keys, spare []uint64) []uint64 {
	shifts := windows(keys)
	counts := tally(keys, shifts)
	spare = spare[:len(keys)]
	for i, shift := range shifts {
		next := &counts[i]
		offsets(next)
		for _, key := range keys {
			digit := key >> (shift & 63) & (1<<digitBits - 1)
			spare[next[digit]] = key
			next[digit]++
		}
		keys, spare = spare, keys
	}
	return keys
}

// sortPairs is sortKeys for keys that each carry a tag.
func sortPairs(keys, spare []uint64, tags, spareTags []uint32) ([]uint64, []uint32) {
	shifts := windows(keys)
	counts := tally(keys, shifts)
	spare, spareTags, tags = spare[:len(keys)], spareTags[:len(keys)], tags[:len(keys)]
	for i, shift := range shifts {
		next := &counts[i]
		offsets(next)
		for k, key := range keys {
			digit := key >> (shift & 63) & (1<<digitBits - 1)
			spare[next[digit]], spareTags[next[digit]] = key, tags[k]
			next[digit]++
		}
		keys, spare, tags, spareTags = spare, keys, spareTags, tags
	}
	return keys, tags
}
