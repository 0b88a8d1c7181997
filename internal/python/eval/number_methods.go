package eval

import (
	"math"
	"math/big"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// numeral strips the text of a number, and writes the digits of other scripts in ASCII.
func numeral(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII {
			return r
		}
		if !unicode.IsDigit(r) {
			return '?'
		}
		first := r // Unicode keeps digits in runs of ten, from zero up
		for unicode.IsDigit(first - 1) {
			first--
		}
		return '0' + (r-first)%10
	}, strings.TrimFunc(text, unicode.IsSpace))
}

func numberBase(v Value) int {
	base := clampedInt(v)
	if base != 0 && (base < 2 || base > 36) {
		panic(Raise(ValueError, "int() base must be >= 2 and <= 36, or 0"))
	}
	return base
}

// parseInt is Python's int(text, base).
func (t *Thread) parseInt(text string, base int) Value {
	if len(text) == 1 && base == 10 && '0' <= text[0] && text[0] <= '9' {
		return Int(int64(text[0] - '0'))
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil && base != 0 {
		return Int(n)
	}
	digits, sign, radix := strings.ToLower(numeral(text)), "", base
	if strings.HasPrefix(digits, "-") || strings.HasPrefix(digits, "+") {
		sign, digits = digits[:1], digits[1:]
	}
	if prefixed := map[string]int{"0b": 2, "0o": 8, "0x": 16}[digits[:min(2, len(digits))]]; prefixed != 0 && (base == 0 || base == prefixed) {
		digits, radix = strings.TrimPrefix(digits[2:], "_"), prefixed
	} else if base == 0 && (!strings.HasPrefix(digits, "0") || strings.Trim(digits, "0_") == "") {
		radix = 10
	}
	n, ok := new(big.Int), radix != 0 && !strings.Contains("_"+digits+"_", "__") && !strings.ContainsAny(digits, "+-")
	if ok {
		t.Heavy(32*len(digits), func() { _, ok = n.SetString(sign+strings.ReplaceAll(digits, "_", ""), radix) })
	}
	if !ok {
		panic(Raise(ValueError, "invalid literal for int() with base %d: %s", base, Quote(text)))
	}
	return BigInt(n)
}

var floatSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(`^(?i)[-+]?((D\.?|(D)?\.D)(e[-+]?D)?|inf|infinity|nan)$`, "D", `\d+(_\d+)*`))
})

func parseFloat(text string) float64 {
	trimmed := numeral(text)
	if !floatSyntax().MatchString(trimmed) {
		panic(Raise(ValueError, "could not convert string to float: %s", Quote(text)))
	}
	if strings.HasSuffix(strings.ToLower(trimmed), "nan") {
		if trimmed[0] == '-' {
			return -math.NaN()
		}
		return math.NaN()
	}
	x, _ := strconv.ParseFloat(strings.ReplaceAll(trimmed, "_", ""), 64) // out of range is infinity, as in Python
	return x
}

func (t *Thread) round(v, digits Value) Value {
	switch {
	case v.IsInteger() && (!digits.Given() || clampedInt(digits) >= 0):
		return ToInteger(v)
	case v.IsInteger():
		unit := t.Binary(Pow, Int(10), t.Unary(Neg, digits))
		quotient, rest := t.Binary(FloorDiv, v, unit), t.Binary(Mul, t.Binary(Mod, v, unit), Int(2))
		if t.Less(unit, rest) || t.Equal(unit, rest) && quotient.BigInt().Bit(0) == 1 {
			quotient = t.Binary(Add, quotient, Int(1))
		}
		return t.Binary(Mul, quotient, unit)
	case !digits.Given():
		return FloatToInt(math.RoundToEven(ToFloat(v)))
	}
	x, places := ToFloat(v), max(min(clampedInt(digits), 400), -400)
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return v
	}
	if places >= 0 {
		return Float(parseFloat(strconv.FormatFloat(x, 'f', places, 64)))
	}
	// The whole part in tenths, with one more for any fraction, rounds just as x does.
	tenths := t.Binary(Add, t.Binary(Mul, FloatToInt(math.Floor(x)), Int(10)), Bool(x != math.Floor(x)))
	return Float(math.Copysign(ToFloat(t.Binary(FloorDiv, t.round(tenths, Int(int64(places-1))), Int(10))), x))
}

func init() {
	IntType.New = Define("int", "x=, /, base=", func(t *Thread, a []Value) Value {
		switch x := a[0].Or(Int(0)); {
		case x.Kind() == KindStr || !a[1].IsAbsent():
			base := numberBase(a[1].Or(Int(10)))
			return t.parseInt(ToStr(x), base)
		case x.Kind() == KindFloat:
			return FloatToInt(x.Float())
		default:
			return ToInteger(x)
		}
	})
	BoolType.New = Define("bool", "x=, /", func(_ *Thread, a []Value) Value { return Bool(a[0].Truth()) })
	FloatType.New = Define("float", "x=, /", func(_ *Thread, a []Value) Value {
		if a[0].Kind() == KindStr {
			return Float(parseFloat(a[0].Str()))
		}
		return Float(ToFloat(a[0].Or(Int(0))))
	})
	IntType.Attr = func(_ *Thread, self Value, name string) Value {
		switch name {
		case "real", "numerator":
			return ToInteger(self)
		case "imag":
			return Int(0)
		case "denominator":
			return Int(1)
		}
		return Value{}
	}
	IntType.Methods = []*Builtin{
		Define("bit_length", "", func(_ *Thread, a []Value) Value { return Int(int64(a[0].BigInt().BitLen())) }),
		Define("bit_count", "", func(t *Thread, a []Value) Value {
			count, words := 0, a[0].BigInt().Bits()
			t.Work(len(words) >> 3)
			for _, word := range words {
				count += bits.OnesCount(uint(word))
			}
			return Int(int64(count))
		}),
		Define("as_integer_ratio", "", func(_ *Thread, a []Value) Value { return Tuple(ToInteger(a[0]), Int(1)) }),
	}
	FloatType.Methods = []*Builtin{
		Define("is_integer", "", func(_ *Thread, a []Value) Value { return Bool(math.Mod(a[0].Float(), 1) == 0) }),
		Define("as_integer_ratio", "", func(_ *Thread, a []Value) Value {
			FloatToInt(a[0].Float()) // refuses what is not finite
			ratio := new(big.Rat).SetFloat64(a[0].Float())
			return Tuple(BigInt(ratio.Num()), BigInt(ratio.Denom()))
		}),
	}
}
