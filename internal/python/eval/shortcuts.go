package eval

import (
	"strconv"
	"sync"
	"unicode/utf8"
)

// A shortcut is a way into a builtin for a call with one or two positional arguments, counting a method's instance. It
// spares the stack of arguments and the signature. It may decline, before it does anything, by giving the zero Value.
type shortcuts struct {
	ofOne func(t *Thread, a Value) Value
	ofTwo func(t *Thread, a, b Value) Value
}

var shortcutsAdded sync.Once

// addShortcuts gives them to the builtins that rules call most. It runs once all the tables are filled in.
func addShortcuts() {
	function := func(name string) *Builtin { return findBuiltin(builtins.Functions, name) }
	function("len").ofOne = func(t *Thread, v Value) Value { return Int(int64(t.Len(v))) }
	function("abs").ofOne = (*Thread).Abs
	function("all").ofOne = func(t *Thread, items Value) Value { return Bool(t.every(items, Value.Truth)) }
	function("any").ofOne = func(t *Thread, items Value) Value { return Bool(!t.every(items, isFalse)) }
	function("sum").ofOne = func(t *Thread, items Value) Value { return t.sum(items, Int(0)) }
	function("sorted").ofOne = sortedShortcut
	function("min").ofOne = func(t *Thread, items Value) Value { return t.bestOf("min", Lt, items, None, Value{}) }
	function("max").ofOne = func(t *Thread, items Value) Value { return t.bestOf("max", Gt, items, None, Value{}) }
	function("min").ofTwo = minShortcut
	function("max").ofTwo = maxShortcut

	IntType.New.ofOne = intShortcut
	StrType.New.ofOne = strShortcut
	TupleType.New.ofOne = (*Thread).tupleOf
	ListType.New.ofOne = func(t *Thread, items Value) Value { return t.newList(t.Collect(items)) }
	SetType.New.ofOne = func(t *Thread, items Value) Value { return t.NewSet(items).Value() }
	FrozenSetType.New.ofOne = func(t *Thread, items Value) Value { return t.NewSet(items).Frozen() }

	ListType.method("append").ofTwo = appendShortcut
	SetType.method("add").ofTwo = addShortcut
	StrType.method("join").ofTwo = joinShortcut
}

func isFalse(v Value) bool { return !v.Truth() }

func sortedShortcut(t *Thread, iterable Value) Value {
	items := t.Collect(iterable)
	t.Sort(items, None, false)
	return t.newList(items)
}

func minShortcut(_ *Thread, a, b Value) Value {
	if a.IsInt() && b.IsInt() {
		return Int(min(a.n, b.n))
	}
	return Value{}
}

func maxShortcut(_ *Thread, a, b Value) Value {
	if a.IsInt() && b.IsInt() {
		return Int(max(a.n, b.n))
	}
	return Value{}
}

func intShortcut(t *Thread, v Value) Value {
	if v.Kind() == KindStr {
		return t.parseInt(v.Str(), decimal)
	}
	return Value{}
}

func strShortcut(t *Thread, v Value) Value {
	if !v.IsInt() {
		return Value{}
	}
	if 0 <= v.n && v.n < decimal {
		return asciiStr(decimalDigits[v.n : v.n+1])
	}
	var room [len("-9223372036854775808")]byte
	digits := strconv.AppendInt(room[:0], v.n, decimal)
	text := t.NewText(len(digits))
	copy(text, digits)
	return ASCIIText(text)
}

func appendShortcut(t *Thread, self, item Value) Value {
	self.list().add(t, item)
	return None
}

func addShortcut(t *Thread, self, item Value) Value {
	self.Set().Add(t, item)
	return None
}

// joinShortcut is join for a text that is all ASCII. It declines only for the separator.
func joinShortcut(t *Thread, between, iterable Value) Value {
	if !between.isASCII() {
		return Value{}
	}
	items := t.view(iterable)
	length := max(len(items)-1, 0) * between.length()
	for _, item := range items {
		if !item.isASCIIStr() {
			return t.join(between.Str(), items)
		}
		length += item.length()
	}
	t.Reserve(length, 1)
	t.Work(len(items) / itemsPerStep)
	text := t.NewText(length)
	at := 0
	for i, item := range items {
		if i > 0 && between.length() > 0 {
			at += copy(text[at:], between.Str())
		}
		if item.length() == 1 { // as in a row of a board, for which copy is slow
			text[at] = item.Str()[0]
			at++
		} else {
			at += copy(text[at:], item.Str())
		}
	}
	return ASCIIText(text)
}

// letters gives the characters of a str.
func (t *Thread) letters(v Value) []Value {
	text := v.Str()
	items := t.NewItems(t.Len(v))
	for i := range items {
		if v.isASCII() {
			items[i] = asciiStr(text[i : i+1])
			continue
		}
		_, size := utf8.DecodeRuneInString(text)
		items[i], text = Str(text[:size]), text[size:]
	}
	return items
}
