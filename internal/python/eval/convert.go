package eval

// Reading an argument as a Go value, with the exception that CPython raises for one of the wrong type or size.

import (
	"math"
	"math/big"
	"unicode/utf8"
)

// toFlag reads an optional argument that CPython takes only as a bool or an int.
func toFlag(v Value) bool { return !v.IsAbsent() && toInt32(v) != 0 }

// toInt32 is ToInt for an argument that CPython keeps in a C int.
func toInt32(v Value) int {
	n := ToInt(v)
	if n != int(int32(n)) {
		panic(Raise(OverflowError, "Python int too large to convert to C int"))
	}
	return n
}

// ordinal is Python's ord(v).
func ordinal(v Value) Value {
	if v.Kind() == KindObject {
		checkNotBytes(v)
	}
	text := ToStr(v)
	r, size := utf8.DecodeRuneInString(text)
	if size == 0 || size != len(text) {
		panic(Raise(TypeError, "ord() expected a character, but got %s", Describe(v)))
	}
	return Int(int64(r))
}

// ToInteger gives an int or a bool as an int, and raises TypeError for all else.
func ToInteger(v Value) Value {
	switch v.Kind() {
	case KindInt, KindBig:
		return v
	case KindBool:
		return Int(v.Int())
	}
	if v.hasIndex() {
		if index := callSpecial(nil, v, "__index__").Or(v).Plain(); index.IsInteger() {
			return ToInteger(index)
		}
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
		if plain := v.Plain(); plain.Kind() == KindStr {
			return plain.Str()
		}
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
		panic(Raise(OverflowError, "int too large to convert to float").
			Fixf("stay with ints: // divides and math.isqrt takes roots"))
	}
	if special := v.Type().Special; special != nil {
		if x := special(nil, v, "__float__"); x.Kind() == KindFloat {
			return x.Float()
		}
	}
	if v.hasIndex() {
		return ToFloat(ToInteger(v))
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
	case math.Abs(x) < 1<<63: // it fits an int64
		return Int(int64(x))
	}
	n, _ := big.NewFloat(x).Int(nil)
	return BigInt(n)
}

// character is Python's chr(code).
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
