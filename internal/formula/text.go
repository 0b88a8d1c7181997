package formula

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// The operations on a Text that name no letter. Length, Palindrome, Misses, Set,
// Counts and Runs take one too.
var (
	Digits = reworked(Op{Cost: 1, python: "7 [int($p) for $p in $a]", c: "7 digits($a)", sign: neverNegative}, func(items []int64) []int64 {
		for i := range items {
			items[i] -= '0'
		}
		return items
	})
	SameEnds = ofSome(Op{Sort: Bool, Cost: 2, python: "4 $a7[0] == $a7[-1]", c: "4 at($a, 0) == at($a, -1)"}, func(items []int64) int64 { return truth(items[0] == items[len(items)-1]) })
)

// spelled writes a word in Python, and its code points in C++ and Go.
func spelled(word []rune) (python, c string) {
	codes := make([]string, len(word))
	for i, letter := range word {
		if codes[i] = fmt.Sprint(letter); letter > ' ' && letter < 0x7f && !strings.ContainsRune(`'\$`, letter) {
			codes[i] = "'" + string(letter) + "'"
		}
	}
	return strings.ReplaceAll(eval.Quote(string(word)), "$", `\x24`), strings.Join(codes, ", ")
}

// WithLetter gives the operations on a Text that concern one letter. The first counts it.
func WithLetter(letter rune) []*Op {
	python, c := spelled([]rune{letter})
	code := int64(letter)
	is := func(n int64) bool { return n == code }
	leading := func(items []int64) int64 {
		return int64(slices.IndexFunc(append(slices.Clip(items), -1), func(n int64) bool { return n != code }))
	}
	return []*Op{
		summary(Op{Cost: 1, python: "7 $a7.count(" + python + ")", c: "7 countOf($a, " + c + ")", sign: neverNegative}, func(items []int64) int64 { return countOf(items, code) }),
		summary(Op{Cost: 2, python: "7 $a7.find(" + python + ")", c: "7 find($a, " + c + ")"}, func(items []int64) int64 { return int64(slices.Index(items, code)) }),
		summary(Op{Cost: 3, python: "7 len($a7.lstrip(" + python + "))", c: "5 size($a) - leadingOf($a, " + c + ")", sign: neverNegative}, func(items []int64) int64 { return int64(len(items)) - leading(items) }),
		summary(Op{Sort: Bool, Cost: 2, python: "7 $a7.startswith(" + python + ")", c: "4 at($a, 0) == " + c}, func(items []int64) int64 { return truth(leading(items) > 0) }),
		summary(Op{Sort: Bool, Cost: 2, python: "7 $a7.endswith(" + python + ")", c: "4 at($a, -1) == " + c}, func(items []int64) int64 { return truth(len(items) > 0 && is(items[len(items)-1])) }),
		reworked(Op{Cost: 2, python: "7 [len(list($q)) for $p, $q in groupby($a) if $p == " + python + "]", c: "7 runsOf($a, " + c + ")", sign: neverNegative}, func(items []int64) []int64 { return runs(items, is) }),
		reworked(Op{Cost: 2, python: "7 [$k for $k, $p in enumerate($a) if $p == " + python + "]", c: "7 placesOf($a, " + c + ")", sign: neverNegative}, func(items []int64) []int64 {
			places := items[:0]
			for i, n := range items {
				if is(n) {
					places = append(places, int64(i))
				}
			}
			return places
		}),
	}
}

// CountWord counts a word in a Text, without overlaps.
func CountWord(word []rune) *Op {
	python, c := spelled(word)
	return summary(Op{Cost: len(word), python: "7 $a7.count(" + python + ")", c: "7 countWord($a, items(" + c + "))", sign: neverNegative}, func(items []int64) (count int64) {
		for i := 0; i+len(word) <= len(items); i++ {
			if slices.EqualFunc(items[i:i+len(word)], word, func(n int64, letter rune) bool { return n == int64(letter) }) {
				count, i = count+1, i+len(word)-1
			}
		}
		return count
	})
}

// CountRun counts the places at which a letter stands so many times in a row.
func CountRun(letter rune, length int) *Op {
	python, _ := spelled(slices.Repeat([]rune{letter}, length))
	_, c := spelled([]rune{letter})
	op := Op{Cost: 3, python: "7 sum($a7.startswith(" + python + ", $k) for $k in range(len($a)))", c: fmt.Sprintf("7 countRun($a, %s, %d)", c, length), sign: neverNegative}
	return summary(op, func(items []int64) (count int64) {
		run := int64(0)
		for _, n := range items {
			run = (run + 1) * truth(n == int64(letter))
			count += truth(run >= int64(length))
		}
		return count
	})
}
