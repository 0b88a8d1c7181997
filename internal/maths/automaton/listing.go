package automaton

import (
	"errors"
	"iter"
	"math/big"
	"slices"
)

// ErrEndless is the error of listing a set that has no end.
var ErrEndless = errors.New("an automaton accepts infinitely many tuples")

// Listing numbers the tuples that an automaton accepts on its last tracks, when its first ones hold given numbers.
// They come in the order of their words, which for one track is from the least up. A listing takes no more room for
// 10^18 tuples than for ten of the same length.
type Listing struct {
	system System
	set    *DFA
	free   int // the count of the last tracks
	weight int // what a digit 1 on the first of those adds to a symbol

	// given is the word of the given numbers, with enough leading zeros for every tuple to fit beside it.
	// Leading zeros make no difference, so each tuple is exactly one word of that length.
	given []int
	// ways counts the endings that are accepted: by how many symbols have been read, and then by the state.
	ways [][]big.Int
}

// List makes a listing. The tuples must be finitely many.
func (e *Engine) List(a *DFA, given ...*big.Int) *Listing {
	l := &Listing{system: e.System, set: a, free: len(a.Tracks) - len(given), weight: e.Symbols(len(given))}
	accepted := make([]big.Int, a.States())
	for state, accepts := range a.Accept {
		if accepts {
			accepted[state].SetInt64(1)
		}
	}
	// Both lists are made from their ends, and then turned round.
	l.ways = append(l.ways, accepted)
	for _, symbol := range slices.Backward(e.LongWord(given...)) {
		l.prepend(e, symbol)
	}
	for range l.zerosNeeded() {
		l.prepend(e, 0)
	}
	slices.Reverse(l.given)
	slices.Reverse(l.ways)
	return l
}

// steps gives the state that follows each symbol of the free tracks, beside one symbol of the given tracks.
func (l *Listing) steps(state int32, given int) iter.Seq2[int, int32] {
	return func(yield func(int, int32) bool) {
		row := l.set.row(state)
		for symbol := range len(row) / l.weight {
			if !yield(symbol, row[given+symbol*l.weight]) {
				return
			}
		}
	}
}

// prepend counts the endings that are one symbol longer.
func (l *Listing) prepend(e *Engine, given int) {
	e.checkContext()
	if len(l.ways)*l.set.States() > mostTransitions {
		Fail(ErrTooLarge)
	}
	shorter, longer := l.ways[len(l.ways)-1], make([]big.Int, l.set.States())
	for state := range longer {
		for _, to := range l.steps(int32(state), given) {
			if shorter[to].Sign() != 0 {
				longer[state].Add(&longer[state], &shorter[to])
			}
		}
	}
	l.given = append(l.given, given)
	l.ways = append(l.ways, longer)
}

// zerosNeeded gives by how many digits a tuple may be longer than the given numbers.
func (l *Listing) zerosNeeded() int {
	isUseful := l.usefulStates()
	reached := map[int32]bool{0: true} // the useful states after so many extra symbols, of which the first is not 0
	for extra := 0; extra <= l.set.States(); extra++ {
		next := map[int32]bool{}
		for state := range reached {
			for symbol, to := range l.steps(state, 0) {
				isLeadingZero := extra == 0 && symbol == 0
				if isUseful[to] && !isLeadingZero {
					next[to] = true
				}
			}
		}
		if len(next) == 0 {
			return extra
		}
		reached = next
	}
	Fail(ErrEndless) // so long a word has been through some state twice, and could go round again
	return 0
}

// usefulStates marks those from which some zeros, and then the given numbers, can be accepted.
func (l *Listing) usefulStates() []bool {
	isUseful := make([]bool, l.set.States())
	sources := make([][]int32, l.set.States())
	var waiting []int32
	for state := range int32(l.set.States()) {
		for _, to := range l.steps(state, 0) {
			sources[to] = append(sources[to], state)
		}
		if l.ways[len(l.ways)-1][state].Sign() != 0 {
			waiting = append(waiting, state)
		}
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		if state := waiting[0]; !isUseful[state] {
			isUseful[state] = true
			waiting = append(waiting, sources[state]...)
		}
	}
	return isUseful
}

// Count gives how many tuples there are.
func (l *Listing) Count() *big.Int { return new(big.Int).Set(&l.ways[0][0]) }

// At gives the tuple at an index, which must be from 0 to below Count.
func (l *Listing) At(index *big.Int) []*big.Int {
	toSkip := new(big.Int).Set(index)
	var word []int
	state := int32(0)
	for read, given := range l.given {
		for symbol, to := range l.steps(state, given) {
			endings := &l.ways[read+1][to]
			if toSkip.Cmp(endings) < 0 {
				word = append(word, symbol)
				state = to
				break
			}
			toSkip.Sub(toSkip, endings)
		}
	}
	return l.system.tuple(word, l.free)
}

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

// withinBox gives the masks after one more symbol, beside those of the corners. It reports false if that leaves the box.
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
