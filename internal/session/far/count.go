package far

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
)

// Counts is how many positions have each outcome, for the player to move.
type Counts struct {
	Win, Loss, Draw *big.Int
	Methods         []string // by which they were found, each once
}

func newCounts() *Counts { return &Counts{Win: new(big.Int), Loss: new(big.Int), Draw: new(big.Int)} }

// Total counts all the positions.
func (c *Counts) Total() *big.Int {
	total := new(big.Int).Add(c.Win, c.Loss)
	return total.Add(total, c.Draw)
}

func (c *Counts) noteMethod(method string) {
	if !slices.Contains(c.Methods, method) {
		c.Methods = append(c.Methods, method)
	}
}

const (
	// mostCountedByRows is the most positions that are solved one by one, with no try at an automaton.
	mostCountedByRows = 200_000
	// mostRowsSoon is about how many can be solved one by one in a minute.
	mostRowsSoon = 1e8
)

// Count gives the outcomes of a domain. It takes them from a proved period or automaton if there are many and it finds
// one, and otherwise solves each position, keeping no row.
func Count(ctx context.Context, s *session.Session, d *session.Domain) (*Counts, error) {
	if s.MayUseProofs() && (d.Size() > mostCountedByRows || s.Proofs == session.ProofsAlways) {
		if counts := countByPeriod(ctx, s, d); counts != nil {
			return counts, nil
		}
		a := &answerer{Session: s}
		a.follow()
		counts, obstacle := a.countByAutomata(ctx, d)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case obstacle == nil && counts.Total().Sign() > 0: // if there is no position, the table says why
			return counts, nil
		case obstacle != nil && d.Size() > mostRowsSoon:
			cause := diag.From(obstacle)
			const tooLarge = "these ranges are too large to go through, and no automaton counts them: %s"
			s.Warn(diag.Limitf(tooLarge, cause.Message).
				At(cause.Place).Notef("about %s positions can be counted one by one", diag.Grouped(mostRowsSoon)).
				Fixf("the count goes on; interrupt it, and take narrower ranges"))
		}
	}
	counts := newCounts()
	rows := map[game.Outcome]int64{}
	err := s.Table(ctx, d, func(row *session.Row) error {
		rows[row.Outcome]++
		counts.noteMethod(row.Method)
		return nil
	})
	counts.Win.SetInt64(rows[game.Win])
	counts.Loss.SetInt64(rows[game.Loss])
	counts.Draw.SetInt64(rows[game.Draw])
	return counts, err
}
