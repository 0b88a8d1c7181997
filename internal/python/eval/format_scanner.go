package eval

import (
	"math"
	"strings"
)

// scanner takes a format apart from the front.
type scanner struct{ rest string }

// one takes the next byte if it is among some, and otherwise gives 0.
func (s *scanner) one(among string) (b byte) {
	if s.rest != "" && strings.IndexByte(among, s.rest[0]) >= 0 {
		b, s.rest = s.rest[0], s.rest[1:]
	}
	return b
}

// number takes any digits, and gives 0 if there are none.
func (s *scanner) number() (n int) {
	const largest = math.MaxInt / 16 // so that one more digit cannot overflow
	for b := s.one(decimalDigits); b != 0; b = s.one(decimalDigits) {
		if n > largest {
			panic(Raise(ValueError, "Too many decimal digits in format string"))
		}
		n = n*10 + int(b-'0')
	}
	return n
}

// until takes all before the first of some characters, or else all.
func (s *scanner) until(ends string) (taken string) {
	end := strings.IndexAny(s.rest, ends)
	if end < 0 {
		end = len(s.rest)
	}
	taken, s.rest = s.rest[:end], s.rest[end:]
	return taken
}

// untilClosing takes all before the bracket that closes one that was already taken. Pairs may nest within it.
func (s *scanner) untilClosing(opening, closing rune) (taken string, closed bool) {
	depth := 1
	for i, r := range s.rest {
		switch r {
		case opening:
			depth++
		case closing:
			depth--
		}
		if depth == 0 {
			taken, s.rest = s.rest[:i], s.rest[i:]
			return taken, true
		}
	}
	return "", false
}
