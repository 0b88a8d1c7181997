package rules

import (
	"context"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/effects"
)

// changes holds the first sign that some of a file's functions may change what outlasts a call. Each may be nil.
type changes struct {
	byPlay *effects.Change // moves, result and canonical
	byShow *effects.Change
}

func (f *File) findChanges() {
	in := f.main
	f.changes = changes{byPlay: in.changeBy(in.moves, in.right, in.result, in.canonical), byShow: in.changeBy(in.show)}
}

// changeBy asks about some functions, any of which may be nil.
func (in *instance) changeBy(functions ...*function) *effects.Change {
	account := effects.NewAccount(in.module)
	for _, fn := range functions {
		if fn == nil {
			continue
		}
		if change := account.OfRule(fn.value); change != nil {
			if change.Place.Line == 0 {
				change.Place = fn.place
			}
			return change
		}
	}
	return nil
}

// ChangeInPlay gives the first sign that moves, result or canonical may change what outlasts a call, or nil.
func (f *File) ChangeInPlay() *effects.Change { return f.changes.byPlay }

// newEvaluator gives an expander that runs the Python.
func (g *Game) newEvaluator() game.Expander {
	if g.file.changes.byPlay == nil {
		return &evaluator{Game: g, watches: true}
	}
	return &repeatCheck{evaluator: &evaluator{Game: g, watches: true}}
}

// quietEvaluator gives one that is new, and prints nothing.
func (g *Game) quietEvaluator(ctx context.Context) (*evaluator, error) {
	in, err := g.file.newInstance(ctx, nil)
	if err != nil {
		return nil, err
	}
	in.output.to = nil
	return &evaluator{Game: g, in: in}, nil
}

// Every position is checked until the checks have taken repeatAllowance. From then on
// they take one part in repeatShare of the time that the rules themselves do.
const (
	repeatAllowance = time.Second
	repeatShare     = 4
)

// repeatCheck runs rules that may change what outlasts a call. A table of results or a scratch board does no harm.
// A set of visited positions does, and so does a change to a cached list: the moves then depend on the order of
// the search, and the game has no value. So positions are expanded again, twice, by a copy of the rules that is new.
type repeatCheck struct {
	*evaluator
	running, checking time.Duration
	again             game.Expansion
}

func (c *repeatCheck) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	began := time.Now()
	err := c.evaluator.Expand(ctx, positions, out)
	c.running += time.Since(began)
	if err != nil || out.Cut { // the call has stopped early, perhaps with a global half changed
		c.evaluator = &evaluator{Game: c.Game, watches: true}
		return err
	}
	if c.checking > repeatAllowance+c.running/repeatShare {
		return nil
	}
	began = time.Now()
	err = c.check(ctx, positions[0], out)
	c.checking += time.Since(began)
	return err
}

func (c *repeatCheck) check(ctx context.Context, p game.Position, got *game.Expansion) error {
	// With its caches empty the new copy may be far slower, and it must not take the time of the solve.
	bounded, cancel := context.WithTimeout(ctx, repeatAllowance+c.running/repeatShare)
	defer cancel()
	fresh, err := c.quietEvaluator(bounded)
	for range 2 {
		if err == nil {
			err = fresh.Expand(bounded, []game.Position{p}, &c.again)
		}
		if err != nil && diag.From(err).Kind != diag.Input {
			return ctx.Err() // a limit shows nothing about the moves
		}
		if err != nil || !got.SameNode(0, &c.again, 0) {
			return c.unrepeatable(p)
		}
	}
	return nil
}

func (c *repeatCheck) unrepeatable(p game.Position) error {
	change := c.file.changes.byPlay
	position := diag.Clip(c.describePart(p), longestPosition)
	return diag.Inputf("the moves from %s depend on which calls came before", position).
		At(change.Place).
		Notef("this %s", change.What).
		Fixf("change only copies, as in list(cached(n)); keep in the position all that play changes; " +
			"and do not cache a function that yields")
}
