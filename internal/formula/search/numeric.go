package search

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// numeric is the solver for an Int. It finds one term, two terms that are joined by +, - or ^, a table, or a chain of
// cases.
type numeric struct {
	*fit
	candidates []candidate     // baseConstants, and then listed terms from the cheapest
	seen       map[rowSet]bool // the rows on which each candidate is right
	conditions []atom          // from the cheapest
	// lower has the candidates that are never above the value, and upper those that are never below it.
	lower, upper []candidate
}

// candidate is a term that is right on some of the sample, and so may be the value of a case.
type candidate struct {
	term  *formula.Term
	right rowSet
}

// baseConstants are the constants that a case may have as its value.
var baseConstants = []int64{0, 1, -1, 2, 3}

// newNumeric lists the fit's terms, and makes candidates and atoms of them. It offers the formulas without cases that
// it meets on the way.
func newNumeric(f *fit) *numeric {
	n := &numeric{fit: f, seen: map[rowSet]bool{}}
	for _, value := range baseConstants {
		constant := formula.Number(value)
		n.addCandidate(constant, f.sample().Ints(constant))
	}
	found := newAtomSet(f.Linear)
	termsInConditions := (f.terms + len(f.adopted)) / 8
	// The enumerator lists no negations, which a score needs where the player to move pays it.
	hasNegatives := !f.Linear && slices.Min(f.sample().values) < -1
	negated := make([]int64, pageRows)
	f.listTerms(func(e *entry, values []int64) {
		n.tryOneMoreOperation(e, values)
		n.addCandidate(e.term, values)
		if hasNegatives && formula.Negate.Apply(negated, values, values) {
			n.addCandidate(formula.Negate.Of(e.term).Costing(e.term.Cost), negated)
		}
		if found.terms < termsInConditions {
			found.addTestsOf(e.term, values)
		}
	})
	n.conditions = found.list()
	n.tryWithConstants()
	n.tryPairs()
	n.tryTablesWithOffsets()
	n.tryExtremes()
	return n
}

// addCandidate keeps a term if it is right on enough rows for its cost, and no earlier one is right on just those.
func (n *numeric) addCandidate(t *formula.Term, values []int64) {
	right := agreeing(values, n.sample().values).and(n.whole.sample)
	byChance := 2*t.Cost - 4
	if right.count() <= byChance {
		return
	}
	n.addBound(candidate{term: t, right: right}, values)
	if !n.seen[right] {
		n.seen[right] = true
		n.candidates = append(n.candidates, candidate{term: t, right: right})
	}
}

// tryOneMoreOperation looks one step past a listed term, with one of the very first terms or a common constant as the
// second operand. That takes little time, since a few rows rule nearly every such step out.
func (n *numeric) tryOneMoreOperation(e *entry, values []int64) {
	const (
		firstTerms = 4
		// The few rows are from the middle of the sample. Those at its start are small, and many terms agree on them.
		probeRows = 4
		from, to  = pageRows/2 - probeRows, pageRows / 2
	)
	var got [pageRows]int64
	want := n.sample().values
	try := func(op *formula.Op, operand *entry) {
		if !op.Apply(got[from:to], values[from:to], operand.sampleValues()[from:to]) {
			return
		}
		if [probeRows]int64(got[from:to]) != [probeRows]int64(want[from:to]) {
			return
		}
		if op.Apply(got[:], values, operand.sampleValues()) && slices.Equal(got[:], want) {
			n.offer(op.Of(e.term, operand.term))
		}
	}
	for _, other := range firstOf(n.enumerator.entries, firstTerms) {
		for _, op := range [...]*formula.Op{formula.Divide, formula.Remainder, formula.Min, formula.Multiply} {
			try(op, other)
		}
	}
	for _, s := range n.enumerator.steps {
		if s.cost == leastStepCost && s.op != formula.Multiply {
			try(s.op, s.by)
		}
	}
}

// tryMissing looks for a listed term whose values have some hash, and offers the formula that complete makes of it.
// The rest of that formula costs at least restCost.
//
// This is how two terms meet in the middle. If the value is u + t, then t has the hash of the value less that of u.
// So each u takes one look-up, and the formula may be twice as long as any listed term.
func (n *numeric) tryMissing(hash uint64, restCost int, complete func(missing *formula.Term) *formula.Term) {
	missing := n.enumerator.byHash[hash]
	if missing == nil || missing.term.Cost+restCost >= n.bound {
		return
	}
	t := complete(missing.term)
	if t.Op == formula.Subtract && isDifference(t.B) {
		return // a - (x - y) is written a - x + y
	}
	if n.confirm(n.whole, t) {
		n.offer(t)
	}
}

