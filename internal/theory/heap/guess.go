package heap

import (
	"math/bits"
	"slices"
)

// The guess for a heap is the least common value that is not an option of it. A block's guesses take two passes.
//
// The first finds the splits whose parts are both from before the block, for all of its heaps at once. It fills a row
// for each common value, with a bit for each heap. The second goes heap by heap. It reads the heap's column of those
// rows, whose lowest 0 is the guess, unless a part in the block itself leads there.
//
//	             heaps of the block
//	common[0]    1 1 0 1 1 ...
//	common[1]    0 1 1 1 0 ...
//	common[2]    1 0 1 1 1 ...

// guessEpoch appends the guesses of an epoch, toward so many values in all. It stops early as guessBlock does.
func (p *sparse) guessEpoch(values []uint16, count int) (_ []uint16, outgrown bool) {
	for blocks := 0; blocks < p.epochBlocks && len(values) < count && !outgrown; blocks++ {
		values, outgrown = p.guessBlock(values, count)
	}
	return values, outgrown
}

// guessBlock appends guesses to the end of a block. It stops early at a heap that has every common value as an option,
// and reports that the values have outgrown the plan.
func (p *sparse) guessBlock(values []uint16, count int) (_ []uint16, outgrown bool) {
	known := len(values)
	start := roundDownToByte(known)
	end := min(start+blockHeaps, count)
	p.fillRows(values, start)

	// With a near table, the first rows of a column are complete: no move is missing from them.
	completeRows := 0
	if p.near != nil {
		completeRows = min(nearValues, len(p.rowProbes))
	}
	var near options             // for the group of heaps that n is in
	offsets := p.nearOffsets[:0] // for each guess in this block, where heap start would be in its near line

	// This loop runs once for every heap, so its common path is written out, and not cut into calls.
	for n := known; n < end; n++ {
		i := n - start
		column := i % wordBits
		if n == known || column == 0 {
			p.fillColumns(i / wordBits)
		}
		if p.near != nil {
			// A new group takes in every guess so far. Within a group, only the last guess is new.
			if i%len(near) == 0 {
				near = options{}
				orOptions(p.near, i, offsets, &near)
			} else if n > known {
				firstOfGroup := i &^ (len(near) - 1)
				orOptions(p.near, firstOfGroup, offsets[len(offsets)-1:], &near)
			}
			recent := near[i%len(near)]
			for _, take := range p.Leaves[1] {
				recent |= 1 << p.rowOf[values[n-take]] // a row past the first nearValues is shifted out
			}
			p.columns[0][column] |= uint64(recent)
		}

		var guess uint16
		if least := bits.TrailingZeros64(^p.columns[0][column]); least < completeRows {
			guess = p.common[least]
		} else {
			guess, outgrown = p.leastCommon(values, n, known, column)
			if outgrown {
				break
			}
		}

		if p.near != nil {
			offsets = append(offsets, p.nearLine(guess)-int32(i))
		}
		values = append(values, guess)
		p.noteIfStray(n, guess)
	}
	p.mark(values)
	return values, outgrown
}

// fillRows is the first pass, for the block that begins with heap start.
func (p *sparse) fillRows(values []uint16, start int) {
	for i := range p.rowProbes {
		p.rows[i] = emptyRow()
		orRuns(p.bitmaps, p.byteOf(start), p.rowProbes[i].runs, &p.rows[i])
	}
	p.addStraySplits(values, start)
	p.addDistantSplits(values, start)
	p.dropOldStrays(start)
}

// addStraySplits adds to the rows the splits into a rare part and a stray.
func (p *sparse) addStraySplits(values []uint16, start int) {
	rows, rowOf := p.rows, p.rowOf
	farthest := p.mostTaken()
	if len(p.rare) > 0 {
		farthest += p.rare[len(p.rare)-1]
	}
	firstStray, _ := slices.BinarySearch(p.strays, start-farthest)
	for _, take := range p.Leaves[2] {
		// The larger the stray, the smaller the first rare part with which it reaches the block.
		firstRare := len(p.rare)
		for _, stray := range p.strays[firstStray:] {
			for firstRare > 0 && p.rare[firstRare-1]+stray+take >= start {
				firstRare--
			}
			for _, a := range p.rare[firstRare:] {
				n := a + stray + take
				if n >= start+blockHeaps {
					break
				}
				rows[rowOf[values[a]^values[stray]]].set(n - start)
			}
		}
	}
}

