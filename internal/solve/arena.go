package solve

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
	arenaUnit = 4        // records start at multiples of this, so that 32 bits reach 16 GiB
	penBytes  = 16 << 10 // how much of the arena a writer takes at a time
)

// arena holds the positions that are too wide to pack, each as a record: its
// size in bytes, then its words as varints. It moves only while workers are paused.
type arena struct {
	bytes []byte
	mu    sync.Mutex
	taken int
}

// pen is the stretch of an arena that one goroutine writes in, and its scratch space.
type pen struct {
	at, end int
	record  []byte
}

// spell writes a position's record, and returns it.
func (p *pen) spell(position game.Position) []byte {
	const head = binary.MaxVarintLen64
	record := append(p.record[:0], make([]byte, head)...)
	for _, word := range position {
		record = binary.AppendVarint(record, word)
	}
	var size [head]byte
	start := head - binary.PutUvarint(size[:], uint64(len(record)-head))
	copy(record[start:head], size[:])
	p.record = record
	return record[start:]
}

// write copies a record to the pen's place, which moves on only with keep. It
// reports false if the arena is full.
func (a *arena) write(p *pen, record []byte) (place uint32, ok bool) {
	if p.at+len(record) > p.end {
		a.mu.Lock()
		defer a.mu.Unlock()
		size := max(penBytes, (len(record)+arenaUnit-1)&^(arenaUnit-1))
		if a.taken+size > len(a.bytes) {
			return 0, false
		}
		p.at, p.end, a.taken = a.taken, a.taken+size, a.taken+size
	}
	copy(a.bytes[p.at:], record)
	return uint32(p.at / arenaUnit), true
}

func (p *pen) keep(record []byte) { p.at += (len(record) + arenaUnit - 1) &^ (arenaUnit - 1) }

// holds compares the sizes first, so it reads no further than the record that is there.
func (a *arena) holds(place uint32, record []byte) bool {
	stored := a.bytes[int(place)*arenaUnit:]
	size, _ := binary.Uvarint(stored)
	wanted, _ := binary.Uvarint(record)
	return size == wanted && bytes.Equal(stored[:len(record)], record)
}

// size gives the bytes of a record.
func (a *arena) size(place uint32) uint64 {
	size, _ := binary.Uvarint(a.bytes[int(place)*arenaUnit:])
	return size
}

func (a *arena) position(into game.Position, place uint32) game.Position {
	record := a.bytes[int(place)*arenaUnit:]
	size, head := binary.Uvarint(record)
	into = into[:0]
	for record = record[head : head+int(size)]; len(record) > 0; {
		word, length := binary.Varint(record)
		into, record = append(into, word), record[length:]
	}
	return into
}

// reserve makes room for a record of some size, and more.
func (a *arena) reserve(budget *offheap.Budget, size int) error {
	if uint64(a.taken+size+2*penBytes)/arenaUnit >= math.MaxUint32 {
		return diag.Limitf("the positions take more than 16 GiB, which is the most that a table holds").Fixf("write a position in fewer numbers, or take a smaller one")
	}
	grown, err := offheap.Grow(budget, a.bytes[:a.taken], size+2*penBytes)
	a.bytes = grown[:min(uint64(cap(grown)), math.MaxUint32*arenaUnit)]
	return err
}
