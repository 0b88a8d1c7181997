package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/grundy-dev/grundy/internal/diag"
)

type tokenKind uint8

const (
	symbolToken tokenKind = iota // an operator, a bracket or a keyword
	nameToken
	numberToken
	stringToken
	newlineToken
	indentToken
	dedentToken
	endToken
)

type token struct {
	Span
	kind tokenKind
	text string
}

func (t token) is(symbol string) bool { return t.kind == symbolToken && t.text == symbol }

var (
	keywords = wordSet(`False None True and as assert async await break class continue def del elif else except
		finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`)
	symbols = wordSet(`+ - * / % @ & | ^ ~ < > ( ) [ ] { } , : . ; = ** // << >> <= >= == != -> :=
		+= -= *= /= %= @= &= |= ^= **= //= <<= >>= ...`)
	stringPrefixes = wordSet("r u f b rb br fr rf")
)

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
	return r == '_' || unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Nl, unicode.Other_ID_Start)
}

func continuesName(r rune) bool {
	return startsName(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue)
}

// indent is the depth of a line with tabs taken as 8 columns and as 1. Blocks
// must nest alike under both.
type indent struct{ wide, narrow int }

type lexer struct {
	file     *File
	text     string
	at       int
	tokens   []token
	brackets []token
	indents  []indent
}

