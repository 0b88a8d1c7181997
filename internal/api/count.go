package api

import (
	"context"
	"math/big"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session/far"
)

// CountRequest asks how many positions have each outcome.
type CountRequest struct {
	Ranges
}

// CountResponse is how many positions have each outcome.
type CountResponse struct {
	Count  OutcomeCounts `json:"count"`
	Method string        `json:"method"`
	Doubts []string      `json:"doubts,omitempty"`
}

// OutcomeCounts is exact, however large. The outcomes are those of the player to move.
type OutcomeCounts struct {
	Win  *big.Int `json:"win"`
	Loss *big.Int `json:"loss"`
	Draw *big.Int `json:"draw"`
}

// Count goes through some ranges, or counts them by a proof.
func (g *Game) Count(ctx context.Context, request CountRequest) (*CountResponse, error) {
	if request.Of != "" && request.Of != game.OutcomeMeasure {
		return nil, diag.Inputf("only outcomes are counted").Fixf("drop %v", ofOption)
	}
	domain, doubts, err := g.domain(ctx, request.Ranges)
	if err != nil {
		return nil, err
	}
	counts, err := far.Count(ctx, g.session, domain)
	if err != nil {
		return nil, err
	}
	return &CountResponse{
		Count:  OutcomeCounts{Win: counts.Win, Loss: counts.Loss, Draw: counts.Draw},
		Method: strings.Join(counts.Methods, " and "),
		Doubts: doubts,
	}, nil
}
