package store

import (
	"github.com/klauspost/compress/zstd"

	"github.com/grundy-dev/grundy/internal/game"
)

// A block is streams of varints, each behind its length in bytes. Like numbers pack better together.
// The first stream has two numbers: the form of the positions, and that of the values. The streams of the positions
// follow, and then those of the values. Version 1 has no first stream, and both its forms are 0.

// The forms of positions.
const (
	asDifferences = iota // differences.go
	asKeys               // keys.go
)

// The forms of values, which are both in values.go.
const (
	asIndices = iota
	asColumns
)

// blockEncoder encodes one block after another, in the same memory.
type blockEncoder struct {
	gatheredBlock
	packer         *zstd.Encoder
	entries, spare []entry
}

// encode gives the packed bytes of the block that has been gathered. It may change the order of its indices.
func (e *blockEncoder) encode() []byte {
	var forms stream
	var positions []stream
	if plan, fits := planKeys(&e.positions); fits {
		forms.put(asKeys)
		positions = e.writeKeys(plan)
	} else {
		forms.put(asDifferences)
		positions = writeDifferences(&e.positions)
	}
	valueForm, values := e.packValues()
	forms.put(valueForm)

	packed := e.pack(nil, forms)
	packed = e.pack(packed, positions...)
	return append(packed, values...)
}

// packValues packs the values in the form that is smaller.
func (e *blockEncoder) packValues() (form uint64, packed []byte) {
	packed = e.pack(nil, writeIndices(e.indices, e.values)...)
	if !suitColumns(e.values) {
		return asIndices, packed
	}
	if columns := e.pack(nil, writeColumns(e.indices, e.values)...); len(columns) < len(packed) {
		return asColumns, columns
	}
	return asIndices, packed
}

// pack appends each stream as a Zstandard frame of its own, so that each gets a code that fits its own numbers.
// The frames unpack as one text.
func (e *blockEncoder) pack(packed []byte, streams ...stream) []byte {
	for _, s := range streams {
		var frame stream
		frame.putBytes(s.data)
		packed = e.packer.EncodeAll(frame.data, packed)
	}
	return packed
}

// decodedBlock is the positions of a block, and their values.
type decodedBlock struct {
	positions positionIndex
	valueAt   func(place int) game.Value
}

// positionIndex is the positions of a block, in the order in which it has their values.
type positionIndex interface {
	count() int
	placeOf(game.Position) (place int, found bool)
}

func (d *decodedBlock) find(p game.Position) (game.Value, bool) {
	place, found := d.positions.placeOf(p)
	if !found {
		return game.Value{}, false
	}
	return d.valueAt(place), true
}

// decode reads an unpacked block, and reports whether it could. A checksum does not show that a file was written by
// Grundy, so no bytes may make it panic.
func decode(data []byte, version uint32) (*decodedBlock, bool) {
	whole := &stream{data: data}
	var positionForm, valueForm uint64
	if version > firstVersion {
		forms := whole.inner()
		positionForm, valueForm = forms.next(), forms.next()
		if !forms.isSpent() {
			return nil, false
		}
	}
	d := new(decodedBlock)
	ok := false
	switch positionForm {
	case asDifferences:
		d.positions, ok = readDifferences(whole)
	case asKeys:
		d.positions, ok = readKeys(whole)
	}
	if !ok {
		return nil, false
	}
	switch valueForm {
	case asIndices:
		d.valueAt, ok = readIndices(whole, d.positions.count())
	case asColumns:
		d.valueAt, ok = readColumns(whole, d.positions.count())
	default:
		ok = false
	}
	return d, ok && whole.isSpent()
}
