package automaton

import (
	"math/big"
	"slices"
)

// DFA is a deterministic automaton that starts in state 0. The package's comment lists what holds of each one.
// It is not changed once it is made, so several may share their tables.
type DFA struct {
	// Tracks names the numbers, in rising order. A symbol has a digit of each, the first in its lowest place.
	Tracks []int   `json:"-"`
	Next   []int32 `json:"next"`   // by state, and then by symbol
	Accept []bool  `json:"accept"` // by state
}

// noState stands where there is no such state.
const noState = -1

// Constant accepts everything or nothing. It has no tracks, and so one symbol.
func Constant(accept bool) *DFA {
	return &DFA{Next: []int32{0}, Accept: []bool{accept}}
}

// Numbered gives the names of so many tracks: 0, 1 and so on.
func Numbered(count int) []int {
	tracks := make([]int, count)
	for i := range tracks {
		tracks[i] = i
	}
	return tracks
}

// States gives how many states there are.
func (a *DFA) States() int { return len(a.Accept) }

func (a *DFA) symbols() int { return len(a.Next) / len(a.Accept) }

// row gives the state that each symbol leads to from a state.
func (a *DFA) row(state int32) []int32 {
	symbols := a.symbols()
	start := int(state) * symbols
	return a.Next[start : start+symbols]
}

func (a *DFA) step(state int32, symbol int) int32 { return a.row(state)[symbol] }

func (a *DFA) isAccepting(state int32) bool { return a.Accept[state] }

func (a *DFA) hasTrack(track int) bool { return slices.Contains(a.Tracks, track) }

// Same reports whether two automata on the same tracks accept the same tuples. It is enough to compare their tables,
// since both are minimal, and number their states in the order in which a breadth-first search meets them.
func (a *DFA) Same(b *DFA) bool {
	return b != nil && slices.Equal(a.Accept, b.Accept) && slices.Equal(a.Next, b.Next)
}

// IsEmpty reports whether the automaton accepts nothing.
func (a *DFA) IsEmpty() bool { return !slices.Contains(a.Accept, true) }

// Accepts runs the automaton on a word, such as System.Word gives.
func (a *DFA) Accepts(word []int) bool {
	state := int32(0)
	for _, symbol := range word {
		state = a.step(state, symbol)
	}
	return a.Accept[state]
}

// deadState gives the state from which nothing is accepted, or noState. There is at most one, so every symbol leads
// from it back to it.
func (a *DFA) deadState() int32 {
	for state := range int32(a.States()) {
		leaves := func(to int32) bool { return to != state }
		if !a.Accept[state] && !slices.ContainsFunc(a.row(state), leaves) {
			return state
		}
	}
	return noState
}

// shortestWord searches breadth first for a word that is accepted.
func (a *DFA) shortestWord() (word []int, found bool) {
	wordTo := map[int32][]int{0: nil}
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		state := queue[0]
		if a.Accept[state] {
			return wordTo[state], true
		}
		for symbol, to := range a.row(state) {
			if _, seen := wordTo[to]; !seen {
				wordTo[to] = append(slices.Clip(wordTo[state]), symbol)
				queue = append(queue, to)
			}
		}
	}
	return nil, false
}

// Witness gives a tuple that an automaton accepts, with as few digits as can be, or nil if there is none.
// For an automaton that has no tracks and accepts, the tuple is empty but not nil.
func (e *Engine) Witness(a *DFA) []*big.Int {
	word, found := a.shortestWord()
	if !found {
		return nil
	}
	return e.tuple(word, len(a.Tracks))
}

// tuple reads the numbers of a word on so many tracks.
func (s System) tuple(word []int, tracks int) []*big.Int {
	tuple := make([]*big.Int, tracks)
	for i := range tuple {
		var digits []int
		for _, symbol := range word {
			digits = append(digits, s.Digit(symbol, i))
		}
		tuple[i] = s.Value(digits)
	}
	return tuple
}
