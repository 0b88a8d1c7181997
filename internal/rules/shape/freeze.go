package shape

import (
	"cmp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// MostDepth is how deeply the values in a position may nest.
const MostDepth = 1000

// Freeze gives a value as a position holds it: lists as tuples, sets as frozensets, and each record, enum member and
// dict as an Object. If something within cannot be held, it returns that as bad. Just one of the two results is absent.
func (c *Classes) Freeze(t *eval.Thread, v eval.Value) (frozen, bad eval.Value) {
	return c.freeze(t, v, 0)
}

// Freeze is Classes.Freeze for rules that define no class.
func Freeze(t *eval.Thread, v eval.Value) (frozen, bad eval.Value) { return NoClasses.Freeze(t, v) }

func (c *Classes) freeze(t *eval.Thread, v eval.Value, depth int) (frozen, bad eval.Value) {
	var absent eval.Value
	switch kind := v.Kind(); {
	case v.IsInteger() || kind == eval.KindStr || kind == eval.KindNone:
		return v, absent
	case depth > MostDepth:
		panic(eval.Refuse("a position is nested more than %d deep", MostDepth).Fixf("keep its items in one flat tuple"))
	case v.Type() == eval.TupleType || kind == eval.KindList:
		return c.freezeItems(t, v, depth)
	case kind == eval.KindSet || kind == eval.KindFrozenSet:
		members, bad := c.freezeItems(t, eval.Tuple(t.Collect(v)...), depth)
		if !bad.IsAbsent() {
			return absent, bad
		}
		return t.NewSet(members).Frozen(), absent
	case kind == eval.KindDict:
		return c.freezeDict(t, v, depth)
	case ObjectOf(v) != nil:
		return v, absent
	}
	return c.freezeInstance(t, v, depth)
}

func (c *Classes) freezeDict(t *eval.Thread, v eval.Value, depth int) (frozen, bad eval.Value) {
	var absent eval.Value
	class := classOfDict(v.Dict())
	if class == nil {
		return absent, v
	}
	pairs := make([]eval.Value, 0, v.Dict().Len())
	for key, value := range v.Dict().All() {
		pair, bad := c.freezeItems(t, eval.Tuple(key, value), depth)
		if !bad.IsAbsent() {
			return absent, bad
		}
		pairs = append(pairs, pair)
	}
	return dictObject(class, pairs), absent
}

// freezeInstance freezes a record or an enum member.
func (c *Classes) freezeInstance(t *eval.Thread, v eval.Value, depth int) (frozen, bad eval.Value) {
	var absent eval.Value
	class := c.Of(v.Type())
	switch {
	case class == nil && v.Kind() == eval.KindTuple && v.Type().User == nil:
		// A named tuple that cannot be found from the top level has no methods to lose, and is taken as a plain one.
		return c.freezeItems(t, v, depth)
	case class == nil:
		return absent, v
	case class.Kind == Enum:
		index, isMember := v.EnumIndex()
		if !isMember {
			return absent, v
		}
		return Object{class, eval.Int(int64(index))}.Value(), absent
	}
	fields := v.AppendFields(make([]eval.Value, 0, len(class.Parts)))
	if !v.HasOnlyFields() || slices.ContainsFunc(fields, eval.Value.IsAbsent) {
		return absent, v
	}
	plain, bad := c.freezeItems(t, eval.Tuple(fields...), depth)
	if !bad.IsAbsent() {
		return absent, bad
	}
	return Object{class, plain}.Value(), absent
}

// freezeItems freezes a tuple or a list. A plain tuple cannot change, so its items are shared until one must differ.
func (c *Classes) freezeItems(t *eval.Thread, v eval.Value, depth int) (frozen, bad eval.Value) {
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
		frozenItem, bad := c.freeze(t, item, depth+1)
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

// Compare orders frozen values: None, then numbers, strings, tuples, sets and objects.
// It gives 0 exactly for those that have the same Key.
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
	case ObjectOf(a) != nil && ObjectOf(b) != nil:
		x, y := ObjectOf(a), ObjectOf(b)
		return cmp.Or(x.Class.compare(y.Class), Compare(x.Plain, y.Plain))
	}
	return 0 // both are None
}
