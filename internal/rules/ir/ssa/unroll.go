package ssa

import "slices"

const (
	mostUnrolledTurns  = 8
	mostUnrolledValues = 200  // that one loop may become
	mostGrowth         = 2000 // the values that one pass may add
)

// unrollLoops writes out each innermost loop that has a few turns, and knows how many. Its counter is then a constant
// in each copy, and often so are the offsets of its loads and stores. It reports whether there were any.
func (f *Func) unrollLoops() bool {
	c := f.newCopier()
	room := mostGrowth
	for _, header := range f.Blocks {
		if !header.IsHeader() {
			continue
		}
		blocks := f.Blocks[header.Index : header.Loop.Last.Index+1]
		turns := countTurns(header)
		if turns == 0 || slices.ContainsFunc(blocks[1:], (*Block).IsHeader) {
			continue
		}
		size := 0
		for _, b := range blocks {
			size += turns * len(b.Values)
		}
		if size <= min(mostUnrolledValues, room) {
			room -= size
			c.unroll(blocks, turns)
		}
	}
	return c.finish()
}

// countTurns gives how many times a header's Branch stays in its loop, or 0 if that is not known or is too many.
func countTurns(header *Block) int {
	branch := header.End()
	if branch.Op != Branch || header.Loop.Contains(header.Succs[0]) == header.Loop.Contains(header.Succs[1]) {
		return 0
	}
	stays := branch.Is
	if header.Loop.Contains(header.Succs[1]) {
		stays = stays.Not()
	}
	a, b := asCounter(branch.Args[0], header), asCounter(branch.Args[1], header)
	if a == nil || b == nil || a.base != b.base || a.base != nil && !stays.IsEquality() {
		return 0
	}
	for turn := range int64(mostUnrolledTurns + 1) {
		if !stays.Holds(a.first+turn*a.step, b.first+turn*b.step) {
			return int(turn)
		}
	}
	return 0
}

// counter is a value that is base + first + step*n in turn n of a loop. The base may be nil.
type counter struct {
	base        *Value
	first, step int64
}

// asCounter gives nil for a value that is not one.
func asCounter(v *Value, header *Block) *counter {
	if v.Block == nil || !header.Loop.Contains(v.Block) {
		base, first := v.SplitSum()
		return &counter{base, first, 0}
	}
	if v.Op != Phi {
		return nil
	}
	from, step := v.Args[1].SplitSum()
	if from != v || slices.ContainsFunc(v.Args[2:], func(next *Value) bool { return next != v.Args[1] }) {
		return nil
	}
	base, first := v.Args[0].SplitSum()
	return &counter{base, first, step}
}

// unroll copies the blocks of a loop for each turn, and its header once more to leave it.
func (c *copier) unroll(blocks []*Block, turns int) {
	header, loop := blocks[0], blocks[0].Loop
	body, exit := header.Succs[0], header.Succs[1]
	if loop.Contains(exit) {
		body, exit = exit, body
	}
	// ways has the blocks that lead to the next copy of the header, and args the operands of each of its phis.
	ways := header.Preds[:1]
	args := make([][]*Value, len(header.Phis))
	for i, phi := range header.Phis {
		args[i] = phi.Args[:1]
	}
	copyHeader := func() *Block {
		top := c.newBlock(loop.Last)
		c.copyValues(top, header)
		top.endWithGoto()
		for i, phi := range top.Phis {
			phi.SetArgs(args[i]...)
		}
		for _, v := range top.Values {
			c.useCopies(v, loop.Contains)
		}
		for _, way := range ways {
			way.Succs = nil
			link(way, top)
		}
		return top
	}
	for range turns {
		copies := c.copyBody(blocks, copyHeader(), body)
		ways = nil
		for _, latch := range header.Preds[1:] {
			ways = append(ways, copies[latch.Index-header.Index])
		}
		for i, phi := range header.Phis {
			next := c.newValue(nil, Phi, phi.Args[1:]...)
			c.useCopies(next, loop.Contains)
			args[i] = next.Args
		}
	}
	link(copyHeader(), exit)
}

// copyBody copies the blocks of a loop after its header, which has been copied as top, and leads to first.
// It gives the copies in order, from top on. Those that would go back to the header lead nowhere yet.
func (c *copier) copyBody(blocks []*Block, top, first *Block) []*Block {
	header, loop := blocks[0], blocks[0].Loop
	copies := []*Block{top}
	for range blocks[1:] {
		copies = append(copies, c.newBlock(loop.Last))
	}
	copyOf := func(b *Block) *Block { return copies[b.Index-header.Index] }
	top.Succs = []*Block{copyOf(first)}
	for _, b := range blocks[1:] {
		made := copyOf(b)
		c.copyValues(made, b)
		for v := range made.allValues {
			c.useCopies(v, loop.Contains)
		}
		for _, pred := range b.Preds {
			made.Preds = append(made.Preds, copyOf(pred))
		}
		for _, next := range b.Succs {
			switch {
			case !loop.Contains(next):
				link(made, c.newEdge(loop.Last, next))
			case next != header:
				made.Succs = append(made.Succs, copyOf(next))
			}
		}
	}
	return copies
}
