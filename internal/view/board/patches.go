package board

import (
	"slices"
)

// settlePatches gives each patch one click in the place of two, if that can be done for all of them.
func settlePatches(attempts []attempt) {
	var patches []*attempt
	sizes := map[int]bool{}
	for i, t := range attempts {
		if t.isPatch {
			patches = append(patches, &attempts[i])
			sizes[len(t.touched)] = true
		}
	}
	handles := handlesOf(patches)
	// A domino should not take two clicks at one turn, and one at the next. Two edges that fall together are none.
	isDomino := len(sizes) == 1 && sizes[2]
	if isDomino {
		_, isGraph := patches[0].figure.regions[patches[0].region].(*network)
		isDomino = !isGraph
	}
	if isDomino || handles == nil {
		if slices.ContainsFunc(patches, func(t *attempt) bool { return len(t.inner) == 0 }) {
			askAlike(patches)
			return
		}
		handles = nil
		for _, t := range patches {
			handles = append(handles, t.inner)
		}
	}
	takesMore := slices.ContainsFunc(patches, func(t *attempt) bool { return len(t.touched) > 1 })
	for i, t := range patches {
		ask := askCell
		if slices.Contains(t.asks, askEdge) {
			ask = askEdge
		}
		if takesMore {
			ask += " Others may go with it."
		}
		t.asks = []string{ask}
		t.clicks = [][]int{handles[i]}
	}
}

// askAlike has patches of one cell asked for as those of several are, where there are both.
func askAlike(patches []*attempt) {
	if !slices.ContainsFunc(patches, func(t *attempt) bool { return len(t.clicks) > 1 }) {
		return
	}
	for _, t := range patches {
		if slices.Equal(t.asks, []string{askCell}) {
			t.asks = []string{askFirst}
		}
	}
}

// spare keeps a patch from being picked by a cell of the opponent's side, if it has any other.
func (s *sheet) spare(attempts []attempt, opponent int) {
	isOpponents := func(cell int) bool { return s.Cells[cell].Owner == opponent }
	for _, t := range attempts {
		if !t.isPatch || len(t.clicks) != 1 {
			continue
		}
		if own := slices.DeleteFunc(slices.Clone(t.clicks[0]), isOpponents); len(own) > 0 {
			t.clicks[0] = own
		}
	}
}

// handlesOf gives, for each patch, the cells that no smaller one has, and no other as small. In Chomp, that is its
// corner. It gives nil if some patch has none.
func handlesOf(patches []*attempt) (handles [][]int) {
	smallest, isTied := map[int][]int{}, map[int]bool{}
	for _, t := range patches {
		for _, cell := range t.touched {
			other, isKnown := smallest[cell]
			switch {
			case !isKnown || len(t.touched) < len(other):
				smallest[cell], isTied[cell] = t.touched, false
			case len(t.touched) == len(other) && !slices.Equal(t.touched, other):
				isTied[cell] = true
			}
		}
	}
	for _, t := range patches {
		own := slices.DeleteFunc(slices.Clone(t.touched), func(cell int) bool {
			return isTied[cell] || len(smallest[cell]) < len(t.touched)
		})
		if len(own) == 0 {
			return nil
		}
		handles = append(handles, own)
	}
	return handles
}
