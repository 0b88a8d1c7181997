package stdlib

import (
	"math"
	"sort"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Each of these draws from its generator just as CPython 3.11 does, so that all later numbers agree too.

func randomBits(t *thread, g *twister, args []value) value {
	count := natural(args[0], "number of bits")
	t.Reserve(count/8, 2) // as bytes, and then as an int
	return eval.BigInt(g.bits(count))
}

func randomInt(t *thread, g *twister, args []value) value {
	return randomInRange(t, g, []value{args[0], t.Binary(eval.Add, args[1], eval.Int(1)), {}})
}

func randomInRange(t *thread, g *twister, args []value) value {
	start, stop, step := args[0], args[1], args[2].Or(eval.Int(1))
	if !stop.Given() {
		if !args[2].IsAbsent() && step != eval.Int(1) {
			panic(eval.Raise(eval.TypeError, "Missing a non-None stop argument"))
		}
		start, stop = eval.Int(0), start
	}
	if !start.IsInteger() || !stop.IsInteger() || !step.IsInteger() {
		panic(eval.Refuse("the bounds of a random int must be ints").Fixf("convert them with int(...)"))
	}
	if !step.Truth() {
		panic(eval.Raise(eval.ValueError, "zero step for randrange()"))
	}
	// The count is the width over the step, rounded up. That is minus the negated width over the step, rounded down.
	count := t.Binary(eval.Sub, eval.Int(0), t.Binary(eval.FloorDiv, t.Binary(eval.Sub, start, stop), step))
	if eval.Sign(count) <= 0 {
		panic(eval.Raise(eval.ValueError, "empty range for randrange()"))
	}
	return t.Binary(eval.Add, start, t.Binary(eval.Mul, step, eval.BigInt(g.below(count.BigInt()))))
}

func randomUniform(t *thread, g *twister, args []value) value {
	width := t.Binary(eval.Sub, args[1], args[0])
	return t.Binary(eval.Add, args[0], t.Binary(eval.Mul, width, eval.Float(g.float())))
}

func randomChoice(t *thread, g *twister, args []value) value {
	length := t.Len(args[0])
	if length == 0 {
		panic(eval.Raise(eval.IndexError, "Cannot choose from an empty sequence"))
	}
	return t.GetItem(args[0], integer(g.index(length)))
}

func randomShuffle(t *thread, g *twister, args []value) value {
	list := args[0]
	for i := t.Len(list) - 1; i > 0; i-- {
		t.Work(1)
		here, there := integer(i), integer(g.index(i+1))
		fromThere, fromHere := t.GetItem(list, there), t.GetItem(list, here)
		t.SetItem(list, here, fromThere)
		t.SetItem(list, there, fromHere)
	}
	return eval.None
}

func randomSample(t *thread, g *twister, args []value) value {
	population := args[0]
	if args[2].Given() {
		panic(eval.Refuse("sample cannot be given counts in rules").Fixf("repeat the items in the population"))
	}
	if kind := population.Kind(); kind == eval.KindSet || kind == eval.KindFrozenSet || kind == eval.KindDict {
		panic(eval.Raise(eval.TypeError, "Population must be a sequence.  For dicts or sets, use sorted(d)."))
	}
	length, count := t.Len(population), eval.ToInt(args[1])
	if count < 0 || count > length {
		panic(eval.Raise(eval.ValueError, "Sample larger than population or is negative"))
	}
	var chosen []value
	if length <= mostPooled(count) {
		pool := t.Collect(population)
		for left := length; left > length-count; left-- {
			i := g.index(left)
			chosen = t.Append(chosen, pool[i])
			pool[i] = pool[left-1]
		}
		return eval.List(chosen...)
	}
	taken := map[int]bool{}
	for len(chosen) < count {
		t.Work(1)
		if i := g.index(length); !taken[i] {
			taken[i] = true
			chosen = t.Append(chosen, t.GetItem(population, integer(i)))
		}
	}
	return eval.List(chosen...)
}

// mostPooled gives the largest population from which CPython takes a sample by moving items, and not by drawing again.
func mostPooled(count int) int {
	const least, mostInSmallSet = 21, 5
	if count <= mostInSmallSet {
		return least
	}
	table := 1
	for table/3 < count && table <= math.MaxInt/8 {
		table *= 4
	}
	return least + table
}

func randomChoices(t *thread, g *twister, args []value) value {
	population, count := args[0], eval.ToInt(args[3].Or(eval.Int(1)))
	length := t.Len(population)
	draw := func() int { return int(g.float() * float64(length)) }
	if args[1].Given() || args[2].Given() {
		totals := runningWeights(t, args[1], args[2], length)
		draw = func() int {
			point := eval.Float(g.float() * eval.ToFloat(totals[length-1]))
			return sort.Search(length-1, func(i int) bool { return t.Less(point, totals[i]) })
		}
	}
	var chosen []value
	for range count {
		t.Work(1)
		chosen = t.Append(chosen, t.GetItem(population, integer(draw())))
	}
	return eval.List(chosen...)
}

// runningWeights gives the running totals of the weights, or else the totals that were given.
func runningWeights(t *thread, weights, givenTotals value, length int) (totals []value) {
	switch {
	case weights.Given() && givenTotals.Given():
		panic(eval.Raise(eval.TypeError, "Cannot specify both weights and cumulative weights"))
	case weights.Given():
		totals = t.Collect(weights)
		for i := 1; i < len(totals); i++ {
			totals[i] = t.Binary(eval.Add, totals[i-1], totals[i])
		}
	default:
		totals = t.Collect(givenTotals)
	}
	if len(totals) != length {
		panic(eval.Raise(eval.ValueError, "The number of weights does not match the population"))
	}
	if length == 0 {
		panic(eval.Raise(eval.IndexError, "list index out of range"))
	}
	if total := eval.ToFloat(totals[length-1]); !(total > 0) || math.IsInf(total, 0) {
		panic(eval.Raise(eval.ValueError, "Total of weights must be finite and greater than zero"))
	}
	return totals
}
