package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A start whose inputs are ints may make a list or a set of any length from them: frozenset(range(n)), or (1,) * n.
// The first such range is then read as the Reading's list (blocks.go), which is one block. The track List.Item counts
// its turns from 0, and List.Turns says how many there are.
//
// A set is read as a list in no known order. That is right as long as no member is listed twice, which
// sequence.isDistinct keeps track of. Only such a set may be in a position, or be counted or added up.

// asMadeList gives a rising range of unknown length as a sequence with blocks, in such a start.
// It gives anything else as it is.
func (m *machine) asMadeList(v value) value {
	r, isRange := v.(rangeValue)
	if !isRange || r.step < 0 || !m.inStart || !m.readsBlocks() || m.reading.List != nil || m.isKnown(r) {
		return v
	}
	span := r.stop.Minus(r.start)
	isOtherTrack := func(track int) bool { return !slices.Contains(m.reading.Cells, track) }
	if slices.ContainsFunc(span.Tracks(), isOtherTrack) {
		return v
	}
	turns, _ := arith.DivMod(span.Shift(r.step-1), r.step)
	turns = arith.If(arith.Less(span, arith.Number(0)), arith.Number(0), turns)

	turn := m.reading.newCell(0)
	made := m.newBlocks(turn)
	m.reading.List.Turns = &turns
	made.items[0].value = r.start.Plus(turn.Times(r.step))
	made.isDistinct = true
	return made
}

// repeated gives (x,) * n or [x] * n, for an int x, in such a start. It reports false for any other operation.
func (m *machine) repeated(op syntax.Operator, a, b value) (result *sequence, ok bool) {
	s, isSequence := a.(*sequence)
	count, isTerm := b.(arith.Term)
	if op != syntax.Mult || !isSequence || !isTerm || s.isGenerator || !m.isFixed(s) || len(s.items) != 1 {
		return nil, false
	}
	turns := m.asMadeList(rangeValue{start: arith.Number(0), stop: count, step: 1})
	if !m.hasBlocks(turns) {
		return nil, false
	}
	item := m.term(s.items[0].value)
	return m.mapPlaces(s.class, turns.(*sequence), 0, 1, func(int) value { return item }), true
}

// isDistinct reports whether a value is a sequence that is known to list no item twice.
func isDistinct(v value) bool {
	s, isSequence := v.(*sequence)
	return isSequence && s.isDistinct
}

// membersDiffer says that two singled-out members of a set are not equal.
func (r *Reading) membersDiffer() *arith.Cond {
	if !r.isSet || len(r.List.Singled) < 2 {
		return arith.True
	}
	return arith.Not(arith.Equal(arith.Variable(r.List.Singled[0]), arith.Variable(r.List.Singled[1])))
}

// areTwoMembers reports whether a is plainly a singled-out member of the position's set, and b another member.
func (m *machine) areTwoMembers(a, b value) bool {
	x, xIsTerm := a.(arith.Term)
	y, yIsTerm := b.(arith.Term)
	if m.reading == nil || !m.reading.isSet || !xIsTerm || !yIsTerm || x.Same(y) {
		return false
	}
	singled := m.reading.List.singledItems()
	isMember := y.Same(m.reading.List.anyItem) || slices.ContainsFunc(singled, y.Same)
	return slices.ContainsFunc(singled, x.Same) && isMember
}

// keepsItems reports whether a comprehension can only leave some items out, as [y for y in s if y != x] does.
func keepsItems(element syntax.Expr, clauses []*syntax.Comprehension) bool {
	kept, isName := element.(*syntax.Name)
	target, isOneTarget := clauses[0].Target.(*syntax.Name)
	return len(clauses) == 1 && isName && isOneTarget && kept.ID == target.ID
}

// setOf gives set(iterable) or frozenset(iterable).
func (m *machine) setOf(iterable value, isFrozen bool) *sequence {
	set := m.collect(eval.SetType, iterable)
	set.isFrozenSet = isFrozen
	if isDistinct(iterable) {
		m.shuffle(set)
		set.isDistinct = true
	}
	return set
}

// withoutMembers gives set.difference(members), for a set that isDistinct. Each must plainly be a singled-out item.
func (m *machine) withoutMembers(set *sequence, members value) *sequence {
	rest := m.setOf(set, set.isFrozenSet)
	m.each(members, func(member value) { m.removeMember(rest, member) })
	return rest
}

// removeMember runs set.remove(member), for a set that isDistinct.
func (m *machine) removeMember(set *sequence, member value) {
	wanted := m.term(member)
	at := slices.IndexFunc(m.readItems(set), func(item layer) bool {
		return m.term(item.value).Same(wanted) && m.isAlwaysThere(set, item)
	})
	if at < 0 || m.path != set.madeOn {
		m.refuseChangeOfSet()
	}
	set.items = slices.Delete(slices.Clone(set.items), at, at+1)
	m.changes = append(m.changes, place{list: set})
}

// distinctSetMethod follows difference, remove and discard. It gives nil for any other call.
func (m *machine) distinctSetMethod(set *sequence, name string, args []value) value {
	switch {
	case name == "copy" && len(args) == 0:
		return m.setOf(set, set.isFrozenSet)
	case name == "difference" && len(args) == 1:
		return m.withoutMembers(set, args[0])
	case (name == "remove" || name == "discard") && len(args) == 1 && set.mayChange():
		m.removeMember(set, args[0])
		return eval.None
	}
	return nil
}

func (m *machine) refuseChangeOfSet() {
	m.refuse("a change to a set of any size, other than to take out the members that a loop over it has come to")
}
