package automaton

import (
	"encoding/binary"
	"slices"
)

// Exists drops a track: it accepts the tuples that some number on that track completes to one that a accepts.
//
// This is the subset construction. A state of the result is the set of states that a may be in, over all the digits
// that the dropped track may have had. It accepts if one of them does.
func (e *Engine) Exists(a *DFA, track int) *DFA {
	at := slices.Index(a.Tracks, track)
	if at < 0 {
		return a
	}
	out := &DFA{Tracks: slices.Delete(slices.Clone(a.Tracks), at, at+1)}
	s := subsetStates{
		engine: e, a: a, out: out,
		symbols: e.Symbols(len(out.Tracks)), place: e.Symbols(at), dead: a.deadState(),
		numbers: map[string]int32{}, addedIn: make([]int, a.States()), turn: 1,
	}

	// The dropped number may be longer than the others, and its first digits then come while theirs are still 0.
	// So the first set has every state that such symbols lead to. More leading zeros lead from that set to itself.
	s.include(0)
	for i := 0; i < len(s.gathered); i++ {
		s.follow(s.gathered[i], 0)
	}
	s.number()

	for i := 0; i < len(s.sets); i++ {
		for symbol := range s.symbols {
			for _, state := range s.sets[i] {
				s.follow(state, symbol)
			}
			out.Next = append(out.Next, s.number())
		}
	}
	return e.minimal(out)
}

// subsetStates gathers sets of the states of a, one set at a time, and numbers them as states of out.
type subsetStates struct {
	engine  *Engine
	a, out  *DFA
	symbols int   // of out
	place   int   // what a digit 1 on the dropped track adds to a symbol of a
	dead    int32 // the dead state of a, which adds nothing to a set and is left out; or noState

	sets    [][]int32        // by state of out
	numbers map[string]int32 // the states of out, by the bytes of their sorted sets
	members int              // in all the sets

	gathered []int32 // the set that is being gathered
	turn     int     // counts the sets that have been gathered, with this one
	addedIn  []int   // by state of a, the last turn in which it was gathered; so nothing is cleared between turns
	key      []byte  // a buffer for number
}

func (s *subsetStates) include(state int32) {
	if s.addedIn[state] != s.turn {
		s.addedIn[state] = s.turn
		s.gathered = append(s.gathered, state)
	}
}

// follow gathers the states that a symbol of out may lead to from a state of a, with any digit on the dropped track.
func (s *subsetStates) follow(state int32, symbol int) {
	// The dropped digit goes back in between the digits of the earlier tracks and those of the later ones.
	digits := s.engine.Digits()
	earlier, later := symbol%s.place, symbol/s.place
	withZero := earlier + later*s.place*digits
	row := s.a.row(state)
	for digit := range digits {
		if to := row[withZero+digit*s.place]; to != s.dead {
			s.include(to)
		}
	}
}

// number gives the state of out for the gathered set, adding it if it is new, and begins the next set.
func (s *subsetStates) number() int32 {
	slices.Sort(s.gathered)
	key := s.key[:0]
	for _, state := range s.gathered {
		key = binary.LittleEndian.AppendUint32(key, uint32(state))
	}
	s.key = key

	number, found := s.numbers[string(key)]
	if !found {
		s.members += len(s.gathered)
		if s.members > mostTransitions {
			Fail(ErrTooLarge)
		}
		number = s.engine.addState(s.out, slices.ContainsFunc(s.gathered, s.a.isAccepting), s.symbols)
		s.numbers[string(key)] = number
		s.sets = append(s.sets, slices.Clone(s.gathered))
	}
	s.gathered = s.gathered[:0]
	s.turn++
	return number
}

// Join accepts what all of some automata do, with some tracks dropped as by Exists.
//
// Each track multiplies the symbols, so it never builds the automaton of all the parts at once. If Q does not have the
// track x, then "there is x with P and Q" is "(there is x with P) and Q". So to drop a track it joins only the parts
// that have it, and it first drops the track for which that takes the fewest tracks.
func (e *Engine) Join(parts []*DFA, drop ...int) *DFA {
	parts, drop = slices.Clone(parts), slices.Clone(drop)
	for !slices.ContainsFunc(parts, (*DFA).IsEmpty) {
		slices.SortStableFunc(parts, func(a, b *DFA) int { return len(a.Tracks) - len(b.Tracks) })
		if len(drop) == 0 {
			return e.andAll(parts)
		}
		track := slices.MinFunc(drop, func(x, y int) int { return joinedWidth(parts, x) - joinedWidth(parts, y) })
		drop = slices.DeleteFunc(drop, func(other int) bool { return other == track })

		var with, without []*DFA
		for _, part := range parts {
			if part.hasTrack(track) {
				with = append(with, part)
			} else {
				without = append(without, part)
			}
		}
		parts = append(without, e.Exists(e.andAll(with), track))
	}
	return Constant(false)
}

// andAll accepts what all of some automata do. If that is nothing, it may lack some of their tracks.
func (e *Engine) andAll(parts []*DFA) *DFA {
	all := Constant(true)
	for _, part := range parts {
		all = e.And(part, all)
		if all.IsEmpty() {
			break
		}
	}
	return all
}

// joinedWidth counts the tracks of all the parts that have one track.
func joinedWidth(parts []*DFA, track int) int {
	var tracks []int
	for _, part := range parts {
		if part.hasTrack(track) {
			tracks = union(tracks, part.Tracks)
		}
	}
	return len(tracks)
}
