package formula

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The operations that list numbers outright.

// Lookup makes the operation that indexes a table.
func Lookup(table []int64) *Op {
	op := Op{
		Cost:   1 + listCost(table),
		python: "7 " + pythonTuple(table) + "[$a]",
		c:      "7 at(items(" + commaSeparated(table) + "), $a)",
	}
	indices := domain{0, int64(len(table) - 1)}
	lookup := unary(op, indices, func(n int64) int64 { return table[n] })
	if slices.Min(table) < 0 {
		lookup.sign = anySign
	}
	return lookup
}

// Except gives values[i] where a key is keys[i], and another term's value elsewhere.
func Except(key *Term, keys, values []int64, otherwise *Term) *Term {
	if len(keys) == 1 {
		return If(Compare(Equal, key, keys[0]), Number(values[0]), otherwise)
	}
	cost := 2
	var pairs []string
	for i := range keys {
		cost += 1 + numberCost(keys[i])
		pairs = append(pairs, fmt.Sprintf("%d: %d", keys[i], values[i]))
	}
	op := Op{
		Cost:   cost,
		python: "7 {" + strings.Join(pairs, ", ") + "}.get($a, $b)",
		// For a key that is not there, find gives -1, and so at gives the last item.
		c: "7 at(items(" + commaSeparated(values) + ", $b), find(items(" + commaSeparated(keys) + "), $a))",
	}
	except := binary(op, func(key, otherwise int64) (int64, bool) {
		if i := slices.Index(keys, key); i >= 0 {
			return values[i], true
		}
		return otherwise, true
	})
	return except.Of(key, otherwise)
}

// In tests whether an Int is one of some numbers, which are in order.
func In(t *Term, members []int64) *Term {
	count := int64(len(members))
	switch {
	case count == 0:
		return False
	case count == 1:
		return Compare(Equal, t, members[0])
	case members[0] == 0 && members[count-1] == count-1 && t.isNatural(false):
		return below.Of(t, Number(count))
	}
	cost := listCost(members)
	tuple := pythonTuple(members)
	countInC := "countOf(items(" + commaSeparated(members) + "), $a)"
	in := property(
		Op{Cost: cost, python: "4 $a5 in " + tuple, c: "4 " + countInC + " > 0"},
		allInts, func(n int64) bool { return slices.Contains(members, n) })
	notIn := property(
		Op{Cost: cost, python: "4 $a5 not in " + tuple, c: "4 " + countInC + " == 0"},
		allInts, func(n int64) bool { return !slices.Contains(members, n) })
	oppose(in, notIn)
	return in.Of(t)
}

// listCost is what it costs to write some numbers out. In a list, even 0 is not free.
func listCost(items []int64) (cost int) {
	for _, n := range items {
		cost += max(numberCost(n), 1)
	}
	return cost
}

func commaSeparated(items []int64) string {
	texts := make([]string, len(items))
	for i, n := range items {
		texts[i] = strconv.FormatInt(n, 10)
	}
	return strings.Join(texts, ", ")
}

func pythonTuple(items []int64) string {
	if len(items) == 1 {
		return "(" + commaSeparated(items) + ",)"
	}
	return "(" + commaSeparated(items) + ")"
}
