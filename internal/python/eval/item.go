package eval

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// pick copies the items that a slice takes.
func pick[T any](t *Thread, items []T, s slice) []T {
	start, step, count := s.over(len(items))
	t.Reserve(count, valueBytes)
	picked := make([]T, count)
	for i := range picked {
		picked[i] = items[start+i*step]
	}
	return picked
}

// GetSlice is Python's v[start:stop:step].
func (t *Thread) GetSlice(v, start, stop, step Value) Value {
	return t.getSlice(v, slice{start, stop, step})
}

func (t *Thread) getSlice(v Value, s slice) Value {
	switch v.Kind() {
	case KindTuple:
		if start, step, count := s.over(v.length()); step == 1 {
			return Tuple(v.tuple()[start : start+count]...) // tuples never change, so they can share their items
		}
		return Tuple(pick(t, v.tuple(), s)...)
	case KindList:
		return List(pick(t, v.Items(), s)...)
	case KindStr:
		if !v.isASCII() {
			t.Reserve(v.length(), utf8.UTFMax)
			return Str(string(pick(t, []rune(v.Str()), s)))
		}
		if start, step, count := s.over(v.length()); step == 1 {
			return asciiStr(v.Str()[start : start+count])
		}
		return asciiStr(string(pick(t, []byte(v.Str()), s)))
	case KindRange:
		return t.sliceRange(v, s)
	}
	return t.GetItem(v, sliceClass.Make(s))
}

// Index turns a key into an index of a sequence, or raises TypeError or IndexError.
func Index(container, key Value, length int) int {
	if key.IsInt() && uint64(key.n) < uint64(length) {
		return int(key.n)
	}
	if !key.IsInteger() && !key.hasIndex() {
		e := Raise(TypeError, "%s indices must be integers or slices, not %s", container.TypeName(), key.TypeName())
		if key.Kind() == KindFloat {
			e.Fixf("/ gives a float: divide with //")
		}
		panic(e)
	}
	i := clampedInt(key)
	if i < -length || i >= length {
		panic(Raise(IndexError, "%s index out of range", container.TypeName()).
			Fixf("the index is %s and the length %d: test for this first", Describe(key), length))
	}
	if i < 0 {
		return i + length
	}
	return i
}

// GetItem is Python's container[key].
func (t *Thread) GetItem(container, key Value) Value {
	if key.IsInt() && container.isASCIIStr() && uint64(key.n) < uint64(container.length()) {
		return asciiStr(container.Str()[key.n : key.n+1])
	}
	kind := container.Kind()
	if s := sliceClass.Of(key); s != nil && (container.isSequenceOrStr() || kind == KindRange) {
		return t.getSlice(container, *s)
	}
	switch kind {
	case KindTuple, KindList:
		items := container.Items()
		return items[Index(container, key, len(items))]
	case KindStr:
		text := container.Str()
		i := Index(container, key, t.Len(container))
		if container.isASCII() {
			return asciiStr(text[i : i+1])
		}
		return Str(text[byteOffset(text, i):byteOffset(text, i+1)])
	case KindDict:
		if v, found := container.Dict().Get(t, key); found {
			return v
		}
		if missing := container.Type().Missing; missing != nil {
			return missing(t, container, key)
		}
		panic(RaiseWith(KeyError, key))
	}
	if get := container.Type().GetItem; get != nil {
		return get(t, container, key)
	}
	panic(Raise(TypeError, "'%s' object is not subscriptable", container.TypeName()))
}

// byteOffset finds the character of a given index, or the end.
func byteOffset(s string, index int) int {
	for offset := range s {
		index--
		if index < 0 {
			return offset
		}
	}
	return len(s)
}

const changeCopy = "change a copy, made with list(...)"

// SetItem is Python's container[key] = v.
func (t *Thread) SetItem(container, key, v Value) {
	if key.IsInt() && container.Kind() == KindList {
		items := container.list().items
		items[Index(container, key, len(items))] = v
		return
	}
	switch set := container.Type().SetItem; {
	case container.Kind() == KindDict:
		container.Dict().Set(t, key, v)
	case container.Kind() == KindList && sliceClass.Of(key) != nil:
		s := *sliceClass.Of(key)
		s.over(0) // in CPython a fault in the slice comes before one in the items
		t.setSlice(container.list(), s, t.Collect(v))
	case container.Kind() == KindList:
		items := container.Items()
		items[Index(container, key, len(items))] = v
	case set != nil:
		set(t, container, key, v)
	default:
		panic(Raise(TypeError, "'%s' object does not support item assignment", container.TypeName()).Fixf(changeCopy))
	}
}

