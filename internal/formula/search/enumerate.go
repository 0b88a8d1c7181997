package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// enumerator lists Int terms from the cheapest. It builds those of each cost from the cheaper ones that it has listed.
//
// Of terms that have the same values on the sample it lists only the first. That is what keeps the list short enough:
// a term that is dropped is never the operand of another.
type enumerator struct {
	frame    *formula.Frame    // the sample
	leaves   [][]*formula.Term // the terms to start from, by cost
	steps    []constantStep
	linear   bool                            // see Problem.Linear
	plain    bool                            // it leaves out formula.Functions
	meanings map[*formula.Term]*formula.Term // see Problem.meanings

	entries []*entry   // from the cheapest
	byCost  [][]*entry // the same, by cost
	byHash  map[uint64]*entry

	inputSize int64   // the largest size of the shortest terms, which are the variables or little more
	scratch   []int64 // the values of the term that is being tried
	remaining int     // how many more terms may be listed
	visit     func(e *entry, values []int64)
}

// constantStep is an operation whose second operand is a constant, such as "% 3".
type constantStep struct {
	op   *formula.Op
	by   *entry
	cost int // of the operation and the constant together
}

// leastStepCost is the least that a term costs more than its costlier operand.
const leastStepCost = 2

// termsWithValues is how many of the cheapest terms keep their values in memory.
const termsWithValues = 20_000

// The operations on two terms, by whether the order of their operands matters.
var (
	orderedOps   = []*formula.Op{formula.Subtract, formula.Remainder, formula.Divide, formula.Between}
	symmetricOps = []*formula.Op{
		formula.Add, formula.Xor, formula.Min, formula.Max, formula.Distance, formula.Multiply,
		formula.BitAnd, formula.BitOr, formula.Gcd,
	}
)

// newEnumerator prepares to list terms over some leaves. The constants are those of Problem.Constants.
func newEnumerator(sample *formula.Frame, leaves []*formula.Term, constants []int64) *enumerator {
	en := &enumerator{
		frame:   sample,
		leaves:  make([][]*formula.Term, mostCost),
		byHash:  map[uint64]*entry{},
		scratch: make([]int64, pageRows),
	}
	for _, leaf := range leaves {
		en.leaves[leaf.Cost] = append(en.leaves[leaf.Cost], leaf)
	}

	const common, usual, rare = leastStepCost, leastStepCost + 1, leastStepCost + 2
	en.addSteps(common, formula.Remainder, 2, 3, 4)
	en.addSteps(common, formula.Add, 1)
	en.addSteps(common, formula.Subtract, 1)
	en.addSteps(common, formula.Divide, 2)
	en.addSteps(common, formula.Multiply, 2)
	en.addSteps(usual, formula.Add, 2)
	en.addSteps(usual, formula.Subtract, 2)
	en.addSteps(usual, formula.Divide, 3, 4)
	en.addSteps(usual, formula.Multiply, 3)
	en.addSteps(usual, formula.Remainder, 5, 6)
	en.addSteps(usual, formula.Xor, 1)
	en.addSteps(usual, formula.Max, 0)
	for _, n := range constants {
		// Taking up to n from a heap gives the period n + 1.
		en.addSteps(usual, formula.Remainder, n, n+1)
		en.addSteps(usual, formula.Divide, n)
	}
	en.addSteps(rare, formula.Remainder, 7, 8, 10)
	en.addSteps(rare, formula.Min, 1, 2)
	return en
}

// addSteps allows an operation with each of some constants. One that is allowed already keeps its cost.
func (en *enumerator) addSteps(cost int, op *formula.Op, constants ...int64) {
	for _, n := range constants {
		isSame := func(s constantStep) bool { return s.op == op && s.by.values[0] == n }
		if slices.ContainsFunc(en.steps, isSame) {
			continue
		}
		number := formula.Number(n)
		by := &entry{term: number, values: en.frame.Ints(number)}
		en.steps = append(en.steps, constantStep{op: op, by: by, cost: cost})
	}
}

