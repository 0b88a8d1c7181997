package study

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// box is the positions that some axes span.
type box []input.Axis

func (b box) size() float64 {
	size := 1.0
	for _, axis := range b {
		size *= axis.Size()
	}
	return size
}

// resized gives a box with the same lower ends, and other counts of items and of lengths. What is fixed stays so.
func (b box) resized(counts func(axis int, items, lengths int64) (int64, int64)) box {
	b = slices.Clone(b)
	for i := range b {
		var before [2]int64
		spans := [2]**input.Range{&b[i].Items, &b[i].Lengths}
		for k, span := range spans {
			if *span != nil {
				before[k] = (*span).Count
			}
		}
		items, lengths := counts(i, before[0], before[1])
		for k, count := range [2]int64{items, lengths} {
			if before[k] > 1 {
				*spans[k] = &input.Range{Low: (*spans[k]).Low, Count: max(count, 1)}
			}
		}
	}
	return b
}

// corner gives the part near the lower ends, which doubles with each step.
func (b box) corner(step int) box {
	return b.resized(func(_ int, items, lengths int64) (int64, int64) {
		return min(items, 2<<min(step, 61)), min(lengths, int64(step+1)<<min(step/8, 20))
	})
}

// covers reports whether a corner is all of its box.
func (b box) covers(all box) bool {
	same := func(r, s *input.Range) bool { return r == nil || r.Count == s.Count }
	return slices.EqualFunc(b, all, func(x, y input.Axis) bool { return same(x.Items, y.Items) && same(x.Lengths, y.Lengths) })
}

func within(r *input.Range, v eval.Value) bool {
	if last := r.At(r.Count - 1); v.Kind() == eval.KindInt && last.Kind() == eval.KindInt && r.Low.IsInt64() {
		return r.Low.Int64() <= v.Int() && v.Int() <= last.Int()
	}
	offset := new(big.Int).Sub(v.BigInt(), r.Low)
	return offset.Sign() >= 0 && offset.Cmp(big.NewInt(r.Count)) < 0
}

// holds reports whether a point of a larger box is in this one, which may be nil.
func (b box) holds(p point) bool {
	for i, axis := range b {
		switch {
		case axis.IsInts() && !within(axis.Items, p[i]):
			return false
		case axis.Lengths == nil:
		case !within(axis.Lengths, eval.Int(int64(sizeOf(p[i:i+1]).length))):
			return false
		case axis.Items != nil && slices.ContainsFunc(p[i].Items(), func(v eval.Value) bool { return !within(axis.Items, v) }):
			return false
		}
	}
	return b != nil
}

func key(p point) string { return shape.Key(eval.Tuple(p...)) }

// drawn gives distinct points, those of one setting together. The first few axes are settings.
func (b box) drawn(chance *rand.Rand, count, settings int) (points []point) {
	seen, own := map[string]bool{}, b.draw(chance, false)
	for i := range count {
		p := b.draw(chance, false)
		if i%(count/16+1) == 0 {
			own = p
		}
		copy(p, own[:settings])
		if !seen[key(p)] {
			points, seen[key(p)] = append(points, p), true
		}
	}
	return points
}

// draw gives a point at random. With longest, each list has its greatest length.
func (b box) draw(chance *rand.Rand, longest bool) point {
	p := make(point, len(b))
	for i, axis := range b {
		switch {
		case axis.IsInts():
			p[i] = axis.Items.At(chance.Int64N(axis.Items.Count))
		case axis.Lengths == nil:
			p[i] = axis.Fixed
		case longest:
			p[i] = drawSequence(chance, axis, axis.Lengths.At(axis.Lengths.Count-1).Int())
		default:
			p[i] = drawSequence(chance, axis, axis.Lengths.At(chance.Int64N(axis.Lengths.Count)).Int())
		}
	}
	return p
}

// drawSequence often gives what plain chance seldom would, and formulas turn on: repeats, pairs, mirrors, a common factor.
func drawSequence(chance *rand.Rand, axis input.Axis, length int64) eval.Value {
	choices, low := int64(len(axis.Alphabet)), int64(0)
	if axis.Items != nil {
		choices, low = axis.Items.Count, axis.Items.Low.Int64()
	}
	indices, style, factor := make([]int64, length), chance.IntN(14), 2+chance.Int64N(4)
	for i := range indices {
		indices[i] = chance.Int64N(choices)
		switch multiple := indices[i] - (indices[i]+low)%factor; {
		case style == 0 && i >= int(factor)-1:
			indices[i] = indices[chance.IntN(int(factor)-1)]
		case style == 1 && i%2 == 1:
			indices[i] = indices[i-1]
		case style == 2 && 2*i >= len(indices):
			indices[i] = indices[len(indices)-1-i]
		case style == 3 && multiple >= 0 && multiple < choices:
			indices[i] = multiple
		case style == 4 && chance.Int64N(factor) > 0:
			indices[i] = 0
		case style == 5:
			indices[i] = chance.Int64N(indices[i] + 1)
		}
	}
	if style < 2 {
		chance.Shuffle(len(indices), func(i, j int) { indices[i], indices[j] = indices[j], indices[i] })
	}
	return axis.Sequence(indices)
}

// longestLine bounds a line through a point.
const longestLine = 2000

// line gives the points that differ from one in a single number or letter, outside the settings.
func (b box) line(chance *rand.Rand, p point, settings int) (points []point) {
	if settings == len(b) {
		return nil
	}
	at := settings + chance.IntN(len(b)-settings)
	axis, length := b[at], sizeOf(p[at:at+1]).length
	if axis.Items == nil && axis.Alphabet == nil || axis.Lengths != nil && length == 0 {
		return nil
	}
	place, count, first := chance.IntN(max(length, 1)), int64(len(axis.Alphabet)), int64(0)
	if axis.Items != nil {
		count = min(axis.Items.Count, longestLine)
		first = chance.Int64N(axis.Items.Count - count + 1)
	}
	for i := range count {
		next := slices.Clone(p)
		switch {
		case axis.IsInts():
			next[at] = axis.Items.At(first + i)
		case axis.Items != nil:
			next[at] = eval.Tuple(slices.Replace(slices.Clone(p[at].Items()), place, place+1, axis.Items.At(first+i))...)
		default:
			next[at] = eval.Str(string(slices.Replace([]rune(p[at].Str()), place, place+1, axis.Alphabet[i])))
		}
		points = append(points, next)
	}
	return points
}
