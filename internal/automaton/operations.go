package automaton

import (
	"encoding/binary"
	"slices"
)

func union(a, b []int) []int {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// reading gives, for each symbol over some tracks, the symbol that an automaton with its own tracks sees.
func (e *Engine) reading(tracks, own []int) []int32 {
	seen := make([]int32, 1, e.Symbols(len(tracks)))
	for _, track := range tracks {
		weight, place, count := int32(0), int32(1), len(seen)
		for _, t := range own {
			if t == track {
				weight += place
			}
			place *= int32(e.Digits())
		}
		for digit := int32(1); digit < int32(e.Digits()); digit++ {
			for _, rest := range seen[:count] {
				seen = append(seen, rest+digit*weight)
			}
		}
	}
	return seen
}

// All accepts every tuple.
func (e *Engine) All(tracks []int) *DFA {
	a := e.valid[len(tracks)]
	if a == nil {
		// A state has a bit for each track whose last digit was the highest, or is -1.
		a = e.minimal(explore(e, len(tracks), 0, func(state, symbol int) (next int) {
			for i := 0; i < len(tracks) && e.Recurrent; i++ {
				if digit := e.Digit(symbol, i); state < 0 || state>>i&1 == 1 && digit != 0 {
					return -1
				} else if digit == e.Radix {
					next |= 1 << i
				}
			}
			return next
		}, func(state int) bool { return state == 0 || state > 0 && e.System == Fibonacci }))
		e.valid[len(tracks)] = a
	}
	return &DFA{tracks, a.Next, a.Accept}
}

// Constant accepts everything or nothing, on no tracks.
func Constant(accept bool) *DFA { return &DFA{Next: []int32{0}, Accept: []bool{accept}} }

// product runs two automata side by side. With ended set, a dead state on that side decides against.
func (e *Engine) product(a, b *DFA, aEnds, bEnds bool, accept func(x, y bool) bool) *DFA {
	out := &DFA{Tracks: union(a.Tracks, b.Tracks)}
	left, right := e.reading(out.Tracks, a.Tracks), e.reading(out.Tracks, b.Tracks)
	dead, sink := [2]int32{-1, -1}, int32(-1)
	if aEnds {
		dead[0] = a.dead()
	}
	if bEnds {
		dead[1] = b.dead()
	}
	var pairs [][2]int32
	ids := make([][]int32, a.States()) // each plus 1; a row is made when it is first needed
	rows := 0
	find := func(x, y int32) int32 {
		if x == dead[0] || y == dead[1] {
			if sink < 0 {
				sink, pairs = e.grow(out, false, len(left)), append(pairs, [2]int32{x, y})
			}
			return sink
		} else if ids[x] == nil {
			if rows++; rows*b.States() > 2*mostTransitions {
				Fail(ErrTooLarge)
			}
			ids[x] = make([]int32, b.States())
		}
		if ids[x][y] == 0 {
			ids[x][y], pairs = 1+e.grow(out, accept(a.Accept[x], b.Accept[y]), len(left)), append(pairs, [2]int32{x, y})
		}
		return ids[x][y] - 1
	}
	find(0, 0)
	for i := 0; i < len(pairs); i++ {
		xs, ys := a.row(pairs[i][0]), b.row(pairs[i][1])
		for symbol, own := range left {
			out.Next = append(out.Next, find(xs[own], ys[right[symbol]]))
		}
	}
	return e.minimal(out)
}

// And accepts what both do.
func (e *Engine) And(a, b *DFA) *DFA {
	if b.States() == 1 && b.Accept[0] && len(union(a.Tracks, b.Tracks)) == len(a.Tracks) {
		return a
	}
	return e.product(a, b, true, true, func(x, y bool) bool { return x && y })
}

// Widen adds tracks on which any number will do.
func (e *Engine) Widen(a *DFA, tracks []int) *DFA {
	if tracks = union(a.Tracks, tracks); len(tracks) == len(a.Tracks) {
		return a
	}
	return e.And(a, e.All(tracks))
}

// Or accepts what either does.
func (e *Engine) Or(a, b *DFA) *DFA {
	return e.product(e.Widen(a, b.Tracks), e.Widen(b, a.Tracks), false, false, func(x, y bool) bool { return x || y })
}

// Differ accepts what just one does.
func (e *Engine) Differ(a, b *DFA) *DFA {
	return e.product(e.Widen(a, b.Tracks), e.Widen(b, a.Tracks), false, false, func(x, y bool) bool { return x != y })
}

// Without accepts what the first does and the second does not.
func (e *Engine) Without(a, b *DFA) *DFA {
	return e.product(e.Widen(a, b.Tracks), b, true, false, func(x, y bool) bool { return x && !y })
}

// Not accepts the other tuples.
func (e *Engine) Not(a *DFA) *DFA { return e.Without(e.All(a.Tracks), a) }

// On gives each track another name. Tracks that get one name must hold one number.
func (e *Engine) On(a *DFA, names ...int) *DFA {
	out := &DFA{Tracks: union(names, nil), Next: a.Next, Accept: a.Accept}
	if slices.Equal(out.Tracks, names) {
		return out
	}
	own := e.reading(out.Tracks, names)
	moved := explore(e, len(out.Tracks), 0, func(state int32, symbol int) int32 { return a.row(state)[own[symbol]] }, func(state int32) bool { return a.Accept[state] })
	moved.Tracks = out.Tracks
	return e.minimal(moved)
}

// Exists drops a track: it accepts the tuples that some number on that track completes.
func (e *Engine) Exists(a *DFA, track int) *DFA {
	at := slices.Index(a.Tracks, track)
	if at < 0 {
		return a
	}
	out := &DFA{Tracks: slices.Delete(slices.Clone(a.Tracks), at, at+1)}
	symbols, place, dead := e.Symbols(len(out.Tracks)), e.Symbols(at), a.dead()
	var sets [][]int32
	var set []int32
	var key []byte
	ids, marks, stamp, members := map[string]int32{}, make([]int, a.States()), 1, 0
	follow := func(state int32, symbol int) {
		row := a.row(state)[symbol/place*place*e.Digits()+symbol%place:]
		for digit := range e.Digits() {
			if to := row[digit*place]; to != dead && marks[to] != stamp {
				set, marks[to] = append(set, to), stamp
			}
		}
	}
	find := func() int32 {
		slices.Sort(set)
		key = key[:0]
		for _, state := range set {
			key = binary.LittleEndian.AppendUint32(key, uint32(state))
		}
		id, found := ids[string(key)]
		if !found {
			if members += len(set); members > mostTransitions {
				Fail(ErrTooLarge)
			}
			id = e.grow(out, slices.ContainsFunc(set, func(state int32) bool { return a.Accept[state] }), symbols)
			ids[string(key)], sets = id, append(sets, slices.Clone(set))
		}
		set, stamp = set[:0], stamp+1
		return id
	}
	// The dropped number may be longer than the others, so its first digits may come while they are still 0.
	set, marks[0] = append(set, 0), stamp
	for i := 0; i < len(set); i++ {
		follow(set[i], 0)
	}
	find()
	for i := 0; i < len(sets); i++ {
		for symbol := range symbols {
			for _, state := range sets[i] {
				follow(state, symbol)
			}
			out.Next = append(out.Next, find())
		}
	}
	return e.minimal(out)
}

// Join accepts what all of some automata do, and drops some tracks. It drops each
// as soon as it can, the one that involves the fewest others first.
func (e *Engine) Join(parts []*DFA, drop ...int) *DFA {
	parts, drop = slices.Clone(parts), slices.Clone(drop)
	meet := func(chosen func(*DFA) bool) *DFA {
		slices.SortStableFunc(parts, func(a, b *DFA) int { return len(a.Tracks) - len(b.Tracks) })
		all := Constant(true)
		parts = slices.DeleteFunc(parts, func(a *DFA) bool {
			if chosen(a) && !all.IsEmpty() {
				all = e.And(a, all)
			}
			return chosen(a)
		})
		return all
	}
	for len(drop) > 0 && !slices.ContainsFunc(parts, (*DFA).IsEmpty) {
		width := func(track int) int {
			var tracks []int
			for _, a := range parts {
				if slices.Contains(a.Tracks, track) {
					tracks = union(tracks, a.Tracks)
				}
			}
			return len(tracks)
		}
		track := slices.MinFunc(drop, func(a, b int) int { return width(a) - width(b) })
		met := e.Exists(meet(func(a *DFA) bool { return slices.Contains(a.Tracks, track) }), track)
		parts, drop = append(parts, met), slices.DeleteFunc(drop, func(t int) bool { return t == track })
	}
	if slices.ContainsFunc(parts, (*DFA).IsEmpty) {
		return Constant(false)
	}
	return meet(func(*DFA) bool { return true })
}
