package table

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// A long table holds positions of a few words, all of one length, that are too large to number. It is a narrow table
// whose number for a position is a hash, with a row of words beside each slot that says which position has it.
// If two positions have the same hash, the later one takes the next number that is free.
//
// A row holds its words with their sign bits flipped, so 0 can stand for a word that is not written yet. Workers fill
// it a word at a time, and each leaves at the first word that is not its own. So a row always ends as one of theirs.

// mostLongWords is the length of the longest positions for a long table.
const mostLongWords = 4

// unwritten is the word that a row cannot hold.
const unwritten = math.MinInt64

// hashMask keeps the bits of a hash that a narrow table has room for.
const hashMask = 1<<narrowNumberBits - 1

func (t *Table) isLong() bool { return t.rowWords > 0 }

// rowWordsFor gives the size of the rows that can hold the positions of a box, or 0 if none can.
func rowWordsFor(b Box) int {
	if b.Shortest != len(b.Low) || b.Shortest > mostLongWords || slices.Contains(b.Low, unwritten) {
		return 0
	}
	return b.Shortest
}

func (t *Table) row(reference uint64) []uint64 {
	return t.rows[int(reference>>1)*t.rowWords:][:t.rowWords]
}

func (t *Table) appendRow(into game.Position, reference uint64) game.Position {
	row := t.row(reference)
	for i := range row {
		into = append(into, int64(atomic.LoadUint64(&row[i]))^unwritten)
	}
	return into
}

// claimLong is reference for a long table.
func (t *Table) claimLong(in *Inserter, p game.Position) (uint64, Refusal) {
	if len(p) != t.rowWords || slices.Contains(p, unwritten) {
		return 0, OutsideBox
	}
	for n := mixWords(p); ; n++ {
		reference := t.claimNarrow(in, narrowKey(n&hashMask))
		if t.claimRow(reference, p) {
			return reference, Accepted
		}
	}
}

// claimRow writes a position in a row, and reports false if another has it.
func (t *Table) claimRow(reference uint64, p game.Position) bool {
	row := t.row(reference)
	for i := range row {
		wanted := uint64(p[i] ^ unwritten)
		if !atomic.CompareAndSwapUint64(&row[i], 0, wanted) && atomic.LoadUint64(&row[i]) != wanted {
			return false
		}
	}
	return true
}

// hashRows gives the numbers of some positions that lie end to end. It reports whether rows can hold them.
func (t *Table) hashRows(numbers []uint64, words []int64) (_ []uint64, fit bool) {
	for at := 0; at < len(words); at += t.rowWords {
		numbers = append(numbers, mixWords(words[at:at+t.rowWords])&hashMask)
	}
	return numbers, !slices.Contains(words, unwritten)
}

// blankPalette makes every cell of a narrow table look empty. It is never written.
var blankPalette Palette

// lookUpLong is lookUp for a long table. It is given the positions too, end to end.
func (t *Table) lookUpLong(in *Inserter, numbers []uint64, words []int64, unsolved []uint32, first uint32) (count int) {
	// A cell counts only once its row has been compared, so this step must give references, and no values.
	slots := Table{cells: t.cells, slots: t.slots, palette: &blankPalette}
	slots.lookUpNarrowQuickly(in, numbers, unsolved, 0)

	size := t.rowWords
	differing := t.compareRows(numbers, words, unsolved) // nearly all of those are new
	for _, i := range unsolved[:differing] {
		p := words[int(i)*size:][:size]
		if !t.claimRow(numbers[i], p) {
			numbers[i], _ = t.claimLong(in, p)
		}
	}

	for i, reference := range numbers {
		entry := t.entry(reference)
		numbers[i] = entry
		unsolved[count] = first + uint32(i)
		count += oneIfReference(entry)
	}
	return count
}

// compareRows lists the indices of the references whose rows do not hold their positions, and counts them.
func (t *Table) compareRows(references []uint64, words []int64, differing []uint32) (count int) {
	const halfWord = 4 // bytes; a reference is twice the index of a row
	rows, size := t.rows, t.rowWords
	prefetch := func(from int) {
		from = min(from, len(references))
		offheap.PrefetchAt(rows, references[from:min(from+prefetched, len(references))], size*halfWord)
	}
	prefetch(0)
	for i, reference := range references {
		if i%prefetched == 0 {
			prefetch(i + prefetched)
		}
		row := rows[int(reference>>1)*size:][:size]
		var difference uint64
		for k, word := range words[i*size:][:size] {
			difference |= atomic.LoadUint64(&row[k]) ^ uint64(word^unwritten)
		}
		differing[count] = uint32(i)
		count += oneUnlessZero(difference)
	}
	return count
}
