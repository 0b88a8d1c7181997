package misere

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// This file finds the set of all lost positions of a level.
//
// It solves a wider problem, which the recursion needs. Beside the moves in its heaps, a player may have exits:
// an exit is a set of positions from which it wins at once. Misère play is the case of one exit, which wins from the
// empty position.
//
// Take the sums with k copies of the level's heap. A move in one of the other heaps stays among them. A move in one of
// the k leads to a sum with k - 1 copies, and those have been solved. So the level below can solve them, with one more
// exit for each move of the heap. The exits for k + 1 copies depend only on the answer for k and on the given exits,
// whose layers repeat. Once both have come round together, the answers repeat for ever. If they never do, the quotient
// is infinite.
//
// What makes this quick is that few problems are really solved. An answer comes with its reason: the exits that it
// relied on. It is then also the answer for any exits that include those, if none wins from a position that it calls
// lost, since every other position still has its winning move.

// scratch is the memory of level.lost.
type scratch struct {
	isExit     bitset.BitSet
	candidates bitset.BitSet
	exitsBelow []setID
	// source holds, for the id of each of exitsBelow, the index of the exit that it is a layer of, or ownMove.
	// For any other id it holds unknown.
	source []int32
}

// ownMove is the source of an exit that stands for a move in the level's own heap.
const ownMove = -2

// lost gives the positions that the player to move loses, given some exits, and the exits that are the reason.
func (l *level) lost(exits []setID) (id setID, reason []setID, err error) {
	if l.below == nil {
		if slices.Contains(exits, emptyPosition) {
			return noPosition, []setID{emptyPosition}, nil
		}
		return emptyPosition, nil, nil
	}
	if id, reason, found := l.recall(exits); found {
		return id, reason, nil
	}
	id, reason, err = l.solve(exits)
	if err != nil {
		return 0, nil, err
	}
	const bytesPerReason, bytesPerExit = 48, 4
	l.sets[id].reasons = append(l.sets[id].reasons, reason)
	l.bytes += int64(bytesPerReason + bytesPerExit*len(reason))
	return id, reason, nil
}

// recall looks for an earlier answer that holds for these exits too.
func (l *level) recall(exits []setID) (id setID, reason []setID, found bool) {
	l.isExit.ClearAll()
	l.sets[noPosition].disjoint.CopyFull(&l.candidates) // every set
	for _, exit := range exits {
		l.isExit.Set(uint(exit))
		l.candidates.InPlaceIntersection(&l.sets[exit].disjoint)
	}
	l.work += int64(len(exits) * (1 + len(l.candidates.Words())))
	isMissing := func(exit setID) bool { return !l.isExit.Test(uint(exit)) }
	for candidate := range l.candidates.EachSet() {
		for _, reason := range l.sets[candidate].reasons {
			l.work++
			if !slices.ContainsFunc(reason, isMissing) {
				return setID(candidate), reason, true
			}
		}
	}
	return 0, nil, false
}

// solve finds the lost positions a layer at a time.
func (l *level) solve(exits []setID) (id setID, reason []setID, err error) {
	// From layer settled on, the layers of every exit repeat with this period.
	settled, period := 0, 1
	for _, exit := range exits {
		settled = max(settled, l.sets[exit].loop)
		period = commonPeriod(period, l.sets[exit].period())
	}
	isNeeded := make([]bool, len(exits))
	var layers []setID
	for {
		if loop, found := loopOf(layers, settled, period); found {
			return l.intern(layers, loop), neededOf(exits, isNeeded), nil
		}
		if len(l.below.sets) > MostElements {
			return 0, nil, tooManyElements()
		}
		if err := l.check(); err != nil {
			return 0, nil, err
		}
		l.work += int64(len(layers))
		layer, err := l.nextLayer(layers, exits, isNeeded)
		if err != nil {
			return 0, nil, err
		}
		layers = append(layers, layer)
	}
}

// loopOf looks for an earlier layer that had the problem that the next one has: it followed the same layer,
// and the exits were at the same point of their period.
func loopOf(layers []setID, settled, period int) (loop int, found bool) {
	for earlier := len(layers) - period; earlier >= max(settled, 1); earlier -= period {
		if layers[earlier-1] == layers[len(layers)-1] {
			return earlier, true
		}
	}
	return 0, false
}

func neededOf(exits []setID, isNeeded []bool) (needed []setID) {
	for i, exit := range exits {
		if isNeeded[i] {
			needed = append(needed, exit)
		}
	}
	return needed
}

// nextLayer has the level below solve the layer that follows some others. It marks the exits that it needed.
func (l *level) nextLayer(layers, exits []setID, isNeeded []bool) (setID, error) {
	copies := len(layers)
	// Where an exit below has several sources, the first counts. So those that add nothing to the reason come first.
	if copies > 0 {
		for _, exit := range l.afterMoves(layers[copies-1]) {
			l.offer(exit, ownMove)
		}
	}
	for _, needed := range []bool{true, false} {
		for i, exit := range exits {
			if isNeeded[i] == needed {
				l.offer(l.sets[exit].layer(copies), int32(i))
			}
		}
	}
	layer, reason, err := l.below.lost(l.exitsBelow)
	for _, exit := range reason {
		if source := l.source[exit]; source != ownMove {
			isNeeded[source] = true
		}
	}
	for _, exit := range l.exitsBelow {
		l.source[exit] = unknown
	}
	l.exitsBelow = l.exitsBelow[:0]
	return layer, err
}

// offer adds to the exits for the level below.
func (l *level) offer(exit setID, source int32) {
	l.work++
	for len(l.source) <= int(exit) {
		l.source = append(l.source, unknown)
	}
	if exit != noPosition && l.source[exit] == unknown {
		l.source[exit] = source
		l.exitsBelow = append(l.exitsBelow, exit)
	}
}

// afterMoves takes a set of the level below. For each move of this level's heap, it gives the positions that are in
// that set once they are joined by what the move leaves.
func (l *level) afterMoves(id setID) []setID {
	s := l.below.sets[id]
	if s.afterMoves != nil {
		return s.afterMoves
	}
	var found bitset.BitSet
	for _, parts := range l.moves {
		after := id
		for _, part := range parts {
			after = l.below.shift(after, part)
		}
		if !found.Test(uint(after)) {
			found.Set(uint(after))
			s.afterMoves = append(s.afterMoves, after)
		}
	}
	const bytesPerExit = 8
	l.work += int64(len(l.moves))
	l.bytes += int64(bytesPerExit * len(s.afterMoves))
	return s.afterMoves
}
