package automaton

import (
	"errors"
	"iter"
	"maps"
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
	// It has only the states that can be reached there, and that have some.
	ways []map[int32]*big.Int
}

// List makes a listing. The tuples must be finitely many.
func (e *Engine) List(a *DFA, given ...*big.Int) *Listing {
	l := &Listing{system: e.System, set: a, free: len(a.Tracks) - len(given), weight: e.Symbols(len(given))}
	word := e.LongWord(given...)
	reached := []map[int32]bool{l.afterZeros()}
	for read, symbol := range word {
		e.checkContext()
		reached = append(reached, l.after(reached[read], symbol))
	}
	accepted := map[int32]*big.Int{}
	for state := range reached[len(word)] {
		if a.Accept[state] {
			accepted[state] = big.NewInt(1)
		}
	}
	// Both lists are made from their ends, and then turned round.
	l.ways = append(l.ways, accepted)
	for read, symbol := range slices.Backward(word) {
		l.prepend(symbol, reached[read])
	}
	for range l.zerosNeeded(reached[0]) {
		e.checkContext()
		l.prepend(0, reached[0])
	}
	slices.Reverse(l.given)
	slices.Reverse(l.ways)
	return l
}

// after gives the states that follow some others, beside one symbol of the given tracks.
func (l *Listing) after(states map[int32]bool, given int) map[int32]bool {
	next := map[int32]bool{}
	for state := range states {
		for _, to := range l.steps(state, given) {
			next[to] = true
		}
	}
	return next
}

// afterZeros gives the states that can be reached while the given tracks have only leading zeros.
func (l *Listing) afterZeros() map[int32]bool {
	reached := map[int32]bool{0: true}
	for waiting := []int32{0}; len(waiting) > 0; waiting = waiting[1:] {
		for _, to := range l.steps(waiting[0], 0) {
			if !reached[to] {
				reached[to] = true
				waiting = append(waiting, to)
			}
		}
	}
	return reached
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

// prepend counts the endings that are one symbol longer, from some states.
func (l *Listing) prepend(given int, states map[int32]bool) {
	shorter, longer := l.ways[len(l.ways)-1], map[int32]*big.Int{}
	for state := range states {
		for _, to := range l.steps(state, given) {
			if shorter[to] == nil {
				continue
			}
			if longer[state] == nil {
				longer[state] = new(big.Int)
			}
			longer[state].Add(longer[state], shorter[to])
		}
	}
	l.given = append(l.given, given)
	l.ways = append(l.ways, longer)
}

// zerosNeeded gives by how many digits a tuple may be longer than the given numbers.
func (l *Listing) zerosNeeded(afterZeros map[int32]bool) int {
	isUseful := l.usefulStates(afterZeros)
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

// usefulStates picks those of some from which more zeros, and then the given numbers, can be accepted.
func (l *Listing) usefulStates(states map[int32]bool) map[int32]bool {
	isUseful := map[int32]bool{}
	sources := map[int32][]int32{}
	for state := range states {
		for _, to := range l.steps(state, 0) {
			sources[to] = append(sources[to], state)
		}
	}
	waiting := slices.Collect(maps.Keys(l.ways[len(l.ways)-1]))
	for ; len(waiting) > 0; waiting = waiting[1:] {
		if state := waiting[0]; !isUseful[state] {
			isUseful[state] = true
			waiting = append(waiting, sources[state]...)
		}
	}
	return isUseful
}

// Count gives how many tuples there are.
func (l *Listing) Count() *big.Int {
	if l.ways[0][0] == nil {
		return new(big.Int)
	}
	return new(big.Int).Set(l.ways[0][0])
}

// At gives the tuple at an index, which must be from 0 to below Count.
func (l *Listing) At(index *big.Int) []*big.Int {
	toSkip := new(big.Int).Set(index)
	var word []int
	state := int32(0)
	for read, given := range l.given {
		for symbol, to := range l.steps(state, given) {
			endings := l.ways[read+1][to]
			if endings == nil {
				continue
			}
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
