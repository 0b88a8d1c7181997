package formula

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// The operations on a Text that name no letter. Length, Palindrome, Misses, Set, Counts and Runs take a Text too.
var (
	// Digits reads each letter as a decimal digit.
	Digits = reworked(
		Op{Cost: 1, python: "7 [int($p) for $p in $a]", c: "7 digits($a)", sign: neverNegative},
		func(items []int64) []int64 {
			for i := range items {
				items[i] -= '0'
			}
			return items
		})

	SameEnds = nonEmptySummary(
		Op{Sort: Bool, Cost: 2, python: "4 $a7[0] == $a7[-1]", c: "4 at($a, 0) == at($a, -1)"},
		func(items []int64) int64 { return truth(items[0] == items[len(items)-1]) })
)

// pythonString writes some letters as a Python string within a template, where $ has a meaning of its own.
func pythonString(letters ...rune) string {
	return strings.ReplaceAll(eval.Quote(string(letters)), "$", `\x24`)
}

// cCodes writes some letters' code points for C++ and Go, with commas between them. A plain letter is quoted.
func cCodes(letters ...rune) string {
	codes := make([]string, len(letters))
	for i, letter := range letters {
		isVisibleASCII := '!' <= letter && letter <= '~'
		if isVisibleASCII && !strings.ContainsRune(`'\$`, letter) {
			codes[i] = "'" + string(letter) + "'"
		} else {
			codes[i] = fmt.Sprint(letter)
		}
	}
	return strings.Join(codes, ", ")
}

// CountLetter counts a letter in a Text.
func CountLetter(letter rune) *Op {
	op := Op{
		Cost:   1,
		python: "7 $a7.count(" + pythonString(letter) + ")",
		c:      "7 countOf($a, " + cCodes(letter) + ")",
		noun:   "count",
		sign:   neverNegative,
	}
	return summary(op, func(items []int64) int64 { return countOf(items, int64(letter)) })
}

// LetterSummaries gives the operations that make an Int or a Bool of what a Text has of one letter.
func LetterSummaries(letter rune) []*Op {
	python, c := pythonString(letter), cCodes(letter)
	code := int64(letter)
	find := summary(
		Op{Cost: 2, python: "7 $a7.find(" + python + ")", c: "7 find($a, " + c + ")"},
		func(items []int64) int64 { return int64(slices.Index(items, code)) })
	strippedLength := summary(
		Op{
			Cost:   3,
			python: "7 len($a7.lstrip(" + python + "))",
			c:      "5 size($a) - leadingOf($a, " + c + ")",
			sign:   neverNegative,
		},
		func(items []int64) int64 {
			for len(items) > 0 && items[0] == code {
				items = items[1:]
			}
			return length(items)
		})
	startsWith := listTest(
		Op{Cost: 2, python: "7 $a7.startswith(" + python + ")", c: "4 at($a, 0) == " + c},
		func(items []int64) bool { return len(items) > 0 && items[0] == code })
	endsWith := listTest(
		Op{Cost: 2, python: "7 $a7.endswith(" + python + ")", c: "4 at($a, -1) == " + c},
		func(items []int64) bool { return len(items) > 0 && items[len(items)-1] == code })
	return []*Op{CountLetter(letter), find, strippedLength, startsWith, endsWith}
}

// LetterLists gives the operations that make a List of one letter in a Text: the lengths of its runs, and its places.
func LetterLists(letter rune) []*Op {
	python, c := pythonString(letter), cCodes(letter)
	isLetter := func(n int64) bool { return n == int64(letter) }
	runs := reworked(
		Op{
			Cost:   2,
			python: "7 [len(list($q)) for $p, $q in groupby($a) if $p == " + python + "]",
			c:      "7 runsOf($a, " + c + ")",
			noun:   "lengths",
			sign:   neverNegative,
		},
		func(items []int64) []int64 { return runLengths(items, isLetter) })
	places := reworked(
		Op{
			Cost:   2,
			python: "7 [$k for $k, $p in enumerate($a) if $p == " + python + "]",
			c:      "7 placesOf($a, " + c + ")",
			sign:   neverNegative,
		},
		func(items []int64) []int64 {
			found := items[:0]
			for i, n := range items {
				if isLetter(n) {
					found = append(found, int64(i))
				}
			}
			return found
		})
	return []*Op{runs, places}
}

// Pieces makes the operation that splits a Text at a letter, and gives the lengths of the pieces, even of empty ones.
func Pieces(letter rune) *Op {
	op := Op{
		Sort:   List,
		Cost:   2,
		python: "7 [len($p) for $p in $a7.split(" + pythonString(letter) + ")]",
		c:      "7 piecesOf($a, " + cCodes(letter) + ")",
		sign:   neverNegative,
	}
	return derived(op, func(out, text, _ []int64) []int64 {
		out = append(out, 0)
		for _, code := range text {
			if code == int64(letter) {
				out = append(out, 0)
			} else {
				out[len(out)-1]++
			}
		}
		return out
	})
}

// CountWord counts a word in a Text, without overlaps.
func CountWord(word []rune) *Op {
	op := Op{
		Cost:   len(word),
		python: "7 $a7.count(" + pythonString(word...) + ")",
		c:      "7 countWord($a, items(" + cCodes(word...) + "))",
		sign:   neverNegative,
	}
	var codes []int64
	for _, letter := range word {
		codes = append(codes, int64(letter))
	}
	return summary(op, func(items []int64) (count int64) {
		for len(items) >= len(codes) {
			if slices.Equal(items[:len(codes)], codes) {
				count++
				items = items[len(codes):]
			} else {
				items = items[1:]
			}
		}
		return count
	})
}

// CountRun counts the places at which a letter stands so many times in a row, with overlaps.
func CountRun(letter rune, times int) *Op {
	word := slices.Repeat([]rune{letter}, times)
	op := Op{
		Cost:   3,
		python: "7 sum($a7.startswith(" + pythonString(word...) + ", $k) for $k in range(len($a)))",
		c:      fmt.Sprintf("7 countRun($a, %s, %d)", cCodes(letter), times),
		sign:   neverNegative,
	}
	return summary(op, func(items []int64) (count int64) {
		inARow := 0
		for _, n := range items {
			if n == int64(letter) {
				inARow++
			} else {
				inARow = 0
			}
			count += truth(inARow >= times)
		}
		return count
	})
}
