package symbolic

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A loop that makes moves cannot run for an item of a block (blocks.go), since it cuts the list at that item. So it
// runs only for the singled-out items, and the other turns are left out. Two things are claimed of such a run:
//
//  1. Each move that it gives is a move of the list, whichever items are singled out.
//  2. Each move of the list, and each error, is given when the right items are singled out: those in whose turns it
//     comes about, and any others to make up the count.
//
// Both hold as long as nothing but the list of moves learns of a turn. Each turn's path enters a loop (turnStep), so
// the rules of loops.go see to variables, and no turn may leave the loop. A list that a turn adds to has an item that
// stands for many, which can only be gone through, in a further turn. So that it has one even if just the turns that
// are left out would add to it, the list that the loop fills gets a leftOut item. Any other list that was made outside
// all turns gets its item in some turn of this run, by 2. One that was made within a turn may not be added to.
//
// For 2, turns may lie within one another no deeper than there are singled-out items. A leftOut item lies as deep as
// the turns that it stands for, so List.deepestTurn counts those too.

// leftOut stands for whatever the turns that were left out would have added to a list.
// Its path has none of their tests, so it may only be copied: what was made of it would seem to be always there.
type leftOut struct{}

// refuseLeftOut is called on an item that is about to be made into another.
func (m *machine) refuseLeftOut(item value) {
	if is[leftOut](item) {
		m.refuseUseOfHeaps()
	}
}

func turnStep() *path { return loopStep(anyHeap, arith.True) }

// turnsIn counts the turns that some steps enter.
func turnsIn(steps []*path) int {
	_, loops := condition(steps)
	return len(loops) - len(withoutAnyHeap(loops))
}

// noteDepth is called when a turn has been entered.
func (m *machine) noteDepth() {
	list := m.reading.List
	list.deepestTurn = max(list.deepestTurn, turnsIn(m.path.beyond(nil)))
	switch most := m.reading.mostTurns; {
	case list.deepestTurn <= most:
	case most == 0:
		m.refuse("a start that goes through a list of any length, other than to copy it or to add it up")
	default:
		m.refuse(touchesMore+" %s of a list of any length", diag.Count(int64(most), "item"))
	}
}

const touchesMore = "a move that touches more than"

// TouchesMore reports whether an error says that Hypothesis.Touched is too low for the rules.
func TouchesMore(err error) bool {
	return strings.HasPrefix(diag.From(err).Message, refusalPrefix+touchesMore)
}

// loopOver is iterate, for a for statement or a clause of a comprehension. The loop fills a list, which may be nil.
func (m *machine) loopOver(iterable value, allowed repeats, filled *sequence, visit func(item value)) {
	m.eachSide(iterable, func(side value) {
		depth := m.depthOfTurns(side)
		if depth == 0 {
			m.iterate(side, allowed, visit)
			return
		}
		began := m.now()
		m.takeTurns(side.(*sequence), visit)
		m.refuseDependenceOnOrder(began)
		for _, changed := range m.changes[began.changes:] {
			if began.hadList(changed) && changed.list != filled && turnsIn(changed.list.madeOn.beyond(nil)) > 0 {
				m.refuse("this change to a list, in two loops over a list of any length")
			}
		}
		m.leaveOut(filled, depth)
	})
}

// depthOfTurns gives the most turns that a loop enters to come to an item of an iterable.
func (m *machine) depthOfTurns(iterable value) int {
	s, isSequence := iterable.(*sequence)
	if !isSequence || !m.readsBlocks() {
		return 0
	}
	depth := 0
	for _, item := range s.items {
		depth = max(depth, turnsIn(m.stepsTo(s, item)))
	}
	if m.hasBlocks(s) {
		depth++
	}
	return depth
}

// takeTurns visits the items that stand neither for a block nor for turns that were left out.
// It may visit a member of a set twice, which nothing can count.
func (m *machine) takeTurns(s *sequence, visit func(item value)) {
	s.openLoops++
	defer func() { s.openLoops-- }()
	hasBlocks := m.hasBlocks(s)
	for _, item := range m.readItems(s) {
		steps := m.stepsTo(s, item)
		if blockOf(steps) != nil || is[leftOut](item.value) {
			continue
		}
		if hasBlocks {
			steps = append(steps, turnStep())
		}
		m.visitBeyond(visit, item.value, steps...)
	}
	m.refuseStale(s)
}

// leaveOut notes that turns of some depth have been left out, which may have added to a list.
func (m *machine) leaveOut(filled *sequence, depth int) {
	mark := func(item value) {
		if filled != nil {
			m.add(filled, item)
		}
	}
	m.visitBeyond(mark, leftOut{}, slices.Repeat([]*path{turnStep()}, depth)...)
}

// readsEachItem reports whether a comprehension should run for the blocks too, as one that is to be folded must.
// Either way is sound, so this may guess: one that builds a list for each item is taken to make moves.
func (m *machine) readsEachItem(iterable value, element syntax.Expr, clauses []*syntax.Comprehension) bool {
	if len(clauses) > 1 || isSet(iterable) && !isDistinct(iterable) || !m.hasBlocks(iterable) {
		return false
	}
	buildsList := false
	syntax.Inspect(element, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Compare: // as in x in (1, 2), which gives a bool
			return false
		case *syntax.Subscript: // as in (0, 1, 0)[x % 3], which gives one item
			buildsList = buildsList || is[*syntax.Slice](node.Slice)
			return false
		case *syntax.Tuple, *syntax.List, *syntax.ListComp, *syntax.Set, *syntax.SetComp:
			buildsList = true
		case *syntax.Call:
			name, isName := node.Func.(*syntax.Name)
			buildsList = buildsList || isName && len(node.Args) > 1 && !slices.Contains(followedBuiltins, name.ID)
		}
		return !buildsList
	})
	return !buildsList
}

// chooseAmongBlocks follows combinations or permutations of a sequence with blocks. Each item of a tuple takes a turn.
func (m *machine) chooseAmongBlocks(fn eval.Value, s *sequence, count value) *sequence {
	const mostChosen = 2
	depth := int(m.constant(count, "a count"))
	if depth < 1 || depth > mostChosen {
		m.refuse("a choice of %d items of a list of any length", depth)
	}
	singled := m.newTuple()
	for item, b := range m.placesOf(s).blocks {
		if b == nil {
			singled.appendAlways(s.items[item].value)
		}
	}
	chosen := m.newList()
	for _, tuple := range m.regroup(fn, []value{singled}, []value{count}).items {
		m.visitBeyond(func(v value) { m.add(chosen, v) }, tuple.value, slices.Repeat([]*path{turnStep()}, depth)...)
	}
	m.leaveOut(chosen, depth)
	return asGenerator(chosen)
}
