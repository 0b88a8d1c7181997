package symbolic

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Scope is the positions that a claim is about: some values for each parameter of start, or of moves.
// It is stored in certificates.
type Scope struct {
	Inputs []Input `json:"inputs"`
	Where  string  `json:"where,omitempty"` // a Python condition on the parameters
	At     bool    `json:"at,omitempty"`    // the parameters are those of moves, even if there is a start
}

// Input is the values of one parameter: one int, a list of them, or what a literal gives.
type Input struct {
	Ints      []Bound `json:"ints,omitempty"`
	List      bool    `json:"list,omitempty"`
	AnyLength bool    `json:"any_length,omitempty"` // the one bound holds for every item
	Shortest  int64   `json:"shortest,omitempty"`   // the least length, with AnyLength
	Literal   string  `json:"literal,omitempty"`
}

// Bound is the ints from Low up, or with Fixed that one alone.
type Bound struct {
	Low   int64 `json:"low"`
	Fixed bool  `json:"fixed,omitempty"`
}

// Unknowns gives a term for each bound, the terms that are not fixed, and what the bounds say of those.
// The terms that are not fixed are the numbers on the tracks from 0 on. A track holds no negative number, so where
// Low is negative the term is the track's number plus Low.
func Unknowns(bounds []Bound) (all, free []arith.Term, within *arith.Cond) {
	within = arith.True
	for _, b := range bounds {
		low := arith.Number(b.Low)
		if b.Fixed {
			all = append(all, low)
			continue
		}
		t := arith.Variable(len(free)).Shift(min(b.Low, 0))
		all = append(all, t)
		free = append(free, t)
		within = arith.And(within, arith.AtMost(low, t))
	}
	return all, free, within
}

// fits reports whether a scope, which may come from a file, is well formed and has an input for each parameter.
func (s Scope) fits(parameters []eval.Parameter) bool {
	for _, in := range s.Inputs {
		if !in.isWellFormed() {
			return false
		}
	}
	return len(s.Inputs) == len(parameters)
}

func (in Input) isWellFormed() bool {
	switch {
	case in.AnyLength && !in.List: // it would be read as a list, and written as an int
		return false
	case in.Literal != "":
		return len(in.Ints) == 0
	case in.List && !in.AnyLength:
		return true
	}
	return len(in.Ints) == 1
}

// bounds gives those of all the inputs, in order.
func (s Scope) bounds() []Bound {
	var bounds []Bound
	for _, in := range s.Inputs {
		bounds = append(bounds, in.Ints...)
	}
	return bounds
}

func (s Scope) listsOfAnyLength() int {
	count := 0
	for _, in := range s.Inputs {
		if in.AnyLength {
			count++
		}
	}
	return count
}

// conditions writes what an input says of the parameter with some name, as Python conditions.
func (in Input) conditions(name string) []string {
	if in.Literal != "" {
		return []string{name + " == " + in.Literal}
	}
	if !in.List {
		return []string{in.Ints[0].condition(name)}
	}
	var conditions []string
	if !in.AnyLength {
		conditions = append(conditions, fmt.Sprintf("len(%s) == %d", name, len(in.Ints)))
	}
	if in.AnyLength && in.Shortest > 0 {
		conditions = append(conditions, fmt.Sprintf("len(%s) >= %d", name, in.Shortest))
	}
	itemsShareBound := len(slices.Compact(slices.Clone(in.Ints))) == 1
	if itemsShareBound {
		item := "x"
		if name == item {
			item = "v"
		}
		return append(conditions, fmt.Sprintf("all(%s for %s in %s)", in.Ints[0].condition(item), item, name))
	}
	for i, b := range in.Ints {
		conditions = append(conditions, b.condition(fmt.Sprintf("%s[%d]", name, i)))
	}
	return conditions
}

func (b Bound) condition(name string) string {
	if b.Fixed {
		return fmt.Sprintf("%s == %d", name, b.Low)
	}
	return fmt.Sprintf("%s >= %d", name, b.Low)
}
