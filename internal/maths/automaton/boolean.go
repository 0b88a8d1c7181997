package automaton

import "slices"

// The result of each operation on two automata has the tracks of both.

// And accepts what both automata do.
func (e *Engine) And(a, b *DFA) *DFA {
	acceptsEveryWord := b.States() == 1 && b.Accept[0]
	if acceptsEveryWord && len(union(a.Tracks, b.Tracks)) == len(a.Tracks) {
		return a
	}
	return e.product(a, b, func(x, y bool) bool { return x && y })
}

// Widen adds tracks on which any number will do.
//
// An automaton says nothing of the digits on a track that it lacks, not even that they are well formed. So an
// operation below first widens each automaton whose word alone can make the result accept.
func (e *Engine) Widen(a *DFA, tracks []int) *DFA {
	all := union(a.Tracks, tracks)
	if len(all) == len(a.Tracks) {
		return a
	}
	return e.And(a, e.All(all))
}

// Or accepts what either automaton does.
func (e *Engine) Or(a, b *DFA) *DFA {
	return e.product(e.Widen(a, b.Tracks), e.Widen(b, a.Tracks), func(x, y bool) bool { return x || y })
}

// Differ accepts what just one of two automata does.
func (e *Engine) Differ(a, b *DFA) *DFA {
	return e.product(e.Widen(a, b.Tracks), e.Widen(b, a.Tracks), func(x, y bool) bool { return x != y })
}

// Without accepts what the first automaton does and the second does not.
func (e *Engine) Without(a, b *DFA) *DFA {
	return e.product(e.Widen(a, b.Tracks), b, func(x, y bool) bool { return x && !y })
}

// Not accepts the tuples that an automaton does not. To swap its accepting states would not do, since it would then
// accept the words that are no numbers.
func (e *Engine) Not(a *DFA) *DFA { return e.Without(e.All(a.Tracks), a) }

// On gives the tracks of an automaton other names, in order. Tracks that get one name must then hold one number.
func (e *Engine) On(a *DFA, names ...int) *DFA {
	tracks := union(names, nil)
	if slices.Equal(tracks, names) {
		// The digits of a symbol stay in their order, so the tables do too.
		return &DFA{Tracks: tracks, Next: a.Next, Accept: a.Accept}
	}
	seen := e.symbolsSeen(tracks, names)
	step := func(state int32, symbol int) int32 { return a.step(state, int(seen[symbol])) }
	renamed := reachable(e, len(tracks), 0, step, a.isAccepting)
	renamed.Tracks = tracks
	return e.minimal(renamed)
}

// union gives the tracks of two lists in rising order, each once.
func union(a, b []int) []int {
	tracks := slices.Concat(a, b)
	slices.Sort(tracks)
	return slices.Compact(tracks)
}

// symbolsSeen gives, for each symbol over some tracks, the symbol that an automaton sees which reads its own tracks.
// Those are among the tracks, in any order, and one may come more than once.
func (e *Engine) symbolsSeen(tracks, own []int) []int32 {
	// weights[i] is what a digit 1 on tracks[i] adds to the automaton's symbol.
	weights := make([]int32, len(tracks))
	place := int32(1)
	for _, track := range own {
		weights[slices.Index(tracks, track)] += place
		place *= int32(e.Digits())
	}
	return digitSums(e, weights)
}

// digitSums gives, for each symbol, the weighted sum of its digits. There is a weight for each track.
func digitSums[N int32 | int64](e *Engine, weights []N) []N {
	sums := make([]N, 1, e.Symbols(len(weights)))
	for _, weight := range weights {
		// The symbols so far have a 0 on this track. Next come the same ones with a 1 there, then with a 2, and so on.
		withZero := sums
		for digit := 1; digit < e.Digits(); digit++ {
			for _, sum := range withZero {
				sums = append(sums, sum+N(digit)*weight)
			}
		}
	}
	return sums
}

// product runs two automata side by side, and accepts by what accept makes of their answers.
func (e *Engine) product(a, b *DFA, accept func(x, y bool) bool) *DFA {
	out := &DFA{Tracks: union(a.Tracks, b.Tracks)}
	aSymbols := e.symbolsSeen(out.Tracks, a.Tracks)
	bSymbols := e.symbolsSeen(out.Tracks, b.Tracks)
	states := pairStates{
		engine: e, a: a, b: b, out: out, symbols: len(aSymbols), accept: accept,
		aHopeless: noState, bHopeless: noState, dead: noState,
		numbers: make([][]int32, a.States()),
	}
	if !accept(false, false) && !accept(false, true) {
		states.aHopeless = a.deadState()
	}
	if !accept(false, false) && !accept(true, false) {
		states.bHopeless = b.deadState()
	}

	states.number(0, 0)
	for i := 0; i < len(states.pairs); i++ {
		aRow := a.row(states.pairs[i].x)
		bRow := b.row(states.pairs[i].y)
		for symbol, aSymbol := range aSymbols {
			out.Next = append(out.Next, states.number(aRow[aSymbol], bRow[bSymbols[symbol]]))
		}
	}
	return e.minimal(out)
}

// pair is a state of a product: a state x of the automaton a, and a state y of b.
type pair struct{ x, y int32 }

// pairStates numbers the states of a product as they are met.
type pairStates struct {
	engine    *Engine
	a, b, out *DFA
	symbols   int // of out
	accept    func(x, y bool) bool

	// If the product accepts only what one side does, that side's dead state is hopeless. All pairs that hold a
	// hopeless state share the one state dead, which saves exploring them. Each of the three may be noState.
	aHopeless, bHopeless, dead int32

	pairs   []pair    // by state of out
	numbers [][]int32 // by x and then y: 1 + the state of out, or 0 if not yet met. A row is made when first needed.
	entries int       // in those rows
}

// mostPairEntries bounds the rows of pairStates.numbers.
const mostPairEntries = 2 * mostTransitions

// number gives the state of the product for a pair, and adds it if it is new.
func (s *pairStates) number(x, y int32) int32 {
	if x == s.aHopeless || y == s.bHopeless {
		if s.dead == noState {
			s.dead = s.add(x, y, false)
		}
		return s.dead
	}
	if s.numbers[x] == nil {
		s.entries += s.b.States()
		if s.entries > mostPairEntries {
			Fail(ErrTooLarge)
		}
		s.numbers[x] = make([]int32, s.b.States())
	}
	entry := &s.numbers[x][y]
	if *entry == 0 {
		*entry = 1 + s.add(x, y, s.accept(s.a.Accept[x], s.b.Accept[y]))
	}
	return *entry - 1
}

func (s *pairStates) add(x, y int32, accept bool) int32 {
	s.pairs = append(s.pairs, pair{x, y})
	return s.engine.addState(s.out, accept, s.symbols)
}
