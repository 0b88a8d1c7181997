package lower

import (
	"cmp"
	"regexp"
	"strconv"
	"sync"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file writes values as strings, by the common forms of Python's format specs.

// formatSpec is one that has been parsed.
type formatSpec struct {
	fill  rune
	align byte // <, >, ^, = to put the fill after the sign, or 0 for what suits the value
	width int64
	form  byte // b, o, d, x, s, or 0 for what suits the value
}

var (
	specPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(.)?([<>^=]))?(0)?(\d{0,4})([bodxs])?$`)
	})
	baseOfForm = map[byte]int64{0: 10, 'b': 2, 'o': 8, 'd': 10, 'x': 16}
)

// parseSpec refuses a spec that is not modelled.
func (l *lowering) parseSpec(text string) formatSpec {
	parts := specPattern().FindStringSubmatch(text)
	if parts == nil {
		l.refuse("the format %q is used", text)
	}
	fill, align, zeros, width, form := parts[1], parts[2], parts[3], parts[4], parts[5]
	spec := formatSpec{fill: []rune(cmp.Or(fill, zeros, " "))[0], align: firstByte(align), form: firstByte(form)}
	spec.width, _ = strconv.ParseInt(width, 10, 64) // which gives 0 for no digits
	return spec
}

func firstByte(text string) byte { return (text + "\x00")[0] }

// joined gives some strings as one, which is a constant if they all are.
func (s *scope) joined(parts []*value) *value {
	constants, known := asConstants(parts...)
	if !known {
		return s.rope(textFlavour, parts...)
	}
	text := ""
	for _, constant := range constants {
		text += constant.Str()
	}
	return lift(eval.Str(text))
}

// formattedField lowers one {value!conversion:spec} of an f-string.
func (s *scope) formattedField(n *syntax.FormattedValue) *value {
	v := s.materialize(s.expr(n.Value))
	var spec *value
	if n.FormatSpec != nil {
		spec = s.expr(n.FormatSpec)
	}
	return s.format(s.converted(v, byte(n.Conversion)), spec)
}

// converted applies the conversion !s or !r, or none for 0.
func (s *scope) converted(v *value, conversion byte) *value {
	switch conversion {
	case 0:
		return v
	case 's':
		return s.str(v)
	case 'r':
		return s.repr(v)
	}
	s.refuse("the conversion !%c is used", conversion)
	return nil
}

// format is Python's. The spec is nil if it is left out.
func (s *scope) format(v, spec *value) *value {
	if isVariant(v) {
		return s.across(func(v []*value) *value { return s.format(v[0], spec) }, v)
	}
	text, known := cmp.Or(spec, lift(eval.Str(""))).asConstant()
	if !known || text.Kind() != eval.KindStr {
		s.refuse("a format is not a constant")
	}
	if constant, known := v.asConstant(); known {
		return s.fold(func(t *eval.Thread) eval.Value { return eval.Str(t.Format(constant, text.Str())) })
	}
	if text.Str() == "" {
		return s.str(v)
	}
	return s.formatBy(s.notNone(v), s.parseSpec(text.Str()))
}

// formatBy writes an int or a string.
func (s *scope) formatBy(v *value, spec formatSpec) *value {
	base, suitsInt := baseOfForm[spec.form]
	switch {
	case v.isInteger() && suitsInt:
		usual := byte('>')
		if spec.fill == '0' {
			usual = '='
		}
		spec.align = cmp.Or(spec.align, usual)
		v = s.digits(s.asInteger(v), base, "")
	case v.flavour == textFlavour && (spec.form == 0 || spec.form == 's') && spec.align != '=':
		spec.align = cmp.Or(spec.align, '<')
	default:
		s.refuse("%s is formatted", describe(v))
	}
	if spec.width == 0 {
		return v
	}
	return s.padded(v, integer(spec.width), character(integer(int64(spec.fill))), spec.align)
}

// padded fills a string up to a width, with a character. The alignment is as in formatSpec.
func (s *scope) padded(text, width, fill *value, align byte) *value {
	text = s.materialize(text)
	missing := s.greatest(s.minus(width, s.length(text)), integer(0))
	before := missing
	switch align {
	case '<':
		before = integer(0)
	case '^':
		before = s.floorDiv(missing, integer(2))
	}
	left := s.repeated(fill, before)
	if align != '=' {
		return s.rope(textFlavour, left, text, s.repeated(fill, s.minus(missing, before)))
	}
	signs := s.copied(zero)
	array := s.array(text)
	s.when(s.truthOf(array), func() {
		first := s.rawItem(array, integer(0))
		isPlus := s.boolean(relate(ir.Equal, first, integer('+')))
		s.set(signs, s.pick(relate(ir.Equal, first, integer('-')), one, isPlus.word))
	})
	cut := number(signs, anyBool)
	return s.rope(textFlavour, s.section(array, integer(0), cut), left, s.section(array, cut, array.length))
}

func (s *scope) zfill(text, width *value) *value {
	return s.padded(text, s.asInt(width), character(integer('0')), '=')
}

// justifying gives the method ljust or rjust. The fill is nil if it is left out.
func justifying(align byte) func(s *scope, text, width, fill *value) *value {
	return func(s *scope, text, width, fill *value) *value {
		code := s.ord(cmp.Or(fill, character(integer(' '))))
		return s.padded(text, s.asInt(width), character(code), align)
	}
}

// inBase gives the builtin bin, oct or hex.
func inBase(base int64, prefix string) func(s *scope, v *value) *value {
	return func(s *scope, v *value) *value { return s.digits(s.asInteger(v), base, prefix) }
}

// repr is Python's, for ints, bools, None, plain strings, and tuples and lists of those.
func (s *scope) repr(v *value) *value {
	if constant, known := v.asConstant(); known {
		return s.fold(func(t *eval.Thread) eval.Value { return eval.Str(t.Repr(constant)) })
	}
	const firstRoom = 32
	v = s.materialize(v)
	text := s.emptyVector(textFlavour, codePoint, integer(firstRoom))
	s.appendRepr(text, v)
	return s.array(text)
}

// appendRepr adds the repr of a value to a vector of code points.
func (s *scope) appendRepr(text, v *value) {
	if isVariant(v) {
		s.eachAlternative(v, func(v *value) { s.appendRepr(text, v) })
		return
	}
	add := func(literal string) { s.appendText(text, lift(eval.Str(literal))) }
	v = s.open(v)
	switch {
	case v.kind == noneKind:
		add("None")
	case v.kind == maybeKind:
		s.ifElse(nonZero(v.word), func() { s.appendRepr(text, s.notNone(v.inner())) }, func() { add("None") })
	case v.isPlainInt() || v.kind == longKind:
		s.appendText(text, s.digits(v, 10, ""))
	case v.flavour == boolFlavour:
		s.ifElse(s.truthOf(v), func() { add("True") }, func() { add("False") })
	case v.flavour == textFlavour:
		// Python escapes some characters, which is not modelled.
		unescaped := letterClass{{' ', '&'}, {'(', '['}, {']', '~'}}
		s.eachRawItem(v, func(code *value) { s.giveUpIf(s.isIn(unescaped, code).Not()) })
		quote := character(integer('\''))
		s.appendText(text, s.rope(textFlavour, quote, v, quote))
	case v.flavour == listFlavour:
		add("[")
		s.appendItemReprs(text, v)
		add("]")
	case v.flavour == tupleFlavour && v.isSequence() && v.class == nil: // a named tuple is written with its names
		add("(")
		s.appendItemReprs(text, v)
		s.when(relate(ir.Equal, s.length(v), integer(1)), func() { add(",") })
		add(")")
	default:
		s.refuse("%s is made a string", describe(v))
	}
}

func (s *scope) appendItemReprs(text, sequence *value) {
	written := s.copied(zero)
	s.eachRawItem(sequence, func(item *value) {
		s.when(nonZero(written), func() { s.appendText(text, lift(eval.Str(", "))) })
		s.set(written, one)
		s.appendRepr(text, item)
	})
}
