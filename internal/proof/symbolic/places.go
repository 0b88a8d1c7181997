package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// What an item of a list with blocks (blocks.go) does may depend on its place, as in staircase Nim. That of a
// singled-out item is made of the lengths of the blocks before it. That of any item of the rest is on the track
// List.Place, which goes with List.Item: a fold may read both. A place is always the one in the position's own list.

// Places gives those of the singled-out items.
func (l *List) Places() (places []arith.Term) {
	for k := range l.Singled {
		places = append(places, l.blocks[k+1].start.Shift(-1))
	}
	return places
}

// readsPlaces reports whether anything in a step of play depends on where an item lies.
func (r *Reading) readsPlaces(fault *arith.Cond) bool {
	read := slices.Concat(fault.Tracks(), r.Here.Inside.Tracks(), r.Here.Value.Tracks())
	for _, step := range r.Steps {
		read = append(read, step.Holds.Tracks()...)
		for _, piece := range step.Pieces {
			read = slices.Concat(read, piece.There.Tracks(), piece.Value.Tracks())
		}
	}
	for _, d := range r.Divisions {
		read = slices.Concat(read, d.Dividend.Tracks(), d.Divisor.Tracks(), d.Quotient.Tracks())
	}
	for _, fold := range r.List.Folds {
		read = append(read, fold.Of.Tracks()...)
	}
	isPlace := func(track int) bool { return track == r.List.Place || slices.Contains(r.List.Lengths, track) }
	return slices.ContainsFunc(read, isPlace)
}

// termOfIndex gives the index of the present item of a block, as a number.
func (m *machine) termOfIndex(index *blockIndex) arith.Term {
	b := index.within.blocks[index.item]
	place := arith.Variable(m.reading.List.Place)
	begins := index.within.edges[index.item]
	if index.within.areEqual(begins, b.start) {
		return place
	}
	return place.Plus(begins).Minus(b.start)
}

// itemAtPlace gives s[index] for an index that is made of the position's ints. It is the total of the items that lie
// there, of which there is one.
func (m *machine) itemAtPlace(s *sequence, index arith.Term) arith.Term {
	isOwnInt := func(track int) bool { return track != m.reading.List.Item && slices.Contains(m.reading.Cells, track) }
	isOtherTrack := func(track int) bool { return !isOwnInt(track) }
	if _, high := index.Bounds(); high < 0 || slices.ContainsFunc(index.Tracks(), isOtherTrack) {
		m.refusePlace()
	}
	m.failIf(arith.Or(arith.Less(index, arith.Number(0)), arith.AtMost(m.term(m.length(s)), index)))
	return m.total(m.enumerateBlocks(s, 0), func(item value) arith.Term {
		pair := m.fixedItems(item)
		return arith.If(m.equal(pair[0], index), m.term(pair[1]), arith.Number(0))
	})
}

// everyNth gives s[first::step], for constants. It reports false for any other slice.
func (m *machine) everyNth(s *sequence, bounds slice) (taken *sequence, ok bool) {
	if isNone(bounds.start) {
		bounds.start = arith.Number(0)
	}
	if isNone(bounds.step) && m.isKnown(bounds.start) && !m.reading.inMoves { // a move could not use what this gives
		bounds.step = arith.Number(1)
	}
	if !isNumber(bounds.start) || !isNone(bounds.stop) || !isNumber(bounds.step) {
		return nil, false
	}
	first, step := m.constant(bounds.start, "a place"), m.constant(bounds.step, "a step")
	if first < 0 || step < 1 || first == 0 && step == 1 {
		return nil, false
	}
	taken = m.newSequence(s.class)
	m.each(m.enumerateBlocks(s, 0), func(item value) {
		pair := m.fixedItems(item)
		beyondFirst := m.term(pair[0]).Shift(-first)
		_, remainder := arith.DivMod(beyondFirst, step)
		isTaken := arith.And(arith.AtMost(arith.Number(0), beyondFirst), arith.Equal(remainder, arith.Number(0)))
		m.under(isTaken, func() { m.add(taken, pair[1]) })
	})
	return taken, true
}

// neighbours gives range(1, len(a)) or range(len(a) - 1), by its first number, which is 1 or 0.
//
// Each has a number for each two items that lie side by side. So it takes a turn for both of those (turns.go), on a
// path on which the block between them is empty. The rules may then use both places.
func (m *machine) neighbours(first int64) *sequence {
	const depth = 2
	list := m.reading.List
	indices := m.newList()
	if len(list.Singled) == depth {
		m.visitBeyond(func(index value) { m.add(indices, index) }, list.Places()[first], list.turnOfNeighbours()...)
	}
	m.leaveOut(indices, depth)
	indices.class = eval.TupleType // a range cannot be changed
	return indices
}

