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

// mostRawWords is the length of the longest position whose words are kept as they are. A short position is wide because
// its words are large, so varints would save little, and take long to compare.
const mostRawWords = 4

// arena holds the positions that are too wide to number, each as a record. That starts with a varint, its head.
// A head of up to mostRawWords is the count of the words, which follow in 8 bytes each. Any other head is
// mostRawWords more than the count of bytes that follow, which hold the words as varints.
// An arena moves only while workers are paused.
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
	if len(p) <= mostRawWords {
		record := append(w.scratch[:0], byte(len(p)))
		for _, word := range p {
			record = binary.LittleEndian.AppendUint64(record, uint64(word))
		}
		w.scratch = record
		return record
	}
	// The size is known only after the words, so room is left for the longest, and it goes at the end of that room.
	const head = binary.MaxVarintLen64
	record := append(w.scratch[:0], make([]byte, head)...)
	for _, word := range p {
		record = binary.AppendVarint(record, word)
	}
	var size [head]byte
	start := head - binary.PutUvarint(size[:], uint64(len(record)-head+mostRawWords))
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
		a.taken = max(a.taken, arenaUnit) // place 0 stays free, for touchRecords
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

// record gives the bytes from a place on.
func (a *arena) record(place uint32) []byte { return a.bytes[int(place)*arenaUnit:] }

// holds reports whether a position is at a place. It compares the heads first, so that
// it reads nothing past the record that is there, where another worker may be writing.
func (a *arena) holds(w *arenaWriter, place uint32, p game.Position) bool {
	stored := a.record(place)
	if len(p) > mostRawWords {
		record := w.encode(p)
		head, _ := binary.Uvarint(stored)
		wanted, _ := binary.Uvarint(record)
		return head == wanted && bytes.Equal(stored[:len(record)], record)
	}
	if int(stored[0]) != len(p) {
		return false
	}
	for i, word := range p {
		if rawWord(stored, i) != word {
			return false
		}
	}
	return true
}

func rawWord(record []byte, i int) int64 {
	const wordBytes = 8
	return int64(binary.LittleEndian.Uint64(record[1+i*wordBytes:]))
}

// size gives the bytes of a long record, roughly.
func (a *arena) size(place uint32) uint64 {
	head, _ := binary.Uvarint(a.record(place))
	return head
}

// appendPosition appends the words of a record.
func (a *arena) appendPosition(into game.Position, place uint32) game.Position {
	record := a.record(place)
	head, start := binary.Uvarint(record)
	if head <= mostRawWords {
		for i := range int(head) {
			into = append(into, rawWord(record, i))
		}
		return into
	}
	record = record[start:][:head-mostRawWords]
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
	grown, err := offheap.Grow(budget, a.bytes[:min(a.taken, len(a.bytes))], more)
	a.bytes = grown[:min(uint64(cap(grown)), math.MaxUint32*arenaUnit)]
	return err
}
