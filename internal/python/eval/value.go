package eval

import (
	"math"
	"math/big"
	"slices"
	"unicode/utf8"
	"unsafe"
)

// Kind is how a value is represented.
type Kind uint8

// The kinds. Python's int is KindInt where it fits an int64 and KindBig otherwise. Their order matters: the numbers
// are together, then come the str and the containers, and last the values that are not plain data.
const (
	KindAbsent Kind = iota // the zero Value: an omitted argument or an unbound variable
	KindNone
	KindBool
	KindInt
	KindBig
	KindFloat
	KindStr
	KindTuple
	KindList
	KindSet
	KindFrozenSet
	KindDict
	KindRange
	KindFunction  // defined in Python
	KindBuiltin   // defined in Go
	KindGenerator // from a generator function or expression
	KindType
	KindObject // an instance of a Class or a UserClass
)

// Value is a Python value in two words, so that it travels in registers.
//
//	           p                n
//	int        &intTag          the number
//	float      &floatTag        its bits
//	str        the bytes        kind | ASCII flag | length in bytes
//	tuple      the first item   kind | subtype flag | length
//	bool       nil              kind | 0 or 1
//	the rest   the object       kind
//
// Where n is not a number, its bits are
//
//	 63     56   55   54                     0
//	+---------+------+------------------------+
//	|  kind   | flag |   length, or the bool  |
//	+---------+------+------------------------+
//
// p is always nil or a true pointer, so Go's collector keeps alive what a value needs.
// Go's == on two Values is Python's `is`, but for the few cases in Identical.
type Value struct {
	p unsafe.Pointer
	n int64
}

const (
	kindShift  = 56
	flagBit    = 1 << 55
	lengthMask = flagBit - 1
	valueBytes = int(unsafe.Sizeof(Value{}))

	noneBits   = int64(KindNone) << kindShift
	falseBits  = int64(KindBool) << kindShift
	strBits    = int64(KindStr) << kindShift
	tupleBits  = int64(KindTuple) << kindShift
	objectBits = int64(KindObject) << kindShift
	listBits   = int64(KindList) << kindShift
)

// The addresses of these mark an int and a float, which need all of n for themselves.
var intTag, floatTag byte

// The constants.
var (
	None  = Value{n: noneBits}
	False = Value{n: falseBits}
	True  = Value{n: falseBits | 1}
)

// pointerValue makes a value of a kind that is only a pointer.
func pointerValue[T any](kind Kind, p *T) Value {
	return Value{unsafe.Pointer(p), int64(kind) << kindShift}
}

// Kind tells how v is represented.
func (v Value) Kind() Kind {
	switch v.p {
	case unsafe.Pointer(&intTag):
		return KindInt
	case unsafe.Pointer(&floatTag):
		return KindFloat
	}
	return Kind(v.n >> kindShift)
}

// IsAbsent reports whether v is the zero Value, which Python code never sees.
func (v Value) IsAbsent() bool { return v.p == nil && v.n == 0 }

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.p == nil && v.n == noneBits }

// Given reports whether an optional argument is neither omitted nor None.
func (v Value) Given() bool { return !v.IsAbsent() && !v.IsNone() }

// Or returns v, or fallback if v is absent.
func (v Value) Or(fallback Value) Value {
	if v.IsAbsent() {
		return fallback
	}
	return v
}

// Bool makes a bool.
func Bool(b bool) Value {
	if b {
		return Value{n: falseBits | 1}
	}
	return Value{n: falseBits}
}

// Int makes an int.
func Int(n int64) Value { return Value{unsafe.Pointer(&intTag), n} }

// IsInt reports whether v is of KindInt: not a bool, and not a big int.
func (v Value) IsInt() bool { return v.p == unsafe.Pointer(&intTag) }

// IsInteger reports whether v is an int of any size or a bool.
func (v Value) IsInteger() bool {
	kind := v.Kind()
	return KindBool <= kind && kind <= KindBig
}

// IsNumber reports whether v is an int of any size, a bool or a float.
func (v Value) IsNumber() bool {
	kind := v.Kind()
	return KindBool <= kind && kind <= KindFloat
}

// Int returns the number in a value of KindInt or KindBool.
func (v Value) Int() int64 {
	if v.IsInt() {
		return v.n
	}
	return v.n & 1
}

// BigInt makes an int, of KindInt if it fits. The caller must not change n afterwards.
func BigInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return pointerValue(KindBig, n)
}

// BigInt returns the number in a value for which IsInteger holds. It must not be changed.
func (v Value) BigInt() *big.Int {
	if v.Kind() == KindBig {
		return (*big.Int)(v.p)
	}
	return big.NewInt(v.Int())
}

// Float makes a float.
func Float(x float64) Value { return Value{unsafe.Pointer(&floatTag), int64(math.Float64bits(x))} }

// Float returns the number in a value of KindFloat. ToFloat converts other numbers.
func (v Value) Float() float64 { return math.Float64frombits(uint64(v.n)) }

