package eval

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

const (
	decimal        = 10
	baseFromPrefix = 0 // as in int(text, 0), which reads the text as a literal
)

// numeral strips the text of a number, and writes the digits of other scripts in ASCII.
func numeral(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII {
			return r
		}
		if !unicode.IsDigit(r) {
			return '?'
		}
		first := r // Unicode keeps digits in runs of ten, from zero up
		for unicode.IsDigit(first - 1) {
			first--
		}
		return '0' + (r-first)%10
	}, strings.TrimFunc(text, unicode.IsSpace))
}

// numberBase reads the second argument of int.
func numberBase(v Value) int {
	base := clampedInt(v)
	if base != baseFromPrefix && (base < 2 || base > 36) {
		panic(Raise(ValueError, "int() base must be >= 2 and <= 36, or 0"))
	}
	return base
}

// parseInt is Python's int(text, base).
func (t *Thread) parseInt(text string, base int) Value {
	isOneDigit := len(text) == 1 && '0' <= text[0] && text[0] <= '9'
	if isOneDigit && base == decimal { // as when rules go through the digits of a number
		return Int(int64(text[0] - '0'))
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil && base != baseFromPrefix {
		return Int(n)
	}
	sign, digits := cutSign(strings.ToLower(numeral(text)))
	digits, radix := cutRadix(digits, base)
	// An underscore must have a digit on each side. This also turns away a text with no digits.
	strayUnderscore := strings.Contains("_"+digits+"_", "__")
	valid := radix != baseFromPrefix && !strayUnderscore && !strings.ContainsAny(digits, "+-")
	n := new(big.Int)
	if valid {
		const costPerDigit = 32 // in the bits that Heavy counts
		plain := sign + strings.ReplaceAll(digits, "_", "")
		t.Heavy(costPerDigit*len(digits), func() { _, valid = n.SetString(plain, radix) })
	}
	if !valid {
		panic(Raise(ValueError, "invalid literal for int() with base %d: %s", base, Quote(text)))
	}
	return BigInt(n)
}

// cutSign takes off a + or a - at the front, if there is one.
func cutSign(text string) (sign, unsigned string) {
	if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
		return text[:1], text[1:]
	}
	return "", text
}

// radixOfLetter gives the base that the letter of a prefix such as 0x stands for, or 0. They are format's verbs too.
func radixOfLetter(letter byte) int {
	switch letter {
	case 'b':
		return 2
	case 'o':
		return 8
	case 'x', 'X':
		return 16
	}
	return 0
}

// cutRadix takes off a prefix that agrees with the base, and gives the base of the digits. That is still
// baseFromPrefix for a text such as 010, which Python takes as neither octal nor decimal.
func cutRadix(text string, base int) (digits string, radix int) {
	leadingZero := strings.HasPrefix(text, "0")
	if leadingZero && len(text) >= len("0x") {
		prefixed := radixOfLetter(text[1])
		if prefixed != 0 && (base == baseFromPrefix || base == prefixed) {
			return strings.TrimPrefix(text[len("0x"):], "_"), prefixed
		}
	}
	isZero := strings.Trim(text, "0_") == ""
	if base == baseFromPrefix && (!leadingZero || isZero) {
		return text, decimal
	}
	return text, base
}

// floatSyntax matches what Python's float takes. strconv takes more, such as hexadecimal.
var floatSyntax = sync.OnceValue(func() *regexp.Regexp {
	const (
		digits   = `\d+(_\d+)*`
		mantissa = `(` + digits + `\.?|(` + digits + `)?\.` + digits + `)`
		exponent = `(e[-+]?` + digits + `)?`
	)
	return regexp.MustCompile(`^(?i)[-+]?(` + mantissa + exponent + `|inf|infinity|nan)$`)
})

// parseFloat is Python's float(text).
func parseFloat(text string) float64 {
	trimmed := numeral(text)
	if !floatSyntax().MatchString(trimmed) {
		panic(Raise(ValueError, "could not convert string to float: %s", Quote(text)))
	}
	if strings.HasSuffix(strings.ToLower(trimmed), "nan") {
		if trimmed[0] == '-' {
			return -math.NaN()
		}
		return math.NaN()
	}
	x, _ := strconv.ParseFloat(strings.ReplaceAll(trimmed, "_", ""), 64) // out of range is infinity, as in Python
	return x
}
