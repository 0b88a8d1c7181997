package eval

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// formatSpec is [[fill]align][sign][#][0][width][,|_][.precision][verb].
type formatSpec struct {
	fill                     rune
	align, sign, group, verb byte
	alternate, zero          bool
	width, precision         int // precision is -1 if there is none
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
		n = min(n*10+int(b-'0'), math.MaxInt/16)
	}
	return n
}

// Format is Python's format(v, spec).
func (t *Thread) Format(v Value, text string) string {
	if text == "" {
		return t.Str(v)
	}
	spec, s := formatSpec{precision: -1}, scanner{text}
	if r, size := utf8.DecodeRuneInString(text); size < len(text) && strings.IndexByte("<>^=", text[size]) >= 0 {
		spec.fill, s.rest = r, text[size:]
	}
	spec.align, spec.sign, spec.alternate, spec.zero = s.one("<>^="), s.one("+- "), s.one("#") != 0, s.one("0") != 0
	if spec.width, spec.group = s.number(), s.one(",_"); s.one(".") != 0 {
		spec.precision = s.number()
	}
	if spec.verb = s.one("bcdeEfFgGnosxX%"); s.rest != "" {
		panic(Raise(ValueError, "Invalid format specifier %s for object of type '%s'", Quote(text), v.TypeName()))
	}
	return t.formatWith(v, spec)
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
		return spec.pad("", character(v), '>')
	case v.IsInteger() && (integral || spec.verb == 0 || spec.verb == 'n'):
		return t.formatInt(v, spec)
	case v.IsNumber() && !integral && spec.verb != 's':
		return formatFloat(ToFloat(v), spec)
	case v.IsNumber() || v.Kind() == KindStr:
		panic(Raise(ValueError, "Unknown format code '%c' for object of type '%s'", spec.verb, v.TypeName()))
	}
	panic(Raise(TypeError, "unsupported format string passed to %s.__format__", v.TypeName()).Fixf("put !s before the colon"))
}

func (t *Thread) formatInt(v Value, spec formatSpec) string {
	base, prefix, every := 10, "", 3
	if radix, found := map[byte]int{'b': 2, 'o': 8, 'x': 16, 'X': 16}[spec.verb]; found {
		if base, every = radix, 4; spec.alternate {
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
	return spec.number(math.Signbit(x) && !math.IsNaN(x), "", text[:len(text)-len(rest)], rest+suffix, 3)
}

// generalFloat is the verb g, or no verb with a precision, which keeps a digit after the point.
func generalFloat(size float64, precision int, spec formatSpec) string {
	digits, power, _ := strings.Cut(strconv.FormatFloat(size, 'e', precision-1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	if power = "e" + power; -4 <= exponent && exponent < precision && (spec.verb != 0 || exponent < precision-1) {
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
		if room := spec.width - len(prefix) - len(rest); spec.zero && spec.align == '=' && room > 0 {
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

func (spec formatSpec) pad(prefix, text string, align byte) string {
	room, fill := max(0, spec.width-len(prefix)-utf8.RuneCountInString(text)), " "
	if spec.fill != 0 {
		fill = string(spec.fill)
	} else if spec.zero {
		fill = "0"
	}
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
	} else if !utf8.ValidRune(rune(n)) {
		panic(Refuse("surrogate characters cannot be used in rules").Fixf("keep numbers in a tuple instead"))
	}
	return string(rune(n))
}
