package search

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// If the only variable is an Int, the values are a sequence. It may have a period, or zones that grow.

// soleInt gives the leaf of the only variable, if that is an Int, and otherwise nil.
func (p *Problem) soleInt() *formula.Term {
	if len(p.Variables) == 1 && p.Variables[0].Leaf.Sort() == formula.Int {
		return p.Variables[0].Leaf
	}
	return nil
}

// numberOf gives a row's value of that variable.
func numberOf(row Row) int64 { return row.Cells[0][0] }

func byNumber(a, b Row) int { return cmp.Compare(numberOf(a), numberOf(b)) }

// sequence is the values at some numbers that follow each other.
type sequence struct {
	first  int64 // the number of values[0]
	values []int64
}

// trySequence offers the formulas that only a sequence can have.
func (f *fit) trySequence() {
	if f.soleInt() == nil {
		return
	}
	s := sequenceOf(f.rows)
	f.offer(f.periodic(s))
	if f.Sort == formula.Bool {
		f.tryZones(s, 1)
		f.tryZones(s, 0)
	}
	if !f.Linear {
		f.offer(f.steps())
	}
}

// steps gives the formula of a sequence that changes a few times, each between two numbers that are both known, and
// then stays as it is for a good while. It gives nil for any other sequence.
func (f *fit) steps() *formula.Term {
	const (
		mostChanges = 14
		tailFactor  = 16
	)
	rows := slices.SortedFunc(slices.Values(f.allRows()), byNumber)
	var changes []int64
	values := map[int64]int64{0: rows[0].Value} // by the number of changes so far
	for i := 1; i < len(rows); i++ {
		if rows[i].Value == rows[i-1].Value {
			continue
		}
		if len(changes) == mostChanges || numberOf(rows[i]) > numberOf(rows[i-1])+1 {
			return nil
		}
		changes = append(changes, numberOf(rows[i]))
		values[int64(len(changes))] = rows[i].Value
	}
	if changes == nil || numberOf(rows[len(rows)-1]) < tailFactor*changes[len(changes)-1] {
		return nil
	}
	passed := formula.Passed(changes).Of(f.soleInt()).Costing(tinyCost + len(changes)) // a plain list reads easily
	if f.Sort == formula.Bool {
		return equalTo(parityOf(passed), 1-rows[0].Value)
	}
	return f.writeTable(passed, noModulus, values).Costing(passed.Cost + len(changes))
}

// sequenceOf gives the values from the least number up to the first gap.
func sequenceOf(rows []Row) sequence {
	rows = slices.SortedFunc(slices.Values(rows), byNumber)
	s := sequence{first: numberOf(rows[0])}
	for i, row := range rows {
		if numberOf(row) != s.first+int64(i) {
			break
		}
		s.values = append(s.values, row.Value)
	}
	return s
}

// periodic gives the formula of a sequence's period, or nil if it shows none. The formula is wrong on the preperiod,
// which is left to fit.offer to mend.
//
// With a saltus, which is what each period adds, the formula is saltus * (n // length) + table[n % length].
func (f *fit) periodic(s sequence) *formula.Term {
	words := make([]uint32, len(s.values))
	for i, value := range s.values {
		words[i] = uint32(value)
	}
	period, found := heap.Observe(words)
	if !found || period.Length > formula.LongestReadable {
		return nil
	}
	if f.Sort == formula.Bool && period.Saltus != 0 {
		return nil
	}

	start, end := period.Preperiod, period.Preperiod+period.Length
	length := int64(period.Length)
	saltus := s.values[end] - s.values[start] // period.Saltus is that of the words, which have no sign
	table := map[int64]int64{}
	for i := start; i < end; i++ {
		number := s.first + int64(i)
		place := residue(number, length)
		periods := (number - place) / length
		table[place] = s.values[i] - periods*saltus
		if saltus == length {
			table[place] -= place // the formula is then n + table[n % length], which is shorter
		}
	}

	n := f.soleInt()
	if length == 1 {
		if saltus == 0 {
			return f.constant(table[0])
		}
		return formula.Plus(formula.Multiply.By(n, saltus), table[0])
	}
	lookup := f.writeTable(formula.Remainder.By(n, length), length, table)
	switch saltus {
	case 0:
		return lookup
	case length:
		return formula.Add.Of(n, lookup)
	}
	return formula.Add.Of(formula.Multiply.By(formula.Divide.By(n, length), saltus), lookup)
}

// runsOf gives the first and the last number of each run of some value. It leaves out a run at the very start. A run
// at the very end has a low but no high.
func (s sequence) runsOf(value int64) (lows, highs []int64) {
	for i := 1; i < len(s.values); i++ {
		number := s.first + int64(i)
		inRun, wasInRun := s.values[i] == value, s.values[i-1] == value
		if inRun && !wasInRun {
			lows = append(lows, number)
		} else if !inRun && wasInRun && lows != nil {
			highs = append(highs, number-1)
		}
	}
	return lows, highs
}

// tryZones tries the runs of one value as intervals whose ends all grow by one ratio, as in games of multiplying or
// dividing. It works the formula out from the last two runs.
func (f *fit) tryZones(s sequence, value int64) {
	const (
		mostDoublings = 64 // an int64 has no room for more zones
		largestRatio  = 100
		negationCost  = 2
	)
	lows, highs := s.runsOf(value)
	last := len(highs) - 1
	if last < 1 || last > mostDoublings {
		return
	}
	for ratio := int64(2); ratio <= largestRatio; ratio++ {
		low := zoneEnd(lows[last-1], lows[last], ratio)
		high := zoneEnd(highs[last-1], highs[last], ratio)
		if !plausible(low, ratio) || !plausible(high, ratio) {
			continue
		}
		over := cancelCommonFactor(ratio-1, &low, &high)

		// The scales are those of the last run. Each division takes them one run back, until they are near the first.
		for back := 1; back <= last+1 && low.Scale%ratio == 0 && high.Scale%ratio == 0; back++ {
			low.Scale /= ratio
			high.Scale /= ratio
			if back < last-1 {
				continue
			}
			t := formula.InZones(f.soleInt(), low, high, ratio, over)
			if value == 0 {
				t = formula.Not(t).Costing(t.Cost + negationCost)
			}
			f.offer(t)
		}
	}
}

// zoneEnd describes one end of the zones, from where it is in two runs that follow each other. The result is to be
// divided by ratio - 1, and gives the later of the two for k = 0.
//
// Say that an end x is followed by ratio * x - shift. Then the numbers (ratio - 1) * x - shift grow by the ratio alone.
// If the later one is scale, the end that is k runs on is (scale * ratio**k + shift) / (ratio - 1).
func zoneEnd(earlier, later, ratio int64) formula.Zone {
	shift := ratio*earlier - later
	return formula.Zone{Scale: (ratio-1)*later - shift, Shift: shift}
}

// plausible reports whether an end grows, and nearly by the ratio alone. With a large shift, any ratio would do.
func plausible(end formula.Zone, ratio int64) bool {
	return end.Scale > 0 && max(end.Shift, -end.Shift) <= 4*ratio
}

// cancelCommonFactor puts the ends of zones, which are to be divided by over, in lowest terms. It gives the new over.
func cancelCommonFactor(over int64, ends ...*formula.Zone) int64 {
	common := over
	for _, end := range ends {
		common = numbers.Gcd(common, numbers.Gcd(end.Scale, end.Shift))
	}
	for _, end := range ends {
		end.Scale /= common
		end.Shift /= common
	}
	return over / common
}
