package study

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// size orders points: the shortest first, then the least in sum, then the first in dictionary order.
type size struct {
	length int     // of all its lists and strings
	sum    float64 // of all its numbers
	point  point
}

func sizeOf(p point) size {
	s := size{point: p}
	for _, v := range p {
		switch {
		case v.Kind() == eval.KindBig:
			nearest, _ := v.BigInt().Float64()
			s.sum += nearest
		case v.IsInteger():
			s.sum += float64(eval.ToInteger(v).Int())
		case v.Kind() == eval.KindStr:
			s.length += len([]rune(v.Str()))
		case isSequence(v):
			inner := sizeOf(v.Items())
			s.length += len(v.Items()) + inner.length
			s.sum += inner.sum
		}
	}
	return s
}

// lengthOf gives that of a list or a string, and 0 for a number.
func lengthOf(v eval.Value) int { return sizeOf(point{v}).length }

func (s size) compare(other size) int {
	if order := cmp.Or(cmp.Compare(s.length, other.length), cmp.Compare(s.sum, other.sum)); order != 0 {
		return order
	}
	return slices.CompareFunc(s.point, other.point, shape.Compare)
}

// sortedBySize sorts some points in place, from the smallest, and gives them.
func sortedBySize(points []point) []point {
	slices.SortFunc(points, func(a, b point) int { return sizeOf(a).compare(sizeOf(b)) })
	return points
}

// record is a solved position, with its size at hand for sorting.
type record struct {
	session.Row
	size size
}

func newRecord(row *session.Row) record { return record{Row: *row, size: sizeOf(row.Point)} }

func rowsOf(records []record) []session.Row {
	rows := make([]session.Row, len(records))
	for i, r := range records {
		rows[i] = r.Row
	}
	return rows
}
