package eval

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// formatSpec is [[fill]align][sign][z][#][0][width][,|_][.precision][verb].
type formatSpec struct {
	fill                     string
	align, sign, group, verb byte
	alternate, zero          bool
	unsignedZero             bool // z: a float that rounds to zero loses its minus
	width, precision         int  // precision is -1 if there is none
}

// scanner takes a format apart from the front.
type scanner struct{ rest string }

// one takes the next byte if it is among some, and otherwise gives 0.
func (s *scanner) one(among string) (b byte) {
	if s.rest != "" && strings.IndexByte(among, s.rest[0]) >= 0 {
		b, s.rest = s.rest[0], s.rest[1:]
	}
	return b
}

func (s *scanner) number() (n int) {
	for b := s.one("0123456789"); b != 0; b = s.one("0123456789") {
		if n > math.MaxInt/16 {
			panic(Raise(ValueError, "Too many decimal digits in format string"))
		}
		n = n*10 + int(b-'0')
	}
	return n
}

// Format is Python's format(v, spec).
func (t *Thread) Format(v Value, text string) string {
	if text == "" {
		return t.Str(v)
	}
	if !v.IsNumber() && v.Kind() != KindStr {
		e := Raise(TypeError, "unsupported format string passed to %s.__format__", v.TypeName())
		panic(e.Fixf("put !s before the colon"))
	}
	spec, ok := parseSpec(text)
	if !ok || !spec.suits(v) {
		panic(Raise(ValueError, "Invalid format specifier %s for object of type '%s'", Quote(text), v.TypeName()))
	}
	return t.formatWith(v, spec)
}

func parseSpec(text string) (spec formatSpec, ok bool) {
	s := scanner{text}
	if _, size := utf8.DecodeRuneInString(text); size < len(text) && strings.IndexByte("<>^=", text[size]) >= 0 {
		spec.fill, s.rest = text[:size], text[size:]
	}
	spec.align = s.one("<>^=")
	spec.sign = s.one("+- ")
	spec.unsignedZero = s.one("z") != 0
	spec.alternate = s.one("#") != 0
	spec.zero = s.one("0") != 0
	spec.width = s.number()
	spec.group = s.one(",_")
	spec.precision = -1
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
		return spec.precision < 0 && !spec.unsignedZero
	}
	return true
}

func (t *Thread) formatWith(v Value, spec formatSpec) string {
	t.Reserve(spec.width+spec.precision+1, 4)
	switch integral := spec.verb != 0 && strings.IndexByte("bcdoxX", spec.verb) >= 0; {
	case v.Kind() == KindStr && (spec.verb == 0 || spec.verb == 's'):
		text := v.Str()
		if spec.precision >= 0 {
			text = text[:byteOffset(text, spec.precision)]
		}
		return spec.pad("", text, '<')
	case v.IsInteger() && spec.verb == 'c':
		return spec.pad("", percentCharacter(v), '>')
	case v.IsInteger() && (integral || spec.verb == 0 || spec.verb == 'n'):
		return t.formatInt(v, spec)
	case v.IsNumber() && !integral && spec.verb != 's':
		return formatFloat(ToFloat(v), spec)
	}
	panic(Raise(ValueError, "Unknown format code '%c' for object of type '%s'", spec.verb, v.TypeName()))
}

func (t *Thread) formatInt(v Value, spec formatSpec) string {
	base, prefix, every := 10, "", 3
	if radix, found := map[byte]int{'b': 2, 'o': 8, 'x': 16, 'X': 16}[spec.verb]; found {
		base, every = radix, 4
		if spec.alternate {
			prefix = "0" + string(spec.verb)
		}
	}
	digits, negative := strings.CutPrefix(t.digits(v, base), "-")
	if spec.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	return spec.number(negative, prefix, strings.Repeat("0", max(0, spec.precision-len(digits)))+digits, "", every)
}

