package ssa

import "slices"

// hoist moves each pure value out of the loops in which its operands do not change, where it would then run less often.
func (f *Func) hoist() {
	for _, b := range f.Blocks {
		if b.Loop == nil {
			continue
		}
		b.Values = slices.DeleteFunc(b.Values, func(v *Value) bool {
			best := bestBlock(v)
			if best == b {
				return false
			}
			best.addBeforeEnd(v)
			return true
		})
	}
}

func bestBlock(v *Value) *Block {
	best := v.Block
	if !v.isMovable() {
		return best
	}
	for loop := v.Block.Loop; loop != nil; loop = loop.Outer {
		if slices.ContainsFunc(v.Args, func(arg *Value) bool { return arg.Block != nil && loop.Contains(arg.Block) }) {
			break
		}
		if before := loop.Header.Preds[0]; before.Frequency < best.Frequency {
			best = before
		}
	}
	return best
}

func (b *Block) addBeforeEnd(v *Value) {
	v.Block = b
	b.Values = slices.Insert(b.Values, len(b.Values)-1, v)
}
