package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// callGuesses are the guesses about calls and classes.
type callGuesses struct {
	recursive      map[*syntax.Scope]bool // the functions that are routines, since they call themselves
	shared         map[*syntax.Scope]bool // those that are routines since they are large
	hasCostlyBase  map[*syntax.Scope]bool // see callUnlessBaseCase
	changesCopies  map[*syntax.Scope]bool // see handOver
	routineChanges []routineChange
	catches        bool // some except clause has been lowered
	hasLastingMemo bool
	handMemos      map[*syntax.Scope]*handMemo // nil for a function that has none

	classes  map[*eval.Type]*class
	choices  map[string]*class // see choiceOf
	numbered []eval.Value      // the constants that are in those
	holdable *shape.Classes    // see holdableClasses

	cautions
}

// cautions turn off what makes most rules quicker, but has some refused that would otherwise be lowered.
type cautions struct {
	inlinesRecursion bool // see checkRecursion
	catchesNothing   bool // every error gives up, so no except clause is lowered
}

func newCallGuesses() callGuesses {
	return callGuesses{
		changesCopies: map[*syntax.Scope]bool{},
		hasCostlyBase: map[*syntax.Scope]bool{},
		recursive:     map[*syntax.Scope]bool{},
		shared:        map[*syntax.Scope]bool{},
		handMemos:     map[*syntax.Scope]*handMemo{},
		classes:       map[*eval.Type]*class{},
		choices:       map[string]*class{},
	}
}

// moreCautious gives the cautions with which to try again after a refusal, if there are any that could help.
func (g *callGuesses) moreCautious() (c cautions, found bool) {
	c = g.cautions
	switch {
	case g.catches:
		c.catchesNothing = true
	case len(g.recursive) > 0:
		c.inlinesRecursion = true
	}
	return c, c != g.cautions
}

// callState is what a pass knows about the calls that it is lowering.
type callState struct {
	routines      []*routine
	openRoutines  []*routine // those whose bodies are being lowered, the outermost first
	depthRegister ir.Operand // in a routine, how many more calls may be nested
	unseenFrom    ir.Operand // see handOver; a constant where it is not kept
	inlined       map[*syntax.Scope]inlining

	changeLog    []change
	pins         []pin
	changedEarly []place // see loopAfterChanges

	undressed map[*value]*value // the plain value that each was made of, as the position was read
}

func newCallState() callState {
	return callState{inlined: map[*syntax.Scope]inlining{}, undressed: map[*value]*value{}}
}