// lex cuts a span into tokens. An enclosed span has no lines or blocks.
func lex(file *File, span Span, enclosed bool) []token {
	l := &lexer{file: file, text: file.Text[:span.End], at: span.Start}
	for lineStart := !enclosed; l.at < len(l.text); {
		if lineStart {
			lineStart = !l.indentation()
			continue
		}
		start := l.at
		switch r, size := utf8.DecodeRuneInString(l.text[l.at:]); {
		case r == ' ' || r == '\t' || r == '\f':
			l.at++
		case r == '#':
			l.skipLine()
		case r == '\n':
			lineStart = !enclosed && len(l.brackets) == 0
			if lineStart {
				l.emit(newlineToken, start)
			}
			l.at++
		case r == '\\':
			rest := strings.TrimLeft(l.text[l.at+1:], " \t")
			if !strings.HasPrefix(rest, "\n") {
				panic(file.fail(Span{start, start + 1}, "a backslash outside a string must end its line"))
			}
			l.at = len(l.text) - len(rest) + 1
		case r == '"' || r == '\'':
			l.string(start)
		case isDigit(l.byteAt(0)) || r == '.' && isDigit(l.byteAt(1)):
			l.number()
		case startsName(r):
			l.word()
		default:
			l.symbol(r, size)
		}
	}
	if len(l.brackets) > 0 {
		open := l.brackets[len(l.brackets)-1]
		panic(file.fail(open, "this %s is never closed", open.text).Fixf("add the %s that ends it", closers[open.text]))
	}
	if n := len(l.tokens); !enclosed && n > 0 && l.tokens[n-1].kind != newlineToken {
		l.emit(newlineToken, l.at)
	}
	for range len(l.indents) - 1 {
		l.emit(dedentToken, l.at)
	}
	l.emit(endToken, l.at)
	return l.tokens
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func (l *lexer) byteAt(ahead int) byte {
	if l.at+ahead >= len(l.text) {
		return 0
	}
	return l.text[l.at+ahead]
}

func (l *lexer) emit(kind tokenKind, start int) {
	l.tokens = append(l.tokens, token{Span{start, l.at}, kind, l.text[start:l.at]})
}

func (l *lexer) skipLine() {
	for l.at < len(l.text) && l.text[l.at] != '\n' {
		l.at++
	}
}

// indentation opens and closes blocks, and reports whether the line has code.
func (l *lexer) indentation() bool {
	var depth indent
	for ; strings.IndexByte(" \t\f", l.byteAt(0)) >= 0; l.at++ {
		switch l.byteAt(0) {
		case ' ':
			depth = indent{depth.wide + 1, depth.narrow + 1}
		case '\t':
			depth = indent{depth.wide/8*8 + 8, depth.narrow + 1}
		default:
			depth = indent{}
		}
	}
	if l.at == len(l.text) || l.byteAt(0) == '#' || l.byteAt(0) == '\n' {
		l.skipLine()
		l.at = min(l.at+1, len(l.text))
		return false
	}
	if r, size := utf8.DecodeRuneInString(l.text[l.at:]); r >= utf8.RuneSelf && !startsName(r) {
		l.symbol(r, size) // fails: a strange space would be a puzzle if reported as a wrong indent
	}
	if len(l.indents) == 0 {
		l.indents = append(l.indents, depth)
	}
	here, top := Span{l.at, l.at}, l.indents[len(l.indents)-1]
	if depth.wide > top.wide && depth.narrow > top.narrow {
		l.indents = append(l.indents, depth)
		l.emit(indentToken, l.at)
		return true
	}
	for len(l.indents) > 1 && depth.wide < top.wide {
		l.indents = l.indents[:len(l.indents)-1]
		top = l.indents[len(l.indents)-1]
		l.emit(dedentToken, l.at)
	}
	if depth != top && (depth.wide != depth.narrow || top.wide != top.narrow) {
		panic(l.file.fail(here, "tabs and spaces are mixed in this block's indents").Fixf("indent with spaces alone, or with tabs alone"))
	}
	if depth != top {
		panic(l.file.fail(here, "this line's indent matches no block above it").Fixf("line it up with the block that it belongs to"))
	}
	return true
}

func (l *lexer) word() {
	start := l.at
	for l.at < len(l.text) {
		r, size := utf8.DecodeRuneInString(l.text[l.at:])
		if !continuesName(r) {
			break
		}
		l.at += size
	}
	switch word := l.text[start:l.at]; {
	case (l.byteAt(0) == '"' || l.byteAt(0) == '\'') && stringPrefixes[strings.ToLower(word)]:
		l.string(start)
	case keywords[word]:
		l.emit(symbolToken, start)
	default:
		l.tokens = append(l.tokens, token{Span{start, l.at}, nameToken, norm.NFKC.String(word)})
	}
}

func (l *lexer) string(start int) {
	quote := l.text[l.at : l.at+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(l.text[l.at:], triple) {
		quote = triple
	}
	opening := Span{start, l.at + len(quote)}
	for l.at += len(quote); !strings.HasPrefix(l.text[l.at:], quote); l.at++ {
		if l.byteAt(0) == '\\' && l.at+1 < len(l.text) {
			l.at++
		} else if l.at >= len(l.text) || l.byteAt(0) == '\n' && len(quote) == 1 {
			if i := strings.IndexAny(l.text[start:l.at], "‘’“”"); i >= 0 {
				r, size := utf8.DecodeRuneInString(l.text[start+i:])
				panic(strangeCharacter(r).At(l.file.Place(Span{start + i, start + i + size})))
			}
			panic(l.file.fail(opening, "this string is never closed").Fixf("end it with %s", quote))
		}
	}
	l.at += len(quote)
	l.emit(stringToken, start)
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

func (l *lexer) symbol(r rune, size int) {
	start := l.at
	for length := min(3, len(l.text)-start); length > 0 && l.at == start; length-- {
		if symbols[l.text[start:start+length]] {
			l.at += length
		}
	}
	if l.at == start {
		panic(strangeCharacter(r).At(l.file.Place(Span{start, start + size})))
	}
	l.emit(symbolToken, start)
	switch t := l.tokens[len(l.tokens)-1]; t.text {
	case "(", "[", "{":
		l.brackets = append(l.brackets, t)
	case ")", "]", "}":
		if len(l.brackets) == 0 {
			panic(l.file.fail(t, "this %s closes nothing", t.text).Fixf("remove it, or add the bracket that opens it"))
		}
		open := l.brackets[len(l.brackets)-1]
		if closers[open.text] != t.text {
			panic(l.file.fail(t, "this %s does not match the %s on line %d", t.text, open.text, l.file.Line(open)).Fixf("write %s", closers[open.text]))
		}
		l.brackets = l.brackets[:len(l.brackets)-1]
	}
}

// lookalikes are what word processors, web pages and input methods put in place of ASCII.
var lookalikes = []struct{ characters, name, plain string }{
	{"“”„″«»", "a curly quote", `"`}, {"‘’‚′´`", "a curly or slanted quote", "'"},
	{"−–—‐‑", "a dash", "-"}, {"×∗", "a multiplication sign", "*"}, {"÷", "a division sign", "//"},
	{"≤⩽", "a mathematical sign", "<="}, {"≥⩾", "a mathematical sign", ">="}, {"≠", "a mathematical sign", "!="},
	{"⊕", "a mathematical sign", "^"}, {"²", "a superscript", "**2"}, {"…", "an ellipsis", "..."},
	{"【「", "a full-width bracket", "["}, {"】」", "a full-width bracket", "]"},
	{"、", "an ideographic comma", ","}, {"。", "an ideographic full stop", "."}, {"!", "not Python", "not"},
}

func strangeCharacter(r rune) *diag.Error {
	shown := fmt.Sprintf("%c (U+%04X)", r, r)
	for _, row := range lookalikes {
		if strings.ContainsRune(row.characters, r) {
			return diag.Inputf("%s is %s", shown, row.name).Fixf("type %s in its place", row.plain)
		}
	}
	switch plain := r - '！' + '!'; {
	case '！' <= r && r <= '～' && strings.ContainsRune("()[]{}", plain):
		return diag.Inputf("%s is a full-width bracket", shown).Fixf("type %c in its place", plain)
	case '！' <= r && r <= '～':
		return diag.Inputf("%s is a full-width character", shown).Fixf("type %c in its place", plain)
	case r == 0 || r == utf8.RuneError:
		return diag.Inputf("this is not text").Fixf("save the rules as plain text, in UTF-8")
	case unicode.IsSpace(r):
		return diag.Inputf("U+%04X is a special space, such as a web page leaves", r).Fixf("type an ordinary space in its place")
	case !unicode.IsGraphic(r):
		return diag.Inputf("U+%04X is an invisible character", r).Fixf("delete it")
	case r == '?':
		return diag.Inputf("Python has no ? operator").Fixf("write A if CONDITION else B")
	}
	return diag.Inputf("%s cannot stand outside a string or a comment", shown).Fixf("remove it")
}
