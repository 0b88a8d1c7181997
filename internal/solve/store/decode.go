package store

import (
	"encoding/binary"
	"math/big"
	"sort"

	"github.com/grundy-dev/grundy/internal/game"
)

// decodedBlock is the positions of a block, in order, and their values.
type decodedBlock struct {
	source  *block
	words   []int64 // of all the positions, one after another
	starts  []int32 // where each position starts in words, and then where the last one ends
	indices []int32 // by position, into values
	values  []game.Value
}

func (d *decodedBlock) position(i int) game.Position { return d.words[d.starts[i]:d.starts[i+1]] }

func (d *decodedBlock) find(p game.Position) (game.Value, bool) {
	at, found := sort.Find(len(d.indices), func(i int) int { return game.Order(p, d.position(i)) })
	if !found {
		return game.Value{}, false
	}
	return d.values[d.indices[at]], true
}

// decode reads an unpacked block, and reports whether it could. A checksum does not show that a file was written by
// Grundy, so no bytes may make it panic.
func decode(data []byte) (*decodedBlock, bool) {
	whole := stream{data: data}
	var in [streamCount]stream
	for i := range in {
		in[i].data = whole.bytes()
	}
	d := new(decodedBlock)
	if whole.failed || !d.readValues(&in[values]) || !d.readPositions(&in) {
		return nil, false
	}
	for _, s := range in {
		if s.failed {
			return nil, false
		}
	}
	return d, true
}

// readValues reads the distinct values, and reports whether they make sense.
func (d *decodedBlock) readValues(s *stream) bool {
	for len(s.data) > 0 {
		outcome := s.next()
		v := game.Value{Outcome: game.Outcome(outcome) - valueOffset}
		v.Grundy = int64(s.next()) - valueOffset
		v.Remoteness = int64(s.next()) - valueOffset
		score := s.bytes()
		if s.failed || outcome > uint64(game.Win+valueOffset) || min(v.Grundy, v.Remoteness) < game.None {
			return false
		}
		if len(score) > 0 {
			v.Score = new(big.Int)
			if _, isNumber := v.Score.SetString(string(score), 10); !isNumber {
				return false
			}
		}
		d.values = append(d.values, v)
	}
	return true
}

// readPositions reads the positions and the indices of their values, and reports whether they make sense.
func (d *decodedBlock) readPositions(in *[streamCount]stream) bool {
	const usualWords = 2                                   // in a position
	expected := min(len(in[changes].data), blockPositions) // a change mostly takes one byte
	d.words = make([]int64, 0, usualWords*expected)
	d.starts = make([]int32, 1, expected+1)
	d.indices = make([]int32, 0, expected)

	var previous []int64
	for len(in[changes].data) > 0 {
		change := in[changes].next()
		index := in[indices].next()
		start := len(d.words)
		isFull := start > blockWords || len(d.indices) == blockPositions
		if isFull || change > uint64(len(previous)) || index >= uint64(len(d.values)) {
			return false
		}
		if change == 0 {
			for length := in[rests].next(); length > 0 && !in[rests].failed; length-- {
				d.words = append(d.words, int64(in[rests].next()))
			}
		} else {
			d.words = append(d.words, previous...)
			p, at := d.words[start:], change-1
			p[at] += int64(in[rises].next())
			for i := range p[:at] {
				p[i] ^= int64(in[rests].next())
			}
		}
		previous = d.words[start:]
		d.starts = append(d.starts, int32(len(d.words)))
		d.indices = append(d.indices, int32(index))
	}
	return true
}

// stream reads varints. A read that fails gives 0 and sets failed, so a caller need look only once, at the end.
type stream struct {
	data   []byte
	failed bool
}

// varintContinues is set in each byte of a varint but the last.
const varintContinues = 0x80

func (s *stream) next() uint64 {
	if len(s.data) > 0 && s.data[0] < varintContinues { // nearly all take one byte
		n := s.data[0]
		s.data = s.data[1:]
		return uint64(n)
	}
	n, size := binary.Uvarint(s.data)
	if size <= 0 {
		s.failed = true
		return 0
	}
	s.data = s.data[size:]
	return n
}

// bytes reads a length, and then so many bytes.
func (s *stream) bytes() []byte {
	size := s.next()
	if s.failed || size > uint64(len(s.data)) {
		s.failed = true
		return nil
	}
	data := s.data[:size]
	s.data = s.data[size:]
	return data
}
