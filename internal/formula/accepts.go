package formula

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

// Accepts tests whether an automaton accepts some natural numbers, written in some system.
//
// In source code, the automaton is two strings, which the helper "accepts" of each language reads.
func Accepts(system automaton.System, a *automaton.DFA, numbers ...*Term) *Term {
	op := &Op{
		Sort: Bool,
		Cost: a.States(),
		python: fmt.Sprintf("7 accepts($a, %d, %d, %q, %q)",
			system.Radix, truth(system.Recurrent), encodeTransitions(a), encodeAccepting(a)),
		reduce: func(items []int64, _ int64) (int64, bool) {
			if slices.Min(items) < 0 {
				return 0, false
			}
			return truth(a.Accepts(system.Word(items...))), true
		},
	}
	return op.Of(bracketed.Of(commaChain(numbers)))
}

// encodeTransitions writes the state that each transition leads to in base 26, from a to z, with the lowest digit
// first. All have as many digits as the last state needs. So among 30 states, state 2 is "ca" and state 27 is "bb".
func encodeTransitions(a *automaton.DFA) []byte {
	const base = 26
	digits := 1
	for states := base; states < a.States(); states *= base {
		digits++
	}
	var text []byte
	for _, state := range a.Next {
		for range digits {
			text = append(text, 'a'+byte(state%base))
			state /= base
		}
	}
	return text
}

// encodeAccepting writes 1 for each state that accepts, and 0 for each other.
func encodeAccepting(a *automaton.DFA) []byte {
	var text []byte
	for _, accepts := range a.Accept {
		text = append(text, '0'+byte(truth(accepts)))
	}
	return text
}
