package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A routine is a Python function that is lowered once, as a function of the IR, and not inlined at each call.
// That is done for one that is recursive, and for the largest ones if the program would be too large.
//
// A function of the IR shares no register with its caller. So it is given, and gives back, these words:
//
//	parameters  the fuel, the heap, the depth that is left, and then the words of each input
//	results     the fuel, the heap, the words of each input that it may assign, and then those of its result
//
// The inputs are the arguments, and the variables of outer functions that it can reach. Their types are guessed and
// widened as those of a loop's variables are, and so is the type of the result.
type routine struct {
	site       // of its body
	definition *definition
	index      int // in Program.Functions
	inputs     []input
	result     *typ
	isCalled   bool // by the code that has been lowered so far
}

// fuelPerCall is the steps that a call of a routine counts for.
const fuelPerCall = 8

// isRoutine reports whether the calls of a function are not to be inlined.
func (s *scope) isRoutine(d *definition) bool {
	// A cache within a recursion may be what keeps that from taking exponential time.
	isRecursive := func(r *routine) bool { return s.guesses.recursive[r.definition.syntax] }
	needsMemo := d.cached && slices.ContainsFunc(s.openRoutines, isRecursive)
	return s.guesses.recursive[d.syntax] || needsMemo
}

// callRoutine lowers a call, whose scope has its parameters bound. It first makes the routine, if there is none.
func (s *scope) callRoutine(d *definition, inner *scope) *value {
	r := s.routineFor(d, inner)
	if r == nil {
		r = s.newRoutine(d, inner)
	}
	result := s.emitCall(r, s.givenTo(r, inner))
	if s.isInCachedCall(r) {
		return s.keptByCache(result)
	}
	return result
}

// routineFor gives the routine that serves a call, or nil. That is one which the call is within, or else one that an
// earlier copy of this code has made, or one that is shared.
func (s *scope) routineFor(d *definition, inner *scope) *routine {
	if r := s.openRoutine(d); r != nil {
		return r
	}
	for _, r := range s.routines {
		if !r.definition.isSameAs(d) {
			continue
		}
		if r.site == inner.site && s.hasSameConstants(r, inner) || s.guesses.shared[d.syntax] && s.canServe(r, inner) {
			return r
		}
	}
	return nil
}

// openRoutine gives that of a function, if this code is within it, and otherwise nil.
func (l *lowering) openRoutine(d *definition) *routine {
	for _, r := range slices.Backward(l.openRoutines) {
		if r.definition.isSameAs(d) {
			return r
		}
	}
	return nil
}

func (d *definition) isSameAs(other *definition) bool {
	return d.syntax == other.syntax && d.outer == other.outer && d.function == other.function &&
		d.cached == other.cached && d.cache == other.cache
}

// emitCall calls a routine with a value for each input.
func (s *scope) emitCall(r *routine, given []*value) *value {
	call := &ir.CallSite{Function: r.index}
	var inputWords []ir.Operand
	for i, in := range r.inputs {
		inputWords = append(inputWords, s.wordsOfInput(r, in, given[i])...)
	}
	call.Args = append([]ir.Operand{s.fuel, s.heap, s.depthLeft()}, inputWords...)
	call.Results = []ir.Reg{s.fuel.Reg, s.heap.Reg}
	receive := func(t *typ) *value {
		registers := s.registers(t.width())
		for _, register := range registers {
			call.Results = append(call.Results, register.Reg)
		}
		return fromWords(t, registers)
	}
	for _, in := range r.inputs {
		if in.isAssigned {
			s.noteChange(place{variable: in.variable})
			s.put(in.variable, receive(in.typ))
		}
	}
	result := receive(r.result)
	hasGivenUp := neverHolds
	if s.goesOnAfterGivingUp() {
		hasGivenUp = nonZero(receive(lengthType).word)
	}
	s.emit(ir.Instr{Op: ir.Call, Call: call})
	s.giveUpIf(hasGivenUp)
	r.isCalled = true
	s.repeatChanges(r)
	if result.kind == neverKind { // no return has been seen yet
		s.giveUp()
	}
	return result
}

// depthLeft gives how many more calls of routines may be nested.
func (l *lowering) depthLeft() ir.Operand {
	if len(l.openRoutines) > 0 {
		return l.depthRegister
	}
	// The evaluator counts the inlined calls too. This leaves it the recursions that are near its limit.
	const callsPerLevel = 10
	return ir.Constant(int64(min(l.Module.MaxCalls()/callsPerLevel, ir.MostDepth-1)))
}

