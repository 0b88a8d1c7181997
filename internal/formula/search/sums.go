package search

import (
	"cmp"
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// asSum looks for a list whose items behave as independent heaps: the value is
// the xor of some value of each. It works those out, and finds their formula.
func (f *fit) asSum(views []view) {
	rows := f.rows[:min(len(f.rows), 30_000)]
	frame, tried := f.frame(rows), 0
	for _, v := range views {
		for _, byPlace := range []bool{false, true} {
			if v.Sort() != formula.List || byPlace && !v.Ordered() || v.Cost+2 >= f.bound || tried > 2 || f.spent() {
				continue
			}
			others := slices.DeleteFunc(f.ints(), v.Uses)
			if len(others) > mostOthers || heapValues(f.pages[0].Frame, f.pages[0].rows, v.Term, others, byPlace, true) == nil && f.level == 0 {
				continue
			}
			if heaps := heapValues(frame, rows, v.Term, others, byPlace, false); heaps != nil {
				tried++
				before := f.best
				if f.offer(f.sumOf(v, others, heaps, byPlace)); f.best != before {
					return
				}
				break
			}
		}
	}
}

const mostOthers = 3

// heapKey is a heap's size, its place or 0, and the position's other Ints.
type heapKey [2 + mostOthers]int64

// heapValues solves the rows' equations, or gives nil if they have no solution.
// With loosely, it leaves the heaps that it cannot work out; otherwise it takes the smallest as 0.
func heapValues(frame *formula.Frame, rows []Row, list *formula.Term, others []*formula.Term, byPlace, loosely bool) map[heapKey]int64 {
	column, ok := frame.List(list)
	known, confirmed := map[heapKey]int64{}, 0
	var unknown []heapKey
	for i := 0; i < len(rows) && ok; i++ {
		var key heapKey
		for k, other := range others {
			key[2+k] = frame.Ints(other)[i]
		}
		rest := rows[i].Value
		unknown = unknown[:0]
		for place, size := range column.Row(i) {
			if key[0] = size; byPlace {
				key[1] = int64(place)
			}
			if value, found := known[key]; found {
				rest ^= value
			} else if twin := slices.Index(unknown, key); twin >= 0 {
				unknown = slices.Delete(unknown, twin, twin+1)
			} else {
				unknown = append(unknown, key)
			}
		}
		fresh := func(k heapKey) bool { return k[0] > 1 && k[0] != slices.Min(column.Row(0)) }
		switch {
		case len(unknown) == 0:
			ok, confirmed = rest == 0, confirmed+1
		case len(unknown) == 1:
			known[unknown[0]] = rest
		case !loosely && len(column.Row(0)) > 1 && i < len(rows)/8 && !slices.ContainsFunc(unknown[:len(unknown)-1], fresh):
			for _, k := range unknown {
				known[k] = 0
			}
			known[unknown[len(unknown)-1]] = rest
		}
	}
	if !ok || !loosely && (confirmed < len(rows)/4 || len(known) < 2) {
		return nil
	}
	return known
}

// sumOf finds the formula of one heap, and gives the xor of that over a list.
func (f *fit) sumOf(v view, others []*formula.Term, heaps map[heapKey]int64, byPlace bool) *formula.Term {
	if v.parts != nil && byPlace {
		return joinParts(v.parts, func(place int) *formula.Term {
			own := maps.Clone(heaps)
			maps.DeleteFunc(own, func(key heapKey, _ int64) bool { return key[1] != int64(place) })
			return f.oneHeap(own, v.parts[place], nil, others)
		})
	}
	var place *formula.Term
	if byPlace {
		place = f.place()
	}
	switch body := f.oneHeap(heaps, v.item, place, others); {
	case body == nil:
		return nil
	case v.parts != nil && body.Cost*len(v.parts) <= 12:
		return joinParts(v.parts, func(i int) *formula.Term { return body.Replace(map[*formula.Term]*formula.Term{v.item: v.parts[i]}) })
	case body == v.item:
		return formula.NimSum.Of(v.Term)
	default:
		return formula.NimSum.Of(formula.Map.Of(v.Term, body, v.item)).Costing(v.Cost + body.Cost)
	}
}

func joinParts(parts []*formula.Term, of func(place int) *formula.Term) (sum *formula.Term) {
	for place := range parts {
		t := of(place)
		if t == nil {
			return nil
		} else if value, is := t.Constant(); sum == nil && (!is || value != 0) {
			sum = t
		} else if !is || value != 0 {
			sum = formula.Xor.Of(sum, t)
		}
	}
	return sum
}

// oneHeap fits the heaps' values, over terms for a key's size, its place (or nil) and its other Ints.
func (f *fit) oneHeap(heaps map[heapKey]int64, size, place *formula.Term, others []*formula.Term) *formula.Term {
	p, stand := &Problem{Sort: formula.Int, Constants: f.Constants, Linear: f.Linear}, map[*formula.Term]*formula.Term{}
	var fields []int
	for field, t := range slices.Concat([]*formula.Term{size, place}, others) {
		if t != nil {
			leaf := formula.Variable(t.String(), formula.Int, len(fields), false)
			p.Variables, stand[leaf], fields = append(p.Variables, Variable{Name: t.String(), Leaf: leaf}), t, append(fields, field)
		}
	}
	total := func(k heapKey) int64 { return k[0] + k[1] + k[2] + k[3] + k[4] }
	for _, key := range slices.SortedFunc(maps.Keys(heaps), func(a, b heapKey) int { return cmp.Or(cmp.Compare(total(a), total(b)), slices.Compare(a[:], b[:])) }) {
		row := Row{Value: heaps[key], ID: len(p.Within)}
		for _, field := range fields {
			row.Cells = append(row.Cells, []int64{key[field]})
		}
		p.Within = append(p.Within, row)
	}
	if len(p.Within) == 0 {
		return nil
	}
	for level := 0; level <= min(f.level+1, 2); level++ {
		inner := newFit(f.ctx, p, p.Within, nil, level, f.bound-2)
		if inner.run(); inner.best != nil && (level > 0 || inner.best.Cost <= plainCost) {
			return inner.best.Replace(stand)
		} else if f.Linear && f.level == 0 {
			break
		}
	}
	return nil
}
