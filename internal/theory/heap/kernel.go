package heap

import "encoding/binary"

// These are the inner loops, and the layouts of their data. Each function whose name ends in Go has a twin in
// kernel_amd64.s, which is used where the processor has AVX2. The assembly relies on the sizes of these types.

const wordBits = 64

// findPairGo gives the first i for which x[i] ^ y[i] is v, or -1.
func findPairGo(x, y []uint16, v uint16) int {
	y = y[:len(x)] // spares a bounds check in the loop
	for i := range x {
		if x[i]^y[i] == v {
			return i
		}
	}
	return -1
}

// valueMarks has a byte for every value, which is 1 if the value has been seen.
type valueMarks [1 << 16]uint8

// filter is a set of a few values, which may let others pass too.
//
// Each value is put in one of eight buckets. filter[i][nibble] has a bit for each bucket that holds a value with that
// nibble in place i. A value passes if some bucket has all three of its low nibbles. A table of 16 bytes is what
// the processor can look up for 32 values in one instruction.
//
//	the value 0x2a7, in bucket 3:   filter[0][0x7], filter[1][0xa] and filter[2][0x2] have bit 3
type filter [3][16]uint8

const filterBuckets = 8

func (f *filter) add(v uint16, bucket int) {
	for place := range f {
		nibble := (v >> (4 * place)) & 0xf
		f[place][nibble] |= 1 << bucket
	}
}

// markPairsGo marks x[i] ^ y[i] for each pair that passes a filter, and perhaps for others.
// Without vector instructions it is quicker to mark them all than to test them.
func markPairsGo(x, y []uint16, _ *filter, seen *valueMarks) { markAll(x, y, seen) }

// markAll marks x[i] ^ y[i] for every i. It reads four values in a word.
func markAll(x, y []uint16, seen *valueMarks) {
	y = y[:len(x)]
	for len(x) >= 4 && len(y) >= 4 {
		four := binary.NativeEndian.Uint64(asBytes(x[:4])) ^ binary.NativeEndian.Uint64(asBytes(y[:4]))
		seen[uint16(four)] = 1
		seen[uint16(four>>16)] = 1
		seen[uint16(four>>32)] = 1
		seen[uint16(four>>48)] = 1
		x, y = x[4:], y[4:]
	}
	for i := range x {
		seen[x[i]^y[i]] = 1
	}
}

// row has a bit for each heap of a block. A probe reads as many bits as a row has, and shifts them down by up to 7,
// which spoils the top byte. So a block is one byte shorter than a row.
//
//	bits 0 to 503     the heaps of the block
//	bits 504 to 511   spare
type row [rowWords]uint64

const (
	rowWords   = 8
	rowBits    = rowWords * wordBits
	blockHeaps = rowBits - 8
	blockBytes = blockHeaps / 8
)

// emptyRow has no heaps. Its spare bits are set, so that it will be all ones once it has every heap.
func emptyRow() row { return row{rowWords - 1: 0xff << (wordBits - 8)} }

// set adds heap i of the block. The remainder by rowWords changes nothing, but spares a bounds check.
func (r *row) set(i int) { r[uint(i)/wordBits%rowWords] |= 1 << (uint(i) % wordBits) }

// run is probes that share a shift, so that they can be ored together first, and shifted once.
//
//	word 0          the shift, in bits
//	words 1 to 15   for each probe, its offset into the bitmaps, in bytes
type run [16]int32

// orRunsGo ors into a row the bytes at each probe, shifted down. The offsets are from bitmaps[at].
// It stops as soon as the row is all ones, and reports whether it is.
func orRunsGo(bitmaps []byte, at int, runs []run, to *row) (full bool) {
	const allOnes = ^uint64(0)
	for r := range runs {
		var union [rowWords + 1]uint64 // the last word stays 0, to be shifted in
		for _, offset := range runs[r][1:] {
			bytes := bitmaps[at+int(offset):][:rowBits/8]
			for w := range rowWords {
				union[w] |= binary.LittleEndian.Uint64(bytes[8*w:])
			}
		}
		shift := uint(runs[r][0])
		inEveryWord := allOnes
		for w := range to {
			to[w] |= union[w]>>shift | union[w+1]<<(wordBits-shift)
			inEveryWord &= to[w]
		}
		if inEveryWord == allOnes {
			return true
		}
	}
	return false
}

// options has a word for each heap of a group, and in that a bit for each of the first common values.
type options [32]uint32

// orOptionsGo ors into some options the words at each offset from table[at].
func orOptionsGo(table []uint32, at int, offsets []int32, to *options) {
	for _, offset := range offsets {
		for i, word := range table[at+int(offset):][:len(to)] {
			to[i] |= word
		}
	}
}

// square is 64 by 64 bits, with a word for each row.
type square [wordBits]uint64

// transpose exchanges the rows and the columns. It exchanges the quarters B and C, then does the same within every
// quarter at once, and so on down to single bits.
//
//	A B      A C
//	C D  ->  B D
func (m *square) transpose() {
	const inRange = wordBits - 1   // changes no index, but spares its bounds check
	lowHalves := uint64(1<<32 - 1) // the low width bits of every 2*width
	for width := wordBits / 2; width > 0; width /= 2 {
		for base := 0; base < wordBits; base += 2 * width {
			for i := base; i < base+width; i++ {
				upper, lower := i&inRange, (i+width)&inRange
				differing := (m[upper]>>width ^ m[lower]) & lowHalves
				m[upper] ^= differing << width
				m[lower] ^= differing
			}
		}
		lowHalves ^= lowHalves << (width / 2)
	}
}
