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
		m.beginChange(s)
		m.shuffle(s)
		return eval.None
	case name == "pop" && len(args) == 1:
		return m.takeOut(s, m.singledItem(s, args[0]))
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
		m.takeOut(s, m.singledItem(s, m.expr(item.Slice)))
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
