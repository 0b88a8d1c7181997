package store

import (
	"sort"

	"github.com/grundy-dev/grundy/internal/game"
)

// game.Order compares the last words first, so a position mostly ends as the one before it does. Where positions cannot
// be keys, each is written as that difference, in three streams:
//
//	changes   for each position, 0, or 1 + the index of its last word that differs from the position before
//	rises     by how much that word is greater
//	rests     the words before that one, each xor the same word of the position before
//
// For example:
//
//	position    changes   rises   rests
//	7 1 4       0                 3 7 1 4    the first, or of a new length: the length, and all the words
//	9 1 4       1         2                  the first word has risen by 2
//	8 2 4       2         1       1          the second has risen by 1, and the first is 9 xor 1

func writeDifferences(positions *positionList) []stream {
	var changes, rises, rests stream
	var previous game.Position
	for i := range positions.count() {
		p := positions.at(i)
		if i == 0 || len(p) != len(previous) {
			changes.put(0)
			rests.put(uint64(len(p)))
			for _, word := range p {
				rests.put(uint64(word))
			}
			previous = p
			continue
		}
		at := len(p) - 1
		for p[at] == previous[at] {
			at--
		}
		changes.put(uint64(at + 1))
		rises.put(uint64(p[at] - previous[at]))
		for j, word := range p[:at] {
			rests.put(uint64(word ^ previous[j]))
		}
		previous = p
	}
	return []stream{changes, rises, rests}
}

// readDifferences reads the next streams of a block, and reports whether they make sense.
func readDifferences(whole *stream) (*positionList, bool) {
	changes, rises, rests := whole.inner(), whole.inner(), whole.inner()
	const usualWords = 2                               // in a position
	expected := min(len(changes.data), blockPositions) // a change mostly takes one byte
	l := &positionList{words: make([]int64, 0, usualWords*expected), ends: make([]int32, 0, expected)}

	var previous []int64
	for changes.hasMore() {
		change := changes.next()
		start := len(l.words)
		isFull := start > blockWords || l.count() == blockPositions
		if isFull || change > uint64(len(previous)) {
			return nil, false
		}
		if change == 0 {
			for length := rests.next(); length > 0 && !rests.failed; length-- {
				l.words = append(l.words, int64(rests.next()))
			}
		} else {
			l.words = append(l.words, previous...)
			p, at := l.words[start:], change-1
			p[at] += int64(rises.next())
			for i := range p[:at] {
				p[i] ^= int64(rests.next())
			}
		}
		previous = l.words[start:]
		l.endPosition()
	}
	return l, changes.isSpent() && rises.isSpent() && rests.isSpent()
}

// placeOf implements positionIndex.
func (l *positionList) placeOf(p game.Position) (int, bool) {
	return sort.Find(l.count(), func(i int) int { return game.Order(p, l.at(i)) })
}
