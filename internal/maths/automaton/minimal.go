package automaton

// minimal merges the states that accept the same words. All states must be reachable.
//
// This is Moore's algorithm. It first puts the states in two classes, by whether they accept. Each round then parts
// the states of a class that some symbol takes to different classes. Once a round parts none, the states of a class
// accept the same words.
func (e *Engine) minimal(a *DFA) *DFA {
	p := newPartition(a)
	for {
		e.checkContext()
		classes := len(p.firsts)
		p.refine()
		if len(p.firsts) == classes {
			return p.merged()
		}
	}
}

// partition sorts the states of an automaton into classes, which are numbered in the order of their first states.
type partition struct {
	dfa    *DFA
	class  []int32 // by state
	firsts []int32 // the first state of each class; empty before the first round

	// refine uses these afresh in each round.
	refined []int32          // by state, its new class
	byHash  map[uint64]int32 // the new classes
}

func newPartition(a *DFA) partition {
	class := make([]int32, a.States())
	for state, accept := range a.Accept {
		if accept != a.Accept[0] {
			class[state] = 1
		}
	}
	return partition{dfa: a, class: class, refined: make([]int32, a.States()), byHash: map[uint64]int32{}}
}

// refine does one round. The hash only finds a class to try: a state joins it after a full comparison.
// If that fails, two hashes have collided, and the next hash is tried.
func (p *partition) refine() {
	p.firsts = p.firsts[:0]
	clear(p.byHash)
	for state := range int32(p.dfa.States()) {
		hash := p.hash(state)
		class, found := p.byHash[hash]
		for found && !p.staysWith(state, p.firsts[class]) {
			hash++
			class, found = p.byHash[hash]
		}
		if !found {
			class = int32(len(p.firsts))
			p.byHash[hash] = class
			p.firsts = append(p.firsts, state)
		}
		p.refined[state] = class
	}
	p.class, p.refined = p.refined, p.class
}

// hash is the same for states that stay together.
func (p *partition) hash(state int32) uint64 {
	const multiplier = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, which spreads small numbers well
	class := p.class
	hash := uint64(class[state])
	for _, to := range p.dfa.row(state) {
		hash = hash*multiplier + uint64(class[to]) + 1
	}
	return hash
}

// staysWith reports whether two states are in one class, and each symbol takes both to one class.
func (p *partition) staysWith(state, other int32) bool {
	class := p.class
	if class[state] != class[other] {
		return false
	}
	otherRow := p.dfa.row(other)
	for symbol, to := range p.dfa.row(state) {
		if class[to] != class[otherRow[symbol]] {
			return false
		}
	}
	return true
}

// merged gives the automaton whose states are the classes.
func (p *partition) merged() *DFA {
	a := p.dfa
	small := &DFA{Tracks: a.Tracks, Next: make([]int32, 0, len(p.firsts)*a.symbols())}
	for _, state := range p.firsts {
		small.Accept = append(small.Accept, a.Accept[state])
		for _, to := range a.row(state) {
			small.Next = append(small.Next, p.class[to])
		}
	}
	return small
}
