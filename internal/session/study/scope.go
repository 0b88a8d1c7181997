package study

import (
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// scope writes the ranges as a Python condition.
func (st *Study) scope() string {
	var conditions []string
	for _, axis := range st.Domain.Axes {
		conditions = append(conditions, axisConditions(axis)...)
	}
	conditions = append(conditions, st.defaultConditions()...)
	spec := st.Domain.Ranges()
	if spec.Over != "" {
		conditions = append(conditions, strings.Join(st.Domain.Entry().Names(), ", ")+" in "+spec.Over)
	}
	if spec.Where != "" {
		conditions = append(conditions, "("+spec.Where+")")
	}
	return strings.Join(conditions, " and ")
}

func axisConditions(axis input.Axis) []string {
	switch {
	case axis.IsInts():
		return []string{rangeCondition(axis.Name, axis.Items)}
	case !axis.Fixed.IsAbsent():
		return []string{axis.Name + " == " + shape.Text(axis.Fixed)}
	case axis.Lengths == nil:
		return nil
	}
	if axis.Kind != "" {
		return kindConditions(axis)
	}
	length := rangeCondition("len("+axis.Name+")", axis.Lengths)
	if axis.Items == nil {
		return []string{length, fmt.Sprintf("set(%s) <= set(%s)", axis.Name, eval.Quote(string(axis.Alphabet)))}
	}
	item := "x"
	if axis.Name == item {
		item = "v"
	}
	return []string{length, fmt.Sprintf("all(%s for %s in %s)", rangeCondition(item, axis.Items), item, axis.Name)}
}

// kindConditions gives the size of a permutation, a tree, a graph or a grid, and the range of a grid's cells.
func kindConditions(axis input.Axis) []string {
	name := axis.Name
	switch axis.Kind {
	case input.Permutation:
		return []string{rangeCondition("len("+name+")", axis.Lengths)}
	case input.Pairs:
		items := fmt.Sprintf("all(%s for pair in %s for x in pair)", rangeCondition("x", axis.Items), name)
		return []string{rangeCondition("len("+name+")", axis.Lengths), items}
	case input.Tree:
		return []string{rangeCondition("len("+name+") + 1", axis.Lengths)}
	case input.Graph:
		return []string{fmt.Sprintf("all(v <= %d for u, v in %s)", axis.Lengths.At(axis.Lengths.Count-1).Int(), name)}
	}
	cell := "x in " + eval.Quote(string(axis.Alphabet))
	if axis.Items != nil {
		cell = rangeCondition("x", axis.Items)
	}
	return []string{
		rangeCondition("len("+name+")", axis.Lengths),
		rangeCondition("len("+name+"[0])", axis.Lengths),
		fmt.Sprintf("all(%s for row in %s for x in row)", cell, name),
	}
}

func rangeCondition(name string, r *input.Range) string {
	if r.Count == 1 {
		return fmt.Sprintf("%s == %v", name, r.Low)
	}
	return fmt.Sprintf("%v <= %s <= %v", r.Low, name, r.At(r.Count-1).BigInt())
}

// defaultConditions gives one for each parameter that the ranges leave at its default.
func (st *Study) defaultConditions() (conditions []string) {
	parameters := st.Domain.Entry().Parameters
	axes := st.Domain.Axes[st.Domain.Sweeps:]
	if len(axes) == 1 && isSequence(axes[0].Fixed) {
		return nil // one tuple may be spread over all the parameters
	}
	for _, p := range parameters[min(len(axes), len(parameters)):] {
		if hasDefault(p) {
			conditions = append(conditions, p.Name+" == "+shape.Text(p.Default))
		}
	}
	return conditions
}
