package play

import (
	"context"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/view/board"
)

// picture gives the board that the rules declare, or else what their show gives, or else
// the board that is made of the position. It gives "" if there is none of these.
func (t *Terminal) picture(ctx context.Context) (string, error) {
	if t.artist == nil {
		if err := t.meetSides(ctx); err != nil {
			return "", err
		}
	}
	if !t.artist.IsDeclared() {
		if shown, err := t.Show(ctx, t.Now); shown != "" || err != nil {
			return shown, err
		}
	}
	drawn, err := t.artist.Draw(ctx, len(t.Turns), nil)
	if err != nil {
		return "", err
	}
	if drawn == nil || len(drawn.Cells) == 0 && len(t.Now.State) > 0 {
		return t.Show(ctx, t.Now)
	}
	return drawn.Text(), nil
}

// meetSides makes the artist, and says which side each player has, if the game names its sides.
func (t *Terminal) meetSides(ctx context.Context) (err error) {
	const stonesInLine = 25
	options := board.Options{Names: [2]string{t.name(0), t.name(1)}, Across: stonesInLine}
	if t.Machine[0] && !t.Machine[1] {
		options.Viewer = 1
	}
	t.artist, err = board.New(ctx, t.Match, nil, options)
	if err != nil {
		return err
	}
	for player, side := range t.artist.Sides() {
		switch {
		case side.Name != "" && side.Goal != "":
			t.say("%s %s. To win, %s.", t.does(player, "play"), side.Name, side.Goal)
		case side.Name != "":
			t.say("%s %s.", t.does(player, "play"), side.Name)
		}
	}
	return nil
}

// describe words a move from the position after so many turns.
func (t *Terminal) describe(ctx context.Context, turns int, move rules.Move) string {
	if t.artist.HidesPosition() {
		// A fault in the drawing is reported when the position is drawn.
		if name, err := t.artist.Name(ctx, turns, move); err == nil {
			return name
		}
	}
	from, _ := t.At(turns)
	return t.withPosition(from.State, move)
}

// nameMoves names those of the menu, if the positions that they lead to would mean nothing to a player.
func (t *Terminal) nameMoves(ctx context.Context) error {
	t.moveNames = nil
	if !t.artist.HidesPosition() || len(t.menu.Moves) > api.MostOptions {
		return nil
	}
	drawn, err := t.artist.Draw(ctx, len(t.Turns), t.menu.Moves)
	if drawn == nil {
		return err
	}
	t.moveNames = drawn.MoveNames(len(t.menu.Moves))
	return nil
}
