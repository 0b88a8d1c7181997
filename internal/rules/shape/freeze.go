package shape

import (
	"cmp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// MostDepth is how deeply the values in a position may nest.
const MostDepth = 1000

// Freeze gives a value as a position holds it: lists as tuples, and sets as frozensets. If something within cannot be
// held, it returns that as bad. Just one of the two results is absent.
func Freeze(t *eval.Thread, v eval.Value) (frozen, bad eval.Value) { return freeze(t, v, 0) }

func freeze(t *eval.Thread, v eval.Value, depth int) (frozen, bad eval.Value) {
	var absent eval.Value
	switch kind := v.Kind(); {
	case v.IsInteger() || kind == eval.KindStr || kind == eval.KindNone:
		return v, absent
	case depth > MostDepth:
		panic(eval.Refuse("a position is nested more than %d deep", MostDepth).Fixf("keep its items in one flat tuple"))
	case kind == eval.KindTuple || kind == eval.KindList:
		return freezeItems(t, v, depth)
	case kind == eval.KindSet || kind == eval.KindFrozenSet:
		members, bad := freezeItems(t, eval.Tuple(t.Collect(v)...), depth)
		if !bad.IsAbsent() {
			return absent, bad
		}
		return t.NewSet(members).Frozen(), absent
	}
	return absent, v
}

// freezeItems freezes a tuple or a list. A plain tuple cannot change, so its items are shared until one must differ.
func freezeItems(t *eval.Thread, v eval.Value, depth int) (frozen, bad eval.Value) {
	var absent eval.Value
	items := v.Items()
	t.Work(len(items))
	shared := v.Type() == eval.TupleType
	if !shared {
		items = t.Collect(v)
	}
	for i, item := range items {
		if item.IsInt() { // most items are, so they are spared a call
			continue
		}
		frozenItem, bad := freeze(t, item, depth+1)
		if !bad.IsAbsent() {
			return absent, bad
		}
		if frozenItem == item {
			continue
		}
		if shared {
			items = slices.Clone(items)
			shared = false
		}
		items[i] = frozenItem
	}
	return eval.Tuple(items...), absent
}

// Members lists those of a frozenset in the order of Compare.
func Members(set eval.Value) []eval.Value { return slices.SortedFunc(set.Set().All(), Compare) }

// Compare orders frozen values: None, then numbers, strings, tuples and sets.
// It gives 0 exactly for those that are equal in Python.
func Compare(a, b eval.Value) int {
	switch {
	case a.IsInt() && b.IsInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.IsInteger() && b.IsInteger(): // one is a bool or a big int
		return a.BigInt().Cmp(b.BigInt())
	case a.Kind() != b.Kind():
		return cmp.Compare(a.Kind(), b.Kind())
	case a.Kind() == eval.KindStr:
		return strings.Compare(a.Str(), b.Str())
	case a.Kind() == eval.KindTuple:
		return slices.CompareFunc(a.Items(), b.Items(), Compare)
	case a.Kind() == eval.KindFrozenSet:
		return slices.CompareFunc(Members(a), Members(b), Compare)
	}
	return 0 // both are None
}