// setSlice is l[s] = items. Only a slice whose step is 1 can change the length.
func (t *Thread) setSlice(l *list, s slice, items []Value) {
	start, step, count := s.over(len(l.items))
	if step == 1 {
		t.Reserve(len(l.items)+len(items), valueBytes)
		l.items = slices.Replace(l.items, start, start+count, items...)
		return
	}
	if count != len(items) {
		panic(Raise(ValueError, "attempt to assign sequence of size %d to extended slice of size %d", len(items), count))
	}
	for i, item := range items {
		l.items[start+i*step] = item
	}
}

// DelItem is Python's del container[key].
func (t *Thread) DelItem(container, key Value) {
	switch remove := container.Type().DelItem; {
	case remove != nil:
		remove(t, container, key)
	case container.Kind() == KindDict:
		if _, found := container.Dict().Delete(t, key); !found {
			panic(RaiseWith(KeyError, key))
		}
	case container.Kind() == KindList && sliceClass.Of(key) != nil:
		t.deleteSlice(container.list(), *sliceClass.Of(key))
	case container.Kind() == KindList:
		container.list().remove(t, Index(container, key, len(container.Items())))
	default:
		panic(Raise(TypeError, "'%s' object doesn't support item deletion", container.TypeName()).Fixf(changeCopy))
	}
}

// deleteSlice blanks the items that a slice takes, and then closes the gaps in one pass.
func (t *Thread) deleteSlice(l *list, s slice) {
	start, step, count := s.over(len(l.items))
	for i := range count {
		l.items[start+i*step] = Value{}
	}
	t.Work(len(l.items) / itemsPerStep)
	l.items = slices.DeleteFunc(l.items, Value.IsAbsent)
}

// Len is Python's len(v).
func (t *Thread) Len(v Value) int {
	switch v.Kind() {
	case KindTuple, KindList:
		return len(v.Items())
	case KindStr:
		if v.isASCII() {
			return v.length()
		}
		t.Work(v.length() / decodedBytesPerStep)
		return utf8.RuneCountInString(v.Str())
	case KindSet, KindFrozenSet:
		return v.Set().Len()
	case KindDict:
		return v.Dict().Len()
	case KindRange:
		if v.Range().count() > math.MaxInt {
			panic(Raise(OverflowError, "Python int too large to convert to C ssize_t"))
		}
		return int(v.Range().count())
	}
	if huge := bigRangeClass.Of(v); huge != nil {
		return ToInt(huge.count)
	}
	if length := v.Type().Len; length != nil {
		return length(v)
	}
	panic(Raise(TypeError, "object of type '%s' has no len()", v.TypeName()))
}

// Contains is Python's item in container.
func (t *Thread) Contains(container, item Value) bool {
	switch container.Kind() {
	case KindTuple, KindList:
		return t.find(container.Items(), item) >= 0
	case KindStr:
		t.Work(container.length() / scannedBytesPerStep)
		return strings.Contains(container.Str(), ToStr(item))
	case KindSet, KindFrozenSet:
		return container.Set().Has(t, item)
	case KindDict:
		_, found := container.Dict().Get(t, item)
		return found
	}
	if contains := container.Type().Contains; contains != nil {
		return contains(t, container, item)
	}
	return t.search(container, item)
}

// search is Contains by iteration. It takes no item after the one that it finds.
func (t *Thread) search(iterable, item Value) (found bool) {
	t.Each(iterable, func(other Value) bool {
		found = t.Equal(other, item)
		return !found
	})
	return found
}

// find gives the index of the first equal item, or -1.
func (t *Thread) find(items []Value, item Value) int {
	t.Work(len(items) / itemsPerStep)
	for i, other := range items {
		if other == item || !(other.IsInt() && item.IsInt()) && t.Equal(other, item) {
			return i
		}
	}
	return -1
}
