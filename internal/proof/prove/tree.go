package prove

import (
	"fmt"
	"slices"
)

// fitTree writes, as Python, a decision tree over some tests that gives the wanted outcome at each sample.
// It gives "" if there is none, or if it would have too many leaves.
//
// A greedy choice cannot see a parity, in which no test tells anything by itself. So it first drops each test that the
// others can do without, from the last, and then asks those that are left in their order.
func fitTree(tests []test, wanted []outcome, mostLeaves int) string {
	if !suffice(tests, wanted) {
		return ""
	}
	for i := len(tests) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(tests), i, i+1); suffice(fewer, wanted) {
			tests = fewer
		}
	}
	samples := make([]int, len(wanted))
	for i := range samples {
		samples[i] = i
	}
	text, leaves := branch(tests, wanted, samples)
	if leaves > mostLeaves {
		return ""
	}
	return text
}

// suffice reports whether the outcomes of some tests determine the wanted one.
func suffice(tests []test, wanted []outcome) bool {
	seen := map[string]outcome{}
	key := make([]byte, len(tests))
	for sample, want := range wanted {
		for i, t := range tests {
			key[i] = byte(t.outcomes[sample])
		}
		earlier, isSeen := seen[string(key)]
		if !isSeen {
			seen[string(key)] = want
		} else if earlier != want {
			return false
		}
	}
	return true
}

// branch gives the tree for some samples, of which there is at least one. The tests suffice for them.
func branch(tests []test, wanted []outcome, samples []int) (text string, leaves int) {
	first := wanted[samples[0]]
	if !slices.ContainsFunc(samples, func(sample int) bool { return wanted[sample] != first }) {
		return first.String(), 1
	}
	var passing, failing []int
	for _, sample := range samples {
		if tests[0].outcomes[sample] == passes {
			passing = append(passing, sample)
		} else {
			failing = append(failing, sample)
		}
	}
	if passing == nil || failing == nil {
		return branch(tests[1:], wanted, samples)
	}
	then, thenLeaves := branch(tests[1:], wanted, passing)
	otherwise, otherLeaves := branch(tests[1:], wanted, failing)
	if then == otherwise {
		return then, thenLeaves
	}
	return fmt.Sprintf("(%s if %s else %s)", then, tests[0].text, otherwise), thenLeaves + otherLeaves
}
