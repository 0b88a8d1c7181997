package layers

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
)

// extent is a stretch of sorted keys, and their values once those are known. Both are held compressed.
type extent struct {
	first, last  uint64 // keys
	count        int
	keys, values stored
}

// extentKeys is the most keys in one.
const extentKeys = 1 << 14

// firstReaching gives the index of the first of some extents that does not end before a key.
func firstReaching(extents []*extent, key uint64) int {
	at, _ := slices.BinarySearchFunc(extents, key, func(e *extent, key uint64) int { return cmp.Compare(e.last, key) })
	return at
}

// storeKeys stores sorted keys, in extents of at most some size. It encodes them in a buffer.
func storeKeys(store *spillStore, keys []uint64, size int, buffer *[]byte) (extents []*extent, err error) {
	for some := range slices.Chunk(keys, size) {
		e := &extent{first: some[0], last: some[len(some)-1], count: len(some)}
		*buffer = encodeKeys(*buffer, some)
		e.keys, err = store.put(*buffer)
		if err != nil {
			return nil, err
		}
		extents = append(extents, e)
	}
	return extents, nil
}

// Keys are held as the gaps between them, each in as few bytes as it needs:
//
//	| the size of each gap, two to a byte, low nibble first | the gaps, lowest byte first | a word of padding |
//
// A gap is written and read as a whole word, whatever its size, which is why the last needs padding.
const (
	wordBytes  = 8
	nibbleBits = 4
	nibbleMask = 1<<nibbleBits - 1
)

// nibbleShift gives where in its byte the size of gap i is.
func nibbleShift(i int) int { return (i & 1) * nibbleBits }

// encodeKeys reuses the memory of to.
func encodeKeys(to []byte, keys []uint64) []byte {
	at := (len(keys) + 1) / 2 // the gaps start after their sizes
	most := at + wordBytes*len(keys) + wordBytes
	to = slices.Grow(to[:0], most)[:most]
	clear(to[:at])
	previous := keys[0]
	for i, key := range keys {
		gap := key - previous
		size := (bits.Len64(gap) + 7) / 8
		binary.LittleEndian.PutUint64(to[at:], gap)
		to[i/2] |= byte(size) << nibbleShift(i)
		at += size
		previous = key
	}
	return to[:at+wordBytes]
}

// lowBytes[n] keeps the n lowest bytes of a word. It has a place for every nibble, so that indexing needs no check.
var lowBytes = [nibbleMask + 1]uint64{
	0, 1<<8 - 1, 1<<16 - 1, 1<<24 - 1, 1<<32 - 1, 1<<40 - 1, 1<<48 - 1, 1<<56 - 1, 1<<64 - 1,
}

// decodeKeys fills keys, whose first is given.
func decodeKeys(keys []uint64, first uint64, from []byte) {
	at := (len(keys) + 1) / 2
	key := first
	for i := range keys {
		size := (from[i/2] >> nibbleShift(i)) & nibbleMask
		key += binary.LittleEndian.Uint64(from[at:]) & lowBytes[size]
		keys[i] = key
		at += int(size)
	}
}

// An extent has few distinct values, so they are held once each, in a palette:
//
//	| the palette's size, in two bytes | for each key, an index in the palette | the palette, a word a value |
//
// An index has one byte if the palette is small, and otherwise two.
const (
	paletteSizeBytes = 2
	smallPalette     = 256
)

// encodeValues reuses the memory of to.
func encodeValues(to []byte, values []uint64) []byte {
	var indices [extentKeys]uint16
	palette := findPalette(values, &indices)
	to = binary.LittleEndian.AppendUint16(to[:0], uint16(len(palette)))
	for _, index := range indices[:len(values)] {
		to = append(to, byte(index))
		if len(palette) > smallPalette {
			to = append(to, byte(index>>8))
		}
	}
	for _, value := range palette {
		to = binary.LittleEndian.AppendUint64(to, value)
	}
	return to
}

// findPalette gives the distinct values, and sets the index of each value among them.
func findPalette(values []uint64, indices *[extentKeys]uint16) (palette []uint64) {
	// The cache spares most look-ups in the map. No value is 0, so an empty slot matches none.
	const cacheBits = 8
	var cache [1 << cacheBits]struct {
		value uint64
		index uint16
	}
	known := map[uint64]uint16{}
	for i, value := range values {
		slot := &cache[value*hashMultiplier>>(64-cacheBits)]
		if slot.value != value {
			index, found := known[value]
			if !found {
				index = uint16(len(palette))
				known[value] = index
				palette = append(palette, value)
			}
			slot.value, slot.index = value, index
		}
		indices[i] = slot.index
	}
	return palette
}

// valueAt reads one of some encoded values.
func valueAt(from []byte, i int) uint64 {
	size := int(binary.LittleEndian.Uint16(from))
	index := int(from[paletteSizeBytes+i])
	if size > smallPalette {
		index = int(binary.LittleEndian.Uint16(from[paletteSizeBytes+2*i:]))
	}
	fromEnd := wordBytes * (size - index)
	return binary.LittleEndian.Uint64(from[len(from)-fromEnd:])
}
