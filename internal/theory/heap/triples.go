package heap

import (
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
)

// A split in three is one part, and a split in two of the rest. So the values of the splits in two are kept for each
// total, as a set. Then a heap takes one union of sets for each first part, and not one step for each split.

// valueSet has bit v%64 of word v/64 set for each value v in it.
type valueSet []uint64

func (set valueSet) add(v uint16) { set[v/wordBits] |= 1 << (v % wordBits) }

// mex gives the least value that is not in the set, which must not be full.
func (set valueSet) mex() int {
	w := slices.IndexFunc(set, func(word uint64) bool { return ^word != 0 })
	return wordBits*w + bits.TrailingZeros64(^set[w])
}

// extendTriples adds one heap of a game that splits in three.
func (s *Sequence) extendTriples() error {
	const sliceBytes = 24
	n := len(s.Values)
	words := max(1, s.valueBound()/wordBits)
	if int64(n)*int64(8*words+sliceBytes) > s.limits.Memory {
		return needsMemory("at heap %d the splits pass the memory limit of %s", n, diag.Bytes(s.limits.Memory))
	}
	for total := len(s.pairValues); total <= n; total++ {
		s.pairValues = append(s.pairValues, s.valuesOfPairs(total, words))
	}

	options := make(valueSet, words+1) // the last word stays empty, so that there is a mex
	s.addTriples(options[:words], n)
	for _, take := range s.Leaves[2] {
		for w, word := range s.pairValues[max(n-take, 0)] {
			options[w] |= word
		}
	}
	for _, take := range s.Leaves[1] {
		if take < n {
			options.add(s.Values[n-take])
		}
	}
	if s.canTakeAll(n) {
		options.add(0)
	}
	return s.add(options.mex())
}

// valuesOfPairs gives the values of a total's splits in two, as a set of so many words.
func (s *Sequence) valuesOfPairs(total, words int) valueSet {
	set := make(valueSet, words)
	for a := 1; a <= total/2; a++ {
		set.add(s.Values[a] ^ s.Values[total-a])
	}
	return set
}

// addTriples adds to a set the values of the splits of heap n in three.
//
// For each smallest part a, every value in the set of the rest must be xored with G(a). The high bits of G(a) just
// move whole words. Its low six bits move the bits within each word, which is slow. So the sets that share those
// six bits are joined first, and each union has its bits moved once.
func (s *Sequence) addTriples(options valueSet, n int) {
	words := len(options)
	unions := make([]uint64, wordBits*words) // a set for each value of the low bits
	for _, take := range s.Leaves[3] {
		for a := 1; 3*a <= n-take; a++ {
			low := int(s.Values[a] % wordBits)
			high := int(s.Values[a] / wordBits)
			union := unions[low*words:][:words]
			for w, word := range s.pairValues[n-take-a] {
				union[w^high] |= word
			}
		}
	}
	for low := range wordBits {
		for w, word := range unions[low*words:][:words] {
			options[w] |= xorPlaces(word, low)
		}
	}
}

// placesWithout[k] has the bits of a word whose place, from 0 to 63, does not have bit k.
var placesWithout = [...]uint64{
	0x5555555555555555,
	0x3333333333333333,
	0x0f0f0f0f0f0f0f0f,
	0x00ff00ff00ff00ff,
	0x0000ffff0000ffff,
	0x00000000ffffffff,
}

// xorPlaces moves each bit of a word from its place i to the place i ^ x.
// For each bit k of x, that is to exchange neighbouring groups of 2^k bits.
func xorPlaces(word uint64, x int) uint64 {
	for k, lower := range &placesWithout {
		if width := 1 << k; x&width != 0 {
			word = (word&lower)<<width | (word>>width)&lower
		}
	}
	return word
}
