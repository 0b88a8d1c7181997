package eval

import (
	"math"
	"strconv"
	"strings"
)

// Complex numbers are there for points and turns on a grid. Each operation takes CPython's steps, so that rounding and
// the signs of zeros agree. A product is converted to float64 to keep Go from fusing it with a sum.

var complexClass = &Class[complex128]{Type{Name: "complex"}}

func init() {
	complexClass.New = Define("complex", "real=, imag=", newComplex)
	complexClass.Methods = []*Builtin{Define("conjugate", "", func(_ *Thread, args []Value) Value {
		z := *complexClass.Of(args[0])
		return complexClass.Make(complex(real(z), -imag(z)))
	})}
	complexClass.Attr = complexAttr
	complexClass.Repr = complexRepr
	complexClass.Hash = complexHash
	complexClass.Compare = complexCompare
	complexClass.Binary = complexBinary
	complexClass.Unary = complexUnary
	complexClass.Special = complexSpecial
	complexClass.Truth = func(self Value) bool { return *complexClass.Of(self) != 0 }
}

// imaginaryLiteral reads one such as 2j.
func imaginaryLiteral(source string) (Value, bool) {
	digits, isImaginary := strings.CutSuffix(strings.ToLower(source), "j")
	size, err := strconv.ParseFloat(strings.ReplaceAll(digits, "_", ""), 64)
	return complexClass.Make(complex(0, size)), isImaginary && err == nil
}

// asComplex converts a number. It refuses a Fraction and the like, which CPython may convert too.
func asComplex(v Value) (z complex128, isNumber bool) {
	if held := complexClass.Of(v); held != nil {
		return *held, true
	}
	v = v.Plain()
	if v.IsNumber() {
		return complex(ToFloat(v), 0), true
	}
	if v.Type().User == nil && v.Type().Special != nil {
		panic(Refuse("a %s cannot be mixed with a complex in rules", v.TypeName()).Fixf("convert it with float(...)"))
	}
	return 0, false
}

func newComplex(_ *Thread, args []Value) Value {
	x, y := args[0].Or(Int(0)).Plain(), args[1].Or(Int(0)).Plain()
	if complexClass.Of(x) != nil && args[1].IsAbsent() {
		return x
	}
	if !x.IsNumber() || !y.IsNumber() {
		panic(Refuse("complex takes only ints and floats in rules").Fixf("write complex(x, y)"))
	}
	return complexClass.Make(complex(ToFloat(x), ToFloat(y)))
}

func complexAttr(_ *Thread, self Value, name string) Value {
	switch name {
	case "real":
		return Float(real(*complexClass.Of(self)))
	case "imag":
		return Float(imag(*complexClass.Of(self)))
	}
	return Value{}
}

func complexRepr(_ *Thread, self Value) string {
	z := *complexClass.Of(self)
	x, y := strings.TrimSuffix(floatRepr(real(z)), ".0"), strings.TrimSuffix(floatRepr(imag(z)), ".0")
	if x == "0" {
		return y + "j"
	}
	if !strings.HasPrefix(y, "-") {
		y = "+" + y
	}
	return "(" + x + y + "j)"
}

func complexHash(t *Thread, self Value) int64 {
	const imaginaryFactor = 1000003 // CPython's
	z := *complexClass.Of(self)
	return t.Hash(Float(real(z))) + imaginaryFactor*t.Hash(Float(imag(z)))
}

func complexCompare(t *Thread, op Op, self, other Value) (equal, ok bool) {
	z := *complexClass.Of(self)
	if op != Eq {
		return false, false
	}
	if other.Plain().IsNumber() { // a large int is compared exactly
		return imag(z) == 0 && t.Compare(Eq, Float(real(z)), other.Plain()), true
	}
	w, isNumber := asComplex(other)
	return z == w, isNumber
}

func complexUnary(_ *Thread, op Op, self Value) Value {
	switch z := *complexClass.Of(self); op {
	case Pos:
		return self
	case Neg:
		return complexClass.Make(complex(-real(z), -imag(z)))
	}
	return Value{}
}

func complexSpecial(_ *Thread, self Value, name string, args ...Value) Value {
	switch {
	case name == "__abs__":
		return complexAbs(*complexClass.Of(self))
	case name == "__format__" && ToStr(args[0]) != "":
		panic(Refuse("a complex cannot be given a format in rules").Fixf("format its real and imag"))
	}
	return Value{}
}

// complexAbs takes a point of a grid, whose squared distance is exact, so that the root is correctly rounded.
func complexAbs(z complex128) Value {
	const largest = 1 << 26 // two squares of this size add up exactly
	x, y := math.Abs(real(z)), math.Abs(imag(z))
	switch {
	case x == 0 || y == 0:
		return Float(x + y)
	case x != math.Floor(x) || y != math.Floor(y) || max(x, y) > largest:
		panic(Refuse("abs takes only a complex whose parts are small whole numbers in rules").
			Fixf("use math.hypot(z.real, z.imag)"))
	}
	return Float(math.Sqrt(x*x + y*y))
}

func complexBinary(_ *Thread, op Op, left, right Value) Value {
	a, isLeftNumber := asComplex(left)
	b, isRightNumber := asComplex(right)
	if !isLeftNumber || !isRightNumber {
		return Value{}
	}
	switch op {
	case Add:
		return complexClass.Make(a + b)
	case Sub:
		return complexClass.Make(a - b)
	case Mul:
		return complexClass.Make(complexProduct(a, b))
	case Div:
		return complexClass.Make(complexQuotient(a, b))
	case Pow:
		return complexClass.Make(complexPower(a, b))
	}
	return Value{}
}

func complexProduct(a, b complex128) complex128 {
	x := float64(real(a)*real(b)) - float64(imag(a)*imag(b))
	y := float64(real(a)*imag(b)) + float64(imag(a)*real(b))
	return complex(x, y)
}

// complexQuotient is Smith's method, which scales by the larger part of the divisor.
func complexQuotient(a, b complex128) complex128 {
	if b == 0 {
		panic(divisionByZero())
	}
	if math.Abs(real(b)) >= math.Abs(imag(b)) {
		ratio := imag(b) / real(b)
		scale := real(b) + float64(imag(b)*ratio)
		return complex((real(a)+float64(imag(a)*ratio))/scale, (imag(a)-float64(real(a)*ratio))/scale)
	}
	ratio := real(b) / imag(b)
	scale := float64(real(b)*ratio) + imag(b)
	return complex((float64(real(a)*ratio)+imag(a))/scale, (float64(imag(a)*ratio)-real(a))/scale)
}

// complexPower takes the exponents for which CPython squares and multiplies. For others it uses trigonometry.
func complexPower(base, exponent complex128) complex128 {
	const largest = 100
	size := math.Abs(real(exponent))
	if imag(exponent) != 0 || size != math.Floor(size) || size > largest {
		panic(Refuse("a complex takes only whole powers up to %d in rules", largest).
			Fixf("for turns, write 1j ** (n %% 4)"))
	}
	power := complex(1, 0)
	for rest := int(size); rest > 0; rest >>= 1 {
		if rest&1 != 0 {
			power = complexProduct(power, base)
		}
		base = complexProduct(base, base)
	}
	if real(exponent) <= 0 {
		power = complexQuotient(1, power)
	}
	if math.IsInf(real(power), 0) || math.IsInf(imag(power), 0) {
		panic(Raise(OverflowError, "complex exponentiation"))
	}
	return power
}
