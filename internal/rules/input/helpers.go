package input

import (
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

var helpers = &eval.Library{Functions: []*eval.Builtin{
	eval.Define("xor", "values, /, *more", func(t *eval.Thread, a []eval.Value) eval.Value {
		values, total := append([]eval.Value{a[0]}, a[1].Items()...), eval.Int(0)
		if len(values) == 1 {
			values = t.Collect(a[0])
		}
		for _, v := range values {
			total = t.Binary(eval.Xor, total, v)
		}
		return total
	}),
	eval.Define("mex", "values, /", func(t *eval.Thread, a []eval.Value) eval.Value {
		seen, least := t.NewSet(a[0]), int64(0)
		for seen.Has(t, eval.Int(least)) {
			least++
		}
		return eval.Int(least)
	}),
	eval.Define("is_square", "n, /", func(t *eval.Thread, a []eval.Value) eval.Value { return eval.Bool(isSquare(t, whole(a[0]))) }),
	eval.Define("is_fibonacci", "n, /", func(t *eval.Thread, a []eval.Value) eval.Value {
		n, four := whole(a[0]), big.NewInt(4)
		middle := new(big.Int).Mul(new(big.Int).Mul(n, n), big.NewInt(5))
		return eval.Bool(n.Sign() >= 0 && (isSquare(t, new(big.Int).Add(middle, four)) || isSquare(t, middle.Sub(middle, four))))
	}),
	eval.Define("is_prime", "n, /", func(_ *eval.Thread, a []eval.Value) eval.Value {
		n := small(a[0])
		return eval.Bool(n < numbers.Sieved && numbers.IsPrime(n) || n >= numbers.Sieved && big.NewInt(n).ProbablyPrime(0)) // exact below 2^64
	}),
	eval.Define("prime_factors", "n, /", func(t *eval.Thread, a []eval.Value) eval.Value {
		var primes []int64
		n := small(a[0])
		t.Heavy(int(numbers.Sqrt(max(n, 0))), func() { primes = numbers.PrimeFactors(nil, n) })
		return Ints(primes, eval.List)
	}),
	eval.Define("zeckendorf", "n, /", func(_ *eval.Thread, a []eval.Value) eval.Value {
		return Ints(slices.Collect(numbers.Zeckendorf(small(a[0]))), eval.List)
	}),
}}

func whole(v eval.Value) *big.Int { return eval.ToInteger(v).BigInt() }

func small(v eval.Value) int64 {
	if whole(v).BitLen() > 61 {
		panic(eval.Raise(eval.OverflowError, "this helper takes numbers below 2**61"))
	}
	return whole(v).Int64()
}

func isSquare(t *eval.Thread, n *big.Int) bool {
	if n.Sign() < 0 {
		return false
	}
	root := t.Big().Sqrt(n)
	return t.Big().Mul(root, root).Cmp(n) == 0
}

// Ints makes a list or a tuple of numbers.
func Ints(numbers []int64, gather func(...eval.Value) eval.Value) eval.Value {
	items := make([]eval.Value, len(numbers))
	for i, n := range numbers {
		items[i] = eval.Int(n)
	}
	return gather(items...)
}

// Helpers returns the names that expressions see with no import: the modules,
// what math, itertools, functools and collections hold, and a few of Grundy's own.
func Helpers() map[string]eval.Value {
	names := map[string]eval.Value{}
	for _, library := range grundymod.Libraries() {
		names[library.Name] = library.Value()
		if strings.Contains("math itertools functools collections grundy", library.Name) {
			maps.Copy(names, library.Members())
		}
	}
	delete(names, "pow") // the builtin is the exact one
	maps.Copy(names, helpers.Members())
	return names
}

// Formula compiles Python in which a helper's name always means that helper, as it does in the formulas that Grundy
// finds and in certificates. It sees a module's settings, then the helpers, and then the module's other globals.
func Formula(module *eval.Module, settings []string, name, text string, parameters []string) (eval.Value, error) {
	names := Helpers()
	for _, setting := range settings {
		delete(names, setting)
	}
	return module.Lambda(name, text, parameters, names)
}

// Expression is Formula for what a user has typed, in which all that the module defines comes before the helpers.
func Expression(module *eval.Module, settings []string, name, text string, parameters []string) (eval.Value, error) {
	return Formula(module, slices.Concat(settings, Redefined(module, settings, text)), name, text, parameters)
}

var identifier = regexp.MustCompile(`[A-Za-z_]\w*`)

// Redefined lists the names in a text that mean one thing in an Expression and another in a Formula.
func Redefined(module *eval.Module, settings []string, text string) (names []string) {
	helpers := Helpers()
	for _, name := range identifier.FindAllString(text, -1) {
		own, isGlobal := module.Global(name)
		if _, isHelper := helpers[name]; !isHelper || !isGlobal || slices.Contains(settings, name) {
			continue
		}
		// What the module only imports, such as the xor of operator, is not its own.
		if _, _, imported := module.Offered(own); !imported && own.AsLibrary() == nil {
			names = append(names, name)
		}
	}
	return names
}
