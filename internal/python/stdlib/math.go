package stdlib

import (
	"math"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

var mathLibrary = &eval.Library{
	Name: "math",
	Values: map[string]value{
		"pi":  eval.Float(math.Pi),
		"e":   eval.Float(math.E),
		"tau": eval.Float(2 * math.Pi),
		"inf": eval.Float(math.Inf(1)),
		"nan": eval.Float(math.NaN()),
	},
	Functions: []*eval.Builtin{
		// These are mainly for ints, and are in math_int.go.
		roundingFunction("floor", math.Floor),
		roundingFunction("ceil", math.Ceil),
		roundingFunction("trunc", math.Trunc),
		define("factorial", "n, /", factorial),
		define("perm", "n, k=, /", perm),
		define("comb", "n, k, /", comb),
		define("isqrt", "n, /", isqrt),
		define("gcd", "*integers", gcdOfAll),
		define("lcm", "*integers", lcmOfAll),
		define("prod", "iterable, /, *, start=", prod),

		// These work on floats, and are in math_float.go.
		floatFunction("sqrt", math.Sqrt),
		floatFunction("cbrt", math.Cbrt),
		floatFunction("exp", eval.FloatExp),
		floatFunction("fabs", math.Abs),
		floatFunction("sin", sin),
		floatFunction("cos", cos),
		floatFunction("tan", tan),
		floatFunction("asin", eval.FloatAsin),
		floatFunction("acos", eval.FloatAcos),
		floatFunction("atan", func(x float64) float64 { return eval.FloatAtan2(x, 1) }),
		scalingFunction("degrees", 180/math.Pi),
		scalingFunction("radians", math.Pi/180),
		twoFloatFunction("atan2", eval.FloatAtan2),
		twoFloatFunction("fmod", math.Mod),
		twoFloatFunction("copysign", math.Copysign),
		floatPredicate("isnan", math.IsNaN),
		floatPredicate("isinf", isInfinite),
		floatPredicate("isfinite", isFinite),
		define("pow", "x, y, /", floatPower),
		define("log", "x, base=, /", log),
		define("log2", "x, /", func(_ *thread, args []value) value { return eval.Float(logarithm(args[0], 2)) }),
		define("log10", "x, /", func(_ *thread, args []value) value { return eval.Float(logarithm(args[0], 10)) }),
		define("fsum", "iterable, /", fsum),
		define("hypot", "*coordinates", func(_ *thread, args []value) value { return norm(args[0].Items()) }),
		define("dist", "p, q, /", dist),
		define("modf", "x, /", modf),
		define("isclose", "a, b, *, rel_tol=, abs_tol=", isClose),
	},
}
