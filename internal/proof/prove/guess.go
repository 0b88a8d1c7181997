package prove

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

// An automaton is in one state after two prefixes only if, whatever digits follow, it accepts both or neither. A table
// can test that for as many digits as it has room for. So a guess takes two prefixes for one state if the table cannot
// tell them apart. This is the method of Trakhtenbrot and Barzdin, and a large enough table gives the true automaton.

const (
	mostGuessedStates = 4000

	// illFormed is the state after a digit that the system would not write.
	illFormed = -1
)

// guesser reads a table in one system of digits, for the positions that have one outcome.
type guesser struct {
	*table
	system  automaton.System
	outcome game.Outcome
	places  []int // by the count of digits that follow, what a digit 1 is worth; the last is too large for the table
}

// prefix is the leading digits of a position.
type prefix struct {
	word []int
	// origins gives, by the count of digits that follow, the index in the table of the position in which those are all 0.
	origins []int
	// zerosDue has a bit for each track whose next digit must be 0.
	zerosDue int
}

func (p *prefix) isZeroDue(track int) bool { return p.zerosDue&(1<<track) != 0 }

// guess makes an automaton for the positions that have an outcome. It fails if the table is too small to show all the
// states.
func guess(e *automaton.Engine, t *table, outcome game.Outcome) *automaton.DFA {
	if !slices.Contains(t.outcomes, outcome) {
		return automaton.Constant(false)
	}
	g := &guesser{table: t, system: e.System, outcome: outcome}
	for after := range t.digits(e.System) + 1 {
		g.places = append(g.places, int(e.Place(after)))
	}
	symbols := e.Symbols(t.width)
	states, next := g.findStates(symbols)

	step := func(state, symbol int) int {
		if state == illFormed {
			return illFormed
		}
		return next[state*symbols+symbol]
	}
	accept := func(state int) bool { return state != illFormed && g.hasOutcome(states[state].origins[0]) }
	return automaton.Explore(e, t.width, 0, step, accept)
}

// findStates gives the shortest prefix of each state, and the transitions, by state and then by symbol. It goes breadth
// first, and adds a state for each prefix that is like none before it.
func (g *guesser) findStates(symbols int) (states []*prefix, next []int) {
	digits := len(g.places) - 1
	states = []*prefix{g.prefix(nil)}
	for i := 0; i < len(states); i++ {
		from := states[i]
		// The table needs room for one more symbol, and then for at least one to tell that prefix from others.
		if len(from.word)+2 > digits || len(states) > mostGuessedStates {
			automaton.Fail(ErrNoAutomaton)
		}
		for symbol := range symbols {
			if !g.mayFollow(from, symbol) {
				next = append(next, illFormed)
				continue
			}
			if i == 0 && symbol == 0 { // a leading zero
				next = append(next, 0)
				continue
			}
			longer := g.prefix(append(slices.Clip(from.word), symbol))
			to := slices.IndexFunc(states, func(state *prefix) bool { return g.alike(state, longer) })
			if to < 0 {
				to = len(states)
				states = append(states, longer)
			}
			next = append(next, to)
		}
	}
	return states, next
}

func (g *guesser) hasOutcome(index int) bool { return g.outcomes[index] == g.outcome }

// mayFollow reports whether the system may write a symbol after a prefix.
func (g *guesser) mayFollow(p *prefix, symbol int) bool {
	for track := range g.width {
		if p.isZeroDue(track) && g.system.Digit(symbol, track) != 0 {
			return false
		}
	}
	return true
}

// prefix works out where the positions that begin with a word lie in the table.
func (g *guesser) prefix(word []int) *prefix {
	p := &prefix{word: word, origins: make([]int, len(g.places)-len(word))}
	stride := 1 // what 1 on the track adds to an index
	for track := range g.width {
		for i, symbol := range word {
			digit := g.system.Digit(symbol, track)
			laterInWord := len(word) - 1 - i
			for following := range p.origins {
				p.origins[following] += stride * digit * g.places[laterInWord+following]
			}
			if laterInWord == 0 && g.system.Recurrent && digit == g.system.Radix {
				p.zerosDue |= 1 << track
			}
		}
		stride *= g.side
	}
	return p
}

// alike reports whether two prefixes lead to the outcome after the same digits, as far as the table has room.
func (g *guesser) alike(a, b *prefix) bool {
	if a.zerosDue != b.zerosDue {
		return false
	}
	for following := range min(len(a.origins), len(b.origins)) {
		if !g.sameBoxes(a, following, 0, 1, a.origins[following], b.origins[following]) {
			return false
		}
	}
	return true
}

// sameBoxes compares two boxes within the table, whose first corners have the indices x and y. Each box is the
// positions that so many digits make after a prefix such as p. It goes through the numbers of one track, whose stride
// is given, and calls itself for the later tracks.
func (g *guesser) sameBoxes(p *prefix, following, track, stride, x, y int) bool {
	if track == g.width {
		return g.hasOutcome(x) == g.hasOutcome(y)
	}
	// Beyond highs, both boxes are outside the region.
	for i := range min(g.endings(p, following, track), g.highs[track]+1) {
		if !g.sameBoxes(p, following, track+1, stride*g.side, x+i*stride, y+i*stride) {
			return false
		}
	}
	return true
}

// endings counts the ways in which so many digits can end a track's number after a prefix. They add 0, 1, 2 and so on.
func (g *guesser) endings(p *prefix, following, track int) int {
	switch {
	case !p.isZeroDue(track):
		return g.places[following]
	case following > 0:
		return g.places[following-1]
	case g.system == automaton.Fibonacci: // the only system in which a number may end while a 0 is due
		return 1
	}
	return 0
}
