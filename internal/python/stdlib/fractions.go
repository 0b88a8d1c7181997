package stdlib

import (
	"math"
	"math/big"
	"regexp"
	"strings"
	"sync"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

var fractions = &eval.Library{Name: "fractions", Types: []*eval.Type{FractionType}}

// fraction is in its lowest terms, with a positive denominator. Its parts are Python ints, so that arithmetic on them
// keeps within the limits.
type fraction struct{ numerator, denominator value }

var fractionClass = &eval.Class[fraction]{Type: eval.Type{Name: "Fraction", Module: "fractions"}}

// FractionType is fractions.Fraction.
var FractionType = &fractionClass.Type

func init() {
	typ := FractionType
	typ.New = define("Fraction", "numerator=, denominator=", newFraction)
	typ.Statics = []*eval.Builtin{
		define("from_float", "f", fractionFromFloat),
		define("from_decimal", "dec", func(*thread, []value) value {
			panic(eval.Refuse("Fraction.from_decimal cannot be used in rules").Fixf("write Fraction(text)"))
		}),
	}
	typ.Methods = []*eval.Builtin{
		define("limit_denominator", "max_denominator=", limitDenominator),
		define("conjugate", "", func(_ *thread, args []value) value { return args[0] }),
		define("as_integer_ratio", "", func(_ *thread, args []value) value {
			f := fractionClass.Of(args[0])
			return eval.Tuple(f.numerator, f.denominator)
		}),
	}
	typ.Attr = fractionAttr
	typ.Repr = fractionRepr
	typ.Str = fractionStr
	typ.Hash = fractionHash
	typ.Truth = func(self value) bool { return fractionClass.Of(self).numerator.Truth() }
	typ.Compare = fractionCompare
	typ.Binary = fractionBinary
	typ.Unary = fractionUnary
	typ.Special = fractionSpecial
}

var one = eval.Int(1)

// reduced gives the fraction of two ints.
func reduced(t *thread, numerator, denominator value) fraction {
	if !denominator.Truth() {
		panic(eval.Raise(eval.ZeroDivisionError, "Fraction(%s, 0)", eval.Describe(numerator)))
	}
	divisor := gcd(t, numerator, denominator)
	if eval.Sign(denominator) < 0 {
		divisor = t.Unary(eval.Neg, divisor)
	}
	return fraction{t.Binary(eval.FloorDiv, numerator, divisor), t.Binary(eval.FloorDiv, denominator, divisor)}
}

func (f fraction) value() value { return fractionClass.Make(f) }

// rational reads an int or a Fraction.
func rational(v value) (_ fraction, ok bool) {
	if f := fractionClass.Of(v); f != nil {
		return *f, true
	}
	v = v.Plain()
	if v.IsInteger() {
		return fraction{eval.ToInteger(v), one}, true
	}
	return fraction{}, false
}

func newFraction(t *thread, args []value) value {
	top, bottom := args[0].Or(eval.Int(0)), args[1]
	above, isRational := rational(top)
	if bottom.Given() {
		below, isAlsoRational := rational(bottom)
		if !isRational || !isAlsoRational {
			panic(eval.Raise(eval.TypeError, "both arguments should be Rational instances"))
		}
		return above.over(t, below).value()
	}
	switch {
	case isRational:
		return above.value()
	case top.Kind() == eval.KindFloat:
		return exactly(top.Float()).value()
	case top.Plain().Kind() == eval.KindStr:
		return parseFraction(t, top.Plain().Str()).value()
	}
	panic(eval.Raise(eval.TypeError, "argument should be a string or a Rational instance"))
}

func fractionFromFloat(t *thread, args []value) value {
	if !args[0].IsNumber() {
		panic(eval.Raise(eval.TypeError, "Fraction.from_float() only takes floats, not %s", args[0].TypeName()))
	}
	return newFraction(t, []value{args[0], {}})
}

// exactly gives the fraction that a float is.
func exactly(x float64) fraction {
	switch {
	case math.IsNaN(x):
		panic(eval.Raise(eval.ValueError, "cannot convert NaN to integer ratio"))
	case math.IsInf(x, 0):
		panic(eval.Raise(eval.OverflowError, "cannot convert Infinity to integer ratio"))
	}
	ratio := new(big.Rat).SetFloat64(x)
	return fraction{eval.BigInt(ratio.Num()), eval.BigInt(ratio.Denom())}
}

// fractionText matches 3/4, 1.5 and 2e-3. Its groups are the sign, the whole part, the denominator, the decimals and
// the exponent.
var fractionText = sync.OnceValue(func() *regexp.Regexp {
	const digits = `\p{Nd}+(?:_\p{Nd}+)*`
	return regexp.MustCompile(`^([-+]?)(` + digits + `)?(?:/(` + digits + `)|(?:\.(` + digits + `)?)?` +
		`(?:[eE]([-+]?` + digits + `))?)$`)
})

func parseFraction(t *thread, text string) fraction {
	t.Work(len(text))
	stripped := t.Call(t.GetAttr(eval.Str(text), "strip")).Str()
	found := fractionText().FindStringSubmatch(stripped)
	if found == nil || found[2] == "" && found[4] == "" {
		panic(eval.Raise(eval.ValueError, "Invalid literal for Fraction: %s", eval.Describe(eval.Str(text))))
	}
	sign, whole, denominator, decimals, exponent := found[1], found[2], found[3], found[4], found[5]
	parse := func(digits string) value { return t.Call(eval.IntType.Value(), eval.Str(digits)) }
	decimals = strings.ReplaceAll(decimals, "_", "")
	numerator := parse(sign + whole + decimals)
	if denominator != "" {
		return reduced(t, numerator, parse(denominator))
	}
	shift := integer(-len([]rune(decimals)))
	if exponent != "" {
		shift = t.Binary(eval.Add, shift, parse(exponent))
	}
	return fraction{numerator, one}.times(t, powerOfTen(t, shift))
}

func powerOfTen(t *thread, exponent value) fraction {
	return fraction{eval.Int(10), one}.power(t, exponent)
}

func fractionAttr(_ *thread, self value, name string) value {
	switch f := fractionClass.Of(self); name {
	case "numerator", "_numerator":
		return f.numerator
	case "denominator", "_denominator":
		return f.denominator
	case "real":
		return self
	case "imag":
		return eval.Int(0)
	}
	return value{}
}

func fractionRepr(t *thread, self value) string {
	f := fractionClass.Of(self)
	return "Fraction(" + t.Repr(f.numerator) + ", " + t.Repr(f.denominator) + ")"
}

func fractionStr(t *thread, self value) string {
	f := fractionClass.Of(self)
	if f.denominator == one {
		return t.Repr(f.numerator)
	}
	return t.Repr(f.numerator) + "/" + t.Repr(f.denominator)
}

// fractionHash is the value modulo the prime by which ints and floats are hashed, so that equal numbers hash alike.
func fractionHash(t *thread, self value) int64 {
	f := fractionClass.Of(self)
	if f.denominator == one {
		return t.Hash(f.numerator)
	}
	prime := big.NewInt(1<<61 - 1)
	inverse := new(big.Int).ModInverse(big.NewInt(t.Hash(f.denominator)), prime)
	if inverse == nil { // the denominator is a multiple of the prime
		return t.Hash(eval.Float(math.Inf(eval.Sign(f.numerator))))
	}
	product := inverse.Mul(inverse, big.NewInt(t.Hash(t.Abs(f.numerator))))
	return product.Mod(product, prime).Int64() * int64(eval.Sign(f.numerator))
}
