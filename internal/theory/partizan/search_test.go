package partizan

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/game/gametest"
)

// corner is a game on two numbers, of which Left lowers the first and Right the second. Either may also lower both.
// Its values stay small however many positions it has. With wraps, Right may also raise the second from 0.
type corner struct{ wraps bool }

func (corner) Traits() game.Traits { return game.Traits{Partizan: true} }

func (corner) Describe(p game.Position) string { return fmt.Sprint(p) }

func (c corner) NewExpander(context.Context) (game.Expander, error) { return c, nil }

func (corner) Close() {}

func (c corner) options(side game.Side, x, y int64) (options []game.Position) {
	switch {
	case side == game.Left && x > 0:
		options = append(options, game.Position{x - 1, y})
	case side == game.Right && y > 0:
		options = append(options, game.Position{x, y - 1})
	case side == game.Right && c.wraps:
		options = append(options, game.Position{x, 2})
	}
	if x > 1 && y > 1 {
		options = append(options, game.Position{x - 2, y - 1})
	}
	return options
}

func (c corner) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	for _, side := range game.Sides {
		for _, option := range c.options(side, positions[0][0], positions[0][1]) {
			out.AddMove(game.Move{To: game.State{option}, Right: side == game.Right})
		}
	}
	out.EndNode()
	return nil
}

func TestASearchKeepsItsValuesAsItsKeysWiden(t *testing.T) {
	store, packable := NewStore(1<<30), &gametest.Packable{Game: corner{}, WordBits: 20}
	search := NewSearch(store, packable, game.Limits{MaxDepth: game.DefaultMaxDepth})
	known := map[[2]int64]*Value{}
	var plainValue func(game.Position) *Value
	plainValue = func(p game.Position) *Value {
		key := [2]int64(p)
		if known[key] == nil {
			left, right := corner{}.options(game.Left, p[0], p[1]), corner{}.options(game.Right, p[0], p[1])
			known[key] = store.Make(mapped(left, plainValue), mapped(right, plainValue))
		}
		return known[key]
	}
	for _, p := range []game.Position{{70, 70}, {60, 130}, {300, 20}, {5, 5}} {
		if v, err := search.Value(t.Context(), p); err != nil || v != plainValue(p) {
			t.Errorf("%v has the wrong value: %v", p, err)
		}
	}
	if search.Positions() != int64(len(known)) {
		t.Errorf("%d positions were solved, of %d", search.Positions(), len(known))
	}
	search.Close()
	if packable.Packings.Load() < 2 || packable.Open.Load() != 0 {
		t.Errorf("there were %d packings, and %d are open", packable.Packings.Load(), packable.Open.Load())
	}
}

func TestACycleHasNoValueHoweverOftenItIsAsked(t *testing.T) {
	search := NewSearch(NewStore(1<<30), corner{wraps: true}, game.Limits{MaxDepth: game.DefaultMaxDepth})
	defer search.Close()
	for range 2 {
		if _, err := search.Value(t.Context(), game.Position{3, 3}); !errors.Is(err, ErrNoValue) {
			t.Errorf("got %v", err)
		}
	}
}
