package symbolic

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// A sum, an xor, a count, the least or the most of a list with blocks (blocks.go) is made of those of the singled-out
// items, and that of the rest. That of the rest is a new unknown, and a Fold notes what it stands for. The list before
// a move and the list after it have the same rest, so they share the unknown. All that the machine gives is right if
// each such unknown has its true value. It is for the checker to say what is known of those values.

// Fold is a number that is made of all the items of the rest, whatever their order.
type Fold struct {
	Kind  FoldKind
	Track int // holds its value
	// Of is what one item gives, which is never negative. It depends only on List.Item, List.Place and the position's
	// ints, and in a count of ties on the track of TiedAt.
	Of     arith.Term
	TiedAt *Fold // if not nil, this is the Total that counts the items that give that Least or Most, if it is not 0
}

// FoldKind says how a Fold combines what the items give. Each gives 0 if there are none.
type FoldKind int

// The kinds of Fold.
const (
	Total FoldKind = iota
	Xor
	Most
	Least // of those that are not 0
)

// itemsAndRest is possibleItems for an iterable that may have blocks. The rest has one item for each block, or none.
func (m *machine) itemsAndRest(iterable value) (items, rest []possibleItem) {
	if !m.hasBlocks(iterable) {
		return m.possibleItems(iterable), nil
	}
	before, empty := m.path, m.emptyBlock()
	var numbers []int
	m.each(iterable, func(item value) {
		steps := m.path.beyond(before)
		there, loops := condition(steps)
		switch b := blockOf(steps); {
		case loops == nil:
			items = append(items, possibleItem{item, there})
		case b != nil && empty != nil && b.number == empty.number:
		case b != nil && len(loops) == 1:
			rest = append(rest, possibleItem{item, there})
			numbers = append(numbers, b.number)
		default:
			m.refuseUseOfHeaps()
		}
	})
	slices.Sort(numbers)
	count := len(m.reading.List.blocks)
	if empty != nil {
		count--
	}
	if len(numbers) != count || len(slices.Compact(numbers)) != count {
		m.refuse("a question about just a part of a list of any length")
	}
	return items, rest
}

// fold gives the unknown for a fold of the rest, or nil if each item gives 0. What termOf gives must not be negative.
func (m *machine) fold(kind FoldKind, rest []possibleItem, termOf func(item value) arith.Term) *Fold {
	if rest == nil {
		return nil
	}
	list, c := m.reading.List, m.reading.Compiler
	var gives []arith.Term
	for _, item := range rest {
		gives = append(gives, arith.If(item.there, termOf(item.value), arith.Number(0)))
		for _, track := range gives[len(gives)-1].Tracks() {
			if track != list.Place && !slices.Contains(m.reading.Cells, track) {
				m.refuse("a sum, a count or a test over a list of any length, in which an item is not read by itself")
			}
		}
	}
	of := gives[0]
	differs := func(other arith.Term) bool { return c.Possible(arith.Not(arith.Equal(of, other))) }
	switch {
	case slices.ContainsFunc(gives[1:], differs):
		m.refuse("a question about just a part of a list of any length")
	case c.Possible(arith.Less(of, arith.Number(0))):
		m.refuse("an xor over a list of any length whose items may be negative")
	case !differs(arith.Number(0)):
		return nil
	}
	for _, earlier := range list.Folds {
		if earlier.Kind == kind && earlier.TiedAt == nil && !differs(earlier.Of) {
			return earlier
		}
	}
	f := &Fold{Kind: kind, Track: arith.Fresh(), Of: of}
	list.Folds = append(list.Folds, f)
	return f
}

// value gives that of a fold, which may be nil.
func (f *Fold) value() arith.Term {
	if f == nil {
		return arith.Number(0)
	}
	return arith.Variable(f.Track)
}

