package eval

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

func init() {
	BoolType.New = Define("bool", "x=, /", boolNew)

	IntType.New = Define("int", "x=, /, base=", intNew)
	IntType.Attr = intAttr
	IntType.Methods = []*Builtin{
		Define("bit_length", "", intBitLength),
		Define("bit_count", "", intBitCount),
		Define("as_integer_ratio", "", intAsIntegerRatio),
		Define("to_bytes", "length=, byteorder=, *, signed=", intToBytes),
	}
	IntType.Statics = []*Builtin{Define("from_bytes", "bytes, byteorder=, *, signed=", intFromBytes)}
	BoolType.Statics = []*Builtin{Define("from_bytes", "bytes, byteorder=, *, signed=", boolFromBytes)}

	FloatType.New = Define("float", "x=, /", floatNew)
	FloatType.Attr = floatAttr
	FloatType.Methods = []*Builtin{
		Define("is_integer", "", floatIsInteger),
		Define("as_integer_ratio", "", floatAsIntegerRatio),
	}
}

func boolNew(_ *Thread, args []Value) Value { return Bool(args[0].Truth()) }

func intNew(t *Thread, args []Value) Value {
	x := args[0].Or(Int(0))
	base := args[1]
	if x.Kind() == KindObject {
		checkNotBytes(x)
	}
	if x.Kind() > KindStr && base.IsAbsent() {
		x = t.special(x, "__int__").Or(x).Plain()
	}
	switch {
	case x.Kind() == KindStr || !base.IsAbsent():
		radix := numberBase(base.Or(Int(decimal)))
		return t.parseInt(ToStr(x), radix)
	case x.Kind() == KindFloat:
		return FloatToInt(x.Float())
	}
	return ToInteger(x)
}

func intAttr(_ *Thread, self Value, name string) Value {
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

func intBitLength(_ *Thread, args []Value) Value { return Int(int64(args[0].BigInt().BitLen())) }

func intBitCount(t *Thread, args []Value) Value {
	words := args[0].BigInt().Bits()
	t.Work(len(words) / itemsPerStep)
	count := 0
	for _, word := range words {
		count += bits.OnesCount(uint(word))
	}
	return Int(int64(count))
}

func intAsIntegerRatio(_ *Thread, args []Value) Value { return Tuple(ToInteger(args[0]), Int(1)) }

func floatNew(_ *Thread, args []Value) Value {
	x := args[0].Or(Int(0)).Plain()
	if x.Kind() == KindStr {
		return Float(parseFloat(x.Str()))
	}
	checkNotBytes(x)
	return Float(ToFloat(x))
}

func floatAttr(_ *Thread, self Value, name string) Value {
	switch name {
	case "real":
		return self
	case "imag":
		return Float(0)
	}
	return Value{}
}

func floatIsInteger(_ *Thread, args []Value) Value { return Bool(math.Mod(args[0].Float(), 1) == 0) }

func floatAsIntegerRatio(_ *Thread, args []Value) Value {
	x := args[0].Float()
	FloatToInt(x) // which raises if x is not finite
	ratio := new(big.Rat).SetFloat64(x)
	return Tuple(BigInt(ratio.Num()), BigInt(ratio.Denom()))
}

// round is Python's round(v, places). A half goes to the even neighbour.
func (t *Thread) round(v, places Value) Value {
	if !v.IsNumber() {
		var args []Value
		if places.Given() {
			args = append(args, places)
		}
		if result := t.special(v, "__round__", args...); !result.IsAbsent() {
			return result
		}
		v = v.Plain()
		if v.Type().User != nil {
			panic(Raise(TypeError, "type %s doesn't define __round__ method", v.TypeName()))
		}
	}
	switch {
	case v.IsInteger() && (!places.Given() || clampedInt(places) >= 0):
		return ToInteger(v)
	case v.IsInteger():
		return t.roundToMultiple(v, t.Binary(Pow, Int(10), t.Unary(Neg, places)))
	case !places.Given():
		return FloatToInt(math.RoundToEven(ToFloat(v)))
	}
	return Float(t.roundFloat(ToFloat(v), clampedInt(places)))
}

// roundToMultiple rounds an int to the nearest multiple of another.
func (t *Thread) roundToMultiple(n, unit Value) Value {
	quotient := t.Binary(FloorDiv, n, unit)
	twiceRemainder := t.Binary(Mul, t.Binary(Mod, n, unit), Int(2))
	isOdd := quotient.BigInt().Bit(0) == 1
	if t.Less(unit, twiceRemainder) || isOdd && t.Equal(unit, twiceRemainder) {
		quotient = t.Binary(Add, quotient, Int(1))
	}
	return t.Binary(Mul, quotient, unit)
}

func (t *Thread) roundFloat(x float64, places int) float64 {
	const mostPlaces = 400 // on either side of the point; more would change the result for no float
	places = max(min(places, mostPlaces), -mostPlaces)
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return x
	}
	if places >= 0 {
		return parseFloat(strconv.FormatFloat(x, 'f', places, 64))
	}
	// To round to tens or more, all that matters of the fraction is whether there is one. So the whole part in
	// tenths, with one more for any fraction, is an int that rounds just as x does.
	whole := math.Floor(x)
	tenths := t.Binary(Mul, FloatToInt(whole), Int(10))
	if x != whole {
		tenths = t.Binary(Add, tenths, Int(1))
	}
	rounded := t.Binary(FloorDiv, t.round(tenths, Int(int64(places-1))), Int(10))
	return math.Copysign(ToFloat(rounded), x)
}
