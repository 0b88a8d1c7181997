package symbolic

import (
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A loop over items that can be listed is unrolled. One over range(x) cannot be, so its body runs once, for an unknown
// turn: the turn's number is a new unknown, on a track of its own, and the path says that it is within the range.
// What the body yields, appends or raises then happens once for each number on that track for which its path holds.
//
// That one run stands for every turn only if no turn depends on those before it. A turn could learn of them in three
// ways, and each is refused or accounted for:
//
//   - Through a variable. Each that the body assigns is first set to carried{}, which cannot be read, and what the body
//     leaves in it cannot be read after the loop (machine.latest).
//   - Through a list that is older than the loop. Its items cannot be assigned, and the loop may read it or add to it,
//     but not both (sequence.go).
//   - By not being reached, after a break or a return. So a turn's path also says that no earlier turn leaves the loop
//     (takeUnknownTurn).
//
// An error needs no such care: if any turn raises one, the position is a fault, and nothing is claimed of it.

// loop is one run of a for or a while statement.
type loop struct {
	m      *machine
	before *path // on which the statement began
	body   []syntax.Stmt

	// Where the turns so far have left the loop, given that it began.
	broken, returned *arith.Cond
}

// turn is one run of a loop's body.
type turn struct {
	began  *path
	breaks *arith.Cond // given that it began
}

func (m *machine) newLoop(body []syntax.Stmt) *loop {
	return &loop{m: m, before: m.path, body: body, broken: arith.False, returned: arith.False}
}

// left says where the turns so far have left the loop, in either way.
func (l *loop) left() *arith.Cond { return arith.Or(l.broken, l.returned) }

// finish puts the machine on the path of the code after the loop.
func (l *loop) finish() { l.m.path = l.before.and(arith.Not(l.returned)) }

// takeTurn runs the body for one item. The machine is on the path on which that item is there.
// Begin gives the loop's own variables their values.
func (l *loop) takeTurn(begin func()) {
	m := l.m
	there, tracks := condition(m.path.beyond(l.before))
	m.path = m.path.and(arith.Not(l.left()))
	if tracks != nil {
		l.takeUnknownTurn(there, tracks, begin)
		return
	}
	reached := m.since(l.before)
	t, returns := l.runBody(begin)
	l.broken = arith.Or(l.broken, arith.And(reached, t.breaks))
	l.returned = arith.Or(l.returned, arith.And(reached, t.takesAny(returns)))
}

// takeUnknownTurn runs the body once for all the numbers on some tracks at which an item is there.
func (l *loop) takeUnknownTurn(there *arith.Cond, tracks []int, begin func()) {
	m := l.m
	reached := m.since(l.before)
	m.forget(assignedNames(l.body...))
	if !mayLeaveLoop(l.body) {
		l.runBody(begin)
		return
	}
	// Turns come in the order of the numbers on their track. Without just one track, "earlier" has no meaning.
	if len(tracks) > 1 || tracks[0] == anyHeap {
		m.refuse("a break or a return in this loop")
	}

	// The body's path must say that no earlier turn leaves, but where a turn leaves is known only once the body has
	// run. So that condition is made empty, and settled afterwards. It asks whether an earlier turn would leave if it
	// began. That is the same as whether one does, since the first turn that would leave does begin.
	noneLeftEarlier, settle := arith.Later()
	m.path = m.path.and(noneLeftEarlier)
	t, returns := l.runBody(begin)
	inSomeTurn := func(happens *arith.Cond) *arith.Cond {
		return arith.Exists(arith.And(reached, noneLeftEarlier, happens), tracks...)
	}
	turnReturns := t.takesAny(returns)
	m.refuseUnknownsOfTurns(tracks)

	// The caller knows nothing of this loop's track, so neither a return's path nor its value may speak of it.
	// So the value must be known outside the loop.
	m.path = l.before
	for i, r := range returns {
		if !m.isKnown(r.value) {
			m.refuse("a return, from this loop, of something that depends on the position")
		}
		returns[i].path = l.before.and(inSomeTurn(t.takes(r)))
	}
	leaves := arith.And(there, arith.Or(t.breaks, turnReturns))
	settle(arith.Not(arith.Earlier(leaves, tracks[0])))
	l.broken = arith.Or(l.broken, inSomeTurn(t.breaks))
	l.returned = arith.Or(l.returned, inSomeTurn(turnReturns))
}

// runBody runs one turn on the present path. It gives the part of the frame's returns that the turn has added.
func (l *loop) runBody(begin func()) (t *turn, returns []layer) {
	f := l.m.frame
	outer := f.turn
	earlierReturns := len(f.returns)
	t = &turn{began: l.m.path, breaks: arith.False}
	f.turn = t
	begin()
	l.m.block(l.body)
	f.turn = outer
	return t, f.returns[earlierReturns:]
}

// takes says where a turn takes one of its returns, given that it began.
func (t *turn) takes(r layer) *arith.Cond {
	holds, _ := condition(r.path.beyond(t.began))
	return holds
}

func (t *turn) takesAny(returns []layer) *arith.Cond {
	some := arith.False
	for _, r := range returns {
		some = arith.Or(some, t.takes(r))
	}
	return some
}

// forget makes some variables unreadable until they are assigned again.
func (m *machine) forget(names []string) {
	for _, name := range names {
		m.write(name, carried{})
	}
}

func (m *machine) forLoop(s *syntax.For) {
	iterable := m.asIndices(m.expr(s.Iter))
	if m.runAsFold(s, iterable) {
		return
	}
	iterable = m.lookingBack(iterable, hasIndexBelow(s.Body...))
	l := m.newLoop(s.Body)

	// Where the order of the turns is not known, none may end the loop, or leave a variable for another or for later.
	// What one leaves in a list is seen to by refuseDependenceOnOrder.
	isUnordered := m.mayBeUnordered(iterable)
	if len(s.OrElse) > 0 || isUnordered && mayLeaveLoop(s.Body) {
		m.refuse("a break, a return or an else in this loop")
	}
	var forgotten []string
	if isUnordered {
		forgotten = assignedNames(s)
	}
	m.loopOver(iterable, withoutRepeats, m.frame.yields, func(item value) {
		l.takeTurn(func() {
			m.forget(forgotten)
			m.assign(s.Target, item)
		})
	})
	l.finish()
	m.forget(forgotten)
}

// mayBeUnordered reports whether Python may go through an iterable in another order than the machine. That is so of a
// set. It may be so of a list that is not fixed, which can have come from a set, or from several appends in one loop.
func (m *machine) mayBeUnordered(iterable value) bool {
	if is[either](iterable) || isSet(iterable) {
		return true
	}
	s, isSequence := iterable.(*sequence)
	return isSequence && !m.isFixed(s)
}

// assignedNames lists the names that some code binds. It may list too many, such as a comprehension's.
func assignedNames[Node syntax.Node](code ...Node) []string {
	var names []string
	for _, root := range code {
		syntax.Inspect(root, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.Name:
				if node.Ctx == syntax.Store {
					names = append(names, node.ID)
				}
			case *syntax.FunctionDef:
				names = append(names, node.Name)
			}
			return true
		})
	}
	return names
}

// mayLeaveLoop reports whether a body has a break or a return, even one that belongs to an inner loop or function.
func mayLeaveLoop(body []syntax.Stmt) bool {
	return hasStatement[*syntax.Break](body) || hasStatement[*syntax.Return](body)
}

// hasStatement reports whether there is a statement of some kind in a body, at any depth.
func hasStatement[Kind syntax.Stmt](body []syntax.Stmt) bool {
	found := false
	for _, statement := range body {
		syntax.Inspect(statement, func(node syntax.Node) bool {
			found = found || is[Kind](node)
			return !found
		})
	}
	return found
}
