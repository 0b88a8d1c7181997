package heap

import "encoding/binary"

// The inner loops, in Go. Each has a twin in assembly, which is used where the processor has AVX2.

// findPairGo gives the first i for which x[i] ^ y[i] is v, or -1.
func findPairGo(x, y []uint16, v uint16) int {
	y = y[:len(x)]
	for i := range x {
		if x[i]^y[i] == v {
			return i
		}
	}
	return -1
}

// filter holds a few values, as a mask of buckets for each of their three low
// nibbles. A value passes if one bucket has all three of its nibbles.
type filter [3][16]uint8

func (f *filter) add(v uint16, bucket int) {
	for i := range f {
		f[i][v>>(4*i)&15] |= 1 << bucket
	}
}

// markPairsGo sets seen[x[i] ^ y[i]] for each pair that passes a filter, and perhaps for others.
func markPairsGo(x, y []uint16, _ *filter, seen *[1 << 16]uint8) { markAll(x, y, seen) }

func markAll(x, y []uint16, seen *[1 << 16]uint8) {
	y = y[:len(x)]
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		four := binary.NativeEndian.Uint64(asBytes(x[:4])) ^ binary.NativeEndian.Uint64(asBytes(y[:4]))
		seen[uint16(four)], seen[uint16(four>>16)], seen[uint16(four>>32)], seen[four>>48] = 1, 1, 1, 1
	}
	for i := range x {
		seen[x[i]^y[i]] = 1
	}
}

// A row has a bit for each heap of a block. Its top byte is spare, to shift from.
type row [8]uint64

const (
	blockHeaps = 504
	blockBytes = blockHeaps / 8
)

// A run is probes that share a shift: its first word is that shift, in bits, and
// each other an offset, in bytes, into the bitmaps.
type run [16]int32

// orRunsGo ors into a row the 64 bytes at each probe, shifted down, until the
// row is full, and reports whether it is. The offsets are from bitmaps[at].
func orRunsGo(bitmaps []byte, at int, runs []run, to *row) bool {
	for r := range runs {
		var sum [9]uint64
		for _, offset := range runs[r][1:] {
			bytes := bitmaps[at+int(offset):][:64]
			for w := range 8 {
				sum[w] |= binary.LittleEndian.Uint64(bytes[8*w:])
			}
		}
		all, shift := ^uint64(0), uint(runs[r][0])
		for w := range to {
			to[w] |= sum[w]>>shift | sum[w+1]<<(64-shift)
			all &= to[w]
		}
		if all == ^uint64(0) {
			return true
		}
	}
	return false
}

// options has a word for each of a few heaps, and in it a bit for each of the first common values.
type options [32]uint32

// orOptionsGo ors into some options the words at each offset from table[at].
func orOptionsGo(table []uint32, at int, offsets []int32, to *options) {
	for _, offset := range offsets {
		for i, word := range table[at+int(offset):][:len(to)] {
			to[i] |= word
		}
	}
}

// transpose exchanges the rows and the columns of a square of bits.
func transpose(m *[64]uint64) {
	for width, mask := 32, uint64(1<<32-1); width > 0; width, mask = width/2, mask^mask<<(width/2) {
		for base := 0; base < 64; base += 2 * width {
			for i := base; i < base+width; i++ {
				swap := (m[i&63]>>width ^ m[(i+width)&63]) & mask
				m[i&63] ^= swap << width
				m[(i+width)&63] ^= swap
			}
		}
	}
}
