package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	// These are code.
	symbolToken tokenKind = iota // an operator, a bracket or a keyword
	nameToken
	numberToken
	stringToken

	// These only mark where lines, blocks and the text begin and end.
	newlineToken
	indentToken
	dedentToken
	endToken
)

type token struct {
	Span
	kind tokenKind
	text string // as written, except that a name is in NFKC form
}

// is reports whether t is the given operator, bracket or keyword.
func (t token) is(symbol string) bool { return t.kind == symbolToken && t.text == symbol }

// isName reports whether t is the given name, such as match, which is a keyword only in some places.
func (t token) isName(name string) bool { return t.kind == nameToken && t.text == name }

func (t token) isCode() bool { return t.kind < newlineToken }

var (
	keywords = wordSet(`False None True and as assert async await break class continue def del elif else except
		finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`)
	symbols = wordSet(`+ - * / % @ & | ^ ~ < > ( ) [ ] { } , : . ; = ** // << >> <= >= == != -> :=
		+= -= *= /= %= @= &= |= ^= **= //= <<= >>= ...`)
	stringPrefixes = wordSet("r u f b rb br fr rf")

	// closers gives the closing bracket for each opening one.
	closers = map[string]string{"(": ")", "[": "]", "{": "}"}
)

const longestSymbol = len("**=")

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// IsName reports whether text is an identifier or a keyword.
func IsName(text string) bool {
	for i, r := range text {
		if !continuesName(r) || i == 0 && !startsName(r) {
			return false
		}
	}
	return text != ""
}

// IsKeyword reports whether a word is reserved.
func IsKeyword(word string) bool { return keywords[word] }

func startsName(r rune) bool {
	if r == '_' || unicode.IsLetter(r) {
		return true
	}
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Nl, unicode.Other_ID_Start)
}

func continuesName(r rune) bool {
	if startsName(r) || unicode.IsDigit(r) {
		return true
	}
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isOneOf(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }
