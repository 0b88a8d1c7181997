package shape

import (
	"math"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// LongLowBits is the size of the low word of a Long.
const LongLowBits = 63

// SplitLong gives the words of an int as a Long, and reports whether it fits one.
func SplitLong(n *big.Int) (high, low int64, fits bool) {
	if n.BitLen() > 2*LongLowBits {
		return 0, 0, false
	}
	var part big.Int
	high = part.Rsh(n, LongLowBits).Int64()
	low = part.And(n, big.NewInt(math.MaxInt64)).Int64()
	return high, low, high != Escape
}

func (w *writer) writeLong(v eval.Value) (fits bool) {
	switch v.Kind() {
	case eval.KindInt, eval.KindBool:
		w.irregular = w.irregular || v.Kind() == eval.KindBool
		w.words = append(w.words, v.Int()>>LongLowBits, v.Int()&math.MaxInt64)
		return true
	case eval.KindBig:
		high, low, fits := SplitLong(v.BigInt())
		w.words = append(w.words, high, low)
		return fits
	}
	return false
}

func (r *reader) readLong() eval.Value {
	high := r.take()
	low := r.take()
	if high == 0 {
		return eval.Int(low)
	}
	n := big.NewInt(high)
	n.Lsh(n, LongLowBits)
	return eval.BigInt(n.Add(n, big.NewInt(low)))
}

// HasLong reports whether there is a Long anywhere within a shape.
func (s *Shape) HasLong() bool {
	return s.Kind == Long || slices.ContainsFunc(s.Items, (*Shape).HasLong)
}

// WithoutLongs gives a shape with an Int for each Long.
func (s *Shape) WithoutLongs() *Shape {
	if s.Kind == Long {
		return &Shape{Kind: Int}
	}
	short := &Shape{Kind: s.Kind, Class: s.Class}
	for _, item := range s.Items {
		short.Items = append(short.Items, item.WithoutLongs())
	}
	return short
}
