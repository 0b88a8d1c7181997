package arith

import (
	"context"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

// Compiler turns statements into automata in one system of digits, and remembers them.
type Compiler struct {
	*automaton.Engine
	compiled    map[*Cond]*automaton.DFA
	comparisons map[comparisonKey]*automaton.DFA
	constraints map[constraintKey]*automaton.DFA
}

// NewCompiler makes a compiler that works until its context ends.
func NewCompiler(ctx context.Context, system automaton.System) *Compiler {
	return &Compiler{
		Engine:      automaton.NewEngine(ctx, system),
		compiled:    map[*Cond]*automaton.DFA{},
		comparisons: map[comparisonKey]*automaton.DFA{},
		constraints: map[constraintKey]*automaton.DFA{},
	}
}

// WrongDigits is the error of a statement that only another system can read.
type WrongDigits struct{ Needs automaton.System }

func (w WrongDigits) Error() string {
	return fmt.Sprintf("this takes %v digits, and the rest takes others", w.Needs)
}

func (c *Compiler) requireSystem(system automaton.System) {
	if c.System != system {
		automaton.Fail(WrongDigits{Needs: system})
	}
}

// Compile gives the automaton that accepts the values of a statement's variables for which it is true.
// Tracks on which the statement does not depend may be left out.
func (c *Compiler) Compile(cond *Cond) *automaton.DFA {
	if a := c.compiled[cond]; a != nil {
		return a
	}
	var a *automaton.DFA
	switch cond.kind {
	case all, exists, member:
		j := c.takeApart(cond)
		a = c.Join(j.parts, j.bound...)
	case some:
		a = automaton.Constant(false)
		for _, p := range cond.parts {
			a = c.Or(a, c.Compile(p))
		}
	case opposite:
		a = c.Not(c.Compile(cond.parts[0]))
	case later:
		a = c.Compile(cond.parts[0])
	case zero, atMostZero:
		a = c.comparison(cond.terms[0], cond.kind == zero)
	}
	c.compiled[cond] = a
	return a
}

// Possible reports whether some values of its variables make a statement true. It binds every track, so that Join
// can drop them one by one, and need never make the automaton of the whole statement.
func (c *Compiler) Possible(cond *Cond) bool {
	j := c.takeApart(cond)
	tracks := j.bound
	for _, a := range j.parts {
		tracks = append(tracks, a.Tracks...)
	}
	slices.Sort(tracks)
	return !c.Join(j.parts, slices.Compact(tracks)...).IsEmpty()
}

// conjunction says that, for some numbers on the bound tracks, all the parts accept. It is what Engine.Join takes.
type conjunction struct {
	parts []*automaton.DFA
	bound []int
	empty bool // one of the parts accepts nothing, so there is no need to compile more
}

func (j *conjunction) add(a *automaton.DFA) {
	j.parts = append(j.parts, a)
	j.empty = j.empty || a.IsEmpty()
}

// takeApart writes a statement as a conjunction. It opens only an outermost "there is". One further in is compiled
// whole, since its tracks may mean something else in the other parts.
func (c *Compiler) takeApart(cond *Cond) conjunction {
	var j conjunction
	if cond.kind != exists {
		c.addConjuncts(&j, cond)
		return j
	}
	c.addConjuncts(&j, cond.parts[0])
	j.bound = append(j.bound, cond.tracks...)
	return j
}

func (c *Compiler) addConjuncts(j *conjunction, cond *Cond) {
	switch cond.kind {
	case all, later:
		for _, p := range cond.parts {
			c.addConjuncts(j, p)
			if j.empty {
				return
			}
		}
	case member:
		c.addMembership(j, cond)
	default:
		j.add(c.Compile(cond))
	}
}

// addMembership adds that a set accepts some terms. An automaton reads only tracks, so each term that is not a plain
// variable gets a fresh track that must equal it. No track can equal a negative term, and the statement is then false.
func (c *Compiler) addMembership(j *conjunction, cond *Cond) {
	if cond.system != nil {
		c.requireSystem(*cond.system)
	}
	set := cond.set(c.Engine)
	tracks := make([]int, len(cond.terms))
	for i, t := range cond.terms {
		track, isVariable := t.asVariable()
		if !isVariable {
			track = Fresh()
			j.add(c.comparison(t.Minus(Variable(track)), true))
			j.bound = append(j.bound, track)
		}
		tracks[i] = track
	}
	j.add(c.On(set, tracks...))
}
