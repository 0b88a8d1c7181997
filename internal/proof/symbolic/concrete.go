package symbolic

import (
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// This file takes real positions apart into cells, and puts them together, so that a proof can be used at one.

// Ints gives all the ints of a position, in order, from the arguments of moves. It reports false if the position does
// not have the layout of the rules' positions. Without a list of any length, the ints are the cells.
func (s *Start) Ints(args eval.Value) (ints []*big.Int, fits bool) {
	if s.file.Functions().Single {
		args = args.Items()[0]
	}
	fits = s.layout.appendInts(&ints, args)
	return ints, fits
}

func (l layout) appendInts(ints *[]*big.Int, v eval.Value) bool {
	if l.kind == intLayout {
		if v.IsInteger() {
			*ints = append(*ints, v.BigInt())
		}
		return v.IsInteger()
	}
	if v.Kind() != eval.KindTuple || l.kind == tupleLayout && len(v.Items()) != len(l.items) {
		return false
	}
	for i, item := range v.Items() {
		itemLayout := layout{kind: intLayout}
		if l.kind == tupleLayout {
			itemLayout = l.items[i]
		}
		if !itemLayout.appendInts(ints, item) {
			return false
		}
	}
	return true
}

// HeapCell gives the index of the cell that stands for a list of any length, and reports whether there is one.
// The list's items start at the same index of Ints.
func (s *Start) HeapCell() (index int, found bool) {
	index = s.layout.heapCell()
	return index, index != noHeap
}

// Arguments is the reverse of Ints. A list of any length gets all the ints that the other cells leave.
func (s *Start) Arguments(ints []eval.Value) []eval.Value {
	heaps := len(ints) - s.layout.size() + 1
	position := s.layout.build(&ints, heaps)
	if s.file.Functions().Single {
		return []eval.Value{position}
	}
	return position.Items()
}

// build takes a position from the front of some ints.
func (l layout) build(ints *[]eval.Value, heaps int) eval.Value {
	if l.kind == intLayout {
		first := (*ints)[0]
		*ints = (*ints)[1:]
		return first
	}
	var items []eval.Value
	if l.kind == heapsLayout {
		items = append(items, (*ints)[:heaps]...)
		*ints = (*ints)[heaps:]
	}
	for _, item := range l.items {
		items = append(items, item.build(ints, heaps))
	}
	return eval.Tuple(items...)
}
