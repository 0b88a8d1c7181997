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
		inItems := items.appendPlaces(nil)
		if len(s.changedSince(start, inItems)) > 0 {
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
	return s.gather(&stream{each: func(yield func(*value)) {
		s.onYield = yield
		s.functionBody(func(*value) {})
	}})
}
