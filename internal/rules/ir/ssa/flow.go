package ssa

import (
	"cmp"
	"slices"
)

// findDominators needs only one pass, since each block comes after all of its predecessors that it does not dominate.
func (f *Func) findDominators() {
	for _, b := range f.Blocks {
		b.dominator, b.firstChild, b.nextSibling = nil, nil, nil
		b.treeSize = 1
		for _, pred := range b.Preds {
			if pred.Index < b.Index {
				b.dominator = commonDominator(b.dominator, pred)
			}
		}
	}
	for _, b := range slices.Backward(f.Blocks[1:]) {
		parent := b.dominator
		parent.treeSize += b.treeSize
		b.nextSibling = parent.firstChild
		parent.firstChild = b
	}
	for _, b := range f.Blocks {
		next := b.treeIndex + 1
		for child := b.firstChild; child != nil; child = child.nextSibling {
			child.treeIndex = next
			next += child.treeSize
		}
	}
}

// commonDominator gives the last block that dominates both. The first may be nil, for no block.
func commonDominator(a, b *Block) *Block {
	for a != nil && a != b {
		if a.Index > b.Index {
			a = a.dominator
		} else {
			b = b.dominator
		}
	}
	return b
}

// findLoops gives each block its loop, and puts the blocks of each loop together.
func (f *Func) findLoops() {
	for _, b := range f.Blocks {
		b.Loop = nil
	}
	for _, b := range slices.Backward(f.Blocks) { // so that inner loops come first
		if b.startsLoop() {
			markLoop(b)
		}
	}

	// The members of a loop are its own blocks after its header, and the headers of the loops just within it.
	// Each loop has a list of them, linked through next.
	next := make([]*Block, len(f.Blocks))
	var whole Loop
	for _, b := range slices.Backward(f.Blocks) {
		loop := b.Loop
		if b.IsHeader() {
			loop = loop.Outer
		}
		loop = cmp.Or(loop, &whole)
		next[b.Index] = loop.firstMember
		loop.firstMember = b
	}
	f.Blocks = f.Blocks[:0]
	var place func(*Loop)
	place = func(loop *Loop) {
		for b := loop.firstMember; b != nil; b = next[b.Index] {
			f.Blocks = append(f.Blocks, b)
			if b.IsHeader() {
				place(b.Loop)
				b.Loop.Last = f.Blocks[len(f.Blocks)-1]
			}
		}
	}
	place(&whole)
	f.numberBlocks()
}

// markLoop walks backward from the edges that return to a header. The loops within it have been marked.
func markLoop(header *Block) {
	loop := &Loop{Header: header}
	header.Loop = loop
	pending := slices.Clone(header.Preds[1:])
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if b.Loop == nil {
			b.Loop = loop
			pending = append(pending, b.Preds...)
			continue
		}
		inner := b.Loop
		for inner.Outer != nil {
			inner = inner.Outer
		}
		if inner != loop {
			inner.Outer = loop
			pending = append(pending, inner.Header.Preds[0])
		}
	}
}
