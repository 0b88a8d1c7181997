package parts

import (
	"cmp"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// This file searches for a claim. It need not be trusted, since it gives only what Check has accepted.

// Find gives the sum that a position is, if any choice of its fields as the lists makes it one.
// The position is a tuple of the arguments of moves. The error is that of the likeliest choice.
func Find(file *rules.File, position eval.Value) (*Sum, error) {
	var firstErr error
	for _, claim := range claimsFor(file, position.Items()) {
		s, err := Check(file, claim)
		if err == nil {
			return s, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return nil, cmp.Or[error](firstErr, ErrNoList)
}

// ErrNoList is the error of a position that holds no list.
var ErrNoList = diag.Inputf("the position holds no list")

// claimsFor lists those that fit the arguments of moves.
func claimsFor(file *rules.File, args []eval.Value) (claims []Claim) {
	_, parameters := file.Entry(true)
	if last := len(parameters) - 1; parameters[last].Kind == eval.VarPositional {
		return []Claim{{Fields: len(parameters), Lists: []int{last}}}
	}
	if len(args) != len(parameters) {
		return nil
	}
	claims = choicesOfLists(args, false)
	if file.Functions().Single && args[0].Kind() == eval.KindTuple {
		claims = append(claims, choicesOfLists(args[0].Items(), true)...)
	}
	return claims
}

// choicesOfLists gives a claim for each set of the fields that are tuples.
func choicesOfLists(fields []eval.Value, packed bool) (claims []Claim) {
	if len(fields) > mostFields {
		return nil
	}
	var tuples []int
	for field, v := range fields {
		if v.Kind() == eval.KindTuple {
			tuples = append(tuples, field)
		}
	}
	for chosen := uint(1); chosen < 1<<len(tuples); chosen++ {
		claim := Claim{Fields: len(fields), Packed: packed}
		for rest := chosen; rest != 0; rest &= rest - 1 {
			claim.Lists = append(claim.Lists, tuples[bits.TrailingZeros(rest)])
		}
		claims = append(claims, claim)
	}
	return claims
}
