package lower

import "slices"

// Where a program is too large even with no loop unrolled, or takes very many passes, the functions that have been
// inlined many times become routines. Each serves all the calls that it can.

// inlining tells how much code a pass has made of one function.
type inlining struct{ copies, size int }

// inlineCounted is functionBody, and counts the code that it makes.
func (s *scope) inlineCounted(then func(*value)) {
	start := s.size
	defer func() { // the body may end in a jump, and so not come back
		soFar := s.inlined[s.syntax]
		s.inlined[s.syntax] = inlining{soFar.copies + 1, soFar.size + s.size - start}
	}()
	s.functionBody(func(result *value) {
		before := s.size
		defer func() { start += s.size - before }() // that is the caller's code
		then(result)
	})
}

// shareLargeFunctions changes the guesses after a pass, and reports whether it found any to change.
func (l *lowering) shareLargeFunctions() (found bool) {
	const leastSize = 100 // instructions, beside which a call costs little
	for function, made := range l.inlined {
		if made.copies > 1 && made.size >= made.copies*leastSize && !l.guesses.shared[function] {
			l.guesses.shared[function] = true
			found = true
		}
	}
	return found
}

// canShare reports whether a routine could take all that a call is given. Its scope has the parameters bound.
func (s *scope) canShare(d *definition, call *scope) bool {
	values := s.argumentsOf(d, call)
	for _, outer := range s.reachedVariables(d, values) {
		values = append(values, s.get(outer.variable))
	}
	return !slices.ContainsFunc(values, func(v *value) bool { return !v.needsNoWords() && s.typeOf(v) == nil })
}

// canServe reports whether the guesses for a routine could be widened to take a call.
func (s *scope) canServe(r *routine, call *scope) bool {
	for i, v := range s.givenTo(r, call) {
		in := r.inputs[i]
		if in.constant != nil && isSameConstant(v, in.constant) {
			continue
		}
		t := in.typ
		if in.constant != nil {
			t = s.typeOf(in.constant)
		}
		if s.join(t, s.typeOf(v)) == nil {
			return false
		}
	}
	return true
}
