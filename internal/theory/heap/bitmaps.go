package heap

import (
	"bytes"
	"slices"
)

// The sparse method keeps a bitmap for each value, with a bit for each recent heap that has that value.
//
// Take a move that removes t tokens, and splits off the part a. From heap n it leads to the value v just if heap
// n - t - a has the value v ^ G(a). So the heaps from which it leads to v are those in the bitmap of v ^ G(a),
// moved up by the distance t + a. To read that bitmap at that distance is a probe, and one probe serves a whole block:
//
//	heaps                  ... n-t-a ...          ... n ...
//	bitmap of v ^ G(a)     [ 0 0 1 0 0 1 ]
//	                        \------- t + a ------->
//	row of v                                 |= [ 0 0 1 0 0 1 ]

const (
	// history is the greatest distance of a probe.
	history = 1 << 17
	// keptHeaps is how many of the verified heaps the bitmaps always hold. It has a word to spare.
	keptHeaps = history + wordBits
	// A bitmap has room for the history, and as much again for new epochs.
	// It is an odd number of cache lines long, so that the bitmaps spread over the cache.
	bitmapBytes    = 2*history/8 + 5*cacheLineBytes
	cacheLineBytes = 64
)

// roundDownToByte gives the heap with which the byte of heap n begins, in every bitmap.
func roundDownToByte(n int) int { return n &^ 7 }

// byteOf gives the index of the byte of heap n, within a bitmap.
func (p *sparse) byteOf(n int) int { return (n - p.origin) / 8 }

// probes is a list of them, grouped in runs as orRuns takes them.
type probes struct {
	runs []run
	// filling is, for each shift, the run that its next probe goes in, and how many of that run's words are used.
	filling [8]struct{ run, used int }
}

// add appends a probe of a value's bitmap. Memory is read by whole bytes, so a probe reads from a little too far back,
// and then shifts the extra bits out.
func (p *probes) add(value uint16, distance int) {
	bytesBack := (distance + 7) / 8
	shift := 8*bytesBack - distance
	offset := int32(int(value)*bitmapBytes - bytesBack)

	filling := &p.filling[shift]
	if filling.used == 0 || filling.used == len(run{}) {
		filling.run = len(p.runs)
		filling.used = 1
		p.runs = append(p.runs, newRun(shift, offset))
	}
	p.runs[filling.run][filling.used] = offset
	filling.used++
}

// newRun fills a run with one probe. A kernel always reads a whole run, and to repeat a probe does no harm.
func newRun(shift int, offset int32) (r run) {
	r[0] = int32(shift)
	for i := 1; i < len(r); i++ {
		r[i] = offset
	}
	return r
}

// mark puts the latest values in the bitmaps.
func (p *sparse) mark(values []uint16) {
	for ; p.marked < len(values); p.marked++ {
		bit := p.marked - p.origin
		p.bitmaps[int(values[p.marked])*bitmapBytes+bit/8] |= 1 << (bit % 8)
	}
}

// retract takes back the guesses from a heap on: from the bitmaps, and from the strays.
func (p *sparse) retract(guessed []uint16, from int) {
	for p.marked > from {
		p.marked--
		bit := p.marked - p.origin
		p.bitmaps[int(guessed[p.marked])*bitmapBytes+bit/8] &^= 1 << (bit % 8)
	}
	kept, _ := slices.BinarySearch(p.strays, from)
	p.strays = p.strays[:kept]
}

// slide drops the oldest heaps from the bitmaps, if they have no room for another epoch.
func (p *sparse) slide() {
	const neededBytes = (mostEpochBlocks + 2) * blockBytes
	if p.byteOf(p.marked)+neededBytes < bitmapBytes {
		return
	}
	dropped := p.byteOf(len(p.Values) - keptHeaps)
	for bitmap := range slices.Chunk(p.bitmaps, bitmapBytes) {
		// An empty bitmap is not written to, so that its pages take no memory.
		if bytes.Count(bitmap, []byte{0}) == len(bitmap) {
			continue
		}
		kept := copy(bitmap, bitmap[dropped:])
		clear(bitmap[kept:])
	}
	p.origin += 8 * dropped
}
