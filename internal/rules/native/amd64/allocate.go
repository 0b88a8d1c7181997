package amd64

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
)

// registerSet has a bit for each register.
type registerSet uint16

// allocatable has the registers that may hold values.
const allocatable = ^registerSet(1<<scratch | 1<<rsp | 1<<memoryBase)

// allocate gives each lifetime one place for the whole of it. Those that are used the most for their length choose
// first. Those that find no register free live in the frame, which costs little, since most instructions can read it.
func (f *function) allocate() {
	f.findLifetimes()
	f.joinPhis()
	f.findLikes()

	// A key has a lifetime's priority above its ID. The bits of positive floats are in the order of those.
	var keys []uint64
	for id := range f.lifetimes {
		life := &f.lifetimes[id]
		if life.first != 0 {
			// The fourth root of the length gave quicker code than did the square root, or the length itself.
			priority := float32(life.weight / math.Sqrt(math.Sqrt(float64(f.length(life)))))
			keys = append(keys, uint64(math.Float32bits(priority))<<32|uint64(id))
		}
	}
	slices.Sort(keys)
	var spilled []*lifetime
	for _, key := range slices.Backward(keys) {
		life := &f.lifetimes[uint32(key)]
		if !f.giveRegister(life) {
			spilled = append(spilled, life)
		}
	}
	f.giveSlots(spilled)
}

// lifetimeOf gives that of a value which is not a constant.
func (f *function) lifetimeOf(v *ssa.Value) *lifetime {
	own := &f.lifetimes[v.ID]
	if own.joined == nil {
		return own
	}
	for own.joined.joined != nil {
		own.joined = own.joined.joined
	}
	return own.joined
}

func (f *function) length(life *lifetime) (points int32) {
	for i := life.first; i != 0; i = f.spans[i].next {
		points += f.spans[i].to - f.spans[i].from
	}
	return points
}

// joinPhis makes one lifetime of a phi's and its operand's wherever they do not overlap, so that no move is needed.
// The edges that are taken most often come first.
func (f *function) joinPhis() {
	type move struct {
		phi, arg  *ssa.Value
		frequency float64
	}
	var moves []move
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			for i, arg := range phi.Args {
				if arg.Op != ssa.Const {
					moves = append(moves, move{phi, arg, b.Preds[i].Frequency})
				}
			}
		}
	}
	slices.SortFunc(moves, func(a, b move) int { return cmp.Compare(b.frequency, a.frequency) })
	for _, m := range moves {
		phi, arg := f.lifetimeOf(m.phi), f.lifetimeOf(m.arg)
		if phi != arg && !f.overlap(phi.first, arg.first) {
			phi.first = f.merge(phi.first, arg.first)
			phi.weight += arg.weight
			*arg = lifetime{joined: phi}
		}
	}
}

// overlap reports whether two lists of spans have a point in common.
func (f *function) overlap(a, b int32) bool {
	for a != 0 && b != 0 {
		switch {
		case f.spans[a].to <= f.spans[b].from:
			a = f.spans[a].next
		case f.spans[b].to <= f.spans[a].from:
			b = f.spans[b].next
		default:
			return true
		}
	}
	return false
}

// merge makes one list of two that do not overlap.
func (f *function) merge(a, b int32) int32 {
	var head span
	last := &head
	for a != 0 && b != 0 {
		if f.spans[b].from < f.spans[a].from {
			a, b = b, a
		}
		next := &f.spans[a]
		if last != &head && last.to == next.from {
			last.to = next.to
		} else {
			last.next = a
			last = next
		}
		a = next.next
	}
	last.next = max(a, b) // the one that is left
	return head.next
}

// findLikes pairs each result with the operand that its instruction overwrites.
func (f *function) findLikes() {
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.HasEffect() || len(v.Args) < 2 {
				continue
			}
			overwritten := v.Args[:1]
			switch v.Op {
			case ir.Select:
				overwritten = v.Args[2:]
			case ir.Add, ir.Mul, ir.And, ir.Or, ir.Xor:
				overwritten = v.Args
			}
			result := f.lifetimeOf(v)
			for _, arg := range overwritten {
				if arg.Op != ssa.Const && !f.outlives(arg, v) {
					result.likes[0] = f.lifetimeOf(arg)
					f.lifetimeOf(arg).likes[1] = result
					break
				}
			}
		}
	}
}

// outlives guesses whether an operand is still needed after one of its users.
func (f *function) outlives(arg, user *ssa.Value) bool {
	return arg.Uses > 1 && arg.Block.Loop != user.Block.Loop
}

// giveRegister reports false if none is free at all the points of a lifetime.
func (f *function) giveRegister(life *lifetime) bool {
	free := allocatable
	for i := life.first; i != 0; i = f.spans[i].next {
		for _, taken := range f.taken[f.spans[i].from:f.spans[i].to] {
			free &^= taken
			if free == 0 {
				return false
			}
		}
	}
	chosen := register(bits.TrailingZeros16(uint16(free)))
	for _, liked := range life.likes {
		if liked != nil && liked.place.kind == inRegister && free&(1<<liked.place.base) != 0 {
			chosen = liked.place.base
		}
	}
	life.place = chosen.operand()
	for i := life.first; i != 0; i = f.spans[i].next {
		for point := f.spans[i].from; point < f.spans[i].to; point++ {
			f.taken[point] |= 1 << chosen
		}
	}
	return true
}

// giveSlots puts lifetimes in the frame. One takes over the slot of another that has ended.
func (f *function) giveSlots(spilled []*lifetime) {
	start := func(life *lifetime) int32 { return f.spans[life.first].from }
	slices.SortFunc(spilled, func(a, b *lifetime) int { return cmp.Compare(start(a), start(b)) })
	var ends []int32 // the point from which each slot is free
	for _, life := range spilled {
		slot := slices.IndexFunc(ends, func(end int32) bool { return end <= start(life) })
		if slot < 0 {
			slot = len(ends)
			ends = append(ends, 0)
		}
		for i := life.first; i != 0; i = f.spans[i].next {
			ends[slot] = f.spans[i].to
		}
		life.place = frameWord(f.frameWords + slot)
	}
	f.frameWords += len(ends)
}
