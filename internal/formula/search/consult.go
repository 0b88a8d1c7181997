package search

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// The catalog is too large to combine its features blindly. Each method here takes about one look at each feature.

// catalogSizes gives how many features are listed at a level of effort.
var catalogSizes = map[int]int{1: 25_000, 2: 100_000}

// consultCatalog lists a catalog, and tries the methods from the quickest until one gives a formula that reads well.
func (s *Search) consultCatalog(level int) {
	const wideLevel, wideTerms = 1, 6000
	distinct := s.Problem
	distinct.Within = s.distinctRows(s.Within)
	f := newFit(s.ctx, &distinct, s.distinctRows(s.wide.fitted), s.wide.hard, wideLevel, s.bound)
	c := f.newCatalog(catalogSizes[level])
	if len(c.features) == 0 {
		return
	}
	methods := []func(){
		func() {
			if s.Sort == formula.Bool {
				s.consider(loneTests(c.pool)...)
				s.consider(f.comparisons(c.pool)...)
				s.consider(f.parities(c.pool)...)
			} else {
				s.consider(f.linearFormulas(c.pool, fewConditions)...)
			}
		},
		func() {
			f.terms, f.bound, f.adopted = wideTerms, s.bound, c.features
			f.run()
			s.consider(f.best)
			s.near = append(s.near, f.near...)
			s.openings = append(s.openings, f.openings...)
		},
		func() { s.reduceByNominees(f, c) },
	}
	for i, method := range methods {
		// An exact method may have written out at length what the next says in a word.
		isPlain := s.survivor != nil && s.survivor.Cost <= plainCost
		if s.ctx.Err() != nil || isPlain || i > 1 && s.isSolved() {
			return
		}
		method()
	}
}

// exactSizes gives how many terms of a problem over Ints are handed to the exact methods, at a level of effort.
var exactSizes = map[int]int{0: 1500, 1: 10_000}

// tryExact does for a condition over a few Ints what a catalog does for lists. It compares two terms, or adds up the
// parities of several, and so reaches twice as far as the enumerator.
func (s *Search) tryExact(level int) {
	const fewestRows = 100
	isSuited := s.Sort == formula.Bool && !s.Linear && s.hasOnlyInts() && len(s.Variables) > 1
	if !isSuited || exactSizes[level] == 0 || s.hasPlain() || len(s.wide.fitted) < fewestRows {
		return
	}
	f := newFit(s.ctx, &s.Problem, s.wide.fitted, s.wide.hard, 0, s.bound)
	sample := f.sample()
	b := newPoolBuilder(sample.rows[:sample.distinct.count()], f.frame(sample.rows), exactSizes[level])
	core, outer := f.intTerms(exactSizes[level])
	b.addAll(f, core)
	b.core = len(b.features)
	b.addAll(f, slices.Concat(f.idioms(), outer))
	for _, t := range slices.Concat(f.comparisons(b.pool), f.parities(b.pool)) {
		if f.confirm(f.whole, t) {
			s.consider(priced(t))
		}
	}
}

// reduceByNominees looks for features that decide the value, among those of the catalog that look likeliest to. The
// catalog has too few rows to settle that, so those get a pool of their own.
func (s *Search) reduceByNominees(f *fit, c *catalog) {
	const effort = 1
	var core []*formula.Term
	for _, feature := range c.features[:c.core] {
		core = append(core, feature.term)
	}
	b := f.newPoolBuilder(true)
	b.addAll(f, core)
	b.core = len(b.features)
	b.addAll(f, newSelector(s.ctx, c.pool).nominees(s.settingsIn(c.pool)))

	found := s.findReductions(b.pool, true)
	if found == nil || s.hasAsGood(found[0]) {
		return
	}
	for _, r := range firstOf(found, 2) {
		if !s.isSolved() {
			s.consider(r.solve(s.ctx, effort, s.bound))
		}
	}
	if s.reductions == nil || found[0].score > s.reductions[0].score {
		s.reductions = found
	}
}

// nominees gives the features that say most about the value: those of the sets that decide it on the pool's rows, and
// those that say most beside each of the first core features.
func (s *selector) nominees(settings []int) (terms []*formula.Term) {
	const (
		besideCore = 8
		perRanking = 24
	)
	s.lenient = true
	var rankings [][]int
	var deciding []int
	for _, d := range s.findDeciders(breadth{alone: 80, inPairs: 22, inTriples: 7}, settings) {
		deciding = append(deciding, d.members...)
	}
	rankings = append(rankings, deciding, s.mostTelling(nil, perRanking))
	if settings != nil {
		rankings = append(rankings, s.mostTelling(settings, perRanking))
	}
	for feature := range min(s.core, besideCore) {
		rankings = append(rankings, s.mostTelling([]int{feature}, perRanking))
	}
	if best := rankings[1]; best != nil {
		rankings = append(rankings, s.mostTelling(best[:1], perRanking))
	}
	// The first of each ranking come first, since only the first features of a pool are tried in pairs.
	for rank := range max(len(deciding), perRanking) {
		for _, ranking := range rankings {
			if rank < len(ranking) {
				terms = append(terms, s.features[ranking[rank]].term)
			}
		}
	}
	return terms
}

// mostTelling gives the features that add most to what some others say about the value, from the best.
func (s *selector) mostTelling(given []int, count int) (features []int) {
	if s.ctx.Err() != nil {
		return nil
	}
	g := s.groupBy(given)
	scores := make([]float64, len(s.features))
	for feature := range s.features {
		gain, _ := s.gainWith(g, feature, false)
		scores[feature] = gain - bitsPerCost*float64(s.features[feature].term.Cost)
		features = append(features, feature)
	}
	slices.SortStableFunc(features, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return firstOf(features, count)
}
