package certificate

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// This file has all that the checker knows of a list of any length. A fold has a value, which is made of what each item
// gives, and no item gives less than 0.
//
// # The lemmas
//
//  1. No item gives more than a total or a most. None gives less than a least, but for 0.
//  2. A least or a most that is not 0 is given by some item.
//  3. If a total is above 0, or is odd, or is above another total, then the same is true of what some item gives.
//  4. If an xor is not 0, some item has its top bit. What that item gives is lowered by an xor with the whole.
//  5. If an xor of an even count of items is not 0, some item does not give it, since equal pairs would cancel.

// listFacts says what the lemmas do of some folds of a list, given a statement about List.Item that holds of each item.
func (f *facts) listFacts(folds []*symbolic.Fold, ofEach *arith.Cond) *arith.Cond {
	for _, fold := range folds {
		ofEach = arith.And(ofEach, boundsItem(fold))
	}
	all := arith.True
	someItemIf := func(premise, ofItem *arith.Cond) {
		all = arith.And(all, implies(premise, f.someItem(arith.And(ofEach, ofItem))))
	}
	for _, fold := range folds {
		value := arith.Variable(fold.Track)
		switch fold.Kind {
		case symbolic.Least, symbolic.Most:
			someItemIf(isPositive(value), arith.Equal(fold.Of, value))
		case symbolic.Total:
			someItemIf(isPositive(value), isPositive(fold.Of))
			if _, most := fold.Of.Bounds(); most > 1 { // else it follows from the line above
				someItemIf(isOdd(value), isOdd(fold.Of))
			}
			if f.hasOnePlace(fold) {
				someItemIf(isPositive(value), arith.Equal(fold.Of, value))
			}
			for _, other := range folds {
				if other.Kind == symbolic.Total {
					someItemIf(arith.Less(arith.Variable(other.Track), value), arith.Less(other.Of, fold.Of))
				}
			}
		case symbolic.Xor:
			someItemIf(isPositive(value), arith.Less(arith.Bitwise(arith.BitXor, fold.Of, value), fold.Of))
			if slices.Contains(folds, f.List.Folds[0]) {
				isEven := arith.Not(isOdd(f.List.Length()))
				someItemIf(arith.And(isPositive(value), isEven), arith.Not(arith.Equal(fold.Of, value)))
			}
		}
	}
	return all
}

// someItem says that a statement holds of some item, at some place.
func (f *facts) someItem(ofItem *arith.Cond) *arith.Cond {
	return arith.Exists(ofItem, f.List.Item, f.List.Place)
}

// boundsItem is lemma 1.
func boundsItem(fold *symbolic.Fold) *arith.Cond {
	value := arith.Variable(fold.Track)
	switch fold.Kind {
	case symbolic.Xor:
		return arith.True
	case symbolic.Least:
		return implies(isPositive(fold.Of), arith.And(isPositive(value), arith.AtMost(value, fold.Of)))
	}
	return arith.AtMost(fold.Of, value)
}

// withItem gives the value of a fold of a list with the item List.Item, from the values of the folds without it.
func withItem(fold *symbolic.Fold, without map[int]arith.Term) arith.Term {
	old := without[fold.Track]
	switch {
	case fold.Kind == symbolic.Xor:
		return arith.Bitwise(arith.BitXor, old, fold.Of)
	case fold.Kind == symbolic.Most:
		return arith.If(arith.Less(old, fold.Of), fold.Of, old)
	case fold.Kind == symbolic.Least:
		isLess := arith.And(isPositive(fold.Of), arith.Less(fold.Of, old))
		return arith.If(arith.Or(isZero(old), isLess), fold.Of, old)
	case fold.TiedAt != nil: // the old ties count only if the item has not beaten them
		stands := arith.Equal(without[fold.TiedAt.Track], arith.Variable(fold.TiedAt.Track))
		return arith.If(stands, old, arith.Number(0)).Plus(fold.Of)
	}
	return old.Plus(fold.Of)
}

