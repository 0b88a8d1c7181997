package sweep

import (
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// plan gives a box that suits all that has been seen, with room for more, or nil if there is none.
// It holds an earlier box, unless that is nil. The sum of its sides is at most longest.
func (s *survey) plan(earlier game.Box, longest int64) game.Box {
	order := s.order()
	if order == nil {
		return nil
	}
	// The first axis that varies can be far too long at little cost, since its unused cells are all at one end.
	const generous, sparing = 8, 1
	outer := slices.IndexFunc(order, func(a game.Axis) bool {
		return s.seen.low[indexOf(a)] < s.seen.high[indexOf(a)]
	})
	for _, factor := range []int64{generous, sparing} {
		box := slices.Clone(order)
		var sides int64
		for i := range box {
			if i == outer {
				s.bound(&box[i], earlier, s.unended != nil, factor*generous)
			} else {
				s.bound(&box[i], earlier, false, factor)
			}
			sides += box[i].Size() - 1
		}
		if sides <= longest && box.Volume() <= game.MostCells {
			return box
		}
	}
	return nil
}

// order gives axes, without their bounds, in which every trend leads to a lower cell. It gives nil if there are none.
// Any coordinate that no move takes both ways can come first. The moves that change it then need no more thought.
func (s *survey) order() (axes game.Box) {
	trends := slices.Clone(s.trends)
	unplaced := uint16(1)<<s.seen.words - 1 | 1<<totalAt
	for range s.seen.words {
		var all trend
		for _, t := range trends {
			all.rises |= t.rises
			all.falls |= t.falls
		}
		oneWay := unplaced &^ (all.rises & all.falls)
		if oneWay == 0 {
			return nil
		}
		index := bits.TrailingZeros16(oneWay) // so the total is taken only where no word will do
		bit := uint16(1) << index
		unplaced &^= bit
		axes = append(axes, game.Axis{Word: index, IsTotal: index == totalAt, Rises: all.rises&bit != 0})
		trends = slices.DeleteFunc(trends, func(t trend) bool { return (t.rises|t.falls)&bit != 0 })
	}
	if len(trends) > 0 { // a move leaves the position as it is
		return nil
	}
	for i := range axes {
		if axes[i].IsTotal { // it stands in for the one word that has no axis
			axes[i].Word = bits.TrailingZeros16(unplaced)
		}
	}
	return axes
}

// bound gives an axis its range. A side that has moved since an earlier box is likely to move on. So is any that
// has moved at all, if goesOn. It is given room for so many eighths of the way that it has come.
func (s *survey) bound(axis *game.Axis, earlier game.Box, goesOn bool, eighths int64) {
	index := indexOf(*axis)
	low, high := s.seen.low[index], s.seen.high[index]
	fall := s.roots.low[index] - low
	rise := high - s.roots.high[index]
	fallsOn, risesOn := goesOn, goesOn
	if at := slices.IndexFunc(earlier, func(a game.Axis) bool { return indexOf(a) == index }); at >= 0 {
		before := earlier[at]
		fallsOn, risesOn = low < before.Low, high > before.High
		low, high = min(low, before.Low), max(high, before.High)
	}

	// Most coordinates that fall stop at 0, or just below.
	const nearZero = 8 // times the fall so far
	switch {
	case low >= 0 && fall > 0 && (fallsOn || s.unended != nil || low <= nearZero*fall):
		low = 0
	case low < 0 && fallsOn:
		low -= min(fall, -low) * eighths / 8
	}
	if risesOn && rise > 1 { // a word that has risen by 1 may well be a flag
		high += rise * eighths / 8
		// The ends of a row go towards each other, so one is likely to rise as far as the other has been.
		const likelyReach = 16 // times the room that it has been given
		if highest := slices.Max(s.seen.high[:totalAt]); goesOn && highest < likelyReach*high {
			high = max(high, highest+1)
		}
	}
	axis.Low, axis.High = low, high
}

// sameOrder reports whether two boxes put the positions that they share in the same order.
func sameOrder(a, b game.Box) bool {
	return slices.EqualFunc(a, b, func(a, b game.Axis) bool { return indexOf(a) == indexOf(b) && a.Rises == b.Rises })
}
