package eval

import (
	"math"
	"strings"
)

// percentFormat is Python's template % operand.
func (t *Thread) percentFormat(template string, operand Value) string {
	args := []Value{operand}
	if operand.Kind() == KindTuple {
		args = operand.tuple()
	}
	isMapping := operand.Type().isAmong(DictType, ListType, RangeType) // to CPython, whatever takes a slice or a key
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
		t.write(&b, before)
		if !found {
			break
		}
		s.rest = after
		if s.one("%") != 0 {
			b.WriteByte('%')
			continue
		}
		if s.one("(") != 0 {
			if !isMapping {
				panic(Raise(TypeError, "format requires a mapping"))
			}
			args = []Value{t.GetItem(operand, Str(percentKey(&s)))}
		}
		spec := percentSpec(&s, next)
		v := next()
		if spec.verb == 0 {
			panic(Raise(ValueError, "unsupported format character after %%"))
		}
		t.write(&b, t.percentField(v, spec))
	}
	if len(args) > 0 && !isMapping {
		panic(Raise(TypeError, "not all arguments converted during string formatting"))
	}
	return b.String()
}

// percentKey takes what is within parentheses, after the opening one.
func percentKey(s *scanner) string {
	depth := 1
	for i, r := range s.rest {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			key := s.rest[:i]
			s.rest = s.rest[i+1:]
			return key
		}
	}
	panic(Raise(ValueError, "incomplete format key"))
}

// percentSpec leaves the verb 0 if it is not a known one.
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
			return toInt32(next())
		}
		return s.number()
	}
	spec.width = number()
	if spec.width < 0 {
		spec.width, spec.align = -spec.width, '<'
	}
	if s.one(".") != 0 {
		spec.precision = max(number(), 0)
		if spec.precision > math.MaxInt32 {
			panic(Raise(ValueError, "precision too big"))
		}
	}
	s.one("hlL")
	if s.rest == "" {
		panic(Raise(ValueError, "incomplete format"))
	}
	spec.verb = s.one("diuoxXeEfFgGcsra")
	spec.zero = spec.zero && spec.align == 0
	return spec
}

func (t *Thread) percentField(v Value, spec formatSpec) string {
	switch spec.verb {
	case 'd', 'i', 'u':
		spec.verb = 'd'
		if !v.IsInteger() {
			v = FloatToInt(ToFloat(v))
		}
	case 'o', 'x', 'X':
		v = ToInteger(v)
	case 'c', 's', 'r', 'a':
		if spec.verb != 'c' {
			v = t.convert(v, rune(spec.verb))
		} else {
			if v.Kind() == KindStr {
				v = ordinal(v)
			}
			v, spec.precision = Str(percentCharacter(v)), -1
		}
		spec.verb, spec.zero = 's', false
		if spec.align == 0 {
			spec.align = '>'
		}
	default:
		v = Float(ToFloat(v))
	}
	return t.formatWith(v, spec)
}
