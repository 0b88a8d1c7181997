package syntax

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/grundy-dev/grundy/internal/diag"
)

const (
	blanks = " \t\f"
	quotes = `"'`
)

// lexer cuts a span of a file into tokens.
type lexer struct {
	file     *File
	text     string // the file's text up to the end of the span, so that offsets in the two agree
	at       int    // the offset of the next byte
	enclosed bool   // the span is read as if in brackets, where line breaks mean nothing
	tokens   []token
	brackets []token  // those that are open, innermost last
	indents  []indent // of the open blocks, starting with the top level
}

// lexLines cuts statements into tokens, among which are those that mark lines and blocks.
func lexLines(file *File, span Span) []token {
	l := &lexer{file: file, text: file.Text[:span.End], at: span.Start}
	l.startLine()
	l.scan()
	if len(l.tokens) > 0 && l.lastToken().kind != newlineToken {
		l.emit(newlineToken, l.at)
	}
	for range len(l.indents) - 1 {
		l.emit(dedentToken, l.at)
	}
	l.emit(endToken, l.at)
	return l.tokens
}

// lexEnclosed cuts an expression into tokens, as if it stood in brackets.
func lexEnclosed(file *File, span Span) []token {
	l := &lexer{file: file, text: file.Text[:span.End], at: span.Start, enclosed: true}
	l.scan()
	l.emit(endToken, l.at)
	return l.tokens
}

// scan reads to the end of the text, by which every bracket must be closed.
func (l *lexer) scan() {
	for !l.atEnd() {
		c := l.byteAt(0)
		switch {
		case isOneOf(c, blanks):
			l.at++
		case c == '#':
			l.skipToLineEnd()
		case c == '\n':
			l.lineBreak()
		case c == '\\':
			l.joinLines()
		case isOneOf(c, quotes):
			l.stringLiteral(l.at)
		case isDigit(c) || c == '.' && isDigit(l.byteAt(1)):
			l.number()
		case startsName(l.peekRune()):
			l.word()
		default:
			l.symbol()
		}
	}
	if len(l.brackets) > 0 {
		open := l.brackets[len(l.brackets)-1]
		panic(l.file.fail(open, "this %s is never closed", open.text).
			Fixf("add the %s that ends it", closers[open.text]))
	}
}

func (l *lexer) atEnd() bool { return l.at >= len(l.text) }

// byteAt looks ahead without moving. It gives 0 past the end.
func (l *lexer) byteAt(ahead int) byte {
	if l.at+ahead >= len(l.text) {
		return 0
	}
	return l.text[l.at+ahead]
}

func (l *lexer) peekRune() rune {
	r, _ := utf8.DecodeRuneInString(l.text[l.at:])
	return r
}

func (l *lexer) lookingAt(text string) bool { return strings.HasPrefix(l.text[l.at:], text) }

// acceptOneOf takes the next byte if it is in a set, and reports whether it was.
func (l *lexer) acceptOneOf(set string) bool {
	if !isOneOf(l.byteAt(0), set) {
		return false
	}
	l.at++
	return true
}

// emit adds a token for the text from start to where the lexer is.
func (l *lexer) emit(kind tokenKind, start int) {
	l.tokens = append(l.tokens, token{Span: Span{start, l.at}, kind: kind, text: l.text[start:l.at]})
}

func (l *lexer) lastToken() token { return l.tokens[len(l.tokens)-1] }

func (l *lexer) skipToLineEnd() {
	for !l.atEnd() && l.byteAt(0) != '\n' {
		l.at++
	}
}

// lineBreak takes a line break, which ends a statement unless it is within brackets.
func (l *lexer) lineBreak() {
	if l.enclosed || len(l.brackets) > 0 {
		l.at++
		return
	}
	l.emit(newlineToken, l.at)
	l.at++
	l.startLine()
}

// joinLines takes a backslash and the line break after it. Unlike CPython, it allows blanks between them.
func (l *lexer) joinLines() {
	backslash := Span{l.at, l.at + 1}
	l.at++
	for l.acceptOneOf(" \t") {
	}
	if !l.acceptOneOf("\n") {
		panic(l.file.fail(backslash, "a backslash outside a string must end its line"))
	}
}

// word takes a name, a keyword, or a string with a prefix such as f.
func (l *lexer) word() {
	start := l.at
	for r := l.peekRune(); continuesName(r); r = l.peekRune() {
		l.at += utf8.RuneLen(r)
	}
	word := l.text[start:l.at]
	switch {
	case isOneOf(l.byteAt(0), quotes) && stringPrefixes[strings.ToLower(word)]:
		l.stringLiteral(start)
	case keywords[word]:
		l.emit(symbolToken, start)
	default:
		l.tokens = append(l.tokens, token{Span: Span{start, l.at}, kind: nameToken, text: norm.NFKC.String(word)})
	}
}

// stringLiteral takes a string from its opening quote. Its prefix, if it has one, began at start.
// What is between the quotes is left for the parser to read.
func (l *lexer) stringLiteral(start int) {
	quote := openingQuote(l.text[l.at:])
	oneLine := len(quote) == 1
	l.at += len(quote)
	opening := Span{start, l.at}
	for !l.lookingAt(quote) {
		if l.atEnd() || oneLine && l.byteAt(0) == '\n' {
			panic(l.unclosedString(opening, quote))
		}
		if l.byteAt(0) == '\\' && l.at+1 < len(l.text) {
			l.at++ // the byte after a backslash ends nothing, even in a raw string
		}
		l.at++
	}
	l.at += len(quote)
	l.emit(stringToken, start)
}

// openingQuote gives the quote that text starts with, which is one character or three.
func openingQuote(text string) string {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		return triple
	}
	return quote
}

// unclosedString blames a curly quote if the string holds one, since that was probably meant to close it.
func (l *lexer) unclosedString(opening Span, quote string) *diag.Error {
	if curly := strings.IndexAny(l.text[opening.Start:l.at], "‘’“”"); curly >= 0 {
		return l.strangeCharacter(opening.Start + curly)
	}
	return l.file.fail(opening, "this string is never closed").Fixf("end it with %s", quote)
}

// symbol takes the longest operator or bracket that comes next.
func (l *lexer) symbol() {
	start := l.at
	for end := min(start+longestSymbol, len(l.text)); end > start; end-- {
		if symbols[l.text[start:end]] {
			l.at = end
			l.emit(symbolToken, start)
			l.matchBrackets(l.lastToken())
			return
		}
	}
	panic(l.strangeCharacter(start))
}

// matchBrackets notes a bracket that opens, and checks one that closes.
func (l *lexer) matchBrackets(t token) {
	switch t.text {
	case "(", "[", "{":
		l.brackets = append(l.brackets, t)
	case ")", "]", "}":
		if len(l.brackets) == 0 {
			panic(l.file.fail(t, "this %s closes nothing", t.text).Fixf("remove it, or add the bracket that opens it"))
		}
		open := l.brackets[len(l.brackets)-1]
		if closers[open.text] != t.text {
			panic(l.file.fail(t, "this %s does not match the %s on line %d", t.text, open.text, l.file.Line(open)).
				Fixf("write %s", closers[open.text]))
		}
		l.brackets = l.brackets[:len(l.brackets)-1]
	}
}
