package stdlib

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

func domainError() *eval.Exception { return eval.Raise(eval.ValueError, "math domain error") }

func floating(name string, fn func(float64) float64) *eval.Builtin {
	return define(name, "x, /", func(_ *thread, a []value) value {
		x := eval.ToFloat(a[0])
		y := fn(x)
		if math.IsNaN(y) && !math.IsNaN(x) {
			panic(domainError())
		}
		if math.IsInf(y, 0) && !math.IsInf(x, 0) {
			panic(eval.Raise(eval.OverflowError, "math range error"))
		}
		return eval.Float(y)
	})
}

func floating2(name string, fn func(x, y float64) float64) *eval.Builtin {
	return define(name, "x, y, /", func(_ *thread, a []value) value {
		x, y := eval.ToFloat(a[0]), eval.ToFloat(a[1])
		if math.IsNaN(fn(x, y)) && !math.IsNaN(x) && !math.IsNaN(y) {
			panic(domainError())
		}
		return eval.Float(fn(x, y))
	})
}

func scaling(name string, factor float64) *eval.Builtin {
	return define(name, "x, /", func(_ *thread, a []value) value { return eval.Float(eval.ToFloat(a[0]) * factor) })
}

func isFinite(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) }

func classifying(name string, test func(float64) bool) *eval.Builtin {
	return define(name, "x, /", func(_ *thread, a []value) value { return eval.Bool(test(eval.ToFloat(a[0]))) })
}

func rounding(name string, fn func(float64) float64) *eval.Builtin {
	return define(name, "x, /", func(_ *thread, a []value) value {
		if a[0].IsInteger() {
			return eval.ToInteger(a[0])
		}
		return eval.FloatToInt(fn(eval.ToFloat(a[0])))
	})
}

// logarithm takes ints too large for a float as well. A base of 0 is e.
func logarithm(v value, base float64) float64 {
	if v.Kind() == eval.KindBig && eval.Sign(v) > 0 && v.BigInt().BitLen() > 1023 {
		mantissa := new(big.Float).SetInt(v.BigInt())
		exponent := mantissa.MantExp(mantissa)
		x, _ := mantissa.Float64()
		return eval.FloatLog(x, base) + float64(eval.FloatLog(2, base)*float64(exponent))
	}
	if v.IsInteger() && eval.Sign(v) <= 0 || eval.ToFloat(v) <= 0 {
		panic(domainError())
	}
	return eval.FloatLog(eval.ToFloat(v), base)
}

func gcd(t *thread, a, b value) value {
	a, b = t.Abs(eval.ToInteger(a)), t.Abs(eval.ToInteger(b))
	if a.IsInt() && b.IsInt() {
		x, y := a.Int(), b.Int()
		for y != 0 {
			x, y = y, x%y
		}
		return eval.Int(x)
	}
	z := new(big.Int)
	t.Heavy(8*max(a.BigInt().BitLen(), b.BigInt().BitLen()), func() { z.GCD(nil, nil, a.BigInt(), b.BigInt()) })
	return eval.BigInt(z)
}

func isqrt(t *thread, a []value) value {
	n := eval.ToInteger(a[0])
	if eval.Sign(n) < 0 {
		panic(eval.Raise(eval.ValueError, "isqrt() argument must be nonnegative"))
	}
	if n.IsInt() && n.Int() < 1<<52 {
		return eval.Int(int64(math.Sqrt(float64(n.Int()))))
	}
	z := new(big.Int)
	t.Heavy(4*n.BigInt().BitLen(), func() { z.Sqrt(n.BigInt()) })
	return eval.BigInt(z)
}

// falling multiplies count numbers from n down.
func falling(t *thread, n value, count int) value {
	switch count {
	case 0:
		return eval.Int(1)
	case 1:
		return n
	}
	t.Reserve(count/8, n.BigInt().BitLen())
	return t.Binary(eval.Mul, falling(t, n, count/2), falling(t, t.Binary(eval.Sub, n, integer(count/2)), count-count/2))
}

