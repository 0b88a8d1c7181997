package symbolic

import (
	"math/big"
	"slices"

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
	switch {
	case l.kind == optionalLayout && v.IsNone():
		*ints = append(*ints, big.NewInt(NoneCell))
		return true
	case l.kind == intLayout || l.kind == optionalLayout:
		fits := v.IsInteger() && (l.kind == intLayout || v.BigInt().Sign() >= 0)
		if fits {
			*ints = append(*ints, v.BigInt())
		}
		return fits
	case l.isSet:
		if v.Kind() != eval.KindFrozenSet {
			return false
		}
		v = eval.Tuple(slices.Collect(v.Set().All())...)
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
	position := s.build(*s.layout, &ints, heaps)
	if s.file.Functions().Single {
		return []eval.Value{position}
	}
	return position.Items()
}

// build takes a position from the front of some ints.
func (s *Start) build(l layout, ints *[]eval.Value, heaps int) eval.Value {
	if l.kind == intLayout || l.kind == optionalLayout {
		first := (*ints)[0]
		*ints = (*ints)[1:]
		return l.knownCell(first)
	}
	var items []eval.Value
	if l.kind == heapsLayout {
		items = append(items, (*ints)[:heaps]...)
		*ints = (*ints)[heaps:]
	}
	for _, item := range l.items {
		items = append(items, s.build(item, ints, heaps))
	}
	built := eval.Tuple(items...)
	if l.isSet { // a set of ints raises no error
		_ = s.file.Module().Try(func(t *eval.Thread) { built = t.NewSet(built).Frozen() })
	}
	return built
}

// knownCell gives what the int in a cell stands for.
func (l layout) knownCell(n eval.Value) eval.Value {
	if l.kind == optionalLayout && n.BigInt().Sign() < 0 {
		return eval.None
	}
	return n
}

// HasSet reports whether the list of any length is a set.
func (s *Start) HasSet() bool { return s.layout.hasSet() }

func (l layout) hasSet() bool { return l.isSet || slices.ContainsFunc(l.items, layout.hasSet) }
