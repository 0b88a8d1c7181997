package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

// grouping is the state that a groupby shares with its groups, which all read from one iterator.
type grouping struct {
	next        eval.Next
	keyFunction value

	item    value // read but not yet given, or absent
	itemKey value

	groupKey    value // absent before the first group
	groupNumber int   // of the present group: any earlier one gives no more items
}

var groupType = eval.IteratorType("_grouper", "", nil)

func groupby(t *thread, args []value) eval.Next {
	g := &grouping{next: t.Iter(args[0]), keyFunction: args[1]}
	return func() (value, bool) { return g.nextGroup(t) }
}

// peek reads an item unless one is waiting, and reports whether there is one.
func (g *grouping) peek(t *thread) bool {
	if !g.item.IsAbsent() {
		return true
	}
	item, more := g.next()
	if !more {
		return false
	}
	g.itemKey = applyKey(t, g.keyFunction, item)
	g.item = item
	return true
}

// nextGroup skips what is left of the present group, and gives the key and the iterator of the next.
func (g *grouping) nextGroup(t *thread) (value, bool) {
	g.groupNumber++
	for g.peek(t) {
		if g.groupKey.IsAbsent() || !t.Equal(g.groupKey, g.itemKey) {
			g.groupKey = g.itemKey
			number := g.groupNumber
			members := func() (value, bool) { return g.nextMember(t, number) }
			return eval.Tuple(g.groupKey, t.NewIterator(groupType, members)), true
		}
		g.item = value{}
	}
	return ended()
}

func (g *grouping) nextMember(t *thread, groupNumber int) (value, bool) {
	if groupNumber != g.groupNumber || !g.peek(t) || !t.Equal(g.groupKey, g.itemKey) {
		return ended()
	}
	member := g.item
	g.item = value{}
	return member, true
}
