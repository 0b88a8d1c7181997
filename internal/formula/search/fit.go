package search

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// effort limits the fits of one level.
type effort struct {
	terms  int // how many terms are listed
	work   int // how much work is left for joining them, where a quick look at one atom counts 1
	cases  int // how many of the cheapest atoms are tried as the condition of a case
	rounds int // how many fits are run, each on a sample that holds the failures of the last
}

// MostEffort is the highest level of effort.
const MostEffort = 3

var efforts = [MostEffort + 1]effort{
	{terms: 3_000, work: 6e6, cases: 40, rounds: 4},
	{terms: 40_000, work: 8e7, cases: 200, rounds: 3},
	{terms: 220_000, work: 4e8, cases: 500, rounds: 2},
	{terms: 700_000, work: 6e8, cases: 900, rounds: 1},
}

// What each task takes from effort.work.
const (
	workPerGlance     = 1    // to see whether an atom is right
	workPerCover      = 2    // to see whether an atom covers some rows
	workPerRanking    = 4    // to rank an atom or a candidate
	workPerModulus    = 10   // to see whether a remainder decides the values of the sample
	workPerPageAtCost = 400  // to evaluate a term on a page, for each unit of its cost
	workPerTablePage  = 5000 // to enter a page in a table
)

// fit is one search for the cheapest formula that is right on some rows.
type fit struct {
	*Problem
	effort
	ctx        context.Context
	level      int // of effort
	rows       []Row
	pages      []page      // the first is the sample
	whole      *region     // all rows
	enumerator *enumerator // nil while the fit looks for structure
	adopted    []pooled    // features on the sample that are used as they are, after the terms that are listed

	best       *formula.Term
	bound      int             // the cost of best, or at first the caller's bound
	listedCost int             // the cost up to which every term was listed
	hard       []Row           // rows that the sample should have had
	misled     bool            // a whole formula fitted the sample but not the hard rows, so a new sample may help
	near       []*formula.Term // conditions that nearly fit
	openings   []opening       // the likeliest first cases
}

// solver finds formulas by cases, from the terms that a fit has listed. logic and numeric are the two.
type solver interface {
	// solve finds a formula that is right on a region, as far as the pages show, or gives nil. The formula has at most
	// depth cases before its last.
	solve(r *region, bound, depth int) *formula.Term
}

// newFit prepares a fit on some rows. Its sample will hold the hard ones.
func newFit(ctx context.Context, p *Problem, rows, hard []Row, level, bound int) *fit {
	pages := p.paginate(rows, hard)
	return &fit{
		Problem: p,
		effort:  efforts[level],
		ctx:     ctx,
		level:   level,
		rows:    rows,
		pages:   pages,
		whole:   &region{sample: pages[0].distinct},
		bound:   bound,
	}
}

// run searches, and leaves its result in f.best.
func (f *fit) run() {
	largest := f.rows[len(f.rows)-1]
	f.offer(f.Hint)
	f.offer(f.constant(largest.Value))
	f.trySequence()
	views := f.views()
	if f.Sort == formula.Int && (f.Linear || f.level == 0) { // past that, reasoning has taken sums over
		f.trySum(views)
	}

	f.enumerator = newEnumerator(f.sample().Frame, f.features(views), f.Constants)
	f.enumerator.linear = f.Linear
	f.enumerator.meanings = f.meanings
	f.enumerator.plain = f.reduced && hasOnlySmallNumbers(f.rows)
	if f.Sort == formula.Bool {
		f.deepen(newLogic(f))
	} else {
		f.deepen(newNumeric(f))
	}
}

// listTerms visits the terms that the enumerator lists, and then the adopted features.
func (f *fit) listTerms(visit func(e *entry, values []int64)) {
	const featuresPerPoll = 1024
	f.listedCost = f.enumerator.list(f.ctx, f.terms, f.bound-1, visit)
	for i, feature := range f.adopted {
		if i%featuresPerPoll == 0 && f.ctx.Err() != nil {
			return
		}
		if feature.term.Cost < f.bound {
			f.enumerator.adopt(feature)
		}
	}
}

