package eval

import (
	"math"
	"slices"
)

// bytearray and bytes are there for tables of small numbers, such as a sieve. Each holds a list of its ints, and
// leaves most of the work to that. They have no repr, and no methods for text but those of bytes_convert.go.

var (
	bytearrayClass = &Class[Value]{Type{Name: "bytearray", Unhashable: true}}
	bytesClass     = &Class[Value]{Type{Name: "bytes"}}
)

// ByteList gives the list of the ints in a bytearray or a bytes, which must not be changed.
func (v Value) ByteList() (Value, bool) {
	for _, class := range []*Class[Value]{bytearrayClass, bytesClass} {
		if items := class.Of(v); items != nil {
			return *items, true
		}
	}
	return Value{}, false
}

func byteList(v Value) Value {
	items, _ := v.ByteList()
	return items
}

// byteTypes fills in the two types, and gives them.
func byteTypes() []*Type {
	for _, class := range []*Class[Value]{bytearrayClass, bytesClass} {
		setReadingSlots(class)
	}
	bytesClass.Hash = func(t *Thread, self Value) int64 { return t.HashItems(byteList(self).Items()) }
	bytearrayClass.SetItem = setBytes
	bytearrayClass.DelItem = func(t *Thread, self, key Value) { t.DelItem(byteList(self), key) }
	bytearrayClass.InPlace = func(t *Thread, op Op, self, right Value) Value {
		result := bytearrayClass.Binary(t, op, self, right)
		if result.IsAbsent() {
			return result
		}
		byteList(self).SetItems(byteList(result).Items())
		return self
	}
	bytearrayClass.Copy = func(t *Thread, self Value, _ func(Value) Value) Value {
		return bytearrayClass.Make(toBytes(t, self))
	}
	bytearrayClass.Methods = append(bytearrayClass.Methods,
		Define("append", "item, /", func(t *Thread, args []Value) Value {
			return t.Call(t.GetAttr(byteList(args[0]), "append"), toByte(args[1]))
		}),
		Define("copy", "", func(t *Thread, args []Value) Value { return bytearrayClass.Make(toBytes(t, args[0])) }),
	)
	return []*Type{&bytearrayClass.Type, &bytesClass.Type}
}

func setReadingSlots(class *Class[Value]) {
	class.New = Define(class.Name, "source=, *more", func(t *Thread, args []Value) Value {
		source := args[0].Or(Int(0))
		switch {
		case len(args[1].Items()) > 0:
			panic(refuseTextOfBytes())
		case !source.IsInteger():
			return class.Make(toBytes(t, source))
		case Sign(source) < 0:
			panic(Raise(ValueError, "negative count"))
		}
		return class.Make(t.Binary(Mul, List(Int(0)), source))
	})
	class.Len = func(self Value) int { return len(byteList(self).Items()) }
	class.Iter = func(t *Thread, self Value) Next { return t.Iter(byteList(self)) }
	class.Reversed = func(t *Thread, self Value) Next {
		return t.Iter(t.GetSlice(byteList(self), None, None, Int(-1)))
	}
	class.Repr = func(*Thread, Value) string { panic(refuseTextOfBytes()) }
	class.Contains = func(t *Thread, self, item Value) bool { return t.Contains(byteList(self), toSought(item)) }
	class.GetItem = func(t *Thread, self, key Value) Value {
		got := t.GetItem(byteList(self), key)
		if got.Kind() == KindList {
			return class.Make(got)
		}
		return got
	}
	class.Compare = func(t *Thread, op Op, self, other Value) (result, ok bool) {
		items, ok := other.ByteList()
		return ok && t.Compare(op, byteList(self), items), ok
	}
	class.Binary = func(t *Thread, op Op, left, right Value) Value {
		if op == Mul && left.IsInteger() {
			left, right = right, left
		}
		items, isBytes := right.ByteList()
		switch {
		case class.Of(left) != nil && op == Add && isBytes:
			return class.Make(t.Binary(op, byteList(left), items))
		case class.Of(left) != nil && op == Mul && right.IsInteger():
			return class.Make(t.Binary(op, byteList(left), right))
		case op == Mod:
			panic(refuseTextOfBytes())
		}
		return Value{}
	}
	for _, name := range []string{"count", "index"} {
		class.Methods = append(class.Methods, Define(name, "item, /, *bounds", func(t *Thread, args []Value) Value {
			if len(args[2].Items()) > 0 {
				panic(Refuse("%s.%s takes no bounds in rules", class.Name, name).Fixf("use a slice"))
			}
			return t.Call(t.GetAttr(byteList(args[0]), name), toSought(args[1]))
		}))
	}
	class.Methods = append(class.Methods, Define("decode", "encoding=, errors=", bytesDecode))
	class.Attr = func(_ *Thread, _ Value, name string) Value {
		if !isSpecial(name) && !slices.ContainsFunc(class.Methods, func(b *Builtin) bool { return b.Name == name }) {
			panic(Refuse("%s.%s cannot be used in rules", class.Name, name).Fixf("use a list of ints"))
		}
		return Value{}
	}
}

func refuseTextOfBytes() *Exception {
	return Refuse("bytes cannot be used as text in rules").Fixf("use a string, or convert them with list(...)")
}

func setBytes(t *Thread, self, key, v Value) {
	if sliceClass.Of(key) == nil {
		t.SetItem(byteList(self), key, toByte(v))
		return
	}
	items := toBytes(t, v)
	if len(items.Items()) == 0 { // unlike a list, a bytearray then loses the slice, whatever its step
		t.DelItem(byteList(self), key)
		return
	}
	t.SetItem(byteList(self), key, items)
}

// toBytes gives a new list of the items of an iterable.
func toBytes(t *Thread, iterable Value) Value {
	if iterable.Kind() == KindStr {
		panic(Raise(TypeError, "string argument without an encoding"))
	}
	items := t.Collect(iterable)
	for i, item := range items {
		items[i] = toByte(item)
	}
	return List(items...)
}

func toByte(v Value) Value {
	n := ToInteger(v)
	if !n.IsInt() || n.Int() < 0 || n.Int() > math.MaxUint8 {
		panic(Raise(ValueError, "byte must be in range(0, 256)"))
	}
	return n
}

// toSought is toByte for what is searched for, which in CPython may also be a run of bytes.
func toSought(v Value) Value {
	checkNotBytes(v)
	return toByte(v)
}