// list lists about count terms that cost at most costLimit. It gives the cost up to which it listed all.
//
// It calls visit with each term, and with its values on the sample, which last only until visit returns.
func (en *enumerator) list(ctx context.Context, count, costLimit int, visit func(*entry, []int64)) (listedCost int) {
	const inputCost = 2
	en.remaining = count
	en.visit = visit
	en.byCost = [][]*entry{nil} // no term costs 0
	for cost := 1; cost <= min(costLimit, len(en.leaves)-1); cost++ {
		en.byCost = append(en.byCost, nil)
		if !en.listCost(ctx, cost) {
			return cost - 1
		}
		if cost <= inputCost {
			for _, e := range en.byCost[cost] {
				en.inputSize = max(en.inputSize, e.size)
			}
		}
	}
	return costLimit
}

// listCost lists the terms of one cost. It reports false if it had to stop before the last.
func (en *enumerator) listCost(ctx context.Context, cost int) bool {
	const entriesPerPoll = 64
	for _, leaf := range en.leaves[cost] {
		if en.remaining < 0 || ctx.Err() != nil {
			return false
		}
		if values := en.frame.Ints(leaf); values != nil {
			meaning := cmp.Or(en.meanings[leaf], leaf)
			en.addIfNew(values, func() *entry { return &entry{term: leaf, role: roleOf(meaning)} })
		}
	}
	for operandCost := cost - 1; operandCost > 0; operandCost-- {
		for i, e := range en.byCost[operandCost] {
			en.extend(e, cost)
			cancelled := i%entriesPerPoll == 0 && ctx.Err() != nil
			if en.remaining < 0 || cancelled {
				return false
			}
		}
	}
	return true
}

// extend lists the terms of some cost whose costlier operand is e.
func (en *enumerator) extend(e *entry, cost int) {
	added := cost - e.term.Cost
	if added < leastStepCost {
		return
	}
	values := e.sampleValues()
	for _, s := range en.steps {
		if s.cost == added && e.role != truthRole {
			en.try(s.op, e, s.by, values, s.by.values, cost)
		}
	}
	en.extendByFunctions(e, values, cost)
	en.extendByPartners(e, values, cost, 0)
	en.extendByPartners(e, values, cost, listedTrick)
}

// extendByPartners joins e with each listed term, in the ways that cost some surcharge.
func (en *enumerator) extendByPartners(e *entry, values []int64, cost, surcharge int) {
	added := cost - e.term.Cost - surcharge
	try := func(op *formula.Op, a, b *entry, aValues, bValues []int64) {
		if surchargeFor(op, a, b) == surcharge {
			en.try(op, a, b, aValues, bValues, cost)
		}
	}
	for _, op := range orderedOps {
		for _, other := range en.partners(e, added-op.Cost) {
			otherValues := other.sampleValues()
			try(op, e, other, values, otherValues)
			// A partner of the same cost has its own turn as e.
			if other.term.Cost < e.term.Cost {
				try(op, other, e, otherValues, values)
			}
		}
	}
	for _, op := range symmetricOps {
		for _, other := range en.partners(e, added-op.Cost) {
			// The costlier operand is written first, and of two that cost the same, the one that was listed first.
			if other.term.Cost < e.term.Cost {
				try(op, e, other, values, other.sampleValues())
			} else {
				try(op, other, e, other.sampleValues(), values)
			}
			if other == e {
				break // the later ones are paired with e in their own turns
			}
		}
	}
}

// partners gives the entries of some cost, unless they are costlier than e.
func (en *enumerator) partners(e *entry, cost int) []*entry {
	if cost < 1 || cost > e.term.Cost {
		return nil
	}
	return en.byCost[cost]
}

// extendByFunctions applies formula.Functions to a term that is short, and not much larger than the variables.
func (en *enumerator) extendByFunctions(e *entry, values []int64, cost int) {
	const (
		compoundCost    = 3 // a function of a term that costs so much is harder to read, and costs 1 more
		mostOperandCost = 5
	)
	largestOperand := 4*en.inputSize + 64
	if en.plain || isSmallSummary(e.term, e.size) || e.term.Cost > mostOperandCost || e.size > largestOperand {
		return
	}
	functionCost := cost - e.term.Cost
	if e.term.Cost >= compoundCost {
		functionCost--
	}
	for _, op := range formula.Functions {
		if op.Cost == functionCost {
			en.try(op, e, nil, values, values, cost)
		}
	}
}

// isSmallSummary reports whether a term sums a list up, and has only a few small values on the sample. Some root or
// test for primes would fit those by chance: up to 6, the squares are just the numbers that leave 1 by 3, and 0.
func isSmallSummary(t *formula.Term, largest int64) (isSmall bool) {
	const small = 16
	t.Walk(func(part *formula.Term) bool {
		isSmall = isSmall || part.IsSummary()
		return largest < small
	})
	return isSmall && largest < small
}

