package eval

import (
	"strings"
	"unicode/utf8"
)

// template is one call of str.format or str.format_map.
type template struct {
	t         *Thread
	args      []Value
	named     Value // a mapping, or absent
	onlyNamed bool  // as in format_map
	automatic int   // how many fields have had no name
	numbered  bool  // a field has had a number
	depth     int   // of fields within the specs of fields
}

// expand replaces each field of a text.
func (tp *template) expand(text string) string {
	var b strings.Builder
	for {
		i := strings.IndexAny(text, "{}")
		if i < 0 {
			return b.String() + text
		}
		b.WriteString(text[:i])
		brace := text[i]
		rest := text[i+1:]
		switch {
		case rest != "" && rest[0] == brace: // a doubled brace stands for itself
			b.WriteByte(brace)
			text = rest[1:]
		case brace == '}' || rest == "":
			panic(Raise(ValueError, "Single '%c' encountered in format string", brace))
		default:
			s := scanner{rest}
			tp.t.write(&b, tp.field(&s))
			text = s.rest
		}
	}
}

func badField(problem string) *Exception { return Raise(ValueError, "%s in format string", problem) }

// field takes a field from after its opening brace, and formats it.
func (tp *template) field(s *scanner) string {
	path := fieldPath(s)
	var conversion rune
	var spec string
	if s.one("!") != 0 {
		var size int
		conversion, size = utf8.DecodeRuneInString(s.rest)
		s.rest = s.rest[size:]
	}
	if s.one(":") != 0 {
		var closed bool
		spec, closed = s.untilClosing('{', '}')
		if !closed {
			panic(badField("unmatched '{'"))
		}
	}
	if s.one("}") == 0 {
		panic(badField("expected '}' after a field"))
	}
	v := tp.t.convert(tp.follow(path), conversion)
	if strings.Contains(spec, "{") {
		if tp.depth > 0 {
			panic(badField("fields nested too deeply"))
		}
		tp.depth++
		spec = tp.expand(spec)
		tp.depth--
	}
	return tp.t.Format(v, spec)
}

// fieldPath takes what names a field's value. Any character may stand between brackets.
func fieldPath(s *scanner) string {
	inBrackets := false
	for i, r := range s.rest {
		switch {
		case inBrackets || r == '[':
			inBrackets = r != ']'
		case r == '{':
			panic(badField("unexpected '{' in a field name"))
		case r == '}' || r == ':' || r == '!':
			path := s.rest[:i]
			s.rest = s.rest[i:]
			return path
		}
	}
	panic(badField("unmatched '{'"))
}

// follow gives the value at a path such as 0.name[key].
func (tp *template) follow(path string) Value {
	s := scanner{path}
	v := tp.argument(s.until(".["))
	for s.rest != "" {
		step := s.one(".[")
		var name string
		switch step {
		case '.':
			name = s.until(".[")
		case '[':
			name = s.until("]")
			s.one("]")
		}
		switch {
		case name == "":
			panic(badField("expected an attribute or an index"))
		case step == '.':
			v = tp.t.GetAttr(v, name)
		default:
			v = tp.t.GetItem(v, fieldKey(name))
		}
	}
	return v
}

// fieldKey gives a name as an int if it is all digits, or "", and otherwise as a str.
func fieldKey(name string) Value {
	s := scanner{name}
	n := s.number()
	if s.rest == "" {
		return Int(int64(n))
	}
	return Str(name)
}

// argument gives the one that a field starts from: by name, by number or, if the name is "", the next in turn.
func (tp *template) argument(name string) Value {
	key := fieldKey(name)
	if !key.IsInt() {
		return tp.t.GetItem(tp.named.Or(new(Dict).Value()), key)
	}
	i := int(key.n)
	if name == "" {
		i = tp.automatic
		tp.automatic++
	} else {
		tp.numbered = true
	}
	switch {
	case tp.onlyNamed:
		panic(badField("a positional field"))
	case tp.numbered && tp.automatic > 0:
		panic(badField("both numbered and automatic fields"))
	case i >= len(tp.args):
		panic(Raise(IndexError, "Replacement index %d out of range for positional args tuple", i))
	}
	return tp.args[i]
}
