package main

import (
	"slices"
	"testing"
)

// A game that came twice would count twice in a family's share.
func TestEachGameOfAFamilyIsDifferent(t *testing.T) {
	for _, f := range families() {
		for i, g := range f.games {
			repeats := func(other sampleGame) bool {
				return other.name == g.name || (other.rules == g.rules && other.words == g.words)
			}
			if slices.ContainsFunc(f.games[:i], repeats) {
				t.Errorf("%s has %q twice", f.name, g.name)
			}
		}
	}
}

func TestHeapRulesBecomeARuleFile(t *testing.T) {
	most := takeLimit(3)
	moves := lowerOneHeap("True", most.leastLeft("0"))
	got := heapRules{count: 2, variant: most.variant(), where: "a <= b", moves: moves}.game()
	want := sampleGame{name: "2 heaps, up to 3", words: "0..25 0..25 ", rules: `from itertools import *
def moves(a, b):
    h = [a, b]
    for i in range(len(h)):
        if True:
            for k in range(max(h[i] - 3, 0), h[i]):
                yield h[:i] + [k] + h[i + 1:]
def start(a, b):
    h = [a, b]
    assert a <= b
    return h
`}
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