// totalOfRest adds up a term for each item of the rest. The gains and the losses are added up apart.
func (m *machine) totalOfRest(rest []possibleItem, termOf func(item value) arith.Term) arith.Term {
	part := func(sign int64) arith.Term {
		return m.fold(Total, rest, func(item value) arith.Term {
			t := termOf(item).Times(sign)
			return arith.If(arith.Less(t, arith.Number(0)), arith.Number(0), t)
		}).value()
	}
	return part(1).Minus(part(-1))
}

// extremeOfRest gives the least or the most of the rest, which is there unless the rest is empty.
// Its fold is of the items raised so that they are at least 1, and 0 then means that there is none.
func (m *machine) extremeOfRest(kind FoldKind, rest []possibleItem) (possibleItem, *Fold) {
	lowest := 0.0
	for _, item := range rest {
		low, _ := m.term(item.value).Bounds()
		lowest = min(lowest, low)
	}
	if math.IsInf(lowest, 0) {
		m.refuse("the least or the most of numbers that have no lower bound")
	}
	raise := 1 - int64(lowest)
	f := m.fold(kind, rest, func(item value) arith.Term { return m.term(item).Shift(raise) })
	return possibleItem{value: f.value().Shift(-raise), there: arith.Less(arith.Number(0), f.value())}, f
}

// countInRest gives how many items of the rest equal a value. If that is made of a least or a most, as in
// a.count(max(a)), it must not lie within the rest's own, and the count is then 0 or that of the ties.
func (m *machine) countInRest(rest []possibleItem, wanted value) arith.Term {
	if rest == nil {
		return arith.Number(0)
	}
	list, w := m.reading.List, m.term(wanted)
	at := slices.IndexFunc(list.Folds, func(f *Fold) bool {
		return (f.Kind == Least || f.Kind == Most) && slices.Contains(w.Tracks(), f.Track)
	})
	if at < 0 {
		return m.totalOfRest(rest, func(item value) arith.Term { return m.term(m.equal(item, w)) })
	}
	kind := list.Folds[at].Kind
	extreme, f := m.extremeOfRest(kind, rest)
	if f == nil {
		return arith.Number(0)
	}
	edge := m.term(extreme.value)
	isWithin := arith.Less(w, edge)
	if kind == Least {
		isWithin = arith.Less(edge, w)
	}
	m.failIf(arith.And(extreme.there, isWithin))
	return arith.If(arith.Equal(w, edge), m.tiesAt(f).value(), arith.Number(0))
}

// tiesAt gives the count of the items that give a least or a most.
func (m *machine) tiesAt(extreme *Fold) *Fold {
	list := m.reading.List
	if at := slices.IndexFunc(list.Folds, func(f *Fold) bool { return f.TiedAt == extreme }); at >= 0 {
		return list.Folds[at]
	}
	isTied := arith.And(arith.Equal(extreme.Of, extreme.value()), arith.Less(arith.Number(0), extreme.Of))
	ties := &Fold{Kind: Total, Track: arith.Fresh(), Of: m.term(isTied), TiedAt: extreme}
	list.Folds = append(list.Folds, ties)
	return ties
}

// someItemAmongBlocks is someItem, for a sequence with blocks.
func (m *machine) someItemAmongBlocks(s value, test func(item value) *arith.Cond) *arith.Cond {
	items, rest := m.itemsAndRest(s)
	passing := m.fold(Total, rest, func(item value) arith.Term { return m.term(test(item)) })
	found := arith.Less(arith.Number(0), passing.value())
	for _, item := range items {
		found = arith.Or(found, arith.And(item.there, test(item.value)))
	}
	return found
}

// reduceBlocks follows reduce for a sequence with blocks, if the function is an xor. Otherwise it gives nil.
func (m *machine) reduceBlocks(fn, iterable value, initial []value) value {
	helpers := input.Helpers()
	known, _ := fn.(eval.Value)
	if known != helpers["xor"] && known != m.thread.GetAttr(helpers["operator"], "xor") {
		return nil
	}
	items := m.collect(eval.ListType, m.newList(initial...), iterable)
	m.failIf(arith.Not(m.hasAnyItem(items)))
	return m.xor(items)
}
