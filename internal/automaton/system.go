package automaton

import (
	"fmt"
	"math/big"
	"slices"
)

// System is a way to write numbers as digits.
type System struct {
	Radix int `json:"radix"`
	// Recurrent makes each place worth Radix times the one below plus the one below that:
	// 1, 2, 3, 5 for Radix 1, and 1, 2, 5, 12 for Radix 2. A digit Radix is then followed by 0.
	Recurrent bool `json:"recurrent,omitempty"`
}

// The usual systems.
var (
	Binary    = System{2, false}
	Fibonacci = System{1, true}
	Pell      = System{2, true}
)

// MostRadix bounds a system's radix.
const MostRadix = 32

// IsValid reports whether the system can write every number.
func (s System) IsValid() bool { return s.Digits() >= 2 && s.Radix >= 1 && s.Radix <= MostRadix }

func (s System) String() string {
	if name := map[System]string{Binary: "binary", Fibonacci: "Fibonacci", Pell: "Pell"}[s]; name != "" {
		return name
	} else if s.Recurrent {
		return fmt.Sprintf("Ostrowski (%d)", s.Radix)
	}
	return fmt.Sprint("base ", s.Radix)
}

// Digits counts them.
func (s System) Digits() int {
	if s.Recurrent {
		return s.Radix + 1
	}
	return s.Radix
}

// partial is the worth of some leading digits: so many of the last one's place, and of the place below.
type partial struct{ units, below int64 }

func (s System) push(p partial, digit int64) partial {
	if s.Recurrent {
		return partial{int64(s.Radix)*p.units + p.below + digit, p.units}
	}
	return partial{int64(s.Radix)*p.units + digit, 0}
}

// final is the worth once the last digit has come. Only Fibonacci's has a place below the units, and that is worth 1.
func (s System) final(p partial) int64 {
	if s == Fibonacci {
		return p.units + p.below
	}
	return p.units
}

// Place gives what a digit is worth with so many after it. That is also how many numbers have at most so many digits.
func (s System) Place(after int) int64 {
	p := partial{units: 1}
	for range after {
		p = s.push(p, 0)
	}
	return s.final(p)
}

// Value reads digits, the most significant first.
func (s System) Value(digits []int) *big.Int {
	units, below := new(big.Int), new(big.Int)
	for _, digit := range digits {
		next := new(big.Int).Mul(units, big.NewInt(int64(s.Radix)))
		if next.Add(next, big.NewInt(int64(digit))); s.Recurrent {
			next, below = next.Add(next, below), units
		}
		units = next
	}
	if s == Fibonacci {
		units.Add(units, below)
	}
	return units
}

// Word writes numbers from 0 to 2^56 side by side, as symbols, with no leading zeros.
func (s System) Word(numbers ...int64) (word []int) {
	var places []int64
	for p := (partial{units: 1}); s.final(p) <= slices.Max(append(slices.Clip(numbers), 0)); p = s.push(p, 0) {
		places = append(places, s.final(p))
	}
	rest := slices.Clone(numbers)
	for _, place := range slices.Backward(places) {
		symbol := 0
		for i := range slices.Backward(rest) {
			symbol, rest[i] = symbol*s.Digits()+int(rest[i]/place), rest[i]%place
		}
		word = append(word, symbol)
	}
	return word
}

// Digit gives a symbol's digit on the track at an index.
func (s System) Digit(symbol, index int) int {
	for range index {
		symbol /= s.Digits()
	}
	return symbol % s.Digits()
}
