package amd64

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
)

// Points number the code, in the order of its blocks. Each value has two: it reads its operands at the first, and
// writes its result at the second.
const pointsPerValue = 2

// span is the points from one up to, but without, another. A list of them is in rising order.
type span struct {
	from, to int32
	next     int32 // an index in function.spans, or 0
}

// lifetime has the points at which one or more values are needed. They are all kept in one place.
type lifetime struct {
	first  int32   // an index in function.spans, or 0 if there is none
	weight float64 // how often it is read or written
	place  operand

	joined *lifetime    // the one that it has become part of
	likes  [2]*lifetime // those whose register would save a move
}

// findLifetimes goes through the code once, backward. That is enough since the blocks of a loop are together: what is
// needed at a loop's header is needed throughout it. The method is that of Wimmer and Franz, "Linear Scan Register
// Allocation on SSA Form".
func (f *function) findLifetimes() {
	f.starts = make([]int32, len(f.Blocks)+1)
	for i, b := range f.Blocks {
		f.starts[i+1] = f.starts[i] + pointsPerValue*int32(len(b.Values))
	}
	points := f.starts[len(f.Blocks)]
	f.taken = make([]registerSet, points)
	f.lifetimes = make([]lifetime, f.ValueCount)
	f.spans = make([]span, 1, points)

	live := &liveSet{marks: make([]int32, f.ValueCount)}
	atStart := make([][]int32, len(f.Blocks))
	for _, b := range slices.Backward(f.Blocks) {
		live.clear()
		for _, next := range b.Succs {
			for _, id := range atStart[next.Index] {
				if live.add(id) {
					f.addSpan(id, f.starts[b.Index], f.starts[b.Index+1])
				}
			}
		}
		f.scanBlock(b, live)
		atStart[b.Index] = live.members()
		if !b.IsHeader() {
			continue
		}
		for _, id := range atStart[b.Index] {
			f.addSpan(id, f.starts[b.Index], f.starts[b.Loop.Last.Index+1])
		}
	}
}

// scanBlock turns the set of values that are needed at a block's end into that of those needed at its start.
func (f *function) scanBlock(b *ssa.Block, live *liveSet) {
	start := f.starts[b.Index]
	use := func(v *ssa.Value, point int32) {
		if v.Op == ssa.Const {
			return
		}
		f.lifetimes[v.ID].weight += b.Frequency
		if live.add(v.ID) {
			f.addSpan(v.ID, start, point+1)
		}
	}
	if len(b.Succs) == 1 {
		edge := slices.Index(b.Succs[0].Preds, b)
		for _, phi := range b.Succs[0].Phis {
			use(phi.Args[edge], f.starts[b.Index+1]-1)
		}
	}
	for i, v := range slices.Backward(b.Values) {
		point := start + pointsPerValue*int32(i)
		if !v.HasEffect() {
			life := &f.lifetimes[v.ID]
			life.weight += b.Frequency
			f.spans[life.first].from = point + 1
			live.remove(v.ID)
		}
		for _, arg := range v.Args {
			use(arg, point)
		}
		if f.usesRDX(v) {
			f.taken[point] = 1 << rdx
			f.taken[point+1] = 1 << rdx
		}
	}
	for _, phi := range b.Phis {
		live.remove(phi.ID)
	}
}

func (f *function) usesRDX(v *ssa.Value) bool {
	switch v.Op {
	case ir.MulHigh, ir.MulHighUnsigned, ir.Quo, ir.Rem, ir.Quo32, ir.Rem32:
		return true
	}
	return f.details[v.ID].test == remainder
}

// addSpan adds to a value's lifetime some points that start no later than any that it has.
func (f *function) addSpan(id, from, to int32) {
	life := &f.lifetimes[id]
	if life.first == 0 || f.spans[life.first].from > to {
		f.spans = append(f.spans, span{from, to, life.first})
		life.first = int32(len(f.spans) - 1)
		return
	}
	first := &f.spans[life.first]
	first.from = from
	first.to = max(first.to, to)
	for first.next != 0 && f.spans[first.next].from <= first.to {
		first.to = max(first.to, f.spans[first.next].to)
		first.next = f.spans[first.next].next
	}
}

// liveSet is a set of the IDs of values, which can be emptied at once. An ID that is removed is not added again.
type liveSet struct {
	mark  int32
	marks []int32 // by ID: mark for a member
	added []int32
}

func (s *liveSet) clear() {
	s.mark++
	s.added = s.added[:0]
}

// add reports whether the ID is new.
func (s *liveSet) add(id int32) bool {
	if s.marks[id] == s.mark {
		return false
	}
	s.marks[id] = s.mark
	s.added = append(s.added, id)
	return true
}

func (s *liveSet) remove(id int32) { s.marks[id] = 0 }

func (s *liveSet) members() []int32 {
	return slices.Clone(slices.DeleteFunc(s.added, func(id int32) bool { return s.marks[id] != s.mark }))
}
