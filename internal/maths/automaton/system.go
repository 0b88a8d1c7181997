package automaton

import (
	"fmt"
	"math/big"
	"slices"
)

// System is a way to write numbers as digits. Each number is written greedily, from its highest place down.
type System struct {
	Radix int `json:"radix"`
	// Recurrent makes each place worth Radix times the one below plus the one below that:
	// 1, 2, 3, 5 for Radix 1, and 1, 2, 5, 12 for Radix 2. The digits then go up to Radix itself, and a digit Radix
	// is followed by 0. Without Recurrent, the system is the ordinary one with base Radix.
	Recurrent bool `json:"recurrent,omitempty"`
}

// The usual systems.
var (
	Binary    = System{Radix: 2}
	Fibonacci = System{Radix: 1, Recurrent: true}
	Pell      = System{Radix: 2, Recurrent: true}
)

// MostRadix bounds a system's radix.
const MostRadix = 32

// IsValid reports whether the system can write every number.
func (s System) IsValid() bool {
	return s.Digits() >= 2 && s.Radix >= 1 && s.Radix <= MostRadix
}

// String gives the name by which messages know the system.
func (s System) String() string {
	switch {
	case s == Binary:
		return "binary"
	case s == Fibonacci:
		return "Fibonacci"
	case s == Pell:
		return "Pell"
	case s.Recurrent:
		return fmt.Sprintf("Ostrowski (%d)", s.Radix)
	}
	return fmt.Sprint("base ", s.Radix)
}

// Digits gives how many different digits there are.
func (s System) Digits() int {
	if s.Recurrent {
		return s.Radix + 1
	}
	return s.Radix
}

// partial is the worth of some leading digits, when it is not yet known how many will follow. They are worth units
// times the place of the last of them, plus below times the place under that. Only a recurrent system needs below.
type partial struct{ units, below int64 }

// push gives the worth after one more digit. What was a unit is now Radix units and, in a recurrent system, one of
// the place below. What was the place below is now the unit.
func (s System) push(p partial, digit int64) partial {
	units := int64(s.Radix)*p.units + digit
	if s.Recurrent {
		return partial{units: units + p.below, below: p.units}
	}
	return partial{units: units}
}

// final gives the worth once the last digit has come, when a unit is worth 1. The place below that is worth 1 in
// Fibonacci's system, whose places go on downward as 3, 2, 1, 1. In all others it is worth 0, as in 5, 2, 1, 0.
func (s System) final(p partial) int64 {
	if s == Fibonacci {
		return p.units + p.below
	}
	return p.units
}

// Place gives what a digit 1 is worth with so many digits after it.
// That is also how many numbers have at most so many digits.
func (s System) Place(after int) int64 {
	p := partial{units: 1}
	for range after {
		p = s.push(p, 0)
	}
	return s.final(p)
}

// Value reads digits, the most significant first. It does what push and final do, with no bound on the size.
func (s System) Value(digits []int) *big.Int {
	units, below := new(big.Int), new(big.Int)
	for _, digit := range digits {
		next := new(big.Int).Mul(units, big.NewInt(int64(s.Radix)))
		next.Add(next, big.NewInt(int64(digit)))
		if s.Recurrent {
			next.Add(next, below)
			below = units
		}
		units = next
	}
	if s == Fibonacci {
		units.Add(units, below)
	}
	return units
}

// Word writes numbers from 0 to 2^56 side by side, as symbols, with no leading zeros.
func (s System) Word(numbers ...int64) []int {
	largest := int64(0)
	for _, n := range numbers {
		largest = max(largest, n)
	}
	var places []int64
	for p := (partial{units: 1}); s.final(p) <= largest; p = s.push(p, 0) {
		places = append(places, s.final(p))
	}

	var word []int
	unwritten := slices.Clone(numbers)
	for _, place := range slices.Backward(places) {
		symbol := 0
		for i, n := range slices.Backward(unwritten) {
			symbol = symbol*s.Digits() + int(n/place)
			unwritten[i] = n % place
		}
		word = append(word, symbol)
	}
	return word
}

// Digit gives the digit that a symbol has for the track at an index.
func (s System) Digit(symbol, index int) int {
	for range index {
		symbol /= s.Digits()
	}
	return symbol % s.Digits()
}
