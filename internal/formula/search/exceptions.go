package search

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// A sequence often settles into its pattern only after the first few numbers. A formula may name those as exceptions.

// mostExceptions is how many numbers a formula may name. A condition may name half as many.
const mostExceptions = 20

// pastTheSmallest gives regions of a sequence that leave out the first few numbers.
func (f *fit) pastTheSmallest() (regions []*region) {
	n := f.soleInt()
	if n == nil {
		return nil
	}
	for _, leftOut := range []int{3, 12} {
		if len(f.rows) > 4*leftOut {
			past := formula.Not(formula.Compare(formula.AtMost, n, numberOf(f.rows[leftOut-1])))
			regions = append(regions, f.whole.where(past, trueRows(f.sample().Ints(past))))
		}
	}
	return regions
}

// withExceptions mends the formula of a sequence by naming the rows on which it is wrong, if they are few and all in
// the first half. Otherwise it gives nil. It sorts the wrong rows.
func (f *fit) withExceptions(t *formula.Term, wrong []Row) *formula.Term {
	most := mostExceptions
	if f.Sort == formula.Bool {
		most /= 2
	}
	if f.soleInt() == nil || len(wrong) > most {
		return nil
	}
	// The formula is evaluated on the exceptions too, so it must have some value there.
	if f.frame(wrong).Ints(t) == nil {
		return nil
	}
	slices.SortFunc(wrong, byNumber)
	largest := numberOf(wrong[len(wrong)-1])
	place := slices.IndexFunc(f.rows, func(row Row) bool { return numberOf(row) == largest })
	if 2*place > len(f.rows) {
		return nil
	}
	if f.Sort == formula.Bool {
		return f.conditionWithExceptions(t, wrong)
	}
	var keys, values []int64
	for _, row := range wrong {
		keys = append(keys, numberOf(row))
		values = append(values, row.Value)
	}
	return formula.Except(f.soleInt(), keys, values, t)
}

// conditionWithExceptions mends a condition, first where it should be false and then where it should be true.
func (f *fit) conditionWithExceptions(t *formula.Term, wrong []Row) *formula.Term {
	var falseAt, trueAt []int64
	for _, row := range wrong {
		if row.Value == 0 {
			falseAt = append(falseAt, numberOf(row))
		} else {
			trueAt = append(trueAt, numberOf(row))
		}
	}
	t = f.override(t, falseAt, formula.False, len(trueAt))
	t = f.override(t, trueAt, formula.True, 0)
	if f.wrongRows(t, f.rows, 1) != nil {
		return nil
	}
	return t
}

// override gives a condition a constant value at some numbers, which are in order. It says "up to the last of them"
// in place of naming each, if that costs no more and leaves at most stillWrong rows wrong.
func (f *fit) override(t *formula.Term, at []int64, value *formula.Term, stillWrong int) *formula.Term {
	if len(at) == 0 {
		return t
	}
	n := f.soleInt()
	named := formula.If(formula.In(n, at), value, t)
	if len(at) == 1 {
		return named
	}
	upTo := formula.If(formula.Compare(formula.AtMost, n, at[len(at)-1]), value, t)
	if upTo.Cost <= named.Cost && len(f.wrongRows(upTo, f.rows, mostExceptions)) <= stillWrong {
		return upTo
	}
	return named
}

// The value of one heap, or of one step, may depend on settings too. Its smallest sizes may be exceptions all the same,
// whatever the settings are. The size is the part's first variable.

// largestSmallPart is the largest size that may be such an exception.
const largestSmallPart = 4

// pastTheSmallestParts gives the regions of a part that leave out the smallest sizes.
func (f *fit) pastTheSmallestParts() (regions []*region) {
	if !f.isPart || f.reduced || f.Sort != formula.Int || f.soleInt() != nil {
		return nil
	}
	for _, leftOut := range []int64{largestSmallPart / 2, largestSmallPart} {
		past := above(f.Variables[0].Leaf, leftOut)
		if rows := trueRows(f.sample().Ints(past)); 2*rows.count() > pageRows {
			regions = append(regions, f.whole.where(past, rows))
		}
	}
	return regions
}

// withSmallParts mends a formula at the smallest sizes. It gives nil if it is wrong at a larger one, or is nil itself.
func (f *fit) withSmallParts(t *formula.Term) *formula.Term {
	if t == nil {
		return nil
	}
	valueAt := map[int64]int64{}
	for i, got := range f.Evaluate(t, f.rows) {
		row := f.rows[i]
		if got != row.Value && numberOf(row) > largestSmallPart {
			return nil
		}
		if got != row.Value {
			valueAt[numberOf(row)] = row.Value
		}
	}
	if len(valueAt) == 0 {
		return t
	}
	sizes := slices.Sorted(maps.Keys(valueAt))
	var values []int64
	for _, size := range sizes {
		values = append(values, valueAt[size])
	}
	return formula.Except(f.Variables[0].Leaf, sizes, values, t)
}
