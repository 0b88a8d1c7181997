package arith

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
)

// comparisonKey names a comparison that holds a function.
type comparisonKey struct {
	term  string
	equal bool
}

// comparison gives the automaton of t == 0 or, without equal, of t <= 0.
//
// If t holds functions, it takes out the one that was made last, and compiles a statement that means the same and has
// only that function's arguments in its place. So, step by step, all comparisons become linear.
func (c *Compiler) comparison(t Term, equal bool) *automaton.DFA {
	at := t.lastFunction()
	if at < 0 {
		return c.linear(t, equal)
	}
	key := comparisonKey{term: t.Key(), equal: equal}
	if a := c.comparisons[key]; a != nil {
		return a
	}
	p := t.parts[at]
	others := Term{parts: slices.Delete(slices.Clone(t.parts), at, at+1), constant: t.constant}
	holdsWith := func(value Term) *Cond {
		total := others.Plus(value.Times(p.weight))
		if equal {
			return Equal(total, Term{})
		}
		return AtMost(total, Term{})
	}
	a := c.Compile(c.ofValue(p.atom, holdsWith))
	c.comparisons[key] = a
	return a
}

// lastFunction gives the index of the last part that is not a variable, or -1.
func (t Term) lastFunction() int {
	for i, p := range slices.Backward(t.parts) {
		if p.function != variable {
			return i
		}
	}
	return -1
}

// ofValue says that something holds of the value of a function, without using the function itself. Most cases say
// "there is a v that is the function's value, and it holds of v". That means the same, since there is just one such v.
func (c *Compiler) ofValue(f *atom, holds func(value Term) *Cond) *Cond {
	track := Fresh()
	v := Variable(track)
	someV := func(isValue *Cond, value Term) *Cond { return Exists(And(isValue, holds(value)), track) }

	switch f.function {
	case choice:
		return Or(And(f.test, holds(f.a)), And(Not(f.test), holds(f.b)))

	case quotient:
		cond := someV(isQuotient(v, f.a, f.by), v)
		if f.low < 0 { // a track holds no negative number, so a negative quotient is -v
			negative := v.Times(-1)
			cond = Or(cond, someV(isQuotient(negative, f.a, f.by), negative))
		}
		return cond

	case bitwise:
		c.requireSystem(automaton.Binary)
		truthTable := func(a, b int) int { return (int(f.by) >> (2*a + b)) & 1 }
		return someV(In(c.Digitwise(truthTable), f.a, f.b, v), v)

	case literal:
		return someV(In(c.ExactlyLong(f.long), v), v)

	case lowest:
		c.requireSystem(automaton.Binary)
		return someV(In(c.LowestBit(), f.a, v), v)

	case metallic:
		// Let x be the root, and write numbers in the recurrent system of the same radix. Each place is then very
		// nearly x times the one below, and the errors alternate in sign and shrink. Their sum is so small that, for
		// n >= 1, floor(x * n) is the radix plus what the digits of n - 1 are worth with a 0 after them.
		c.requireSystem(automaton.System{Radix: int(f.by), Recurrent: true})
		atZero := And(Equal(f.a, Term{}), holds(Term{}))
		fromOne := someV(In(c.Shifted(), f.a.Shift(-1), v), v.Shift(f.by))
		return Or(atZero, fromOne)
	}
	panic(fmt.Sprint("arith: no meaning for function ", f.function))
}

// isQuotient says that q is t // by, for a positive by: q * by <= t < (q + 1) * by.
func isQuotient(q, t Term, by int64) *Cond {
	return And(AtMost(q.Times(by), t), Less(t, q.Shift(1).Times(by)))
}

// constraintKey names a linear constraint, whatever its tracks.
type constraintKey struct {
	weights string
	limit   int64
	equal   bool
}

// linear is comparison, for a term whose atoms are all variables. The states of the automaton grow with the weights,
// so it first divides those by their greatest common divisor.
func (c *Compiler) linear(t Term, equal bool) *automaton.DFA {
	if n, isConstant := t.Constant(); isConstant {
		return automaton.Constant(n == 0 || n < 0 && !equal)
	}
	divisor := int64(0)
	for _, p := range t.parts {
		divisor = numbers.Gcd(divisor, p.weight)
	}
	if equal && t.constant%divisor != 0 {
		return automaton.Constant(false)
	}

	var weights []int64
	var tracks []int
	for _, p := range t.parts {
		weight := p.weight / divisor
		if max(weight, -weight) > automaton.MostCoefficient {
			automaton.Fail(ErrTooLarge)
		}
		weights = append(weights, weight)
		tracks = append(tracks, p.track)
	}
	// The weighted sum is an int. So it is at most -constant / divisor exactly when it is at most that, rounded down.
	rounded, _ := DivMod(Number(-t.constant), divisor)
	limit := rounded.constant

	key := constraintKey{weights: fmt.Sprint(weights), limit: limit, equal: equal}
	if c.constraints[key] == nil {
		c.constraints[key] = c.Linear(weights, -limit, equal)
	}
	return c.On(c.constraints[key], tracks...)
}
