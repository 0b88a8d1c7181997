package session

import (
	"context"
	"math"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Answerer is one way to answer, such as a saved table, a theory or a search.
//
// To add one, write a type with these methods in a file of its own, and add a line to newAnswerers.
// One that lives in a later layer is handed in through Options.Answerers instead.
type Answerer interface {
	// Cost says how large a search of a state must be, in moves, for this to be the better way.
	// It may be Always or Never. Only a built-in theory can tell how large a search is, so in any other game a
	// finite cost acts as Always. It is asked of every state, so it must be quick.
	Cost(state rules.State, query Query) float64
	// Values gives a finding for each state. The zero Finding leaves that state to the next answerer.
	// So must any value that lacks the measure in Session.Wanted.
	Values(ctx context.Context, states []rules.State) ([]Finding, error)
	// Weigh fills in the moves of an answer whose finding came from this answerer.
	// One that can give the value of every successor leaves this to Session.weighEveryMove.
	Weigh(ctx context.Context, answer *Answer, query Query) error
}

// The costs of an answerer that is always to be tried, and of one that does not apply.
var (
	Always = math.Inf(-1)
	Never  = math.Inf(1)
)

// newAnswerers lists the ways to answer, in the order in which they are tried. The full search settles all that is
// left.
func (s *Session) newAnswerers(more []func(*Session) Answerer) []Answerer {
	answerers := []Answerer{
		byTable{s},
		byTheory{s},
		byQuotient{s},
		byParts{s},
		byPeriod{Session: s},
	}
	for _, newAnswerer := range more {
		answerers = append(answerers, newAnswerer(s))
	}
	answerers = append(answerers, byPeriod{Session: s, isLastResort: true})
	return append(answerers, bySuddenDeath{s}, byPruning{s}, bySmith{s}, bySearch{s})
}

// Finding is the value of a position, and how it is known.
type Finding struct {
	game.Value
	Method    string // for people; "" if nothing was found
	Positions int64  // that a search has solved so far

	// ByTheory says that a theorem gave the value.
	ByTheory bool
	// Reasons, unless it is nil, says that a proof gave the value. It has the formula and the argument, as paragraphs.
	Reasons []string
	// MayStall says that the best move keeps the outcome, but may not bring a win any nearer.
	MayStall bool
	// WasDraw says that best play gives a draw, which the rules count as the outcome.
	WasDraw bool
	// KnowsSuccessors says that Weigh gives the whole value of each position that a move leads to,
	// and can weigh that position in turn.
	KnowsSuccessors bool
	// BestMove, unless it is nil, was found along with the value.
	BestMove *rules.Move

	by Answerer
}

// find asks the answerers in turn about the states that are still unsettled. All the states have one setup.
func (s *Session) find(ctx context.Context, states []rules.State, query Query) ([]Finding, error) {
	if err := s.Rules.NeedsTurn(); err != nil {
		return nil, err
	}
	findings := make([]Finding, len(states))
	for _, answerer := range s.answerersFor(query) {
		var asked []rules.State
		var indices []int
		for i, state := range states {
			if findings[i].by == nil && s.isWorthTrying(answerer, state, query) {
				asked = append(asked, state)
				indices = append(indices, i)
			}
		}
		if len(asked) == 0 {
			continue
		}
		s.beforeAsking(ctx, answerer, asked)
		found, err := answerer.Values(ctx, asked)
		if err != nil {
			found, answerer, err = s.afterLimit(ctx, asked, err)
		}
		if err != nil {
			return nil, err
		}
		for k, finding := range found {
			if finding.Method != "" {
				finding.by = answerer
				findings[indices[k]] = finding
			}
		}
	}
	return findings, nil
}

// isWorthTrying prefers a search that is known to be cheap, since a search also finds the remoteness.
func (s *Session) isWorthTrying(answerer Answerer, state rules.State, query Query) bool {
	cost := answerer.Cost(state, query)
	if cost == Always || cost == Never {
		return cost == Always
	}
	work, known := s.searchWork(state)
	return !known || work > cost
}

// findEach is Answerer.Values for a way that gains nothing from taking states together.
func findEach(
	ctx context.Context, states []rules.State, find func(context.Context, rules.State) (Finding, error),
) ([]Finding, error) {
	findings := make([]Finding, len(states))
	for i, state := range states {
		finding, err := find(ctx, state)
		if err != nil {
			return nil, err
		}
		findings[i] = finding
	}
	return findings, nil
}
