// Package play is a match in the terminal. Package match knows the game; this one shows it, and reads what is typed.
//
// A [Terminal] is a match with its players. [Terminal.Screen] plays it with a menu and the arrow keys, and
// [Terminal.Dialogue] as plain lines of text. Both repeat the same two calls: step does what needs no person, and act
// obeys a line that a person has typed.
//
//   - play.go has the Terminal and step, and commands.go has act.
//   - show.go words the players, the position and the moves, and ending.go the result and the review.
//   - board.go draws the board, and names moves as that does.
//   - dialogue.go is the plain front. screen.go is the other, with screen_keys.go and screen_view.go.
package play

import (
	"context"

	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session/match"
	"github.com/grundy-dev/grundy/internal/view/board"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// Levels gives for each level the chance of a lapse, in which the machine does not look for the best move.
var Levels = map[string]float64{"perfect": 0, "hard": 0.1, "medium": 0.3, "easy": 0.6, "random": 1}

// Terminal is a match as it is played in a terminal, and who is playing it.
type Terminal struct {
	*match.Match
	Machine [2]bool     // whether the machine plays each side
	Lapse   float64     // one of the Levels
	Text    render.Text // its Out gets all that is said

	artist    *board.Artist // nil until a position is shown, and again after sides are changed
	moveNames []string      // of the menu's moves, where the board hides the position; else nil

	menu   *match.Menu // of the person to move
	warned bool        // it has been said that the list's numbers are not those of the labels
	movers []string    // who made each turn; sides may have been changed since

	// These say what the next step is.
	thinking bool          // the position has been shown, and the machine is to move
	ending   *match.Ending // the result has been given, and the review is to come
	over     bool          // there is none
}

// step does the next thing that needs no person, and reports whether one must now act. Slow work,
// which is the machine's move or the review, has a step of its own, so that what came before is seen first.
func (t *Terminal) step(ctx context.Context) (waiting bool, err error) {
	switch {
	case t.ending != nil:
		t.over = true
		t.review(ctx)
		return false, ctx.Err()
	case t.thinking:
		t.thinking = false
		return false, t.playMachineMove(ctx)
	}
	return t.beginTurn(ctx)
}

// beginTurn shows the position, and sees who is to move, if anyone is.
func (t *Terminal) beginTurn(ctx context.Context) (waiting bool, err error) {
	if err := t.showPosition(ctx); err != nil {
		return false, err
	}
	t.ending, err = t.Ended(ctx)
	switch {
	case err != nil:
		return false, err
	case t.ending != nil:
		t.sayResult()
		return false, nil
	case t.Machine[t.Player]:
		t.thinking = true
		return false, nil
	}
	t.menu, err = t.Menu(ctx)
	if err == nil {
		err = t.nameMoves(ctx)
	}
	return err == nil, err
}

func (t *Terminal) playMachineMove(ctx context.Context) error {
	move, err := t.Choose(ctx, t.Lapse)
	if err != nil {
		return err
	}
	t.play(ctx, move)
	return nil
}

// play announces a move, and makes it.
func (t *Terminal) play(ctx context.Context, move rules.Move) {
	t.say("%s: %s", t.does(t.Player, "play"), t.describe(ctx, len(t.Turns), move))
	t.movers = t.movers[:len(t.Turns)] // forget the turns that were undone
	t.movers = append(t.movers, t.name(t.Player))
	t.Play(move)
}
