package smith

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// labelling gives values to the new nodes of a graph. Each round works back from the nodes that have its value.
type labelling struct {
	*Values
	first node // of the new ones

	// candidates are the new nodes that have no value yet, and have a move to each value of an earlier round.
	candidates []node
	entries    []entry         // for each new node
	oldEntries map[node]*entry // for each old one that a new one has a move to
	// toOld holds, for each value, the moves from nodes with an entry to old nodes of that value, by depth.
	toOld map[int32][]arrival

	value int32     // of the present round
	queue []arrival // its moves to new nodes of that value, by depth
}

// entry is what a labelling knows of a node.
type entry struct {
	parents []node // the new nodes that have a move to it
	reached int32  // 1 more than the latest value to which it was found to have a move
	// waiting counts, for a candidate, the options from which no move to the round's value is known.
	// It leaves out those that have a smaller value. For any other node it is 0.
	waiting int32
}

// arrival says that a node has a move to the round's value, at some depth.
type arrival struct {
	from  node
	depth int32
}

func newLabelling(v *Values, first node) *labelling {
	l := &labelling{
		Values:     v,
		first:      first,
		entries:    make([]entry, len(v.moves)-int(first)),
		oldEntries: map[node]*entry{},
		toOld:      map[int32][]arrival{},
	}
	for n := first; int(n) < len(v.moves); n++ {
		l.candidates = append(l.candidates, n)
		l.noteMovesToOld(n)
		for _, next := range v.moves[n] {
			if l.entryOf(next) == nil {
				l.oldEntries[next] = &entry{}
				l.noteMovesToOld(next)
			}
			option := l.entryOf(next)
			option.parents = append(option.parents, n)
		}
	}
	for _, arrivals := range l.toOld {
		slices.SortFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.depth, b.depth) })
	}
	return l
}

func (l *labelling) entryOf(n node) *entry {
	if n < l.first {
		return l.oldEntries[n]
	}
	return &l.entries[n-l.first]
}

func (l *labelling) noteMovesToOld(n node) {
	for _, next := range l.moves[n] {
		if value := l.finite[next]; value != game.None {
			l.toOld[value] = append(l.toOld[value], arrival{n, l.depth[next]})
		}
	}
}

func (l *labelling) hasSmallerValue(n node) bool {
	return l.finite[n] != game.None && l.finite[n] < l.value
}

// round gives a value to every candidate that can have it. Of the others, those with no move to it are infinite.
func (l *labelling) round(ctx context.Context, value int32) error {
	const stepsBetweenLooks = 1 << 14
	l.value = value
	for _, n := range l.candidates {
		candidate := l.entryOf(n)
		for _, next := range l.moves[n] {
			if !l.hasSmallerValue(next) {
				candidate.waiting++
			}
		}
		if candidate.waiting == 0 {
			l.label(n, 1)
		}
	}
	// The arrivals are taken in order of depth, so that each node gets its least.
	toOld := l.toOld[value]
	for step := 1; len(l.queue)+len(toOld) > 0; step++ {
		source := &l.queue
		if len(l.queue) == 0 || len(toOld) > 0 && toOld[0].depth < l.queue[0].depth {
			source = &toOld
		}
		next := (*source)[0]
		*source = (*source)[1:]
		l.arrive(next)
		if step%stepsBetweenLooks == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	for _, n := range l.candidates {
		l.entryOf(n).waiting = 0
	}
	// A node that has the value has no move to it, so this drops those too.
	l.candidates = slices.DeleteFunc(l.candidates, func(n node) bool { return l.entryOf(n).reached != value+1 })
	return ctx.Err()
}

func (l *labelling) label(n node, depth int32) {
	l.finite[n] = l.value
	l.depth[n] = depth
	for _, parent := range l.entryOf(n).parents {
		l.queue = append(l.queue, arrival{parent, depth})
	}
}

// arrive notes that a move to some node can be undone, and labels the candidates that waited only for that.
// One with a move to the round's value waits for ever, since that option has no such move.
func (l *labelling) arrive(a arrival) {
	option := l.entryOf(a.from)
	if option.reached == l.value+1 || l.hasSmallerValue(a.from) {
		return
	}
	option.reached = l.value + 1
	for _, parent := range option.parents {
		candidate := l.entryOf(parent)
		if candidate.waiting == 0 {
			continue
		}
		candidate.waiting--
		if candidate.waiting == 0 {
			l.label(parent, a.depth+1)
		}
	}
}
