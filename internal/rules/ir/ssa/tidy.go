package ssa

import "slices"

// tidy restores what Func and Block promise, after edges have changed or values have been replaced.
func (f *Func) tidy() {
	f.removeUnreachable()
	f.removeTrivialPhis()
	f.bypassEmptyBlocks()
	f.joinBlocks()
	f.findLoops()
	f.findDominators()
	f.RemoveDead()
	f.guessFrequencies()
}

func (f *Func) numberBlocks() {
	for i, b := range f.Blocks {
		b.Index = i
	}
}

// removeUnreachable also drops each predecessor that no longer leads to its block.
func (f *Func) removeUnreachable() {
	reached := make([]bool, len(f.Blocks))
	reached[0] = true
	for _, b := range f.Blocks {
		for _, next := range b.Succs {
			reached[next.Index] = reached[next.Index] || reached[b.Index]
		}
	}
	f.Blocks = slices.DeleteFunc(f.Blocks, func(b *Block) bool { return !reached[b.Index] })
	for _, b := range f.Blocks {
		for i, pred := range slices.Backward(b.Preds) {
			if !reached[pred.Index] || !slices.Contains(pred.Succs, b) {
				b.removePred(i)
			}
		}
	}
	f.numberBlocks()
}

func (b *Block) removePred(i int) {
	b.Preds = slices.Delete(b.Preds, i, i+1)
	for _, phi := range b.Phis {
		phi.Args = slices.Delete(phi.Args, i, i+1)
	}
}

// removeTrivialPhis goes on until there is none, since to replace one may make another trivial.
func (f *Func) removeTrivialPhis() {
	for changed := true; changed; {
		changed = false
		for _, b := range f.Blocks {
			count := len(b.Phis)
			b.Phis = slices.DeleteFunc(b.Phis, (*Value).replaceIfTrivial)
			changed = changed || len(b.Phis) < count
		}
	}
}

// bypassEmptyBlocks finds where paths meet only to go on to meet others, and makes them all meet at once.
// Such a block dominates no other, so only its successor's phis can use its own.
func (f *Func) bypassEmptyBlocks() {
	for _, b := range f.Blocks {
		if len(b.Preds) < 2 || b.Values[0].Op != Goto || b.startsLoop() {
			continue
		}
		next := b.Succs[0]
		if len(next.Preds) < 2 || next.startsLoop() {
			continue
		}
		edge := slices.Index(next.Preds, b)
		for _, phi := range next.Phis {
			arg := phi.Args[edge].current()
			for i := range b.Preds {
				if arg.Block == b {
					phi.Args = append(phi.Args, arg.Args[i])
				} else {
					phi.Args = append(phi.Args, arg)
				}
			}
		}
		for _, pred := range b.Preds {
			pred.Succs = nil
			link(pred, next)
		}
		next.removePred(edge)
		b.Values, b.Succs = nil, nil
	}
}

// startsLoop is IsHeader for use before the loops have been found.
func (b *Block) startsLoop() bool { return len(b.Preds) > 1 && b.Preds[1].Index >= b.Index }

// joinBlocks makes one block of two, wherever the first leads only to the second, and nothing else does.
func (f *Func) joinBlocks() {
	for _, b := range f.Blocks {
		for len(b.Succs) == 1 && len(b.Succs[0].Preds) == 1 {
			next := b.Succs[0]
			for _, v := range next.Values {
				v.Block = b
			}
			b.Values = append(b.Values[:len(b.Values)-1], next.Values...)
			b.Succs = next.Succs
			for _, after := range next.Succs {
				after.Preds[slices.Index(after.Preds, next)] = b
			}
			next.Values, next.Succs = nil, nil
		}
	}
	f.Blocks = slices.DeleteFunc(f.Blocks, func(b *Block) bool { return b.Values == nil })
	f.numberBlocks()
}

// RemoveDead removes the values on which no effect depends, and counts the uses of the others.
func (f *Func) RemoveDead() {
	uses := make([]int32, f.ValueCount)
	var pending []*Value
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.HasEffect() {
				pending = append(pending, v)
			}
		}
	}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		v.updateArgs()
		for _, arg := range v.Args {
			if uses[arg.ID] == 0 {
				pending = append(pending, arg)
			}
			uses[arg.ID]++
			arg.Uses = uses[arg.ID]
		}
	}
	isDead := func(v *Value) bool { return uses[v.ID] == 0 && !v.HasEffect() }
	for _, b := range f.Blocks {
		b.Phis = slices.DeleteFunc(b.Phis, isDead)
		b.Values = slices.DeleteFunc(b.Values, isDead)
	}
}
