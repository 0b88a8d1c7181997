package certificate

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// This file has all that the checker knows of the places of the items of a list. It adds to lists.go.
//
// # The lemmas
//
//  6. Each place below the length has an item, and each item has a place of its own. So if items can give to a total
//     at just one place, and it is not 0, then some item gives all of it.
//  7. Play ends if each move keeps the length, and lowers the last item that it changes. The lists of one length are
//     then ordered as words are from the back, and no item goes below the region's bound. The same goes for the first.

// The values of Induction.Lowers.
const (
	LowersFirst = "first"
	LowersLast  = "last"
)

// isOfRest says that List.Place is that of an item of the rest, if the items at some places are singled out.
func (f *facts) isOfRest(singled []arith.Term) *arith.Cond {
	place := arith.Variable(f.List.Place)
	holds := arith.Less(place, f.List.Length().Shift(int64(len(singled))))
	for _, other := range singled {
		holds = arith.And(holds, arith.Not(arith.Equal(place, other)))
	}
	return holds
}

func (f *facts) readsPlace(fold *symbolic.Fold) bool {
	return slices.Contains(fold.Of.Tracks(), f.List.Place)
}

// hasOnePlace reports whether items can give to a fold at just one place.
func (f *facts) hasOnePlace(fold *symbolic.Fold) bool {
	mayGive := arith.Exists(isPositive(fold.Of), f.List.Item)
	return f.readsPlace(fold) && f.isImpossible(mayGive, arith.Earlier(mayGive, f.List.Place))
}

// atEveryPlace says that each place of the rest has an item of which a statement holds.
func (f *facts) atEveryPlace(singled []arith.Term, ofItem *arith.Cond) *arith.Cond {
	hasNone := arith.Not(arith.Exists(ofItem, f.List.Item))
	return arith.Not(arith.Exists(arith.And(f.isOfRest(singled), hasNone), f.List.Place))
}

// lowersItem says where a step is a move of lemma 7.
func (c stepChecker) lowersItem(step symbolic.Step) *arith.Cond {
	if c.Lowers == "" {
		return arith.False
	}
	rewrites := slices.Clone(step.Rewrites)
	if c.Lowers == LowersFirst {
		slices.Reverse(rewrites)
	}
	lowers := arith.False
	for _, r := range rewrites { // a later one has the last word
		lowers = arith.Choose(arith.Equal(r.New, r.Old), lowers, arith.Less(r.New, r.Old))
	}
	return lowers
}
