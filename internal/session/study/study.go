package study

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// DefaultBudget is the time that a study plans for.
const DefaultBudget = 10 * time.Second

// defaultPatience lets a hard search take longer than that, unless the user has said how long it may take.
const defaultPatience = 40 * time.Second

// Study is a game and some ranges of its positions.
type Study struct {
	Session *session.Session
	Domain  *session.Domain
	Budget  time.Duration
	// Patience is how long a search for a formula may go on. That is the budget if the user has set one.
	Patience time.Duration

	features      []*feature // the user's own
	alphabetGiven bool       // by the user
	isChosen      bool       // the ranges are Grundy's own
	choice        choice     // what was learned in picking those
}

// New reads the ranges. If there are none and choose is set, it picks its own.
// With at, they fill the parameters of moves even if there is a start. A budget of 0 is the default.
func New(
	ctx context.Context, s *session.Session, spec input.Ranges, at, choose bool, budget time.Duration,
) (_ *Study, err error) {
	began := time.Now()
	alphabetGiven := spec.Alphabet != "" || !lacksRanges(spec)
	isChosen := choose && lacksRanges(spec) && !s.IsGraphFile() // the ranges of a graph are its nodes
	chosen := choice{ranges: spec}
	if isChosen {
		chosen, err = chooseRangesWithin(ctx, cmp.Or(budget, DefaultBudget), s, spec, at)
		if err != nil {
			return nil, err
		}
	}
	domain, err := domainWithin(ctx, cmp.Or(budget, DefaultBudget), s, chosen.ranges, at)
	if err != nil {
		return nil, err
	}
	if domain.IsSum() {
		return nil, diag.Inputf("these ranges are a sum, whose parts have the same names").
			Fixf("give one part: a sum's Grundy value is the xor of its parts'")
	}
	patience := cmp.Or(budget, defaultPatience)
	if deadline, limited := ctx.Deadline(); limited && ctx.Err() == nil {
		patience = min(patience, time.Until(deadline)*3/4) // the rest is for confirming what was found
	}
	budget = min(cmp.Or(budget, DefaultBudget), patience)
	patience = max(patience-time.Since(began), patience/2) // choosing the ranges counts too
	st := &Study{Session: s, Domain: domain, Budget: budget, Patience: patience, alphabetGiven: alphabetGiven}
	st.isChosen = isChosen && len(domain.Axes) > domain.Sweeps
	st.choice = chosen
	return st, nil
}

// leastSetUpTime lets even a tiny budget get its ranges.
const leastSetUpTime = time.Second / 2

// domainWithin reads ranges within a budget. That runs the rules if it is not plain which parameter is the list.
func domainWithin(
	ctx context.Context, budget time.Duration, s *session.Session, spec input.Ranges, at bool,
) (*session.Domain, error) {
	limited, cancel := context.WithTimeout(ctx, max(budget, leastSetUpTime))
	defer cancel()
	domain, err := s.Domain(limited, spec, at)
	if err != nil && ctx.Err() == nil && limited.Err() != nil {
		return nil, diag.Limitf("the time ran out while the ranges were read").
			Fixf("name each list, as in %v a=1..4, or allow more with %v", diag.Option("len"), diag.Option("budget"))
	}
	s.Rules.Module().SetContext(ctx)
	return domain, err
}

func lacksRanges(spec input.Ranges) bool {
	givesStrings := spec.Alphabet != "" && len(spec.Lengths) > 0
	return len(spec.Words) == 0 && spec.Over == "" && !givesStrings
}

// isListed reports whether an expression lists the positions. They then have no axes to walk along.
func (st *Study) isListed() bool { return st.Domain.Ranges().Over != "" }

// names lists what an expression sees: the entry's parameters, and then the swept settings.
func (st *Study) names() (names []string) {
	for _, parameter := range st.Domain.Entry().Parameters {
		names = append(names, parameter.Name)
	}
	for _, setting := range st.Domain.Axes[:st.Domain.Sweeps] {
		name := setting.Name
		if slices.Contains(names, name) {
			name += "_setting"
		}
		names = append(names, name)
	}
	return names
}

// values gives a value for each of the names.
func (st *Study) values(row *session.Row) []eval.Value {
	return slices.Concat(st.Domain.Entry().Grouped(row.Arguments), row.Point[:st.Domain.Sweeps])
}

func isSequence(v eval.Value) bool { return v.Kind() == eval.KindTuple || v.Kind() == eval.KindList }
