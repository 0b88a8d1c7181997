package formula

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

var bracketed = &Op{Sort: List, python: "7 [$a]", c: "7 items($a)"}

// Accepts runs an automaton on some Ints. Its table is written as a string, each entry in so many letters, the lowest first.
func Accepts(system automaton.System, a *automaton.DFA, numbers ...*Term) *Term {
	var table, accepting []byte
	for _, to := range a.Next {
		for size := 1; size == 1 || size < a.States(); size, to = size*26, to/26 {
			table = append(table, 'a'+byte(to%26))
		}
	}
	for _, accept := range a.Accept {
		accepting = append(accepting, '0'+byte(truth(accept)))
	}
	op := &Op{Sort: Bool, Cost: a.States(), python: fmt.Sprintf("7 accepts($a, %d, %d, %q, %q)", system.Radix, truth(system.Recurrent), table, accepting)}
	op.reduce = func(items []int64, _ int64) (int64, bool) {
		ok := slices.Min(items) >= 0
		return truth(ok && a.Accepts(system.Word(items...))), ok
	}
	return op.Of(bracketed.Of(chained(numbers)))
}
