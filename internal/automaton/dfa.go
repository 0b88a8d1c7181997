// Package automaton holds finite automata that read several numbers at once,
// digit by digit from the most significant, and so stand for sets of tuples.
//
// They are closed under and, or, not and "there is" (operations.go), and every
// linear constraint has one (relations.go). That decides any statement built from those.
package automaton

import (
	"context"
	"errors"
	"math/big"
	"slices"
)

// DFA is a minimal automaton. It starts in state 0, takes no notice of leading
// zeros, and accepts only words that its system would write.
type DFA struct {
	// Tracks names the numbers, in rising order. A symbol has a digit of each, the first in its lowest place.
	Tracks []int   `json:"-"`
	Next   []int32 `json:"next"` // by state, and then by symbol
	Accept []bool  `json:"accept"`
}

// States counts them.
func (a *DFA) States() int { return len(a.Accept) }

func (a *DFA) symbols() int { return len(a.Next) / len(a.Accept) }

func (a *DFA) row(state int32) []int32 { return a.Next[int(state)*a.symbols():][:a.symbols()] }

// Same reports whether two automata on the same tracks accept the same.
func (a *DFA) Same(b *DFA) bool {
	return b != nil && slices.Equal(a.Accept, b.Accept) && slices.Equal(a.Next, b.Next)
}

// IsEmpty reports whether it accepts nothing.
func (a *DFA) IsEmpty() bool { return !slices.Contains(a.Accept, true) }

// Accepts runs a word.
func (a *DFA) Accepts(word []int) bool {
	state := int32(0)
	for _, symbol := range word {
		state = a.row(state)[symbol]
	}
	return a.Accept[state]
}

// dead gives the state from which nothing is accepted, or -1.
func (a *DFA) dead() int32 {
	for state := range int32(a.States()) {
		if !a.Accept[state] && !slices.ContainsFunc(a.row(state), func(to int32) bool { return to != state }) {
			return state
		}
	}
	return -1
}

// Engine makes automata in one system. Its methods give up by panicking, so they are for use within Try.
type Engine struct {
	System
	ctx   context.Context
	valid map[int]*DFA // by the count of tracks
}

// NewEngine makes one that works until its context ends.
func NewEngine(ctx context.Context, system System) *Engine {
	return &Engine{System: system, ctx: ctx, valid: map[int]*DFA{}}
}

// SetContext sets the context that bounds later work.
func (e *Engine) SetContext(ctx context.Context) { e.ctx = ctx }

// ErrTooLarge is the error of an automaton with too many transitions.
var ErrTooLarge = errors.New("the automata grow too large")

// The most transitions of one automaton, and the most symbols.
const (
	mostTransitions = 1 << 24
	mostSymbols     = 1 << 15
)

type failure struct{ error }

// Fail ends the work within Try.
func Fail(err error) { panic(failure{err}) }

// Try runs work, and returns why it gave up, if it did.
func Try(work func()) (err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case failure:
			err = fault.error
		default:
			panic(fault)
		}
	}()
	work()
	return nil
}

// Symbols counts those of so many tracks.
func (e *Engine) Symbols(tracks int) int {
	count := 1
	for range tracks {
		if count *= e.Digits(); count > mostSymbols {
			Fail(ErrTooLarge)
		}
	}
	return count
}

// grow adds a state to an automaton under construction, whose transitions come later.
func (e *Engine) grow(a *DFA, accept bool, symbols int) int32 {
	if a.Accept = append(a.Accept, accept); a.States()*symbols > mostTransitions {
		Fail(ErrTooLarge)
	} else if a.States()%32 == 1 && e.ctx.Err() != nil {
		Fail(e.ctx.Err())
	}
	return int32(a.States() - 1)
}

// Explore makes the automaton whose states are those that step reaches from start. Its tracks are 0, 1 and so on.
func Explore[State comparable](e *Engine, tracks int, start State, step func(State, int) State, accept func(State) bool) *DFA {
	return e.And(e.minimal(explore(e, tracks, start, step, accept)), e.All(Numbered(tracks)))
}

