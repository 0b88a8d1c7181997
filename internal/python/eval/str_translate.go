package eval

import (
	"strings"
	"unicode/utf8"
)

// strTranslate replaces each character by what a table has for its code: another code, a str, or None to drop it.
func strTranslate(t *Thread, s string, args []Value) Value {
	table := args[0]
	var b strings.Builder
	for _, r := range s {
		switch to, found := t.lookUp(table, Int(int64(r))); {
		case !found:
			b.WriteRune(r)
		case to.Plain().IsInteger():
			b.WriteString(character(to))
		case !to.IsNone():
			t.write(&b, ToStr(to))
		}
	}
	return Str(b.String())
}

// strMaketrans makes a table for translate, from a dict or from two or three strs.
func strMaketrans(t *Thread, args []Value) Value {
	if args[1].IsAbsent() {
		return t.keyedByCodes(args[0]).Value()
	}
	from, to := []rune(ToStr(args[0])), []rune(ToStr(args[1]))
	dropped := ToStr(args[2].Or(Str("")))
	if len(from) != len(to) {
		panic(Raise(ValueError, "the first two maketrans arguments must have equal length"))
	}
	table := new(Dict)
	for i := range from {
		table.Set(t, Int(int64(from[i])), Int(int64(to[i])))
	}
	for _, r := range dropped {
		table.Set(t, Int(int64(r)), None)
	}
	return table.Value()
}

// keyedByCodes copies a dict, with each key that is a character replaced by its code.
func (t *Thread) keyedByCodes(dict Value) *Dict {
	if dict.Type() != DictType {
		panic(Raise(TypeError, "if you give only one argument to maketrans it must be a dict"))
	}
	table := new(Dict)
	for from, to := range dict.Dict().All() {
		if !from.Plain().IsInteger() {
			if utf8.RuneCountInString(ToStr(from)) != 1 {
				panic(Raise(ValueError, "string keys in translate table must be of length 1"))
			}
			from = ordinal(from)
		}
		table.Set(t, from, to)
	}
	return table
}

// lookUp is table[key], where a LookupError means that there is none.
func (t *Thread) lookUp(table, key Value) (v Value, found bool) {
	if table.Type() == DictType {
		return table.Dict().Get(t, key)
	}
	_, raised := attempt(t, t.top, func(*frame) flow {
		v = t.GetItem(table, key)
		return onward
	})
	if raised != nil && !raised.Type.IsSubtype(lookupError) {
		panic(raised)
	}
	return v, raised == nil
}
