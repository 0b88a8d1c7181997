package table

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// A resize gives a table more slots for the same keys. Keys keep their order in a larger table, which has two uses.
// The old pages go back to the system as the new ones are written, so the two tables are never both whole.
// And each of several goroutines can move a share of the old table to the same share of the new.

// inShares runs work for each share of a table at once, and waits for them all.
func inShares(shares int, work func(index int)) {
	var others sync.WaitGroup
	for index := 1; index < shares; index++ {
		others.Go(func() { work(index) })
	}
	work(0)
	others.Wait()
}

// sharesFor says how many goroutines a pass over the table is worth.
func (t *Table) sharesFor(needs *Needs) int {
	const leastWords = 1 << 15
	return max(min(needs.Workers, len(t.cells)/leastWords), 1)
}

// span is some words, from one index up to another.
type span struct{ from, to uint64 }

// share gives one of some even shares of the table. Each starts with a bucket, and so with a slot of any size.
func (t *Table) share(index, shares int) span {
	words := uint64(len(t.cells))
	buckets := (words + bucketSlots - 1) / bucketSlots
	start := func(index int) uint64 { return min(buckets*uint64(index)/uint64(shares)*bucketSlots, words) }
	return span{start(index), start(index + 1)}
}

// resize is Reshape to a table with the same keys, of which there are so many, and more slots.
func (t *Table) resize(needs *Needs, count int64) (next *Table, filled int64, err error) {
	next = &Table{layout: t.layout, arena: t.arena, palette: t.palette, rowWords: t.rowWords}
	next.setSlots(max(count+needs.More, t.Capacity()))
	if err := next.allocate(needs.Budget); err != nil {
		return nil, 0, err
	}
	var counts []uint8
	if t.isNarrow() {
		counts, err = offheap.Make[uint8](needs.Budget, int(next.slots/bucketSlots))
		defer offheap.Free(needs.Budget, counts)
	}
	// The references' keys are read first, since the old slots do not outlast the copy.
	var keys []uint64
	defer func() { offheap.Free(needs.Budget, keys) }()
	needs.EachReference(func(reference *uint64) {
		if err == nil {
			keys, err = offheap.Append(needs.Budget, keys, t.keyOf(*reference))
		}
	})
	if err != nil {
		next.freeSlots(needs.Budget)
		return nil, 0, err
	}
	filled = t.drainInto(next, t.sharesFor(needs), counts)

	at := 0
	needs.EachReference(func(reference *uint64) {
		if at%prefetched == 0 {
			offheap.Prefetch(next.cells, keys[at:min(at+prefetched, len(keys))])
		}
		*reference = next.claimKey(nil, keys[at]) // the key is there, so no inserter is needed
		at++
	})
	t.freeSlots(needs.Budget)
	return next, filled, nil
}

// drain is one goroutine's share of moving the slots.
type drain struct {
	old, next *Table
	own       span     // of next, where no other goroutine writes
	strays    []uint64 // the slots that belong outside it, each followed by its row
	moved     int64

	// For a narrow table. filled counts the slots in use in each bucket of own, since to seek a free one would take
	// a branch that cannot be foreseen.
	filled []uint8
	inUse  [drainWords]uint16
}

// drainWords is how much of the old table is taken at a time.
const drainWords = 1 << 12

// drainInto moves the slots, and counts those in use. For a narrow table, counts has a 0 for each new bucket.
func (t *Table) drainInto(next *Table, shares int, counts []uint8) (filled int64) {
	drains := make([]*drain, shares)
	inShares(shares, func(index int) {
		d := &drain{old: t, next: next, own: next.share(index, shares)}
		if t.isNarrow() {
			d.filled = counts[d.own.from/bucketSlots : d.own.to/bucketSlots]
		}
		d.moveShare(t.share(index, shares))
		drains[index] = d
	})
	var in Inserter
	slotWords := int(t.slotWords())
	for _, d := range drains {
		filled += d.moved
		for stray := range slices.Chunk(d.strays, slotWords+t.rowWords) {
			key := stray[0]
			if t.isNarrow() {
				key &^= codeMask
			}
			reference := next.claimKey(&in, key)
			next.cells[reference>>1] = stray[slotWords-1]
			copy(next.row(reference), stray[slotWords:])
		}
	}
	return filled + in.Added
}

func (d *drain) moveShare(share span) {
	const forgetEvery = 1 << 19 // words
	old := d.old
	for from := share.from; from < share.to; from += drainWords {
		to := min(from+drainWords, share.to)
		if old.isNarrow() {
			d.moveNarrow(span{from, to})
		} else {
			d.movePairs(old.cells[from:to])
		}
		if (to-share.from)%forgetEvery == 0 {
			offheap.Forget(old.cells, int(share.from), int(to))
			offheap.Forget(old.rows, int(share.from)*old.rowWords, int(to)*old.rowWords)
		}
	}
}

// movePairs moves some slots of two words.
func (d *drain) movePairs(old []uint64) {
	cells := d.next.cells[:d.own.to]
	for ; len(old) >= 2; old = old[2:] {
		key, cell := old[0], old[1]
		if key == 0 {
			continue
		}
		at := d.next.home(key)
		for d.own.from <= at && at < d.own.to && cells[at] != 0 {
			at += 2
		}
		if at < d.own.from || at >= d.own.to {
			d.strays = append(d.strays, key, cell)
			continue
		}
		cells[at], cells[at+1] = key, cell
		d.moved++
	}
}

// moveNarrow moves some narrow slots, with their rows.
func (d *drain) moveNarrow(some span) {
	// The slots in use are first listed, with no branch.
	old := d.old.cells[some.from:some.to]
	count := 0
	for i, slot := range old {
		d.inUse[count] = uint16(i)
		count += oneUnlessZero(slot)
	}
	own := d.next.cells[d.own.from:d.own.to]
	buckets, firstBucket := d.next.slots/bucketSlots, d.own.from/bucketSlots
	for _, i := range d.inUse[:count] {
		slot := old[i]
		reference := (some.from + uint64(i)) << 1
		bucket, _ := bits.Mul64(slot&^codeMask, buckets)
		bucket -= firstBucket // one before the share wraps round, so a single test finds both ends
		for bucket < uint64(len(d.filled)) && d.filled[bucket] == bucketSlots {
			bucket++
		}
		if bucket >= uint64(len(d.filled)) {
			d.strays = append(d.strays, slot)
			d.strays = append(d.strays, d.old.row(reference)...)
			continue
		}
		at := bucket*bucketSlots + uint64(d.filled[bucket])
		own[at] = slot
		if d.old.isLong() {
			copy(d.next.row((d.own.from+at)<<1), d.old.row(reference))
		}
		d.filled[bucket]++
		d.moved++
	}
}
