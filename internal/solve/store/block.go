package store

import (
	"encoding/binary"
	"math/big"
	"slices"
	"sort"

	"github.com/grundy-dev/grundy/internal/game"
)

// A block is some streams of varints, each behind its length.
const (
	changes = iota // for each position: 0 if its length is new, else 1 + the index of its last word that differs from the one before
	rises          // by how much that word is greater
	rests          // the words before that one, each xor the same word of the position before; after a 0, the length and all words
	indices        // for each position, which of the values it has
	values         // each distinct one
	streams
)

// A block ends at so many positions, or words.
const (
	blockPositions = 1 << 16
	blockWords     = 1 << 18
)

// encoder gathers one block.
type encoder struct {
	streams      [streams][]byte
	last         game.Position
	count, words int
	known        map[valueKey]uint64
}

type valueKey struct {
	outcome            game.Outcome
	grundy, remoteness int64
	score              string
}

func (e *encoder) put(stream int, n uint64) {
	e.streams[stream] = binary.AppendUvarint(e.streams[stream], n)
}

func (e *encoder) add(p game.Position, v game.Value) {
	if e.count == 0 || len(p) != len(e.last) {
		e.put(changes, 0)
		e.put(rests, uint64(len(p)))
		for _, word := range p {
			e.put(rests, uint64(word))
		}
	} else {
		at := len(p) - 1
		for p[at] == e.last[at] {
			at--
		}
		e.put(changes, uint64(at+1))
		e.put(rises, uint64(p[at]-e.last[at]))
		for i, word := range p[:at] {
			e.put(rests, uint64(word^e.last[i]))
		}
	}
	key := valueKey{outcome: v.Outcome, grundy: v.Grundy, remoteness: v.Remoteness}
	if v.Score != nil {
		key.score = v.Score.String()
	}
	index, found := e.known[key]
	if !found {
		index, e.known[key] = uint64(len(e.known)), uint64(len(e.known))
		for _, n := range []int64{int64(v.Outcome) + 1, v.Grundy + 1, v.Remoteness + 1, int64(len(key.score))} {
			e.put(values, uint64(n))
		}
		e.streams[values] = append(e.streams[values], key.score...)
	}
	e.put(indices, index)
	e.last, e.count, e.words = append(e.last[:0], p...), e.count+1, e.words+len(p)
}

// loaded is a block that has been read.
type loaded struct {
	block   *block
	words   []int64
	ends    []int32
	indices []int32
	values  []game.Value
}

func (l *loaded) position(i int) game.Position { return l.words[l.ends[i]:l.ends[i+1]] }

func (l *loaded) find(p game.Position) (game.Value, bool) {
	if at, found := sort.Find(len(l.indices), func(i int) int { return game.Order(p, l.position(i)) }); found {
		return l.values[l.indices[at]], true
	}
	return game.Value{}, false
}

// stream reads varints. Once it has failed it gives zeros.
type stream struct {
	data   []byte
	failed bool
}

func (s *stream) next() uint64 {
	if len(s.data) > 0 && s.data[0] < 0x80 {
		n := s.data[0]
		s.data = s.data[1:]
		return uint64(n)
	}
	n, size := binary.Uvarint(s.data)
	s.data, s.failed = s.data[max(size, 0):], s.failed || size <= 0
	return n
}

func (s *stream) bytes() (data []byte) {
	size := s.next()
	if s.failed = s.failed || size > uint64(len(s.data)); !s.failed {
		data, s.data = s.data[:size], s.data[size:]
	}
	return data
}

func decode(data []byte) (l *loaded, ok bool) {
	all, in := stream{data: data}, [streams]stream{}
	for i := range in {
		in[i].data = all.bytes()
	}
	count := min(len(in[changes].data), blockPositions)
	l = &loaded{words: make([]int64, 0, 2*count), ends: make([]int32, 1, count+1), indices: make([]int32, 0, count)}
	for s := &in[values]; len(s.data) > 0; {
		v := game.Value{Outcome: game.Outcome(min(s.next(), 3)) - 1, Grundy: int64(s.next()) - 1, Remoteness: int64(s.next()) - 1}
		if score := s.bytes(); len(score) > 0 {
			v.Score, ok = new(big.Int).SetString(string(score), 10)
			s.failed = s.failed || !ok
		}
		if l.values = append(l.values, v); s.failed || v.Outcome > game.Win || min(v.Grundy, v.Remoteness) < game.None {
			return nil, false
		}
	}
	for before := 0; len(in[changes].data) > 0; {
		at, start, index := in[changes].next(), len(l.words), in[indices].next()
		if at > uint64(start-before) || start > blockWords || index >= uint64(len(l.values)) || len(l.indices) == blockPositions {
			return nil, false
		} else if at == 0 {
			for length := in[rests].next(); length > 0 && !in[rests].failed; length-- {
				l.words = append(l.words, int64(in[rests].next()))
			}
		} else {
			l.words = append(l.words, l.words[before:]...)
			p := l.words[start:]
			p[at-1] += int64(in[rises].next())
			for i := range p[:at-1] {
				p[i] ^= int64(in[rests].next())
			}
		}
		before, l.ends, l.indices = start, append(l.ends, int32(len(l.words))), append(l.indices, int32(index))
	}
	return l, !all.failed && !slices.ContainsFunc(in[:], func(s stream) bool { return s.failed })
}
