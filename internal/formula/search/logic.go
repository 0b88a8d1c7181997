package search

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// logic is the solver for a Bool. It joins atoms into a chain of cases:
//
//	then1 if atom1 else (then2 if atom2 else ... last)
//
// Each case is a branch, which settles part of a region and leaves the rest to the next. formula.If writes a case
// whose value is a constant with "and" or "or".
type logic struct {
	*fit
	truth     rowSet           // the rows of the sample whose value is true
	atoms     []atom           // all, from the cheapest
	shortlist []atom           // the cheapest and those with the fewest errors, from the cheapest
	nearest   []atom           // the few with the fewest errors for their cost, from the best
	atomCosts map[uint64]int32 // by fingerprint
}

// newLogic lists the fit's terms, and makes atoms of them.
func newLogic(f *fit) *logic {
	const (
		fewestRowsOfEquation = 10      // on fewer rows, too many pairs of terms agree by chance
		mostTermsInEquations = 250_000 // which limits their memory
	)
	l := &logic{fit: f, truth: trueRows(f.sample().values)}
	var finders []*equationFinder
	for _, rows := range []rowSet{l.truth, l.truth.not()} {
		if rows.and(f.whole.sample).count() >= fewestRowsOfEquation {
			finders = append(finders, newEquationFinder(rows))
		}
	}

	found := newAtomSet(f.Linear)
	f.listTerms(func(e *entry, values []int64) {
		found.addTestsOf(e.term, values)
		if found.terms >= mostTermsInEquations {
			return
		}
		if f.Linear && !formula.Subtract.IsLinear(e.term, nil) {
			return
		}
		for _, finder := range finders {
			finder.add(e, values, found)
		}
	})
	l.atoms = found.list()
	l.atomCosts = found.costs
	l.makeShortlist()
	l.rankNearest()
	return l
}

// disagreements counts the rows of the sample on which an atom differs from the truth.
func (l *logic) disagreements(a *atom) int {
	return a.holds.xor(l.truth).and(l.whole.sample).count()
}

// makeShortlist takes a number of the cheapest atoms, and about as many of those with the fewest errors.
func (l *logic) makeShortlist() {
	size := max(l.terms/16, 2000)
	errors := l.errorCounter()
	var atomsWithErrors [pageRows + 1]int
	for i := range l.atoms {
		atomsWithErrors[errors(&l.atoms[i])]++
	}
	mostErrors := 0
	taken := atomsWithErrors[0]
	for mostErrors < pageRows && taken+atomsWithErrors[mostErrors+1] <= size {
		mostErrors++
		taken += atomsWithErrors[mostErrors]
	}
	for i := range l.atoms {
		if i < size || errors(&l.atoms[i]) <= mostErrors {
			l.shortlist = append(l.shortlist, l.atoms[i])
		}
	}
}

// errorCounter gives a function that counts the sample's rows on which an atom is wrong, or its opposite if that is
// wrong less often.
func (l *logic) errorCounter() func(*atom) int {
	rows := l.whole.sample.count()
	return func(a *atom) int {
		wrong := l.disagreements(a)
		return min(wrong, rows-wrong)
	}
}

// rankNearest picks the atoms that come nearest to the truth for their cost. The best are the fit's near misses.
func (l *logic) rankNearest() {
	const (
		errorsPerCost = 2
		mostNear      = 5
	)
	errors := l.errorCounter()
	distance := func(a *atom) int { return errors(a) + errorsPerCost*int(a.cost) }
	ranked := slices.Clone(l.shortlist)
	slices.SortStableFunc(ranked, func(a, b atom) int { return cmp.Compare(distance(&a), distance(&b)) })
	l.nearest = firstOf(ranked, l.cases/4)
	for _, a := range firstOf(ranked, mostNear) {
		mostlyRight := 2*l.disagreements(&a) < l.whole.sample.count()
		l.near = append(l.near, a.condition(mostlyRight))
	}
}

func (l *logic) solve(r *region, bound, depth int) *formula.Term {
	// Two atoms that agree are about as long as one case, so they are tried just before the first formula that has one.
	if depth == 1 && r == l.whole {
		l.offer(l.agreement())
		bound = l.bound
	}
	return l.solveByCases(r, bound, depth, true)
}

