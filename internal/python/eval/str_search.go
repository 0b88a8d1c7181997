package eval

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The methods of str that look for one text within another.

// lookFunc looks in a part of a str, which begins after so many skipped characters.
type lookFunc func(part string, skipped int, sought Value) Value

// searchMethod makes a method that looks within the part between two optional indices. If the start lies beyond the
// end there is no part, not even an empty one, and the result is notFound(ifMissing).
func searchMethod(name string, ifMissing Value, look lookFunc) *Builtin {
	return Define(name, "sought, start=, end=, /", func(t *Thread, args []Value) Value {
		self, sought := args[0], args[1]
		from, to := args[2], args[3]
		t.Work(self.length() / searchedBytesPerStep)
		if !from.Given() && !to.Given() {
			return look(self.Str(), 0, sought)
		}
		bounds := slice{from, to, None}
		length := t.Len(self)
		start, _, _ := bounds.over(length)
		_, _, end := slice{None, to, None}.over(length) // the count of self[:to]
		startsWithin := !from.Given() || clampedInt(from) <= length
		if start <= end && startsWithin {
			return look(t.getSlice(self, bounds).Str(), start, sought)
		}
		look("", 0, sought) // which raises if what is sought is of the wrong type
		return notFound(ifMissing)
	})
}

// notFound gives the result of a search that failed: ifMissing or, if that is absent, a ValueError.
func notFound(ifMissing Value) Value {
	if ifMissing.IsAbsent() {
		panic(Raise(ValueError, "substring not found"))
	}
	return ifMissing
}

func countOccurrences(part string, _ int, sought Value) Value {
	return Int(int64(strings.Count(part, ToStr(sought))))
}

// findMethod makes find, index or their kin, from a function that gives an offset in bytes or -1.
func findMethod(name string, ifMissing Value, index func(s, sought string) int) *Builtin {
	return searchMethod(name, ifMissing, func(part string, skipped int, sought Value) Value {
		offset := index(part, ToStr(sought))
		if offset < 0 {
			return notFound(ifMissing)
		}
		return Int(int64(skipped + utf8.RuneCountInString(part[:offset])))
	})
}

// affixMethod makes startswith or endswith, which take a str or a tuple of them.
func affixMethod(name string, has func(s, affix string) bool) *Builtin {
	return searchMethod(name, False, func(part string, _ int, sought Value) Value {
		hasAffix := func(affix Value) bool { return has(part, ToStr(affix)) }
		if sought.Kind() == KindTuple {
			return Bool(slices.ContainsFunc(sought.tuple(), hasAffix))
		}
		return Bool(hasAffix(sought))
	})
}
