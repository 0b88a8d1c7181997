package api

import (
	"context"
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/parts"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// HeapCertificate holds the sums and the periods that the answers so far rest on. It is nil if there are none.
func (g *Game) HeapCertificate() *certificate.File {
	sums, periods := g.session.HeapProofs()
	if sums == nil && periods == nil {
		return nil
	}
	return &certificate.File{Set: g.settings, Misere: g.misere, Sums: sums, Periods: periods}
}

// verifyHeaps checks a certificate's sums and periods, and says what they prove.
func (g *Game) verifyHeaps(ctx context.Context, file *certificate.File) (claims []Claim, _ error) {
	for _, claim := range file.Sums {
		sum, err := parts.Check(g.session.Rules, claim)
		if err != nil {
			return nil, err
		}
		claims = append(claims, Claim{
			Of:      string(game.GrundyMeasure),
			Formula: "the xor of those of the items of " + strings.Join(sum.Names(), " and "),
			Scope:   sum.Scope(),
		})
	}
	for _, period := range file.Periods {
		if _, err := g.session.VerifyPeriod(ctx, period); err != nil {
			return nil, err
		}
		claims = append(claims, periodClaim(period))
	}
	return claims, nil
}

// periodClaim words what a proof of a period says. It calls the int that is followed n.
func periodClaim(p *certificate.Period) Claim {
	first := p.First.Family()
	_, ints, _ := symbolic.Skeleton(first.Args)
	low := ints[first.Cell]
	subject := "the inputs are"
	switch {
	case p.At && p.Items != nil:
		subject = "the item is"
	case p.At || p.Items != nil && p.Items.At:
		subject = "the arguments of moves are"
	}
	claim := Claim{
		Of:     string(game.GrundyMeasure),
		Scope:  fmt.Sprintf("%s %s and n >= %d", subject, first.Text("n"), low),
		Period: &Period{Preperiod: int(low) + p.Claim.Preperiod, Length: p.Claim.Length},
	}
	if p.Outcomes {
		claim.Of = string(game.OutcomeMeasure)
	}
	claim.Formula = fmt.Sprintf("period %d from n = %d on", claim.Length, claim.Preperiod)
	return claim
}
