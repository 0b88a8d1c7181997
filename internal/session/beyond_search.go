package session

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
)

// ProofUse says when a session looks for a proof in place of a search.
type ProofUse int

// Work on formulas uses no proofs, since it holds what it finds against a search.
const (
	NoProofs           ProofUse = iota
	ProofsBeyondSearch          // where a search is plainly too large
	ProofsInPlay                // also where it would keep a player waiting
	ProofsAlways                // for every position, which is how tests hold proofs against a search
)

// Prover is an Answerer that finds moves without listing them, and that can step in when a search has failed.
type Prover interface {
	// BeforeSearch may warn that some states, which no proof has settled, are too large for their search.
	BeforeSearch(ctx context.Context, states []rules.State)
	// AfterLimit is Values, for states whose search has reached a limit. It fails unless it settles them all,
	// with that limit and what it can add to it.
	AfterLimit(ctx context.Context, states []rules.State, limit *diag.Error) ([]Finding, error)
	// MovesToGrundy gives some moves that take a position to a Grundy value, if that is proved.
	MovesToGrundy(ctx context.Context, part rules.Part, grundy *big.Int, most int) ([]rules.Move, error)
	// UnlistedMoves gives a position's moves if they are too many to list and can be found all the same, and else nil.
	UnlistedMoves(ctx context.Context, part rules.Part) UnlistedMoves
}

// UnlistedMoves is those of a position that has too many to list. Each is a move of that one part.
type UnlistedMoves interface {
	// Some gives a few, from the slightest to the greatest.
	Some(ctx context.Context) ([]rules.Move, error)
	// To finds one that leads to a state, or to one that is the same in effect.
	To(ctx context.Context, target rules.State) (move rules.Move, found bool, err error)
}

// prover gives the session's, or nil if it has none or may use none.
func (s *Session) prover() Prover {
	for _, answerer := range s.answerers {
		if prover, isProver := answerer.(Prover); isProver && s.MayUseProofs() {
			return prover
		}
	}
	return nil
}

// MayUseProofs reports whether the present work may rest on a proof, and the game is of a kind that may have one.
func (s *Session) MayUseProofs() bool {
	traits := s.Rules.Traits
	return s.Proofs != NoProofs && !s.rulesAlone && !s.isGraph && !traits.Scoring && !traits.Partizan
}

// MovesToGrundy is Prover.MovesToGrundy. Without a prover it gives none.
func (s *Session) MovesToGrundy(ctx context.Context, part rules.Part, grundy *big.Int, most int) ([]rules.Move, error) {
	if prover := s.prover(); prover != nil {
		return prover.MovesToGrundy(ctx, part, grundy, most)
	}
	return nil, nil
}

// UnlistedMoves is Prover.UnlistedMoves. Without a prover it gives nil.
func (s *Session) UnlistedMoves(ctx context.Context, part rules.Part) UnlistedMoves {
	if prover := s.prover(); prover != nil && !s.IsNear(rules.State{part}) {
		return prover.UnlistedMoves(ctx, part)
	}
	return nil
}

// HasUnlistedMoves reports whether any part of a state has.
func (s *Session) HasUnlistedMoves(ctx context.Context, state rules.State) bool {
	return slices.ContainsFunc(state, func(part rules.Part) bool { return s.UnlistedMoves(ctx, part) != nil })
}

// searches reports whether an answerer is one that goes through positions. Those come after all the others.
func searches(answerer Answerer) bool {
	switch answerer.(type) {
	case bySuddenDeath, byPruning, bySmith, bySearch:
		return true
	}
	return false
}

// answerersFor gives those that a query allows.
func (s *Session) answerersFor(query Query) []Answerer {
	if query.noSearch {
		return s.answerers[:slices.IndexFunc(s.answerers, searches)]
	}
	return s.answerers
}

// beforeAsking tells the prover if some states are about to be searched.
func (s *Session) beforeAsking(ctx context.Context, answerer Answerer, states []rules.State) {
	if prover := s.prover(); prover != nil && searches(answerer) {
		prover.BeforeSearch(ctx, states)
	}
}

// SolveByProof is Solve for a position that a proof answers. For any other it gives nil, and starts no search.
func (s *Session) SolveByProof(ctx context.Context, p Position, query Query) (answer *Answer, err error) {
	if s.IsNear(p.State) {
		return nil, nil
	}
	if err := s.enterSetup(ctx, p.State); err != nil {
		return nil, err
	}
	query.noSearch = true
	err = s.answering(ctx, func() error {
		findings, err := s.find(ctx, []rules.State{p.State}, query)
		if err != nil || findings[0].Reasons == nil {
			return err
		}
		answer = &Answer{Position: p, Finding: findings[0]}
		return answer.by.Weigh(ctx, answer, query)
	})
	return answer, err
}

// afterLimit gives the prover its turn, once an answerer has failed. It hands on any error that is not a limit.
func (s *Session) afterLimit(ctx context.Context, states []rules.State, err error) ([]Finding, Answerer, error) {
	prover, fault := s.prover(), diag.From(err)
	if prover == nil || fault.Kind != diag.Limit {
		return nil, nil, err
	}
	findings, err := prover.AfterLimit(ctx, states, fault)
	return findings, prover.(Answerer), err
}

// Twin opens the present game once more, to be answered by search alone. It prints nothing and warns of nothing, so
// trials in it leave no mark on this session. The caller must close it.
func (s *Session) Twin(ctx context.Context) (*Session, error) {
	twin := &Session{Name: s.Name, Source: s.Source, options: s.options, rulesAlone: true}
	twin.options.Print, twin.options.Slow = nil, nil
	twin.answerers = twin.newAnswerers(nil)
	file, err := s.Rules.With(ctx, twin.options)
	if setup := s.Rules.Setup(); setup != nil && err == nil {
		file, err = file.WithSetup(ctx, setup)
	}
	if err != nil {
		return nil, err
	}
	file.NoteStartedForm(s.Rules.StartedForm())
	twin.use(file)
	return twin, nil
}

// HasRulesOf reports whether what holds of an earlier file of the session still does. A start that sets globals makes
// a new file each time, but may well set them as before.
func (s *Session) HasRulesOf(earlier *rules.File) bool {
	setup := s.Rules.Setup()
	return earlier == s.Rules || setup != nil && setup.Same(earlier.Setup()) && earlier.Traits == s.Rules.Traits
}

// Warn tells the user of a doubt, while the work goes on.
func (s *Session) Warn(fault *diag.Error) {
	switch {
	case s.IsOfItem():
		s.ofList.Warn(s.ofList.aboutItem(fault))
	case s.warn != nil:
		s.warnOf(fault)
	}
}

// WarnsOfSearches reports whether the user is told of one that is too large. A match has its own ways to go on.
func (s *Session) WarnsOfSearches() bool {
	if s.IsOfItem() {
		return s.ofList.WarnsOfSearches()
	}
	return s.Proofs == ProofsBeyondSearch
}
