package misere

import (
	"encoding/binary"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// This file holds infinite sets of positions, in a decision diagram with a level for each heap that has a move.
//
// A set of level n holds sums of the first n heaps. Its layer k is a set of level n - 1: the sums that make one of
// its members when k copies of heap n are added. Only sets whose layers repeat in the end are held:
//
//	layers   A  B  C  D  C  D  C  D ...   are held as   A B C D, with the loop at 2
//
// The lost positions of a game with a finite quotient are such a set. Each set is held once, in its shortest form,
// so two sets of one level are equal exactly when their ids are.

// setID is the index of a set within its level.
type setID int32

// The first two sets of every level. They are all that level 0 has.
const (
	noPosition    setID = iota
	emptyPosition       // the set whose one member has no heap
)

// unknown marks what has not yet been computed.
const unknown = -1

// set is a set of positions, with what has been found out about it.
type set struct {
	layers []setID
	loop   int // the layer that follows the last

	disjoint bitset.BitSet // the ids of the sets that share no position with this one
	shifts   []setID       // by the number of a heap's level; see level.shift
	// The rest is for grow.go.
	afterMoves []setID // nil until it is computed
	reasons    [][]setID
}

// layer gives that for so many copies of the level's heap.
func (s *set) layer(copies int) setID {
	if copies < len(s.layers) {
		return s.layers[copies]
	}
	return s.layers[s.loop+(copies-s.loop)%s.period()]
}

func (s *set) period() int { return len(s.layers) - s.loop }

// level holds the sets of sums of one heap and those before it.
type level struct {
	*meter
	number int
	below  *level  // nil at level 0
	moves  [][]int // of its heap: the levels of the parts that each leaves
	sets   []*set
	ids    map[string]setID

	// Memory that is used again. No call on a level is made while another on it is under way.
	key     []byte
	shifted []setID
	scratch
}

func newBottomLevel(m *meter) *level {
	none, empty := &set{}, &set{}
	none.disjoint.Set(uint(noPosition)).Set(uint(emptyPosition))
	empty.disjoint.Set(uint(noPosition))
	return &level{meter: m, sets: []*set{none, empty}}
}

// above makes the next level, for a heap with some moves.
func (l *level) above(moves [][]int) *level {
	next := &level{meter: l.meter, number: l.number + 1, below: l, moves: moves, ids: map[string]setID{}}
	next.intern([]setID{noPosition}, 0)
	next.intern([]setID{emptyPosition, noPosition}, 1)
	return next
}

// intern gives the id of the set with some layers.
func (l *level) intern(layers []setID, loop int) setID {
	const workPerLookUp = 12
	layers, loop = shortestForm(layers, loop)
	l.work += workPerLookUp + int64(len(layers))
	l.key = binary.LittleEndian.AppendUint32(l.key[:0], uint32(loop))
	for _, layer := range layers {
		l.key = binary.LittleEndian.AppendUint32(l.key, uint32(layer))
	}
	if id, found := l.ids[string(l.key)]; found {
		return id
	}
	id := l.add(&set{layers: slices.Clone(layers), loop: loop})
	l.ids[string(l.key)] = id
	return id
}

// shortestForm shortens the loop of some layers as far as it can, and then what comes before the loop.
func shortestForm(layers []setID, loop int) ([]setID, int) {
	cycle := layers[loop:]
	for period := 1; 2*period <= len(cycle); period++ {
		if len(cycle)%period == 0 && slices.Equal(cycle[period:], cycle[:len(cycle)-period]) {
			layers = layers[:loop+period]
			break
		}
	}
	for loop > 0 && layers[loop-1] == layers[len(layers)-1] {
		layers = layers[:len(layers)-1]
		loop--
	}
	return layers, loop
}

// add takes in a new set, and finds which sets are disjoint from it.
func (l *level) add(s *set) setID {
	const bytesPerSet, bytesPerLayer, setsPerByte = 200, 8, 4
	id := len(l.sets)
	l.sets = append(l.sets, s)
	l.bytes += int64(bytesPerSet + bytesPerLayer*len(s.layers) + id/setsPerByte)
	for otherID, other := range l.sets {
		if l.areDisjoint(s, other) {
			s.disjoint.Set(uint(otherID))
			other.disjoint.Set(uint(id))
		}
	}
	return setID(id)
}

// areDisjoint goes through the layers of two sets together, until both are back where they have been.
func (l *level) areDisjoint(a, b *set) bool {
	count := max(a.loop, b.loop) + commonPeriod(a.period(), b.period())
	for copies := range count {
		l.work++
		if !l.below.sets[a.layer(copies)].disjoint.Test(uint(b.layer(copies))) {
			return false
		}
	}
	return true
}

func (l *level) hasEmptyPosition(id setID) bool {
	return !l.sets[id].disjoint.Test(uint(emptyPosition))
}

// commonPeriod is the least common multiple. Periods are nearly always 1 or 2, so it does not divide to find it.
func commonPeriod(a, b int) int {
	longer, shorter := max(a, b), min(a, b)
	if shorter == 1 || shorter == longer {
		return longer
	}
	multiple := longer
	for multiple%shorter != 0 {
		multiple += longer
	}
	return multiple
}

// shift gives the positions that are in a set once a heap is added to them. The heap is named by its level's number.
func (l *level) shift(id setID, heap int) setID {
	if id == noPosition {
		return noPosition
	}
	s := l.sets[id]
	if s.shifts == nil {
		const bytesPerShift = 4
		s.shifts = slices.Repeat([]setID{unknown}, l.number+1)
		l.bytes += int64(bytesPerShift * len(s.shifts))
	}
	if s.shifts[heap] == unknown {
		s.shifts[heap] = l.computeShift(s, heap)
	}
	return s.shifts[heap]
}

func (l *level) computeShift(s *set, heap int) setID {
	l.shifted = l.shifted[:0]
	if heap == l.number { // each layer moves down by one
		l.shifted = append(l.shifted, s.layers[1:]...)
		l.shifted = append(l.shifted, s.layers[s.loop])
		return l.intern(l.shifted, s.loop)
	}
	for _, layer := range s.layers {
		l.shifted = append(l.shifted, l.below.shift(layer, heap))
	}
	return l.intern(l.shifted, s.loop)
}
