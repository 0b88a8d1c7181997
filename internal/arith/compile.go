package arith

import (
	"context"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/automaton"
	"github.com/grundy-dev/grundy/internal/numbers"
)

// Compiler turns statements into automata, and remembers them. It is for use within automaton.Try.
type Compiler struct {
	*automaton.Engine
	done        map[*Cond]*automaton.DFA
	comparisons map[string]*automaton.DFA
}

// NewCompiler makes one for a system.
func NewCompiler(ctx context.Context, system automaton.System) *Compiler {
	return &Compiler{automaton.NewEngine(ctx, system), map[*Cond]*automaton.DFA{}, map[string]*automaton.DFA{}}
}

// WrongDigits is the error of a statement that only another system can read.
type WrongDigits struct{ Needs automaton.System }

func (w WrongDigits) Error() string {
	return fmt.Sprintf("this takes %v digits, and the rest takes others", w.Needs)
}

func (c *Compiler) need(system automaton.System) {
	if c.System != system {
		automaton.Fail(WrongDigits{system})
	}
}

// Compile gives the automaton of a statement. Tracks on which the statement does not depend may be left out.
func (c *Compiler) Compile(cond *Cond) *automaton.DFA {
	a := c.done[cond]
	if a != nil {
		return a
	}
	switch cond.kind {
	case all, exists, member:
		parts, bound := c.conjuncts(cond, true)
		a = c.Join(parts, bound...)
	case some:
		a = automaton.Constant(false)
		for _, p := range cond.parts {
			a = c.Or(a, c.Compile(p))
		}
	case opposite:
		a = c.Not(c.Compile(cond.parts[0]))
	case later:
		a = c.Compile(cond.parts[0])
	default:
		a = c.comparison(cond.terms[0], cond.kind == zero)
	}
	c.done[cond] = a
	return a
}

// Possible reports whether some numbers satisfy a statement.
func (c *Compiler) Possible(cond *Cond) bool {
	parts, bound := c.conjuncts(cond, true)
	for _, a := range parts {
		bound = append(bound, a.Tracks...)
	}
	return !c.Join(parts, slices.Compact(slices.Sorted(slices.Values(bound)))...).IsEmpty()
}

// conjuncts takes a statement apart into automata that must all accept, and tracks to drop. Only the outermost quantifier is opened, since an inner one may reuse a track.
func (c *Compiler) conjuncts(cond *Cond, outermost bool) (parts []*automaton.DFA, bound []int) {
	switch {
	case cond.kind == exists && outermost:
		parts, bound = c.conjuncts(cond.parts[0], false)
		return parts, slices.Concat(bound, cond.tracks)
	case cond.kind == all || cond.kind == later:
		for _, p := range cond.parts {
			more, tracks := c.conjuncts(p, false)
			if parts, bound = append(parts, more...), append(bound, tracks...); slices.ContainsFunc(more, (*automaton.DFA).IsEmpty) {
				break
			}
		}
		return parts, bound
	case cond.kind == member:
		if cond.system != nil {
			c.need(*cond.system)
		}
		return c.membership(cond.set(c.Engine), cond.terms...)
	}
	return []*automaton.DFA{c.Compile(cond)}, nil
}

// membership puts each term that is not a plain variable on a track of its own.
func (c *Compiler) membership(set *automaton.DFA, terms ...Term) (parts []*automaton.DFA, bound []int) {
	names := make([]int, len(terms))
	for i, t := range terms {
		if len(t.parts) == 1 && t.constant == 0 && t.parts[0].weight == 1 && t.parts[0].function == variable {
			names[i] = t.parts[0].track
			continue
		}
		names[i] = Fresh()
		parts, bound = append(parts, c.comparison(t.Minus(Variable(names[i])), true)), append(bound, names[i])
	}
	return append(parts, c.On(set, names...)), bound
}

// comparison gives the automaton of t == 0 or t <= 0. It takes the functions out of t one by one, the latest first.
func (c *Compiler) comparison(t Term, equal bool) *automaton.DFA {
	at := -1
	for i, p := range t.parts {
		if p.function != variable {
			at = i
		}
	}
	if at < 0 {
		return c.linear(t, equal)
	}
	key := fmt.Sprint(equal, t.Key())
	if a := c.comparisons[key]; a != nil {
		return a
	}
	p, own := t.parts[at], Fresh()
	v, rest := Variable(own), Term{slices.Delete(slices.Clone(t.parts), at, at+1), t.constant}
	with := func(value Term) *Cond {
		if equal {
			return Equal(rest.Plus(value.Times(p.weight)), Term{})
		}
		return AtMost(rest.Plus(value.Times(p.weight)), Term{})
	}
	related := func(set *automaton.DFA, terms ...Term) *Cond {
		return Exists(And(In(set, append(terms, v)...), with(v)), own)
	}
	var cond *Cond
	switch p.function {
	case choice:
		cond = Or(And(p.test, with(p.a)), And(Not(p.test), with(p.b)))
	case quotient:
		is := func(q Term) *Cond {
			return Exists(And(AtMost(q.Times(p.by), p.a), Less(p.a, q.Shift(1).Times(p.by)), with(q)), own)
		}
		if cond = is(v); p.low < 0 {
			cond = Or(cond, is(v.Times(-1)))
		}
	case bitwise:
		c.need(automaton.Binary)
		cond = related(c.Digitwise(func(a, b int) int { return int(p.by) >> (2*a + b) & 1 }), p.a, p.b)
	case lowest:
		c.need(automaton.Binary)
		cond = related(c.LowestBit(), p.a)
	case metallic:
		// With these digits, putting a 0 after n - 1 gives n times the root, rounded down, less the radix.
		c.need(automaton.System{Radix: int(p.by), Recurrent: true})
		cond = Or(And(Equal(p.a, Term{}), with(Term{})), Exists(And(In(c.Shifted(), p.a.Shift(-1), v), with(v.Shift(p.by))), own))
	}
	c.comparisons[key] = c.Compile(cond)
	return c.comparisons[key]
}

func (c *Compiler) linear(t Term, equal bool) *automaton.DFA {
	var weights []int64
	var tracks []int
	common := int64(0)
	for _, p := range t.parts {
		weights, tracks, common = append(weights, p.weight), append(tracks, p.track), numbers.Gcd(common, p.weight)
	}
	if common == 0 {
		return automaton.Constant(t.constant == 0 || t.constant < 0 && !equal)
	} else if equal && t.constant%common != 0 {
		return automaton.Constant(false)
	}
	for i := range weights {
		if weights[i] /= common; max(weights[i], -weights[i]) > automaton.MostCoefficient {
			automaton.Fail(ErrTooLarge)
		}
	}
	below, _ := DivMod(Number(-t.constant), common)
	key := fmt.Sprint(weights, below.constant, equal)
	if c.comparisons[key] == nil {
		c.comparisons[key] = c.Linear(weights, -below.constant, equal)
	}
	return c.On(c.comparisons[key], tracks...)
}
