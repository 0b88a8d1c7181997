package effects

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

// IsTransparent reports whether calling a cache is the same as calling the function behind it. It is not if the top
// level or start has changed a result in the cache, or a global that a result was worked out from.
//
// Each result is worked out again, and compared. The calls that this makes may themselves be answered by the cache.
// But those were made earlier and are checked too, so by induction every result is what the function alone would give.
func (a *Account) IsTransparent(cache eval.Value) bool {
	transparent, known := a.transparent[cache]
	if !known {
		transparent = a.holdsOnlyTrueResults(cache)
		a.transparent[cache] = transparent
	}
	return transparent
}

func (a *Account) holdsOnlyTrueResults(cache eval.Value) bool {
	entries := stdlib.CacheEntries(cache)
	if len(entries) == 0 {
		return true
	}
	function := attribute(a.module, cache, "__wrapped__")
	if a.ofEntries(function, entries) != nil { // to call it again could change something
		return false
	}
	allTrue := true
	err := a.module.Try(func(t *eval.Thread) {
		for _, entry := range entries {
			// The entry for 2.0 also answers for 2, to which the function might give something else.
			if slices.ContainsFunc(entry.Args, holdsFloat) {
				allTrue = false
				return
			}
			if !isSameData(t, entry.Result, t.CallNamed(function, entry.Args, entry.Keywords)) {
				allTrue = false
				return
			}
		}
	})
	return allTrue && err == nil
}

// ofEntries is OfRule for a function that may also be given the instances in a cache's keys, as a method is.
func (a *Account) ofEntries(function eval.Value, entries []stdlib.CacheEntry) *Change {
	instances := map[eval.Value]eval.Value{} // those that hold nothing are all alike, so one stands for their class
	for _, entry := range entries {
		for _, arg := range entry.Args {
			if arg.Kind() != eval.KindObject || arg.Type().User == nil || arg.Type().IsFrozenRecord() {
				continue
			}
			if names, _ := arg.Attributes(); len(names) == 0 {
				instances[arg.Type().Value()] = arg
			} else {
				instances[arg] = arg
			}
		}
	}
	r := a.newReading()
	return r.settle(func() {
		given := r.position()
		for _, instance := range instances {
			given = given.or(r.mention(instance))
		}
		r.callKept(function, arguments{spread: r.see(given)})
	})
}

func holdsFloat(v eval.Value) bool {
	return v.Kind() == eval.KindFloat || v.Kind() == eval.KindTuple && slices.ContainsFunc(v.Items(), holdsFloat)
}

// isSameData reports whether two values are equal, and are written alike: 1 and True are not.
func isSameData(t *eval.Thread, a, b eval.Value) bool {
	return a == b || t.Compare(eval.Eq, a, b) && t.Repr(a) == t.Repr(b)
}
