package syntax

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"
)

func (l *lexer) number() {
	start := l.at
	// digits takes a run with single underscores between, and reports whether there was one.
	digits := func(allowed string) bool {
		from := l.at
		for strings.IndexByte(allowed, l.byteAt(0)) >= 0 || l.byteAt(0) == '_' && l.at > from && strings.IndexByte(allowed, l.byteAt(1)) >= 0 {
			l.at++
		}
		return l.at > from
	}
	const decimal = "0123456789"
	valid := true
	if allowed := map[byte]string{'x': decimal + "abcdefABCDEF", 'o': decimal[:8], 'b': "01"}[l.byteAt(1)|0x20]; l.byteAt(0) == '0' && allowed != "" {
		l.at += 2
		if l.byteAt(0) == '_' {
			l.at++
		}
		valid = digits(allowed)
	} else {
		digits(decimal)
		whole := l.text[start:l.at]
		if l.byteAt(0) == '.' {
			l.at++
			digits(decimal)
		}
		if signed := l.byteAt(1) == '+' || l.byteAt(1) == '-'; l.byteAt(0)|0x20 == 'e' && (isDigit(l.byteAt(1)) || signed && isDigit(l.byteAt(2))) {
			l.at++
			if signed {
				l.at++
			}
			digits(decimal)
		}
		if l.byteAt(0)|0x20 == 'j' {
			l.at++
		}
		if plain := strings.TrimLeft(whole, "0_"); l.at == start+len(whole) && whole[0] == '0' && plain != "" {
			panic(l.file.fail(Span{start, l.at}, "a number cannot start with 0").Fixf("write %s, or %q for a string", plain, whole))
		}
	}
	if next, _ := utf8.DecodeRuneInString(l.text[l.at:]); !valid || continuesName(next) && !startsWithKeyword(l.text[l.at:]) {
		panic(l.file.fail(Span{start, l.at}, "this is not a number").Fixf("a name cannot start with a digit, and a product needs its *, as in 2 * n"))
	}
	l.emit(numberToken, start)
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
		return Unsupported{"complex numbers"}
	case !strings.HasPrefix(text, "0x") && strings.ContainsAny(text, ".e"):
		x, _ := strconv.ParseFloat(text, 64) // out of range is infinity, as in Python
		return x
	}
	n, _ := new(big.Int).SetString(text, 0)
	if n.IsInt64() {
		return n.Int64()
	}
	return n
}
