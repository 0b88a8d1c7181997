package search

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// branch is one case of a formula: where an atom holds, or where it does not, the value is some term's.
// This file also has the three ways in which logic proposes branches.
type branch struct {
	atom      *atom
	wanted    bool          // the case is where the atom holds, and not where it fails
	then      *formula.Term // the value in that case
	confirmed bool          // then has been tested on the other pages
	gain      float64       // how much of the region it explains, less what it costs
}

// What it costs at least to join a branch to the rest of a formula.
const (
	logicCaseCost   = 1 // "and" or "or"
	numericCaseCost = 2 // "if" and "else"
)

// rows gives the sample's rows that fall under the case.
func (b *branch) rows() rowSet {
	if b.wanted {
		return b.atom.holds
	}
	return b.atom.holds.not()
}

func (b *branch) cost() int { return int(b.atom.cost) + b.then.Cost }

// inside gives the part of a region that falls under the case.
func (b *branch) inside(r *region) *region { return r.where(b.atom.condition(b.wanted), b.rows()) }

// outside gives the part of a region that the case leaves.
func (b *branch) outside(r *region) *region {
	return r.where(b.atom.condition(!b.wanted), b.rows().not())
}

// before makes the formula that has this case first, and another formula for the rest.
func (b *branch) before(rest *formula.Term) *formula.Term {
	return formula.If(b.atom.condition(b.wanted), b.then, rest)
}

// sortByGain puts the best branches first.
func sortByGain(branches []branch) {
	slices.SortStableFunc(branches, func(a, b branch) int { return cmp.Compare(b.gain, a.gain) })
}

// branches proposes first cases for a region, from the best. Only the outermost may have more than a constant in it.
func (l *logic) branches(r *region, bound, depth int, outermost bool) []branch {
	branches := l.constantBranches(r, bound)
	if outermost {
		branches = append(branches, l.branchesByCondition(r, bound, depth)...)
		branches = append(branches, l.branchesByValue(r, bound)...)
	}
	sortByGain(branches)
	return branches
}

// bits is the length of a plain list of the truth on some rows, as evidence counts it.
func (l *logic) bits(rows rowSet) float64 {
	all, trueCount := rows.count(), rows.and(l.truth).count()
	return logFactorials[all] - logFactorials[trueCount] - logFactorials[all-trueCount]
}

// gain is the bits that a branch of some cost saves, if its region took regionBits to list and it leaves some rows.
func (l *logic) gain(regionBits float64, left rowSet, cost int) float64 {
	return regionBits - l.bits(left) - bitsPerCost*float64(cost)
}

// constantBranches finds the atoms that best mark off rows of one value alone.
func (l *logic) constantBranches(r *region, bound int) (branches []branch) {
	const (
		keptBranches  = 60
		mostBranches  = 4 * keptBranches // with more, all but the best keptBranches are dropped
		leastRestCost = 1
	)
	leastGain := -12.0 // a branch that saves nothing by itself may still leave a region that is easy
	list := cheaperThan(l.atoms, bound-logicCaseCost-leastRestCost)
	regionBits := l.bits(r.sample)
	halfTrue := r.sample.firstHalf().and(l.truth.firstHalf())
	halfFalse := r.sample.firstHalf().and(l.truth.firstHalf().not())
	seen := map[rowSet]bool{}
	for i := range list {
		// Most atoms have rows of both values on both their sides.
		holds := list[i].holds.firstHalf()
		fails := holds.not()
		if holds.meets(halfTrue) && holds.meets(halfFalse) && fails.meets(halfTrue) && fails.meets(halfFalse) {
			continue
		}
		for _, wanted := range [...]bool{true, false} {
			b := branch{atom: &list[i], wanted: wanted}
			covered := b.rows().and(r.sample)
			b.then = l.constantOn(covered)
			if b.then == nil || covered.empty() {
				continue
			}
			b.gain = l.gain(regionBits, r.sample.without(covered), b.cost())
			if b.gain > leastGain && !seen[covered] {
				seen[covered] = true
				branches = append(branches, b)
			}
		}
		if len(branches) > mostBranches {
			sortByGain(branches)
			branches = branches[:keptBranches]
			leastGain = branches[keptBranches-1].gain
		}
	}
	l.work -= workPerRanking * len(list)
	return branches
}

// reservedCost is the part of a bound that is kept for the rest of a formula, after a case that is not a constant.
const reservedCost = 3

// branchesByCondition takes each of the cheapest atoms as the condition of a case, and looks for the value there.
func (l *logic) branchesByCondition(r *region, bound, depth int) (branches []branch) {
	nestingAtoms := 3*l.level + 3 // under so many of the cheapest, the value may have a case of its own
	regionBits := l.bits(r.sample)
	for i := range firstOf(l.atoms, l.cases) {
		if l.spent() {
			break
		}
		for _, wanted := range [...]bool{true, false} {
			b := branch{atom: &l.atoms[i], wanted: wanted, confirmed: true}
			covered := b.rows().and(r.sample)
			if l.constantOn(covered) != nil || covered == r.sample {
				continue
			}
			// A value that takes more bits than a plain list of the rows would fit them only by chance.
			credibleCost := int(l.bits(covered)/bitsPerCost) + 2
			thenBound := min(bound-int(b.atom.cost)-reservedCost, credibleCost)
			inside := b.inside(r)
			b.then = l.singleAtom(inside, thenBound, l.shortlist)
			if b.then == nil && i < nestingAtoms {
				b.then = l.solveByCases(inside, thenBound, min(depth-1, 1), false)
			}
			if b.then != nil {
				b.gain = l.gain(regionBits, r.sample.without(covered), b.cost())
				branches = append(branches, b)
			}
		}
	}
	return branches
}

// branchesByValue takes each atom that is often right as the value of a case, and looks for the condition.
func (l *logic) branchesByValue(r *region, bound int) (branches []branch) {
	for i := range l.nearest {
		if l.spent() {
			break
		}
		if b, found := l.bestBranchTo(&l.nearest[i], r, bound); found {
			branches = append(branches, b)
		}
	}
	return branches
}

// bestBranchTo finds the condition that best says where an atom is right, or its opposite if that is right more often.
func (l *logic) bestBranchTo(value *atom, r *region, bound int) (best branch, found bool) {
	wrong := value.holds.xor(l.truth).and(r.sample)
	mostlyRight := 2*wrong.count() <= r.sample.count()
	if !mostlyRight {
		wrong = r.sample.without(wrong)
	}
	regionBits := l.bits(r.sample)
	list := cheaperThan(l.shortlist, bound-int(value.cost)-reservedCost)
	for i := range list {
		// All the wrong rows must be on one side of the condition. The case is then its other side.
		wrongInside := list[i].holds.and(wrong)
		if !wrongInside.empty() && wrongInside != wrong {
			continue
		}
		b := branch{atom: &list[i], wanted: wrongInside.empty()}
		b.gain = l.gain(regionBits, r.sample.without(b.rows()), int(b.atom.cost+value.cost))
		// A case of one value alone is left to constantBranches.
		if b.gain > best.gain && l.constantOn(r.sample.and(b.rows())) == nil {
			best, found = b, true
		}
	}
	l.work -= workPerCover * len(list)
	if found {
		best.then = value.condition(mostlyRight)
	}
	return best, found
}
