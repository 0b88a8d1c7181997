package automaton

import (
	"context"
	"errors"
)

// Engine makes automata in one system of digits. Any of its methods may give up, when an automaton grows too large or
// the context ends. They do so with Fail, so they are for use within Try.
type Engine struct {
	System
	ctx        context.Context
	wellFormed map[int]*DFA // what All has made, by the count of tracks
}

// NewEngine makes an engine that works until its context ends.
func NewEngine(ctx context.Context, system System) *Engine {
	return &Engine{System: system, ctx: ctx, wellFormed: map[int]*DFA{}}
}

// SetContext sets the context that bounds later work.
func (e *Engine) SetContext(ctx context.Context) { e.ctx = ctx }

// ErrTooLarge is the error of an automaton with too many transitions.
var ErrTooLarge = errors.New("the automata grow too large")

const (
	mostTransitions = 1 << 24 // of one automaton
	mostSymbols     = 1 << 15 // so no automaton has more than 15 tracks

	statesPerContextCheck = 32
)

// failure is what Fail panics with.
type failure struct{ error }

// Fail ends the work within the innermost Try, which then returns err. Nearly every step of a proof can give up, and
// none can recover. This way no step has an error to pass on, and none can lose one.
func Fail(err error) { panic(failure{err}) }

// Try runs work. If that calls Fail, it returns the error. Any other panic goes on.
func Try(work func()) (err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case failure:
			err = fault.error
		default:
			panic(fault)
		}
	}()
	work()
	return nil
}

func (e *Engine) checkContext() {
	if err := e.ctx.Err(); err != nil {
		Fail(err)
	}
}

// Symbols gives how many symbols an automaton with so many tracks has.
func (e *Engine) Symbols(tracks int) int {
	count := 1
	for range tracks {
		count *= e.Digits()
		if count > mostSymbols {
			Fail(ErrTooLarge)
		}
	}
	return count
}

// addState adds a state to an automaton under construction, and gives its number. Its transitions come later.
func (e *Engine) addState(a *DFA, accept bool, symbols int) int32 {
	state := a.States()
	a.Accept = append(a.Accept, accept)
	if a.States()*symbols > mostTransitions {
		Fail(ErrTooLarge)
	}
	if state%statesPerContextCheck == 0 {
		e.checkContext()
	}
	return int32(state)
}