func formatFloat(x float64, spec formatSpec) string {
	size, precision, suffix := math.Abs(x), spec.precision, ""
	if spec.verb == '%' {
		size, suffix = size*100, "%"
	}
	if precision < 0 {
		precision = 6
	}
	var text string
	switch verb := spec.verb | 0x20; {
	case math.IsInf(size, 0) || math.IsNaN(size) || spec.verb == 0 && spec.precision < 0:
		text = floatRepr(size)
	case verb == 'e':
		text = strconv.FormatFloat(size, 'e', precision, 64)
	case verb == 'f' || verb == '%':
		text = strconv.FormatFloat(size, 'f', precision, 64)
	default:
		text = generalFloat(size, max(precision, 1), spec)
	}
	if 'A' <= spec.verb && spec.verb <= 'Z' {
		text = strings.ToUpper(text)
	}
	rest := strings.TrimLeft(text, "0123456789")
	whole := text[:len(text)-len(rest)]
	if spec.alternate && whole != "" && !strings.HasPrefix(rest, ".") {
		rest = "." + rest
	}
	negative := math.Signbit(x) && !math.IsNaN(x)
	if rounded, _ := strconv.ParseFloat(text, 64); spec.unsignedZero && rounded == 0 {
		negative = false
	}
	return spec.number(negative, "", whole, rest+suffix, 3)
}

// generalFloat is the verb g, or no verb with a precision, which keeps a digit after the point.
func generalFloat(size float64, precision int, spec formatSpec) string {
	digits, power, _ := strings.Cut(strconv.FormatFloat(size, 'e', precision-1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	power = "e" + power
	if -4 <= exponent && exponent < precision && (spec.verb != 0 || exponent < precision-1) {
		digits, power = strconv.FormatFloat(size, 'f', precision-1-exponent, 64), ""
	}
	if strings.Contains(digits, ".") && !spec.alternate {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	if spec.verb == 0 && power == "" && !strings.Contains(digits, ".") {
		digits += ".0"
	}
	return digits + power
}

// number signs, groups and pads the whole part of a number, and the rest after it.
func (spec formatSpec) number(negative bool, prefix, whole, rest string, every int) string {
	if negative {
		prefix = "-" + prefix
	} else if spec.sign == '+' || spec.sign == ' ' {
		prefix = string(spec.sign) + prefix
	}
	if spec.zero && spec.align == 0 {
		spec.align = '='
	}
	if spec.group != 0 && whole != "" {
		if room := spec.width - len(prefix) - len(rest); spec.filler() == "0" && spec.align == '=' && room > 0 {
			whole = strings.Repeat("0", max(0, room-(room-1)/(every+1)-len(whole))) + whole
		}
		var grouped []byte
		for i := range len(whole) {
			if i > 0 && (len(whole)-i)%every == 0 {
				grouped = append(grouped, spec.group)
			}
			grouped = append(grouped, whole[i])
		}
		whole = string(grouped)
	}
	return spec.pad(prefix, whole+rest, '>')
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

func (spec formatSpec) pad(prefix, text string, align byte) string {
	room, fill := max(0, spec.width-len(prefix)-utf8.RuneCountInString(text)), spec.filler()
	if spec.align != 0 {
		align = spec.align
	}
	before := map[byte]int{'>': room, '^': room / 2}[align]
	if align == '=' {
		return prefix + strings.Repeat(fill, room) + text
	}
	return strings.Repeat(fill, before) + prefix + text + strings.Repeat(fill, room-before)
}

func character(code Value) string {
	n := clampedInt(code)
	if n < 0 || n > utf8.MaxRune {
		panic(Raise(ValueError, "chr() arg not in range(0x110000)"))
	}
	if !utf8.ValidRune(rune(n)) {
		panic(Refuse("surrogate characters cannot be used in rules").Fixf("keep numbers in a tuple instead"))
	}
	return string(rune(n))
}

// percentCharacter is character for the verb c, which has its own exception.
func percentCharacter(code Value) string {
	if n := clampedInt(code); n < 0 || n > utf8.MaxRune {
		panic(Raise(OverflowError, "%%c arg not in range(0x110000)"))
	}
	return character(code)
}
