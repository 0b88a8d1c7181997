package main

import (
	"fmt"
	"strings"
)

// sampleGame is a rule file, and the words that follow it on a command line.
type sampleGame struct{ name, rules, words string }

// family is a kind of game, with some games of that kind.
type family struct {
	name  string
	games []sampleGame
}

// add takes a game in normal play.
func (f *family) add(g sampleGame) {
	f.games = append(f.games, g)
}

// addWithMisere takes a game in normal play, and again in misère play.
func (f *family) addWithMisere(g sampleGame) {
	f.add(g)
	f.add(sampleGame{name: g.name + ", misère", rules: g.rules, words: g.words + " --misere"})
}

// heapRules describes a game over a fixed number of heaps. Its Python sees them as a, b, c and so on, and as a list h.
type heapRules struct {
	count   int
	variant string // what tells the game from others of its family with as many heaps, if anything
	where   string // the condition that a start must meet, if any
	moves   string // statements that yield lists of heaps, each line after a newline
}

// largestHeap bounds each heap, by the count of heaps, so that there are a few thousand positions at most.
var largestHeap = map[int]int{2: 25, 3: 10, 4: 7, 5: 4}

// game writes the rule file and its ranges.
func (r heapRules) game() sampleGame {
	name := fmt.Sprintf("%d heaps", r.count)
	if r.variant != "" {
		name += ", " + r.variant
	}
	letters := []string{"a", "b", "c", "d", "e"}
	heaps := strings.Join(letters[:r.count], ", ")
	rules := fmt.Sprintf("from itertools import *\ndef moves(%s):\n    h = [%[1]s]%s\n", heaps, r.moves)
	if r.where != "" {
		rules += fmt.Sprintf("def start(%s):\n    h = [%[1]s]\n    assert %s\n    return h\n", heaps, r.where)
	}
	oneRange := fmt.Sprintf("0..%d ", largestHeap[r.count])
	return sampleGame{name: name, rules: rules, words: strings.Repeat(oneRange, r.count)}
}

// lowerOneHeap gives the moves in which a heap h[i] that meets a condition falls to any size from the least upwards.
func lowerOneHeap(condition, least string) string {
	const moves = `
    for i in range(len(h)):
        if %s:
            for k in range(%s, h[i]):
                yield h[:i] + [k] + h[i + 1:]`
	return fmt.Sprintf(moves, condition, least)
}

// takeLimit is the most counters that a move takes from a heap.
type takeLimit int

const noLimit takeLimit = 0

// variant names the limit, for heapRules.
func (most takeLimit) variant() string {
	if most == noLimit {
		return ""
	}
	return fmt.Sprint("up to ", most)
}

// leastLeft is Python for the least that a move leaves of h[i], which must also stay at or above a floor.
func (most takeLimit) leastLeft(floor string) string {
	if most == noLimit {
		return fmt.Sprintf("max(0, %s)", floor)
	}
	return fmt.Sprintf("max(h[i] - %d, %s)", most, floor)
}
