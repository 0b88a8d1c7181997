package far

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// atMoves says that positions fill the parameters of moves. A law is about those, whatever start made of its inputs.
const atMoves = true

// answerer is a session.Answerer and a session.Prover.
type answerer struct {
	*session.Session
	*knowledge
	isQuick bool // the present query allows a pruned search, which may finish where a full one would not
}

// knowledge is what has been found out about one set of rules. A table that sweeps a setting goes through several.
type knowledge struct {
	rules    *rules.File
	laws     []*law
	attempts map[string]*attempt // by the key of the family
	readers  map[string]*reader  // by the form of the position; nil where the rules cannot be read
	unproved *unproved           // the state that the last call of Values had to give up on, or nil
	warned   bool
	// listsSlowly says that the rules took too long to list a few moves, as they do if they try each of 10^18.
	listsSlowly bool
}

// New makes the answerer of a session, for session.Options.Answerers.
func New(s *session.Session) session.Answerer { return &answerer{Session: s} }

// follow starts afresh if the session has gone on to other rules.
func (a *answerer) follow() {
	if a.knowledge == nil || !a.HasRulesOf(a.rules) {
		a.knowledge = &knowledge{rules: a.Rules, attempts: map[string]*attempt{}, readers: map[string]*reader{}}
	}
}

func (a *answerer) Cost(state rules.State, query session.Query) float64 {
	if a.IsNear(state) || !a.mayGiveWanted() {
		return session.Never
	}
	a.isQuick = query.Quick
	return session.Always
}

// mayGiveWanted reports whether a law can have the measure that is wanted. None has the remoteness.
func (a *answerer) mayGiveWanted() bool { return a.Wanted != game.RemotenessMeasure }

// Values goes from the largest state down, since a law that covers that most often covers them all.
func (a *answerer) Values(ctx context.Context, states []rules.State) ([]session.Finding, error) {
	a.follow()
	a.unproved = nil
	findings := make([]session.Finding, len(states))
	if a.Proofs == session.ProofsInPlay { // nobody should wait for a search where a law is at hand
		if err := a.settle(ctx, states, findings); err != nil {
			return nil, err
		}
	}
	for open := unsettled(states, findings); len(open) > 0; open = unsettled(states, findings) {
		largest := a.Largest(open)
		if !a.IsFar(ctx, largest) {
			break
		}
		obstacle, err := a.seekFor(ctx, largest, func(part rules.Part) bool { return a.IsFar(ctx, rules.State{part}) })
		if err != nil {
			return nil, err
		}
		if err := a.settle(ctx, states, findings); err != nil {
			return nil, err
		}
		if len(unsettled(states, findings)) == len(open) {
			a.unproved = &unproved{largest, obstacle}
			break
		}
	}
	return findings, nil
}

// unsettled gives the states that have no finding yet.
func unsettled(states []rules.State, findings []session.Finding) (open []rules.State) {
	for i, state := range states {
		if findings[i].Method == "" {
			open = append(open, state)
		}
	}
	return open
}

// settle fills in the findings that the laws give.
func (a *answerer) settle(ctx context.Context, states []rules.State, findings []session.Finding) error {
	for i, state := range states {
		if findings[i].Method != "" || len(a.laws) == 0 {
			continue
		}
		value, by, err := a.stateValue(ctx, state)
		if err != nil {
			return err
		}
		if by != nil && (a.Wanted != game.GrundyMeasure || value.Grundy != game.None) {
			findings[i] = session.Finding{Value: value, Method: by.method, Reasons: by.reasons}
		}
	}
	return ctx.Err()
}

// lawFor gives the law that says most about a position, and what it says. It gives nil if none covers it.
func (a *answerer) lawFor(ctx context.Context, part rules.Part) (best *law, value game.Value) {
	for _, l := range a.laws {
		if best != nil && (best.hasGrundy || !l.hasGrundy) {
			continue
		}
		if own, isCovered := l.value(ctx, part.Rep); isCovered {
			best, value = l, own
		}
	}
	return best, value
}

// stateValue gives the value of a state, and a law that it rests on. That is nil if the laws do not settle it.
func (a *answerer) stateValue(ctx context.Context, state rules.State) (game.Value, *law, error) {
	if len(state) == 1 {
		by, value := a.lawFor(ctx, state[0])
		return value, by, nil
	}
	for _, part := range state {
		if by, _ := a.lawFor(ctx, part); by != nil {
			value, known, err := a.sumValue(ctx, state)
			if !known {
				return value, nil, err
			}
			return value, by, err
		}
	}
	return game.Value{}, nil, nil
}

// sumValue gives the value of any number of parts. Where no law has a part's, a search gives it, unless it is far.
func (a *answerer) sumValue(ctx context.Context, state rules.State) (_ game.Value, known bool, err error) {
	if len(state) == 1 {
		return a.partValue(ctx, state[0], game.OutcomeMeasure)
	}
	if !a.hasSums() {
		return game.Value{}, false, nil
	}
	total := new(big.Int)
	for _, part := range state {
		value, known, err := a.partValue(ctx, part, game.GrundyMeasure)
		if !known || err != nil {
			return game.Value{}, false, err
		}
		total = numbers.NimSum(total, grundyOf(value))
	}
	return game.OfBigGrundy(total), true, nil
}

// hasSums reports whether the value of a sum follows from those of its parts.
func (a *answerer) hasSums() bool {
	return slices.Contains(a.Rules.Traits.Measures(), game.GrundyMeasure)
}

// partValue gives the value of one position, and reports whether that has a measure.
func (a *answerer) partValue(ctx context.Context, part rules.Part, of game.Measure) (game.Value, bool, error) {
	suffices := func(value game.Value) bool { return of != game.GrundyMeasure || value.Grundy != game.None }
	if by, value := a.lawFor(ctx, part); by != nil && suffices(value) {
		return value, true, nil
	}
	if a.IsFar(ctx, rules.State{part}) {
		return game.Value{}, false, nil
	}
	use := a.Proofs
	a.Proofs = session.NoProofs
	defer func() { a.Proofs = use }()
	findings, err := a.Session.Values(ctx, []rules.State{{part}})
	if err != nil {
		return game.Value{}, false, err
	}
	value := findings[0].Value
	value.Remoteness = game.None // the other positions have none to compare it with
	return value, suffices(value), nil
}

func grundyOf(value game.Value) *big.Int { return value.Number(game.GrundyMeasure) }
