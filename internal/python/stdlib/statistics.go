package stdlib

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

var statisticsLibrary = &eval.Library{
	Name:    "statistics",
	Partial: true,
	Sources: []*eval.Source{{Names: "fmean multimode", Text: summariesText}},
	Functions: []*eval.Builtin{
		define("mean", "data", mean),
		define("median", "data", median),
		define("median_high", "data", func(t *thread, args []value) value {
			items := sortedData(t, args[0])
			return items[len(items)/2]
		}),
		define("median_low", "data", func(t *thread, args []value) value {
			items := sortedData(t, args[0])
			return items[(len(items)-1)/2]
		}),
		define("mode", "data", mode),
	},
}

// someData gives the items of an iterable. CPython's error for none is a kind of ValueError.
func someData(t *thread, data value) []value {
	items := t.Collect(data)
	if len(items) == 0 {
		panic(eval.Raise(eval.ValueError, "there must be at least one data point"))
	}
	return items
}

func sortedData(t *thread, data value) []value {
	items := someData(t, data)
	t.Sort(items, value{}, false)
	return items
}

// mean is worked out exactly, and rounded once. That of ints is an int if it is whole.
func mean(t *thread, args []value) value {
	items := someData(t, args[0])
	total, allInts := new(big.Rat), true
	for _, item := range items {
		t.Work(1)
		switch {
		case item.IsInteger():
			total.Add(total, new(big.Rat).SetInt(item.BigInt()))
		case item.Kind() == eval.KindFloat && !math.IsInf(item.Float(), 0) && !math.IsNaN(item.Float()):
			total.Add(total, new(big.Rat).SetFloat64(item.Float()))
			allInts = false
		default:
			panic(eval.Refuse("mean takes only ints and finite floats in rules").Fixf("write sum(data) / len(data)"))
		}
	}
	total.Quo(total, big.NewRat(int64(len(items)), 1))
	if allInts && total.IsInt() {
		return eval.BigInt(total.Num())
	}
	return t.Binary(eval.Div, eval.BigInt(total.Num()), eval.BigInt(total.Denom()))
}

func median(t *thread, args []value) value {
	items := sortedData(t, args[0])
	middle := len(items) / 2
	if len(items)%2 == 1 {
		return items[middle]
	}
	return t.Binary(eval.Div, t.Binary(eval.Add, items[middle-1], items[middle]), eval.Int(2))
}

// mode gives the first of the commonest items.
func mode(t *thread, args []value) (commonest value) {
	counts := t.Call(CounterType.Value(), eval.List(someData(t, args[0])...))
	most := int64(0)
	for item, count := range counts.Dict().All() {
		if count.Int() > most {
			commonest, most = item, count.Int()
		}
	}
	return commonest
}