// Str makes a str from valid UTF-8.
func Str(s string) Value {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return Value{unsafe.Pointer(unsafe.StringData(s)), strBits | int64(len(s))}
		}
	}
	return asciiStr(s)
}

// asciiStr makes a str from text known to be ASCII.
func asciiStr(s string) Value {
	if len(s) == 0 {
		return Value{n: strBits | flagBit}
	}
	return Value{unsafe.Pointer(unsafe.StringData(s)), strBits | flagBit | int64(len(s))}
}

// Str returns the text in a value of KindStr.
func (v Value) Str() string { return unsafe.String((*byte)(v.p), v.length()) }

// isASCII reports whether a str has one byte for each character.
func (v Value) isASCII() bool { return v.n&flagBit != 0 }

// isASCIIStr is isASCII for a value of any kind.
func (v Value) isASCIIStr() bool { return v.n&^lengthMask == strBits|flagBit && !v.isUnboxedNumber() }

// IsPlainTuple reports whether v is a tuple, and not of a subtype.
func (v Value) IsPlainTuple() bool { return v.n&^lengthMask == tupleBits && !v.isUnboxedNumber() }

// isUnboxedNumber reports whether all of n is a number, and so says nothing of the kind.
func (v Value) isUnboxedNumber() bool { return v.IsInt() || v.p == unsafe.Pointer(&floatTag) }

// length is the number of items in a tuple or of bytes in a str.
func (v Value) length() int { return int(v.n & lengthMask) }

// Tuple makes a tuple. It keeps items, which must not be changed afterwards.
func Tuple(items ...Value) Value {
	if len(items) == 0 {
		return Value{n: tupleBits}
	}
	return Value{unsafe.Pointer(unsafe.SliceData(items)), tupleBits | int64(len(items))}
}

// TupleOfType makes an instance of a subtype of tuple, such as a named tuple. It copies items.
func TupleOfType(subtype *Type, items []Value) Value {
	// The type is stored after the last item, beyond the length, so all that reads tuples reads these too.
	stored := append(slices.Clip(items), subtype.Value())
	return Value{unsafe.Pointer(&stored[0]), tupleBits | flagBit | int64(len(items))}
}

// isSubtypedTuple reports whether TupleOfType made v.
func (v Value) isSubtypedTuple() bool { return v.Kind() == KindTuple && v.n&flagBit != 0 }

// tuple gives the items of a value of KindTuple, without copying.
func (v Value) tuple() []Value { return unsafe.Slice((*Value)(v.p), v.length()) }

// Items returns, without copying, the items of a value of KindTuple or KindList.
func (v Value) Items() []Value {
	if v.n == listBits {
		return v.list().items
	}
	return v.tuple()
}

// isSequence reports whether v is a tuple or a list.
func (v Value) isSequence() bool {
	return uint64(v.n-tupleBits) <= uint64(listBits-tupleBits) && !v.isUnboxedNumber()
}

// list is what a value of KindList points to, so that all who hold the list see it grow.
type list struct{ items []Value }

// List makes a list. It keeps items.
func List(items ...Value) Value { return pointerValue(KindList, &list{items}) }

func (v Value) list() *list { return (*list)(v.p) }

func (l *list) add(t *Thread, v Value) {
	if len(l.items) == cap(l.items) {
		l.items = t.grow(l.items)
	}
	l.items = append(l.items, v)
}

// SetItems replaces the items of a value of KindList.
func (v Value) SetItems(items []Value) { v.list().items = items }

// Set returns the members of a value of KindSet or KindFrozenSet.
func (v Value) Set() *Set { return (*Set)(v.p) }

// Dict returns the entries of a value of KindDict.
func (v Value) Dict() *Dict { return (*Dict)(v.p) }

// Range returns the bounds of a value of KindRange.
func (v Value) Range() Range { return *(*Range)(v.p) }

// Function returns the function in a value of KindFunction.
func (v Value) Function() *Function { return (*Function)(v.p) }

// Builtin returns the function in a value of KindBuiltin.
func (v Value) Builtin() *Builtin { return (*Builtin)(v.p) }

// AsType returns the type that a value of KindType stands for.
func (v Value) AsType() *Type { return (*Type)(v.p) }

// Truth is Python's bool(v).
func (v Value) Truth() bool {
	if v.IsInt() {
		return v.n != 0
	}
	return v.truth()
}

// truth is the rest of Truth, which stays small enough to be inlined.
func (v Value) truth() bool {
	if v.p == nil { // None, a bool, or an empty str or tuple
		return v.n&1 != 0
	}
	switch v.Kind() {
	case KindFloat:
		return v.Float() != 0
	case KindStr, KindTuple:
		return v.length() != 0
	case KindList:
		return len(v.list().items) != 0
	case KindSet, KindFrozenSet:
		return v.Set().Len() != 0
	case KindDict:
		return v.Dict().Len() != 0
	case KindRange:
		return v.Range().count() != 0
	case KindObject:
		typ := v.objectType()
		if typ.Truth != nil {
			return typ.Truth(v)
		}
		if typ.Len != nil {
			return typ.Len(v) != 0
		}
	}
	return true
}
