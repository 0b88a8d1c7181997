package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// These sizes keep the ranges to a few thousand positions.
const (
	extraDimensions = 2  // a list or a string counts as an int and so many more
	largestListItem = 6  // whatever the dimensions
	totalListLength = 4  // shared among the lists and strings
	totalTextSize   = 16 // the length of a string times the size of its alphabet, shared in the same way
	leastTextLength = 3

	pairedListLength                 = 3    // of two lists: shorter ones would hide how they take turns
	vertexListItem, vertexListLength = 3, 4 // of a list beside a tree or a graph
	// Where the rules read decimal digits, a list has few items, so that those can have two digits.
	largestDecimalItem, decimalListLength = 21, 2
)

// highestByDimensions gives the upper end of an int's range, for one dimension, for two, and so on.
var highestByDimensions = []int{200, 30, 12, 7, 5, 4}

// sizesByKind gives the sizes of an annotated parameter: where it is the only list, and where it is not.
var sizesByKind = map[input.Kind][2]string{
	input.Permutation: {"1..6", "1..4"},
	input.Tree:        {"2..6", "2..4"},
	input.Graph:       {"1..5", "1..4"},
	input.Pairs:       {"1..2", "1..2"},
	input.Grid:        {"1..3", "1..2"},
	input.TextGrid:    {"1..3", "1..2"},
}

// ranges adds to what the user typed a range for each parameter.
func (t trial) ranges(spec input.Ranges, r *reading) input.Ranges {
	sequences := 0
	for _, k := range r.kinds {
		if k != intKind {
			sequences++
		}
	}
	dimensions := min(len(r.kinds)+extraDimensions*sequences, len(highestByDimensions))
	highest := highestByDimensions[dimensions-1]

	var lengths []string
	for i, k := range r.kinds {
		p := t.parameters[i]
		switch {
		case k == annotatedKind:
			lengths = append(lengths, p.Name+"="+sizesByKind[input.KindOf(p)][min(sequences-1, 1)])
			spec = t.withCells(spec, input.KindOf(p), r.lowest[i], len(r.kinds))
		case isVertexCount(t.parameters, i):
			spec.Words = append(spec.Words, sizesByKind[input.Graph][min(sequences-1, 1)])
		case k == textKind:
			spec.Alphabet = t.alphabet
			longest := max(totalTextSize/(len([]rune(t.alphabet))*sequences), leastTextLength)
			if len(r.kinds) == 1 {
				longest = max(longest, soleTextLength(t.alphabet))
			}
			lengths = append(lengths, fmt.Sprintf("%s=1..%d", p.Name, longest))
		case k == listKind:
			largest, longest := t.listSizes(highest, sequences, len(r.kinds))
			lowest := int(r.lowest[i])
			if needsZeros(t.session.Rules.Syntax()) {
				lowest = min(lowest, 0)
			}
			largest = max(largest+lowest-1, -lowest)
			spec.Words = append(spec.Words, fmt.Sprintf("%d..%d", lowest, largest))
			lengths = append(lengths, fmt.Sprintf("%s=1..%d", p.Name, longest))
		case r.lowest[i] < 0:
			spec.Words = append(spec.Words, fmt.Sprintf("%d..%d", -highest/2, highest))
		default:
			spec.Words = append(spec.Words, fmt.Sprintf("%d..%d", r.lowest[i], highest))
		}
	}
	if len(spec.Lengths) == 0 {
		spec.Lengths = lengths
	}
	return spec
}

// soleTextLength gives the least length for a string that is the whole position, if it has many letters.
func soleTextLength(alphabet string) int {
	const manyLetters, length = 5, 4
	if len([]rune(alphabet)) > manyLetters {
		return 0
	}
	return length
}

// listSizes gives the largest item and the greatest length of a list.
func (t trial) listSizes(highest, sequences, parameters int) (largest, longest int) {
	switch {
	case sequences == 1 && readsDigits(t.session.Rules.Syntax()):
		return largestDecimalItem, decimalListLength
	case slices.ContainsFunc(t.parameters, hasVertices): // the list may well have an item for each
		return vertexListItem, vertexListLength
	case sequences == 2 && parameters == 2:
		return highest, pairedListLength
	case sequences == 2 && parameters == 3:
		return highest - 1, pairedListLength
	}
	return min(highest, largestListItem), max(totalListLength/sequences, 1)
}

func hasVertices(p eval.Parameter) bool {
	return input.KindOf(p) == input.Tree || input.KindOf(p) == input.Graph
}

// needsZeros reports whether the rules take a mex, which is always 0 if no item is. That shows in a name, or in a loop
// such as "while m in seen".
func needsZeros(file *syntax.File) (found bool) {
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Name:
			found = found || strings.EqualFold(n.ID, "mex")
		case *syntax.While:
			test, compares := n.Test.(*syntax.Compare)
			found = found || compares && test.Ops[0] == syntax.In
		}
		return !found
	})
	return found
}

// withCells adds the values of a grid's cells, or of the numbers of pairs.
func (t trial) withCells(spec input.Ranges, k input.Kind, lowest int64, parameters int) input.Ranges {
	switch k {
	case input.Pairs:
		spec.Words = append(spec.Words, fmt.Sprintf("%d..%d", lowest, max(largestListItem+2-2*parameters, 3)))
	case input.Grid:
		spec.Words = append(spec.Words, "0..1")
	case input.TextGrid:
		spec.Alphabet = t.alphabet
	}
	return spec
}

// KindOf names the kind of an axis's values: that of its annotation, or else int, list or string.
func KindOf(axis input.Axis) input.Kind {
	switch {
	case axis.Kind != "":
		return axis.Kind
	case axis.IsInts():
		return "int"
	case axis.Items != nil:
		return "list"
	}
	return "string"
}