// hasOnlySmallNumbers reports whether rows are like counts of items. On so few values, some root or digit sum would
// fit by chance.
func hasOnlySmallNumbers(rows []Row) bool {
	const small = 24
	return !slices.ContainsFunc(rows, func(row Row) bool { return slices.Max(slices.Concat(row.Cells...)) > small })
}

// deepen asks a solver for formulas of ever more cases.
func (f *fit) deepen(s solver) {
	const (
		mostDepth     = 4
		exceptionCost = 3 // the least that it takes to mend a formula for the smallest numbers
	)
	for depth := 0; depth <= min(f.level+2, mostDepth) && !f.spent(); depth++ {
		f.offer(s.solve(f.whole, f.bound, depth))
		for _, r := range f.pastTheSmallest() {
			f.offer(s.solve(r, f.bound-exceptionCost, depth))
		}
		for _, r := range f.pastTheSmallestParts() {
			f.offer(f.withSmallParts(s.solve(r, f.bound-exceptionCost, depth)))
		}
	}
}

func (f *fit) sample() *page { return &f.pages[0] }

// spent reports whether the fit has run out of work or of time.
func (f *fit) spent() bool { return f.work < 0 || f.ctx.Err() != nil }

// offer keeps a formula if it is the cheapest so far and right on every row. A formula that is wrong on a few rows may
// be kept with those as exceptions. The formula may be nil.
func (f *fit) offer(t *formula.Term) {
	if t != f.Hint { // that was priced when it was found
		t = priced(t)
	}
	if t == nil || t.Cost >= f.bound {
		return
	}
	if f.Linear && !t.IsLinear() {
		return
	}
	if wrong := f.wrongRows(t, f.rows, mostExceptions+1); len(wrong) > 0 {
		f.learnFromOffer(wrong)
		t = f.withExceptions(t, wrong)
	}
	if t != nil && t.Cost < f.bound && isReadable(t) {
		f.best = t
		f.bound = t.Cost
	}
}

// learnFromOffer notes as hard the first few rows on which an offered formula failed, unless the sample has them.
func (f *fit) learnFromOffer(wrong []Row) {
	const (
		mostHard     = 24
		mostPerOffer = 4
	)
	guessedFromSample := f.enumerator != nil
	if !guessedFromSample || len(f.hard) >= mostHard {
		return
	}
	wrong = firstOf(wrong, mostPerOffer)
	isSampled := func(row Row) bool { return indexOfRow(f.sample().rows, row) >= 0 }
	unsampled := slices.DeleteFunc(slices.Clone(wrong), isSampled)
	f.hard = append(f.hard, unsampled...)
	if len(unsampled) == len(wrong) {
		f.misled = true
	}
}

// confirm tests a term that is right on a region's sample against the region's rows on the other pages.
func (f *fit) confirm(r *region, t *formula.Term) bool {
	for p := 1; p < len(f.pages); p++ {
		page := &f.pages[p]
		rows := r.onPage(f.pages, p)
		if rows.empty() {
			continue
		}
		got := page.Ints(t)
		f.work -= workPerPageAtCost * max(t.Cost, 2)
		if got == nil {
			return false
		}
		wrong := rows.without(agreeing(got, page.values))
		if !wrong.empty() {
			f.learnFromGuess(r, page.rows[wrong.first()])
			return false
		}
	}
	return true
}

// learnFromGuess notes as hard a row that refuted a guess, if that was right on a large region of the sample.
//
// Only one term is kept of those that the sample cannot tell apart. So the wrong guess may stand in the place of a
// right one, and a sample with this row in it would keep both.
func (f *fit) learnFromGuess(r *region, refuting Row) {
	const (
		mostHard    = 16
		largeRegion = pageRows / 3
	)
	if r.sample.count() <= largeRegion || len(f.hard) >= mostHard || indexOfRow(f.hard, refuting) >= 0 {
		return
	}
	f.hard = append(f.hard, refuting)
	if r == f.whole {
		f.misled = true
	}
}

// mostTries is how many guesses may fail on the other pages before the search for one term for a region gives up.
// On a small sample many terms are right by chance, and confirming them all would take too long.
func mostTries(r *region) int { return 4 + r.sample.count()/4 }
