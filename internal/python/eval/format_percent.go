package eval

import (
	"cmp"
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
	s := scanner{template}
	for {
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
	key, closed := s.untilClosing('(', ')')
	if !closed {
		panic(Raise(ValueError, "incomplete format key"))
	}
	s.one(")")
	return key
}

// percentSpec takes what lies between a % and its verb, and the verb, which it leaves 0 if it is not a known one.
// next gives the argument for a width or a precision that is written as *.
func percentSpec(s *scanner, next func() Value) formatSpec {
	spec := formatSpec{precision: noPrecision}
	for flag := s.one("-+ #0"); flag != 0; flag = s.one("-+ #0") {
		switch flag {
		case '-':
			spec.align = '<'
		case '#':
			spec.alternate = true
		case '0':
			spec.zero = true
		default:
			spec.sign = max(spec.sign, flag) // a + overrides a space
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
	s.one("hlL") // C's sizes, which Python skips
	if s.rest == "" {
		panic(Raise(ValueError, "incomplete format"))
	}
	spec.verb = s.one("diuoxXeEfFgGcsra")
	spec.zero = spec.zero && spec.align == 0
	return spec
}

// percentField converts a value as its verb asks, and formats it.
func (t *Thread) percentField(v Value, spec formatSpec) string {
	switch spec.verb {
	case 'd', 'i', 'u':
		spec.verb = 'd'
		if v.Kind() > KindStr {
			v = t.special(v, "__int__").Or(v).Plain()
		}
		if !v.IsInteger() {
			v = FloatToInt(ToFloat(v))
		}
		return t.formatWith(v, spec)
	case 'o', 'x', 'X':
		return t.formatWith(ToInteger(v), spec)
	case 's', 'r', 'a':
		return t.percentText(t.convert(v, rune(spec.verb)), spec)
	case 'c':
		if v.Kind() == KindStr {
			v = ordinal(v)
		}
		spec.precision = noPrecision
		return t.percentText(Str(percentCharacter(v)), spec)
	}
	return t.formatWith(Float(ToFloat(v)), spec)
}

// percentText formats a str. Unlike format, the % operator aligns it to the right, and never pads it with zeros.
func (t *Thread) percentText(text Value, spec formatSpec) string {
	spec.verb = 's'
	spec.zero = false
	spec.align = cmp.Or(spec.align, '>')
	return t.formatWith(text, spec)
}
