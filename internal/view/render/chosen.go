package render

import (
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// chosen says which kinds and ranges Grundy has picked, and which of those positions it had to leave out.
func (t Text) chosen(r *study.Report) {
	var phrases []string
	for _, axis := range r.Chosen {
		phrases = append(phrases, axis.Name+" is "+axisWords(axis))
	}
	t.paragraph("Grundy chose the ranges: " + strings.Join(phrases, "; ") + ".")
	if r.Faults > 0 {
		const format = "It left out %s on which the rules fail. An assert in start can refuse those. The first: %s"
		t.paragraph(fmt.Sprintf(format, counted(r.Faults, "position"), diag.From(r.FirstFault).Error()))
	}
}

// axisWords says what values an axis takes, as in "a list of 1 to 4 ints from 1 to 6".
func axisWords(axis input.Axis) string {
	sizes := rangeWords(axis.Lengths)
	items := "ints from " + rangeWords(axis.Items)
	if axis.Items == nil {
		items = "letters from " + eval.Quote(string(axis.Alphabet))
	}
	switch study.KindOf(axis) {
	case "int":
		return "an int from " + rangeWords(axis.Items)
	case "list":
		return fmt.Sprintf("a list of %s %s", sizes, items)
	case "string":
		return fmt.Sprintf("a string of %s %s", sizes, items)
	case input.Pairs:
		return fmt.Sprintf("a list of %s pairs of %s", sizes, items)
	case input.Permutation:
		return fmt.Sprintf("a permutation of %s items", sizes)
	case input.Tree, input.Graph:
		return fmt.Sprintf("a %s on %s vertices", axis.Kind, sizes)
	}
	return fmt.Sprintf("a grid of %s, with sides of %s", items, sizes)
}

func rangeWords(r *input.Range) string {
	switch {
	case r == nil:
		return ""
	case r.Count == 1:
		return r.Low.String()
	}
	return fmt.Sprintf("%v to %v", r.Low, r.At(r.Count-1).BigInt())
}
