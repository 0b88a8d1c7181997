package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
)

// Where Python takes one arm of an if, the machine runs both, one after the other. So each piece of code runs on a
// path: the conditions under which Python gets there. Whatever the code does (an assignment, an append, a return, an
// error) is recorded with its path, and counts only at the positions at which that path holds. At any one position the
// records that count are thus Python's own steps, in Python's order.

// path is a step, and the path before it. Paths share their beginnings, so they form a tree, and are compared as
// pointers. The root is the nil path, which always holds.
type path struct {
	holds  *arith.Cond
	before *path

	// A step may enter a loop. The code beyond it then runs once for each number on the track for which holds is true.
	entersLoop bool
	track      int
	block      *block // if not nil, the loop is over the items of this block (blocks.go)
	emptied    *block // if not nil, the step says that this block has no item (places.go)

	// A step may be that to one member of a set, which Python may come to before or after the others.
	entersSet bool
}

// anyHeap is the track of a loop over a list of any length, whose one turn is that of the singled-out heap.
const anyHeap = -1

// loopStep makes a step that enters a loop, for machine.enter.
func loopStep(track int, holds *arith.Cond) *path {
	return &path{holds: holds, entersLoop: true, track: track}
}

// and gives the path on which one more condition holds.
func (p *path) and(holds *arith.Cond) *path {
	if holds == arith.True || p.impossible() {
		return p
	}
	return &path{holds: holds, before: p}
}

// impossible reports whether a path is plainly never taken. No step is added to such a path, so the last one tells.
func (p *path) impossible() bool { return p != nil && p.holds == arith.False }

// passes reports whether a step is one of the path's own. Every path passes nil.
func (p *path) passes(step *path) bool {
	for p != step && p != nil {
		p = p.before
	}
	return p == step
}

// beyond gives the steps of a path that another does not share, in order.
func (p *path) beyond(other *path) []*path {
	var steps []*path
	for ; !other.passes(p); p = p.before {
		steps = append(steps, p)
	}
	slices.Reverse(steps)
	return steps
}

// condition gives what some steps say, and the tracks of the loops that they enter.
func condition(steps []*path) (holds *arith.Cond, loops []int) {
	var parts []*arith.Cond
	for _, step := range steps {
		parts = append(parts, step.holds)
		if step.entersLoop {
			loops = append(loops, step.track)
		}
	}
	return arith.And(parts...), loops
}

// withoutAnyHeap gives the tracks that hold a number. The turn of a loop over heaps has none.
func withoutAnyHeap(loops []int) []int {
	return slices.DeleteFunc(slices.Clone(loops), func(track int) bool { return track == anyHeap })
}

// since says where the present path is taken, given that an earlier one is. No loop may be entered between them.
func (m *machine) since(earlier *path) *arith.Cond {
	holds, _ := condition(m.path.beyond(earlier))
	return holds
}

// whenever gives the positions at which some turn of the open loops takes the present path, and something holds there.
func (m *machine) whenever(holds *arith.Cond) *arith.Cond {
	taken, loops := condition(m.path.beyond(nil))
	return arith.Exists(arith.And(taken, holds), withoutAnyHeap(loops)...)
}

// under does some work on the path on which a condition holds. It does nothing if that is plainly nowhere.
func (m *machine) under(holds *arith.Cond, work func()) {
	before := m.path
	defer func() { m.path = before }()
	m.path = before.and(holds)
	if !m.path.impossible() {
		work()
	}
}

// enter adds copies of some steps to the present path.
func (m *machine) enter(steps ...*path) {
	for _, step := range steps {
		// The turns of two loops, one within the other, are independent. One track cannot hold both.
		_, open := condition(m.path.beyond(nil))
		isTurn := step.entersLoop && step.track == anyHeap && m.readsBlocks() // which has no number (turns.go)
		if step.entersLoop && !isTurn && slices.Contains(open, step.track) {
			m.refuse("a list that is gone through within a loop over itself")
		}
		if !m.path.impossible() {
			copied := *step
			copied.before = m.path
			m.path = &copied
		}
		if isTurn {
			m.noteDepth()
		}
	}
}

// endPath says that the code which follows is not reached from here, as after a return.
func (m *machine) endPath() { m.path = m.path.and(arith.False) }
