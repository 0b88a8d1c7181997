package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

// CounterType is collections.Counter.
var CounterType = &eval.Type{Name: "Counter", Base: eval.DictType}

func init() {
	typ := CounterType
	typ.New = define("Counter", "source=, /, **counts", newCounter)
	typ.Statics = []*eval.Builtin{define("fromkeys", "iterable, v=", counterFromKeys)}
	typ.Missing = func(*thread, value, value) value { return eval.Int(0) }
	typ.DelItem = func(t *thread, self, key value) { self.Dict().Delete(t, key) } // a missing key is no fault
	typ.Binary = counterBinary
	typ.InPlace = counterInPlace
	typ.Unary = counterUnary
	typ.Compare = counterCompare
	typ.Repr = counterRepr
	typ.Methods = []*eval.Builtin{
		define("most_common", "n=", counterMostCommon),
		define("elements", "", counterElements),
		define("total", "", counterTotal),
		tallyMethod("update", eval.Add),
		tallyMethod("subtract", eval.Sub),
	}
}

func newCounter(t *thread, sources []value) value {
	d := t.NewDict()
	d.Subtype = CounterType
	tally(t, d, eval.Add, sources)
	return d.Value()
}

func counterFromKeys(*thread, []value) value {
	panic(eval.Raise(eval.NotImplementedError, "Counter.fromkeys() is undefined").Fixf("write Counter(iterable)"))
}

func countOf(t *thread, d *eval.Dict, key value) value {
	count, _ := d.Get(t, key)
	return count.Or(eval.Int(0))
}

func isPositive(t *thread, count value) bool { return t.Less(eval.Int(0), count) }

func tallyMethod(name string, op eval.Op) *eval.Builtin {
	return define(name, "source=, /, **counts", func(t *thread, args []value) value {
		tally(t, args[0].Dict(), op, args[1:])
		return eval.None
	})
}

// tally adds or subtracts the counts of each source that is a dict, and 1 for each item of any other.
func tally(t *thread, d *eval.Dict, op eval.Op, sources []value) {
	for _, source := range sources {
		isDict := source.Kind() == eval.KindDict
		switch {
		case isDict && op == eval.Add && d.Len() == 0:
			d.Update(t, source) // the counts go in as they are, numbers or not
		case isDict:
			for key, count := range source.Dict().All() {
				d.Set(t, key, t.Binary(op, countOf(t, d, key), count))
			}
		case source.Given():
			t.Each(source, func(key value) bool {
				d.Set(t, key, t.Binary(op, countOf(t, d, key), eval.Int(1)))
				return true
			})
		}
	}
}

// eachCount visits the keys of both counters once, with their two counts.
func eachCount(t *thread, a, b *eval.Dict, visit func(key, x, y value)) {
	for key, x := range a.All() {
		visit(key, x, countOf(t, b, key))
	}
	for key, y := range b.All() {
		if !t.Contains(a.Value(), key) {
			visit(key, eval.Int(0), y)
		}
	}
}

func isCounterOperator(op eval.Op) bool {
	return op == eval.Add || op == eval.Sub || op == eval.And || op == eval.Or
}

// counterBinary combines two counters key by key, and keeps the positive counts.
func counterBinary(t *thread, op eval.Op, a, b value) value {
	if a.Type() != CounterType || b.Type() != CounterType || !isCounterOperator(op) {
		return value{}
	}
	result := &eval.Dict{Subtype: CounterType}
	eachCount(t, a.Dict(), b.Dict(), func(key, x, y value) {
		if count := combineCounts(t, op, x, y); isPositive(t, count) {
			result.Set(t, key, count)
		}
	})
	return result.Value()
}

// combineCounts gives the larger count for |, the smaller for &, and otherwise the sum or the difference.
func combineCounts(t *thread, op eval.Op, x, y value) value {
	switch op {
	case eval.Or:
		if t.Less(x, y) {
			return y
		}
		return x
	case eval.And:
		if t.Less(x, y) {
			return x
		}
		return y
	}
	return t.Binary(op, x, y)
}

// counterInPlace is += -= |= and &=. Unlike counterBinary, it takes any mapping as the other operand.
func counterInPlace(t *thread, op eval.Op, self, other value) value {
	if !isCounterOperator(op) {
		return value{}
	}
	d := self.Dict()
	if op == eval.And {
		lowerCounts(t, d, other)
	} else {
		mergeCounts(t, d, op, other)
	}
	for key, count := range d.All() {
		if !isPositive(t, count) {
			d.Delete(t, key)
		}
	}
	return self
}

