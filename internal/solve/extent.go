package solve

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
)

// extent is a stretch of sorted keys, and their values once those are known.
type extent struct {
	first, last  uint64
	count        int
	keys, values shelved
}

// extentKeys is the most keys in one.
const extentKeys = 1 << 14

// Keys are held as their differences: first a nibble for each, which is its count of bytes, and then those bytes.
func encodeKeys(to []byte, keys []uint64) []byte {
	at := (len(keys) + 1) / 2
	to = slices.Grow(to[:0], at+8*len(keys)+8)[:at+8*len(keys)+8]
	clear(to[:at])
	previous := keys[0]
	for i, key := range keys {
		size := (bits.Len64(key-previous) + 7) / 8
		binary.LittleEndian.PutUint64(to[at:], key-previous)
		to[i/2] |= byte(size) << (i & 1 * 4)
		at, previous = at+size, key
	}
	return to[:at+8] // so that the last can be read as a whole word
}

var byteMasks = [16]uint64{0, 1<<8 - 1, 1<<16 - 1, 1<<24 - 1, 1<<32 - 1, 1<<40 - 1, 1<<48 - 1, 1<<56 - 1, 1<<64 - 1}

func decodeKeys(keys []uint64, first uint64, from []byte) {
	at, key := (len(keys)+1)/2, first
	for i := range keys {
		size := from[i/2] >> (i & 1 * 4) & 15
		key += binary.LittleEndian.Uint64(from[at:]) & byteMasks[size]
		keys[i], at = key, at+int(size)
	}
}

// Values are held as a count of distinct ones, an index for each key, and then those values. An index has one byte, or two if it must.
func encodeValues(to []byte, values []uint64) []byte {
	var recent [256]struct {
		value uint64
		index uint16
	}
	var palette []uint64
	var indices [extentKeys]uint16
	known := map[uint64]uint16{}
	for i, value := range values {
		slot := &recent[value*mixFirst>>56]
		if slot.value != value {
			index, found := known[value]
			if !found {
				index, known[value], palette = uint16(len(palette)), uint16(len(palette)), append(palette, value)
			}
			slot.value, slot.index = value, index
		}
		indices[i] = slot.index
	}
	to = binary.LittleEndian.AppendUint16(to[:0], uint16(len(palette)))
	for _, index := range indices[:len(values)] {
		to = append(to, byte(index))
		if len(palette) > 256 {
			to = append(to, byte(index>>8))
		}
	}
	for _, value := range palette {
		to = binary.LittleEndian.AppendUint64(to, value)
	}
	return to
}

// valueAt reads one of some encoded values.
func valueAt(from []byte, i int) uint64 {
	count, index := int(binary.LittleEndian.Uint16(from)), int(from[2+i])
	if count > 256 {
		index = int(binary.LittleEndian.Uint16(from[2+2*i:]))
	}
	return binary.LittleEndian.Uint64(from[len(from)-8*(count-index):])
}

// reader reads extents, for one goroutine. It keeps the last.
type reader struct {
	extent  *extent
	keys    []uint64
	buffers [2][]byte
}

func (r *reader) read(from *shelf, e *extent) ([]uint64, error) {
	if r.extent != e {
		bytes, err := from.get(e.keys, &r.buffers[0])
		r.extent = nil
		if err != nil {
			return nil, err
		}
		r.extent, r.keys = e, slices.Grow(r.keys[:0], e.count)[:e.count]
		decodeKeys(r.keys, e.first, bytes)
	}
	return r.keys, nil
}

// reaching gives the index of the first of some extents that does not end before a key.
func reaching(extents []*extent, key uint64) int {
	at, _ := slices.BinarySearchFunc(extents, key, func(e *extent, key uint64) int { return cmp.Compare(e.last, key) })
	return at
}

// shelve puts sorted keys on a shelf, in extents of at most some size.
func shelve(on *shelf, keys []uint64, size int, buffer *[]byte) (extents []*extent, err error) {
	for chunk := range slices.Chunk(keys, size) {
		e := &extent{first: chunk[0], last: chunk[len(chunk)-1], count: len(chunk)}
		*buffer = encodeKeys(*buffer, chunk)
		e.keys, err = on.put(*buffer)
		if err != nil {
			return nil, err
		}
		extents = append(extents, e)
	}
	return extents, nil
}
