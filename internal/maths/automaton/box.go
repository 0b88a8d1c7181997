package automaton

import (
	"math/big"
	"slices"
)

// boxState is a state of an automaton, and how the digits so far stand to the corners of a box.
// Each mask has a bit for each track whose digits have been those of that corner.
type boxState struct {
	state         int32
	atLow, atHigh int
}

// prefixes is the words of one length that lead to one boxState.
type prefixes struct {
	count    big.Int
	greatest []int
}

// add takes in some others, with one more symbol or with none.
func (p *prefixes) add(others *prefixes, symbol ...int) {
	p.count.Add(&p.count, &others.count)
	if word := slices.Concat(others.greatest, symbol); slices.Compare(word, p.greatest) > 0 {
		p.greatest = word
	}
}

// CountWithin counts the accepted tuples whose numbers lie between those of two others, both included. If there are
// any, it also gives the one whose word is greatest. It rests on numbers of one length being in the order of their
// digits, which is so in every System.
func (e *Engine) CountWithin(a *DFA, lows, highs []*big.Int) (count *big.Int, greatest []*big.Int) {
	high, low := e.LongWord(highs...), e.LongWord(lows...)
	low = append(make([]int, len(high)-len(low)), low...)
	everyTrack := 1<<len(highs) - 1
	dead := a.deadState()
	empty := &prefixes{}
	empty.count.SetInt64(1)
	reached := map[boxState]*prefixes{{atLow: everyTrack, atHigh: everyTrack}: empty}
	for read := range high {
		longer := map[boxState]*prefixes{}
		for from, words := range reached {
			e.checkContext()
			for symbol, to := range a.row(from.state) {
				next, isInside := e.withinBox(from, len(highs), symbol, low[read], high[read])
				if !isInside || to == dead {
					continue
				}
				next.state = to
				if longer[next] == nil {
					longer[next] = &prefixes{}
				}
				longer[next].add(words, symbol)
			}
		}
		reached = longer
	}
	accepted := &prefixes{}
	for last, words := range reached {
		if a.Accept[last.state] {
			accepted.add(words)
		}
	}
	return &accepted.count, e.tuple(accepted.greatest, len(highs))
}

// withinBox gives the masks after one more symbol, beside those of the corners. It reports false outside the box.
func (s System) withinBox(from boxState, tracks, symbol, low, high int) (next boxState, isInside bool) {
	for track := range tracks {
		bit := 1 << track
		digit, lowDigit, highDigit := s.Digit(symbol, track), s.Digit(low, track), s.Digit(high, track)
		if from.atLow&bit != 0 && digit < lowDigit || from.atHigh&bit != 0 && digit > highDigit {
			return next, false
		}
		if digit == lowDigit {
			next.atLow |= from.atLow & bit
		}
		if digit == highDigit {
			next.atHigh |= from.atHigh & bit
		}
	}
	return next, true
}
