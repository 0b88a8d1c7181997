package api

import (
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/session/match"
	"github.com/grundy-dev/grundy/internal/view/board"
)

// A board takes clicks for more moves than a response lists, if they are not too many, and their clicks are soon found.
const (
	mostClickable = 20_000
	clickingShare = 5 // they may take one part in so many of the time that a request has left
)

// drawWithWays gives the board after so many turns, with the ways to make either all the moves of a menu or none.
// With only some of them, it would show legal cells as illegal.
func drawWithWays(ctx context.Context, artist *board.Artist, turns int, menu *match.Menu) (*board.Board, error) {
	drawn, err := drawAllOrNone(ctx, artist, turns, menu)
	if drawn == nil {
		return nil, err
	}
	for i, way := range drawn.Ways {
		drawn.Ways[i].Typed = menu.ExactVariant(way.Move, way.Part, way.Mirrored)
	}
	return drawn, nil
}

func drawAllOrNone(ctx context.Context, artist *board.Artist, turns int, menu *match.Menu) (*board.Board, error) {
	if len(menu.Moves) <= MostOptions {
		return artist.Draw(ctx, turns, menu.Moves)
	}
	plain, err := artist.Draw(ctx, turns, nil)
	if plain == nil || len(menu.Moves) > mostClickable {
		return plain, err
	}
	brief := ctx
	if deadline, hasOne := ctx.Deadline(); hasOne {
		var cancel context.CancelFunc
		brief, cancel = context.WithTimeout(ctx, time.Until(deadline)/clickingShare)
		defer cancel()
	}
	drawn, err := artist.Draw(brief, turns, menu.Moves)
	if brief.Err() != nil {
		return plain, ctx.Err()
	}
	// So many moves by name are better found in the list.
	hasNoClick := func(way board.Way) bool { return len(way.Clicks) == 0 }
	if drawn != nil && slices.ContainsFunc(drawn.Ways[min(len(drawn.Ways), MostOptions):], hasNoClick) {
		return plain, nil
	}
	return drawn, err
}
