package search

import "github.com/grundy-dev/grundy/internal/formula"

// Reasoning looks for the structure of a table before any formula: that the value is a sum over parts, a weighted sum
// of features or a fold, or that a few features decide it. What is left is a problem over a few Ints.

// reasoning is what a search has worked out so far.
type reasoning struct {
	sums        []*heapSum
	reductions  []*reduction // from the best
	divided     []*division
	offset      *offset    // or nil
	restatement *reduction // or nil
}

// reason does the reasoning of one level of effort. The first level looks lightly for structure, and one later level
// looks deeply. The others only search harder within what those have found.
func (s *Search) reason(level int) {
	if s.Linear || s.reduced || len(s.Variables) == 0 || s.ctx.Err() != nil {
		return
	}
	f := newFit(s.ctx, &s.Problem, s.wide.fitted, nil, 0, s.bound)
	if level == 0 && !s.isPart {
		s.sums = f.findSums()
	}
	for rank, sum := range firstOf(s.sums, max(3-level, 1)) {
		if rank > 0 && s.survivor != nil && sum.byPlace {
			continue // it says what an earlier one does, in more words
		}
		s.consider(s.solveSum(sum, min(level+1, MostEffort)))
	}
	if s.Brief && (level > 0 || s.sums != nil) {
		return
	}
	if level == 0 && s.survivor == nil {
		s.restatement = s.restated()
	}
	if s.restatement != nil {
		ordered := s.restatement.solve(s.ctx, level, s.bound)
		s.consider(s.restatement.unordered(ordered), ordered)
		return
	}
	const fewestRows = 40 // on fewer, any features would decide the value
	deepLevel := 1
	if s.hasOnlyInts() {
		deepLevel = 2 // a plain search is strong on Ints, so it gets a level more first
	}
	isDeep := level == deepLevel && s.soleInt() == nil
	if (level == 0 || isDeep) && !s.isSolved() && len(s.wide.fitted) >= fewestRows {
		s.study(f, isDeep)
	}
	// The best reductions get the most effort.
	for rank, r := range s.reductions {
		effort := level
		if rank == 0 && level < MostEffort-1 && !s.Brief {
			effort++
		}
		isInner := s.isPart || s.isCase
		if rank == 0 || rank == 1 && !(isInner && s.isSolved()) || level == 0 && !s.isSolved() {
			s.consider(r.solve(s.ctx, min(effort, MostEffort-1), s.bound))
		}
	}
	if level == 1 && !s.isSolved() {
		s.consider(s.learnFolds(level)...)
		s.consider(s.learnMachines()...)
	}
	hasLists := !s.hasOnlyInts()
	if hasLists && catalogSizes[level] > 0 && !s.isSolved() && len(s.wide.fitted) >= fewestRows {
		s.consultCatalog(level)
	}
}

// isSolved reports whether the search has a formula that is not worth much more work.
// Past its first level, a search within another takes any: the whole has yet to be tested, and may need a second try.
func (s *Search) isSolved() bool {
	takesAny := (s.isPart || s.isCase) && s.level > 1
	return s.survivor != nil && (s.survivor.Cost <= readableCost || takesAny)
}

// study evaluates a pool of features, and tries what can be made of it.
func (s *Search) study(f *fit, deep bool) {
	p := f.newPool(deep)
	if len(p.features) == 0 {
		return
	}
	if s.Sort == formula.Int {
		s.consider(f.linearFormulas(p, manyConditions)...)
	} else if !s.hasOnlyInts() { // a plain fit has tested the terms over Ints
		s.consider(loneTests(p)...)
	}
	if s.hasPlain() {
		return
	}
	if deep && s.Sort == formula.Int && s.survivor == nil && s.isOwnProblem() && !s.hasOnlyInts() {
		s.offset = s.findOffset(p)
	}
	if found := s.findReductions(p, deep); found != nil && !s.hasAsGood(found[0]) {
		s.reductions = found
	}
}

// hasAsGood reports whether the best reduction so far is the same as a new one, and has been searched already.
func (s *Search) hasAsGood(r *reduction) bool {
	if s.reductions == nil || s.reductions[0].deciding != r.deciding {
		return false
	}
	for k, t := range r.features[:r.deciding] {
		if s.reductions[0].features[k].String() != t.String() {
			return false
		}
	}
	return true
}

// consider keeps the cheapest of some formulas that is right on every row, and unlikely to be so by chance. Any may
// be nil.
func (s *Search) consider(formulas ...*formula.Term) {
	for _, t := range formulas {
		if t == nil || t.Cost >= mostCost || !isReadable(t) || !s.Fits(t) {
			continue
		}
		if t.Cost < s.bound && s.credible(t, s.wide) {
			s.accept(t)
		} else {
			s.rivals = append(s.rivals, t)
		}
	}
}

func isReadable(t *formula.Term) bool { return len(t.Expression()) <= formula.LongestReadable }
