package study

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// Report is the formulas of a game.
type Report struct {
	Formulas []*Formula
	Sampled  bool          // some positions of the ranges were left out
	Names    []string      // of the axes
	Rows     []session.Row // those within the ranges, from the smallest

	Chosen []input.Axis // the ranges, if Grundy has picked them
	// Faults counts the positions of those that were left out since the rules fail on them.
	Faults     int
	FirstFault error
}

// Formula is what was found about one subject.
type Formula struct {
	Subject Subject
	Status  string // session.Proved, session.Checked, session.Guessed or session.NotFound
	formula.Function
	Scope string // the positions that the status is about, as a Python condition

	Checked  int             // how many positions within the ranges it was run on
	Larger   int             // how many beyond them, if it fails on none
	NoLonger bool            // none of those has a longer list, though lengths vary
	Failure  *Counterexample // beyond the ranges
	Below    *Counterexample // with a number that is lower than the chosen ranges have
	Plainer  *formula.Term   // one that is enough where all numbers are positive, or nil

	Near    []Miss         // if no formula was found
	Lessons search.Lessons // likewise
	Proof   *Proof
	// Readable is a formula that agrees with a proved automaton wherever it was tried, but is not proved. It may be nil.
	Readable *formula.Term
	// ReadableFails says that Readable agrees with it only within the ranges.
	ReadableFails bool
	Obstacle      error // what kept a proof out of reach

	failsAtUsualZero bool // Below has a zero, and the game is one in which those are usual
}

// IsAutomaton reports whether the function runs an automaton, in place of a formula.
func (f *Formula) IsAutomaton() bool { return f.Proof != nil && f.Proof.States > 0 }

// Miss is a formula that nearly fits.
type Miss struct {
	Formula    string
	Exceptions []session.Row
}

// mostFitted is the most positions of the ranges that a search takes.
const mostFitted = 60_000

// Pattern finds a formula for one measure, or with "" for the outcome and whatever else comes easily.
func (st *Study) Pattern(ctx context.Context, of game.Measure) (*Report, error) {
	end := time.Now().Add(st.Patience)
	s, report, err := st.searchRanges(ctx, of, nil)
	if err != nil || !st.isChosen || st.Domain.Sweeps > 0 {
		return report, err
	}
	report = s.coverLowerNumbers(ctx, of, report, end)
	return report, ctx.Err()
}

// searchRanges is Pattern for the study's ranges as they are. earlier is a search on higher numbers, or nil.
func (st *Study) searchRanges(
	ctx context.Context, of game.Measure, earlier *formulaSearch,
) (*formulaSearch, *Report, error) {
	// The search ends a little early, so that what it has found can still be attacked, or its lessons drawn.
	// That is confirmed and reported even once the time is up.
	budgeted, cancel := context.WithTimeout(ctx, st.Patience)
	defer cancel()
	searching, cancel := context.WithTimeout(ctx, st.Patience-st.Budget/6)
	defer cancel()
	s, report, err := st.newFormulaSearch(ctx, budgeted)
	if err != nil {
		return nil, nil, err
	}
	s.earlier = earlier
	g, err := s.goalOf(of)
	if err != nil {
		return nil, nil, err
	}
	planned, cancel := context.WithDeadline(budgeted, s.plannedEnd)
	defer cancel()
	s.proofs = st.newProofs(planned, &s.table.records[0].Row)
	s.proveQuickly(planned, g)
	s.findUnproved(searching, budgeted, g)
	s.proveLate(ctx, budgeted, g.subjects)

	for _, subject := range g.reported() {
		f, err := s.conclude(ctx, subject)
		if err != nil {
			return nil, nil, err
		}
		s.proveWithinOrders(ctx, f)
		if p := s.pursuits[subject]; f.Status == session.NotFound && p != nil && p.Search != nil {
			lessons := p.Lessons(budgeted)
			f.Lessons.Facts, f.Lessons.Reduced = append(f.Lessons.Facts, lessons.Facts...), lessons.Reduced
		}
		report.Formulas = append(report.Formulas, f)
	}
	return s, report, nil
}

// newFormulaSearch solves the ranges. It also gives their report, which has no formulas yet.
func (st *Study) newFormulaSearch(ctx, budgeted context.Context) (*formulaSearch, *Report, error) {
	plannedEnd := time.Now().Add(st.Budget)
	report := &Report{}
	within, err := st.solveForReport(ctx, report)
	if err != nil {
		return nil, nil, err
	}
	table, err := st.newTable(budgeted, within)
	if err != nil {
		return nil, nil, overBudget(ctx, budgeted, err)
	}
	s := &formulaSearch{
		Study:      st,
		table:      table,
		plannedEnd: plannedEnd,
		pursuits:   map[Subject]*pursuit{},
		explorer:   st.newExplorer(within),
		found:      map[Subject]search.Finding{},
		refuted:    map[Subject]refutedFormula{},
		foundAt:    map[*formula.Term]int{},
		audited:    map[*formula.Term]int{},
		withstood:  map[*formula.Term]bool{},
	}
	if report.Sampled && !st.isListed() {
		s.explorer.solved = st.solvedBox(within)
		for _, r := range within {
			s.explorer.seen[keyOf(r.Point)] = true
		}
	}
	s.explorer.isSampled = report.Sampled
	s.explorer.solved = s.explorer.solved.withLetters(st.choice.moreLetters)
	return s, report, nil
}

