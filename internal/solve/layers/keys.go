package layers

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sort"
)

// A key is some words of at most keyWordBits, the most significant first. Every key of a job has the same count of
// them, which is its width. A list of keys is their words side by side. Most keys have one word, so each loop that
// takes much of the time has a version for that.
const keyWordBits = 63

// blockItems is the most keys, or values, in a block. The keys of a part and their values have blocks that match.
const blockItems = 1 << 10

// hashMultiplier is odd and has no pattern, so the high bits of a product with it make a hash.
const hashMultiplier = 0xff51afd7ed558ccd

// hashOf gives a word whose high bits are a hash of a key.
func hashOf(key []uint64) (hash uint64) {
	for _, word := range key {
		hash = mix(hash, word)
	}
	return hash
}

// mix adds a word to a hash. The rotation brings down the high bits, which are the good ones.
func mix(hash, word uint64) uint64 {
	return (bits.RotateLeft64(hash, halfWord) ^ word) * hashMultiplier
}

const halfWord = 32

// keyAt gives one key of a list.
func keyAt(keys []uint64, width, index int) []uint64 { return keys[index*width:][:width] }

// countBelow counts the keys of a sorted list that come before a key.
func countBelow(keys, key []uint64) int {
	width := len(key)
	return sort.Search(len(keys)/width, func(i int) bool { return slices.Compare(keyAt(keys, width, i), key) >= 0 })
}

// keyRange is the keys from Low, and up to High. Either is nil if there is no such bound.
type keyRange struct{ Low, High []uint64 }

// A block holds sorted keys as the gaps between them, each in as few bytes as it needs:
//
//	| their count, 2 bytes | the size of each gap, two to a byte, low nibble first | the gaps | a word of padding |
//
// Each word of a key has a gap, from the same word of the key before. After a key's first word that differs, the rest
// need not rise, so their gaps are exclusive ors. The first key is the block's label, and its gaps are 0.
// A gap is written and read as a whole word, whatever its size, which is why the last needs padding.
const (
	countBytes = 2
	wordBytes  = 8
	nibbleBits = 4
	nibbleMask = 1<<nibbleBits - 1
)

// nibbleShift gives where in its byte the size of gap i is.
func nibbleShift(i int) int { return (i & 1) * nibbleBits }

// lowBytes[n] keeps the n lowest bytes of a word. It has a place for every nibble, so that indexing needs no check.
var lowBytes = [nibbleMask + 1]uint64{
	0, 1<<8 - 1, 1<<16 - 1, 1<<24 - 1, 1<<32 - 1, 1<<40 - 1, 1<<48 - 1, 1<<56 - 1, 1<<64 - 1,
}

// keyCoder turns keys into blocks and back, for one goroutine. What it gives holds until its next call.
type keyCoder struct {
	block []byte
	words []uint64
}

func (c *keyCoder) encode(keys []uint64, width int) []byte {
	gaps := resized(&c.words, len(keys))
	clear(gaps[:width])
	if width == 1 {
		for i := 1; i < len(keys); i++ {
			gaps[i] = keys[i] - keys[i-1]
		}
	} else {
		setWideGaps(gaps, keys, width)
	}

	sizeBytes := (len(gaps) + 1) / 2
	block := resized(&c.block, countBytes+sizeBytes+wordBytes*len(gaps)+wordBytes)
	binary.LittleEndian.PutUint16(block, uint16(len(keys)/width))
	sizes := block[countBytes:][:sizeBytes]
	clear(sizes)
	at := countBytes + sizeBytes
	for i, gap := range gaps {
		size := (bits.Len64(gap) + 7) / 8
		binary.LittleEndian.PutUint64(block[at:], gap)
		sizes[i/2] |= byte(size) << nibbleShift(i)
		at += size
	}
	clear(block[at:][:wordBytes])
	return block[:at+wordBytes]
}

func setWideGaps(gaps, keys []uint64, width int) {
	for start := width; start < len(keys); start += width {
		var differing uint64
		for i := start; i < start+width; i++ {
			gap := keys[i] ^ keys[i-width]
			if differing == 0 {
				gap = keys[i] - keys[i-width]
			}
			gaps[i] = gap
			differing |= gap
		}
	}
}

// decode gives the keys of a block, whose first is given.
func (c *keyCoder) decode(first []uint64, block []byte) []uint64 {
	width := len(first)
	keys := resized(&c.words, int(binary.LittleEndian.Uint16(block))*width)
	if width == 1 {
		decodeWords(keys, first[0], block[countBytes:])
	} else {
		decodeWide(keys, first, block[countBytes:])
	}
	return keys
}

// decodeWords fills keys of one word, from their sizes and gaps.
func decodeWords(keys []uint64, first uint64, from []byte) {
	at := (len(keys) + 1) / 2
	key := first
	for i := range keys {
		size := (from[i/2] >> nibbleShift(i)) & nibbleMask
		key += binary.LittleEndian.Uint64(from[at:]) & lowBytes[size]
		keys[i] = key
		at += int(size)
	}
}

func decodeWide(keys, first []uint64, from []byte) {
	width := copy(keys, first)
	at := (len(keys) + 1) / 2
	for start := width; start < len(keys); start += width {
		var differing uint64
		for i := start; i < start+width; i++ {
			size := (from[i/2] >> nibbleShift(i)) & nibbleMask
			gap := binary.LittleEndian.Uint64(from[at:]) & lowBytes[size]
			at += int(size)
			word := keys[i-width] ^ gap
			if differing == 0 {
				word = keys[i-width] + gap
			}
			keys[i] = word
			differing |= gap
		}
	}
}

// resized gives a buffer a length, whatever it then holds, and returns it.
func resized[T any](buffer *[]T, length int) []T {
	*buffer = slices.Grow((*buffer)[:0], length)[:length]
	return *buffer
}

// addKeys adds sorted keys to the piece that is being written, and says which blocks they are.
func (p *pieces) addKeys(keys []uint64, width int) (blockRange, error) {
	from := p.writer.piece.Blocks
	for some := range slices.Chunk(keys, blockItems*width) {
		if err := p.writer.add(some[:width], p.keyEncoder.encode(some, width)); err != nil {
			return blockRange{}, err
		}
	}
	return blockRange{From: from, To: p.writer.piece.Blocks}, nil
}

// eachKeys visits, a block at a time, the keys within a range that some blocks of a piece have.
func (p *pieces) eachKeys(piece *ref, blocks blockRange, within keyRange, visit func(keys []uint64) error) error {
	width := piece.LabelWords
	return p.reader.read(p.store, piece, func() (err error) {
		if within.High != nil {
			blocks.To, err = p.reader.search(blocks, within.High)
			if err != nil {
				return err
			}
		}
		if within.Low != nil {
			after, err := p.reader.search(blocks, within.Low)
			if err != nil {
				return err
			}
			blocks.From = max(blocks.From, after-1)
		}
		return p.reader.each(blocks, func(first []uint64, block []byte) error {
			keys := p.keyDecoder.decode(first, block)
			if within.High != nil && slices.Compare(keys[len(keys)-width:], within.High) >= 0 {
				keys = keys[:countBelow(keys, within.High)*width]
			}
			if within.Low != nil && slices.Compare(first, within.Low) < 0 {
				keys = keys[countBelow(keys, within.Low)*width:]
			}
			if len(keys) == 0 {
				return nil
			}
			return visit(keys)
		})
	})
}
