package syntax

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// stringParts gathers the text and the fields of adjacent string literals.
type stringParts struct {
	*parser
	span        Span
	values      []Expr
	text        strings.Builder
	raw         bool
	unsupported string
}

func (p *parser) strings() Expr {
	s := &stringParts{parser: p, span: p.peek().Span}
	formatted := false
	for p.peek().kind == stringToken {
		t := p.next()
		opening := strings.IndexAny(t.text, `"'`)
		prefix, quotes := strings.ToLower(t.text[:opening]), 1
		if len(t.text)-opening >= 6 && t.text[opening+1] == t.text[opening] {
			quotes = 3
		}
		body := Span{t.Start + opening + quotes, t.End - quotes}
		s.raw = strings.Contains(prefix, "r")
		switch {
		case strings.Contains(prefix, "b"):
			s.unsupported = "bytes"
		case strings.Contains(prefix, "f"):
			formatted = true
			s.formatted(body.Start, body.End, 0)
		default:
			for at := body.Start; at < body.End; {
				at = s.character(at, body.End)
			}
		}
	}
	s.span.End = p.end
	switch {
	case s.unsupported != "":
		return &Constant{s.span, Unsupported{s.unsupported}}
	case formatted:
		return s.joined()
	}
	return &Constant{s.span, s.text.String()}
}

func (s *stringParts) joined() *JoinedStr {
	s.flush()
	return &JoinedStr{s.span, s.values}
}

func (s *stringParts) flush() {
	if s.text.Len() > 0 {
		s.values = append(s.values, &Constant{s.span, s.text.String()})
		s.text.Reset()
	}
}

// character adds the byte or the escape at an offset, and returns the next offset.
func (s *stringParts) character(at, end int) int {
	text := s.file.Text[:end]
	if text[at] != '\\' || s.raw || at+1 == end {
		s.text.WriteByte(text[at])
		return at + 1
	}
	switch letter := text[at+1]; letter {
	case '\n':
	case '\\', '\'', '"', 'a', 'b', 'f', 'n', 'r', 't', 'v':
		s.text.WriteByte("\\'\"\a\b\f\n\r\t\v"[strings.IndexByte(`\'"abfnrtv`, letter)])
	case '0', '1', '2', '3', '4', '5', '6', '7':
		code, next := rune(0), at+1
		for ; next < min(at+4, end) && '0' <= text[next] && text[next] <= '7'; next++ {
			code = code*8 + rune(text[next]-'0')
		}
		s.text.WriteRune(code)
		return next
	case 'x', 'u', 'U':
		length := 2 << strings.IndexByte("xuU", letter)
		next := min(at+2+length, end)
		code, err := strconv.ParseUint(text[at+2:next], 16, 32)
		if err != nil || next-at-2 < length || code > unicode.MaxRune {
			panic(s.file.fail(Span{at, at + 2}, `\%c needs the %d hexadecimal digits of a character`, letter, length).Fixf(`for a backslash, write \\`))
		}
		if !utf8.ValidRune(rune(code)) {
			s.unsupported = "surrogate characters"
		}
		s.text.WriteRune(rune(code))
		return next
	case 'N':
		s.unsupported = `characters given by name (\N)`
		return at + max(2, strings.IndexByte(text[at:], '}')+1)
	default:
		s.text.WriteByte('\\')
		return at + 1
	}
	return at + 2
}

// formatted reads the body of an f-string or, at a level above 0, a format
// spec up to its closing brace. It returns where it stopped.
func (s *stringParts) formatted(at, end, level int) int {
	for text := s.file.Text[:end]; at < end; {
		switch c := text[at]; {
		case c != '{' && c != '}':
			at = s.character(at, end)
		case level == 0 && at+1 < end && text[at+1] == c:
			s.text.WriteByte(c)
			at += 2
		case c == '{':
			at = s.field(at, end, level)
		case level > 0:
			return at
		default:
			panic(s.file.fail(Span{at, at + 1}, "this } closes nothing in its f-string").Fixf("for a brace, write }}"))
		}
	}
	return at
}

func (s *stringParts) field(open, end, level int) int {
	text, brace := s.file.Text[:end], Span{open, open + 1}
	at := fieldExprEnd(text, open+1)
	if at == end {
		panic(s.file.fail(brace, "this { is never closed in its f-string").Fixf("for a brace, write {{; for a string within, use the other kind of quote"))
	}
	if level > 1 || strings.TrimSpace(text[open+1:at]) == "" {
		panic(s.file.fail(brace, "this field of an f-string is empty or nested too deeply").Fixf("for a brace, write {{"))
	}
	field := &FormattedValue{Value: enclosedExpr(s.file, Span{open + 1, at}, s.depth+1)}
	echoed := text[at] == '='
	if echoed {
		at = end - len(strings.TrimLeft(text[at+1:], " \t\n"))
		s.text.WriteString(text[open+1 : at])
	}
	if at+1 < end && text[at] == '!' && strings.IndexByte("sra", text[at+1]) >= 0 {
		field.Conversion, at = rune(text[at+1]), at+2
	}
	if at < end && text[at] == ':' {
		spec := &stringParts{parser: s.parser, span: s.span, raw: s.raw}
		at = spec.formatted(at+1, end, level+1)
		field.FormatSpec = spec.joined()
	}
	if at == end || text[at] != '}' {
		panic(s.file.fail(brace, "this field of an f-string does not end as it should").Fixf("write {value}, {value!r} or {value:spec}"))
	}
	if echoed && field.Conversion == 0 && field.FormatSpec == nil {
		field.Conversion = 'r'
	}
	field.Span = Span{open, at + 1}
	s.flush()
	s.values = append(s.values, field)
	return at + 1
}

// fieldExprEnd finds the character that ends the expression of a field.
func fieldExprEnd(text string, at int) int {
	for depth := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '"' || c == '\'':
			length := strings.IndexByte(text[at+1:], c)
			if length < 0 {
				return len(text)
			}
			at += length + 1
		case c == '#':
			return at // where the field then fails to end
		case c == '(' || c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ')' || c == ']' || c == '}'):
			depth--
		case strings.IndexByte("!=<>", c) >= 0 && strings.HasPrefix(text[at+1:], "="):
			at++
		case depth == 0 && strings.IndexByte("!=:}", c) >= 0:
			return at
		}
	}
	return at
}
