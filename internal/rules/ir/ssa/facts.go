package ssa

import (
	"math"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// orders is a set of the five ways in which two words can compare, as signed and as unsigned numbers.
type orders uint8

const (
	same orders = 1 << iota
	lessAndBelow
	greaterAndAbove
	lessButAbove // only the first is negative
	greaterButBelow

	less     = lessAndBelow | lessButAbove
	greater  = greaterAndAbove | greaterButBelow
	below    = lessAndBelow | greaterButBelow
	anyOrder = same | less | greater
)

var ordersOf = [...]orders{
	ir.Equal: same, ir.NotEqual: anyOrder &^ same,
	ir.Less: less, ir.NotLess: anyOrder &^ less,
	ir.Below: below, ir.NotBelow: anyOrder &^ below,
}

// swapped gives the orders of the two words taken the other way round.
func (o orders) swapped() orders { return o&same | o&less<<1 | o&greater>>1 }

// knowledge is what the tests on the way to a point of the code say of its values.
type knowledge struct {
	facts   []fact // the first is not used
	changes []change
}

// fact says how a value may compare with another.
type fact struct {
	other    *Value
	orders   orders
	previous int32 // the fact before this about the same value, or 0
}

// change has what was known of a value before more was.
type change struct {
	value    *Value
	bounds   bounds
	lastFact int32
}

// forgetSince undoes all but the first so many changes.
func (k *knowledge) forgetSince(count int) {
	for len(k.changes) > count {
		c := k.changes[len(k.changes)-1]
		k.changes = k.changes[:len(k.changes)-1]
		c.value.bounds = c.bounds
		c.value.lastFact = c.lastFact
	}
}

// narrow records that a value is within bounds. If it cannot be, the code is never reached, and nothing is recorded.
func (k *knowledge) narrow(v *Value, b bounds) {
	b = bounds{max(b.low, v.low), min(b.high, v.high)}
	if b == v.bounds || b.low > b.high {
		return
	}
	k.changes = append(k.changes, change{v, v.bounds, v.lastFact})
	v.bounds = b
	if x, n, ok := v.WithConst(ir.Add); ok && n != math.MinInt64 {
		k.narrow(x, sumBounds(b, bounds{-n, -n}))
	}
}

// possibleOrders gives the ways in which two values may compare here.
func (k *knowledge) possibleOrders(a, b *Value) orders {
	if a == b {
		return same
	}
	possible := anyOrder
	if a.high < b.low || b.high < a.low {
		possible &^= same
	}
	if a.low >= b.high {
		possible &^= less
	}
	if a.high <= b.low {
		possible &^= greater
	}
	if a.low >= 0 || b.high < 0 {
		possible &^= lessButAbove
	}
	if b.low >= 0 || a.high < 0 {
		possible &^= greaterButBelow
	}
	if a.high < 0 && b.low >= 0 || b.high < 0 && a.low >= 0 {
		possible &^= lessAndBelow | greaterAndAbove
	}
	return possible & ordersOfSums(a, b) & k.recorded(a, b) & k.recorded(b, a).swapped()
}

// ordersOfSums compares x + m with x + n, where neither wraps.
func ordersOfSums(a, b *Value) orders {
	x, m := a.SplitSum()
	y, n := b.SplitSum()
	switch {
	case x != y || x == nil || m == n:
		return anyOrder
	case sumBounds(x.bounds, bounds{min(m, n), max(m, n)}) == anyWord:
		return less | greater
	case m < n:
		return less
	}
	return greater
}

// recorded looks only at the latest facts, so that a value which is compared very often costs little.
func (k *knowledge) recorded(a, b *Value) orders {
	const mostFacts = 12
	possible := anyOrder
	for i, seen := a.lastFact, 0; i != 0 && seen < mostFacts; i, seen = k.facts[i].previous, seen+1 {
		if k.facts[i].other == b {
			possible &= k.facts[i].orders
		}
	}
	return possible
}

// decide gives Always or Never if it is known whether a relation holds, and otherwise the relation.
func (k *knowledge) decide(is ir.Relation, a, b *Value) ir.Relation {
	possible := k.possibleOrders(a, b)
	switch {
	case possible&ordersOf[is] == 0:
		return ir.Never
	case possible&^ordersOf[is] == 0:
		return ir.Always
	}
	return is
}

// assume records that a relation holds.
func (k *knowledge) assume(is ir.Relation, a, b *Value) {
	possible := k.possibleOrders(a, b) & ordersOf[is]
	if a.Op == Const {
		a, b, possible = b, a, possible.swapped()
	}
	k.changes = append(k.changes, change{a, a.bounds, a.lastFact})
	k.facts = append(k.facts, fact{b, possible, a.lastFact})
	a.lastFact = int32(len(k.facts) - 1)
	k.narrowBy(a, possible, b)
	k.narrowBy(b, possible.swapped(), a)
}

// narrowBy narrows the bounds of a, from how it may compare with b.
func (k *knowledge) narrowBy(a *Value, possible orders, b *Value) {
	var gap int64
	if possible&same == 0 {
		gap = 1
	}
	if possible&greater == 0 && b.high > math.MinInt64 {
		k.narrow(a, bounds{math.MinInt64, b.high - gap})
	}
	if possible&less == 0 && b.low < math.MaxInt64 {
		k.narrow(a, bounds{b.low + gap, math.MaxInt64})
	}
	if possible&lessButAbove == 0 && b.low >= 0 {
		k.narrow(a, anyNatural)
	}
}