// whicheverItems is given a statement about a position of the region, with some items singled out. It gives one about
// the folds of the whole list, on the same tracks, which holds at least where the first does whichever items those are.
//
// It puts the items back one by one. The first statement holds whichever item of the rest is the last to be singled
// out. So it says something of each item of the list that has this one put back, and the lemmas apply to that list.
func (f *facts) whicheverItems(statement *arith.Cond) *arith.Cond {
	return f.putBack(statement, func(folds []*symbolic.Fold, singled []arith.Term, ofItem *arith.Cond) *arith.Cond {
		known := arith.And(f.someItem(ofItem), f.listFacts(folds, ofItem))
		if f.ReadsPlaces {
			return arith.And(known, f.atEveryPlace(singled, ofItem))
		}
		return known
	})
}

// someItems is like whicheverItems, but what it gives holds at least wherever the statement does for some items.
func (f *facts) someItems(statement *arith.Cond) *arith.Cond {
	return f.putBack(statement, func(_ []*symbolic.Fold, _ []arith.Term, ofItem *arith.Cond) *arith.Cond {
		return f.someItem(ofItem)
	})
}

// putBack does the work of both. From what is known of an item and the folds of a list that has it, ofList gives what
// is known of those folds alone. It is also given the places of the items that are still singled out.
func (f *facts) putBack(
	statement *arith.Cond, ofList func(folds []*symbolic.Fold, singled []arith.Term, ofItem *arith.Cond) *arith.Cond,
) *arith.Cond {
	var places []arith.Term // a track for that of each singled-out item, which is left free unless places are read
	if f.List != nil {
		for _, place := range f.List.Places() {
			own := arith.Variable(arith.Fresh())
			places = append(places, own)
			if f.ReadsPlaces {
				statement = arith.And(statement, arith.Equal(own, place))
			}
		}
	}
	given, unknowns := f.withFacts(arith.And(f.Holds, statement))
	known := arith.Exists(given, unknowns...)
	if f.List == nil {
		return known
	}
	singled := f.List.Singled
	if len(singled) == 2 { // the statement has them in the list's order, and either may come first
		swapped := map[int]arith.Term{singled[0]: arith.Variable(singled[1]), singled[1]: arith.Variable(singled[0])}
		swapped[places[0].Tracks()[0]], swapped[places[1].Tracks()[0]] = places[1], places[0]
		known = arith.Or(known, f.substituted(known, swapped))
	}
	folds := f.foldsIn(given.Tracks())
	for k, item := range singled {
		without := map[int]arith.Term{item: arith.Variable(f.List.Item)}
		without[places[k].Tracks()[0]] = arith.Variable(f.List.Place)
		var oldTracks []int
		for _, fold := range folds {
			oldTracks = append(oldTracks, arith.Fresh())
			without[fold.Track] = arith.Variable(oldTracks[len(oldTracks)-1])
		}
		ofItem := f.substituted(known, without)
		for _, fold := range folds {
			ofItem = arith.And(ofItem, arith.Equal(arith.Variable(fold.Track), withItem(fold, without)))
		}
		known = ofList(folds, places[k+1:], arith.Exists(ofItem, oldTracks...))
	}
	return known
}

// substituted gives a statement with other variables in place of some of its own.
func (f *facts) substituted(statement *arith.Cond, replacements map[int]arith.Term) *arith.Cond {
	set := f.Compiler.Compile(statement)
	var variables []arith.Term
	for _, track := range set.Tracks {
		variable, isReplaced := replacements[track]
		if !isReplaced {
			variable = arith.Variable(track)
		}
		variables = append(variables, variable)
	}
	return arith.In(f.Compiler.On(set, automaton.Numbered(len(variables))...), variables...)
}

// foldsIn gives the folds that are on some tracks, and those at which any of them counts ties.
func (f *facts) foldsIn(tracks []int) (folds []*symbolic.Fold) {
	if f.List == nil {
		return nil
	}
	isOnTracks := func(fold *symbolic.Fold) bool { return slices.Contains(tracks, fold.Track) }
	for _, fold := range f.List.Folds {
		countsItsTies := func(other *symbolic.Fold) bool { return other.TiedAt == fold && isOnTracks(other) }
		if isOnTracks(fold) || slices.ContainsFunc(f.List.Folds, countsItsTies) {
			folds = append(folds, fold)
		}
	}
	return folds
}

func tracksOf(folds []*symbolic.Fold) (tracks []int) {
	for _, fold := range folds {
		tracks = append(tracks, fold.Track)
	}
	return tracks
}

func isOdd(t arith.Term) *arith.Cond {
	_, remainder := arith.DivMod(t, 2)
	return isPositive(remainder)
}
