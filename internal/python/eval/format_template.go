package eval

import (
	"strconv"
	"strings"
)

// percentFormat is Python's template % operand.
func (t *Thread) percentFormat(template string, operand Value) string {
	args := []Value{operand}
	if operand.Kind() == KindTuple {
		args = operand.tuple()
	}
	next := func() (v Value) {
		if len(args) == 0 {
			panic(Raise(TypeError, "not enough arguments for format string"))
		}
		v, args = args[0], args[1:]
		return v
	}
	var b strings.Builder
	for s := (scanner{template}); ; {
		before, after, found := strings.Cut(s.rest, "%")
		if t.write(&b, before); !found {
			break
		}
		if s.rest = after; s.one("%") != 0 {
			b.WriteByte('%')
			continue
		} else if s.one("(") != 0 {
			before, s.rest, _ = strings.Cut(s.rest, ")")
			args = []Value{t.GetItem(operand, Str(before))}
		}
		spec := percentSpec(&s, next)
		t.write(&b, t.percentField(next(), spec))
	}
	if len(args) > 0 && operand.Kind() != KindDict && operand.Kind() != KindList {
		panic(Raise(TypeError, "not all arguments converted during string formatting"))
	}
	return b.String()
}

func percentSpec(s *scanner, next func() Value) formatSpec {
	spec := formatSpec{precision: -1}
	for flag := s.one("-+ #0"); flag != 0; flag = s.one("-+ #0") {
		switch flag {
		case '-':
			spec.align = '<'
		case '#':
			spec.alternate = true
		case '0':
			spec.zero = true
		default:
			spec.sign = max(spec.sign, flag)
		}
	}
	number := func() int {
		if s.one("*") != 0 {
			return clampedInt(next()) % (1 << 60)
		}
		return s.number()
	}
	if spec.width = number(); spec.width < 0 {
		spec.width, spec.align = -spec.width, '<'
	}
	if s.one(".") != 0 {
		spec.precision = max(number(), 0)
	}
	s.one("hlL")
	if spec.verb = s.one("diuoxXeEfFgGcsra"); spec.verb == 0 {
		panic(Raise(ValueError, "unsupported format character after %%"))
	}
	spec.zero = spec.zero && spec.align == 0
	return spec
}

func (t *Thread) percentField(v Value, spec formatSpec) string {
	switch spec.verb {
	case 'd', 'i', 'u':
		if spec.verb = 'd'; !v.IsInteger() {
			v = FloatToInt(ToFloat(v))
		}
	case 'o', 'x', 'X':
		v = ToInteger(v)
	case 'c', 's', 'r', 'a':
		if spec.verb != 'c' {
			v = t.convert(v, rune(spec.verb))
		} else if v.Kind() != KindStr {
			v = Str(character(v))
		}
		if spec.verb, spec.zero = 's', false; spec.align == 0 {
			spec.align = '>'
		}
	default:
		v = Float(ToFloat(v))
	}
	return t.formatWith(v, spec)
}

// template is one call of str.format.
type template struct {
	t         *Thread
	args      []Value
	named     Value
	automatic int
}

func (tp *template) expand(text string) string {
	var b strings.Builder
	for {
		i := strings.IndexAny(text, "{}")
		if i < 0 {
			return b.String() + text
		}
		b.WriteString(text[:i])
		if text = text[i:]; len(text) > 1 && text[1] == text[0] {
			b.WriteByte(text[0])
			text = text[2:]
			continue
		}
		end := 1
		for depth := 1; depth > 0; end++ {
			if text[0] == '}' || end == len(text) {
				panic(Raise(ValueError, "Single '%c' encountered in format string", text[0]))
			}
			depth += strings.Count(text[end:end+1], "{") - strings.Count(text[end:end+1], "}")
		}
		tp.t.Nested(func() { tp.t.write(&b, tp.field(text[1:end-1])) })
		text = text[end:]
	}
}

func (tp *template) field(text string) string {
	text, spec, _ := strings.Cut(text, ":")
	path, conversion, _ := strings.Cut(text, "!")
	step := func() (name string) {
		end := strings.IndexAny(path+".", ".[]")
		name, path = path[:end], strings.TrimPrefix(path[end:], "]")
		return name
	}
	v := tp.argument(step())
	for path != "" {
		indexed := path[0] == '['
		path = path[1:]
		name := step()
		if n, err := strconv.ParseInt(name, 10, 64); !indexed {
			v = tp.t.GetAttr(v, name)
		} else if err == nil {
			v = tp.t.GetItem(v, Int(n))
		} else {
			v = tp.t.GetItem(v, Str(name))
		}
	}
	return tp.t.Format(tp.t.convert(v, []rune(conversion + "\x00")[0]), tp.expand(spec))
}

func (tp *template) argument(name string) Value {
	i, err := strconv.Atoi(name)
	if name == "" {
		i, tp.automatic = tp.automatic, tp.automatic+1
	} else if err != nil || i < 0 {
		return tp.t.GetItem(tp.named.Or(new(Dict).Value()), Str(name))
	}
	if i >= len(tp.args) {
		panic(Raise(IndexError, "Replacement index %d out of range for positional args tuple", i))
	}
	return tp.args[i]
}
