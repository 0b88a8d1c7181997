package table

import (
	"math/bits"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// hashAt is where the hash starts in a wide key.
const hashAt = 32

// mixWords hashes a position.
func mixWords(p game.Position) uint64 {
	hash := uint64(len(p)) * mixSecond
	for _, word := range p {
		high, low := bits.Mul64(hash^uint64(word)^unmixFirst, mixFirst)
		hash = high ^ low
	}
	return hash
}

// hashOf gives a wide key without its place. It is never 0, which is an empty slot.
func hashOf(p game.Position) uint64 { return (mixWords(p)*mixSecond>>hashAt | 1) << hashAt }

// claimWide is claim for a wide table. The record is written before its key is, so whoever sees the key can read it.
func (t *Table) claimWide(in *Inserter, p game.Position, hash uint64) (uint64, Refusal) {
	for at := t.home(hash); ; {
		found := atomic.LoadUint64(&t.cells[at])
		switch {
		case (found^hash)>>hashAt == 0 && t.arena.holds(&in.writer, uint32(found), p):
			return referenceTo(at), Accepted
		case found != 0:
			at = t.after(at)
		default:
			record := in.writer.encode(p)
			place, ok := t.arena.write(&in.writer, record)
			if !ok {
				return 0, ArenaFull
			}
			if atomic.CompareAndSwapUint64(&t.cells[at], 0, hash|uint64(place)) {
				in.writer.keep(record)
				in.Added++
				return referenceTo(at), Accepted
			}
		}
	}
}

// lookUpWide is lookUp for a wide table, where the batch has hashes for numbers. To find a position takes two waits
// for memory, for its slot and then for its record. So each is begun for many positions at a time.
func (t *Table) lookUpWide(in *Inserter, b *Batch, unsolved []uint32) (count int, refusal Refusal) {
	hashes := b.numbers
	for from := 0; from < len(hashes); from += prefetched {
		to := min(from+prefetched, len(hashes))
		offheap.Prefetch(t.cells, hashes[to:min(to+prefetched, len(hashes))])
		b.touched |= t.touchRecords(hashes[from:to])
		for i := from; i < to; i++ {
			part := b.parts[i]
			reference, refusal := t.claimWide(in, b.words[part.from:part.to], hashes[i])
			if refusal != Accepted {
				return 0, refusal
			}
			entry := t.entry(reference)
			hashes[i] = entry
			unsolved[count] = uint32(i)
			count += oneIfReference(entry)
		}
	}
	return count, Accepted
}

// touchRecords reads a byte of the records that some hashes are likely to have. It has no branch that would keep the
// reads from overlapping. An empty slot gives place 0, which is never written.
func (t *Table) touchRecords(hashes []uint64) (union byte) {
	if len(t.arena.bytes) == 0 {
		return 0
	}
	for _, hash := range hashes {
		at := t.home(hash)
		first, second := atomic.LoadUint64(&t.cells[at]), atomic.LoadUint64(&t.cells[t.after(at)])
		differs := uint64(-int64((first^hash)>>hashAt) >> 63) // all ones or 0
		union |= t.arena.record(uint32(first&^differs | second&differs))[0]
	}
	return union
}
