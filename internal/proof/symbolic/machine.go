package symbolic

import (
	"context"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules"
)

// These bounds keep a run short. To pass one is a refusal.
const (
	mostWork  = 200_000 // expressions evaluated
	mostDepth = 24      // calls within one another, and so any recursion
	mostItems = 1000    // in a list
	mostCases = 64      // values of a term, or turns of a while loop, that are taken one by one
)

// machine is one run of some of the rules' functions.
type machine struct {
	module  *eval.Module
	thread  *eval.Thread // works out whatever does not depend on the position
	effects *effects.Account

	path  *path
	frame *frame
	at    syntax.Node // where a refusal points
	work  int         // counts towards mostWork

	// All that has been read and changed so far, in order, and the count of sequences made. See generators.go.
	reads     []place
	changes   []place
	sequences int

	terms map[string]arith.Term // see once

	faults   []*arith.Cond // where Python may raise an error
	excluded []exclusion   // one for each assert in start
	// skippedAssert says that one in start was not run, so that it is not known where that fails.
	skippedAssert bool
	inStart       bool
	heap          *arith.Term // the singled-out heap, if there is a list of any length

	reading *Reading // nil unless the run is one

	// These are for messages alone (sites.go).
	failures []Failure
	itemSite Site // where the item that was last visited was added
	moveSite Site // the same, for the present move
}

// run calls work on a new machine. An error that the evaluator raises becomes a refusal: it may lie on a path that
// Python never takes, so it shows nothing about the rules.
func run(ctx context.Context, file *rules.File, work func(*machine)) {
	module := file.Module()
	module.SetContext(ctx)
	m := &machine{module: module, effects: effects.NewAccount(module), terms: map[string]arith.Term{}}
	var refusal error
	raised := module.Try(func(thread *eval.Thread) {
		m.thread = thread
		refusal = automaton.Try(func() { work(m) })
	})
	switch {
	case ctx.Err() != nil:
		automaton.Fail(ctx.Err())
	case raised != nil:
		m.refuse("code that may raise an error: %s", diag.From(raised).Message)
	case refusal != nil:
		automaton.Fail(refusal)
	}
}

const refusalPrefix = "a proof cannot follow "

// cannotFollow makes the error of a refusal. The cause completes "a proof cannot follow".
func cannotFollow(cause string, args ...any) *diag.Error {
	return diag.Inputf(refusalPrefix+cause, args...)
}

// IsRefusal reports whether an error says that a proof cannot follow something.
func IsRefusal(err error) bool {
	return err != nil && strings.HasPrefix(diag.From(err).Message, refusalPrefix)
}

// refuse ends the run, and points at the code that was running. It does not return.
func (m *machine) refuse(cause string, args ...any) {
	err := cannotFollow(cause, args...)
	if m.frame != nil && m.at != nil {
		err.At(m.frame.file.Place(m.at))
	}
	automaton.Fail(err)
}

// failIf notes that Python raises an error where a condition holds on the present path. The run goes on, and what it
// computes for those positions does not matter, since a proof must rule them out.
func (m *machine) failIf(holds *arith.Cond) {
	if holds == arith.False {
		return
	}
	var fault *arith.Cond
	if m.reading != nil { // it leaves the loops' tracks free, so that they can be related to its unknowns
		fault = arith.And(m.since(nil), holds)
	} else {
		fault = m.whenever(holds)
	}
	m.faults = append(m.faults, fault)
	m.failures = append(m.failures, Failure{Holds: fault, Site: m.site()})
}

// once gives the term that an operation has made of an operand before, or else computes it.
// So x // 2, written twice, is one term, which can be seen to equal itself and takes one track.
func (m *machine) once(operation string, operand arith.Term, compute func() arith.Term) arith.Term {
	key := operation + " " + operand.Key()
	if _, found := m.terms[key]; !found {
		m.terms[key] = compute()
	}
	return m.terms[key]
}
