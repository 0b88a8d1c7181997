package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// How long formulas are, to a reader.
const (
	tinyCost     = 3  // about that of n % 3
	shortCost    = 9  // about that of two tests of one list
	plainCost    = 12 // about that of a formula that is taken in at a glance
	readableCost = 20 // about that of a formula that fills a line
	mostCost     = 64 // a formula that costs this much is not worth reading
)

// Find searches for the cheapest formula that fits. When the context ends it gives what it has.
func Find(ctx context.Context, p Problem) Finding {
	s := New(p)
	s.deepenTo(ctx, MostEffort)
	return s.Finding()
}

// Search is the work on one problem. It goes on level by level, so that a caller can share its time among several.
type Search struct {
	Problem
	reasoning
	ctx    context.Context // of the present call of Deepen
	level  int             // the next
	larger []Row           // Beyond and HeldOut
	narrow *split          // fits on Within alone
	wide   *split          // fits on Beyond too

	survivor   *formula.Term   // the cheapest formula so far that was right on rows that it had not seen
	rivals     []*formula.Term // others that are right on every row
	fallback   *formula.Term   // the cheapest that is right on Within, but wrong on a larger row
	guess      *formula.Term   // the cheapest that is right on every row, but may be so by chance
	near       []*formula.Term // conditions that nearly fit
	openings   []opening       // the first cases that the fits have proposed
	rests      []*rest         // the searches on what those leave
	bound      int             // the survivor's cost, or mostCost
	listedCost int             // the cost up to which the last fit listed every term
}

// split divides the rows into those that a formula is fitted on, and those that it must then survive.
type split struct {
	fitted, unseen []Row
	hard           []Row // those that earlier guesses failed on, which the next sample will hold
	widenings      int   // how often unseen rows may still be moved to the fitted ones
}

// clone gives a split that can grow on its own.
func (s *split) clone() *split {
	copied := *s
	copied.hard = slices.Clone(s.hard)
	return &copied
}

// New prepares a search.
func New(p Problem) *Search {
	const mostWidenings = 4
	p.orderless = make([]bool, len(p.Variables))
	if !p.Linear {
		p.orderless = p.findOrderless(p.allRows())
	}
	larger := slices.Concat(p.Beyond, p.HeldOut)
	return &Search{
		Problem: p,
		larger:  larger,
		narrow:  &split{fitted: p.Within, unseen: larger},
		wide:    &split{fitted: slices.Concat(p.Within, p.Beyond), unseen: p.HeldOut, widenings: mostWidenings},
		bound:   mostCost,
	}
}

// deepenTo goes on up to some level of effort.
func (s *Search) deepenTo(ctx context.Context, level int) {
	for s.level <= level && !s.Done() && s.bound > 0 && ctx.Err() == nil {
		s.Deepen(ctx)
	}
}

// Level gives the level of effort that Deepen would try next.
func (s *Search) Level() int { return s.level }

// Done reports whether the search has a formula that is short enough, or has used up its effort.
// A guess ends it too: its rows are too few to make any longer formula credible.
func (s *Search) Done() bool {
	return s.level > s.Effort || s.level > 0 && s.satisfied(s.level-1) || s.hasGuess()
}

// HasFormula reports whether the search has a formula that is right on every row.
func (s *Search) HasFormula() bool { return s.survivor != nil || s.hasGuess() }

func (s *Search) hasGuess() bool {
	return s.isOwnProblem() && s.guess != nil && s.guess.Cost <= guessCost
}

// isOwnProblem reports whether the search is for a formula that a person will read as it is.
func (s *Search) isOwnProblem() bool { return !s.reduced && !s.isPart && !s.isCase && !s.Linear }

// Deepen tries the next level of effort. At the lowest level a plain fit is quicker than reasoning, and comes first.
func (s *Search) Deepen(ctx context.Context) {
	s.ctx = ctx
	level := s.level
	s.level++
	switch {
	case level == 0 && ctx.Err() != nil:
		s.consider(s.Hint)
	case level == 0:
		if !s.Linear {
			s.consider(s.balances()...)
		}
		s.tryLevel(level)
		if !s.hasPlain() && !s.reduced {
			s.tryExact(level)
		}
		if !s.hasPlain() {
			s.reason(level)
		}
		s.searchRests(level)
	case s.Linear || s.reduced || s.isSolved():
		s.tryLevel(level)
		s.tryExact(level)
		s.searchRests(level)
	default:
		s.fitBesideReasoning(level)
		s.divideBesideOthers(level)
	}
	if s.Done() {
		s.polish()
	}
	// A plain formula that holds within the ranges is worth showing, so the slowest level is spared.
	if s.fallback != nil && s.fallback.Cost <= plainCost {
		s.Effort = min(s.Effort, MostEffort-1)
	}
}

// hasPlain reports whether the search has a formula that no other would improve on by much.
func (s *Search) hasPlain() bool { return s.survivor != nil && s.survivor.Cost <= shortCost }

