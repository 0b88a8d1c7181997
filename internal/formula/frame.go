package formula

import "slices"

// Column holds a value for each row: an int, or the items of a list. The lists (3, 1), () and (4) are held as
//
//	Items  3 1 4
//	Ends   2 2 3
type Column struct {
	Items []int64
	Ends  []int32 // where each row's list ends in Items; nil for ints
}

// Row gives the list of one row.
func (c Column) Row(i int) []int64 {
	if i == 0 {
		return c.Items[:c.Ends[0]]
	}
	return c.Items[c.Ends[i-1]:c.Ends[i]]
}

// Add appends a row's list.
func (c *Column) Add(items []int64) {
	c.Items = append(c.Items, items...)
	c.Ends = append(c.Ends, int32(len(c.Items)))
}

// Frame is some positions, over which terms are evaluated. It is for one goroutine at a time.
type Frame struct {
	Rows    int
	Columns []Column // one for each variable

	// cache has the lists that were worked out, except comprehensions: those are many, and each is seldom used twice.
	cache map[*Term]Column
	kept  map[*Term]Column // the lists that a caller has asked to keep

	// The body of a comprehension is evaluated in a frame of its own. That has a row for each item of list, which is a
	// column of the frame outer.
	outer *Frame
	list  Column
	// fields has a column for each Field. In the body of a fold, outerRows has each row's row of outer, in place of list.
	fields    [][]int64
	outerRows []int

	// last is the latest comprehension that was worked out. A search often sums one up in several ways in a row.
	last      *Term
	lastLists Column
}

// Ints evaluates an Int or a Bool. It gives nil if some row has no value. The result must not be changed.
//
// Every part of the term must have a value on every row, even the side of a choice that a row does not take.
func (f *Frame) Ints(t *Term) []int64 {
	op := t.Op
	switch {
	case op.leaf == constantLeaf:
		return slices.Repeat([]int64{op.number}, f.Rows)
	case op.leaf == elementLeaf:
		return f.list.Items
	case op.leaf == indexLeaf:
		return f.places()
	case op.leaf == fieldLeaf:
		return f.fields[op.number]
	case f.outer != nil && (op.leaf == variableLeaf || t.IsSummary() && !t.isRecursion()):
		return f.fromOuter(t)
	case op.folds:
		return f.fold(t)
	case op.leaf == variableLeaf:
		return f.Columns[op.number].Items
	case op.reduce != nil:
		return f.reduce(t)
	case t.C != nil:
		return f.choose(t)
	}
	return f.apply(t)
}

// apply evaluates an operation on one or two ints.
func (f *Frame) apply(t *Term) []int64 {
	a := f.Ints(t.A)
	b := a
	if t.B != nil {
		b = f.Ints(t.B)
	}
	if a == nil || b == nil {
		return nil
	}
	out := make([]int64, f.Rows)
	if !t.Op.apply(out, a, b) {
		return nil
	}
	return out
}

// choose evaluates a choice.
func (f *Frame) choose(t *Term) []int64 {
	condition := f.Ints(t.A)
	then := f.Ints(t.B)
	otherwise := f.Ints(t.C)
	if condition == nil || then == nil || otherwise == nil {
		return nil
	}
	out := make([]int64, f.Rows)
	for row := range out {
		if condition[row] != 0 {
			out[row] = then[row]
		} else {
			out[row] = otherwise[row]
		}
	}
	return out
}

// places gives each item's place in its list, in the frame of a comprehension's body.
func (f *Frame) places() []int64 {
	out := make([]int64, 0, f.Rows)
	for row := range f.list.Ends {
		for place := range f.list.Row(row) {
			out = append(out, int64(place))
		}
	}
	return out
}

// fromOuter evaluates a term in the outer frame, and repeats each row's value for each item of that row's list.
func (f *Frame) fromOuter(t *Term) []int64 {
	values := f.outer.Ints(t)
	if values == nil {
		return nil
	}
	out := make([]int64, 0, f.Rows)
	for _, row := range f.outerRows {
		out = append(out, values[row])
	}
	for row := range f.list.Ends {
		for range f.list.Row(row) {
			out = append(out, values[row])
		}
	}
	return out
}

