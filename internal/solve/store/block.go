package store

import (
	"encoding/binary"

	"github.com/grundy-dev/grundy/internal/game"
)

// A block is five streams of unsigned varints, each behind its length in bytes. Like numbers pack better together.
//
// game.Order compares the last words first, so a position mostly ends as the one before it does. It is written as the
// difference. For example:
//
//	position    changes   rises   rests
//	7 1 4       0                 3 7 1 4    the first, or of a new length: the length, and all the words
//	9 1 4       1         2                  the first word has risen by 2
//	8 2 4       2         1       1          the second has risen by 1, and the first is 9 xor 1
const (
	changes = iota // for each position, 0, or 1 + the index of its last word that differs from the position before
	rises          // by how much that word is greater
	rests          // the words before that one, each xor the same word of the position before
	indices        // for each position, which of the values it has
	values         // each distinct value: its outcome, Grundy value and remoteness, and its score as text
	streamCount
)

// valueOffset is added to an outcome, a Grundy value and a remoteness, whose least values are all -1.
const valueOffset = 1

// A block ends when it has so many positions, or so many words.
const (
	blockPositions = 1 << 16
	blockWords     = 1 << 18
)

// blockEncoder gathers one block.
type blockEncoder struct {
	streams      [streamCount][]byte
	previous     game.Position
	positions    int
	words        int
	valueIndices map[valueKey]uint64
}

// valueKey is what is stored of a game.Value, in a form that can be the key of a map.
type valueKey struct {
	outcome            game.Outcome
	grundy, remoteness int64
	score              string // in decimal, or empty if there is none
}

func newBlockEncoder() *blockEncoder { return &blockEncoder{valueIndices: map[valueKey]uint64{}} }

func (e *blockEncoder) isFull() bool { return e.positions == blockPositions || e.words >= blockWords }

func (e *blockEncoder) put(stream int, n uint64) {
	e.streams[stream] = binary.AppendUvarint(e.streams[stream], n)
}

// add takes a position that comes after the previous one in game.Order.
func (e *blockEncoder) add(p game.Position, v game.Value) {
	if e.positions == 0 || len(p) != len(e.previous) {
		e.putWhole(p)
	} else {
		e.putDifference(p)
	}
	e.previous = append(e.previous[:0], p...)
	e.positions++
	e.words += len(p)

	key := valueKey{outcome: v.Outcome, grundy: v.Grundy, remoteness: v.Remoteness}
	if v.Score != nil {
		key.score = v.Score.String()
	}
	index, found := e.valueIndices[key]
	if !found {
		index = e.addValue(key)
	}
	e.put(indices, index)
}

func (e *blockEncoder) putWhole(p game.Position) {
	e.put(changes, 0)
	e.put(rests, uint64(len(p)))
	for _, word := range p {
		e.put(rests, uint64(word))
	}
}

func (e *blockEncoder) putDifference(p game.Position) {
	at := len(p) - 1
	for p[at] == e.previous[at] {
		at--
	}
	e.put(changes, uint64(at+1))
	e.put(rises, uint64(p[at]-e.previous[at]))
	for i, word := range p[:at] {
		e.put(rests, uint64(word^e.previous[i]))
	}
}

// addValue writes a value that the block has not had, and gives its index.
func (e *blockEncoder) addValue(v valueKey) uint64 {
	e.put(values, uint64(v.outcome+valueOffset))
	e.put(values, uint64(v.grundy+valueOffset))
	e.put(values, uint64(v.remoteness+valueOffset))
	e.put(values, uint64(len(v.score)))
	e.streams[values] = append(e.streams[values], v.score...)

	index := uint64(len(e.valueIndices))
	e.valueIndices[v] = index
	return index
}
