package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

var counter = &eval.Type{Name: "Counter", Base: eval.DictType}

func countOf(t *thread, d *eval.Dict, key value) value {
	count, _ := d.Get(t, key)
	return count.Or(eval.Int(0))
}

// tally adds or subtracts the counts of dicts, or the items of iterables.
func tally(t *thread, d *eval.Dict, op eval.Op, sources []value) {
	for _, source := range sources {
		if source.Kind() == eval.KindDict && op == eval.Add && d.Len() == 0 {
			d.Update(t, source) // the counts go in as they are, numbers or not
		} else if source.Kind() == eval.KindDict {
			for key, count := range source.Dict().All() {
				d.Set(t, key, t.Binary(op, countOf(t, d, key), count))
			}
		} else if source.Given() {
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

func combineCounters(t *thread, op eval.Op, a, b value) value {
	if a.Type() != counter || b.Type() != counter || op != eval.Add && op != eval.Sub && op != eval.And && op != eval.Or {
		return value{}
	}
	result := &eval.Dict{Subtype: counter}
	eachCount(t, a.Dict(), b.Dict(), func(key, x, y value) {
		if op <= eval.Sub {
			x = t.Binary(op, x, y)
		} else if t.Less(x, y) == (op == eval.Or) {
			x = y
		}
		if t.Less(eval.Int(0), x) {
			result.Set(t, key, x)
		}
	})
	return result.Value()
}

func combineInPlace(t *thread, op eval.Op, d *eval.Dict, other value) {
	if op == eval.And {
		for key, x := range d.All() {
			if y := t.GetItem(other, key); t.Less(y, x) {
				d.Set(t, key, y)
			}
		}
	} else {
		for _, pair := range t.Collect(t.Call(t.GetAttr(other, "items"))) {
			key, y := pair.Items()[0], pair.Items()[1]
			if x := countOf(t, d, key); op != eval.Or {
				d.Set(t, key, t.Binary(op, x, y))
			} else if t.Less(x, y) {
				d.Set(t, key, y)
			}
		}
	}
	for key, count := range d.All() {
		if !t.Less(eval.Int(0), count) {
			d.Delete(t, key)
		}
	}
}

var second = define("second", "pair, /", func(_ *thread, a []value) value { return a[0].Items()[1] })

func mostCommon(t *thread, d *eval.Dict) []value {
	items := pairs(d)
	t.Sort(items, second.Value(), true)
	return items
}

var elements = eval.IteratorType("chain", "", nil)

func init() {
	counter.New = define("Counter", "source=, /, **counts", func(t *thread, a []value) value {
		d := &eval.Dict{Subtype: counter}
		tally(t, d, eval.Add, a)
		return d.Value()
	})
	counter.Statics = []*eval.Builtin{define("fromkeys", "iterable, v=", func(*thread, []value) value {
		panic(eval.Raise(eval.NotImplementedError, "Counter.fromkeys() is undefined").Fixf("write Counter(iterable)"))
	})}
	counter.Missing = func(*thread, value, value) value { return eval.Int(0) }
	counter.DelItem = func(t *thread, self, key value) { self.Dict().Delete(t, key) }
	counter.Binary = combineCounters
	counter.InPlace = func(t *thread, op eval.Op, self, other value) value {
		switch op {
		case eval.Add, eval.Sub, eval.Or, eval.And:
			combineInPlace(t, op, self.Dict(), other)
			return self
		}
		return value{}
	}
	counter.Unary = func(t *thread, op eval.Op, self value) value {
		return combineCounters(t, [...]eval.Op{eval.Pos: eval.Add, eval.Neg: eval.Sub}[op], t.Call(counter.Value()), self)
	}
	counter.Compare = func(t *thread, op eval.Op, self, other value) (bool, bool) {
		if other.Type() != counter {
			return false, false
		}
		within, differs := true, false
		loose := [...]eval.Op{eval.Eq: eval.Eq, eval.Lt: eval.Le, eval.Le: eval.Le, eval.Gt: eval.Ge, eval.Ge: eval.Ge}[op]
		t.Nested(func() {
			eachCount(t, self.Dict(), other.Dict(), func(_, x, y value) {
				within, differs = within && t.Compare(loose, x, y), differs || !t.Equal(x, y)
			})
		})
		return within && (op == loose || differs), true
	}
	counter.Repr = func(t *thread, self value) string {
		if self.Dict().Len() == 0 {
			return "Counter()"
		}
		for _, count := range self.Dict().All() {
			if !count.IsNumber() { // CPython sorts the counts if it can
				return refuseRepr(t, self)
			}
		}
		return "Counter(" + t.Repr(filled(t, new(eval.Dict), []value{eval.Tuple(mostCommon(t, self.Dict())...)})) + ")"
	}
	counter.Methods = []*eval.Builtin{
		define("most_common", "n=", func(t *thread, a []value) value {
			if a[1].Given() {
				return t.Call(nlargest.Value(), a[1], eval.List(pairs(a[0].Dict())...), second.Value())
			}
			return eval.List(mostCommon(t, a[0].Dict())...)
		}),
		define("elements", "", func(t *thread, a []value) value {
			var runs []value
			for key, count := range a[0].Dict().All() {
				runs = append(runs, t.Binary(eval.Mul, eval.Tuple(key), eval.ToInteger(count)))
			}
			return t.NewIterator(elements, chain(t, t.Iter(eval.Tuple(runs...))))
		}),
		define("total", "", func(t *thread, a []value) value {
			total := eval.Int(0)
			for _, count := range a[0].Dict().All() {
				total = t.Binary(eval.Add, total, count)
			}
			return total
		}),
	}
	for name, op := range map[string]eval.Op{"update": eval.Add, "subtract": eval.Sub} {
		counter.Methods = append(counter.Methods, define(name, "source=, /, **counts", func(t *thread, a []value) value {
			tally(t, a[0].Dict(), op, a[1:])
			return eval.None
		}))
	}
}
