package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// checkRecursion looks for a call that is being inlined within itself. The next pass makes its function a routine.
//
// Where routines have been refused, each level is inlined instead, since a recursion on constants may soon end.
// That lets each level have other types, as it has in a walk through nested tuples.
func (s *scope) checkRecursion(d *definition) {
	const mostInlined = 8
	calls := 0
	for p := s.path; p != nil; p = p.caller {
		if p.call == s.node {
			calls++
		}
	}
	if calls > 0 && !s.guesses.inlinesRecursion && !s.guesses.recursive[d.syntax] && s.isWithinBody(d) {
		s.guesses.recursive[d.syntax] = true
		startAgain()
	}
	if calls > mostInlined {
		s.refuse("this call is recursive")
	}
}

// isWithinBody reports whether this code is inlined by a call of a function, at any depth.
func (s *scope) isWithinBody(d *definition) bool {
	for in := s.locals; in != nil; in = in.caller {
		if in.syntax == d.syntax {
			return true
		}
	}
	return false
}

// collectedGenerator gives the iterator of a generator that is a routine. That cannot be suspended, so it puts all its
// items in an array first. Nobody can tell, as long as neither it nor the loop over it changes what the other uses.
func (s *scope) collectedGenerator(d *definition, call *scope) *value {
	return s.generator(func(yield func(*value)) {
		inputs := s.placesOfCall(d, call)
		start := len(s.changeLog)
		items := s.callRoutine(d, call)
		s.handOver()
		inItems := items.appendPlaces(nil)
		if len(s.changedSince(start, inItems)) > 0 {
			s.expectChangesOfCopies(d)
			s.refuse("a recursive generator changes what it yields")
		}
		changed := s.changedSince(start, inputs)

		start = len(s.changeLog)
		s.loopAfterChanges(changed, func() { s.step(callbackStep).each(items, yield) })
		if len(s.changedSince(start, slices.Concat(inputs, inItems))) > 0 {
			s.refuse("a loop over a recursive generator changes what the generator uses")
		}
	})
}

// loopAfterChanges lowers a loop that Python would run in turns with some changes, which here have all been made.
// The loop must not read those places, and must run to its end, since Python would not make the rest of the changes.
func (s *scope) loopAfterChanges(changed []place, loop func()) {
	outer := s.changedEarly
	s.changedEarly = slices.Concat(outer, changed)
	code := new(ir.Code)
	ends := s.blockOf(code, loop)
	s.changedEarly = outer
	if len(changed) > 0 && jumpsOut(code, []*ir.Code{s.gaveUp, s.needsRoom}) {
		s.refuse("a loop over a recursive generator that changes something may end early")
	}
	if !ends {
		panic(unreachable{})
	}
}

// jumpsOut reports whether some code has a jump to a label outside it, other than those that are allowed.
func jumpsOut(code *ir.Code, allowed []*ir.Code) bool {
	allowed = append(slices.Clip(allowed), code)
	for _, in := range code.Instrs {
		if in.Op == ir.Jump && !slices.Contains(allowed, in.Label) || in.Body != nil && jumpsOut(in.Body, allowed) {
			return true
		}
	}
	return false
}

// collectYields runs the generator whose scope this is, and gives its items.
func (s *scope) collectYields() *value {
	if s.guesses.changesCopies[s.syntax] {
		s.unseenFrom = s.copied(s.heap)
	}
	return s.gather(&stream{each: func(yield func(*value)) {
		s.onYield = func(item *value) {
			yield(item)
			s.handOver()
		}
		s.functionBody(func(*value) {})
	}})
}

// handOver notes that other code may have seen all that has been made so far.
//
// Many a recursive generator copies a board, changes the copy, and yields it or passes it on. The log cannot tell the
// copy from the board, but its address can: it is above that of all that was there at the last yield or call. So such
// a generator keeps that address, and gives up on a change to anything older.
func (l *lowering) handOver() {
	if !l.unseenFrom.IsConstant() {
		l.set(l.unseenFrom, l.heap)
	}
}

// expectChangesOfCopies starts again with the guess that a generator is of that kind, unless that is the guess already.
func (l *lowering) expectChangesOfCopies(d *definition) {
	if l.guesses.changesCopies[d.syntax] {
		return
	}
	l.guesses.changesCopies[d.syntax] = true
	l.guesses.routineChanges = nil // they are found again, without the changes of copies
	startAgain()
}
