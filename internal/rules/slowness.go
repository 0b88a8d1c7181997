package rules

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/lower"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// longEvaluation is how long the evaluator may run, over all workers together, before the user is told why it does.
const longEvaluation = 3 * time.Second

// SlowWatch adds up the time that the evaluator takes in place of machine code, for all the files that share it.
type SlowWatch struct {
	// Tell is called once, when that has become long, with the cause and the rewrite that would avoid it.
	Tell func(*diag.Error)

	spent atomic.Int64 // a time.Duration
	told  sync.Once
}

// timedEvaluator is an evaluator that stands in for machine code.
type timedEvaluator struct {
	game.Expander
	game *Game
}

// newTimedEvaluator times the evaluator unless it was asked for, or there is nobody to tell.
func (g *Game) newTimedEvaluator() game.Expander {
	if g.file.options.Evaluate || g.file.options.Slow == nil {
		return g.newEvaluator()
	}
	return timedEvaluator{g.newEvaluator(), g}
}

func (e timedEvaluator) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	began := time.Now()
	if err := e.Expander.Expand(ctx, positions, out); err != nil {
		return err
	}
	watch := e.game.file.options.Slow
	spent := watch.spent.Add(int64(time.Since(began)))
	if time.Duration(spent) > longEvaluation {
		watch.told.Do(func() { watch.Tell(e.game.whyEvaluated(ctx, positions[0])) })
	}
	return nil
}

// whyEvaluated says why machine code does not take a position, and what to change.
func (g *Game) whyEvaluated(ctx context.Context, p game.Position) *diag.Error {
	const slower = "run in the evaluator, which is tens of times slower than machine code, because "
	if g.refusal != nil {
		refusal := diag.From(g.refusal)
		return &diag.Error{Place: refusal.Place, Message: "the rules " + slower + refusal.Message, Fix: refusal.Fix}
	}
	moves := g.file.main.moves.place
	many := "positions such as " + diag.Clip(g.describePart(p), longestPosition) + " " + slower
	if len(p) > 0 && p[0] == shape.Escape {
		return diag.Inputf("%sthe first ones were %v", many, g.codec.Shape).At(moves).
			Fixf("give every position the types and the lengths of the first, and keep its ints within 126 bits")
	}
	if g.codec.IsIrregular(p) {
		return diag.Inputf("%sthey have a bool where others have an int, or the reverse", many).At(moves).
			Fixf("put int(...) around the bool")
	}
	place := moves
	g.lowerLater(ctx, func(rules lower.Rules) (*lower.Program, error) {
		if found, isFound := lower.FindGivingUp(rules, g.wideProgram, p); isFound {
			place = found
		}
		return nil, nil
	})
	return diag.Inputf("%smachine code cannot take this step there", many).At(place).
		Notef("the usual causes are an exception, an int of over 126 bits, and a very long loop").
		Fixf("test for the case before it raises, keep ints and loops small, or write the step as a plain loop")
}
