package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// The functions here reorder a list that has blocks (blocks.go), or take a singled-out item from it.

// blockMethod follows sort, pop and remove. It gives nil for any other call.
func (m *machine) blockMethod(s *sequence, name string, args []value) value {
	switch {
	case name == "sort" && len(args) == 0:
		isSure := m.beginChange(s) == arith.True
		m.shuffle(s)
		if isSure {
			s.order = ascending
		}
		return eval.None
	case name == "pop" && len(args) <= 1:
		index := append(args, arith.Number(lastIndex))[0]
		var popped value = arith.Number(0) // any term will do where Python raises an error
		m.changeAt(s, index, func(item int) { popped = m.takeOut(s, item) })
		return popped
	case name == "remove" && len(args) == 1:
		m.removeEqual(s, m.term(args[0]))
		return eval.None
	}
	return nil
}

// deleteItems runs "del s[i]".
func (m *machine) deleteItems(statement *syntax.Delete) {
	for _, target := range statement.Targets {
		item, isItem := target.(*syntax.Subscript)
		if !isItem {
			m.refuse("this kind of statement")
		}
		container := m.expr(item.Value)
		if !m.hasBlocks(container) {
			m.refuse("this kind of statement")
		}
		s := container.(*sequence)
		m.changeAt(s, m.expr(item.Slice), func(item int) { m.takeOut(s, item) })
	}
}

// changeAt makes a change to the item s[index], which is given by its number.
func (m *machine) changeAt(s *sequence, index value, change func(item int)) {
	if !isSortedEnd(s, index) {
		change(m.singledItem(s, index))
	} else if at := m.pickEnd(s, index); at != notFound {
		change(at)
		m.shuffle(s) // the item was not where it is listed
	}
}

// takeOut removes an item that is always there, wherever the present path holds, and gives its value.
func (m *machine) takeOut(s *sequence, item int) value {
	taken := m.beginChange(s)
	removed := s.items[item]
	s.items = slices.Clone(s.items)
	if taken == arith.True {
		s.items = slices.Delete(s.items, item, item+1)
	} else {
		wasThere, _ := condition(removed.path.beyond(s.madeOn))
		s.items[item].path = s.madeOn.and(arith.And(wasThere, arith.Not(taken)))
	}
	return removed.value
}

// removeEqual runs s.remove(wanted). If the value is plainly that of a singled-out item, Python may remove an earlier
// item that is equal, which leaves the same items in another order.
func (m *machine) removeEqual(s *sequence, wanted arith.Term) {
	at := slices.IndexFunc(m.readItems(s), func(item layer) bool {
		t, isTerm := item.value.(arith.Term)
		return isTerm && t.Same(wanted) && m.isAlwaysThere(s, item)
	})
	if at >= 0 {
		m.takeOut(s, at)
		m.shuffle(s)
	} else if picked := m.pick(s, wanted); picked != notFound {
		m.takeOut(s, picked)
	}
}

// shuffle forgets the order of a list of numbers, and so stands for any change to that order.
func (m *machine) shuffle(s *sequence) {
	s.items = slices.Clone(m.readItems(s))
	for i, item := range s.items {
		m.term(item.value)
		steps := item.path.beyond(s.madeOn)
		if blockOf(steps) == nil {
			continue
		}
		rebuilt := s.madeOn
		for _, step := range steps {
			copied := *step
			copied.before = rebuilt
			if step.block != nil {
				copied.block = &block{number: step.block.number, isShuffled: true}
			}
			rebuilt = &copied
		}
		s.items[i].path = rebuilt
	}
}

// isShuffled reports whether a sequence has a block that shuffle has marked.
func isShuffled(s *sequence) bool {
	return slices.ContainsFunc(s.items, func(item layer) bool {
		b := blockOf(item.path.beyond(s.madeOn))
		return b != nil && b.isShuffled
	})
}

// refuseUnshuffledCopies is called after going through a shuffled sequence. Only its blocks bear the mark. So a list
// that has got other items from it, by a test that plainly fails for the blocks, would seem to be in a known order.
func (m *machine) refuseUnshuffledCopies(began moment) {
	for _, changed := range m.changes[began.changes:] {
		if began.hadList(changed) && len(changed.list.items) > 1 && !isShuffled(changed.list) {
			m.refuse("a few items that are picked out of a set, or out of a sorted list of any length")
		}
	}
}
