package syntax

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// stringReader gathers the text and the fields of adjacent string literals, which Python joins into one.
//
// Its methods read the file's text between two offsets, at and end, and give the offset at which they stopped.
type stringReader struct {
	file  *File
	depth int  // the parser's nesting, which goes on within a field
	raw   bool // the present literal has the prefix r

	span        Span            // of the literals
	parts       []Expr          // of an f-string, up to its last field so far
	text        strings.Builder // what follows those parts
	formatted   bool            // some literal has the prefix f
	unsupported string          // the What of an Unsupported, if some literal cannot be represented
}

// stringLiterals reads one or more adjacent strings.
func (p *parser) stringLiterals() Expr {
	s := &stringReader{file: p.file, depth: p.depth, span: p.peek().Span}
	for p.peek().kind == stringToken {
		s.literal(p.next())
	}
	s.span.End = p.end
	switch {
	case s.unsupported != "":
		return &Constant{Span: s.span, Value: Unsupported{What: s.unsupported}}
	case s.formatted:
		return s.joined()
	}
	return &Constant{Span: s.span, Value: s.text.String()}
}

// literal adds what stands between the quotes of one token.
func (s *stringReader) literal(t token) {
	prefixLength := strings.IndexAny(t.text, quotes)
	prefix := strings.ToLower(t.text[:prefixLength])
	quote := openingQuote(t.text[prefixLength:])
	at := t.Start + prefixLength + len(quote)
	end := t.End - len(quote)

	s.raw = strings.Contains(prefix, "r")
	switch {
	case strings.Contains(prefix, "b"):
		s.unsupported = "bytes"
	case strings.Contains(prefix, "f"):
		s.formatted = true
		s.textAndFields(at, end, 0)
	default:
		for at < end {
			at = s.character(at, end)
		}
	}
}

// joined gives all that has been read as an f-string.
func (s *stringReader) joined() *JoinedStr {
	s.endText()
	return &JoinedStr{Span: s.span, Values: s.parts}
}

// endText makes a part of the text since the last field, if there is any.
func (s *stringReader) endText() {
	if s.text.Len() > 0 {
		s.parts = append(s.parts, &Constant{Span: s.span, Value: s.text.String()})
		s.text.Reset()
	}
}

// letterEscapes gives the byte that a backslash and one more character stand for.
var letterEscapes = map[byte]byte{
	'\\': '\\', '\'': '\'', '"': '"',
	'a': '\a', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v',
}

// hexadecimalEscapes gives the number of digits after \x, \u and \U.
var hexadecimalEscapes = map[byte]int{'x': 2, 'u': 4, 'U': 8}

// character adds one byte or one escape.
func (s *stringReader) character(at, end int) int {
	text := s.file.Text[:end]
	if text[at] != '\\' || s.raw || at+1 == end {
		s.text.WriteByte(text[at])
		return at + 1
	}
	letter := text[at+1]
	afterLetter := at + 2
	if meaning, found := letterEscapes[letter]; found {
		s.text.WriteByte(meaning)
		return afterLetter
	}
	if digits, found := hexadecimalEscapes[letter]; found {
		return s.hexadecimalEscape(at, end, digits)
	}
	switch {
	case letter == '\n': // the two lines are joined
		return afterLetter
	case isOneOf(letter, octalDigits):
		return s.octalEscape(at+1, end)
	case letter == 'N':
		s.unsupported = `characters given by name (\N)`
		// Skip the {name}, which an f-string must not take for a field.
		if brace := strings.IndexByte(text[at:], '}'); brace >= 0 {
			return at + brace + 1
		}
		return afterLetter
	}
	s.text.WriteByte('\\') // a backslash that starts no escape stands for itself
	return at + 1
}

// octalEscape adds the character whose digits start at an offset.
func (s *stringReader) octalEscape(at, end int) int {
	const mostDigits = 3
	end = min(at+mostDigits, end)
	var code rune
	for ; at < end && isOneOf(s.file.Text[at], octalDigits); at++ {
		code = code*8 + rune(s.file.Text[at]-'0')
	}
	s.text.WriteRune(code)
	return at
}

