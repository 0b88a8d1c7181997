package eval

import (
	"cmp"
	"math"
	"strings"
	"unicode/utf8"
)

// formatSpec is what follows the colon of a field: [[fill]align][sign][z][#][0][width][,|_][.precision][verb].
// A byte is 0 if that part is left out.
type formatSpec struct {
	fill         string
	align        byte // one of < > ^ =, where = puts the padding after the sign
	sign         byte // what a number that is not negative gets: + or a space, and nothing for -
	unsignedZero bool // z: a float that rounds to zero loses its minus
	alternate    bool // #: an int has its prefix, such as 0x, and a float always has a point
	zero         bool // 0: pad with zeros
	width        int
	group        byte // the comma or underscore between groups of digits
	precision    int  // or noPrecision
	verb         byte
}

const (
	noPrecision   = -1
	alignments    = "<>^="
	decimalDigits = "0123456789"
)

// Format is Python's format(v, spec).
func (t *Thread) Format(v Value, text string) string {
	if own := t.special(v, "__format__", Str(text)); !own.IsAbsent() {
		return ToStr(own)
	}
	if text == "" {
		return t.Str(v)
	}
	if !v.IsNumber() && v.Kind() != KindStr {
		panic(unsupportedFormat(v))
	}
	spec, ok := parseSpec(text)
	if !ok || !spec.suits(v) {
		panic(Raise(ValueError, "Invalid format specifier %s for object of type '%s'", Quote(text), v.TypeName()))
	}
	return t.formatWith(v, spec)
}

func unsupportedFormat(v Value) *Exception {
	return Raise(TypeError, "unsupported format string passed to %s.__format__", v.TypeName()).
		Fixf("put !s before the colon")
}

func parseSpec(text string) (spec formatSpec, ok bool) {
	s := scanner{text}
	// The first character is the fill only if an alignment follows it.
	if _, size := utf8.DecodeRuneInString(text); size < len(text) && strings.IndexByte(alignments, text[size]) >= 0 {
		spec.fill, s.rest = text[:size], text[size:]
	}
	spec.align = s.one(alignments)
	spec.sign = s.one("+- ")
	spec.unsignedZero = s.one("z") != 0
	spec.alternate = s.one("#") != 0
	spec.zero = s.one("0") != 0
	spec.width = s.number()
	spec.group = s.one(",_")
	spec.precision = noPrecision
	if s.one(".") != 0 {
		before := s.rest
		spec.precision = s.number()
		if s.rest == before || spec.precision > math.MaxInt32 {
			return spec, false
		}
	}
	spec.verb = s.one("bcdeEfFgGnosxX%")
	return spec, s.rest == ""
}

func (spec formatSpec) verbIn(verbs string) bool { return strings.IndexByte(verbs, spec.verb) >= 0 }

// suits reports whether the options go with each other, and with a number or a str.
func (spec formatSpec) suits(v Value) bool {
	switch {
	case v.Kind() == KindStr:
		return spec.sign == 0 && spec.group == 0 && spec.align != '=' && !spec.alternate && !spec.unsignedZero
	case spec.group != 0 && spec.verbIn("cn"), spec.group == ',' && spec.verbIn("boxX"):
		return false
	case spec.verb == 'c' && (spec.sign != 0 || spec.alternate):
		return false
	case v.IsInteger() && !spec.verbIn("eEfFgG%"):
		return spec.precision == noPrecision && !spec.unsignedZero
	}
	return true
}

// formatWith formats a number or a str.
func (t *Thread) formatWith(v Value, spec formatSpec) string {
	t.Reserve(spec.width+spec.precision+1, utf8.UTFMax)
	isIntVerb := spec.verbIn("bcdoxX")
	switch {
	case v.Kind() == KindStr && (spec.verb == 0 || spec.verb == 's'):
		text := v.Str()
		if spec.precision != noPrecision {
			text = text[:byteOffset(text, spec.precision)]
		}
		return spec.pad("", text, '<')
	case v.IsInteger() && spec.verb == 'c':
		return spec.pad("", percentCharacter(v), '>')
	case v.IsInteger() && (isIntVerb || spec.verb == 0 || spec.verb == 'n'):
		return t.formatInt(v, spec)
	case v.IsNumber() && !isIntVerb && spec.verb != 's':
		return formatFloat(ToFloat(v), spec)
	}
	panic(Raise(ValueError, "Unknown format code '%c' for object of type '%s'", spec.verb, v.TypeName()))
}

func (spec formatSpec) filler() string {
	switch {
	case spec.fill != "":
		return spec.fill
	case spec.zero:
		return "0"
	}
	return " "
}

// pad fills a prefix and a text out to the width. It aligns them as the spec says, or else in the usual way given.
func (spec formatSpec) pad(prefix, text string, usualAlign byte) string {
	room := max(0, spec.width-len(prefix)-utf8.RuneCountInString(text))
	padding := func(count int) string { return strings.Repeat(spec.filler(), count) }
	switch cmp.Or(spec.align, usualAlign) {
	case '>':
		return padding(room) + prefix + text
	case '^':
		return padding(room/2) + prefix + text + padding(room-room/2)
	case '=':
		return prefix + padding(room) + text
	}
	return prefix + text + padding(room)
}

// percentCharacter is character for the verb c, which has its own exception.
func percentCharacter(code Value) string {
	if n := clampedInt(code); n < 0 || n > utf8.MaxRune {
		panic(Raise(OverflowError, "%%c arg not in range(0x110000)"))
	}
	return character(code)
}
