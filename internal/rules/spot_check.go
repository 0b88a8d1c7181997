package rules

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

// ErrTiersDiffer matches the error for a position at which machine code and the evaluator
// give different moves. All that was solved with that code must be solved again without it.
var ErrTiersDiffer = errors.New("the tiers differ")

const (
	// spotShare is how many parts of a worker's time earn one part for checks. With overruns
	// and the bookkeeping of each call, that keeps them under 2%.
	spotShare = 150
	// firstCredit lets even a small solve check a few positions. The time to load the rules
	// once more is added to it, up to mostFreeLoad.
	firstCredit  = 100 * time.Microsecond
	mostFreeLoad = time.Millisecond
	// mostCredit keeps a worker that has been idle, as between a server's requests, from saving up for long checks.
	mostCredit = 50 * time.Millisecond
	// mostOverrun is how long a check may go on past its credit.
	mostOverrun = 100 * time.Millisecond
	// firstCostPerWord is the evaluator's time for each word of moves, until that has been measured.
	firstCostPerWord = 100 * time.Nanosecond
	// Rules that go through a set may depend on its order, which differs between the tiers. Rules that may change a
	// global may have done so before it was compiled in as a constant. All the moves of such rules are checked up to
	// suspectWords, where a position counts for wordsPerPosition. That covers a small game whole.
	suspectWords     = 200_000
	wordsPerPosition = 20
	// stepsPerWord turns the evaluator's steps into such words, so that slow rules have fewer positions checked.
	stepsPerWord = 4
	// reloadTimePerWord turns the time to load the rules again into such words.
	reloadTimePerWord = 500 * time.Nanosecond
	// clockEvery is how many calls pass between looks at the clock, once there have been that many.
	clockEvery = 128
)

// spotCheck holds a sample of one worker's expansions by machine code against the evaluator's.
type spotCheck struct {
	game        *Game
	evaluator   *evaluator // made for the first check
	want        game.Expansion
	calls       int
	earnedUntil time.Time
	credit      time.Duration // that checks may still take; it is negative after an overrun
	costPerWord time.Duration

	// unpack is nil unless the positions are keys. It gives the position of one, and an expansion of just its node.
	unpack func(key game.Position, of *game.Expansion, node int) (game.Position, *game.Expansion)
}

func newSpotCheck(g *Game) *spotCheck {
	credit := firstCredit + min(g.file.loadTime, mostFreeLoad)
	return &spotCheck{game: g, earnedUntil: time.Now(), credit: credit, costPerWord: firstCostPerWord}
}

// after may check one of the positions that machine code has just expanded.
func (c *spotCheck) after(ctx context.Context, positions []game.Position, got *game.Expansion) error {
	if found := c.game.difference.Load(); found != nil {
		return *found
	}
	for node := 0; node < len(got.Nodes) && c.game.wordsToCheck.Load() > 0; node++ {
		if err := c.compare(ctx, positions[node], got, node); err != nil {
			return err
		}
		c.game.wordsToCheck.Add(-int64(len(c.want.Words) + wordsPerPosition))
	}
	c.calls++
	if c.calls > clockEvery && c.calls%clockEvery != 0 {
		return nil
	}
	began := time.Now()
	node := rand.IntN(len(got.Nodes))
	words := int64(len(got.NodeWords(node)))
	if !c.canAfford(began, words) && !c.isFirstCheck(words) {
		return nil
	}
	err := c.compare(ctx, positions[node], got, node)
	c.credit -= time.Since(began)
	return err
}

// isFirstCheck reports whether a game has had no check, and this one would be short. It is then made whatever the
// clock says, so that code that is wrong throughout is caught on a busy machine too.
func (c *spotCheck) isFirstCheck(words int64) bool {
	const mostWords, mostLoadTime = 2000, 100 * time.Millisecond
	isShort := words <= mostWords && c.game.file.loadTime <= mostLoadTime
	return isShort && c.calls == 1 && c.game.spotChecked.Load() == 0
}

// canAfford adds the credit that has been earned by now, and reports whether it covers so many words of moves.
func (c *spotCheck) canAfford(now time.Time, words int64) bool {
	c.credit = min(c.credit+now.Sub(c.earnedUntil)/spotShare, mostCredit+c.game.file.loadTime)
	c.earnedUntil = now
	cost := time.Duration(words+1) * c.costPerWord
	if c.evaluator == nil {
		cost += c.game.file.loadTime
	}
	return cost <= c.credit
}

func (c *spotCheck) compare(ctx context.Context, p game.Position, got *game.Expansion, node int) (err error) {
	// A position with few moves may still take the evaluator long, so a check that overruns is given up.
	bounded, cancel := context.WithTimeout(ctx, mostOverrun+max(c.credit, 0))
	defer cancel()
	if c.evaluator == nil {
		c.evaluator, err = c.game.quietEvaluator(bounded)
		if err != nil {
			c.game.wordsToCheck.Store(0)
			return ctx.Err()
		}
	}
	began := time.Now()
	words := time.Duration(len(got.NodeWords(node)) + 1)
	if c.unpack != nil {
		p, got = c.unpack(p, got, node)
		node = 0
	}
	stepsBefore := c.evaluator.in.module.Steps()
	err = c.evaluator.Expand(bounded, []game.Position{p}, &c.want)
	c.game.wordsToCheck.Add(-int64((c.evaluator.in.module.Steps() - stepsBefore) / stepsPerWord))
	if err != nil && diag.From(err).Kind != diag.Input {
		c.game.wordsToCheck.Store(0) // these rules are too slow for that
		return ctx.Err()             // a limit shows nothing about the moves
	}
	same := err == nil && got.SameNode(node, &c.want, 0)
	// The cost of a word is a running mean, which one slow check only moves part of the way.
	c.costPerWord = (c.costPerWord + time.Since(began)/words) / 2
	c.game.spotChecked.Add(1)
	if c.game.file.changes.byPlay != nil { // the next check needs globals that no call has touched
		c.evaluator = nil
		c.game.wordsToCheck.Add(-int64(c.game.file.loadTime / reloadTimePerWord))
	}
	if same {
		return nil
	}
	fault := c.difference(p)
	c.game.difference.CompareAndSwap(nil, &fault)
	return fault
}

func (c *spotCheck) difference(p game.Position) error {
	position := diag.Clip(c.game.describePart(p), longestPosition)
	fault := diag.Inputf("the machine code and the evaluator give different moves from %s", position)
	fault.Cause = ErrTiersDiffer
	return fault.At(c.game.file.main.moves.place).
		Fixf("run it with %v. If the rules do not depend on the order of a set, please report this",
			diag.Option("no-native"))
}
