package stdlib

import (
	"crypto/sha512"
	"math"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// The module random gives CPython's numbers for the same seed. A game must be the same in every run, and its moves the
// same at every call. So a generator must have a seed, and can be used only while the game is set up.

var randomLibrary = &eval.Library{
	Name:        "random",
	Types:       []*eval.Type{&randomClass.Type},
	Partial:     true,
	OfferedWith: givesSeed,
}

var randomClass = &eval.Class[twister]{Type: eval.Type{Name: "Random", Module: "random"}}

// randomRows are both the methods of a Random, and the module's functions, which share a generator.
var randomRows = []struct {
	name, signature string
	fn              func(t *thread, g *twister, args []value) value
}{
	{"choice", "seq", randomChoice},
	{"choices", "population, weights=, *, cum_weights=, k=", randomChoices},
	{"getrandbits", "k, /", randomBits},
	{"randint", "a, b", randomInt},
	{"random", "", func(_ *thread, g *twister, _ []value) value { return eval.Float(g.float()) }},
	{"randrange", "start, stop=, step=", randomInRange},
	{"sample", "population, k, *, counts=", randomSample},
	{"seed", "a=", nil},
	{"shuffle", "x", randomShuffle},
	{"uniform", "a, b", randomUniform},
}

func init() {
	randomClass.New = define("Random", "x=", func(t *thread, args []value) value {
		return randomClass.Make(seeded(t, args[0]))
	})
	randomClass.Repr = refuseRepr
	randomClass.Copy = func(_ *thread, self value, _ func(value) value) value {
		g := randomClass.Of(self)
		return randomClass.Make(twister{state: slices.Clone(g.state), next: g.next})
	}
	for _, row := range randomRows {
		method := func(t *thread, args []value) value {
			g := randomClass.Of(args[0])
			if row.fn == nil {
				*g = seeded(t, args[1])
				return eval.None
			}
			checkUsable(t, g)
			return row.fn(t, g, args[1:])
		}
		function := func(t *thread, args []value) value {
			return method(t, append([]value{sharedGenerator(t)}, args...))
		}
		randomClass.Methods = append(randomClass.Methods, define(row.name, row.signature, method))
		randomLibrary.Functions = append(randomLibrary.Functions, define(row.name, row.signature, function))
	}
}

// givesSeed reports whether a file calls seed or Random with a seed that does not come from a module, as the time does.
// For any other file the module is not there, so that what the file draws and never uses does no harm.
func givesSeed(file *syntax.File) (found bool) {
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		call, isCall := node.(*syntax.Call)
		if !isCall || len(call.Args)+len(call.Keywords) == 0 {
			return !found
		}
		if name := lastName(call.Func); name == "seed" || name == "Random" {
			found = found || !slices.ContainsFunc(call.Args, readsChance)
		}
		return !found
	})
	return found
}

// readsChance reports whether an expression calls one of the usual sources of a seed that differs from run to run.
func readsChance(expression syntax.Expr) (found bool) {
	sources := []string{"time", "time_ns", "perf_counter", "monotonic", "now", "urandom", "getpid"}
	syntax.Inspect(expression, func(node syntax.Node) bool {
		if call, isCall := node.(*syntax.Call); isCall && slices.Contains(sources, lastName(call.Func)) {
			found = true
		}
		return !found
	})
	return found
}

// lastName gives the c of c or of a.b.c, or else "".
func lastName(node syntax.Expr) string {
	switch n := node.(type) {
	case *syntax.Name:
		return n.ID
	case *syntax.Attribute:
		return n.Attr
	}
	return ""
}

func sharedGenerator(t *thread) value {
	kept := t.KeptFor(randomLibrary)
	if kept.IsAbsent() {
		*kept = randomClass.Make(twister{})
	}
	return *kept
}

// seeded gives a generator with no seed for None, where CPython would take one from the system.
func seeded(t *thread, seed value) twister {
	switch {
	case !seed.Given():
		return twister{}
	case seed.IsInteger():
		return newTwister(seed.BigInt())
	case seed.Kind() == eval.KindStr:
		digest := sha512.Sum512([]byte(seed.Str()))
		return newTwister(new(big.Int).SetBytes(append([]byte(seed.Str()), digest[:]...)))
	case seed.Kind() == eval.KindFloat && !math.IsNaN(seed.Float()):
		return newTwister(new(big.Int).SetUint64(uint64(t.Hash(seed))))
	}
	panic(eval.Refuse("a %s cannot be a seed", seed.TypeName()).Fixf("give an int, as in random.seed(1)"))
}

func checkUsable(t *thread, g *twister) {
	if !t.IsSettingUp() {
		panic(eval.Refuse("random numbers cannot be drawn during play, or the moves would vary").
			Fixf("draw them at the top level or in start, and keep them in a table or in the position"))
	}
	if g.state == nil {
		panic(eval.Refuse("these random numbers have no seed, so each run would solve another game").
			Fixf("first call random.seed(1), or use random.Random(1)"))
	}
}