// newRoutine lowers a routine, whose first call has a scope.
func (s *scope) newRoutine(d *definition, first *scope) *routine {
	r := &routine{site: first.site, definition: d, index: len(s.program.Functions)}
	r.inputs = s.inputsOf(d, first)
	r.result = s.guessedResult(r)
	function := &ir.Function{Code: new(ir.Code)}
	s.program.Functions = append(s.program.Functions, function)
	s.routines = append(s.routines, r)

	caller := s.saveFrame()
	s.openRoutines = append(slices.Clone(s.openRoutines), r)
	s.within(function.Code, func() {
		s.loop = function.Code // so that no iterator from outside is used within
		s.copies = 1
		first.routineBody(r, function)
	})
	function.Registers = s.program.Registers
	s.restoreFrame(caller)
	return r
}

// frame is what a lowering knows of the function of the IR that it is in.
type frame struct {
	registers                          int
	values                             []*value
	fuel, heap, heapEnd, depthRegister ir.Operand
	unseenFrom                         ir.Operand
	gaveUp, needsRoom                  *ir.Code
	openRoutines                       []*routine
}

func (l *lowering) saveFrame() frame {
	return frame{
		registers: l.program.Registers, values: l.values,
		fuel: l.fuel, heap: l.heap, heapEnd: l.heapEnd, depthRegister: l.depthRegister,
		gaveUp: l.gaveUp, needsRoom: l.needsRoom,
		openRoutines: l.openRoutines, unseenFrom: l.unseenFrom,
	}
}

func (l *lowering) restoreFrame(f frame) {
	l.program.Registers, l.values = f.registers, f.values
	l.fuel, l.heap, l.heapEnd, l.depthRegister = f.fuel, f.heap, f.heapEnd, f.depthRegister
	l.gaveUp, l.needsRoom = f.gaveUp, f.needsRoom
	l.openRoutines, l.unseenFrom = f.openRoutines, f.unseenFrom
}

// routineBody lowers the code of a routine, whose scope this is.
func (s *scope) routineBody(r *routine, function *ir.Function) {
	s.restoreFrame(frame{openRoutines: s.openRoutines, gaveUp: new(ir.Code), needsRoom: new(ir.Code)})
	s.handlers = nil
	s.fuel = s.register()
	s.heap = s.register()
	s.depthRegister = s.register()
	s.receiveInputs(r)
	function.Params = s.program.Registers

	results := s.registers(r.outputWidth())
	function.Results = []ir.Reg{s.fuel.Reg, s.heap.Reg}
	for _, register := range results {
		function.Results = append(function.Results, register.Reg)
	}
	leave := func(result *value) {
		s.assign(results, s.outputWords(r, result))
		s.leaveIf(alwaysHolds, function.Code)
	}
	s.blockOf(s.gaveUp, func() {
		s.blockOf(s.needsRoom, func() {
			s.heapEnd = s.scratchEnd()
			s.decrement(s.depthRegister)
			s.giveUpIf(isNegative(s.depthRegister))
			s.spendFuel(ir.Constant(fuelPerCall))
			s.runRoutine(r, leave)
		})
		s.exitWith(ir.NeedsRoom)
	})
	if !s.goesOnAfterGivingUp() {
		s.exitWith(ir.GaveUp)
		return
	}
	hasGivenUp := s.copied(one) // it starts as 0, which it is on any other way out
	function.Results = append(function.Results, hasGivenUp.Reg)
}

// goesOnAfterGivingUp reports whether the program has more to do then, so that a routine must return, with one more
// result that says so.
func (l *lowering) goesOnAfterGivingUp() bool { return l.boxing != nil }

// runRoutine lowers the Python code of a routine. Like a return, leave does not come back.
func (s *scope) runRoutine(r *routine, leave func(result *value)) {
	switch {
	case r.definition.syntax.Yields:
		leave(s.collectYields())
	case r.definition.cached:
		s.memoised(r, leave)
	default:
		s.functionBody(leave)
	}
}

// blockOf lowers a block whose jumps need no values of variables, and reports whether its last line is reached.
func (l *lowering) blockOf(code *ir.Code, body func()) bool {
	l.emit(ir.Instr{Op: ir.Block, Body: code})
	return l.within(code, body)
}

// exitWith ends the whole program with a status.
func (l *lowering) exitWith(status int64) {
	l.store(zero, ir.StatusAt, ir.Constant(status))
	l.emit(ir.Instr{Op: ir.Exit})
}
