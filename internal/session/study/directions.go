package study

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/input"
)

// direction is one way for positions to outgrow the ranges, such as by longer lists or by larger numbers.
// No one knows which is cheap to solve, so each has a share of the time, and goes as far as that takes it.
type direction struct {
	// grow gives the extent of an axis at a stage, which runs from 0, just past the ranges, to 1.
	grow     func(stage float64, axis int, old extent) extent
	lengths  lengthChoice
	inOrder  bool // the one number that varies takes each value in turn, so grow is not used
	isLadder bool // it takes the points of walk.ladder, so grow is not used
	isDense  bool // it takes the points of walk.shortestInOrder, so grow is not used
	isSteep  bool // it grows too fast to skip ahead when time is short
	// repeats says that a list has only one or two distinct items. Such lists are quick to solve even if they are long,
	// and take a count of items further than any others do.
	repeats bool
	most    int // points, if it needs fewer than its share; otherwise 0
}

// How many points some directions take.
const (
	mostSingleItems = 300
	mostDense       = 1500
	mostHuge        = 200
)

// boxAt gives the box that some ranges have grown to at a stage.
func (d direction) boxAt(ranges box, stage float64) box {
	return ranges.resized(func(axis int, old extent) extent { return d.grow(stage, axis, old) })
}

// scaled multiplies a count by a factor that rises from 1 to lastFactor with the stage.
// It adds a few as well, so that the count has grown even at stage 0.
func scaled(count int64, stage, lastFactor float64) int64 {
	const mostCount = 1 << 61
	return int64(min(float64(count)*math.Pow(lastFactor, stage)+1+4*stage, mostCount))
}

// lengthened adds to a count of lengths: one at stage 0, and lastExtra more than that at stage 1.
func lengthened(lengths int64, stage, lastExtra float64) int64 {
	return lengths + 1 + int64(stage*lastExtra)
}

// directions lists those that suit the ranges.
func (st *Study) directions() []direction {
	var varying []int // the axes that vary, other than settings
	hasLists := false
	for i, axis := range st.Domain.Axes {
		if i >= st.Domain.Sweeps && axis.Size() > 1 {
			varying = append(varying, i)
		}
		hasLists = hasLists || axis.Lengths != nil
	}
	if len(varying) == 1 && !hasLists {
		return []direction{{inOrder: true}, {grow: farLargerNumber}, {grow: hugeNumber, isSteep: true, most: mostHuge}}
	}
	directions := []direction{{grow: largerNumbers}}
	for _, axis := range varying {
		if len(varying) > 1 && st.Domain.Axes[axis].IsInts() {
			directions = append(directions, oneLargerNumber(axis))
		}
	}
	if !hasLists {
		return directions
	}
	directions = append(directions,
		shortListsOfLargeItems(1),
		shortListsOfLargeItems(2),
		direction{grow: largerItems},
		direction{grow: longerLists, lengths: greatestLength},
		direction{grow: longListsOfSmallItems, lengths: greatestLength},
		direction{grow: longListsOfFewItems, lengths: greatestLength, repeats: true},
		direction{grow: longerListsOfLargerItems, lengths: greatestLength},
	)
	// Longer lists come early: they break the most formulas, and may need the rules to be compiled again.
	slices.Reverse(directions)
	// Before them come the single items, in order. If the game is a sum, they are all that a formula needs.
	if len(varying) == 1 && isPlainList(st.Domain.Axes[varying[0]]) {
		directions = slices.Insert(directions, 0, direction{inOrder: true, most: mostSingleItems})
		if axis := st.Domain.Axes[varying[0]]; axis.Lengths.Count > 1 && axis.Items.Count > 2 {
			directions = slices.Insert(directions, 1, direction{isLadder: true})
		}
		return append(directions, direction{grow: hugeNumber, isSteep: true, most: mostHuge})
	}
	hasNumbers := func(i int) bool { return isPlainList(st.Domain.Axes[i]) || st.Domain.Axes[i].Kind == input.Pairs }
	if slices.ContainsFunc(varying, hasNumbers) {
		directions = slices.Insert(directions, 0, direction{isDense: true, most: mostDense})
	}
	return directions
}

func isPlainList(axis input.Axis) bool {
	return axis.Items != nil && axis.Lengths != nil && axis.Kind == ""
}

// The factors below are tuned so that each direction ends at about what a search can still solve.

func largerNumbers(stage float64, _ int, old extent) extent {
	return extent{items: scaled(old.items, stage, 16), lengths: old.lengths}
}

func farLargerNumber(stage float64, _ int, old extent) extent {
	return extent{items: scaled(8*old.items, stage, 300)}
}

// hugeNumber is for one int or one item. It gets far only where moves make numbers much smaller, and there it has to.
func hugeNumber(stage float64, _ int, old extent) extent {
	const lastFactor = 3e5 // which keeps the square of a number within what a formula can hold
	return extent{items: scaled(max(old.items, mostSingleItems), stage, lastFactor), lengths: min(old.lengths, 1)}
}

func oneLargerNumber(growing int) direction {
	grow := func(stage float64, axis int, old extent) extent {
		if axis != growing {
			return old
		}
		return extent{items: scaled(old.items, stage, 40), lengths: old.lengths}
	}
	return direction{grow: grow}
}

// shortListsOfLargeItems keeps so many of the shortest lengths.
func shortListsOfLargeItems(lengths int64) direction {
	grow := func(stage float64, _ int, old extent) extent {
		return extent{items: scaled(old.items, stage, 64), lengths: min(old.lengths, lengths)}
	}
	return direction{grow: grow, lengths: greatestLength}
}

// largerItems leaves the ints as they are, since they often stand for a count of items or a modulus.
func largerItems(stage float64, _ int, old extent) extent {
	if old.lengths == 0 {
		return old
	}
	return extent{items: scaled(old.items, stage, 200), lengths: old.lengths}
}

func longerLists(stage float64, _ int, old extent) extent {
	return extent{items: old.items, lengths: lengthened(old.lengths, stage, 6)}
}

func longListsOfSmallItems(stage float64, _ int, old extent) extent {
	if old.lengths == 0 { // an int may be a count of items
		return extent{items: scaled(old.items, stage, 1)}
	}
	return extent{items: min(old.items, 3), lengths: lengthened(old.lengths, stage, 12)}
}

func longListsOfFewItems(stage float64, axis int, old extent) extent {
	grown := longListsOfSmallItems(stage, axis, old)
	if old.lengths > 0 {
		grown.items = min(old.items, 4)
	}
	return grown
}

func longerListsOfLargerItems(stage float64, _ int, old extent) extent {
	return extent{items: scaled(old.items, stage, 6), lengths: lengthened(old.lengths, stage, 3)}
}