// tryWithConstants looks for the value as -t, t + c or c - t, for a listed term t and a small constant c.
func (n *numeric) tryWithConstants() {
	const (
		largestConstant = 9
		restCost        = 1
	)
	target := hashOf(n.sample().values)
	n.tryMissing(-target, restCost, func(t *formula.Term) *formula.Term { return formula.Negate.Of(t) })
	for c := int64(-largestConstant); c <= largestConstant; c++ {
		n.tryMissing(target-hashOfConstant(c), restCost, func(t *formula.Term) *formula.Term {
			return formula.Plus(t, c)
		})
		n.tryMissing(hashOfConstant(c)-target, restCost, func(t *formula.Term) *formula.Term {
			return formula.Subtract.Of(formula.Number(c), t)
		})
	}
}

// tryPairs looks for the value as the sum, the difference or the xor of two listed terms, of which u is the cheaper.
func (n *numeric) tryPairs() {
	want := n.sample().values
	target := hashOf(want)
	xored := make([]int64, pageRows)
	for i, e := range n.enumerator.entries {
		u := e.term
		if 2*u.Cost >= n.bound || n.spent() {
			break
		}
		n.tryMissing(target-e.hash, u.Cost, func(t *formula.Term) *formula.Term { return formula.Add.Of(u, t) })
		n.tryMissing(target+e.hash, u.Cost, func(t *formula.Term) *formula.Term { return formula.Subtract.Of(t, u) })
		n.tryMissing(e.hash-target, u.Cost, func(t *formula.Term) *formula.Term { return formula.Subtract.Of(u, t) })
		n.tryMissing(-target-e.hash, u.Cost, func(t *formula.Term) *formula.Term {
			return formula.Subtract.Of(formula.Negate.Of(u), t)
		})
		// The hash of an xor cannot be told from its operands' hashes, so it needs their values.
		if i < termsWithValues {
			formula.Xor.Apply(xored, want, e.sampleValues())
			n.tryMissing(hashOf(xored), u.Cost, func(t *formula.Term) *formula.Term { return formula.Xor.Of(u, t) })
		}
	}
}

// tryTablesWithOffsets looks for the value as one of the cheapest terms plus a table.
func (n *numeric) tryTablesWithOffsets() {
	const offsetsAtLevel0 = 12
	for _, offset := range firstOf(n.enumerator.entries, offsetsAtLevel0<<n.level) {
		n.offer(n.findTable(n.whole, n.bound, offset))
	}
}

func (n *numeric) solve(r *region, bound, depth int) *formula.Term {
	const (
		mostDepth      = 3
		leastCasesCost = 5
	)
	best := n.singleCandidate(r, bound)
	if best != nil {
		bound = min(bound, priced(best).Cost)
	}
	if table := n.findTable(r, bound, nil); table != nil {
		best, bound = table, table.Cost
	}
	if depth == 0 || depth > mostDepth || bound <= leastCasesCost || n.spent() {
		return best
	}

	mostFollowed := 2 + 6/depth // the deeper the search, the narrower
	followed := 0
	branches := n.branches(r, bound)
	n.noteOpenings(r, branches)
	for _, b := range branches {
		if followed == mostFollowed || n.spent() {
			break
		}
		restBound := bound - b.cost() - numericCaseCost
		if restBound <= 0 || !n.confirm(b.inside(r), b.then) {
			continue
		}
		followed++
		if rest := n.solve(b.outside(r), restBound, depth-1); rest != nil {
			best = b.before(rest)
			bound = best.Cost
		}
	}
	return best
}

// singleCandidate finds the cheapest candidate that is right on all of a region, or gives nil.
func (n *numeric) singleCandidate(r *region, bound int) (best *formula.Term) {
	tries := mostTries(r)
	for i := range n.candidates {
		if tries == 0 || n.spent() {
			break
		}
		c := &n.candidates[i]
		if c.term.Cost >= bound {
			if i < len(baseConstants) {
				continue // a cheaper one may follow
			}
			break
		}
		if c.right.and(r.sample) != r.sample {
			continue
		}
		tries--
		if n.confirm(r, c.term) {
			best, bound = c.term, c.term.Cost
		}
	}
	n.work -= workPerRanking * len(n.candidates)
	return best
}

