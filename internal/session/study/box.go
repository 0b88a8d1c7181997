package study

import (
	"math"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// point is a value of each axis.
type point = []eval.Value

// keyOf gives a text that is the same for equal points alone.
func keyOf(p point) string { return shape.Key(eval.Tuple(p...)) }

// box is the points that some axes span.
type box []input.Axis

// box gives that of the ranges.
func (st *Study) box() box { return st.Domain.Axes }

// size counts the points.
func (b box) size() float64 {
	size := 1.0
	for _, axis := range b {
		size *= axis.Size()
	}
	return size
}

// extent is how far an axis reaches from its lower ends. A count is 0 if the axis has no such range.
type extent struct {
	items   int64 // how many values an int, or an item of a list, may take
	lengths int64 // how many lengths a list or a string may have
}

// resized gives a box with the same lower ends, and another extent for each axis. What is fixed stays so.
func (b box) resized(resize func(axis int, old extent) extent) box {
	b = slices.Clone(b)
	for i := range b {
		axis := &b[i]
		wanted := resize(i, extent{items: countOf(axis.Items), lengths: countOf(axis.Lengths)})
		axis.Items = withCount(axis.Items, wanted.items)
		axis.Lengths = withCount(axis.Lengths, wanted.lengths)
	}
	return b
}

// endless gives a box with the same lower ends, and no upper ones.
func (b box) endless() box {
	const count = math.MaxInt64 / 2
	return b.resized(func(int, extent) extent { return extent{items: count, lengths: count} })
}

// withLetters gives some strings other alphabets, by their names.
func (b box) withLetters(alphabets map[string][]rune) box {
	b = slices.Clone(b)
	for i, axis := range b {
		if letters := alphabets[axis.Name]; letters != nil && axis.Alphabet != nil {
			b[i].Alphabet = letters
		}
	}
	return b
}

// withLettersOf gives each string the alphabet that it has in another box.
func (b box) withLettersOf(other box) box {
	b = slices.Clone(b)
	for i := range b {
		b[i].Alphabet = other[i].Alphabet
	}
	return b
}

// spells reports whether the strings of a point have only the letters of their axes.
func (b box) spells(p point) bool {
	for i, axis := range b {
		isForeign := func(letter rune) bool { return !slices.Contains(axis.Alphabet, letter) }
		if axis.Alphabet != nil && slices.ContainsFunc(lettersOf(p[i]), isForeign) {
			return false
		}
	}
	return true
}

// lettersOf lists those of a string, or of the rows of a grid.
func lettersOf(v eval.Value) (letters []rune) {
	if v.Kind() == eval.KindStr {
		return []rune(v.Str())
	}
	for _, row := range itemsOf(v) {
		letters = append(letters, lettersOf(row)...)
	}
	return letters
}

func countOf(r *input.Range) int64 {
	if r == nil {
		return 0
	}
	return r.Count
}

// withCount gives a range with the same lower end and at least one value. It leaves a nil or fixed range as it is.
func withCount(r *input.Range, count int64) *input.Range {
	if countOf(r) <= 1 {
		return r
	}
	return &input.Range{Low: r.Low, Count: max(count, 1)}
}

// corner gives the part near the lower ends. Each step doubles its items, and adds a length.
func (b box) corner(step int) box {
	const (
		// Lengths double as well, but seldom, so that even a long range of them is covered in the end.
		stepsPerLengthDoubling = 8
		// These keep the counts from overflowing.
		mostItemDoublings   = 61
		mostLengthDoublings = 20
	)
	items := int64(2) << min(step, mostItemDoublings)
	lengths := int64(step+1) << min(step/stepsPerLengthDoubling, mostLengthDoublings)
	return b.resized(func(_ int, old extent) extent {
		return extent{items: min(old.items, items), lengths: min(old.lengths, lengths)}
	})
}

// covers reports whether a corner is all of its box.
func (b box) covers(whole box) bool {
	return slices.EqualFunc(b, whole, func(x, y input.Axis) bool {
		return countOf(x.Items) == countOf(y.Items) && countOf(x.Lengths) == countOf(y.Lengths)
	})
}

// contains reports whether a point of a resized box is in this one. A nil box contains nothing.
func (b box) contains(p point) bool {
	for i, axis := range b {
		if !axisContains(axis, p[i]) {
			return false
		}
	}
	return b != nil
}

// axisContains tests only what resizing changes. So a fixed value passes, and so do the letters of a string.
func axisContains(axis input.Axis, v eval.Value) bool {
	switch {
	case axis.IsInts():
		return rangeContains(axis.Items, v)
	case axis.Lengths == nil:
		return true
	case !rangeContains(axis.Lengths, eval.Int(sizeOnAxis(axis, v))):
		return false
	case axis.Items == nil:
		return true
	}
	return allItemsIn(axis.Items, v)
}

// allItemsIn tests the items of a list, or those of each row of a grid.
func allItemsIn(r *input.Range, v eval.Value) bool {
	if !isSequence(v) {
		return v.IsInteger() && rangeContains(r, v)
	}
	return !slices.ContainsFunc(v.Items(), func(item eval.Value) bool { return !allItemsIn(r, item) })
}

// sizeOnAxis gives what an axis's lengths bound. A graph may have fewer vertices with edges than their lower end.
func sizeOnAxis(axis input.Axis, v eval.Value) int64 {
	switch axis.Kind {
	case "":
		return int64(lengthOf(v))
	case input.Graph:
		return max(axis.Kind.SizeOf(v), axis.Lengths.Low.Int64())
	}
	return axis.Kind.SizeOf(v)
}

func rangeContains(r *input.Range, v eval.Value) bool {
	last := r.At(r.Count - 1)
	if allSmall := v.Kind() == eval.KindInt && last.Kind() == eval.KindInt && r.Low.IsInt64(); allSmall {
		return r.Low.Int64() <= v.Int() && v.Int() <= last.Int()
	}
	offset := new(big.Int).Sub(v.BigInt(), r.Low)
	return offset.Sign() >= 0 && offset.Cmp(big.NewInt(r.Count)) < 0
}