// addDistantSplits adds to the rows the splits that have a distant part.
func (p *sparse) addDistantSplits(values []uint16, start int) {
	rows, rowOf := p.rows, p.rowOf
	for _, take := range p.Leaves[2] {
		for _, a := range p.distant {
			for n := max(start, a+take+1); n < start+blockHeaps; n++ {
				rows[rowOf[values[a]^values[n-take-a]]].set(n - start)
			}
		}
	}
}

// dropOldStrays forgets those that no rare part can reach from now on, even if some epochs are taken back.
// It waits until they are most of the list, so that each stray is seldom moved.
func (p *sparse) dropOldStrays(start int) {
	const margin = 4 * mostEpochBlocks * blockHeaps
	old, _ := slices.BinarySearch(p.strays, start-history-margin)
	if old > len(p.strays)/2 {
		p.strays = slices.Delete(p.strays, 0, old)
	}
}

// fillColumns transposes one word of the rows, so that each of its 64 heaps has its options side by side.
func (p *sparse) fillColumns(word int) {
	for group := range p.columns {
		columns := &p.columns[group]
		for i := range columns {
			columns[i] = p.rows[wordBits*group+i][word]
		}
		columns.transpose()
	}
}

// leastCommon gives the guess for heap n the slow way. known is the first heap that the rows know nothing of.
func (p *sparse) leastCommon(values []uint16, n, known, column int) (_ uint16, outgrown bool) {
	for group := range p.columns {
		for missing := ^p.columns[group][column]; missing != 0; missing &= missing - 1 {
			i := wordBits*group + bits.TrailingZeros64(missing)
			if i >= len(p.rowProbes) {
				break
			}
			if v := p.common[i]; !p.hasRecentOption(values, n, known, v) {
				return v, false
			}
		}
	}
	// The other common values have no row, so every rare part is tried.
	for _, v := range p.common[len(p.rowProbes):] {
		isOption := p.hasUnsplitOption(values, n, v) ||
			p.hasSplitWith(p.rare, values, n, v) ||
			p.hasSplitWith(p.distant, values, n, v)
		if !isOption {
			return v, false
		}
	}
	return 0, true
}

// hasSplitWith reports whether heap n has a split to the value v that leaves one of some parts.
func (p *sparse) hasSplitWith(parts []int, values []uint16, n int, v uint16) bool {
	for _, take := range p.Leaves[2] {
		for _, a := range parts {
			if n-take > a && values[a]^values[n-take-a] == v {
				return true
			}
		}
	}
	return false
}

// The near table has a line for each value v. Word d of the line holds the options that a heap has, as bits for the
// first nearValues rows, if the heap d below it has the value v. Those depend only on v and on the values of small
// heaps, so a line is filled once.
//
// A kernel reads the words for a whole group of heaps, some of which come before the heap that has the value v.
// So each line begins with words for distances below 0, which hold no options.
//
//	distance   -32 ... -1   0   1 ... 511
const (
	nearValues    = 32 // the bits of a word
	nearPadding   = len(options{})
	nearLineWords = nearPadding + rowBits
)

// nearLine gives the index in the near table of distance 0 in a value's line. It fills the line on first use.
func (p *sparse) nearLine(v uint16) int32 {
	zero := int(v)*nearLineWords + nearPadding
	if !p.hasNearLine[v] {
		p.hasNearLine[v] = true
		for _, take := range p.Leaves[2] {
			for a := 1; a+take < blockHeaps; a++ {
				p.near[zero+a+take] |= 1 << p.rowOf[v^p.Values[a]]
			}
		}
	}
	return int32(zero)
}
