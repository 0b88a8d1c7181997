package shape

import (
	"cmp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// MostDepth is how deeply the values in a position may nest.
const MostDepth = 1000

// Freeze gives a value as a position holds it: lists as tuples, and sets as
// frozensets. If something within cannot be held, it returns that as bad.
func Freeze(t *eval.Thread, v eval.Value) (frozen, bad eval.Value) { return freeze(t, v, 0) }

func freeze(t *eval.Thread, v eval.Value, depth int) (frozen, bad eval.Value) {
	switch kind := v.Kind(); {
	case v.IsInteger() || kind == eval.KindStr || kind == eval.KindNone:
		return v, bad
	case depth > MostDepth:
		panic(eval.Refuse("a position is nested more than %d deep", MostDepth).Fixf("keep its items in one flat tuple"))
	case kind == eval.KindTuple || kind == eval.KindList:
		items, own := v.Items(), v.Type() != eval.TupleType
		if t.Work(len(items)); own {
			items = t.Collect(v)
		}
		for i, item := range items {
			if item.IsInt() {
				continue
			} else if frozen, bad = freeze(t, item, depth+1); !bad.IsAbsent() {
				return frozen, bad
			} else if frozen != item {
				if !own {
					items, own = slices.Clone(items), true
				}
				items[i] = frozen
			}
		}
		return eval.Tuple(items...), bad
	case kind == eval.KindSet || kind == eval.KindFrozenSet:
		if frozen, bad = freeze(t, eval.Tuple(t.Collect(v)...), depth); bad.IsAbsent() {
			frozen = t.NewSet(frozen).Frozen()
		}
		return frozen, bad
	}
	return frozen, v
}

// Members lists those of a frozenset in the order of Compare.
func Members(set eval.Value) []eval.Value { return slices.SortedFunc(set.Set().All(), Compare) }

// Compare orders frozen values: None, then numbers, strings, tuples and sets.
// It gives 0 exactly for those that are equal in Python.
func Compare(a, b eval.Value) int {
	switch {
	case a.IsInt() && b.IsInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.IsInteger() && b.IsInteger():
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
	return 0
}

// Text writes a value as a Python literal, a set's members in order.
func Text(v eval.Value) string {
	var b strings.Builder
	writeText(&b, v)
	return b.String()
}

func writeText(b *strings.Builder, v eval.Value) {
	items := func(open string, items []eval.Value, end string) {
		b.WriteString(open)
		for i, item := range items {
			if i > 0 {
				b.WriteString(", ")
			}
			writeText(b, item)
		}
		b.WriteString(end)
	}
	switch kind := v.Kind(); {
	case kind == eval.KindInt || kind == eval.KindBig:
		b.WriteString(v.BigInt().String())
	case kind == eval.KindStr:
		b.WriteString(eval.Quote(v.Str()))
	case kind == eval.KindTuple && len(v.Items()) == 1:
		items("(", v.Items(), ",)")
	case kind == eval.KindTuple:
		items("(", v.Items(), ")")
	case kind == eval.KindList:
		items("[", v.Items(), "]")
	case (kind == eval.KindFrozenSet || kind == eval.KindSet) && v.Set().Len() > 0:
		items("{", Members(v), "}")
	case kind == eval.KindNone || kind == eval.KindBool:
		b.WriteString(map[eval.Value]string{eval.None: "None", eval.True: "True", eval.False: "False"}[v])
	default:
		b.WriteString(eval.Describe(v))
	}
}
