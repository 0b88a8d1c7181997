package layers

import (
	"encoding/binary"
	"slices"
)

// A block has few distinct values, so they are held once each, in a palette:
//
//	| the palette's size, 2 bytes | for each value, its index in the palette | the palette, a word a value |
//
// An index has one byte if the palette is small, and otherwise two.
const smallPalette = 256

// valueCoder turns values into blocks and back, for one goroutine. What it gives holds until its next call.
type valueCoder struct {
	block           []byte
	palette, values []uint64
	indices         [blockItems]uint16
}

func (c *valueCoder) encode(values []uint64) []byte {
	c.findPalette(values)
	indices := c.indices[:len(values)]
	block := binary.LittleEndian.AppendUint16(c.block[:0], uint16(len(c.palette)))
	if len(c.palette) > smallPalette {
		for _, index := range indices {
			block = binary.LittleEndian.AppendUint16(block, index)
		}
	} else {
		for _, index := range indices {
			block = append(block, byte(index))
		}
	}
	for _, value := range c.palette {
		block = binary.LittleEndian.AppendUint64(block, value)
	}
	c.block = block
	return block
}

// findPalette lists the distinct values, and sets the index of each value among them.
func (c *valueCoder) findPalette(values []uint64) {
	const slotBits = 11             // twice as many slots as a block has values
	var slots [1 << slotBits]uint16 // each is an index in the palette plus 1, or 0
	palette := c.palette[:0]
	for i, value := range values {
		at := (value ^ value>>29) * hashMultiplier >> (64 - slotBits)
		for slots[at] != 0 && palette[slots[at]-1] != value {
			at = (at + 1) % uint64(len(slots))
		}
		if slots[at] == 0 {
			palette = append(palette, value)
			slots[at] = uint16(len(palette))
		}
		c.indices[i] = slots[at] - 1
	}
	c.palette = palette
}

func (c *valueCoder) decode(block []byte) []uint64 {
	palette := resized(&c.palette, int(binary.LittleEndian.Uint16(block)))
	paletteAt := len(block) - wordBytes*len(palette)
	for i := range palette {
		palette[i] = binary.LittleEndian.Uint64(block[paletteAt+wordBytes*i:])
	}
	indices := block[countBytes:paletteAt]
	if len(palette) > smallPalette {
		values := resized(&c.values, len(indices)/2)
		for i := range values {
			values[i] = palette[binary.LittleEndian.Uint16(indices[2*i:])]
		}
		return values
	}
	values := resized(&c.values, len(indices))
	for i, index := range indices {
		values[i] = palette[index]
	}
	return values
}

// pieces reads and writes the keys and values in a store, for one goroutine.
// It can read one piece while it writes another.
type pieces struct {
	store                  Store
	reader                 blockReader
	writer                 blockWriter
	keyEncoder, keyDecoder keyCoder
	valueCoder             valueCoder
}

// writeKeys makes a piece of sorted keys.
func (p *pieces) writeKeys(name string, keys []uint64, width int) (*ref, error) {
	return p.writer.write(p.store, name, width, func() error {
		_, err := p.addKeys(keys, width)
		return err
	})
}

// writeValues makes a piece of values.
func (p *pieces) writeValues(name string, values []uint64) (*ref, error) {
	return p.writer.write(p.store, name, 0, func() error {
		for some := range slices.Chunk(values, blockItems) {
			if err := p.writer.add(nil, p.valueCoder.encode(some)); err != nil {
				return err
			}
		}
		return nil
	})
}

// eachValues visits the values in some blocks of a piece, a block at a time.
func (p *pieces) eachValues(piece *ref, blocks blockRange, visit func(values []uint64) error) error {
	return p.reader.read(p.store, piece, func() error {
		return p.reader.each(blocks, func(_ []uint64, block []byte) error { return visit(p.valueCoder.decode(block)) })
	})
}
