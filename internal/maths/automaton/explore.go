package automaton

import (
	"errors"
	"slices"
)

// Explore makes the automaton whose states are those that step reaches from start, on the tracks 0, 1 and so on.
// It drops the words that the system would not write, so step may do anything on those.
// The caller must see to it that leading zeros make no difference.
func Explore[State comparable](
	e *Engine, tracks int, start State, step func(state State, symbol int) State, accept func(State) bool,
) *DFA {
	a := e.minimal(reachable(e, tracks, start, step, accept))
	return e.And(a, e.All(Numbered(tracks)))
}

// reachable numbers the states that step reaches from start, breadth first, and gives their tables.
func reachable[State comparable](
	e *Engine, tracks int, start State, step func(state State, symbol int) State, accept func(State) bool,
) *DFA {
	a := &DFA{Tracks: Numbered(tracks)}
	symbols := e.Symbols(tracks)
	states := []State{start}
	numbers := map[State]int32{start: e.addState(a, accept(start), symbols)}
	for i := 0; i < len(states); i++ {
		for symbol := range symbols {
			next := step(states[i], symbol)
			number, found := numbers[next]
			if !found {
				number = e.addState(a, accept(next), symbols)
				numbers[next] = number
				states = append(states, next)
			}
			a.Next = append(a.Next, number)
		}
	}
	return a
}

// All accepts every tuple on some tracks. That is, it accepts the words that the system would write.
func (e *Engine) All(tracks []int) *DFA {
	count := len(tracks)
	if e.wellFormed[count] == nil {
		e.wellFormed[count] = e.wellFormedWords(count)
	}
	a := e.wellFormed[count]
	return &DFA{Tracks: tracks, Next: a.Next, Accept: a.Accept}
}

// wellFormedWords makes the automaton of All. An ordinary base writes every word. In a recurrent system, a digit Radix
// must be followed by 0. A state has a bit for each track on which that 0 is now due, or is noState.
func (e *Engine) wellFormedWords(tracks int) *DFA {
	step := func(zerosDue, symbol int) int {
		if !e.Recurrent || zerosDue == noState {
			return zerosDue
		}
		next := 0
		for i := range tracks {
			digit := e.Digit(symbol, i)
			if zerosDue&(1<<i) != 0 && digit != 0 {
				return noState
			}
			if digit == e.Radix {
				next |= 1 << i
			}
		}
		return next
	}
	// No number ends in the digit Radix, since Radix is written 10. The exception is Fibonacci's, where 10 is 2.
	accept := func(zerosDue int) bool {
		return zerosDue == 0 || zerosDue != noState && e.System == Fibonacci
	}
	return e.minimal(reachable(e, tracks, 0, step, accept))
}

// Adopt takes the tables of an automaton from outside, of which nothing is known. It gives an automaton on tracks from
// 0 that has the four properties in the package's comment, and accepts the same tuples. It fails if there is none.
func (e *Engine) Adopt(foreign *DFA, tracks int) *DFA {
	if !e.isWholeTable(foreign, tracks) {
		Fail(errors.New("an automaton's table does not fit its numbers"))
	}
	a := Explore(e, tracks, 0, foreign.step, foreign.isAccepting)
	// No two states of a accept the same words. So a leading zero makes no difference exactly when it stays in state 0.
	if a.step(0, 0) != 0 {
		Fail(errors.New("an automaton reads a number differently after leading zeros"))
	}
	return a
}

// isWholeTable reports whether there is a first state, and every symbol leads from every state to a state.
func (e *Engine) isWholeTable(a *DFA, tracks int) bool {
	if a == nil || a.States() == 0 || len(a.Next) != a.States()*e.Symbols(tracks) {
		return false
	}
	return slices.Min(a.Next) >= 0 && int(slices.Max(a.Next)) < a.States()
}
