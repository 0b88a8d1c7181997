package automaton

import (
	"math/big"
	"slices"
	"strings"
)

// LongWord is Word for natural numbers of any size.
func (s System) LongWord(numbers ...*big.Int) []int {
	var backwards []int // the last symbol first, so that a longer number only adds to the end
	weight := 1         // what a digit 1 of the present number adds to a symbol
	for _, n := range numbers {
		digits := s.digitsOf(n)
		slices.Reverse(digits)
		for place, digit := range digits {
			if place == len(backwards) {
				backwards = append(backwards, 0)
			}
			backwards[place] += digit * weight
		}
		weight *= s.Digits()
	}
	slices.Reverse(backwards)
	return backwards
}

// digitsOf writes a number, with its most significant digit first and no leading zeros.
func (s System) digitsOf(n *big.Int) (digits []int) {
	if n.Sign() == 0 {
		return nil
	}
	if s.Recurrent {
		return s.recurrentDigitsOf(n)
	}
	const letters = "0123456789abcdefghijklmnopqrstuvwxyz" // as package big writes digits
	for _, letter := range n.Text(s.Radix) {
		digits = append(digits, strings.IndexRune(letters, letter))
	}
	return digits
}

// recurrentDigitsOf climbs to the first place above a number, and then comes down again. Any two neighbouring places
// give the next one in either direction, so the others need not be kept.
func (s System) recurrentDigitsOf(n *big.Int) []int {
	radix := big.NewInt(int64(s.Radix))
	place, below := big.NewInt(1), big.NewInt(s.final(partial{below: 1}))
	length := 0
	for ; place.Cmp(n) <= 0; length++ {
		above := new(big.Int).Mul(place, radix)
		place, below = above.Add(above, below), place
	}
	digits := make([]int, length)
	unwritten := new(big.Int).Set(n)
	for i := range digits {
		lower := new(big.Int).Mul(below, radix)
		place, below = below, lower.Sub(place, lower)
		for ; unwritten.Cmp(place) >= 0; digits[i]++ {
			unwritten.Sub(unwritten, place)
		}
	}
	return digits
}

// Complete gives a number for the last track with which an automaton accepts some numbers on the others.
// It gives nil if there is none.
func (s System) Complete(a *DFA, numbers ...*big.Int) *big.Int {
	word := s.LongWord(numbers...)
	// The last number may be longer than the others, but need not be so by more digits than there are states.
	for zeros := 1; ; zeros *= 2 {
		if digits, found := s.lastDigits(a, append(make([]int, zeros), word...)); found {
			return s.Value(digits)
		}
		if zeros > a.States() {
			return nil
		}
	}
}

// lastDigits finds digits for the last track with which a word on the other tracks is accepted.
func (s System) lastDigits(a *DFA, word []int) (digits []int, found bool) {
	type arrival struct {
		state    int32
		previous int // the index of the arrival one symbol earlier
		digit    int
	}
	weight := a.symbols() / s.Digits()
	arrivals := []arrival{{}}
	reachedAfter := make([]int, a.States()) // the length of the longest prefix that has led to each state
	latest := 0                             // where the arrivals after the latest symbol begin
	for read, symbol := range word {
		end := len(arrivals)
		for from := latest; from < end; from++ {
			for digit := range s.Digits() {
				to := a.step(arrivals[from].state, symbol+digit*weight)
				if reachedAfter[to] <= read {
					reachedAfter[to] = read + 1
					arrivals = append(arrivals, arrival{to, from, digit})
				}
			}
		}
		latest = end
	}
	accepted := slices.IndexFunc(arrivals[latest:], func(last arrival) bool { return a.Accept[last.state] })
	if accepted < 0 {
		return nil, false
	}
	for at := latest + accepted; at > 0; at = arrivals[at].previous {
		digits = append(digits, arrivals[at].digit)
	}
	slices.Reverse(digits)
	return digits, true
}
