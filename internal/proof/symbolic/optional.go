package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Rules that remember the last move most often start with None in its place. A cell that is None in the first position
// is optional: it holds NoneCell for None, and any other int as it is. So that the two cannot be taken for each other,
// a negative int in such a cell counts as an error.

// NoneCell is what an optional cell holds for None.
const NoneCell = -1

// optionalValue gives the None or the int that a cell stands for.
func (m *machine) optionalValue(cell arith.Term) value {
	return m.merge(arith.Less(cell, arith.Number(0)), eval.None, cell)
}

// cellOf is the reverse of optionalValue. It gives any other number as it is.
func (m *machine) cellOf(v value) arith.Term {
	return m.term(m.mapSides(v, func(side value) value {
		if isNone(side) {
			return arith.Number(NoneCell)
		}
		return m.term(side)
	}))
}

// putInOptionalCell notes the error of a negative int.
func (m *machine) putInOptionalCell(n arith.Term) { m.failIf(arith.Less(n, arith.Number(0))) }

// fits reports whether a position of some form has a layout, which may have an optional cell where that has an int.
func (m *machine) fits(l, form layout, cells []arith.Term) bool {
	if l.kind == optionalLayout && form.kind == intLayout {
		m.putInOptionalCell(cells[0])
		return true
	}
	if l.kind != form.kind || len(l.items) != len(form.items) {
		return false
	}
	for i, item := range form.items {
		if !m.fits(l.items[i], item, cells) {
			return false
		}
		cells = cells[item.size():]
	}
	return true
}

// withOptionalCellsOf gives a layout in which each int is optional that is so in another.
func (l layout) withOptionalCellsOf(other layout) layout {
	if l.kind == intLayout && other.kind == optionalLayout {
		return other
	}
	l.items = slices.Clone(l.items)
	for i := range min(len(l.items), len(other.items)) {
		l.items[i] = l.items[i].withOptionalCellsOf(other.items[i])
	}
	return l
}

// withoutNone gives the other side of an either that has None as one. It gives any other value as it is.
func withoutNone(v value) value {
	e, isEither := v.(either)
	switch {
	case isEither && isNone(e.then):
		return e.otherwise
	case isEither && isNone(e.otherwise):
		return e.then
	}
	return v
}

// sideTaken gives the side of an either that the present path has plainly chosen, as after "if last is not None".
// It gives any other value as it is.
func (m *machine) sideTaken(v value) value {
	e, isEither := v.(either)
	if !isEither {
		return v
	}
	for step := m.path; step != nil; step = step.before {
		switch e.test {
		case step.holds:
			return m.sideTaken(e.then)
		case arith.Not(step.holds):
			return m.sideTaken(e.otherwise)
		}
	}
	return v
}
