package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Smith is Smith's generalised Grundy value, which an impartial position in normal play has even if play from it can
// go round a cycle. It does not change once it is made.
type Smith struct {
	// Finite is the size of the Nim heap that the position plays as in any sum, or None if the value is infinite.
	Finite int64
	// Reaches holds, for an infinite value, the finite ones that a move leads to, in order.
	Reaches []int64
}

// IsInfinite reports whether the position plays as no Nim heap.
func (s *Smith) IsInfinite() bool { return s.Finite == None }

// Outcome gives that of a position with this value.
func (s *Smith) Outcome() Outcome {
	switch {
	case s.Finite == 0:
		return Loss
	case !s.IsInfinite() || slices.Contains(s.Reaches, 0):
		return Win
	}
	return Draw
}

// Plus gives the value of a sum.
func (s *Smith) Plus(other *Smith) *Smith {
	switch {
	case s.IsInfinite() && other.IsInfinite(): // a move leaves one of the two, so it reaches no finite value
		return &Smith{Finite: None}
	case other.IsInfinite():
		return other.Plus(s)
	case !s.IsInfinite():
		return &Smith{Finite: s.Finite ^ other.Finite}
	}
	sum := &Smith{Finite: None}
	for _, value := range s.Reaches {
		sum.Reaches = append(sum.Reaches, value^other.Finite)
	}
	slices.Sort(sum.Reaches)
	return sum
}

// String gives a number, or inf with the finite values that a move reaches: 2, inf(0,1), or inf if there are none.
func (s *Smith) String() string {
	if !s.IsInfinite() {
		return strconv.FormatInt(s.Finite, 10)
	}
	if len(s.Reaches) == 0 {
		return "inf"
	}
	reached := strings.Trim(fmt.Sprint(s.Reaches), "[]")
	return "inf(" + strings.ReplaceAll(reached, " ", ",") + ")"
}
