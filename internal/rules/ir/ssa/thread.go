package ssa

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// mostThreaded is the most values in a block that is copied to save its Branch.
const mostThreaded = 6

// threadJumps finds the ways into a block that decide its Branch, as when a bool is made and then tested. Each gets a
// copy of the block, which goes straight on. It reports whether there were any.
func (f *Func) threadJumps() bool {
	c := f.newCopier()
	for _, b := range f.Blocks {
		if len(b.Phis) > 0 && len(b.Succs) == 2 && len(b.Values) <= mostThreaded && !b.IsHeader() {
			c.threadThrough(b)
		}
	}
	return c.finish()
}

func (c *copier) threadThrough(b *Block) {
	successors := [2]*Block(b.Succs)
	threaded := false
	for i, pred := range slices.Backward(b.Preds) {
		onEdge := func(v *Value) *Value {
			if v.Op == Phi && v.Block == b {
				return v.Args[i]
			}
			return v
		}
		branch := b.End()
		to := successors[0]
		switch new(knowledge).decide(branch.Is, onEdge(branch.Args[0]), onEdge(branch.Args[1])) {
		case ir.Always:
		case ir.Never:
			to = successors[1]
		default:
			continue
		}
		shortcut := c.newBlock(b)
		c.copyValues(shortcut, b)
		shortcut.endWithGoto()
		for _, phi := range shortcut.Phis {
			phi.SetArgs(phi.Args[i])
		}
		for _, v := range shortcut.Values {
			c.useCopies(v, func(other *Block) bool { return other == b })
		}
		b.removePred(i)
		pred.Succs = nil
		link(pred, shortcut)
		link(shortcut, to)
		threaded = true
	}
	if !threaded {
		return
	}
	for i, to := range successors {
		to.removePred(0)
		edge := c.newEdge(b, to)
		edge.Preds = []*Block{b}
		b.Succs[i] = edge
	}
}