// overBudget words the error of a user's feature that has used up the budget. It leaves any other as it is.
func overBudget(ctx, budgeted context.Context, err error) error {
	if ctx.Err() != nil || budgeted.Err() == nil {
		return err
	}
	return diag.Limitf("the time ran out while %v was worked out for each position", usingOption).
		Fixf("make it quicker, or allow more with %v", diag.Option("budget"))
}

// solveForReport solves the ranges, and says in a report what they hold.
//
// Ranges that Grundy has picked may have positions that the rules were not written for, such as an index past the end
// of a list. Those are left out, unless they are nearly all.
func (st *Study) solveForReport(ctx context.Context, report *Report) (within []record, err error) {
	const mostFaultsPerPosition = 20
	plan := survey{budget: st.Budget * 3 / 10, most: mostFitted}
	if st.isChosen {
		report.Chosen = st.Domain.Axes[st.Domain.Sweeps:]
		plan.onFault = func(fault error) {
			report.Faults++
			report.FirstFault = cmp.Or(report.FirstFault, fault)
		}
	}
	within, report.Sampled, err = st.solveSurvey(ctx, plan)
	if report.Faults > mostFaultsPerPosition*len(within) {
		return nil, report.FirstFault
	}
	report.Rows = rowsOf(within)
	for _, axis := range st.Domain.Axes {
		report.Names = append(report.Names, axis.Name)
	}
	return within, err
}

// formulaSearch is the work on one game's formulas.
type formulaSearch struct {
	*Study
	earlier  *formulaSearch // on ranges that start higher, or nil
	table    *table
	explorer *explorer
	proofs   *proofs
	// plannedEnd is when the budget is spent. Only the search for what was asked for, and is still open, goes on then.
	plannedEnd time.Time

	pursuits        map[Subject]*pursuit
	found           map[Subject]search.Finding // the best so far
	refuted         map[Subject]refutedFormula // the last that a proof found to fail
	readable        *formula.Term              // for the losing positions, beside their automaton
	readableFails   bool                       // beyond the ranges
	audited         map[*formula.Term]int      // at how many large positions the rules have borne each formula out
	withstood       map[*formula.Term]bool     // whether the attack on each formula has had the time to end
	foundAt         map[*formula.Term]int      // how many records the table had when the attack on each formula began
	extraLooks      int                        // how often thin evidence has sent the explorer out again
	lookedFarOut    bool                       // solveFarOut has had its turn
	exploredFurther bool                       // a long formula has had its second look beyond the ranges
}

// refutedFormula is a formula that fits the table, and a position where it fails.
type refutedFormula struct {
	term *formula.Term
	at   *Counterexample
}

// goal is what a search is for.
type goal struct {
	subjects []Subject // those that were asked for: one number, or Losing and perhaps Drawn
	// extra is the number that the positions have besides their outcome, or "". It gets less effort.
	// Its formula may give the outcome's, so it is looked for even if it is not to be reported.
	extra       Subject
	reportExtra bool
}

func (g goal) reported() []Subject {
	if g.reportExtra {
		return append(slices.Clone(g.subjects), g.extra)
	}
	return g.subjects
}

// goalOf reads the measure that Pattern was given.
func (s *formulaSearch) goalOf(of game.Measure) (goal, error) {
	if of != "" && of != game.OutcomeMeasure {
		if s.table.problem(Subject(of)) == nil {
			return goal{}, diag.Inputf("some of these positions have no %s that fits in 56 bits", of.Noun()).
				Fixf("drop %v; a position that can recur, or give an extra turn, has no Grundy value",
					diag.Option("of"))
		}
		return goal{subjects: []Subject{Subject(of)}}, nil
	}
	g := goal{subjects: []Subject{Losing}}
	if hasDraw(s.table.records) {
		g.subjects = append(g.subjects, Drawn)
	}
	finest := s.table.records[0].Finest()
	if finest != game.OutcomeMeasure && s.table.problem(Subject(finest)) != nil {
		g.extra = Subject(finest)
		g.reportExtra = of == ""
	}
	return g, nil
}

// explore adds to the table the larger positions that can be solved in some time.
func (s *formulaSearch) explore(ctx context.Context, budget time.Duration) {
	s.table.add(s.explorer.explore(ctx, budget))
}

// exploreEnough explores, and does so again for twice as long if that has given few positions and there is time to
// spare. Slow rules, or a busy machine, would otherwise leave a search with little to learn from.
func (s *formulaSearch) exploreEnough(ctx context.Context, budget time.Duration) {
	const enough = 2000
	nearer, farthest := s.explorer.explore(ctx, budget)
	if len(nearer)+len(farthest) < enough && s.Patience > s.Budget {
		moreNearer, moreFarthest := s.explorer.explore(ctx, 2*budget)
		nearer, farthest = append(nearer, moreNearer...), append(farthest, moreFarthest...)
	}
	s.table.add(nearer, farthest)
}

// survives reports whether a formula was found, and no larger position has refuted it.
func survives(found search.Finding) bool { return found.Formula != nil && found.Failure == nil }

// hint gives the condition for a subject that follows from a number's formula, or nil if that has none.
// A position is lost if its Grundy value is 0 or its score is negative, and drawn if its score is 0.
func (s *formulaSearch) hint(subject, number Subject) *formula.Term {
	found := s.found[number]
	switch {
	case !survives(found):
		return nil
	case subject == Losing && number == Score:
		return formula.Compare(formula.AtMost, found.Formula, -1)
	}
	return formula.Compare(formula.Equal, found.Formula, 0)
}
