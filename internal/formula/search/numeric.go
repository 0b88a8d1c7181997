package search

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// numeric finds an Int: one term, two that meet in the middle, a table, or cases of those.
type numeric struct {
	*fit
	pieces     []piece // from the cheapest
	conditions []atom
}

// piece is a term that is right on some of the sample.
type piece struct {
	term  *formula.Term
	right rowSet
}

// numeric fills the bank, and gives the solver of a region.
func (f *fit) numeric() func(r *region, bound, depth int) *formula.Term {
	n, values := &numeric{fit: f}, f.pages[0].values
	found, seen := &atoms{costs: map[uint64]int32{}, linear: f.Linear}, map[rowSet]bool{}
	keep := func(t *formula.Term, column []int64) {
		if right := agreeing(column, values).and(f.whole.sample); !seen[right] && right.count() > 2*t.Cost-4 {
			n.pieces, seen[right] = append(n.pieces, piece{t, right}), true
		}
	}
	for _, value := range []int64{0, 1, -1, 2, 3} {
		keep(formula.Number(value), f.pages[0].Ints(formula.Number(value)))
	}
	f.reach = f.bank.grow(f.ctx, f.terms, f.bound-1, func(e *entry, column []int64) {
		n.lastStep(e, column)
		if keep(e.term, column); found.terms < f.terms/8 {
			found.test(e.term, column)
		}
	})
	n.conditions = found.list()
	n.meet()
	return n.solve
}

// lastStep tries one more operation on a term, which takes little since the first few rows rule nearly all out.
func (n *numeric) lastStep(e *entry, column []int64) {
	const from, to = pageRows/2 - 4, pageRows / 2
	var out [pageRows]int64
	values := n.pages[0].values
	try := func(op *formula.Op, operand []int64, operands ...*formula.Term) {
		if op.Apply(out[from:to], column[from:to], operand[from:to]) && [to - from]int64(out[from:]) == [to - from]int64(values[from:]) &&
			op.Apply(out[:], column, operand) && slices.Equal(out[:], values) {
			n.offer(op.Of(slices.Clone(operands)...))
		}
	}
	for _, other := range n.bank.entries[:min(len(n.bank.entries), 4)] {
		for _, op := range [...]*formula.Op{formula.Divide, formula.Remainder, formula.Min, formula.Multiply} {
			try(op, other.values, e.term, other.term)
		}
	}
	for _, s := range n.bank.scalings {
		if s.cost == 2 && s.op != formula.Multiply {
			try(s.op, s.by.values, e.term, s.by.term)
		}
	}
}

// meet finds two terms whose sum, difference or xor is the value.
func (n *numeric) meet() {
	values, rest := n.pages[0].values, make([]int64, pageRows)
	target := hashOf(values)
	try := func(hash uint64, cost int, join func(other *formula.Term) *formula.Term) {
		if e := n.bank.byHash[hash]; e != nil && e.term.Cost+cost < n.bound {
			if t := join(e.term); !(t.Op == formula.Subtract && isDifference(t.B)) && n.holds(n.whole, t) {
				n.offer(t)
			}
		}
	}
	try(-target, 1, func(t *formula.Term) *formula.Term { return formula.Negate.Of(t) })
	for c := int64(-9); c <= 9; c++ {
		try(target-uint64(c)*unitHash, 1, func(t *formula.Term) *formula.Term { return formula.Plus(t, c) })
		try(uint64(c)*unitHash-target, 1, func(t *formula.Term) *formula.Term { return formula.Subtract.Of(formula.Number(c), t) })
	}
	for i, e := range n.bank.entries {
		if u := e.term; 2*u.Cost < n.bound && !n.spent() {
			try(target-e.hash, u.Cost, func(t *formula.Term) *formula.Term { return formula.Add.Of(u, t) })
			try(target+e.hash, u.Cost, func(t *formula.Term) *formula.Term { return formula.Subtract.Of(t, u) })
			try(e.hash-target, u.Cost, func(t *formula.Term) *formula.Term { return formula.Subtract.Of(u, t) })
			if i < mostKept && formula.Xor.Apply(rest, values, e.values) {
				try(hashOf(rest), u.Cost, func(t *formula.Term) *formula.Term { return formula.Xor.Of(u, t) })
			}
		}
	}
	for _, e := range n.bank.entries[:min(len(n.bank.entries), 12<<n.level)] {
		n.offer(n.tabulated(n.whole, n.bound, e))
	}
}

// solve finds an Int that is right on a region, in at most depth cases and a last one.
func (n *numeric) solve(r *region, bound, depth int) (best *formula.Term) {
	tries := 4 + r.sample.count()/4
	for i := 0; i < len(n.pieces) && tries > 0 && !n.spent() && (n.pieces[i].term.Cost < bound || i < 5); i++ {
		if p := n.pieces[i]; p.right.and(r.sample) == r.sample && p.term.Cost < bound {
			if tries--; n.holds(r, p.term) {
				best, bound = p.term, p.term.Cost
			}
		}
	}
	n.work -= 4 * len(n.pieces)
	if table := n.tabulated(r, bound, nil); table != nil {
		best, bound = table, table.Cost
	}
	if depth == 0 || depth > 3 || bound <= 5 || n.spent() {
		return best
	}
	width := 2 + 6/depth
	for _, s := range n.steps(r, bound) {
		left := bound - int(s.cost) - s.then.Cost - 2
		if width == 0 || n.spent() {
			break
		} else if left <= 0 || !n.holds(r.where(s.condition(s.wanted), s.rows()), s.then) {
			continue
		}
		width--
		if rest := n.solve(r.where(s.condition(!s.wanted), s.rows().not()), left, depth-1); rest != nil {
			best = formula.If(s.condition(s.wanted), s.then, rest)
			bound = best.Cost
		}
	}
	return best
}

// steps pairs each of the pieces that are most often right with the condition that best says when.
func (n *numeric) steps(r *region, bound int) (steps []step) {
	type ranked struct {
		piece
		gain int
	}
	var likely []ranked
	floor := -4
	for _, p := range n.pieces {
		if gain := p.right.and(r.sample).count() - 4*p.term.Cost; (gain > floor || gain > -4 && p.term.Cost <= 2) && p.term.Cost+4 < bound {
			likely, floor = append(likely, ranked{p, gain}), max(floor, gain/2)
		}
	}
	slices.SortStableFunc(likely, func(a, b ranked) int { return cmp.Compare(b.gain, a.gain) })
	cheapest := slices.DeleteFunc(slices.Clone(likely[min(len(likely), 16):]), func(p ranked) bool { return p.term.Cost > 2 })
	for _, p := range slices.Concat(likely[:min(len(likely), 16)], cheapest) {
		wrong, list := r.sample.and(p.right.not()), cheaper(n.conditions, bound-p.term.Cost-2)
		best := step{then: p.term, gain: -16}
		for i := range list {
			if met := list[i].holds.and(wrong); met.empty() || met == wrong {
				s := step{atom: &list[i], wanted: met.empty(), then: p.term}
				covered := s.rows().and(r.sample).count()
				if s.gain = float64(covered - 4*(p.term.Cost+int(s.cost))); covered > 0 && s.gain > best.gain {
					best = s
				}
			}
		}
		if n.work -= 4 * len(list); best.atom != nil {
			steps = append(steps, best)
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.gain, a.gain) })
	return steps
}
