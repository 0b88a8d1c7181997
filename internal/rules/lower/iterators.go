package lower

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// together takes several iterations in step, as zip does.
func (s *scope) together(iterables []*value) *stream {
	if len(iterables) == 0 {
		return s.iterate(tuple())
	}
	streams := make([]*stream, len(iterables))
	count := integer(math.MaxInt64)
	for i, iterable := range iterables {
		streams[i] = s.with(i % len(steps)).indexed(iterable)
		count = s.least(count, streams[i].count)
	}
	// Python takes one more item from each iteration before the first that ends. The evaluator does that, if it could matter.
	soFar := integer(math.MaxInt64)
	runsCode := false
	for _, st := range streams {
		soFar = s.least(soFar, st.count)
		if st.runsCode {
			s.giveUpIf(relate(ir.Less, count, soFar))
			runsCode = true
		}
	}
	return &stream{count: count, runsCode: runsCode, at: func(index *value) *value {
		row := tuple()
		for _, st := range streams {
			row.items = append(row.items, s.settle(st.at(index)))
		}
		return row
	}}
}

func (s *scope) enumerate(iterable, start *value) *value {
	st := s.iterate(iterable)
	if st.at != nil {
		return s.streaming(&stream{count: st.count, runsCode: st.runsCode, at: func(i *value) *value { return tuple(s.plus(start, i), st.at(i)) }})
	}
	return s.pushing(func(body func(*value)) {
		counter := s.copied(ir.Constant(0))
		s.run(st, func(item *value) {
			i := number(s.copied(counter), bounds{0, 1 << 40}) // fuel runs out long before
			s.update(counter, ir.Add, counter, ir.Constant(1))
			body(tuple(s.plus(start, i), item))
		})
	})
}

// pool gives the items of an iterable, to be gone through many times.
func (s *scope) pool(iterable *value) *value {
	if iterable = s.open(s.inOrder(iterable)); iterable.kind == rangeKind {
		return iterable
	}
	return s.settle(s.collect(tupleFlavour, iterable))
}

// loopCount gives a constant that says how many loops to nest.
func (s *scope) loopCount(v *value) int {
	n, known := v.known()
	if !known || n < 0 || n > int64(len(steps)) {
		s.refuse("the size of these tuples is not a small constant")
	}
	return int(n)
}

// nested lowers one loop within another for each place of a tuple.
func (s *scope) nested(size int, loop func(s *scope, chosen []*value, body func(*value))) *value {
	return s.pushing(func(body func(*value)) {
		var from func([]*value)
		from = func(chosen []*value) {
			if len(chosen) == size {
				body(tuple(chosen...))
				return
			}
			loop(s.with(len(chosen)), chosen, func(v *value) { from(append(slices.Clip(chosen), v)) })
		}
		from(nil)
	})
}

// selections lowers combinations, whose indices rise by gap, or, if that is negative, permutations.
func selections(gap int64) builtin {
	return builtin{"iterable r=", func(s *scope, a []*value) *value {
		pool := s.pool(a[0])
		if pool.kind == tupleKind {
			pool = s.array(pool)
		}
		indices := s.nested(s.loopCount(or(given(a[1]), s.length(pool))), func(s *scope, chosen []*value, body func(*value)) {
			start := integer(0)
			if gap >= 0 && len(chosen) > 0 {
				start = s.plus(chosen[len(chosen)-1], integer(gap))
			}
			s.counted(start, s.length(pool), integer(1), func(i *value) {
				s.block(func(taken *label) {
					for k := 0; k < len(chosen) && gap < 0; k++ {
						s.jumpIf(relate(ir.Equal, i, chosen[k]), taken)
					}
					body(i)
				})
			})
		})
		return s.mapped(s.iterate(indices), func(row *value) *value {
			items := tuple()
			for _, i := range row.items {
				items.items = append(items.items, s.getItem(pool, i))
			}
			return items
		})
	}}
}

func (s *scope) chained(iterables *value) *value {
	outer := s.iterate(iterables)
	return s.pushing(func(body func(*value)) {
		s.run(outer, func(items *value) { s.with(1).each(items, body) })
	})
}

func init() {
	for name, b := range map[string]builtin{
		"iter":      {"items", func(s *scope, a []*value) *value { return s.streaming(s.iterate(a[0])) }},
		"zip":       {"*iterables", func(s *scope, a []*value) *value { return s.streaming(s.together(s.listed(a[0]))) }},
		"enumerate": {"iterable start=", func(s *scope, a []*value) *value { return s.enumerate(a[0], s.index(or(a[1], integer(0)))) }},
		"reversed": {"sequence", func(s *scope, a []*value) *value {
			if a[0].kind == streamKind || a[0].flavour.isSet() {
				s.giveUp()
			}
			st := s.indexed(a[0])
			return s.streaming(&stream{count: st.count, at: func(i *value) *value { return st.at(s.minus(s.minus(st.count, integer(1)), i)) }})
		}},
		"map": {"function items *more", func(s *scope, a []*value) *value {
			if more := s.listed(a[2]); len(more) > 0 {
				return s.mapped(s.together(append(a[1:2:2], more...)), func(row *value) *value { return s.apply(a[0], row.items...) })
			}
			return s.mapped(s.iterate(a[1]), func(item *value) *value { return s.with(1).apply(a[0], item) })
		}},
		"filter": {"test items", func(s *scope, a []*value) *value {
			st := s.iterate(a[1])
			return s.pushing(func(body func(*value)) {
				s.run(st, func(item *value) {
					item = s.settle(item)
					keep := item
					if given(a[0]) != nil {
						keep = s.with(1).apply(a[0], item)
					}
					s.when(s.truthOf(keep), func() { body(item) })
				})
			})
		}},
		"itertools.combinations":                  selections(1),
		"itertools.combinations_with_replacement": selections(0),
		"itertools.permutations":                  selections(-1),
		"itertools.chain":                         {"*iterables", func(s *scope, a []*value) *value { return s.chained(a[0]) }},
		"itertools.chain.from_iterable":           {"iterables", func(s *scope, a []*value) *value { return s.chained(a[0]) }},
		"itertools.product": {"*iterables repeat=", func(s *scope, a []*value) *value {
			var pools []*value
			for i, iterable := range s.listed(a[0]) {
				pools = append(pools, s.with(i%len(steps)).pool(iterable))
			}
			size := s.loopCount(s.product(s.index(or(a[1], integer(1))), integer(int64(len(pools)))))
			return s.nested(size, func(s *scope, chosen []*value, body func(*value)) { s.each(pools[len(chosen)%len(pools)], body) })
		}},
		"itertools.pairwise": {"items", func(s *scope, a []*value) *value {
			if a[0].kind == streamKind {
				s.refuse("pairwise is given an iterator")
			}
			st := s.indexed(a[0])
			count := s.greatest(s.minus(st.count, integer(1)), integer(0))
			return s.streaming(&stream{count: count, at: func(i *value) *value { return tuple(st.at(i), st.at(s.plus(i, integer(1)))) }})
		}},
		"itertools.count": {"start= step=", func(s *scope, a []*value) *value {
			start, step := s.index(s.notFloat(or(a[0], integer(0)))), s.index(s.notFloat(or(a[1], integer(1))))
			return s.pushing(func(body func(*value)) {
				s.counted(start, integer(1<<62), step, body)
				s.giveUp()
			})
		}},
	} {
		builtins[name] = b
	}
}

func (s *scope) notFloat(v *value) *value {
	if v.kind == floatKind {
		s.refuse("a float is counted from")
	}
	return v
}
