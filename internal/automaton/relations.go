package automaton

import (
	"math/bits"
	"slices"
)

// The automata here are on tracks from 0.

// MostCoefficient bounds the coefficients of a linear constraint. Its constant is below 2^56.
const MostCoefficient = 1 << 12

// smallConstant is the most that an automaton counts up to. A larger constant is spelled out on a track of its own.
const smallConstant = 48

// Linear accepts the tuples whose weighted sum, plus a constant, is 0 or, without equal, at most 0.
func (e *Engine) Linear(weights []int64, constant int64, equal bool) *DFA {
	if size := max(constant, -constant); size > smallConstant {
		spelled := e.On(e.Exactly(size), len(weights))
		return e.Exists(e.And(e.Linear(append(slices.Clip(weights), constant/size), 0, equal), spelled), len(weights))
	}
	sums, rise, fall := make([]int64, 1, e.Symbols(len(weights))), max(constant, 0), max(-constant, 0)
	for _, weight := range weights {
		for digit, count := int64(1), len(sums); digit < int64(e.Digits()); digit++ {
			for _, rest := range sums[:count] {
				sums = append(sums, rest+digit*weight)
			}
		}
		rise, fall = rise+max(weight, 0), fall+max(-weight, 0)
	}
	// The digits to come are worth less than one unit of the present place on each track. The place below is worth
	// between two shares of that: none and 1/Radix, or for Fibonacci's a half and all. Past those, the sign is settled.
	type state struct {
		partial
		settled int
	}
	shares := [2][2]int64{{0, 1}, {1, int64(e.Radix)}}
	if e.System == Fibonacci {
		shares[0] = [2]int64{1, 2}
	}
	return Explore(e, len(weights), state{}, func(s state, symbol int) state {
		if s.settled != 0 {
			return s
		}
		p, above, below := e.push(s.partial, sums[symbol]), true, true
		for _, share := range shares {
			worth := p.units*share[1] + p.below*share[0]
			above, below = above && worth > fall*share[1], below && worth < -rise*share[1]
		}
		if above || below && equal {
			return state{settled: 1}
		} else if below {
			return state{settled: -1}
		}
		return state{partial: p}
	}, func(s state) bool {
		total := e.final(s.partial) + constant
		return s.settled < 0 || s.settled == 0 && (total == 0 || total < 0 && !equal)
	})
}

// Exactly accepts one number.
func (e *Engine) Exactly(n int64) *DFA {
	word := e.Word(n)
	return Explore(e, 1, 0, func(read, digit int) int {
		if read == 0 && digit == 0 {
			return 0
		} else if read < 0 || read == len(word) || word[read] != digit {
			return -1
		}
		return read + 1
	}, func(read int) bool { return read == len(word) })
}

// Digitwise accepts three numbers if each digit of the last is a function of the others'.
func (e *Engine) Digitwise(f func(a, b int) int) *DFA {
	return Explore(e, 3, true, func(ok bool, symbol int) bool {
		return ok && f(e.Digit(symbol, 0), e.Digit(symbol, 1)) == e.Digit(symbol, 2)
	}, func(ok bool) bool { return ok })
}

// LowestBit accepts a binary number and its lowest set bit, which for 0 is 0.
func (e *Engine) LowestBit() *DFA {
	const zero, waiting, passed, failed = 0, 1, 2, 3
	steps := [4][4]int{zero: {zero, waiting, failed, passed}, waiting: {waiting, waiting, failed, passed}, passed: {passed, failed, failed, failed}, failed: {failed, failed, failed, failed}}
	return Explore(e, 2, zero, func(state, symbol int) int { return steps[state][symbol] }, func(state int) bool { return state == zero || state == passed })
}

// Shifted accepts a number, and the one whose digits are the same with a 0 after them.
func (e *Engine) Shifted() *DFA {
	return Explore(e, 2, 0, func(due, symbol int) int {
		if due != e.Digit(symbol, 0) {
			return -1
		}
		return e.Digit(symbol, 1)
	}, func(due int) bool { return due == 0 })
}

// Tally accepts a number by the sum of its digits or, with length, by their count.
// A tally past limit goes on from limit + 1 - cycle, so that wanted sees its remainder.
func (e *Engine) Tally(length bool, limit, cycle int, wanted func(int) bool) *DFA {
	if bits.Len(uint(limit)) > 12 {
		Fail(ErrTooLarge)
	}
	type state struct {
		tally int
		begun bool
	}
	return Explore(e, 1, state{}, func(s state, digit int) state {
		if s.begun = s.begun || digit != 0; length && s.begun {
			digit = 1
		}
		for s.tally += digit; s.tally > limit; {
			s.tally -= cycle
		}
		return s
	}, func(s state) bool { return wanted(s.tally) })
}
