package grundy

import (
	"context"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// PeriodOptions say which sequence is computed, and how far.
type PeriodOptions struct {
	Max int64 // the largest heap; 0 for the default
	// Position is for rules of several numbers. It has 0.. for the one to follow, as in "1 1 0..".
	Position string
}

// Sequence is the values of a game's single heaps, and their period.
type Sequence struct {
	Status Status // Proved, Observed or NotFound
	Of     string // "grundy" or, where the game has no Grundy values, "outcome"
	// Values begin at heap First. An outcome is 0 for a loss, 1 for a win and 2 for a draw.
	Values []uint16
	First  int
	// From heap Preperiod on, the values repeat after Period heaps, and rise by Saltus each time.
	Preperiod, Period, Saltus int
}

// Period computes the values of single heaps, until their period is proved or the largest heap is reached.
func (r *Rules) Period(ctx context.Context, options PeriodOptions) (sequence Sequence, err error) {
	err = r.ask(func(g *api.Game) error {
		found, err := g.Period(ctx, api.PeriodRequest{Max: options.Max, Words: input.Fields(options.Position)})
		if err != nil {
			return err
		}
		sequence = Sequence{Status: Status(found.Status), Of: string(found.Of), First: found.First}
		sequence.Values = append(sequence.Values, found.Sequence.Values...)
		if found.Period != nil {
			sequence.Preperiod, sequence.Period, sequence.Saltus = found.Preperiod, found.Length, found.Saltus
		}
		return nil
	})
	return sequence, err
}

// Quotient is a heap game's misère quotient. Each element is given as its least word.
type Quotient struct {
	Status     Status // Proved for all heaps, or Partial for those of Heaps
	Elements   []string
	PPortion   []string // the elements of the positions that the player to move loses
	Generators []string
	Relations  [][2]string // pairs of equal words
	Heaps      []string    // the element of each heap, from 0 on
	// From heap Preperiod on, the elements repeat after Period heaps. Both are 0 until that is proved.
	Preperiod, Period int
}

// Quotient computes the monoid that settles every sum of a game's heaps in misère play. It goes up to the largest
// heap or, if that is 0, until a period is proved or the work grows long. If the context or a limit stops it, it
// returns what was found together with the error.
func (r *Rules) Quotient(ctx context.Context, largest int) (quotient Quotient, err error) {
	err = r.ask(func(g *api.Game) error {
		found, err := g.Quotient(ctx, api.QuotientRequest{Max: largest})
		if err != nil {
			return err
		}
		quotient = Quotient{
			Status:     Status(found.Status),
			Elements:   found.Elements,
			PPortion:   found.PElements,
			Generators: found.Presentation.Generators,
			Relations:  found.Presentation.Relations,
			Heaps:      found.Heaps,
		}
		if found.Period != nil {
			quotient.Preperiod, quotient.Period = *found.Preperiod, *found.Period
		}
		return found.Quotient.Stopped
	})
	return quotient, err
}
