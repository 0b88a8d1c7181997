package eval

import (
	"math"
	"strconv"
	"strings"
)

// How many digits make a group.
const (
	decimalGroup = 3
	binaryGroup  = 4 // in octal and hexadecimal too
)

// formatInt takes a precision as the least number of digits, which only the % operator can ask for.
func (t *Thread) formatInt(v Value, spec formatSpec) string {
	base := decimal
	n := writtenNumber{groupSize: decimalGroup}
	if radix := radixOfLetter(spec.verb); radix != 0 {
		base = radix
		n.groupSize = binaryGroup
		if spec.alternate {
			n.prefix = "0" + string(spec.verb)
		}
	}
	n.whole, n.negative = strings.CutPrefix(t.digits(v, base), "-")
	if spec.verb == 'X' {
		n.whole = strings.ToUpper(n.whole)
	}
	n.whole = padWithZeros(n.whole, spec.precision)
	return spec.layOut(n)
}

func padWithZeros(digits string, length int) string {
	return strings.Repeat("0", max(0, length-len(digits))) + digits
}

func formatFloat(x float64, spec formatSpec) string {
	size := math.Abs(x)
	if spec.verb == '%' {
		size *= 100
	}
	text := unsignedFloat(size, spec)
	if spec.verbIn("EFG") {
		text = strings.ToUpper(text)
	}
	n := writtenNumber{groupSize: decimalGroup, negative: math.Signbit(x) && !math.IsNaN(x)}
	n.rest = strings.TrimLeft(text, decimalDigits)
	n.whole = strings.TrimSuffix(text, n.rest)
	if spec.alternate && n.whole != "" && !strings.HasPrefix(n.rest, ".") {
		n.rest = "." + n.rest
	}
	if spec.verb == '%' {
		n.rest += "%"
	}
	if rounded, _ := strconv.ParseFloat(text, 64); spec.unsignedZero && rounded == 0 {
		n.negative = false
	}
	return spec.layOut(n)
}

// unsignedFloat writes the size of a float, in lower case.
func unsignedFloat(size float64, spec formatSpec) string {
	const usualPrecision = 6
	precision := spec.precision
	if precision == noPrecision {
		precision = usualPrecision
	}
	switch {
	case math.IsInf(size, 0), math.IsNaN(size), spec.verb == 0 && spec.precision == noPrecision:
		return floatRepr(size)
	case spec.verbIn("eE"):
		return strconv.FormatFloat(size, 'e', precision, 64)
	case spec.verbIn("fF%"):
		return strconv.FormatFloat(size, 'f', precision, 64)
	}
	return generalFloat(size, max(precision, 1), spec)
}

// generalFloat is the verb g, or no verb with a precision, which keeps a digit after the point.
func generalFloat(size float64, precision int, spec formatSpec) string {
	digits, power, _ := strings.Cut(strconv.FormatFloat(size, 'e', precision-1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	power = "e" + power
	const leastPlainExponent = -4
	plainBelow := precision
	if spec.verb == 0 {
		plainBelow-- // one of the digits must come after the point
	}
	if leastPlainExponent <= exponent && exponent < plainBelow {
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

// writtenNumber is the parts of a number, before it is signed, grouped and padded.
type writtenNumber struct {
	negative  bool
	prefix    string // such as 0x
	whole     string // the digits before any point; "" for inf and nan
	rest      string // all that follows them
	groupSize int
}

// layOut signs, groups and pads a number.
func (spec formatSpec) layOut(n writtenNumber) string {
	switch {
	case n.negative:
		n.prefix = "-" + n.prefix
	case spec.sign == '+' || spec.sign == ' ':
		n.prefix = string(spec.sign) + n.prefix
	}
	if spec.zero && spec.align == 0 {
		spec.align = '='
	}
	if spec.group != 0 && n.whole != "" {
		// Zeros that pad a number are grouped as its digits are, so they go in first. Of the room that they fill,
		// the separators take one place after each group but the last.
		room := spec.width - len(n.prefix) - len(n.rest)
		if spec.filler() == "0" && spec.align == '=' && room > 0 {
			separators := (room - 1) / (n.groupSize + 1)
			n.whole = padWithZeros(n.whole, room-separators)
		}
		n.whole = groupDigits(n.whole, n.groupSize, spec.group)
	}
	return spec.pad(n.prefix, n.whole+n.rest, '>')
}

// groupDigits puts a separator between groups of digits, counting from the right.
func groupDigits(digits string, size int, separator byte) string {
	var grouped []byte
	for i := range len(digits) {
		if i > 0 && (len(digits)-i)%size == 0 {
			grouped = append(grouped, separator)
		}
		grouped = append(grouped, digits[i])
	}
	return string(grouped)
}
