package ssa

import "github.com/grundy-dev/grundy/internal/rules/ir"

// copier makes copies of blocks. A value may then come from any of several places, so at the end each of its uses is
// treated as the read of a variable, which each copy writes.
type copier struct {
	*Func
	latest []*Value // by Value.ID: its latest copy
	copies []valueCopy
	after  map[*Block][]*Block // the new blocks that go after an old one
}

type valueCopy struct{ original, copy *Value }

func (f *Func) newCopier() *copier {
	return &copier{Func: f, latest: make([]*Value, f.ValueCount), after: map[*Block][]*Block{}}
}

// newBlock makes an empty block, which will follow an old one and any others that were made for that.
func (c *copier) newBlock(after *Block) *Block {
	b := newBlock()
	c.after[after] = append(c.after[after], b)
	return b
}

// copyValues fills a new block with copies of an old one's values. They still have the operands of those.
func (c *copier) copyValues(to, from *Block) {
	copyAll := func(originals []*Value) []*Value {
		copies := make([]*Value, len(originals))
		for i, v := range originals {
			made := c.newValue(to, v.Op, v.Args...)
			made.Is, made.InData, made.Aux, made.bounds = v.Is, v.InData, v.Aux, v.bounds
			copies[i] = made
			c.latest[v.ID] = made
			c.copies = append(c.copies, valueCopy{v, made})
		}
		return copies
	}
	to.Phis = copyAll(from.Phis)
	to.Values = copyAll(from.Values)
}

// useCopies makes a value use the latest copy of each operand that is in some blocks.
func (c *copier) useCopies(v *Value, isCopied func(*Block) bool) {
	for i, arg := range v.Args {
		if arg.Block != nil && isCopied(arg.Block) {
			v.Args[i] = c.latest[arg.ID]
		}
	}
}

// endWithGoto makes a block's last value a Goto. It does not change the block's edges.
func (b *Block) endWithGoto() {
	end := b.End()
	end.Op, end.Is, end.Aux, end.Args = Goto, ir.Always, 0, nil
}

// newEdge makes an empty block that goes to another, for a Branch to lead to.
func (c *copier) newEdge(after, to *Block) *Block {
	edge := c.newBlock(after)
	edge.Values = []*Value{c.newValue(edge, Goto)}
	link(edge, to)
	return edge
}

// finish makes the graph whole again. It reports whether anything was copied.
func (c *copier) finish() bool {
	if len(c.copies) == 0 {
		return false
	}
	var blocks []*Block
	for _, b := range c.Blocks {
		blocks = append(append(blocks, b), c.after[b]...)
	}
	c.Blocks = blocks
	c.numberBlocks()
	c.removeUnreachable()
	c.findDominators()

	vars := newVariables(c.Func, len(c.latest))
	write := func(original, v *Value) {
		if b := v.Block; b.Index < len(c.Blocks) && c.Blocks[b.Index] == b && !v.HasEffect() {
			vars.write(int(original.ID), b, v)
		}
	}
	for _, made := range c.copies {
		write(made.original, made.copy)
		if made.copy == c.latest[made.original.ID] {
			write(made.original, made.original)
		}
	}
	for _, b := range c.Blocks {
		for v := range b.allValues {
			c.readVariables(v, vars)
		}
	}
	vars.resolve()
	c.tidy()
	return true
}

// readVariables replaces each operand that has been copied, unless it is in the block where it is used.
func (c *copier) readVariables(v *Value, vars *variables) {
	for i, arg := range v.Args {
		where := v.Block
		if v.Op == Phi {
			where = where.Preds[i]
		}
		if int(arg.ID) < len(c.latest) && c.latest[arg.ID] != nil && arg.Block != where {
			v.Args[i] = vars.readAtStart(int(arg.ID), where)
		}
	}
}
