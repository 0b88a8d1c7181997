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
var sizesByKind = map[input.Kind][2]*input.Range{
	input.Permutation: {span(1, 6), span(1, 4)},
	input.Tree:        {span(2, 6), span(2, 4)},
	input.Graph:       {span(1, 5), span(1, 4)},
	input.Pairs:       {span(1, 2), span(1, 2)},
	input.Grid:        {span(1, 3), span(1, 2)},
	input.TextGrid:    {span(1, 3), span(1, 2)},
}

// usualBox gives the ranges for a start that takes most positions. Each string has the alphabet of its index.
func (t trial) usualBox(r *reading, alphabets [][]rune) (b box) {
	sequences := 0
	for _, k := range r.kinds {
		if k != intKind {
			sequences++
		}
	}
	dimensions := min(len(r.kinds)+extraDimensions*sequences, len(highestByDimensions))
	highest := int64(highestByDimensions[dimensions-1])

	for i, k := range r.kinds {
		lowest := r.lowest[i]
		raise := max(lowest-1, 0) // a range that starts late ends as much later
		var numbers, lengths *input.Range
		switch annotated := input.KindOf(t.parameters[i]); {
		case k == annotatedKind:
			lengths = sizesByKind[annotated][min(sequences-1, 1)]
			numbers = span(lowest, raise+int64(max(largestListItem+2-2*len(r.kinds), 3))) // of pairs
			if annotated == input.Grid {
				numbers = span(lowest, max(lowest+1, 1))
			}
		case isVertexCount(t.parameters, i):
			numbers = sizesByKind[input.Graph][min(sequences-1, 1)]
		case k == textKind:
			longest := max(totalTextSize/(len(alphabets[i])*sequences), leastTextLength)
			if len(r.kinds) == 1 {
				longest = max(longest, soleTextLength(alphabets[i]))
			}
			lengths = span(1, int64(longest))
		case k == listKind:
			largest, longest := t.listSizes(int(highest), sequences, len(r.kinds))
			if needsZeros(t.session.Rules.Syntax()) {
				lowest = min(lowest, 0)
			}
			numbers = span(lowest, max(int64(largest)+lowest-1, -lowest))
			lengths = span(1, int64(longest))
		case t.parameters[i].Annotation == "bool":
			numbers = span(0, 1)
		case lowest < 0:
			numbers = span(-highest/2, highest)
		default:
			numbers = span(lowest, raise+highest)
		}
		axis := t.axisOf(i, k, numbers, lengths)
		axis.Alphabet = alphabets[i]
		b = append(b, axis)
	}
	return b
}

// withBox adds to what the user typed a range for each parameter.
func withBox(spec input.Ranges, b box) input.Ranges {
	word := func(r *input.Range) string { return fmt.Sprintf("%v..%d", r.Low, highOf(r)) }
	lengthsGiven := len(spec.Lengths) > 0
	spec.Alphabets = map[string]string{}
	for _, axis := range b {
		if axis.Items != nil {
			spec.Words = append(spec.Words, word(axis.Items))
		}
		if axis.Lengths != nil && !lengthsGiven {
			spec.Lengths = append(spec.Lengths, axis.Name+"="+word(axis.Lengths))
		}
		if axis.Alphabet != nil {
			spec.Alphabets[axis.Name] = string(axis.Alphabet)
		}
		if axis.Alphabet != nil && lengthsGiven { // lengths with no name are then known to be a string's
			spec.Alphabet = string(axis.Alphabet)
		}
	}
	return spec
}

// soleTextLength gives the least length for a string that is the whole position, if it has many letters.
func soleTextLength(alphabet []rune) int {
	const manyLetters, length = 5, 4
	if len(alphabet) > manyLetters {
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
