package automaton

import "math/big"

// The automata of this file are on tracks from 0.

// Exactly accepts one number. A state is how many of its digits have been read, or noState after a wrong one.
func (e *Engine) Exactly(n int64) *DFA { return e.ExactlyLong(big.NewInt(n)) }

// ExactlyLong is Exactly for a number of any size.
func (e *Engine) ExactlyLong(n *big.Int) *DFA {
	word := e.LongWord(n)
	step := func(read, digit int) int {
		switch {
		case read == 0 && digit == 0: // a leading zero
			return 0
		case read == noState || read == len(word) || word[read] != digit:
			return noState
		}
		return read + 1
	}
	return Explore(e, 1, 0, step, func(read int) bool { return read == len(word) })
}

// Digitwise accepts three numbers if each digit of the third is f of the digits of the other two.
// Leading zeros must make no difference, so f(0, 0) must be 0.
func (e *Engine) Digitwise(f func(a, b int) int) *DFA {
	step := func(agrees bool, symbol int) bool {
		return agrees && f(e.Digit(symbol, 0), e.Digit(symbol, 1)) == e.Digit(symbol, 2)
	}
	return Explore(e, 3, true, step, func(agrees bool) bool { return agrees })
}

// LowestBit accepts a binary number and its lowest set bit, which for 0 is 0.
// The second number has just one 1. The first has a 1 in that place too, and none after it:
//
//	number        0 1 0 1 1 0 0
//	lowest bit    0 0 0 0 1 0 0
func (e *Engine) LowestBit() *DFA {
	type state int
	const (
		allZero   state = iota // neither number has had a 1
		beforeBit              // only the first has
		afterBit               // both have
		wrong
	)
	step := func(s state, symbol int) state {
		inNumber, inBit := e.Digit(symbol, 0) == 1, e.Digit(symbol, 1) == 1
		switch {
		case !inNumber && !inBit:
			return s
		case s == wrong || s == afterBit || !inNumber:
			return wrong
		case inBit:
			return afterBit
		}
		return beforeBit
	}
	return Explore(e, 2, allZero, step, func(s state) bool { return s == allZero || s == afterBit })
}

// Shifted accepts a number, and the one whose digits are the same with a 0 after them. So each digit of the second
// comes one step later in the first. A state is the digit that is due there, or noState after a wrong one.
func (e *Engine) Shifted() *DFA {
	step := func(due, symbol int) int {
		if due != e.Digit(symbol, 0) {
			return noState
		}
		return e.Digit(symbol, 1)
	}
	return Explore(e, 2, 0, step, func(due int) bool { return due == 0 })
}

// mostTally bounds the limit of Tally.
const mostTally = 1<<12 - 1

// Tally accepts a number if wanted holds of the sum of its digits or, with length, of their count.
// A tally past limit is lowered by cycle, so wanted must repeat with that period from limit + 1 - cycle on.
func (e *Engine) Tally(length bool, limit, cycle int, wanted func(int) bool) *DFA {
	if limit < 0 || limit > mostTally {
		Fail(ErrTooLarge)
	}
	type state struct {
		tally int
		begun bool // the leading zeros are over
	}
	step := func(s state, digit int) state {
		s.begun = s.begun || digit != 0
		if length && s.begun {
			s.tally++
		} else {
			s.tally += digit
		}
		for s.tally > limit {
			s.tally -= cycle
		}
		return s
	}
	return Explore(e, 1, state{}, step, func(s state) bool { return wanted(s.tally) })
}
