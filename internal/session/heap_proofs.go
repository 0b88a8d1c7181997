package session

import (
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/parts"
)

// HeapProofs gives the sums and the periods that have been established for the answers so far.
func (s *Session) HeapProofs() (sums []parts.Claim, periods []*certificate.Period) {
	for _, family := range s.knownHeaps().games {
		if family.proof != nil {
			periods = append(periods, &certificate.Period{Proof: *family.proof})
		}
	}
	if s.items == nil || s.items.of != s.Rules || s.items.sum == nil || !s.items.wasUsed {
		return nil, periods
	}
	claim := s.items.sum.Claim
	_, ofItems := s.items.session.HeapProofs()
	for _, period := range ofItems {
		period.Items = &certificate.Items{Claim: claim, At: true}
	}
	return []parts.Claim{claim}, append(periods, ofItems...)
}
