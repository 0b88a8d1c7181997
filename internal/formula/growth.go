package formula

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// mostItems is the length of the longest list that a program is made safe for.
const mostItems = 200_000

// spelling gives an operation's template in C++ and Go, without its precedence.
func (op *Op) spelling() string {
	if op.c == "" {
		return textOf(op.python)
	}
	return textOf(op.c)
}

// The spellings of some operations that have no name of their own.
const (
	betweenSpelling    = "$a5 - $b6 - 1"
	triangularSpelling = "$a6 * ($a5 + 1) / 2"
)

// growth bounds the size of an operation's value, or of its items, given such bounds for its operands. It also bounds
// the largest number that is met on the way. An operation that is not named here gives no more than its operands, a
// length, or a number in its spelling.
func growth(t *Term, a, b, c float64) (value, met float64) {
	text := t.Op.spelling()
	has := func(words ...string) bool {
		for _, word := range words {
			if strings.Contains(text, word) {
				return true
			}
		}
		return false
	}
	numbers := numbersIn(text)
	operands := max(a, b, c)
	switch {
	case has("inZones("):
		return 1, (a + 1) * numbers[len(numbers)-1] * 2
	case t.Sort() == Bool && has("gaps("):
		return 1, 2 * a
	case t.Op == Any:
		return 1, a * mostItems
	case t.Sort() == Bool || t.Op == Count:
		return 1, operands
	case t.Op == Remainder:
		return b, a + 2*b
	case t.Op == Divide:
		return a, a + 2*b
	case t.Op == Add || t.Op == Subtract || t.Op == Distance || text == betweenSpelling:
		value = a + b + 1
	case t.Op == Multiply:
		value = a * b
	case t.Op == Min || t.Op == Max || t.Op == Negate || t.Op == chooseInt || t.Op == At:
		value = operands
	case t.Op == Map || t.Op == mapRows:
		value = b
	case text == triangularSpelling:
		value = a * (a + 1)
	case has("isqrt(8"):
		return a, 8*a + 1
	case has("beatty("):
		value = (numbers[0] + math.Sqrt(numbers[1])) * a
	case has("power("):
		value = math.Pow(2, a)
	case t.Op == Length || t.Op == Height || has("bitLength(", "bitCount(", "digitsOf(", "countOf("):
		value = mostItems
	case has("total", "prefixSums(", "windowSums(", "sumsBefore(", "sumsAfter("):
		value = a * mostItems
	case has("countInversions("):
		value = mostItems * mostItems
	case has("gaps(", "steps("):
		value = 2 * a
	case has("^", "|", "&", "nimSum", "diagonalXors(", "unevenColumns("):
		value = powerOfTwoAbove(operands)
	default:
		value = max(operands, 2*mostItems)
		for _, n := range numbers {
			value = max(value, n)
		}
	}
	return value, max(value, operands)
}

// powerOfTwoAbove gives the least power of two that is at least n.
func powerOfTwoAbove(n float64) float64 { return math.Exp2(math.Ceil(math.Log2(max(n, 1)))) }

// numbersIn gives the sizes of the numbers in a spelling.
func numbersIn(spelling string) (numbers []float64) {
	for _, digits := range regexp.MustCompile(`\b\d+`).FindAllString(spelling, -1) {
		n, _ := strconv.ParseFloat(digits, 64) // these are digits, so this cannot fail
		numbers = append(numbers, n)
	}
	return numbers
}

// needsShortOperands reports whether an operation's helper in C++ has no room for operands of more than 64 bits.
func needsShortOperands(op *Op) bool {
	text := op.spelling()
	isCalled := func(helper string) bool { return strings.Contains(text, helper+"(") }
	return slices.ContainsFunc([]string{"beatty", "unevenColumns", "isPrime", "primeFactors"}, isCalled)
}
