package table

import (
	"math/bits"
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
	next = &Table{layout: t.layout, arena: t.arena, palette: t.palette}
	next.setSlots(max(count+needs.More, t.Capacity()))
	next.cells, err = offheap.Make[uint64](needs.Budget, int(next.words()))
	if err != nil {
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
		offheap.Free(needs.Budget, next.cells)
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
	offheap.Free(needs.Budget, t.cells)
	return next, filled, nil
}

// drain is one goroutine's share of moving the slots.
type drain struct {
	next   *Table
	own    span     // of next, where no other goroutine writes
	strays []uint64 // the slots that belong outside it
	moved  int64
	// filled counts the slots in use in each narrow bucket of own. To seek a free one would take a branch that
	// cannot be foreseen.
	filled []uint8
}

// drainInto moves the slots, and counts those in use. For a narrow table, counts has a 0 for each new bucket.
func (t *Table) drainInto(next *Table, shares int, counts []uint8) (filled int64) {
	const forgetEvery = 1 << 18 // words
	drains := make([]drain, shares)
	inShares(shares, func(index int) {
		d := drain{next: next, own: next.share(index, shares)}
		if t.isNarrow() {
			d.filled = counts[d.own.from/bucketSlots : d.own.to/bucketSlots]
		}
		old := t.share(index, shares)
		for from := old.from; from < old.to; from += forgetEvery {
			to := min(from+forgetEvery, old.to)
			if t.isNarrow() {
				d.moveNarrow(t.cells[from:to])
			} else {
				d.movePairs(t.cells[from:to])
			}
			if len(t.cells) > shares*forgetEvery {
				offheap.Forget(t.cells, int(old.from), int(to))
			}
		}
		drains[index] = d
	})
	var in Inserter
	for _, d := range drains {
		filled += d.moved
		for strays := d.strays; len(strays) > 0; strays = strays[t.slotWords():] {
			key := strays[0]
			if t.isNarrow() {
				key &^= codeMask
			}
			next.cells[next.claimKey(&in, key)>>1] = strays[t.slotWords()-1]
		}
	}
	return filled + in.Added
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

// moveNarrow moves some narrow slots.
func (d *drain) moveNarrow(old []uint64) {
	// The slots in use are first brought to the front, with no branch.
	count := 0
	for _, slot := range old {
		old[count] = slot
		if slot != 0 {
			count++
		}
	}
	own := d.next.cells[d.own.from:d.own.to]
	buckets, firstBucket := d.next.slots/bucketSlots, d.own.from/bucketSlots
	for _, slot := range old[:count] {
		bucket, _ := bits.Mul64(slot&^codeMask, buckets)
		bucket -= firstBucket // one before the share wraps round, so a single test finds both ends
		for bucket < uint64(len(d.filled)) && d.filled[bucket] == bucketSlots {
			bucket++
		}
		if bucket >= uint64(len(d.filled)) {
			d.strays = append(d.strays, slot)
			continue
		}
		own[bucket*bucketSlots+uint64(d.filled[bucket])] = slot
		d.filled[bucket]++
		d.moved++
	}
}
