package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

var orderedDictType = &eval.Type{Name: "OrderedDict", Base: eval.DictType, Ordered: true}

func init() {
	typ := orderedDictType
	typ.New = define("OrderedDict", "source=, /, **entries", newOrderedDict)
	typ.Statics = []*eval.Builtin{define("fromkeys", "iterable, value=", orderedDictFromKeys)}
	typ.Repr = orderedDictRepr
	typ.Compare = orderedDictCompare
	typ.Methods = []*eval.Builtin{
		define("popitem", "last=", orderedDictPopItem),
		define("move_to_end", "key, last=", orderedDictMoveToEnd),
		// These do as those of dict, but take their arguments by name too.
		define("pop", "key, default=", borrow(eval.DictType.Methods, "pop")),
		define("setdefault", "key, default=", borrow(eval.DictType.Methods, "setdefault")),
	}
}

func newOrderedDict(t *thread, sources []value) value {
	return fillDict(t, &eval.Dict{Subtype: orderedDictType}, sources...)
}

func orderedDictFromKeys(t *thread, args []value) value {
	return t.Call(orderedDictType.Value(), plainFromKeys(t, args))
}

func orderedDictRepr(t *thread, self value) string {
	if self.Dict().Len() == 0 {
		return "OrderedDict()"
	}
	return "OrderedDict([" + t.JoinReprs(pairs(self.Dict())) + "])"
}

// orderedDictCompare makes order count in the equality of two OrderedDicts. It leaves all else to dict.
func orderedDictCompare(t *thread, op eval.Op, self, other value) (result, ok bool) {
	if op != eval.Eq || other.Type() != orderedDictType {
		return false, false
	}
	return t.CompareItems(op, pairs(self.Dict()), pairs(other.Dict())), true
}

func orderedDictPopItem(_ *thread, args []value) value {
	last := args[1].Or(eval.True).Truth()
	key, v, ok := args[0].Dict().Pop(last)
	if !ok {
		panic(eval.Raise(eval.KeyError, "dictionary is empty"))
	}
	return eval.Tuple(key, v)
}

func orderedDictMoveToEnd(t *thread, args []value) value {
	d, sought := args[0].Dict(), args[1]
	last := args[2].Or(eval.True).Truth()
	key, found := d.Key(t, sought) // the stored key stays, which may be 1 where 1.0 was sought
	if !found {
		panic(eval.RaiseWith(eval.KeyError, sought))
	}
	if eval.Identical(key, d.EndKey(last)) {
		return eval.None // an iteration that is under way must see no change
	}
	v, _ := d.Delete(t, key)
	if last {
		d.Set(t, key, v)
		return eval.None
	}
	// A dict grows only at its end, so the other entries are put in again after this one.
	others := d.Copy(t)
	d.Clear()
	d.Set(t, key, v)
	d.Update(t, others.Value())
	return eval.None
}
