package search

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// What can be done where the one variable is an Int: periods, zones that grow, and exceptions.

// index gives that variable, or nil.
func (p *Problem) index() *formula.Term {
	if len(p.Variables) == 1 && p.Variables[0].Leaf.Sort() == formula.Int {
		return p.Variables[0].Leaf
	}
	return nil
}

func number(row Row) int64 { return row.Cells[0][0] }

// consecutive gives the values of the first numbers that follow each other.
func (f *fit) consecutive() (first int64, values []int64) {
	rows := slices.SortedFunc(slices.Values(f.rows), func(a, b Row) int { return cmp.Compare(number(a), number(b)) })
	for i := 0; i < len(rows) && number(rows[i]) == number(rows[0])+int64(i); i++ {
		values = append(values, rows[i].Value)
	}
	return number(rows[0]), values
}

func (f *fit) asSequence() {
	if f.index() == nil {
		return
	}
	first, values := f.consecutive()
	if f.offer(f.periodic(first, values)); f.Sort == formula.Bool {
		f.zones(first, values, 1)
		f.zones(first, values, 0)
	}
}

func (f *fit) periodic(first int64, values []int64) *formula.Term {
	words := make([]uint32, len(values))
	for i, v := range values {
		words[i] = uint32(v)
	}
	period, found := heap.Observe(words)
	if !found || period.Length > mostLength || f.Sort == formula.Bool && period.Saltus != 0 {
		return nil
	}
	n, length := f.index(), int64(period.Length)
	saltus := values[period.Preperiod+period.Length] - values[period.Preperiod]
	table := map[int64]int64{}
	for i := period.Preperiod; i < period.Preperiod+period.Length; i++ {
		at := first + int64(i)
		residue := (at%length + length) % length
		if table[residue] = values[i] - (at-residue)/length*saltus; saltus == length {
			table[residue] -= residue
		}
	}
	t := f.constant(table[0])
	if length > 1 {
		t = f.table(formula.Remainder.By(n, length), length, table)
	}
	if length == 1 && saltus != 0 {
		return formula.Plus(formula.Multiply.By(n, saltus), table[0])
	} else if saltus == length {
		return formula.Add.Of(n, t)
	} else if saltus != 0 {
		return formula.Add.Of(formula.Multiply.By(formula.Divide.By(n, length), saltus), t)
	}
	return t
}

// zones tries the runs of one value as intervals whose ends each grow by one ratio.
func (f *fit) zones(first int64, values []int64, value int64) {
	var lows, highs []int64
	for i := 1; i < len(values); i++ {
		if values[i] == value && values[i-1] != value {
			lows = append(lows, first+int64(i))
		} else if values[i] != value && values[i-1] == value && lows != nil {
			highs = append(highs, first+int64(i-1))
		}
	}
	last := len(highs) - 1
	if last < 1 || last > 64 {
		return
	}
	for ratio := int64(2); ratio <= 100; ratio++ {
		// With an end x followed by ratio * x + c, the numbers (ratio - 1) * x + c grow by the ratio alone.
		low := formula.Zone{Shift: ratio*lows[last-1] - lows[last]}
		high := formula.Zone{Shift: ratio*highs[last-1] - highs[last]}
		over := ratio - 1
		low.Scale, high.Scale = over*lows[last]-low.Shift, over*highs[last]-high.Shift
		if low.Scale <= 0 || high.Scale <= 0 || max(low.Shift, -low.Shift, high.Shift, -high.Shift) > 4*ratio {
			continue
		}
		for common := over; common > 1; common-- {
			if (over%common | low.Scale%common | low.Shift%common | high.Scale%common | high.Shift%common) == 0 {
				over, low, high = over/common, formula.Zone{Scale: low.Scale / common, Shift: low.Shift / common}, formula.Zone{Scale: high.Scale / common, Shift: high.Shift / common}
				break
			}
		}
		for steps := 1; steps <= last+1 && low.Scale%ratio == 0 && high.Scale%ratio == 0; steps++ {
			low.Scale, high.Scale = low.Scale/ratio, high.Scale/ratio
			if t := formula.InZones(f.index(), low, high, ratio, over); steps >= last-1 && value == 1 {
				f.offer(t)
			} else if steps >= last-1 {
				f.offer(formula.Not(t).Costing(t.Cost + 2))
			}
		}
	}
}

// pastTheSmallest gives regions that leave out the first few numbers, where exceptions gather.
func (f *fit) pastTheSmallest() (regions []*region) {
	for _, count := range []int{3, 12} {
		if f.index() != nil && len(f.rows) > 4*count {
			past := formula.Not(formula.Compare(formula.AtMost, f.index(), number(f.rows[count-1])))
			regions = append(regions, f.whole.where(past, holding(f.pages[0].Ints(past))))
		}
	}
	return regions
}

// mostExceptions is how many positions a formula may name. A condition may name half as many.
const mostExceptions = 20

// patched names the rows on which a formula is wrong, if they are few and early. Otherwise it gives nil.
func (f *fit) patched(t *formula.Term, wrong []Row) *formula.Term {
	n := f.index()
	if n == nil || len(wrong) > mostExceptions || f.Sort == formula.Bool && len(wrong) > mostExceptions/2 || f.frame(wrong).Ints(t) == nil {
		return nil
	}
	slices.SortFunc(wrong, func(a, b Row) int { return cmp.Compare(number(a), number(b)) })
	var keys, values []int64
	var byValue [2][]int64
	for _, row := range wrong {
		keys, values = append(keys, number(row)), append(values, row.Value)
		byValue[row.Value&1] = append(byValue[row.Value&1], number(row))
	}
	if later := slices.IndexFunc(f.rows, func(r Row) bool { return number(r) == keys[len(keys)-1] }); 2*later > len(f.rows) {
		return nil
	} else if f.Sort == formula.Int {
		return formula.Except(n, keys, values, t)
	}
	for value, numbers := range byValue {
		if numbers == nil {
			continue
		}
		named := formula.If(formula.In(n, numbers), f.constant(int64(value)), t)
		upTo := formula.If(formula.Compare(formula.AtMost, n, numbers[len(numbers)-1]), f.constant(int64(value)), t)
		if t = named; len(numbers) > 1 && upTo.Cost <= named.Cost && len(f.wrong(upTo, f.rows, mostExceptions)) <= len(byValue[1])*(1-value) {
			t = upTo
		}
	}
	if f.wrong(t, f.rows, 1) != nil {
		return nil
	}
	return t
}
