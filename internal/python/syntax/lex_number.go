package syntax

import (
	"math/big"
	"strconv"
	"strings"
)

const (
	binaryDigits      = "01"
	octalDigits       = "01234567"
	decimalDigits     = "0123456789"
	hexadecimalDigits = "0123456789abcdefABCDEF"
)

// number takes a numeric literal.
func (l *lexer) number() {
	start := l.at
	hasDigits := true
	if allowed := l.digitsOfPrefix(); allowed != "" {
		l.at += len("0x")
		l.acceptOneOf("_")
		hasDigits = l.digits(allowed)
	} else {
		l.decimal()
	}
	runsIntoName := continuesName(l.peekRune()) && !startsWithKeyword(l.text[l.at:])
	if !hasDigits || runsIntoName {
		panic(l.file.fail(Span{start, l.at}, "this is not a number").
			Fixf("a name cannot start with a digit, and a product needs its *, as in 2 * n"))
	}
	l.emit(numberToken, start)
}

// digitsOfPrefix gives the digits that may follow the 0x, 0o or 0b that comes next, or "" if none does.
func (l *lexer) digitsOfPrefix() string {
	if l.byteAt(0) != '0' {
		return ""
	}
	switch l.byteAt(1) {
	case 'x', 'X':
		return hexadecimalDigits
	case 'o', 'O':
		return octalDigits
	case 'b', 'B':
		return binaryDigits
	}
	return ""
}

// digits takes a run of digits with single underscores between them, and reports whether there was one.
func (l *lexer) digits(allowed string) bool {
	start := l.at
	for l.acceptOneOf(allowed) {
		if l.byteAt(0) == '_' && isOneOf(l.byteAt(1), allowed) {
			l.at++
		}
	}
	return l.at > start
}

// decimal takes an int, a float or an imaginary number in base 10.
func (l *lexer) decimal() {
	start := l.at
	l.digits(decimalDigits)
	wholeEnd := l.at
	if l.acceptOneOf(".") {
		l.digits(decimalDigits)
	}
	if l.startsExponent() {
		l.at++
		l.acceptOneOf("+-")
		l.digits(decimalDigits)
	}
	l.acceptOneOf("jJ")
	if isInt := l.at == wholeEnd; isInt {
		l.checkLeadingZero(Span{start, l.at})
	}
}

// startsExponent tells the e of 1e5 or 1e-5 from that of 1else.
func (l *lexer) startsExponent() bool {
	if !isOneOf(l.byteAt(0), "eE") {
		return false
	}
	if isOneOf(l.byteAt(1), "+-") {
		return isDigit(l.byteAt(2))
	}
	return isDigit(l.byteAt(1))
}

// checkLeadingZero refuses an int such as 007. Python allows zeros alone, as in 000.
func (l *lexer) checkLeadingZero(literal Span) {
	written := l.file.Source(literal)
	trimmed := strings.TrimLeft(written, "0_")
	if written[0] == '0' && trimmed != "" {
		panic(l.file.fail(literal, "a number cannot start with 0").
			Fixf("write %s, or %q for a string", trimmed, written))
	}
}

// startsWithKeyword allows what CPython does in `1if x else 2`.
func startsWithKeyword(text string) bool {
	for _, keyword := range []string{"and", "else", "for", "if", "in", "is", "not", "or"} {
		if strings.HasPrefix(text, keyword) {
			return true
		}
	}
	return false
}

// numberValue reads a token that the lexer has checked.
func numberValue(text string) any {
	text = strings.ToLower(strings.ReplaceAll(text, "_", ""))
	switch {
	case strings.HasSuffix(text, "j"):
		return complexNumber
	case !strings.HasPrefix(text, "0x") && strings.ContainsAny(text, ".e"):
		x, _ := strconv.ParseFloat(text, 64) // out of range is infinity, as in Python
		return x
	}
	n, _ := new(big.Int).SetString(text, 0) // base 0 follows the prefix
	if n.IsInt64() {
		return n.Int64()
	}
	return n
}

// complexNumber is the value of every literal such as 2j.
var complexNumber = Unsupported{What: "complex numbers"}

// imaginaryPart gives the number before the j of a token that the lexer has checked.
func imaginaryPart(text string) float64 {
	digits := strings.TrimRight(strings.ReplaceAll(text, "_", ""), "jJ")
	x, _ := strconv.ParseFloat(digits, 64)
	return x
}
