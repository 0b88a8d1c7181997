package search

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// logic joins atoms into a condition. Each step settles part of a region, by a
// constant or by one atom, and leaves the rest to the next.
type logic struct {
	*fit
	truth rowSet
	all   []atom // from the cheapest
	short []atom // the cheapest, and those that say most about the truth
	close []atom // the few that say most for their cost
	costs map[uint64]int32
}

// logic fills the bank, and gives the solver of a region.
func (f *fit) logic() func(r *region, bound, depth int) *formula.Term {
	l := &logic{fit: f, truth: holding(f.pages[0].values)}
	found := &atoms{costs: map[uint64]int32{}, linear: f.Linear}
	var sides []*equations
	for _, rows := range []rowSet{l.truth, l.truth.not()} {
		if rows.and(f.whole.sample).count() >= 10 {
			sides = append(sides, newEquations(rows))
		}
	}
	f.reach = f.bank.grow(f.ctx, f.terms, f.bound-1, func(e *entry, values []int64) {
		found.test(e.term, values)
		for i := 0; i < len(sides) && found.terms < 250_000 && (!f.Linear || formula.Subtract.IsLinear(e.term, nil)); i++ {
			sides[i].add(e, values, found)
		}
	})
	l.all, l.costs = found.list(), found.costs
	l.shortlist()
	return func(r *region, bound, depth int) *formula.Term {
		if depth == 1 && r == f.whole {
			f.offer(l.parity())
			bound = f.bound
		}
		return l.solve(r, bound, depth, true)
	}
}

// shortlist also notes the near misses.
func (l *logic) shortlist() {
	rows := l.whole.sample.count()
	errors := func(a *atom) int {
		wrong := a.holds.xor(l.truth).and(l.whole.sample).count()
		return min(wrong, rows-wrong)
	}
	var histogram [pageRows + 1]int
	for i := range l.all {
		histogram[errors(&l.all[i])]++
	}
	size, most := max(l.terms/16, 2000), 0
	for taken := histogram[0]; most < pageRows && taken+histogram[most+1] <= size; taken += histogram[most] {
		most++
	}
	for i := range l.all {
		if i < size || errors(&l.all[i]) <= most {
			l.short = append(l.short, l.all[i])
		}
	}
	nearest := slices.Clone(l.short)
	slices.SortStableFunc(nearest, func(a, b atom) int { return cmp.Compare(errors(&a)+2*int(a.cost), errors(&b)+2*int(b.cost)) })
	l.close = nearest[:min(len(nearest), l.cases/4)]
	for _, a := range nearest[:min(len(nearest), 5)] {
		l.near = append(l.near, a.condition(2*a.holds.xor(l.truth).and(l.whole.sample).count() < rows))
	}
}

// cheaper cuts a list of atoms at a cost.
func cheaper(list []atom, bound int) []atom {
	end, _ := slices.BinarySearchFunc(list, bound, func(a atom, bound int) int { return cmp.Compare(int(a.cost), bound) })
	return list[:end]
}

// parity finds two atoms whose agreement is the truth.
func (l *logic) parity() (best *formula.Term) {
	bound := l.bound
	for i := 0; i < len(l.short) && 2*int(l.short[i].cost)+2 < bound; i++ {
		a := &l.short[i]
		sought := a.holds.xor(l.truth).fingerprint()
		cost, found := l.costs[sought]
		if !found || int(a.cost+cost)+2 >= bound || l.spent() {
			continue
		}
		l.work -= len(l.all)
		b := &l.all[slices.IndexFunc(l.all, func(b atom) bool { return b.cost == cost && b.holds.fingerprint() == sought })]
		t := formula.Same.Of(b.condition(true), a.condition(a.holds.xor(b.holds) != l.truth))
		if a.test == formula.Remainder && b.test == formula.Remainder {
			t = (&atom{term: formula.Add.Of(b.term, a.term), test: formula.Remainder, cost: a.cost + b.cost}).condition(a.holds.xor(b.holds) != l.truth)
		}
		if l.holds(l.whole, t) {
			best, bound = t, t.Cost
		}
	}
	return best
}

// settled gives the constant that a region's sample has, or nil.
func (l *logic) settled(rows rowSet) *formula.Term {
	if rows.and(l.truth).empty() {
		return formula.False
	} else if rows.and(l.truth.not()).empty() {
		return formula.True
	}
	return nil
}

// single finds the cheapest atom that is right on a region.
func (l *logic) single(r *region, bound int, list []atom) *formula.Term {
	list = cheaper(list, bound)
	mask, truth, tries := r.sample, l.truth, 4+r.sample.count()/4
	for i := range list {
		a := &list[i]
		// The first two words nearly always show that it is neither the truth nor its opposite.
		w0, w1 := (a.holds[0]^truth[0])&mask[0], (a.holds[1]^truth[1])&mask[1]
		if w0|w1 != 0 && (w0 != mask[0] || w1 != mask[1]) {
			continue
		} else if wrong := a.holds.xor(truth).and(mask); !wrong.empty() && wrong != mask {
			continue
		} else if t := a.condition(wrong.empty()); l.holds(r, t) {
			l.work -= i
			return t
		} else if tries--; tries == 0 {
			break
		}
	}
	l.work -= len(list)
	return nil
}

// step settles the part of a region on which an atom, or its opposite, holds.
type step struct {
	*atom
	wanted bool
	then   *formula.Term
	tested bool // then has been held against the other pages
	gain   float64
}

func (s step) rows() rowSet {
	if s.wanted {
		return s.holds
	}
	return s.holds.not()
}

