package search

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// bank lists Int terms from the shortest, and keeps one for each way of behaving on a sample.
type bank struct {
	frame     *formula.Frame
	leaves    [][]*formula.Term // by cost
	scalings  []scaling
	levels    [][]*entry // by cost
	entries   []*entry
	byHash    map[uint64]*entry
	largest   int64 // of the shortest terms' values
	scratch   []int64
	remaining int
	linear    bool
	visit     func(*entry, []int64)
}

// entry is a term of the bank.
type entry struct {
	term   *formula.Term
	hash   uint64
	size   int64   // at least its largest value, and under twice that
	signed bool    // some value is negative
	values []int64 // nil if they are worked out again from a and b
	a, b   *entry
}

// scaling is an operation with a constant.
type scaling struct {
	op   *formula.Op
	by   *entry
	cost int
}

// The hash of a column is linear, so that of a sum or a difference is known without the column.
var weights = func() (w [pageRows]uint64) {
	chance := rand.New(rand.NewPCG(2, 3))
	for i := range w {
		w[i] = chance.Uint64() | 1
	}
	return w
}()

func hashOf(values []int64) (hash uint64) {
	for i, n := range values[:pageRows] {
		hash += uint64(n) * weights[i]
	}
	return hash
}

var (
	unitHash  = hashOf(ones)
	symmetric = []*formula.Op{formula.Add, formula.Xor, formula.Min, formula.Max, formula.Distance, formula.Multiply, formula.BitAnd, formula.BitOr, formula.Gcd}
	ordered   = []*formula.Op{formula.Subtract, formula.Remainder, formula.Divide, formula.Between}
)

func newBank(frame *formula.Frame, leaves []*formula.Term, constants []int64) *bank {
	b := &bank{frame: frame, byHash: map[uint64]*entry{}, scratch: make([]int64, pageRows), leaves: make([][]*formula.Term, mostCost)}
	for _, leaf := range leaves {
		b.leaves[leaf.Cost] = append(b.leaves[leaf.Cost], leaf)
	}
	scale := func(op *formula.Op, cost int, by ...int64) {
		for _, n := range by {
			if !slices.ContainsFunc(b.scalings, func(s scaling) bool { return s.op == op && s.by.values[0] == n }) {
				b.scalings = append(b.scalings, scaling{op, &entry{term: formula.Number(n), values: frame.Ints(formula.Number(n))}, cost})
			}
		}
	}
	scale(formula.Remainder, 2, 2, 3, 4)
	scale(formula.Add, 2, 1)
	scale(formula.Subtract, 2, 1)
	scale(formula.Divide, 2, 2)
	scale(formula.Multiply, 2, 2)
	scale(formula.Add, 3, 2)
	scale(formula.Subtract, 3, 2)
	scale(formula.Divide, 3, 3, 4)
	scale(formula.Multiply, 3, 3)
	scale(formula.Remainder, 3, 5, 6)
	scale(formula.Xor, 3, 1)
	scale(formula.Max, 3, 0)
	for _, n := range constants {
		scale(formula.Remainder, 3, n, n+1)
		scale(formula.Divide, 3, n)
	}
	scale(formula.Remainder, 4, 7, 8, 10)
	scale(formula.Min, 4, 1, 2)
	return b
}

// grow lists so many terms, of at most some cost, and gives the cost up to which it listed all.
func (b *bank) grow(ctx context.Context, count, mostCost int, visit func(*entry, []int64)) (reach int) {
	b.remaining, b.visit, b.levels = count, visit, [][]*entry{nil}
	for cost := 1; cost <= min(mostCost, len(b.leaves)-1); cost++ {
		b.levels = append(b.levels, nil)
		for _, leaf := range b.leaves[cost] {
			if b.remaining < 0 || ctx.Err() != nil {
				return cost - 1
			} else if values := b.frame.Ints(leaf); values != nil {
				b.add(values, func() *entry { return &entry{term: leaf} })
			}
		}
		for from := cost - 1; from > 0; from-- {
			for i, e := range b.levels[from] {
				if b.extend(e, from, cost); b.remaining < 0 || i%64 == 0 && ctx.Err() != nil {
					return cost - 1
				}
			}
		}
		if cost <= 2 {
			for _, e := range b.levels[cost] {
				b.largest = max(b.largest, e.size)
			}
		}
	}
	return mostCost
}

