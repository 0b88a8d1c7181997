package eval

import (
	"math"
)

// floatArithmetic gives the zero Value for an operator that floats lack.
func floatArithmetic(op Op, x, y float64) Value {
	if y == 0 && (op == Div || op == FloorDiv || op == Mod) {
		panic(divisionByZero())
	}
	switch op {
	case Add:
		return Float(x + y)
	case Sub:
		return Float(x - y)
	case Mul:
		return Float(x * y)
	case Div:
		return Float(x / y)
	case FloorDiv:
		quotient, _ := floatDivMod(x, y)
		return Float(quotient)
	case Mod:
		_, remainder := floatDivMod(x, y)
		return Float(remainder)
	case Pow:
		return Float(checkedPower(x, y))
	}
	return Value{}
}

// floatDivMod rounds the quotient down. The remainder has the sign of y, even if it is zero.
func floatDivMod(x, y float64) (quotient, remainder float64) {
	remainder = math.Mod(x, y)
	quotient = (x - remainder) / y
	if remainder != 0 && (remainder < 0) != (y < 0) {
		quotient--
		remainder += y
	}
	remainder = math.Copysign(remainder, y)
	if quotient == 0 {
		return math.Copysign(0, x/y), remainder
	}
	return math.Round(quotient), remainder // it is a whole number but for the error of the division
}

// checkedPower is x ** y, with Python's exceptions.
func checkedPower(x, y float64) float64 {
	if x == 0 && y < 0 && !math.IsInf(y, 0) {
		panic(Raise(ZeroDivisionError, "0.0 cannot be raised to a negative power"))
	}
	isFractional := y != math.Floor(y) && !math.IsNaN(y)
	if x < 0 && !math.IsInf(x, 0) && isFractional {
		panic(Refuse("a negative number to a fractional power is complex, which rules cannot use").
			Fixf("take abs(...) first"))
	}
	power := FloatPower(x, y)
	if math.IsInf(power, 0) && !math.IsInf(x, 0) && !math.IsInf(y, 0) {
		panic(Raise(OverflowError, "the result is too large for a float"))
	}
	return power
}
