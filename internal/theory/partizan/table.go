package partizan

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// table holds each position that a search has met, with its value. The records lie one after another:
//
//	mark (4 bytes)   length of the key (varint)   key: a varint for each word
//
// An entry is the offset of a record.
type table struct {
	budget  *offheap.Budget
	records []byte
	// slots is a hash table with linear probing. A slot is 0, or the top bits of a hash above an entry plus one.
	slots []uint64
	count int
	seed  maphash.Seed
	key   []byte // the memory of the latest key
}

type entry uint64

// A record's mark is one of these, or else the id of its value.
const (
	unsolved uint32 = 0
	onPath   uint32 = math.MaxUint32 // the search has entered it, and has not yet come back
)

const (
	markBytes = 4
	entryBits = 40
	entryMask = 1<<entryBits - 1
)

func newTable(budget *offheap.Budget) *table { return &table{budget: budget, seed: maphash.MakeSeed()} }

func (t *table) close() {
	offheap.Free(t.budget, t.records)
	offheap.Free(t.budget, t.slots)
	t.records, t.slots = nil, nil
}

func (t *table) mark(e entry) uint32 { return binary.LittleEndian.Uint32(t.records[e:]) }

func (t *table) setMark(e entry, mark uint32) { binary.LittleEndian.PutUint32(t.records[e:], mark) }

// keyAt gives the bytes of a record's key, and the entry that follows it.
func (t *table) keyAt(e entry) (key []byte, next entry) {
	length, size := binary.Uvarint(t.records[e+markBytes:])
	start := e + markBytes + entry(size)
	next = start + entry(length)
	return t.records[start:next], next
}

// entries goes through them all, oldest first.
func (t *table) entries(yield func(entry) bool) {
	for e := entry(0); e < entry(len(t.records)) && yield(e); {
		_, e = t.keyAt(e)
	}
}

// position reads that of an entry into the memory of into.
func (t *table) position(into game.Position, e entry) game.Position {
	into = into[:0]
	key, _ := t.keyAt(e)
	for len(key) > 0 {
		word, size := binary.Varint(key)
		into = append(into, word)
		key = key[size:]
	}
	return into
}

// find gives the entry of a position. It adds one, unsolved, if there is none.
func (t *table) find(p game.Position) (entry, error) {
	if 4*t.count >= 3*len(t.slots) { // at most three quarters are taken
		if err := t.grow(); err != nil {
			return 0, err
		}
	}
	key := t.key[:0]
	for _, word := range p {
		key = binary.AppendVarint(key, word)
	}
	t.key = key
	hash := maphash.Bytes(t.seed, key)
	last := uint64(len(t.slots) - 1)
	for i := hash & last; ; i = (i + 1) & last {
		slot := t.slots[i]
		if slot == 0 {
			return t.add(key, hash, &t.slots[i])
		}
		if (slot^hash)&^entryMask != 0 {
			continue
		}
		e := entry(slot&entryMask - 1)
		if held, _ := t.keyAt(e); bytes.Equal(held, key) {
			return e, nil
		}
	}
}

func (t *table) add(key []byte, hash uint64, slot *uint64) (entry, error) {
	e := entry(len(t.records))
	if e >= entryMask {
		return 0, diag.Limitf("the positions take more than 1 TiB").Fixf("take a smaller position")
	}
	records, err := offheap.Grow(t.budget, t.records, markBytes+binary.MaxVarintLen64+len(key))
	if err != nil {
		return 0, err
	}
	records = binary.LittleEndian.AppendUint32(records, unsolved)
	records = binary.AppendUvarint(records, uint64(len(key)))
	t.records = append(records, key...)
	*slot = slotOf(hash, e)
	t.count++
	return e, nil
}

func slotOf(hash uint64, e entry) uint64 { return hash&^entryMask | uint64(e+1) }

// grow doubles the slots.
func (t *table) grow() error {
	const firstSlots = 1 << 8
	slots, err := offheap.Make[uint64](t.budget, max(2*len(t.slots), firstSlots))
	if err != nil {
		return err
	}
	offheap.Free(t.budget, t.slots)
	t.slots = slots
	last := uint64(len(slots) - 1)
	for e := range t.entries {
		key, _ := t.keyAt(e)
		hash := maphash.Bytes(t.seed, key)
		i := hash & last
		for slots[i] != 0 {
			i = (i + 1) & last
		}
		slots[i] = slotOf(hash, e)
	}
	return nil
}
