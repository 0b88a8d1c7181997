package automaton

import "slices"

// MostCoefficient bounds the weights of a linear constraint. Its constant is below 2^56.
const MostCoefficient = 1 << 12

// smallConstant is the largest constant that is kept in the states, of which it takes about as many as its size.
const smallConstant = 48

// Linear accepts the tuples whose weighted sum, plus a constant, is 0 or, without equal, at most 0.
// Its tracks are numbered from 0, one for each weight.
func (e *Engine) Linear(weights []int64, constant int64, equal bool) *DFA {
	size := max(constant, -constant)
	if size <= smallConstant {
		c := e.newConstraint(weights, constant, equal)
		return Explore(e, len(weights), sumSoFar{}, c.step, c.accepts)
	}
	// A large constant goes on a track of its own, where it takes only as many states as it has digits.
	track := len(weights)
	sign := constant / size
	holdsSize := e.On(e.Exactly(size), track)
	withTrack := e.Linear(append(slices.Clip(weights), sign), 0, equal)
	return e.Exists(e.And(withTrack, holdsSize), track)
}

// constraint is a linear constraint with a small constant, as an automaton follows it.
//
// The automaton keeps the weighted sum of the digits that it has read, as a partial. Say that the last of those digits
// has the place P, and that the place below is Q. On each track, the digits still to come are worth from 0 to less
// than P. So, since P is at least 1, the total with the constant lies between
//
//	P * (units + below*Q/P - mostFall)   and   P * (units + below*Q/P + mostRise).
//
// Once the first of these is above 0, or the second below 0, no later digit can change the answer, and the sum is
// forgotten. That keeps the states finite. How many digits will come is not known, and so neither is Q/P. But it lies
// between two fractions, and the bounds are linear in it, so it is enough to try those two.
type constraint struct {
	system   System
	constant int64
	equal    bool
	sums     []int64 // by symbol, the weighted sum of its digits

	mostRise int64 // the sum of the positive weights, with the constant if that is positive
	mostFall int64 // likewise for the negative ones, without the sign
	ratios   [2]fraction
}

type fraction struct{ numerator, denominator int64 }

// sumSoFar is a state of a constraint's automaton.
type sumSoFar struct {
	partial // zero once there is a verdict
	verdict verdict
}

type verdict int

const (
	undecided verdict = iota
	holds
	fails
)

func (e *Engine) newConstraint(weights []int64, constant int64, equal bool) *constraint {
	c := &constraint{system: e.System, constant: constant, equal: equal, sums: digitSums(e, weights)}
	c.mostRise = max(constant, 0)
	c.mostFall = max(-constant, 0)
	for _, weight := range weights {
		c.mostRise += max(weight, 0)
		c.mostFall += max(-weight, 0)
	}
	// A place is at least Radix times the one below. In Fibonacci's system it is also at most twice that one.
	c.ratios = [2]fraction{{0, 1}, {1, int64(e.Radix)}}
	if e.System == Fibonacci {
		c.ratios[0] = fraction{1, 2}
	}
	return c
}

func (c *constraint) step(s sumSoFar, symbol int) sumSoFar {
	if s.verdict != undecided {
		return s
	}
	sum := c.system.push(s.partial, c.sums[symbol])
	endsPositive, endsNegative := true, true
	for _, ratio := range c.ratios {
		// Both sides are multiplied by the denominator, so as to stay whole.
		worth := sum.units*ratio.denominator + sum.below*ratio.numerator
		endsPositive = endsPositive && worth > c.mostFall*ratio.denominator
		endsNegative = endsNegative && worth < -c.mostRise*ratio.denominator
	}
	switch {
	case endsPositive, endsNegative && c.equal:
		return sumSoFar{verdict: fails}
	case endsNegative:
		return sumSoFar{verdict: holds}
	}
	return sumSoFar{partial: sum}
}

func (c *constraint) accepts(s sumSoFar) bool {
	if s.verdict != undecided {
		return s.verdict == holds
	}
	total := c.system.final(s.partial) + c.constant
	if c.equal {
		return total == 0
	}
	return total <= 0
}