// rowsPerCost is how many rows of the sample a case must explain to pay for one unit of its cost.
const rowsPerCost = 4

// branches proposes first cases for a region, from the best.
func (n *numeric) branches(r *region, bound int) (branches []branch) {
	for _, c := range n.likelyCandidates(r, bound) {
		if b, found := n.bestBranchTo(c, r, bound); found {
			branches = append(branches, b)
		}
	}
	sortByGain(branches)
	return branches
}

// likelyCandidates gives those that are right most often on a region for their cost, and then the very cheapest.
func (n *numeric) likelyCandidates(r *region, bound int) (likely []candidate) {
	const (
		mostLikely = 16
		cheapCost  = 2
		restCost   = 4 // kept for the condition and the other cases
		leastGain  = -rowsPerCost
	)
	type rankedCandidate struct {
		candidate
		gain int
	}
	var ranked []rankedCandidate
	threshold := leastGain // half the best gain so far, which keeps the list short
	for _, c := range n.candidates {
		gain := c.right.and(r.sample).count() - rowsPerCost*c.term.Cost
		promising := gain > threshold || (gain > leastGain && c.term.Cost <= cheapCost)
		if promising && c.term.Cost+restCost < bound {
			ranked = append(ranked, rankedCandidate{c, gain})
			threshold = max(threshold, gain/2)
		}
	}
	slices.SortStableFunc(ranked, func(a, b rankedCandidate) int { return cmp.Compare(b.gain, a.gain) })
	for i, c := range ranked {
		if i < mostLikely || c.term.Cost <= cheapCost {
			likely = append(likely, c.candidate)
		}
	}
	return likely
}

// bestBranchTo finds the condition that best says where a candidate is right.
func (n *numeric) bestBranchTo(value candidate, r *region, bound int) (best branch, found bool) {
	const leastGain = -4 * rowsPerCost
	best.gain = leastGain
	wrong := r.sample.without(value.right)
	list := cheaperThan(n.conditions, bound-value.term.Cost-numericCaseCost)
	for i := range list {
		// All the wrong rows must be on one side of the condition. The case is then its other side.
		wrongInside := list[i].holds.and(wrong)
		if !wrongInside.empty() && wrongInside != wrong {
			continue
		}
		b := branch{atom: &list[i], wanted: wrongInside.empty(), then: value.term}
		covered := b.rows().and(r.sample).count()
		b.gain = float64(covered - rowsPerCost*b.cost())
		if covered > 0 && b.gain > best.gain {
			best, found = b, true
		}
	}
	n.work -= workPerRanking * len(list)
	for _, a := range n.remainderConditions(wrong) {
		b := branch{atom: &a, wanted: true, then: value.term}
		b.gain = float64(a.holds.and(r.sample).count() - rowsPerCost*b.cost())
		if b.gain > max(best.gain, 0) {
			best, found = b, true
		}
	}
	return best, found
}

// remainderConditions gives conditions such as i % 6 in (1, 4, 5), which name the remainders of a variable that none
// of some rows has.
func (n *numeric) remainderConditions(avoided rowSet) (conditions []atom) {
	const leastModulus, mostModulus = 4, 8
	if n.Linear {
		return nil
	}
	for _, v := range n.settings() {
		column := n.sample().Ints(v)
		for modulus := int64(leastModulus); modulus <= mostModulus; modulus++ {
			var isAvoided [mostModulus]bool
			for row := range avoided.all {
				isAvoided[residue(column[row], modulus)] = true
			}
			var free []int64
			for r := range modulus {
				if !isAvoided[r] {
					free = append(free, r)
				}
			}
			if len(free) > 1 && len(free) < int(modulus) {
				t := formula.In(formula.Remainder.By(v, modulus), free)
				holds := trueRows(n.sample().Ints(t))
				conditions = append(conditions, atom{holds: holds, term: t, kind: isTrue, cost: int32(t.Cost)})
			}
		}
	}
	return conditions
}
