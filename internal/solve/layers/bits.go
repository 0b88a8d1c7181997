package layers

import (
	"iter"
	"math/bits"
)

// gatherPlainly takes low from each of so many numbers, and puts the bits that a field holds in a word of its key.
// It gives the union of the differences.
func gatherPlainly(keys strided[uint64], numbers strided[int64], count int, low int64, f field) (union uint64) {
	for s := range f.stretches() {
		for i := range count {
			difference := uint64(numbers.items[i*numbers.stride] - low)
			union |= difference
			keys.items[i*keys.stride] |= bits.RotateLeft64(difference&s.mask, s.turn)
		}
	}
	return union
}

// scatterPlainly adds to each of so many numbers the bits that a field of its key holds.
func scatterPlainly(numbers strided[int64], keys strided[uint64], count int, f field) {
	for s := range f.stretches() {
		for i := range count {
			numbers.items[i*numbers.stride] += int64(bits.RotateLeft64(keys.items[i*keys.stride], -s.turn) & s.mask)
		}
	}
}

// stretch is some neighbouring bits of a number, and the rotation that takes them to their place in a key.
type stretch struct {
	mask uint64
	turn int
}

func (f field) stretches() iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		shift := f.shift
		for left := f.mask; left != 0; {
			// To add the lowest bit clears the stretch that it starts.
			mask := left &^ (left + left&-left)
			if !yield(stretch{mask: mask, turn: shift - bits.TrailingZeros64(mask)}) {
				return
			}
			shift += bits.OnesCount64(mask)
			left -= mask
		}
	}
}
