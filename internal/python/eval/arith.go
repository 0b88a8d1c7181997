package eval

import (
	"math"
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

// opSymbols is in the order of the operators.
var opSymbols = strings.Fields("+ - * / // % ** << >> & | ^ @ - + ~ == != < <= > >=")

func (op Op) String() string { return opSymbols[op] }

// Binary applies an arithmetic operator.
func (t *Thread) Binary(op Op, a, b Value) Value {
	var result Value
	if a.operandClass() != nil || b.operandClass() != nil {
		if result := t.userBinary(op, a, b); !result.IsAbsent() {
			return result
		}
	}
	switch {
	case a.IsInteger() && b.IsInteger():
		result = t.intArithmetic(op, a, b)
	case a.IsNumber() && b.IsNumber():
		result = floatArithmetic(op, ToFloat(a), ToFloat(b))
	case op == Add && a.Kind() == b.Kind() && a.isSequenceOrStr():
		return t.concatenate(a, b)
	case op == Mul && b.IsInteger() && a.isSequenceOrStr():
		return t.repeat(a, b)
	case op == Mul && a.IsInteger() && b.isSequenceOrStr():
		return t.repeat(b, a)
	case op == Mod && a.Kind() == KindStr:
		return Str(t.percentFormat(a.Str(), b))
	}
	if !result.IsAbsent() {
		return result
	}
	// The type of each operand is asked in turn, and then its bases.
	for _, operand := range [...]Value{a, b} {
		for typ := operand.Type(); typ != nil; typ = typ.Base {
			if typ.Binary == nil {
				continue
			}
			if result := typ.Binary(t, op, a, b); !result.IsAbsent() {
				return result
			}
		}
	}
	panic(unsupportedOperands(op, a, b))
}

func (v Value) isSequenceOrStr() bool { return v.isSequence() || v.Kind() == KindStr }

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
	if a.operandClass() != nil || b.operandClass() != nil {
		if result := t.userInPlace(op, a, b); !result.IsAbsent() {
			return result
		}
	}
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
	case v.IsInteger() && op == Neg:
		return t.intArithmetic(Mul, v, Int(-1))
	case v.IsInteger() && op == Pos:
		return t.intArithmetic(Mul, v, Int(1))
	case v.IsInteger() && op == Invert:
		return t.intArithmetic(Xor, v, Int(-1))
	case v.Kind() == KindFloat && op == Neg:
		return Float(-v.Float())
	case v.Kind() == KindFloat && op == Pos:
		return v
	case v.Type().Unary != nil && op != Invert:
		return v.Type().Unary(t, op, v)
	}
	if result := t.special(v, operatorSpecials[op].direct); !result.IsAbsent() {
		return result
	}
	if v.Plain() != v {
		return t.Unary(op, v.Plain())
	}
	panic(Raise(TypeError, "bad operand type for unary %v: '%s'", op, v.TypeName()))
}

// Abs is Python's abs(v).
func (t *Thread) Abs(v Value) Value {
	if !v.IsNumber() {
		if result := t.special(v, "__abs__"); !result.IsAbsent() {
			return result
		}
		v = v.Plain()
	}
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

// add is a + b, and is quickest for two strs, two tuples or two lists.
func (t *Thread) add(a, b Value) Value {
	if a.n&^lengthMask == b.n&^lengthMask && !a.isUnboxedNumber() && !b.isUnboxedNumber() {
		if a.Kind() == KindStr || a.Kind() == KindList || a.IsPlainTuple() {
			return t.concatenate(a, b)
		}
	}
	return t.Binary(Add, a, b)
}

// concatenate is a + b, for two strs, two tuples or two lists.
func (t *Thread) concatenate(a, b Value) Value {
	if a.Kind() == KindStr {
		t.Reserve(a.length()+b.length(), 1)
		if !a.isASCII() || !b.isASCII() {
			return Str(a.Str() + b.Str())
		}
		text := t.NewText(a.length() + b.length())
		copy(text, a.Str())
		copy(text[a.length():], b.Str())
		return ASCIIText(text)
	}
	left, right := a.Items(), b.Items()
	t.Reserve(len(left)+len(right), valueBytes)
	items := t.NewItems(len(left) + len(right))
	copyItems(items, left)
	copyItems(items[len(left):], right)
	return t.sequenceLike(a, items)
}

// sequenceLike makes a list if like is one, and a tuple otherwise.
func (t *Thread) sequenceLike(like Value, items []Value) Value {
	if like.Kind() == KindList {
		return t.newList(items)
	}
	return Tuple(items...)
}

// repeat is v * times, for a str, a tuple or a list.
func (t *Thread) repeat(v, times Value) Value {
	count := max(ToInt(times), 0)
	if v.Kind() == KindStr {
		t.Reserve(count, v.length())
		return Str(strings.Repeat(v.Str(), count))
	}
	t.Reserve(count, len(v.Items())*valueBytes)
	once := v.Items()
	items := t.NewItems(count * len(once))
	for at := 0; at < len(items); at += len(once) {
		copyItems(items[at:], once)
	}
	return t.sequenceLike(v, items)
}
