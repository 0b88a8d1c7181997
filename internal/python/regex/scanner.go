package regex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Error is a fault in a pattern or a template.
type Error struct {
	Message string
	// Fix is set where Python has no error, but this package cannot be sure to do as Python does.
	Fix string
}

func (e *Error) Error() string { return e.Message }

// catch turns a panic with an *Error into a result. It must be deferred.
func catch(err *error) {
	switch fault := recover().(type) {
	case nil:
	case *Error:
		*err = fault
	default:
		panic(fault)
	}
}

func unsupported(what, fix string) *Error {
	return &Error{Message: what + " cannot be used in rules", Fix: fix}
}

// scanner reads a pattern or a template. Its methods report a fault by a panic with an *Error.
type scanner struct {
	text []rune
	at   int
}

// end is what peek gives after the last character.
const end = -1

const (
	decimalDigits = "0123456789"
	octalDigits   = "01234567"
	hexDigits     = "0123456789abcdefABCDEF"
)

func (s *scanner) fail(format string, args ...any) *Error {
	return &Error{Message: fmt.Sprintf(format, args...) + " at position " + strconv.Itoa(s.at)}
}

func (s *scanner) peek() rune {
	if s.at == len(s.text) {
		return end
	}
	return s.text[s.at]
}

// next takes a character. If there is none, the fault is as given.
func (s *scanner) next(fault string) rune {
	if s.peek() == end {
		panic(s.fail("%s", fault))
	}
	s.at++
	return s.text[s.at-1]
}

// skip takes some ASCII text if it comes next.
func (s *scanner) skip(text string) bool {
	ahead := s.text[s.at:min(s.at+len(text), len(s.text))]
	if string(ahead) != text {
		return false
	}
	s.at += len(text)
	return true
}

// takeWhile takes at most so many characters from among some.
func (s *scanner) takeWhile(among string, most int) string {
	start := s.at
	for s.at-start < most && s.peek() != end && strings.ContainsRune(among, s.peek()) {
		s.at++
	}
	return string(s.text[start:s.at])
}

// takeUntil takes some text, and the character that closes it.
func (s *scanner) takeUntil(closing rune) string {
	length := slices.Index(s.text[s.at:], closing)
	if length < 0 {
		panic(s.fail("missing %c", closing))
	}
	start := s.at
	s.at += length + 1
	return string(s.text[start : start+length])
}

// controls are the escapes that stand for a character both in a pattern and in a template.
// In a pattern, \b is one only within a set.
const (
	controlLetters = `abfnrtv\`
	controls       = "\a\b\f\n\r\t\v\\"
)

// control gives the character for which a letter stands after a backslash.
func control(letter rune) (r rune, found bool) {
	i := strings.IndexRune(controlLetters, letter)
	if i < 0 {
		return 0, false
	}
	return rune(controls[i]), true
}

func isASCIILetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// octalLength is the most digits in an octal escape.
const octalLength = 3

// groupNumber reads the one or two digits of a reference such as \1, after its backslash. It takes nothing, and
// reports false, at any other escape. Three octal digits, or a 0, stand for a character instead.
func (s *scanner) groupNumber() (number int, found bool) {
	start := s.at
	octal := s.takeWhile(octalDigits, octalLength)
	s.at = start
	if len(octal) == octalLength || s.peek() == '0' {
		return 0, false
	}
	number, err := strconv.Atoi(s.takeWhile(decimalDigits, 2))
	return number, err == nil
}

// octal reads the digits of an octal escape.
func (s *scanner) octal() rune {
	digits := s.takeWhile(octalDigits, octalLength)
	code, err := strconv.ParseUint(digits, 8, 8)
	if err != nil {
		panic(s.fail(`octal escape value \%s outside of range 0-0o377`, digits))
	}
	return rune(code)
}
