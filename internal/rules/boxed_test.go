package rules

import (
	"errors"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// Each way of writing a loop lists one run, which the spot check accepts, but not once it has been cut short.
func TestLoopsAreListedAsRuns(t *testing.T) {
	for _, body := range []string{
		"return range(n - 40, n) if n >= 40 else []",
		"return [n - k for k in range(1, 41) if k <= n]",
		"k = 1\n while k <= min(n, 40):\n  yield n - k\n  k += 1",
		"found = []\n for k in range(1, n + 1):\n  if k > 40:\n   break\n  found.append(n - k)\n return found",
	} {
		t.Run(body, func(t *testing.T) {
			const cell = 90
			g, _ := sweepCase{source: "def moves(n):\n " + body + "\n", args: "100,"}.load(t)
			b := g.InBox(ctx, game.Box{{High: 100}}).(*boxed)
			defer b.Close()
			lister := b.NewLister()
			defer lister.Close()
			var listing game.Listing
			if !lister.List([]int64{cell}, &listing) {
				t.Fatal("nothing was listed")
			}
			_, words := listing.Node(0)
			if len(words) != game.RunWidth || words[game.MoveCount] != 40 {
				t.Fatalf("the moves are %v, and not one run of 40", words)
			}

			check := func() error {
				b.check.credit, b.check.costPerWord = mostCredit, 0 // so that it has the time
				return b.Check(ctx, cell, &listing, 0)
			}
			if err := check(); err != nil {
				t.Fatal(err)
			}
			words[game.MoveCount]--
			if err := check(); !errors.Is(err, ErrTiersDiffer) {
				t.Errorf("a wrong run gives %v", err)
			}
		})
	}
}
