package input

import (
	"maps"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// helpers are the functions of Grundy's own that formulas use.
var helpers = &eval.Library{Functions: []*eval.Builtin{
	eval.Define("xor", "values, /, *more", xor),
	eval.Define("mex", "values, /", mex),
	eval.Define("is_square", "n, /", isSquare),
	eval.Define("is_fibonacci", "n, /", isFibonacci),
	eval.Define("is_prime", "n, /", isPrime),
	eval.Define("prime_factors", "n, /", primeFactors),
	eval.Define("zeckendorf", "n, /", zeckendorf),
}}

// xor takes one iterable, or several numbers.
func xor(t *eval.Thread, args []eval.Value) eval.Value {
	first, more := args[0], args[1].Items()
	values := append([]eval.Value{first}, more...)
	if len(more) == 0 {
		values = t.Collect(first)
	}
	total := eval.Int(0)
	for _, v := range values {
		total = t.Binary(eval.Xor, total, v)
	}
	return total
}

func mex(t *eval.Thread, args []eval.Value) eval.Value {
	values := t.NewSet(args[0])
	var least int64
	for values.Has(t, eval.Int(least)) {
		least++
	}
	return eval.Int(least)
}

func isSquare(t *eval.Thread, args []eval.Value) eval.Value {
	return eval.Bool(hasWholeRoot(t, anyInt(args[0])))
}

// isFibonacci uses Gessel's test: n is a Fibonacci number exactly when 5n² + 4 or 5n² - 4 is a square.
func isFibonacci(t *eval.Thread, args []eval.Value) eval.Value {
	n := anyInt(args[0])
	fiveSquares := new(big.Int).Mul(t.Big().Mul(n, n), big.NewInt(5))
	above := new(big.Int).Add(fiveSquares, big.NewInt(4))
	below := new(big.Int).Sub(fiveSquares, big.NewInt(4))
	return eval.Bool(n.Sign() >= 0 && (hasWholeRoot(t, above) || hasWholeRoot(t, below)))
}

func isPrime(_ *eval.Thread, args []eval.Value) eval.Value {
	n := smallInt(args[0])
	if n < numbers.Sieved {
		return eval.Bool(numbers.IsPrime(n))
	}
	return eval.Bool(big.NewInt(n).ProbablyPrime(0)) // which is exact below 2**64
}

func primeFactors(t *eval.Thread, args []eval.Value) eval.Value {
	n := smallInt(args[0])
	divisions := int(numbers.Sqrt(max(n, 0)))
	var primes []int64
	t.Heavy(divisions, func() { primes = numbers.PrimeFactors(nil, n) })
	return Ints(primes, eval.List)
}

func zeckendorf(_ *eval.Thread, args []eval.Value) eval.Value {
	return Ints(slices.Collect(numbers.Zeckendorf(smallInt(args[0]))), eval.List)
}

func anyInt(v eval.Value) *big.Int { return eval.ToInteger(v).BigInt() }

// smallInt takes one that package numbers can work on without overflow.
func smallInt(v eval.Value) int64 {
	const mostBits = 61
	if anyInt(v).BitLen() > mostBits {
		panic(eval.Raise(eval.OverflowError, "this helper takes numbers below 2**%d", mostBits))
	}
	return anyInt(v).Int64()
}

func hasWholeRoot(t *eval.Thread, n *big.Int) bool {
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

// openLibraries are those whose members an expression can name with no module before them.
var openLibraries = []string{"math", "itertools", "functools", "collections", "grundy"}

// Helpers returns the names that expressions see with no import: the modules,
// the members of some of them, and a few of Grundy's own.
func Helpers() map[string]eval.Value {
	names := map[string]eval.Value{}
	for _, library := range grundymod.Libraries() {
		names[library.Name] = library.Value()
		if slices.Contains(openLibraries, library.Name) {
			maps.Copy(names, library.Members())
		}
	}
	delete(names, "pow") // the builtin is the exact one
	maps.Copy(names, helpers.Members())
	return names
}
