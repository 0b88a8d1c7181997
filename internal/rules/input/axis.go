package input

import (
	"iter"
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Range is a run of consecutive ints.
type Range struct {
	Low   *big.Int
	Count int64
}

// safeBits is the size of two numbers whose sum is sure to fit an int64.
const safeBits = 62

// At returns the int at an index.
func (r Range) At(index int64) eval.Value {
	if r.Low.BitLen() < safeBits && index < 1<<safeBits {
		return eval.Int(r.Low.Int64() + index)
	}
	return eval.BigInt(new(big.Int).Add(r.Low, big.NewInt(index)))
}

func (r Range) middle() eval.Value { return r.At(r.Count / 2) }

func (r Range) equal(other Range) bool { return r.Count == other.Count && r.Low.Cmp(other.Low) == 0 }

// Axis is one word of a table's ranges: a fixed value, or the values that it runs through.
type Axis struct {
	Name     string
	Fixed    eval.Value // absent if it varies
	Items    *Range     // the ints, or the items of a list
	Alphabet []rune     // the items of a string
	Lengths  *Range     // nil for an int
	Kind     Kind       // "" unless an annotation asks for one
	spread   bool       // the list is the rest of the arguments
}

// IsInts reports whether the axis runs through a range of ints.
func (a Axis) IsInts() bool { return a.Items != nil && a.Lengths == nil }

// choices counts the values of the int, or of one item of the list or the string.
func (a Axis) choices() int64 {
	if a.Items != nil {
		return a.Items.Count
	}
	return max(int64(len(a.Alphabet)), 1)
}

// Size counts the values, roughly if they are very many.
func (a Axis) Size() (size float64) {
	if a.Kind != "" {
		return a.countOfKind()
	}
	if a.Lengths == nil {
		return float64(a.choices())
	}
	for i := int64(0); i < a.Lengths.Count && size < math.MaxInt64; i++ {
		size += math.Pow(float64(a.choices()), float64(a.Lengths.At(i).Int()))
	}
	return size
}

// Sequence makes the list or the string whose items have some indices.
func (a Axis) Sequence(indices []int64) eval.Value {
	if a.Items == nil {
		runes := make([]rune, len(indices))
		for i, index := range indices {
			runes[i] = a.Alphabet[index]
		}
		return eval.Str(string(runes))
	}
	items := make([]eval.Value, len(indices))
	for i, index := range indices {
		items[i] = a.Items.At(index)
	}
	return eval.Tuple(items...)
}

// Values goes through the values: the shorter first, and then in order.
func (a Axis) Values(yield func(eval.Value) bool) {
	switch {
	case !a.Fixed.IsAbsent():
		yield(a.Fixed)
	case a.Kind != "":
		a.valuesOfKind(yield)
	case a.Lengths == nil:
		for i := range a.Items.Count {
			if !yield(a.Items.At(i)) {
				return
			}
		}
	default:
		for i := range a.Lengths.Count {
			indices := make([]int64, a.Lengths.At(i).Int())
			for more := true; more; more = advance(indices, a.choices()) {
				if !yield(a.Sequence(indices)) {
					return
				}
			}
		}
	}
}

// advance adds one to the number that some digits spell, and reports false once that has gone round to 0.
func advance(digits []int64, base int64) bool {
	for place := len(digits) - 1; place >= 0; place-- {
		digits[place] = (digits[place] + 1) % base
		if digits[place] != 0 {
			return true
		}
	}
	return false
}

// middle gives a value from the middle of the axis.
func (a Axis) middle() eval.Value {
	switch {
	case a.Kind != "":
		for first := range a.Values {
			return first
		}
		return eval.Tuple()
	case a.Lengths != nil:
		indices := make([]int64, a.Lengths.middle().Int())
		for i := range indices {
			indices[i] = a.choices() / 2
		}
		return a.Sequence(indices)
	case a.Items != nil:
		return a.Items.middle()
	}
	return a.Fixed
}

// Product goes through a value of each axis, the last changing fastest. It uses one slice throughout.
func Product(axes []Axis) iter.Seq[[]eval.Value] {
	return func(yield func([]eval.Value) bool) {
		values := make([]eval.Value, len(axes))
		var fillFrom func(i int) (goOn bool)
		fillFrom = func(i int) bool {
			if i == len(axes) {
				return yield(values)
			}
			for value := range axes[i].Values {
				values[i] = value
				if !fillFrom(i + 1) {
					return false
				}
			}
			return true
		}
		fillFrom(0)
	}
}