// hexadecimalEscape adds the character of an escape such as \x41, from its backslash.
func (s *stringReader) hexadecimalEscape(at, end, wantedDigits int) int {
	opening := Span{at, at + len(`\x`)}
	digits := s.file.Text[opening.End:min(opening.End+wantedDigits, end)]
	code, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) < wantedDigits || code > unicode.MaxRune {
		escape := s.file.Source(opening)
		panic(s.file.fail(opening, "%s needs the %d hexadecimal digits of a character", escape, wantedDigits).
			Fixf(`for a backslash, write \\`))
	}
	if !utf8.ValidRune(rune(code)) {
		s.unsupported = "surrogate characters"
	}
	s.text.WriteRune(rune(code))
	return opening.End + len(digits)
}

// deepestField is the highest level at which a field may stand. Level 0 is the body of an f-string, and level 1 the
// format spec of a field there, as in f"{x:{width}}".
const deepestField = 1

// textAndFields reads the body of an f-string or, at a level above 0, a format spec up to its closing brace.
func (s *stringReader) textAndFields(at, end, level int) int {
	text := s.file.Text[:end]
	inSpec := level > 0
	for at < end {
		c := text[at]
		doubled := at+1 < end && text[at+1] == c
		switch {
		case c != '{' && c != '}':
			at = s.character(at, end)
		case doubled && !inSpec:
			s.text.WriteByte(c)
			at += len("{{")
		case c == '{':
			at = s.field(at, end, level)
		case inSpec:
			return at
		default:
			panic(s.file.fail(Span{at, at + 1}, "this } closes nothing in its f-string").Fixf("for a brace, write }}"))
		}
	}
	return at
}

// field reads {value=!conversion:spec} from its opening brace. All but the value may be left out.
func (s *stringReader) field(open, end, level int) int {
	text := s.file.Text[:end]
	brace := Span{open, open + 1}
	value, at := s.fieldValue(brace, end, level)
	field := &FormattedValue{Value: value}

	echoed := text[at] == '=' // {x = } writes its own text, blanks and all, before the value
	if echoed {
		at++
		for at < end && isOneOf(text[at], " \t\n") {
			at++
		}
		s.text.WriteString(text[brace.End:at])
	}
	if at+1 < end && text[at] == '!' && isOneOf(text[at+1], "sra") {
		field.Conversion = rune(text[at+1])
		at += len("!r")
	}
	if at < end && text[at] == ':' {
		spec := &stringReader{file: s.file, depth: s.depth, raw: s.raw, span: s.span}
		at = spec.textAndFields(at+1, end, level+1)
		field.FormatSpec = spec.joined()
	}
	if at == end || text[at] != '}' {
		panic(s.file.fail(brace, "this field of an f-string does not end as it should").
			Fixf("write {value}, {value!r} or {value:spec}"))
	}
	if echoed && field.Conversion == 0 && field.FormatSpec == nil {
		field.Conversion = 'r'
	}

	field.Span = Span{open, at + 1}
	s.endText()
	s.parts = append(s.parts, field)
	return field.End
}

// fieldValue reads the expression after the opening brace of a field. It stops before end.
func (s *stringReader) fieldValue(brace Span, end, level int) (Expr, int) {
	value := Span{brace.End, fieldValueEnd(s.file.Text[:end], brace.End)}
	if value.End == end {
		panic(s.file.fail(brace, "this { is never closed in its f-string").
			Fixf("for a brace, write {{; for a string within, use the other kind of quote"))
	}
	if level > deepestField || strings.TrimSpace(s.file.Source(value)) == "" {
		panic(s.file.fail(brace, "this field of an f-string is empty or nested too deeply").
			Fixf("for a brace, write {{"))
	}
	return enclosedExpr(s.file, value, s.depth+1), value.End
}

// fieldValueEnd finds the character that ends the expression of a field: the
// first of ! = : } that is outside all strings and brackets.
func fieldValueEnd(text string, at int) int {
	openBrackets := 0
	for ; at < len(text); at++ {
		c := text[at]
		switch {
		case isOneOf(c, quotes):
			length := strings.IndexByte(text[at+1:], c)
			if length < 0 {
				return len(text)
			}
			at += length + 1
		case c == '#':
			return at // a field cannot hold a comment, so it fails to end here
		case isOneOf(c, "([{"):
			openBrackets++
		case isOneOf(c, ")]}") && openBrackets > 0:
			openBrackets--
		case isOneOf(c, "!=<>") && strings.HasPrefix(text[at+1:], "="):
			at++ // neither half of != == <= >= ends the expression
		case isOneOf(c, "!=:}") && openBrackets == 0:
			return at
		}
	}
	return at
}