// try lists op(a, b) at some cost, if it is worth listing. b is nil for a function of one Int.
func (en *enumerator) try(op *formula.Op, a, b *entry, aValues, bValues []int64, cost int) {
	if en.pointless(op, a, b) || !op.Apply(en.scratch, aValues, bValues) {
		return
	}
	en.addIfNew(en.scratch, func() *entry {
		t := &formula.Term{Op: op, A: a.term, Cost: cost}
		if b != nil {
			t.B = b.term
		}
		if op == formula.Multiply && b.isConstant() {
			t.A, t.B = t.B, t.A // people write 2 * n
		}
		return &entry{term: t, a: a, b: b, role: roleAfter(a, b)}
	})
}

// pointless reports, without working out op(a, b), whether it is not allowed, is known already, or is a term that no
// person would write.
func (en *enumerator) pointless(op *formula.Op, a, b *entry) bool {
	if b == nil {
		return en.linear && !op.IsLinear(a.term, nil)
	}
	if en.linear && !op.IsLinear(a.term, b.term) {
		return true
	}
	if isContrived(op, a, b) {
		return true
	}
	switch op {
	case formula.Add:
		if a == b {
			return true // that is written 2 * a
		}
		return !b.isConstant() && en.byHash[a.hash+b.hash] != nil
	case formula.Subtract, formula.Between:
		if !b.isLeaf() && isDifference(b.term) {
			return true // a - (x - y) is written a - x + y
		}
		return op == formula.Subtract && !b.isConstant() && en.byHash[a.hash-b.hash] != nil
	case formula.Xor, formula.BitAnd, formula.BitOr, formula.Gcd:
		// These are for natural numbers, unless the game itself has negative ones.
		return (a.signed && !a.isLeaf()) || (b.signed && !b.isLeaf())
	case formula.Remainder:
		return a.isByConstant(formula.Remainder) && b.isConstant() // such as n % 4 % 3
	}
	return false
}

// isContrived reports whether op(a, b) mixes numbers that have nothing to do with each other, as n % 3 - n.bit_count()
// does. Such a term fits a table only by a trick, and teaches nothing.
func isContrived(op *formula.Op, a, b *entry) bool {
	isFunction := func(e *entry) bool { return e.a != nil && e.b == nil }
	isRemainder := func(e *entry) bool { return e.isByConstant(formula.Remainder) }
	switch {
	case b.isConstant() || op == formula.Add || op == formula.Xor:
		return false
	case isRemainder(a) && isRemainder(b):
		return a.b != b.b
	}
	return isFunction(a) && isRemainder(b) || isRemainder(a) && isFunction(b)
}

func isDifference(t *formula.Term) bool { return t.Op == formula.Subtract || t.Op == formula.Between }

// addIfNew lists a term unless its values are known, constant or too large. Most are, so the term is built only then.
func (en *enumerator) addIfNew(values []int64, build func() *entry) {
	hash := hashOf(values)
	if en.byHash[hash] != nil || hash == hashOfConstant(values[0]) {
		return
	}
	// The bitwise or of numbers is as long as the longest, and negative if any is. It needs no branch.
	var size, signs int64
	for _, n := range values {
		size |= n ^ n>>63 // n, or -n - 1 if n is negative
		signs |= n
	}
	if size >= formula.Largest {
		return
	}

	e := build()
	e.hash = hash
	e.size = size
	e.signed = signs < 0
	if len(en.entries) < termsWithValues || e.isLeaf() {
		e.values = slices.Clone(values)
	}
	en.entries = append(en.entries, e)
	en.byCost[e.term.Cost] = append(en.byCost[e.term.Cost], e)
	en.byHash[hash] = e
	en.remaining--
	en.visit(e, values)
}

// adopt visits a feature of a catalog, unless its values are known. No term is made of it.
func (en *enumerator) adopt(feature pooled) {
	values := widened(en.scratch, feature.first)
	hash := hashOf(values)
	if en.byHash[hash] != nil {
		return
	}
	e := &entry{term: feature.term, hash: hash, narrow: feature.first}
	en.entries = append(en.entries, e)
	en.byHash[hash] = e
	en.visit(e, values)
}
