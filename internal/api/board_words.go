package api

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/match"
	"github.com/grundy-dev/grundy/internal/view/board"
)

// describe puts a state in words.
func describe(s *session.Session, state rules.State, verdict string) Description {
	words := Description{Text: s.Rules.Text(state), Verdict: verdict}
	if shown := s.Shown(state); shown != words.Text {
		words.Readable = shown
	}
	return words
}

// artistOfCode gives the artist of a position if it, or any of some states that follow it, holds its board in a code
// such as a bit mask. Otherwise it gives nil. A fault in the drawing is left for whoever asks for the board.
func (g *Game) artistOfCode(ctx context.Context, position session.Position, later []rules.State) *board.Artist {
	const anySeed = 1 // no move is chosen
	artist, err := board.New(ctx, match.New(g.session, position, anySeed), nil, board.Options{Names: moverNames})
	if err != nil || !artist.Codes(position.State) && !slices.ContainsFunc(later, artist.Codes) {
		return nil
	}
	return artist
}

// boardNamer gives a function that names an answer's moves as its board does, or nil if their positions can be read.
func (g *Game) boardNamer(ctx context.Context, answer *session.Answer) func(session.Choice) string {
	if answer.Partial {
		return nil
	}
	artist := g.artistOfCode(ctx, answer.Position, listOf(answer.Choices, answer.To))
	if artist == nil {
		return nil
	}
	return func(choice session.Choice) string {
		name, err := artist.Name(ctx, 0, choice.Within(answer.State))
		if err != nil {
			return g.Text(nil).Move(answer.To(choice), choice.Move)
		}
		return name
	}
}