// lowerCounts makes each count of d no more than that of other.
func lowerCounts(t *thread, d *eval.Dict, other value) {
	for key, count := range d.All() {
		if otherCount := t.GetItem(other, key); t.Less(otherCount, count) {
			d.Set(t, key, otherCount)
		}
	}
}

// mergeCounts adds or subtracts each count of other or, for |, raises the count of d to it.
func mergeCounts(t *thread, d *eval.Dict, op eval.Op, other value) {
	for _, pair := range t.Collect(t.Call(t.GetAttr(other, "items"))) {
		key, otherCount := pair.Items()[0], pair.Items()[1]
		count := countOf(t, d, key)
		switch {
		case op != eval.Or:
			d.Set(t, key, t.Binary(op, count, otherCount))
		case t.Less(count, otherCount):
			d.Set(t, key, otherCount)
		}
	}
}

// counterUnary takes +c as Counter() + c, and -c as Counter() - c.
func counterUnary(t *thread, op eval.Op, self value) value {
	empty := t.Call(CounterType.Value())
	switch op {
	case eval.Pos:
		return counterBinary(t, eval.Add, empty, self)
	case eval.Neg:
		return counterBinary(t, eval.Sub, empty, self)
	}
	return value{}
}

// counterCompare compares counters as multisets: a <= b if each count of a is at most that of b,
// and a < b if some count differs as well.
func counterCompare(t *thread, op eval.Op, self, other value) (result, ok bool) {
	if other.Type() != CounterType {
		return false, false
	}
	orEqual := op
	switch op {
	case eval.Lt:
		orEqual = eval.Le
	case eval.Gt:
		orEqual = eval.Ge
	}
	allHold := true
	someDiffer := false
	t.Nested(func() {
		eachCount(t, self.Dict(), other.Dict(), func(_, x, y value) {
			allHold = allHold && t.Compare(orEqual, x, y)
			someDiffer = someDiffer || !t.Equal(x, y)
		})
	})
	if strict := op != orEqual; strict {
		return allHold && someDiffer, true
	}
	return allHold, true
}

func counterRepr(t *thread, self value) string {
	d := self.Dict()
	if d.Len() == 0 {
		return "Counter()"
	}
	for _, count := range d.All() {
		if !count.IsNumber() { // CPython sorts the counts if it can, which is sure only of numbers
			return refuseRepr(t, self)
		}
	}
	sorted := fillDict(t, new(eval.Dict), eval.Tuple(pairsByFallingCount(t, d)...))
	return "Counter(" + t.Repr(sorted) + ")"
}

// countOfPair is the key function that orders the entries of a counter.
var countOfPair = define("second", "pair, /", func(_ *thread, args []value) value { return args[0].Items()[1] })

func pairsByFallingCount(t *thread, d *eval.Dict) []value {
	const reverse = true
	items := pairs(d)
	t.Sort(items, countOfPair.Value(), reverse)
	return items
}

func counterMostCommon(t *thread, args []value) value {
	d, n := args[0].Dict(), args[1]
	if n.Given() {
		return t.Call(nlargest.Value(), n, eval.List(pairs(d)...), countOfPair.Value())
	}
	return eval.List(pairsByFallingCount(t, d)...)
}

var elementsType = eval.IteratorType("chain", "", nil)

// counterElements gives each key as often as its count.
func counterElements(t *thread, args []value) value {
	const bytesPerItem = 16
	total := 0
	for _, count := range args[0].Dict().All() {
		repeats := max(eval.ToInt(count), 0)
		t.Reserve(repeats, bytesPerItem) // so that the total cannot overflow
		total += repeats
	}
	t.Reserve(total, bytesPerItem)
	items := t.NewItems(total)[:0]
	for key, count := range args[0].Dict().All() {
		for range eval.ToInt(count) {
			items = append(items, key)
		}
	}
	return t.IteratorOver(elementsType, items)
}

func counterTotal(t *thread, args []value) value {
	total := eval.Int(0)
	for _, count := range args[0].Dict().All() {
		total = t.Binary(eval.Add, total, count)
	}
	return total
}
