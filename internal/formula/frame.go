package formula

import "slices"

// Column holds a value for each row: an int, or the items of a list.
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
	Columns []Column

	views map[*Term]Column // the lists that cost little to keep
	// In the body of a comprehension the rows are the items of a list in another frame.
	outer *Frame
	list  Column
}

// Ints evaluates an Int or a Bool. It gives nil if some row has no value. The result must not be changed.
func (f *Frame) Ints(t *Term) []int64 {
	op := t.Op
	switch {
	case op.leaf == constant:
		return slices.Repeat([]int64{op.number}, f.Rows)
	case f.outer != nil && (op.leaf != notLeaf || op.reduce != nil):
		return f.perItem(t)
	case op.leaf == variable:
		return f.Columns[op.number].Items
	case op.reduce != nil:
		return f.reduce(t)
	}
	a := f.Ints(t.A)
	b, out := a, make([]int64, f.Rows)
	if t.B != nil {
		b = f.Ints(t.B)
	}
	if a == nil || b == nil {
		return nil
	} else if t.C == nil {
		if !op.apply(out, a, b) {
			return nil
		}
		return out
	}
	c := f.Ints(t.C)
	if c == nil {
		return nil
	}
	for i := range out {
		if out[i] = c[i]; a[i] != 0 {
			out[i] = b[i]
		}
	}
	return out
}

// perItem evaluates a leaf, or a term of the outer frame, for each item of the list.
func (f *Frame) perItem(t *Term) []int64 {
	var outer []int64
	if t.Op.leaf == element {
		return f.list.Items
	} else if t.Op.leaf != index {
		if outer = f.outer.Ints(t); outer == nil {
			return nil
		}
	}
	out := make([]int64, 0, f.Rows)
	for row := range f.list.Ends {
		for place := range f.list.Row(row) {
			if outer == nil {
				out = append(out, int64(place))
			} else {
				out = append(out, outer[row])
			}
		}
	}
	return out
}

func (f *Frame) reduce(t *Term) []int64 {
	list, ok := f.List(t.A)
	out := make([]int64, f.Rows)
	b := out
	if t.B != nil {
		b = f.Ints(t.B)
	}
	if !ok || b == nil {
		return nil
	}
	for row := range out {
		if out[row], ok = t.Op.reduce(list.Row(row), b[row]); !ok {
			return nil
		}
	}
	return out
}

// List evaluates a List or a Text. It reports false if some row has no value.
func (f *Frame) List(t *Term) (Column, bool) {
	if t.Op.leaf == variable {
		return f.Columns[t.Op.number], true
	} else if known, found := f.views[t]; found {
		return known, true
	}
	out, ok := Column{Items: []int64{}, Ends: make([]int32, f.Rows)}, false
	if t.Op.view == nil && t.Op.each == nil {
		ok = f.tuple(t, &out)
	} else {
		ok = f.derive(t, &out)
	}
	if ok && t.Op.each == nil {
		if f.views == nil {
			f.views = map[*Term]Column{}
		}
		f.views[t] = out
	}
	return out, ok
}

func (f *Frame) derive(t *Term, out *Column) bool {
	from, ok := f.List(t.A)
	if !ok {
		return false
	}
	body := from
	if t.Op.each != nil && len(from.Items) > 0 {
		if body.Items = (&Frame{Rows: len(from.Items), outer: f, list: from}).Ints(t.B); body.Items == nil {
			return false
		}
	}
	out.Items = make([]int64, 0, len(from.Items))
	for row := range out.Ends {
		if t.Op.each != nil {
			out.Items = t.Op.each(out.Items, from.Row(row), body.Row(row))
		} else {
			out.Items = t.Op.view(out.Items, from.Row(row))
		}
		out.Ends[row] = int32(len(out.Items))
	}
	return true
}

func (f *Frame) tuple(t *Term, out *Column) bool {
	var columns [][]int64
	for link := t.A; link != nil; link = link.B {
		if columns = append(columns, f.Ints(link.A)); columns[len(columns)-1] == nil {
			return false
		}
	}
	for row := range out.Ends {
		for _, column := range columns {
			out.Items = append(out.Items, column[row])
		}
		out.Ends[row] = int32(len(out.Items))
	}
	return true
}
