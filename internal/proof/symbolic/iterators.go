package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// The builtins here give iterators, which are run at once, as generators are.

func (m *machine) reversed(iterable value) *sequence {
	m.refuseGenerator(iterable)
	if r, isRange := iterable.(rangeValue); isRange && r.step == 1 {
		downwards := rangeValue{start: r.stop.Shift(-1), stop: r.start.Shift(-1), step: -1}
		return asGenerator(m.collect(eval.ListType, downwards))
	}
	return asGenerator(m.backwards(iterable))
}

// backwards gives a new list of some items, with the last one first.
func (m *machine) backwards(iterable value) *sequence {
	items := m.fixedItems(iterable)
	slices.Reverse(items)
	return m.newList(items...)
}

func (m *machine) enumerate(iterable, start value) *sequence {
	if m.hasBlocks(iterable) {
		return asGenerator(m.enumerateBlocks(iterable.(*sequence), m.constant(start, "a place")))
	}
	pairs := m.newList()
	if s, isSequence := iterable.(*sequence); isSequence && m.isUnchangedHeaps(s) {
		m.each(s, func(heap value) {
			index := heapIndex{plus: m.constant(start, "a place")}
			m.add(pairs, m.newTuple(index, heap))
		})
		return asGenerator(pairs)
	}
	for i, item := range m.fixedItems(iterable) {
		index := m.term(start).Shift(int64(i))
		m.add(pairs, m.newTuple(index, item))
	}
	return asGenerator(pairs)
}

// mapItems gives map(fn, iterable).
func (m *machine) mapItems(fn, iterable value) *sequence {
	results := m.newList()
	m.iterate(iterable, withoutRepeats, func(item value) {
		m.refuseLeftOut(item)
		m.add(results, m.apply(fn, item))
	})
	return asGenerator(results)
}

// product is that of itertools: a loop over each iterable, one within another.
func (m *machine) product(iterables []value) *sequence {
	tuples := m.newList()
	var complete func(chosen []value)
	complete = func(chosen []value) {
		if len(chosen) == len(iterables) {
			m.add(tuples, m.newTuple(chosen...))
			return
		}
		m.iterate(iterables[len(chosen)], withoutRepeats, func(item value) {
			m.refuseLeftOut(item)
			complete(append(slices.Clip(chosen), item))
		})
	}
	complete(nil)
	return asGenerator(tuples)
}

// regroup follows fn(iterables..., counts...), for a function such as zip or combinations, which puts items into tuples
// without looking at them. So the evaluator can call it on the items' numbers, and each number is then replaced by its
// item: zip((x, y), (y, 5)) is found from zip(range(0, 2), range(2, 4)).
func (m *machine) regroup(fn eval.Value, iterables, counts []value) *sequence {
	var items []value
	var args []eval.Value
	for _, iterable := range iterables {
		first := len(items)
		items = append(items, m.fixedItems(iterable)...)
		args = append(args, eval.Range{Start: int64(first), Stop: int64(len(items)), Step: 1}.Value())
	}
	for _, count := range counts {
		args = append(args, eval.Int(m.constant(count, "a count")))
	}
	tuples := m.liftIterator(m.thread.Call(fn, args...))
	for _, tuple := range tuples.items {
		numbers := tuple.value.(*sequence).items
		for i, number := range numbers {
			numbers[i].value = items[m.constant(number.value, "a place")]
		}
	}
	return tuples
}
