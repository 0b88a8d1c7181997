package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
)

// This file goes through the members of a mask, in rising order.

// maskMembers gives the members as a new sorted array.
func (l *lowering) maskMembers(v *value) *value {
	array := l.allocate(v.flavour, v.item, l.maskLength(v))
	rest := l.copiedMask(v)
	filled := l.copied(zero)
	l.plainLoop(func(exit *label) { l.pushItem(array, filled, l.takeMember(v.universe, rest, exit)) })
	return array
}

// copiedMask gives the words of a mask in registers that may be changed.
func (l *lowering) copiedMask(v *value) []ir.Operand {
	rest := l.registers(v.universe.words())
	l.assign(rest, l.maskWords(v))
	return rest
}

// takeMember takes the least member out of the mask in some registers, or jumps if there is none.
func (l *lowering) takeMember(u *universe, rest []ir.Operand, empty *label) *value {
	index := l.register()
	l.block(func(found *label) {
		for i, word := range rest {
			l.when(nonZero(word), func() {
				l.update(index, ir.Add, l.takeLowestBit(word), ir.Constant(int64(i*packing.WordBits)))
				l.jump(found)
			})
		}
		l.jump(empty)
	})
	return l.memberAt(u, index)
}

// maskStream goes through the members. Python raises if a set changes meanwhile.
func (s *scope) maskStream(v *value) *stream {
	first := frozenMask(v.universe, s.maskWords(v))
	each := func(body func(*value)) {
		rest := s.copiedMask(first)
		s.spendFuel(ir.Constant(int64(v.universe.Size())))
		s.rulesLoop(s.site, func(exit *label) {
			s.requireUnchanged(v, first)
			body(s.takeMember(v.universe, rest, exit))
		})
	}
	return &stream{count: s.maskLength(first), each: each}
}

// indexedMaskStream is maskStream for an iteration that goes in step with others.
func (s *scope) indexedMaskStream(v *value) *stream {
	first := frozenMask(v.universe, s.maskWords(v))
	members := s.maskMembers(first)
	return &stream{count: members.length, at: func(i *value) *value {
		s.requireUnchanged(v, first)
		return s.rawItem(members, i)
	}}
}

func (l *lowering) requireUnchanged(v, first *value) {
	if v.makers != nil {
		l.giveUpIf(l.masksDiffer(v, first))
	}
}
