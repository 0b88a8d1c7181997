package stdlib

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// roundingFunction makes a function that rounds a float to an int. An int is left as it is, however large.
func roundingFunction(name string, round func(float64) float64) *eval.Builtin {
	return define(name, "x, /", func(t *thread, args []value) value {
		x := args[0]
		if special := x.Type().Special; special != nil {
			if own := special(t, x, "__"+name+"__"); !own.IsAbsent() {
				return own
			}
		}
		if x.IsInteger() {
			return eval.ToInteger(x)
		}
		return eval.FloatToInt(round(eval.ToFloat(x)))
	})
}

func factorial(t *thread, args []value) value {
	n := eval.ToInteger(args[0])
	checkNotNegative("factorial", n, n)
	return fallingFactorial(t, n, eval.ToInt(n))
}

func perm(t *thread, args []value) value {
	n := eval.ToInteger(args[0])
	k := n
	if args[1].Given() {
		k = eval.ToInteger(args[1])
	}
	checkNotNegative("perm", n, k)
	if t.Less(n, k) {
		return eval.Int(0)
	}
	return fallingFactorial(t, n, eval.ToInt(k))
}

func comb(t *thread, args []value) value {
	n, k := eval.ToInteger(args[0]), eval.ToInteger(args[1])
	checkNotNegative("comb", n, k)
	unchosen := t.Binary(eval.Sub, n, k)
	if eval.Sign(unchosen) < 0 {
		return eval.Int(0)
	}
	if t.Less(unchosen, k) { // comb(n, k) is comb(n, n - k), and the smaller takes fewer factors
		k = unchosen
	}
	factors := eval.ToInt(k)
	return t.Binary(eval.FloorDiv, fallingFactorial(t, n, factors), fallingFactorial(t, k, factors))
}

func checkNotNegative(function string, n, k value) {
	if eval.Sign(n) < 0 || eval.Sign(k) < 0 {
		panic(eval.Raise(eval.ValueError, "%s() is not defined for negative values", function))
	}
}

// fallingFactorial multiplies so many factors from n down. It splits them in
// halves, since large ints multiply fastest when they are of about one size.
func fallingFactorial(t *thread, n value, factors int) value {
	switch factors {
	case 0:
		return eval.Int(1)
	case 1:
		return n
	}
	const bitsPerByte = 8
	t.Reserve(factors/bitsPerByte, n.BigInt().BitLen()) // no factor has more bits than n
	half := factors / 2
	upper := fallingFactorial(t, n, half)
	lower := fallingFactorial(t, t.Binary(eval.Sub, n, integer(half)), factors-half)
	return t.Binary(eval.Mul, upper, lower)
}

// Thread.Heavy judges work by the bits of its operands. These operations count as if theirs had so many times more.
const (
	isqrtWeight = 4
	gcdWeight   = 8
)

func isqrt(t *thread, args []value) value {
	// Below this bound an int is exactly a float, and its rounded root cannot reach the next whole number.
	const exactInFloats = 1 << 52
	n := eval.ToInteger(args[0])
	if eval.Sign(n) < 0 {
		panic(eval.Raise(eval.ValueError, "isqrt() argument must be nonnegative"))
	}
	if n.IsInt() && n.Int() < exactInFloats {
		return eval.Int(int64(math.Sqrt(float64(n.Int()))))
	}
	root := new(big.Int)
	t.Heavy(isqrtWeight*n.BigInt().BitLen(), func() { root.Sqrt(n.BigInt()) })
	return eval.BigInt(root)
}

func gcd(t *thread, a, b value) value {
	a = t.Abs(eval.ToInteger(a))
	b = t.Abs(eval.ToInteger(b))
	if a.IsInt() && b.IsInt() {
		x, y := a.Int(), b.Int()
		for y != 0 {
			x, y = y, x%y
		}
		return eval.Int(x)
	}
	divisor := new(big.Int)
	bits := max(a.BigInt().BitLen(), b.BigInt().BitLen())
	t.Heavy(gcdWeight*bits, func() { divisor.GCD(nil, nil, a.BigInt(), b.BigInt()) })
	return eval.BigInt(divisor)
}

func gcdOfAll(t *thread, args []value) value {
	divisor := eval.Int(0)
	for _, n := range args[0].Items() {
		divisor = gcd(t, divisor, n)
	}
	return divisor
}

func lcmOfAll(t *thread, args []value) value {
	multiple := eval.Int(1)
	for _, n := range args[0].Items() {
		common := gcd(t, multiple, n)
		if eval.Sign(common) == 0 {
			continue // both are 0, and so the multiple stays 0
		}
		missing := t.Binary(eval.FloorDiv, n, common)
		multiple = t.Abs(t.Binary(eval.Mul, multiple, missing))
	}
	return multiple
}

func prod(t *thread, args []value) value {
	iterable, start := args[0], args[1]
	total := start.Or(eval.Int(1))
	for _, item := range t.Collect(iterable) {
		total = t.Binary(eval.Mul, total, item)
	}
	return total
}