func explore[State comparable](e *Engine, tracks int, start State, step func(State, int) State, accept func(State) bool) *DFA {
	a, symbols := &DFA{Tracks: Numbered(tracks)}, e.Symbols(tracks)
	states, ids := []State{start}, map[State]int32{start: e.grow(a, accept(start), symbols)}
	for i := 0; i < len(states); i++ {
		for symbol := range symbols {
			next := step(states[i], symbol)
			id, found := ids[next]
			if !found {
				id = e.grow(a, accept(next), symbols)
				states, ids[next] = append(states, next), id
			}
			a.Next = append(a.Next, id)
		}
	}
	return a
}

// Numbered gives the tracks from 0.
func Numbered(count int) []int {
	tracks := make([]int, count)
	for i := range tracks {
		tracks[i] = i
	}
	return tracks
}

// Adopt checks the tables of an automaton from elsewhere, and gives its minimal form, on tracks from 0.
func (e *Engine) Adopt(a *DFA, tracks int) *DFA {
	if a == nil || a.States() == 0 || len(a.Next) != a.States()*e.Symbols(tracks) || slices.Min(a.Next) < 0 || int(slices.Max(a.Next)) >= a.States() {
		Fail(errors.New("an automaton's table does not fit its numbers"))
	}
	own := Explore(e, tracks, 0, func(state int32, symbol int) int32 { return a.row(state)[symbol] }, func(state int32) bool { return a.Accept[state] })
	if own.Next[0] != 0 {
		Fail(errors.New("an automaton reads a number differently after leading zeros"))
	}
	return own
}

// minimal merges the states that accept the same words. All must be reachable.
func (e *Engine) minimal(a *DFA) *DFA {
	class, next := make([]int32, a.States()), make([]int32, a.States())
	for state, accept := range a.Accept {
		if accept != a.Accept[0] {
			class[state] = 1
		}
	}
	ids := map[uint64]int32{}
	var first []int32 // each class's first state
	for count := -1; count != len(first); class, next = next, class {
		if count, first = len(first), first[:0]; e.ctx.Err() != nil {
			Fail(e.ctx.Err())
		}
		clear(ids)
		for state := range int32(a.States()) {
			hash, row := uint64(class[state]), a.row(state)
			for _, to := range row {
				hash = hash*0x9e3779b97f4a7c15 + uint64(class[to]) + 1
			}
			same := func(other int32) bool {
				return class[other] == class[state] && slices.EqualFunc(a.row(other), row, func(x, y int32) bool { return class[x] == class[y] })
			}
			id, found := ids[hash]
			for found && !same(first[id]) {
				hash++
				id, found = ids[hash]
			}
			if !found {
				id, ids[hash], first = int32(len(first)), int32(len(first)), append(first, state)
			}
			next[state] = id
		}
	}
	small := &DFA{Tracks: a.Tracks, Next: make([]int32, 0, len(first)*a.symbols())}
	for _, state := range first {
		small.Accept = append(small.Accept, a.Accept[state])
		for _, to := range a.row(state) {
			small.Next = append(small.Next, class[to])
		}
	}
	return small
}

// Witness gives a tuple that an automaton accepts, with as few digits as can be, or nil if there is none.
func (e *Engine) Witness(a *DFA) []*big.Int {
	words, queue := map[int32][]int{0: nil}, []int32{0}
	for ; len(queue) > 0 && !a.Accept[queue[0]]; queue = queue[1:] {
		for symbol, to := range a.row(queue[0]) {
			if _, seen := words[to]; !seen {
				words[to], queue = append(slices.Clip(words[queue[0]]), symbol), append(queue, to)
			}
		}
	}
	if len(queue) == 0 {
		return nil
	}
	tuple := make([]*big.Int, len(a.Tracks))
	for i := range tuple {
		var digits []int
		for _, symbol := range words[queue[0]] {
			digits = append(digits, e.Digit(symbol, i))
		}
		tuple[i] = e.Value(digits)
	}
	return tuple
}
