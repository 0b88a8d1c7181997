package formula

import "slices"

// This file evaluates the terms that have two lists, a Table or an accumulator.

// derive evaluates an operation that makes a list from a list or an Int, and perhaps from a second operand.
func (f *Frame) derive(t *Term) (Column, bool) {
	from, ok := f.asLists(t.A)
	if !ok {
		return Column{}, false
	}
	other, ok := f.asLists(t.B)
	if !ok {
		return Column{}, false
	}
	out := f.newLists(len(from.Items))
	for row := range out.Ends {
		out.Items, ok = t.Op.derive(out.Items, from.Row(row), other.Row(row))
		if !ok {
			return Column{}, false
		}
		out.Ends[row] = int32(len(out.Items))
	}
	return out, true
}

// asLists evaluates an operand. An Int gives lists of one item, and nil gives empty lists.
func (f *Frame) asLists(t *Term) (Column, bool) {
	if t != nil && t.Sort() != Int {
		return f.List(t)
	}
	lists := f.newLists(0)
	if t == nil {
		return lists, true
	}
	lists.Items = f.Ints(t)
	for row := range lists.Ends {
		lists.Ends[row] = int32(row + 1)
	}
	return lists, lists.Items != nil
}

// mapRows evaluates the body for the rows of all Tables at once.
func (f *Frame) mapRows(t *Term) (Column, bool) {
	tables, ok := f.List(t.A)
	if !ok {
		return Column{}, false
	}
	width := len(t.C.chained())
	fields := make([][]int64, width)
	out := f.newLists(0)
	for row := range out.Ends {
		table := tables.Row(row)
		if len(table) > 1 && table[0] != int64(width) {
			return Column{}, false
		}
		for at, n := range table[1:] {
			fields[at%width] = append(fields[at%width], n)
		}
		out.Ends[row] = int32(len(fields[0]))
	}
	if len(fields[0]) == 0 {
		return out, true
	}
	inner := &Frame{Rows: len(fields[0]), outer: f, list: Column{Ends: out.Ends, Items: fields[0]}, fields: fields}
	out.Items = inner.Ints(t.B)
	return out, out.Items != nil
}

// fold evaluates the body for the first items of all rows at once, then for the second items, and so on.
func (f *Frame) fold(t *Term) []int64 {
	lists, ok := f.List(t.A)
	if !ok {
		return nil
	}
	values := slices.Repeat([]int64{t.Op.number}, f.Rows)
	going := make([]int, f.Rows) // the rows whose lists have not ended
	for row := range going {
		going[row] = row
	}
	width := len(t.C.chained()) - 1 // how many numbers a step takes
	first := 0
	if t.A.Sort() == Table {
		first = 1 // past its width
	}
	for place := first; ; place += width {
		going = slices.DeleteFunc(going, func(row int) bool { return len(lists.Row(row)) <= place })
		if len(going) == 0 {
			return values
		}
		fields := slices.Collect(slices.Chunk(make([]int64, (1+width)*len(going)), len(going)))
		for i, row := range going {
			fields[0][i] = values[row]
			for k, n := range lists.Row(row)[place:][:width] {
				fields[1+k][i] = n
			}
		}
		inner := &Frame{Rows: len(going), outer: f, outerRows: going, fields: fields}
		next := inner.Ints(t.B)
		if next == nil || slices.Max(next) >= Largest || slices.Min(next) <= -Largest {
			return nil
		}
		for i, row := range going {
			values[row] = next[i]
		}
	}
}

// chained gives the items of a chain, such as the fields of a comprehension.
func (t *Term) chained() (items []*Term) {
	for chain := t; chain != nil; chain = chain.B {
		items = append(items, chain.A)
	}
	return items
}
