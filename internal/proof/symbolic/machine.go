// Package symbolic runs rules on a position whose numbers are unknown, and gives
// their meaning as statements in arithmetic.
//
// Both arms of an if run, each on its own path, and a loop over an unknown range
// runs once, for an unknown turn. Whatever it cannot do exactly it refuses, with the
// line. game.go is the way in; values.go and sequence.go hold what is computed.
package symbolic

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// path is what holds where some code runs: a step, and the path before it. The nil path always holds.
type path struct {
	holds *arith.Cond
	// The step may enter a loop, at the turn on some track, or at any one of the heaps.
	loop   bool
	track  int
	before *path
}

// anyHeap is the track of a loop over a list of unknown length.
const anyHeap = -1

func (p *path) and(holds *arith.Cond) *path {
	if holds == arith.True || p.impossible() {
		return p
	}
	return &path{holds: holds, before: p}
}

func (p *path) impossible() bool { return p != nil && p.holds == arith.False }

func (p *path) passes(step *path) bool {
	for ; p != step && p != nil; p = p.before {
	}
	return p == step
}

// beyond gives the steps of a path that another does not share, in order.
func (p *path) beyond(other *path) (steps []*path) {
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
		if parts = append(parts, step.holds); step.loop {
			loops = append(loops, step.track)
		}
	}
	return arith.And(parts...), loops
}

// machine is one run.
type machine struct {
	module         *eval.Module
	effects        *effects.Account
	thread         *eval.Thread
	path           *path
	frame          *frame
	at             syntax.Node
	work           int
	lists          int // that have been made
	reads, changes []place
	made           map[string]arith.Term // so that what is computed twice is one term

	faults   []*arith.Cond // where Python would raise
	excluded []*arith.Cond // where an assert in start fails
	inStart  bool
	heap     *arith.Term // the one that is singled out of a list of unknown length
}

// frame is the variables of a call or a comprehension.
type frame struct {
	file      *syntax.File
	scope     *syntax.Scope
	variables map[string][]layer
	outer     *frame
	lookup    func(string) (eval.Value, bool) // for a name that no frame has
	depth     int

	returns []layer
	yields  *sequence
	loop    *loop
}

// layer is a value that was given on a path.
type layer struct {
	path  *path
	value value
}

// mostWork bounds the expressions that one run evaluates.
const mostWork = 200_000

// once gives the term that was made before for an operation on another, or else makes it.
func (m *machine) once(operation string, of arith.Term, make func() arith.Term) arith.Term {
	key := operation + " " + of.Key()
	if _, found := m.made[key]; !found {
		m.made[key] = make()
	}
	return m.made[key]
}

// refuse ends the run. The cause completes "a proof cannot follow".
func (m *machine) refuse(format string, args ...any) {
	err := diag.Inputf("a proof cannot follow %s", fmt.Sprintf(format, args...))
	if m.frame != nil && m.at != nil {
		err.At(m.frame.file.Place(m.at))
	}
	automaton.Fail(err)
}

// whenever gives the positions at which the present path is taken, with something more holding, at some turn of its loops.
func (m *machine) whenever(holds *arith.Cond) *arith.Cond {
	taken, loops := condition(m.path.beyond(nil))
	return arith.Exists(arith.And(taken, holds), slices.DeleteFunc(loops, func(track int) bool { return track == anyHeap })...)
}

// failIf notes where Python would raise. What is computed there does not matter, since a proof must rule those positions out.
func (m *machine) failIf(holds *arith.Cond) { m.faults = append(m.faults, m.whenever(holds)) }

// under evaluates where something holds. It gives nil if that is nowhere.
func (m *machine) under(holds *arith.Cond, work func() value) value {
	before := m.path
	defer func() { m.path = before }()
	if m.path = before.and(holds); m.path.impossible() {
		return nil
	}
	return work()
}

// latest gives the value of the last layer whose path holds, and where that is known: what a loop leaves is not.
func (m *machine) latest(layers []layer) (v value, given *arith.Cond) {
	if len(layers) == 0 {
		return nil, arith.False
	}
	last := layers[len(layers)-1]
	holds, loops := condition(last.path.beyond(m.path))
	if _, carried := last.value.(carried); carried || loops != nil {
		return nil, arith.False
	} else if holds == arith.True {
		return last.value, holds
	}
	v, given = m.latest(layers[:len(layers)-1])
	return m.merge(holds, last.value, v), arith.Or(holds, given)
}

func (m *machine) read(name string) value {
	f := m.frame
	for ; f.variables[name] == nil && f.outer != nil; f = f.outer {
		if f.scope != nil && f.scope.Owner(name) == f.scope {
			m.refuse("%s, which has no value here", name)
		}
	}
	if layers := f.variables[name]; layers != nil {
		m.reads = append(m.reads, place{frame: f, name: name})
		v, given := m.latest(layers)
		if given == arith.False {
			m.refuse("%s, which one turn of a loop leaves for another, or for what comes after", name)
		}
		m.failIf(arith.Not(given))
		return v
	}
	v, found := f.lookup(name)
	if !found || f.scope != nil && f.scope.Owner(name) == f.scope {
		m.refuse("%s, which has no value here", name)
	}
	return m.shared(v)
}

func (m *machine) write(name string, v value) {
	m.changes = append(m.changes, place{frame: m.frame, name: name})
	m.frame.variables[name] = append(m.frame.variables[name], layer{m.path, m.keep(v)})
}