// agreement finds two atoms such that the truth is whether they agree. It gives nil if there are none.
//
// The second atom must hold on the xor of the first and the truth, or on the complement of that. Both have one
// fingerprint, so it takes one look-up to know whether there is such an atom.
func (l *logic) agreement() (best *formula.Term) {
	bound := l.bound
	for i := range l.shortlist {
		a := &l.shortlist[i]
		// Take a to be the cheaper of the two.
		if 2*int(a.cost)+formula.Same.Cost >= bound {
			break
		}
		sought := a.holds.xor(l.truth).fingerprint()
		cost, found := l.atomCosts[sought]
		if !found || int(a.cost+cost)+formula.Same.Cost >= bound || l.spent() {
			continue
		}
		l.work -= workPerGlance * len(l.atoms)
		at := slices.IndexFunc(l.atoms, func(b atom) bool { return b.cost == cost && b.holds.fingerprint() == sought })
		t := l.joinByAgreement(a, &l.atoms[at])
		if l.confirm(l.whole, t) {
			best, bound = t, t.Cost
		}
	}
	return best
}

// joinByAgreement says that two atoms agree, or that they differ, whichever is the truth.
func (l *logic) joinByAgreement(a, b *atom) *formula.Term {
	agree := a.holds.xor(b.holds) != l.truth
	if a.kind == isEven && b.kind == isEven {
		// Two numbers agree in being even just if their sum is even, which is shorter to say.
		sum := atom{kind: isEven, term: formula.Add.Of(b.term, a.term), cost: a.cost + b.cost}
		return sum.condition(agree)
	}
	return formula.Same.Of(b.condition(true), a.condition(agree))
}

// constantOn gives True or False if some rows of the sample all have that value, and otherwise nil.
func (l *logic) constantOn(rows rowSet) *formula.Term {
	if rows.and(l.truth).empty() {
		return formula.False
	}
	if rows.without(l.truth).empty() {
		return formula.True
	}
	return nil
}

// singleAtom finds the cheapest atom of a list that is right on a region, or whose opposite is. It may give nil.
func (l *logic) singleAtom(r *region, bound int, list []atom) *formula.Term {
	list = cheaperThan(list, bound)
	halfTruth, halfRegion := l.truth.firstHalf(), r.sample.firstHalf()
	tries := mostTries(r)
	for i := range list {
		a := &list[i]
		// The atom has to be wrong on none of the region, or on all of it.
		halfWrong := a.holds.firstHalf().xor(halfTruth).and(halfRegion)
		if !halfWrong.empty() && halfWrong != halfRegion {
			continue
		}
		wrong := a.holds.xor(l.truth).and(r.sample)
		if !wrong.empty() && wrong != r.sample {
			continue
		}
		t := a.condition(wrong.empty())
		if l.confirm(r, t) {
			l.work -= workPerGlance * i
			return t
		}
		tries--
		if tries == 0 {
			break
		}
	}
	l.work -= workPerGlance * len(list)
	return nil
}

// solveByCases finds a condition that is right on a region, in at most depth cases and a last atom or table. It may
// give nil. The search is widest for the outermost case.
func (l *logic) solveByCases(r *region, bound, depth int, outermost bool) *formula.Term {
	const (
		leastAtomCost  = 1
		leastCasesCost = 4
	)
	if constant := l.constantOn(r.sample); constant != nil {
		if bound > 0 && l.confirm(r, constant) {
			return constant
		}
		return nil
	}
	if bound <= leastAtomCost || l.spent() {
		return nil
	}
	best := l.singleAtom(r, bound, l.atoms)
	if best != nil {
		bound = min(bound, priced(best).Cost)
	}
	if table := l.findTable(r, bound, nil); table != nil {
		best, bound = table, table.Cost
	}
	if depth == 0 || bound <= leastCasesCost {
		return best
	}

	// Only the best few branches are followed. Fewer still may have more cases after them.
	mostFollowed, mostNested := 5, 2
	if outermost {
		mostFollowed, mostNested = 16+8*l.level, 4+l.level
	}
	followed := 0
	branches := l.branches(r, bound, depth, outermost)
	l.noteOpenings(r, branches)
	for _, b := range branches {
		if followed == mostFollowed || l.spent() {
			break
		}
		restBound := bound - b.cost() - logicCaseCost
		if restBound <= leastAtomCost {
			continue
		}
		if !b.confirmed && !l.confirm(b.inside(r), b.then) {
			continue
		}
		restDepth := 0
		if followed < mostNested {
			restDepth = depth - 1
		}
		followed++
		rest := l.solveByCases(b.outside(r), restBound, restDepth, false)
		if rest == nil {
			continue
		}
		if t := b.before(rest); t.Cost < bound {
			best, bound = t, t.Cost
		}
	}
	return best
}