// reduce evaluates an operation on a list, and perhaps an int.
func (f *Frame) reduce(t *Term) []int64 {
	lists, ok := f.List(t.A)
	if !ok {
		return nil
	}
	out := make([]int64, f.Rows)
	operands := out // which an operation without a second operand ignores
	if t.B != nil {
		operands = f.Ints(t.B)
	}
	if operands == nil {
		return nil
	}
	for row := range out {
		out[row], ok = t.Op.reduce(lists.Row(row), operands[row])
		if !ok {
			return nil
		}
	}
	return out
}

// List evaluates a List, a Text or a Table. It reports false if some row has no value.
func (f *Frame) List(t *Term) (lists Column, ok bool) {
	if t.Op.leaf == variableLeaf {
		return f.Columns[t.Op.number], true
	}
	if t == f.last {
		return f.lastLists, true
	}
	if known, found := f.kept[t]; found {
		return known, true
	}
	if t.Op.isComprehension() {
		lists, ok = f.comprehension(t)
		if ok {
			f.last, f.lastLists = t, lists
		}
		return lists, ok
	}
	if known, found := f.cache[t]; found {
		return known, true
	}
	switch {
	case t.Op.view != nil:
		lists, ok = f.view(t)
	case t.Op.derive != nil:
		lists, ok = f.derive(t)
	default:
		lists, ok = f.literal(t)
	}
	if ok {
		if f.cache == nil {
			f.cache = map[*Term]Column{}
		}
		f.cache[t] = lists
	}
	return lists, ok
}

// Forget drops the lists that were worked out, to free their memory, but for those that are to be kept.
func (f *Frame) Forget() { clear(f.cache) }

// Keep works a list out once for all the terms that are made of it, until release is called.
func (f *Frame) Keep(t *Term) (release func()) {
	_, isKept := f.kept[t]
	lists, ok := f.List(t)
	if isKept || !ok {
		return func() {}
	}
	if f.kept == nil {
		f.kept = map[*Term]Column{}
	}
	f.kept[t] = lists
	return func() { delete(f.kept, t) }
}

// newLists makes a column of lists, with room for so many items, whose Ends are still to be set.
func (f *Frame) newLists(items int) Column {
	return Column{Items: make([]int64, 0, items), Ends: make([]int32, f.Rows)}
}

// view evaluates an operation that makes a list from a list.
func (f *Frame) view(t *Term) (Column, bool) {
	from, ok := f.List(t.A)
	if !ok {
		return Column{}, false
	}
	out := f.newLists(len(from.Items))
	for row := range out.Ends {
		out.Items = t.Op.view(out.Items, from.Row(row))
		out.Ends[row] = int32(len(out.Items))
	}
	return out, true
}

// comprehension evaluates the body for the items of all rows at once, and then makes each row's list.
func (f *Frame) comprehension(t *Term) (Column, bool) {
	if t.Op == mapRows {
		return f.mapRows(t)
	}
	from, ok := f.List(t.A)
	if !ok {
		return Column{}, false
	}
	body := Column{Ends: from.Ends}
	if len(from.Items) > 0 {
		inner := &Frame{Rows: len(from.Items), outer: f, list: from}
		body.Items = inner.Ints(t.B)
		if body.Items == nil {
			return Column{}, false
		}
	}
	out := f.newLists(len(from.Items))
	for row := range out.Ends {
		out.Items = t.Op.each(out.Items, from.Row(row), body.Row(row))
		out.Ends[row] = int32(len(out.Items))
	}
	return out, true
}

// literal evaluates a list whose items are written out.
func (f *Frame) literal(t *Term) (Column, bool) {
	var columns [][]int64
	for chain := t.A; chain != nil; chain = chain.B {
		column := f.Ints(chain.A)
		if column == nil {
			return Column{}, false
		}
		columns = append(columns, column)
	}
	out := f.newLists(len(columns) * f.Rows)
	for row := range out.Ends {
		for _, column := range columns {
			out.Items = append(out.Items, column[row])
		}
		out.Ends[row] = int32(len(out.Items))
	}
	return out, true
}
