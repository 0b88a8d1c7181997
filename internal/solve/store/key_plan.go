package store

import (
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// The positions of a block lie close together, so few things differ among them. A keyPlan numbers just those things,
// and so turns each position into a key of one word. The gaps between the keys are then small, and they repeat.
//
// Each word of a position is one digit of its key, the first word lowest. A word that stays within a narrow range, as a
// cell or a heap does, is *listed*: its digit is its index among the values that it takes. The digit of any other word
// is those of its bits that vary.
//
// Words that are bitboards of one board are *woven* into one digit, which is the lowest: bit 0 of each of them, then
// bit 1 of each, and so on. Keys then run through the board cell by cell, and not player by player. What one part of
// the board may hold depends little on the other parts, so the same gaps and values come again and again:
//
//	mine   a b c d
//	theirs  A B C D     ->   aAbBcCdD
type keyPlan struct {
	words   []wordPlan
	isWoven bool // all the words that are not listed
}

// wordPlan says what values one word of a position has.
type wordPlan struct {
	listed  []int64 // in rising order; or none, if the next two tell
	varying uint64  // the bits that do
	fixed   uint64  // the other bits

	// The digit's worth in a key: that of 1 in the index of a listed value, or that of each varying bit.
	indexWeight uint64
	bitWeights  []uint64
}

// listedRange is how many neighbouring values a word may range over, and be listed.
const listedRange = 256

// mostKeyedWords bounds the length of a position that is a key. A longer one would have a plan as large as its block.
const mostKeyedWords = 1 << 10

// planKeys plans keys for some positions, and reports whether they fit a word.
func planKeys(positions *positionList) (plan *keyPlan, fits bool) {
	length := len(positions.at(0))
	longest := len(positions.at(positions.count() - 1))
	if length != longest || length > mostKeyedWords {
		return nil, false
	}
	plan = &keyPlan{words: make([]wordPlan, length)}
	var wide []int
	for at := range plan.words {
		plan.words[at] = planWord(positions.words[at:], length)
		if plan.words[at].listed == nil {
			wide = append(wide, at)
		}
	}
	for i := 1; i < len(wide) && !plan.isWoven; i++ {
		plan.isWoven = areBitboards(positions, wide[i-1], wide[i])
	}
	return plan, plan.weigh()
}

// planWord plans for the first of some words, and for those that follow it at a stride.
func planWord(words []int64, stride int) wordPlan {
	first := words[0]
	least, most := first, first
	var varying uint64
	var isSeen [listedRange]bool // by the low bits, which tell the values of a narrow range apart
	for i := 0; i < len(words); i += stride {
		word := words[i]
		least, most = min(least, word), max(most, word)
		varying |= uint64(word ^ first)
		isSeen[uint64(word)%listedRange] = true
	}
	span := uint64(most - least)
	if span >= listedRange {
		return wordPlan{varying: varying, fixed: uint64(first) &^ varying}
	}
	var listed []int64
	for offset := range int64(span + 1) {
		if isSeen[uint64(least+offset)%listedRange] {
			listed = append(listed, least+offset)
		}
	}
	return wordPlan{listed: listed}
}

// areBitboards reports whether two words of some positions look like sets of cells of one board:
// they never share a bit, or one always has all the bits of the other. A wrong guess costs only bytes.
func areBitboards(positions *positionList, first, second int) bool {
	var shared, onlyFirst, onlySecond int64
	for i := range positions.count() {
		p := positions.at(i)
		shared |= p[first] & p[second]
		onlyFirst |= p[first] &^ p[second]
		onlySecond |= p[second] &^ p[first]
	}
	return shared == 0 || onlyFirst == 0 || onlySecond == 0
}

// weigh gives each digit its weight, and reports whether every key fits a word.
func (k *keyPlan) weigh() (fits bool) {
	next, overflow := uint64(1), uint64(0)
	takeWeight := func(digits int) uint64 {
		weight := next
		high, low := bits.Mul64(weight, uint64(digits))
		overflow |= high
		next = low
		return weight
	}
	for bit := 0; k.isWoven && bit < 64; bit++ {
		for at := range k.words {
			if w := &k.words[at]; w.varying>>bit&1 != 0 {
				w.bitWeights = append(w.bitWeights, takeWeight(2))
			}
		}
	}
	for at := range k.words {
		w := &k.words[at]
		if w.listed != nil {
			w.indexWeight = takeWeight(len(w.listed))
		}
		for len(w.bitWeights) < bits.OnesCount64(w.varying) { // none is left of a word that is woven
			w.bitWeights = append(w.bitWeights, takeWeight(2))
		}
	}
	return overflow == 0
}

// keyOf gives a position's key, and reports whether it has one. No two positions have the same.
func (k *keyPlan) keyOf(p game.Position) (key uint64, has bool) {
	if len(p) != len(k.words) {
		return 0, false
	}
	for at, word := range p {
		worth, has := k.words[at].worthOf(word)
		if !has {
			return 0, false
		}
		key += worth
	}
	return key, true
}

// worthOf gives what a value of the word adds to a key, and reports whether the plan allows that value.
func (w *wordPlan) worthOf(word int64) (worth uint64, isAllowed bool) {
	if w.listed != nil {
		index, found := slices.BinarySearch(w.listed, word)
		return uint64(index) * w.indexWeight, found
	}
	return w.worthOfBits(uint64(word)), uint64(word)&^w.varying == w.fixed
}

// worthOfBits adds up the weights of the varying bits that a word has.
func (w *wordPlan) worthOfBits(word uint64) (worth uint64) {
	for rest := word & w.varying; rest != 0; rest &= rest - 1 {
		below := rest&-rest - 1 // the bits below the lowest that is left
		worth += w.bitWeights[bits.OnesCount64(w.varying&below)]
	}
	return worth
}

// write gives the plan's stream: 1 if it is woven, or 0; and then for each word, how many values are listed, and each
// as its signed difference from the one before; or else 0, and the varying and the fixed bits.
func (k *keyPlan) write() (s stream) {
	if k.isWoven {
		s.put(1)
	} else {
		s.put(0)
	}
	for _, w := range k.words {
		s.put(uint64(len(w.listed)))
		var previous int64
		for _, value := range w.listed {
			s.putSigned(value - previous)
			previous = value
		}
		if w.listed == nil {
			s.put(w.varying)
			s.put(w.fixed)
		}
	}
	return s
}

// readKeyPlan undoes write, and reports whether the plan makes sense.
func readKeyPlan(s *stream) (*keyPlan, bool) {
	k := &keyPlan{isWoven: s.next() == 1}
	for s.hasMore() && len(k.words) <= mostKeyedWords {
		var w wordPlan
		count := s.next()
		if count > listedRange {
			return nil, false
		}
		var value int64
		for range count {
			value += s.nextSigned()
			w.listed = append(w.listed, value)
		}
		if count == 0 {
			w.varying, w.fixed = s.next(), s.next()
		}
		k.words = append(k.words, w)
	}
	return k, s.isSpent() && k.weigh()
}