func choosing(name, signature string, ordered bool) *eval.Builtin {
	return define(name, signature, func(t *thread, a []value) value {
		n, k := eval.ToInteger(a[0]), a[0]
		if len(a) > 1 && (a[1].Given() || !ordered) {
			k = eval.ToInteger(a[1])
		}
		rest := t.Binary(eval.Sub, n, k)
		switch {
		case eval.Sign(n) < 0 || eval.Sign(k) < 0:
			panic(eval.Raise(eval.ValueError, "%s() is not defined for negative values", name))
		case eval.Sign(rest) < 0:
			return eval.Int(0)
		case ordered:
			return falling(t, n, eval.ToInt(k))
		case t.Less(rest, k):
			k = rest
		}
		return t.Binary(eval.FloorDiv, falling(t, n, eval.ToInt(k)), falling(t, k, eval.ToInt(k)))
	})
}

// exactPrecision holds any sum of floats, or of their squares, exactly.
const exactPrecision = 4400

// fsum adds floats and rounds once.
func fsum(t *thread, a []value) value {
	total, special, infinite := new(big.Float).SetPrec(exactPrecision), 0.0, 0.0
	t.Each(a[0], func(item value) bool {
		x := eval.ToFloat(item)
		if math.IsInf(x, 0) {
			infinite += x
		}
		if !isFinite(x) {
			special += x
			total.SetInt64(0)
			return true
		}
		total.Add(total, big.NewFloat(x))
		if sum, _ := total.Float64(); math.IsInf(sum, 0) {
			panic(eval.Raise(eval.OverflowError, "intermediate overflow in fsum"))
		}
		return true
	})
	if math.IsNaN(infinite) {
		panic(eval.Raise(eval.ValueError, "-inf + inf in fsum"))
	}
	sum, _ := total.Float64()
	return eval.Float(sum + special)
}

// norm gives the length of a vector, rounded once.
func norm(coordinates []value) value {
	total, hasInfinity, hasNaN := new(big.Float).SetPrec(exactPrecision), false, false
	for _, item := range coordinates {
		x := eval.ToFloat(item)
		hasInfinity = hasInfinity || math.IsInf(x, 0)
		hasNaN = hasNaN || math.IsNaN(x)
		if isFinite(x) {
			total.Add(total, new(big.Float).SetPrec(exactPrecision).Mul(big.NewFloat(x), big.NewFloat(x)))
		}
	}
	switch {
	case hasInfinity:
		return eval.Float(math.Inf(1))
	case hasNaN:
		return eval.Float(math.NaN())
	}
	length, _ := total.Sqrt(total).Float64()
	return eval.Float(length)
}