var logFactorials = func() (table [pageRows + 1]float64) {
	for n := range table {
		table[n] = logFactorial(n)
	}
	return table
}()

// bits is the length of a plain list of the truth on some rows.
func (l *logic) bits(rows rowSet) float64 {
	all, held := rows.count(), rows.and(l.truth).count()
	return logFactorials[all] - logFactorials[held] - logFactorials[all-held]
}

// solve finds a condition that is right on a region, in at most depth steps and a last atom.
func (l *logic) solve(r *region, bound, depth int, split bool) (best *formula.Term) {
	if t := l.settled(r.sample); t != nil && bound > 0 && l.holds(r, t) {
		return t
	} else if t != nil || bound <= 1 || l.spent() {
		return nil
	}
	if best = l.single(r, bound, l.all); best != nil {
		bound = best.Cost
	}
	if table := l.tabulated(r, bound, nil); table != nil {
		best, bound = table, table.Cost
	}
	if depth == 0 || bound <= 4 {
		return best
	}
	steps := l.peels(r, bound)
	if split {
		steps = append(steps, slices.Concat(l.splits(r, bound, depth), l.reaches(r, bound))...)
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.gain, a.gain) })
	deep, shallow := 2, 5
	if split {
		deep, shallow = 4+l.level, 16+8*l.level
	}
	for _, s := range steps {
		left := bound - int(s.cost) - s.then.Cost - 1
		if shallow == 0 || l.spent() {
			break
		} else if left <= 1 || !s.tested && !l.holds(r.where(s.condition(s.wanted), s.rows()), s.then) {
			continue
		}
		next := 0
		if shallow--; deep > 0 {
			next, deep = depth-1, deep-1
		}
		if rest := l.solve(r.where(s.condition(!s.wanted), s.rows().not()), left, next, false); rest != nil {
			if t := formula.If(s.condition(s.wanted), s.then, rest); t.Cost < bound {
				best, bound = t, t.Cost
			}
		}
	}
	return best
}

// peels finds the atoms that best cover rows of one value alone.
func (l *logic) peels(r *region, bound int) (steps []step) {
	const most = 60
	list, before, floor := cheaper(l.all, bound-2), l.bits(r.sample), -12.0
	yes, no, seen := r.sample.and(l.truth), r.sample.and(l.truth.not()), map[rowSet]bool{}
	for i := range list {
		h := &list[i].holds
		if y, n := h[0]&yes[0]|h[1]&yes[1], h[0]&no[0]|h[1]&no[1]; y != 0 && n != 0 && ^h[0]&yes[0]|^h[1]&yes[1] != 0 && ^h[0]&no[0]|^h[1]&no[1] != 0 {
			continue
		}
		for _, wanted := range [...]bool{true, false} {
			s := step{atom: &list[i], wanted: wanted}
			covered := s.rows().and(r.sample)
			if s.then = l.settled(covered); s.then == nil || covered.empty() {
				continue
			} else if s.gain = before - l.bits(covered.xor(r.sample)) - bitsPerCost*float64(s.cost); s.gain > floor && !seen[covered] {
				steps, seen[covered] = append(steps, s), true
			}
		}
		if len(steps) > 4*most {
			slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.gain, a.gain) })
			steps, floor = steps[:most], steps[most-1].gain
		}
	}
	l.work -= 4 * len(list)
	return steps
}

// splits finds cheap cases in which a formula is right.
func (l *logic) splits(r *region, bound, depth int) (steps []step) {
	before := l.bits(r.sample)
	for i := 0; i < min(l.cases, len(l.all)) && !l.spent(); i++ {
		for _, wanted := range [...]bool{true, false} {
			s := step{atom: &l.all[i], wanted: wanted, tested: true}
			covered := s.rows().and(r.sample)
			left := min(bound-int(s.cost)-3, int(l.bits(covered)/bitsPerCost)+2)
			if l.settled(covered) != nil || covered == r.sample {
				continue
			}
			side := r.where(s.condition(wanted), covered)
			if s.then = l.single(side, left, l.short); s.then == nil && i < 3*l.level+3 {
				s.then = l.solve(side, left, min(depth-1, 1), false)
			}
			if s.then != nil {
				s.gain = before - l.bits(covered.xor(r.sample)) - bitsPerCost*float64(int(s.cost)+s.then.Cost)
				steps = append(steps, s)
			}
		}
	}
	return steps
}

// reaches finds, for each atom that is often right, the condition that best says when.
func (l *logic) reaches(r *region, bound int) (steps []step) {
	before := l.bits(r.sample)
	for i := 0; i < len(l.close) && !l.spent(); i++ {
		a := &l.close[i]
		wrong, wanted := a.holds.xor(l.truth).and(r.sample), true
		if 2*wrong.count() > r.sample.count() {
			wrong, wanted = wrong.xor(r.sample), false
		}
		list, best := cheaper(l.short, bound-int(a.cost)-3), step{}
		for k := range list {
			if met := list[k].holds.and(wrong); met.empty() || met == wrong {
				s := step{atom: &list[k], wanted: met.empty()}
				rest := s.rows().not().and(r.sample)
				if s.gain = before - l.bits(rest) - bitsPerCost*float64(s.cost+a.cost); s.gain > best.gain && l.settled(rest.xor(r.sample)) == nil {
					best = s
				}
			}
		}
		if l.work -= 2 * len(list); best.atom != nil {
			best.then = a.condition(wanted)
			steps = append(steps, best)
		}
	}
	return steps
}
