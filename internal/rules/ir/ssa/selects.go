package ssa

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A branch that the processor guesses wrongly costs as much as some fifty instructions, and whether a move is legal is
// hard to guess. So where both ways from a Branch are short, both are run, and Selects choose between their results.
// A Store on the way that was not to be taken goes to the header's spare words.

// mostSpeculated is the most values that may replace a Branch.
const mostSpeculated = 18

// makeSelects must come after the last simplify, since a value's bounds may not hold in the block that it moves to.
func (f *Func) makeSelects() {
	changed := false
	for _, b := range slices.Backward(f.Blocks) { // so that inner branches come first
		if len(b.Succs) == 2 && isWorthSelecting(b) {
			f.selectAt(b)
			changed = true
		}
	}
	if changed {
		f.tidy()
	}
}

func isWorthSelecting(b *Block) bool {
	first, second := b.Succs[0], b.Succs[1]
	if len(first.Succs) != 1 || !slices.Equal(first.Succs, second.Succs) || first.IsRare || second.IsRare {
		return false
	}
	cost := len(first.Values) + len(second.Values) - 2
	meeting := first.Succs[0]
	i, j := slices.Index(meeting.Preds, first), slices.Index(meeting.Preds, second)
	for _, phi := range meeting.Phis {
		if phi.Args[i] != phi.Args[j] {
			cost += 2 // a move, and a conditional one
		}
	}
	return cost <= mostSpeculated && canSpeculate(first) && canSpeculate(second)
}

// canSpeculate reports whether a block has only values that can move, and stores that are near each other.
func canSpeculate(b *Block) bool {
	lowest := lowestStore(b)
	for _, v := range b.Values[:len(b.Values)-1] {
		if v.Op != ir.Store && !v.isMovable() {
			return false
		}
		if v.Op == ir.Store && uint64(offsetFrom(lowest.Args[0], v)) >= ir.SpareBytes {
			return false
		}
	}
	return true
}

// lowestStore gives the Store of a block whose address has the least constant part, or nil if there is none.
func lowestStore(b *Block) (lowest *Value) {
	var least int64
	for _, v := range b.Values {
		if v.Op != ir.Store {
			continue
		}
		if _, offset := v.Args[0].SplitSum(); lowest == nil || offset < least {
			lowest, least = v, offset
		}
	}
	return lowest
}

// offsetFrom gives how far a Store is from an address, or -1 if that is not known.
func offsetFrom(address, store *Value) int64 {
	base, start := address.SplitSum()
	storeBase, offset := store.Args[0].SplitSum()
	if base != storeBase {
		return -1
	}
	return offset + store.Aux - start
}

// selectAt puts both ways from a Branch in its block. The Selects are together, so that one comparison serves all.
func (f *Func) selectAt(b *Block) {
	branch, ways := b.End(), [2]*Block(b.Succs)
	var values, selects, stores []*Value
	choose := func(choices [2]*Value) *Value {
		v := f.newValue(b, ir.Select, branch.Args[0], branch.Args[1], choices[0], choices[1])
		v.Is = branch.Is
		selects = append(selects, v)
		return v
	}
	for i, way := range ways {
		var address, chosen *Value
		if lowest := lowestStore(way); lowest != nil {
			address = lowest.Args[0]
			choices := [2]*Value{f.constant(ir.SpareAt), f.constant(ir.SpareAt)}
			choices[i] = address
			chosen = choose(choices)
		}
		for _, v := range way.Values[:len(way.Values)-1] {
			v.Block = b
			if v.Op != ir.Store {
				values = append(values, v)
				continue
			}
			v.Aux = offsetFrom(address, v)
			v.Args[0] = chosen
			v.InData = false
			stores = append(stores, v)
		}
	}

	meeting := ways[0].Succs[0]
	i, j := slices.Index(meeting.Preds, ways[0]), slices.Index(meeting.Preds, ways[1])
	for _, phi := range meeting.Phis {
		if phi.Args[i] != phi.Args[j] {
			phi.Args[i] = choose([2]*Value{phi.Args[i], phi.Args[j]})
		}
	}
	meeting.Preds[i] = b
	meeting.removePred(j)
	b.Succs = []*Block{meeting}
	b.endWithGoto()
	b.Values = slices.Concat(b.Values[:len(b.Values)-1], values, selects, stores, []*Value{branch})
}