var mathLibrary = &eval.Library{
	Name: "math",
	Values: map[string]value{
		"pi": eval.Float(math.Pi), "e": eval.Float(math.E), "tau": eval.Float(2 * math.Pi), "inf": eval.Float(math.Inf(1)), "nan": eval.Float(math.NaN()),
	},
	Functions: []*eval.Builtin{
		rounding("floor", math.Floor), rounding("ceil", math.Ceil), rounding("trunc", math.Trunc),
		floating("sqrt", math.Sqrt), floating("cbrt", math.Cbrt), floating("exp", eval.FloatExp), floating("fabs", math.Abs),
		floating("sin", func(x float64) float64 { sin, _, _ := eval.FloatSinCosTan(x); return sin }),
		floating("cos", func(x float64) float64 { _, cos, _ := eval.FloatSinCosTan(x); return cos }),
		floating("tan", func(x float64) float64 { _, _, tan := eval.FloatSinCosTan(x); return tan }),
		floating("asin", eval.FloatAsin), floating("acos", eval.FloatAcos),
		floating("atan", func(x float64) float64 { return eval.FloatAtan2(x, 1) }),
		scaling("degrees", 180/math.Pi), scaling("radians", math.Pi/180),
		floating2("atan2", eval.FloatAtan2), floating2("fmod", math.Mod), floating2("copysign", math.Copysign),
		classifying("isnan", math.IsNaN),
		classifying("isinf", func(x float64) bool { return math.IsInf(x, 0) }),
		classifying("isfinite", isFinite),
		choosing("factorial", "n, /", true), choosing("perm", "n, k=, /", true), choosing("comb", "n, k, /", false),
		define("isqrt", "n, /", isqrt),
		define("pow", "x, y, /", func(t *thread, a []value) value {
			x, y := eval.ToFloat(a[0]), eval.ToFloat(a[1])
			if isFinite(x) && isFinite(y) && (x < 0 && y != math.Floor(y) || x == 0 && y < 0) {
				panic(domainError())
			}
			return t.Binary(eval.Pow, eval.Float(x), eval.Float(y))
		}),
		define("log", "x, base=, /", func(t *thread, a []value) value {
			if a[1].IsAbsent() {
				return eval.Float(logarithm(a[0], 0))
			}
			return t.Binary(eval.Div, eval.Float(logarithm(a[0], 0)), eval.Float(logarithm(a[1], 0)))
		}),
		define("log2", "x, /", func(_ *thread, a []value) value { return eval.Float(logarithm(a[0], 2)) }),
		define("log10", "x, /", func(_ *thread, a []value) value { return eval.Float(logarithm(a[0], 10)) }),
		define("gcd", "*integers", func(t *thread, a []value) value {
			result := eval.Int(0)
			for _, n := range a[0].Items() {
				result = gcd(t, result, n)
			}
			return result
		}),
		define("lcm", "*integers", func(t *thread, a []value) value {
			result := eval.Int(1)
			for _, n := range a[0].Items() {
				if common := gcd(t, result, n); common.Truth() {
					result = t.Abs(t.Binary(eval.Mul, result, t.Binary(eval.FloorDiv, n, common)))
				}
			}
			return result
		}),
		define("prod", "iterable, /, *, start=", func(t *thread, a []value) value {
			product := a[1].Or(eval.Int(1))
			for _, item := range t.Collect(a[0]) {
				product = t.Binary(eval.Mul, product, item)
			}
			return product
		}),
		define("fsum", "iterable, /", fsum),
		define("hypot", "*coordinates", func(_ *thread, a []value) value { return norm(a[0].Items()) }),
		define("dist", "p, q, /", func(t *thread, a []value) value {
			p, q := t.Collect(a[0]), t.Collect(a[1])
			if len(p) != len(q) {
				panic(eval.Raise(eval.ValueError, "both points must have the same number of dimensions"))
			}
			for i := range p {
				p[i] = eval.Float(eval.ToFloat(p[i]) - eval.ToFloat(q[i]))
			}
			return norm(p)
		}),
		define("modf", "x, /", func(_ *thread, a []value) value {
			whole, fraction := math.Modf(eval.ToFloat(a[0]))
			if math.IsInf(whole, 0) {
				fraction = math.Copysign(0, whole)
			}
			return eval.Tuple(eval.Float(fraction), eval.Float(whole))
		}),
		define("isclose", "a, b, *, rel_tol=, abs_tol=", func(_ *thread, a []value) value {
			x, y := eval.ToFloat(a[0]), eval.ToFloat(a[1])
			relative, absolute := eval.ToFloat(a[2].Or(eval.Float(1e-9))), eval.ToFloat(a[3].Or(eval.Int(0)))
			if relative < 0 || absolute < 0 {
				panic(eval.Raise(eval.ValueError, "tolerances must be non-negative"))
			}
			tolerance := max(relative*max(math.Abs(x), math.Abs(y)), absolute)
			return eval.Bool(x == y || math.Abs(x-y) <= tolerance && !math.IsInf(x-y, 0))
		}),
	},
}