// Finding gives the result so far.
func (s *Search) Finding() Finding {
	switch {
	case s.survivor != nil:
		return Finding{Formula: s.survivor, Rivals: s.rivals, Guess: s.RestsOnFew(s.survivor)}
	case s.hasGuess():
		return Finding{Formula: s.guess, Guess: true}
	case s.fallback != nil:
		failures := s.wrongRows(s.fallback, s.larger, 1)
		return Finding{Formula: s.fallback, Failure: &failures[0]}
	}
	return Finding{Near: s.misses()}
}

// IsSum reports whether the value was found to be a sum over parts, whether or not those have a formula.
func (s *Search) IsSum() bool { return s.sums != nil }

// accept takes a formula as the survivor.
func (s *Search) accept(t *formula.Term) {
	if s.survivor != nil {
		s.rivals = append(s.rivals, s.survivor)
	}
	s.survivor = t
	s.bound = t.Cost
}

// tryLevel fits at one level of effort.
//
// The lowest level starts with the narrow split, which is cheaper and leaves the most rows for the test. The others
// start with the wide one, and turn to the narrow one only so as to have at least a fallback to show.
func (s *Search) tryLevel(level int) {
	splitsDiffer := len(s.larger) > 0
	if level == 0 {
		s.trySplit(s.narrow, level)
		if splitsDiffer && s.survivor == nil {
			s.trySplit(s.wide, level)
		}
		return
	}
	s.trySplit(s.wide, level)
	nothingToShow := s.survivor == nil && s.fallback == nil
	if splitsDiffer && nothingToShow && level < s.Effort && !s.isCase {
		s.trySplit(s.narrow, level)
	}
}

// satisfied reports whether the search may end after some level. A survivor of the lowest level that is much longer
// than the terms that were listed may have a shorter form just out of reach, so one more level is tried then.
func (s *Search) satisfied(level int) bool {
	const slack = 3
	isSum := s.sums != nil && s.isSolved() // and that is the form in which a person would want it
	return s.survivor != nil && (level > 0 || isSum || s.survivor.Cost <= s.listedCost+slack)
}

// trySplit fits again and again, for as long as the failures of one fit give the next one new rows to learn from.
func (s *Search) trySplit(rows *split, level int) {
	rounds := efforts[level].rounds
	for rounds > 0 && s.ctx.Err() == nil {
		f := newFit(s.ctx, &s.Problem, rows.fitted, rows.hard, level, s.bound)
		f.run()
		s.listedCost = f.listedCost
		s.near = append(s.near, f.near...)
		s.openings = append(s.openings, f.openings...)
		rows.hard = append(rows.hard, f.hard...)
		if f.best == nil {
			if !f.misled {
				return
			}
			rounds--
			continue
		}

		wrong := s.wrongRows(f.best, rows.unseen, 1)
		if wrong == nil {
			if s.credible(f.best, rows) {
				s.accept(f.best)
			} else if s.guess == nil && len(s.allRows()) >= fewestGuessedRows {
				s.guess = f.best
			}
			return
		}
		cheapest := s.fallback == nil || f.best.Cost < s.fallback.Cost
		if cheapest && s.striking(f.best) {
			s.fallback = f.best
		}
		if !rows.widen(wrong[0], len(s.HeldOut)) {
			return
		}
	}
}

// widen moves unseen rows to the fitted ones: all up to one on which a formula failed, and a quarter of the rest. It
// refuses if that would leave too few to test the next formula on, out of the heldOut rows that there were at first.
func (s *split) widen(failure Row, heldOut int) bool {
	at := indexOfRow(s.unseen, failure)
	moved := at + 1 + (len(s.unseen)-at)/4
	fewestUnseen := max(heldOut/8, 2)
	if s.widenings == 0 || len(s.unseen)-moved < fewestUnseen {
		return false
	}
	s.fitted = slices.Concat(s.fitted, s.unseen[:moved])
	s.unseen = s.unseen[moved:]
	s.hard = append(s.hard, failure)
	s.widenings--
	return true
}

// misses gives the best few of the conditions that nearly fit. No two of them have the same exceptions.
func (s *Search) misses() (misses []Miss) {
	const mostMisses = 3
	trueCount := 0
	for _, row := range s.Within {
		trueCount += int(row.Value)
	}
	// A constant is wrong only on the rows of the rarer value. A near miss has to do three times as well.
	mostWrong := min(trueCount, len(s.Within)-trueCount) / 3
	for _, t := range s.near {
		wrong := s.wrongRows(t, s.Within, mostWrong+1)
		sameExceptions := func(m Miss) bool {
			return slices.EqualFunc(m.Exceptions, wrong, func(a, b Row) bool { return a.ID == b.ID })
		}
		if len(wrong) > 0 && len(wrong) <= mostWrong && !slices.ContainsFunc(misses, sameExceptions) {
			misses = append(misses, Miss{Formula: t, Exceptions: wrong})
		}
	}
	length := func(m Miss) int { return m.Formula.Cost + len(m.Exceptions) }
	slices.SortStableFunc(misses, func(a, b Miss) int { return cmp.Compare(length(a), length(b)) })
	return firstOf(misses, mostMisses)
}
