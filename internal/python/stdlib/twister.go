package stdlib

import "math/big"

// The constants of MT19937, from Matsumoto and Nishimura's paper.
const (
	twisterSize   = 624
	twisterShift  = 397
	twisterMatrix = 0x9908b0df
	twisterBits   = 32
	upperBit      = 1 << 31
)

// twister is the Mersenne Twister, seeded as CPython seeds it. The zero twister has no seed.
type twister struct {
	state []uint32
	next  int // the index of the first word of the state that has not been used
}

// newTwister takes the size of a seed, and not its sign.
func newTwister(seed *big.Int) twister {
	key := wordsOf(seed)
	s := make([]uint32, twisterSize)
	s[0] = 19650218
	for i := 1; i < twisterSize; i++ {
		s[i] = 1812433253*(s[i-1]^s[i-1]>>30) + uint32(i)
	}
	i := 1
	step := func() {
		i++
		if i == twisterSize {
			s[0] = s[twisterSize-1]
			i = 1
		}
	}
	for round := range max(twisterSize, len(key)) {
		j := round % len(key)
		s[i] = (s[i] ^ (s[i-1]^s[i-1]>>30)*1664525) + key[j] + uint32(j)
		step()
	}
	for range twisterSize - 1 {
		s[i] = (s[i] ^ (s[i-1]^s[i-1]>>30)*1566083941) - uint32(i)
		step()
	}
	s[0] = upperBit
	return twister{state: s, next: twisterSize}
}

// wordsOf gives the size of a number in words of 32 bits, the lowest first. There is at least one.
func wordsOf(n *big.Int) []uint32 {
	bytes := n.Bytes() // the highest first
	words := make([]uint32, max((len(bytes)+3)/4, 1))
	for i := range bytes {
		words[i/4] |= uint32(bytes[len(bytes)-1-i]) << (i % 4 * 8)
	}
	return words
}

// word gives 32 random bits.
func (g *twister) word() uint32 {
	s := g.state
	if g.next == twisterSize {
		for i := range s {
			y := s[i]&upperBit | s[(i+1)%twisterSize]&^upperBit
			s[i] = s[(i+twisterShift)%twisterSize] ^ y>>1 ^ (y&1)*twisterMatrix
		}
		g.next = 0
	}
	y := s[g.next]
	g.next++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

// float gives a multiple of 2**-53 that is at least 0 and below 1, from the top 27 and 26 bits of two words.
func (g *twister) float() float64 {
	high := uint64(g.word() >> 5)
	low := uint64(g.word() >> 6)
	return float64(high<<26|low) / (1 << 53)
}

// bits gives a number of so many random bits. The first word is its lowest, and the last gives only its top bits.
func (g *twister) bits(count int) *big.Int {
	bytes := make([]byte, (count+twisterBits-1)/twisterBits*4)
	for end := len(bytes); end > 0; end -= 4 {
		word := g.word() >> max(twisterBits-count, 0)
		count -= twisterBits
		for i := range 4 {
			bytes[end-1-i] = byte(word >> (8 * i))
		}
	}
	return new(big.Int).SetBytes(bytes)
}

// below gives a number from 0 up to a positive limit, by drawing until one is small enough.
func (g *twister) below(limit *big.Int) *big.Int {
	for {
		if n := g.bits(limit.BitLen()); n.Cmp(limit) < 0 {
			return n
		}
	}
}

// index is below for a length.
func (g *twister) index(length int) int { return int(g.below(big.NewInt(int64(length))).Int64()) }