// turnOfNeighbours gives the steps to a turn for two singled-out items that lie side by side.
func (l *List) turnOfNeighbours() []*path {
	return []*path{turnStep(), turnStep(), l.blocks[1].isEmpty()}
}

func (b *block) isEmpty() *path {
	return &path{holds: arith.Equal(b.length, arith.Number(0)), emptied: b}
}

// lookingBack readies range(len(a)) or enumerate(a) for a loop whose body has an index such as i - 1. Each item is
// either the first, whose place is 0, or the second of two neighbours. It gives any other iterable as it is.
func (m *machine) lookingBack(iterable value, looksBack bool) value {
	const depth = 2
	s, isSequence := iterable.(*sequence)
	if !isSequence || !s.isEachPlace || !looksBack || turnsIn(m.path.beyond(nil)) > 0 {
		return iterable
	}
	list := m.reading.List
	turns := m.newList()
	add := func(item value) { m.add(turns, item) }
	isBlock := func(item layer) bool { return !m.isAlwaysThere(s, item) }
	singled := slices.DeleteFunc(slices.Clone(m.readItems(s)), isBlock)
	if len(singled) > 0 {
		var first value = arith.Number(0)
		if pair, isPair := singled[0].value.(*sequence); isPair {
			first = m.newTuple(first, pair.items[1].value)
		}
		m.visitBeyond(add, first, turnStep(), list.blocks[0].isEmpty())
	}
	if len(singled) == depth {
		m.visitBeyond(add, singled[1].value, list.turnOfNeighbours()...)
	}
	m.leaveOut(turns, depth)
	turns.isGenerator, turns.reads, turns.changesBefore = s.isGenerator, s.reads, s.changesBefore
	return turns
}

// hasIndexBelow reports whether some code has a subtraction within a subscript. Either answer is sound.
func hasIndexBelow[Node syntax.Node](code ...Node) (found bool) {
	for _, root := range code {
		syntax.Inspect(root, func(node syntax.Node) bool {
			if subscript, isSubscript := node.(*syntax.Subscript); isSubscript {
				syntax.Inspect(subscript.Slice, func(part syntax.Node) bool {
					operation, isOperation := part.(*syntax.BinOp)
					found = found || isOperation && operation.Op == syntax.Sub
					return !found
				})
			}
			return !found
		})
	}
	return found
}

// hasOwnPlaces reports whether the items of a sequence with blocks lie just as those of the position's list do.
func (m *machine) hasOwnPlaces(p places) bool {
	return slices.Equal(p.blocks, m.placesOf(m.newBlocks(m.reading.List.anyItem)).blocks)
}

// emptyBlock gives the block that the present path says is empty, or nil. No path says that of two.
func (m *machine) emptyBlock() *block {
	for step := m.path; step != nil; step = step.before {
		if step.emptied != nil {
			return step.emptied
		}
	}
	return nil
}

// areEqual reports whether two indices are written alike, but for the length of an empty block.
func (p places) areEqual(a, b arith.Term) bool {
	return a.Same(b) || p.empty != nil && (a.Plus(p.empty.length).Same(b) || a.Minus(p.empty.length).Same(b))
}

// rewrites gives what a list has in place of each singled-out item. It gives nil unless all its other items are those
// of the position's own list, at the same places.
func (m *machine) rewrites(v value) (rewrites []Rewrite) {
	list, empty := m.reading.List, m.emptyBlock()
	s, isSequence := v.(*sequence)
	if !isSequence {
		return nil
	}
	var found, wanted []int // the number of each block, and singled for an item between them
	const singled = -1
	for _, item := range s.items {
		steps := m.stepsTo(s, item)
		b := blockOf(steps)
		switch {
		case len(steps) == 0:
			found = append(found, singled)
			rewrites = append(rewrites, Rewrite{New: m.term(item.value)})
		case b == nil || b.isShuffled || len(steps) > 1 || !m.term(item.value).Same(list.anyItem):
			return nil
		case b != empty:
			found = append(found, b.number)
		}
	}
	for _, b := range list.blocks {
		if b != empty {
			wanted = append(wanted, b.number)
		}
		if b.number < len(list.Singled) {
			wanted = append(wanted, singled)
		}
	}
	if !slices.Equal(found, wanted) {
		return nil
	}
	for k, old := range list.singledItems() {
		rewrites[k].Old = old
	}
	return rewrites
}
