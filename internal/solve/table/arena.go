package table

import (
	"bytes"
	"encoding/binary"
	"math"
	"sync"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

const (
	arenaUnit    = 4        // records start at multiples of this, so that a place of 32 bits reaches 16 GiB
	stretchBytes = 16 << 10 // how much of the arena a writer takes at a time
)

// arena holds the positions that are too wide to number, each as a record: its
// size in bytes, then its words as varints. It moves only while workers are paused.
type arena struct {
	bytes []byte
	mu    sync.Mutex
	taken int // bytes that have been given to writers
}

// arenaWriter is one goroutine's own stretch of an arena, in which it writes without a lock.
type arenaWriter struct {
	at, end int
	scratch []byte // holds the record that was encoded last
}

func roundUpToUnit(size int) int { return (size + arenaUnit - 1) &^ (arenaUnit - 1) }

// encode gives a position's record, which holds until the next call.
func (w *arenaWriter) encode(p game.Position) []byte {
	// The size is known only after the words, so room is left for the longest, and it goes at the end of that room.
	const head = binary.MaxVarintLen64
	record := append(w.scratch[:0], make([]byte, head)...)
	for _, word := range p {
		record = binary.AppendVarint(record, word)
	}
	var size [head]byte
	start := head - binary.PutUvarint(size[:], uint64(len(record)-head))
	copy(record[start:head], size[:])
	w.scratch = record
	return record[start:]
}

// write copies a record to the writer's place, where the next will overwrite it unless keep is called.
// It reports false if the arena is full.
func (a *arena) write(w *arenaWriter, record []byte) (place uint32, ok bool) {
	if w.at+len(record) > w.end {
		a.mu.Lock()
		defer a.mu.Unlock()
		size := max(stretchBytes, roundUpToUnit(len(record)))
		if a.taken+size > len(a.bytes) {
			return 0, false
		}
		w.at = a.taken
		a.taken += size
		w.end = a.taken
	}
	copy(a.bytes[w.at:], record)
	return uint32(w.at / arenaUnit), true
}

// keep moves past the record that was just written.
func (w *arenaWriter) keep(record []byte) { w.at += roundUpToUnit(len(record)) }

// holds reports whether a record is at a place. It compares the sizes first, so that
// it reads nothing past the record that is there, where another worker may be writing.
func (a *arena) holds(place uint32, record []byte) bool {
	stored := a.bytes[int(place)*arenaUnit:]
	size, _ := binary.Uvarint(stored)
	wanted, _ := binary.Uvarint(record)
	return size == wanted && bytes.Equal(stored[:len(record)], record)
}

// size gives the bytes of a record's words.
func (a *arena) size(place uint32) uint64 {
	size, _ := binary.Uvarint(a.bytes[int(place)*arenaUnit:])
	return size
}

// appendPosition appends the words of a record.
func (a *arena) appendPosition(into game.Position, place uint32) game.Position {
	record := a.bytes[int(place)*arenaUnit:]
	size, head := binary.Uvarint(record)
	record = record[head : head+int(size)]
	for len(record) > 0 {
		word, length := binary.Varint(record)
		into = append(into, word)
		record = record[length:]
	}
	return into
}

// GrowArena answers ArenaFull: it makes room for the position that an inserter was refused, and for more.
// No other goroutine may be using the table.
func (t *Table) GrowArena(budget *offheap.Budget, refused *Inserter) error {
	a := t.arena
	more := len(refused.writer.scratch) + 2*stretchBytes
	if uint64(a.taken+more)/arenaUnit >= math.MaxUint32 {
		return diag.Limitf("the positions take more than 16 GiB, which is the most that a table holds").
			Fixf("write a position in fewer numbers, or take a smaller one")
	}
	grown, err := offheap.Grow(budget, a.bytes[:a.taken], more)
	a.bytes = grown[:min(uint64(cap(grown)), math.MaxUint32*arenaUnit)]
	return err
}
