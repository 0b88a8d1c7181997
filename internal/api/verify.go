package api

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/prove"
	"github.com/grundy-dev/grundy/internal/session"
)

// VerifyRequest asks whether a saved proof holds. Its game must be opened with the request's Defaults.
type VerifyRequest struct {
	Certificate *certificate.File `json:"certificate"`
	At          bool              `json:"at"` // the proof must be about the parameters of moves
}

// Defaults gives the settings with which the certificate was made.
func (r VerifyRequest) Defaults() Defaults {
	return Defaults{Set: r.Certificate.Set, Misere: r.Certificate.Misere}
}

// VerifyResponse says what a certificate proves, or why it is refused.
type VerifyResponse struct {
	OK     bool   `json:"ok"`
	Status string `json:"status"`
	Reason string `json:"reason,omitzero"`
	*Theorem
}

// Theorem is what a certificate that holds has proved, and of which form of the game.
type Theorem struct {
	Set    []string `json:"set"`
	Misere bool     `json:"misere"`
	Claims []Claim  `json:"claims"`
}

// Claim is what has been proved of one subject.
type Claim struct {
	Of      string `json:"of"`
	Scope   string `json:"scope"`
	Formula string `json:"formula,omitzero"`
	*Period        // nil unless the claim is of one

	States int `json:"-"` // of the automaton that stands in place of a formula, or 0
}

// Verify checks a certificate against the rules. One that does not hold gives a response, and not an error.
func (g *Game) Verify(ctx context.Context, request VerifyRequest) (*VerifyResponse, error) {
	proofs := request.Certificate.Proofs
	isAboutStart := func(proof *certificate.Proof) bool { return proof != nil && !proof.Scope.At }
	hasStart := g.session.Entry(false).Name == "start"
	if request.At && hasStart && slices.ContainsFunc(proofs, isAboutStart) {
		const at = diag.Option("at")
		return nil, diag.Inputf("%v asks about the parameters of moves, and this certificate is about those of start", at).
			Fixf("drop %v, or make the certificate with it", at)
	}
	theorem := &Theorem{Set: append([]string{}, g.settings...), Misere: g.misere, Claims: []Claim{}}
	for _, proof := range proofs {
		scope, fault := prove.VerifySaved(ctx, g.session.Rules, proof)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if fault != nil {
			return &VerifyResponse{Status: session.Refuted, Reason: diag.From(fault).Error()}, nil
		}
		for _, proved := range proof.Claims {
			claim := Claim{Of: proved.Subject, Scope: scope}
			if proved.Automaton == nil {
				claim.Formula = proved.Formula
			} else {
				claim.States = proved.Automaton.States()
			}
			theorem.Claims = append(theorem.Claims, claim)
		}
	}
	ofHeaps, fault := g.verifyHeaps(ctx, request.Certificate)
	if fault != nil {
		return &VerifyResponse{Status: session.Refuted, Reason: diag.From(fault).Error()}, ctx.Err()
	}
	theorem.Claims = append(theorem.Claims, ofHeaps...)
	return &VerifyResponse{OK: true, Status: session.Proved, Theorem: theorem}, nil
}