// extend lists the terms of a cost whose longer operand is an entry.
func (b *bank) extend(e *entry, from, cost int) {
	if cost-from < 2 {
		return
	}
	values := e.load()
	for _, s := range b.scalings {
		if from+s.cost == cost {
			b.apply(s.op, e, s.by, values, s.by.values, cost)
		}
	}
	for _, op := range formula.Functions {
		if from+op.Cost+min(from/3, 1) == cost && from <= 5 && e.size <= 4*b.largest+64 {
			b.apply(op, e, nil, values, values, cost)
		}
	}
	for i, ops := range [][]*formula.Op{ordered, symmetric} {
		for _, op := range ops {
			other := cost - from - op.Cost
			if other < 1 || other > from {
				continue
			}
			for _, o := range b.levels[other] {
				theirs := o.load()
				if i == 0 {
					b.apply(op, e, o, values, theirs, cost)
				}
				if other < from && i == 1 {
					b.apply(op, e, o, values, theirs, cost)
				} else if other < from || i == 1 {
					b.apply(op, o, e, theirs, values, cost)
				}
				if i == 1 && o == e {
					break
				}
			}
		}
	}
}

// idle reports whether a term is known already, or is one that no person would write.
func (b *bank) idle(op *formula.Op, x, y *entry) bool {
	if b.linear && (y == nil && !op.IsLinear(x.term, nil) || y != nil && !op.IsLinear(x.term, y.term)) {
		return true
	}
	switch op {
	case formula.Add:
		return x == y || !y.constant() && b.byHash[x.hash+y.hash] != nil
	case formula.Subtract, formula.Between:
		return y.a != nil && isDifference(y.term) || op == formula.Subtract && !y.constant() && b.byHash[x.hash-y.hash] != nil
	case formula.Xor, formula.BitAnd, formula.BitOr, formula.Gcd:
		return x.signed && x.a != nil || y.signed && y.a != nil
	case formula.Remainder:
		return x.term.Op == formula.Remainder && x.b != nil && x.b.constant() && y.constant()
	}
	return false
}

func isDifference(t *formula.Term) bool { return t.Op == formula.Subtract || t.Op == formula.Between }

// shifted reports whether the entry is another, plus or minus a number.
func (e *entry) shifted() bool {
	return e.b != nil && e.b.constant() && (e.term.Op == formula.Add || e.term.Op == formula.Subtract)
}

// constant reports whether the entry is a scaling's number, which is not in the bank.
func (e *entry) constant() bool { return e.hash == 0 }

func (b *bank) apply(op *formula.Op, x, y *entry, xs, ys []int64, cost int) {
	if b.idle(op, x, y) || !op.Apply(b.scratch, xs, ys) {
		return
	}
	b.add(b.scratch, func() *entry {
		t := &formula.Term{Op: op, A: x.term, Cost: cost}
		if y != nil {
			t.B = y.term
		}
		if op == formula.Multiply && y.constant() {
			t.A, t.B = t.B, t.A
		}
		return &entry{term: t, a: x, b: y}
	})
}

// mostKept is how many of the shortest terms keep their values.
const mostKept = 20_000

func (b *bank) add(values []int64, build func() *entry) {
	hash := hashOf(values)
	if b.byHash[hash] != nil || hash == uint64(values[0])*unitHash {
		return
	}
	var size, signs int64
	for _, n := range values {
		size, signs = size|(n^n>>63), signs|n
	}
	if size >= formula.Largest {
		return
	}
	e := build()
	if e.hash, e.size, e.signed = hash, size, signs < 0; len(b.entries) < mostKept || e.a == nil {
		e.values = slices.Clone(values)
	}
	b.byHash[hash], b.entries, b.remaining = e, append(b.entries, e), b.remaining-1
	b.levels[e.term.Cost] = append(b.levels[e.term.Cost], e)
	b.visit(e, values)
}

// load gives the values on the sample.
func (e *entry) load() []int64 {
	if e.values != nil {
		return e.values
	}
	out, a := make([]int64, pageRows), e.a.load()
	if e.b == nil {
		e.term.Op.Apply(out, a, a)
	} else {
		e.term.Op.Apply(out, a, e.b.load())
	}
	return out
}
