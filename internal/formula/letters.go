package formula

import "slices"

// The operations that read each letter of a Text as a number.

// eachLetter gives an operation its meaning: a function of one letter's code point.
func eachLetter(op Op, f func(code int64) int64) *Op {
	op.nonlinear = true
	return reworked(op, func(codes []int64) []int64 {
		for i, code := range codes {
			codes[i] = f(code)
		}
		return codes
	})
}

// Marks makes the operation that gives 1 for each letter that is among some, and 0 for the others.
func Marks(letters ...rune) *Op {
	relation := " in "
	if len(letters) == 1 {
		relation = " == "
	}
	op := Op{
		Cost:   1,
		python: "7 [$p" + relation + pythonString(letters...) + " for $p in $a]",
		c:      "7 marksOf($a, items(" + cCodes(letters...) + "))",
		sign:   neverNegative,
	}
	return eachLetter(op, func(code int64) int64 { return truth(slices.Contains(letters, rune(code))) })
}

// PlacesAmong makes the operation that gives each letter's place among some, from 1, and 0 for any other letter.
func PlacesAmong(letters ...rune) *Op {
	op := Op{
		Cost:   1,
		python: "7 [" + pythonString(letters...) + ".find($p) + 1 for $p in $a]",
		c:      "7 placesAmong($a, items(" + cCodes(letters...) + "))",
		sign:   neverNegative,
	}
	return eachLetter(op, func(code int64) int64 { return int64(slices.Index(letters, rune(code)) + 1) })
}

var (
	// AlphabetPlaces reads a as 1, b as 2, and so on.
	AlphabetPlaces = eachLetter(
		Op{Cost: 1, python: "7 [ord($p) - 96 for $p in $a]", c: "7 alphabetPlaces($a)"},
		func(code int64) int64 { return code - 'a' + 1 })

	// DigitsAmong reads the letters that are decimal digits, and skips the others.
	DigitsAmong = reworked(
		Op{
			Cost:      1,
			python:    "7 [int($p) for $p in $a if '0' <= $p <= '9']",
			c:         "7 digitsAmong($a)",
			sign:      neverNegative,
			nonlinear: true,
		},
		func(codes []int64) []int64 {
			digits := codes[:0]
			for _, code := range codes {
				if '0' <= code && code <= '9' {
					digits = append(digits, code-'0')
				}
			}
			return digits
		})
)
