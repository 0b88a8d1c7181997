package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
)

// The rules may pick the item to move in by its value, as in a.index(max(a)) or b.remove(min(a)). The run then takes it
// to be the one singled-out item, and gives its moves only where that has the value. It is as if all of moves ran in
// the turn of that item (turns.go), so the run may have no other turn, and no second pick.
//
// Python picks the first item that has the value, and the singled-out one may be a later. That makes no difference to
// the items of a position, but only to their order, as long as nothing depends on a place: neither the rules, nor a
// fold of the hypothesis. checkPick sees to that.

// notFound is what pick gives where Python raises an error.
const notFound = -1

// pick gives the number of the item that a search of a list for a value finds.
func (m *machine) pick(s *sequence, wanted value) int {
	r := m.reading
	_, loops := condition(m.path.beyond(nil))
	isInOrder := m.hasOwnPlaces(m.placesOf(s))
	if !r.inMoves || loops != nil || r.picked != nil || !isInOrder || !m.hasAllItems(s) {
		m.refuse("this search of a list of any length")
	}
	m.failIf(arith.Not(m.hasValue(s, wanted)))
	if len(r.List.Singled) == 0 { // only the empty list is read so, and the search of that has failed
		m.endPath()
		return notFound
	}
	const singled = 1 // it lies between the two blocks
	r.picked = arith.Or(arith.Not(m.since(nil)), m.equal(s.items[singled].value, wanted))
	return singled
}

// hasAllItems reports whether a sequence has just the items of the position's list, with at most one singled out.
func (m *machine) hasAllItems(s *sequence) bool {
	whole := m.newBlocks(m.reading.List.anyItem)
	return len(m.reading.List.Singled) <= 1 && slices.EqualFunc(m.readItems(s), whole.items, func(a, b layer) bool {
		x, isTerm := a.value.(arith.Term)
		steps, wanted := m.stepsTo(s, a), m.stepsTo(whole, b)
		isInPlace := len(steps) == len(wanted) &&
			(len(steps) == 0 || steps[0].block != nil && steps[0].block.number == wanted[0].block.number)
		return isTerm && x.Same(b.value.(arith.Term)) && isInPlace
	})
}

// hasValue says that a list with blocks has an item with some value, which may be its least or its most.
func (m *machine) hasValue(s *sequence, wanted value) *arith.Cond {
	return arith.Less(arith.Number(0), m.count(s, wanted))
}

// checkPick ends a step of play in which an item may have been picked.
func (m *machine) checkPick() {
	r := m.reading
	if r.picked == nil {
		return
	}
	if r.pickedEnd != "" { // some item is at that end, so any error shows when that one is singled out
		m.faults = []*arith.Cond{arith.And(r.picked, arith.Or(m.faults...))}
	}
	for i, step := range r.Steps {
		r.Steps[i].Holds = arith.And(step.Holds, r.picked)
	}
	if r.List.deepestTurn > 0 || r.readsPlaces(arith.Or(m.faults...)) {
		m.refuse("a search of a list of any length, beside a loop over it or a use of a place as a number")
	}
}
