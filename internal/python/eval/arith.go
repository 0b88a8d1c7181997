package eval

import (
	"math"
	"math/big"
	"slices"
	"strings"
)

// Op is an operator.
type Op uint8

// The operators.
const (
	Add Op = iota
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	And
	Or
	Xor
	MatMul
	Neg
	Pos
	Invert
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
)

var opSymbols = strings.Fields("+ - * / // % ** << >> & | ^ @ - + ~ == != < <= > >=")

func (op Op) String() string { return opSymbols[op] }

// Binary applies an arithmetic operator.
func (t *Thread) Binary(op Op, a, b Value) Value {
	var result Value
	switch {
	case a.IsInteger() && b.IsInteger():
		result = t.intArithmetic(op, a, b)
	case a.IsNumber() && b.IsNumber():
		result = floatArithmetic(op, ToFloat(a), ToFloat(b))
	case op == Add && a.Kind() == b.Kind() && (a.isSequence() || a.Kind() == KindStr):
		return t.concatenate(a, b)
	case op == Mul && b.IsInteger() && (a.isSequence() || a.Kind() == KindStr):
		return t.repeat(a, b)
	case op == Mul && a.IsInteger() && (b.isSequence() || b.Kind() == KindStr):
		return t.repeat(b, a)
	case op == Mod && a.Kind() == KindStr:
		return Str(t.percentFormat(a.Str(), b))
	}
	for _, operand := range [...]Value{a, b} {
		for typ := operand.Type(); result.IsAbsent() && typ != nil; typ = typ.Base {
			if typ.Binary != nil {
				result = typ.Binary(t, op, a, b)
			}
		}
	}
	if result.IsAbsent() {
		panic(unsupportedOperands(op, a, b))
	}
	return result
}

func unsupportedOperands(op Op, a, b Value) *Exception {
	e := Raise(TypeError, "unsupported operand type(s) for %v: '%s' and '%s'", op, a.TypeName(), b.TypeName())
	switch {
	case a.isSequence() && b.isSequence() && op == Add:
		e.Fixf("a position holds tuples, never lists: write (x,) in place of [x], or convert with list(...)")
	case a.Kind() == KindFloat || b.Kind() == KindFloat:
		e.Fixf("/ gives a float; // gives an int")
	}
	return e
}

// InPlace applies the operator of an augmented assignment.
func (t *Thread) InPlace(op Op, a, b Value) Value {
	for typ := a.Type(); typ != nil; typ = typ.Base {
		if typ.InPlace != nil {
			if result := typ.InPlace(t, op, a, b); !result.IsAbsent() {
				return result
			}
		}
	}
	return t.Binary(op, a, b)
}

// Unary applies Neg, Pos or Invert.
func (t *Thread) Unary(op Op, v Value) Value {
	switch {
	case v.IsInteger():
		return t.intArithmetic([...]Op{Neg: Mul, Pos: Mul, Invert: Xor}[op], v, Int([...]int64{Neg: -1, Pos: 1, Invert: -1}[op]))
	case v.Kind() == KindFloat && op == Neg:
		return Float(-v.Float())
	case v.Kind() == KindFloat && op == Pos:
		return v
	case v.Type().Unary != nil && op != Invert:
		return v.Type().Unary(t, op, v)
	}
	panic(Raise(TypeError, "bad operand type for unary %v: '%s'", op, v.TypeName()))
}

// Abs is Python's abs(v).
func (t *Thread) Abs(v Value) Value {
	switch {
	case v.Kind() == KindFloat:
		return Float(math.Abs(v.Float()))
	case !v.IsInteger():
		panic(Raise(TypeError, "bad operand type for abs(): '%s'", v.TypeName()))
	case Sign(v) < 0:
		return t.Unary(Neg, v)
	}
	return ToInteger(v)
}

func (t *Thread) concatenate(a, b Value) Value {
	if a.Kind() == KindStr {
		t.Reserve(a.length()+b.length(), 1)
		if a.isASCII() && b.isASCII() {
			return asciiStr(a.Str() + b.Str())
		}
		return Str(a.Str() + b.Str())
	}
	left, right := a.Items(), b.Items()
	t.Reserve(len(left)+len(right), valueBytes)
	return sequenceLike(a, append(append(make([]Value, 0, len(left)+len(right)), left...), right...))
}

// sequenceLike makes a list if like is one, and a tuple otherwise.
func sequenceLike(like Value, items []Value) Value {
	if like.Kind() == KindList {
		return List(items...)
	}
	return Tuple(items...)
}

func (t *Thread) repeat(v, times Value) Value {
	count := max(ToInt(times), 0)
	if v.Kind() == KindStr {
		t.Reserve(count, v.length())
		return Str(strings.Repeat(v.Str(), count))
	}
	t.Reserve(count, len(v.Items())*valueBytes)
	return sequenceLike(v, slices.Repeat(v.Items(), count))
}

// ToInteger gives an int or a bool as an int, and raises TypeError for all else.
func ToInteger(v Value) Value {
	switch v.Kind() {
	case KindInt, KindBig:
		return v
	case KindBool:
		return Int(v.Int())
	}
	e := Raise(TypeError, "'%s' object cannot be interpreted as an integer", v.TypeName())
	if v.Kind() == KindFloat {
		e.Fixf("/ gives a float: divide with //, or convert with int(...)")
	}
	panic(e)
}

// ToInt gives an int or a bool as a Go int, or raises TypeError or OverflowError.
func ToInt(v Value) int {
	v = ToInteger(v)
	if !v.IsInt() || int64(int(v.n)) != v.n {
		panic(Raise(OverflowError, "Python int too large to convert to C ssize_t"))
	}
	return int(v.n)
}

// clampedInt is ToInt for a count or a bound, where all huge values are alike.
func clampedInt(v Value) int {
	v = ToInteger(v)
	if !v.IsInt() {
		return Sign(v) * math.MaxInt
	}
	return int(max(min(v.n, math.MaxInt), -math.MaxInt))
}

// Sign gives -1, 0 or 1 for a value for which IsInteger holds.
func Sign(v Value) int {
	if v.Kind() == KindBig {
		return v.BigInt().Sign()
	}
	return int(max(min(v.Int(), 1), -1))
}

// ToStr gives the text of a str, or raises TypeError.
func ToStr(v Value) string {
	if v.Kind() != KindStr {
		panic(Raise(TypeError, "expected str, not %s", v.TypeName()).Fixf("convert it with str(...)"))
	}
	return v.Str()
}

// ToFloat gives any number as a float, or raises TypeError or OverflowError.
func ToFloat(v Value) float64 {
	switch v.Kind() {
	case KindFloat:
		return v.Float()
	case KindInt, KindBool:
		return float64(v.Int())
	case KindBig:
		if x, _ := v.BigInt().Float64(); !math.IsInf(x, 0) {
			return x
		}
		panic(Raise(OverflowError, "int too large to convert to float").Fixf("stay with ints: // divides and math.isqrt takes roots"))
	}
	panic(Raise(TypeError, "must be real number, not %s", v.TypeName()))
}

// FloatToInt truncates, or raises ValueError or OverflowError.
func FloatToInt(x float64) Value {
	switch {
	case math.IsNaN(x):
		panic(Raise(ValueError, "cannot convert float NaN to integer"))
	case math.IsInf(x, 0):
		panic(Raise(OverflowError, "cannot convert float infinity to integer"))
	case math.Abs(x) < 1<<63:
		return Int(int64(x))
	}
	n, _ := big.NewFloat(x).Int(nil)
	return BigInt(n)
}
