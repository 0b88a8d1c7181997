package heap

import (
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
)

// extendTriples adds one heap of a game that splits in three. Sequence.triples
// holds, for each total, the set of the values of its splits in two.
func (s *Sequence) extendTriples() error {
	n, words := len(s.Values), max(1, 1<<bits.Len16(s.top)/64)
	if bytes := int64(n) * int64(8*words+24); bytes > s.limits.Memory {
		return diag.Limitf("at heap %d the splits pass the memory limit of %s", n, diag.Bytes(s.limits.Memory)).Fixf("lower --max, or allow more with --memory")
	}
	for total := len(s.triples); total <= n; total++ {
		set := make([]uint64, words)
		for a := 1; a <= total/2; a++ {
			v := s.Values[a] ^ s.Values[total-a]
			set[v/64] |= 1 << (v % 64)
		}
		s.triples = append(s.triples, set)
	}
	// The sets are joined by the low bits of the third part's value, which then move each union just once.
	options, byLowBits := make([]uint64, words+1), make([]uint64, 64*words)
	for _, take := range s.Leaves[3] {
		for a := 1; 3*a <= n-take; a++ {
			union, high := byLowBits[int(s.Values[a]%64)*words:][:words], int(s.Values[a]/64)
			for w, word := range s.triples[n-take-a] {
				union[w^high] |= word
			}
		}
	}
	for i, word := range byLowBits {
		for step, mask := range [...]uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 1<<32 - 1} {
			if i/words>>step&1 != 0 {
				word = word&mask<<(1<<step) | word>>(1<<step)&mask
			}
		}
		options[i%words] |= word
	}
	for _, take := range s.Leaves[2] {
		for w, word := range s.triples[max(n-take, 0)] {
			options[w] |= word
		}
	}
	for _, take := range s.Leaves[1] {
		if take < n {
			options[s.Values[n-take]/64] |= 1 << (s.Values[n-take] % 64)
		}
	}
	if s.leavesNone(n) {
		options[0] |= 1
	}
	w := slices.IndexFunc(options, func(word uint64) bool { return ^word != 0 })
	return s.add(64*w + bits.TrailingZeros64(^options[w]))
}
