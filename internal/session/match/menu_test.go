package match

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
)

func TestWhatANumberMeans(t *testing.T) {
	const (
		bare    = "def moves(n): return [Move(n - k, label=k) for k in (2, 3, 5) if k <= n]"
		signed  = "def moves(n): return [Move(n - 2, '+2'), Move(n - 1, '+1')]"
		plain   = "def moves(n): return [n - k for k in (1, 2, 3) if k <= n]"
		passing = "def moves(n): return [Move(0, 'pass'), Move(1, 'Column 0'), Move(2, 'Column 4')]"
		grid    = "def moves(s: str): return [Move(s.replace(c, 'x'), 'mark ' + c) for c in s if c != 'x']\n" +
			"def show(s): return ' '.join(s[:3]) + '\\n' + ' '.join(s[3:])"
	)
	for _, c := range []struct{ game, start, typed, label, refusal, note string }{
		{game: "connect-four", start: "--at 4 4 5 10", typed: "2", label: "column 2"},
		{game: "connect-four", start: "--at 4 4 5 10", typed: "#2", label: "column 3"},
		{game: "connect-four", start: "--at 4 4 5 10", typed: "1", refusal: "column 1 cannot be played now"},
		{game: "connect-four --misere", start: "12 1", typed: "13", refusal: "column 13 cannot"},
		{game: "kalah", start: "--at (0,1,1) (1,1,1)", typed: "1", refusal: "the moves are 2 and 3"},
		{game: "turning-turtles", start: "THHT", typed: "3", label: "turn 3"},
		{game: "turning-turtles", start: "THHT", typed: "1", refusal: "turn 1 cannot be played now"},
		{game: "dawsons-chess", start: "5", typed: "4", label: "mark square 4"},
		{game: "dawsons-chess", start: "5", typed: "9", refusal: "the squares are 1 to 5"},
		{game: "subtraction", start: "10", typed: "2", label: "take 3", note: `"take 2"`},
		{game: "subtraction", start: "10", typed: "1", label: "take 2"},
		{game: "subtraction", start: "20", typed: "5", refusal: "did you mean take 5?"},
		{game: "subtraction", start: "7", typed: "5", refusal: `5 could mean "take 5" or "to 5"`},
		{game: "subtraction", start: "4 + 9", typed: "3", label: "take 2", note: `"take 3"`},
		{game: "die-tipping", start: "20 1", typed: "2", label: "tip to 3", note: `"tip to 2"`},
		{game: "no-repeat", start: "20 2", typed: "3", label: "2 on, into row 4", note: "into row 3"},
		{game: "euclid", start: "6 3", typed: "1", label: "subtract 3"},
		{game: "tictactoe", start: "X........", typed: "1", label: "b1"},
		{game: bare, start: "10", typed: "2", label: "2"},
		{game: bare, start: "10", typed: "1", refusal: "the moves are 2, 3 and 5"},
		{game: bare, start: "10 + 2", typed: "2", refusal: "any of 2 moves"},
		{game: bare, start: "10 + 2", typed: "#4", label: "2"},
		{game: signed, start: "10", typed: "+1", label: "+1"},
		{game: plain, start: "4", typed: "1", note: `"to 1"`},
		{game: passing, start: "9", typed: "0", label: "Column 0"},
		{game: passing, start: "9", typed: "1", refusal: "Column 1 cannot"},
		{game: grid, start: "x2x456", typed: "2", label: "mark 2"},
		{game: grid, start: "x2x456", typed: "3", refusal: "mark 3 cannot"},
	} {
		m := matchAt(t, openRules(t, c.game), c.start)
		move, err := read(t, m, c.typed)
		note := menuOf(t, m).Note(c.typed)
		switch {
		case c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)):
			t.Errorf("%s at %s: %s gives %q, %v; want %q", c.game, c.start, c.typed, move.Label, err, c.refusal)
		case c.refusal == "" && (err != nil || move.Label != c.label):
			t.Errorf("%s at %s: %s gives %q, %v; want %q", c.game, c.start, c.typed, move.Label, err, c.label)
		case (note == "") != (c.note == "") || !strings.Contains(note, c.note):
			t.Errorf("%s at %s: %s has the note %q; want %q", c.game, c.start, c.typed, note, c.note)
		}
	}
}

// Each game is played at random, and also in misère play. Every key must pick the
// move that it stands beside, and the ending must be what the solver says it is.
func TestKeysAndEndingsOfEveryGame(t *testing.T) {
	for _, name := range games.Names() {
		specs := []string{name}
		if !open(t, name).Rules.Traits.Scoring {
			specs = append(specs, name+" --misere")
		}
		for _, spec := range specs {
			m := matchAt(t, open(t, spec), wonPositions[name])
			ending := playAtRandom(t, m)
			if ending.Repeated {
				continue
			}
			if want := solvedWinner(t, m); ending.Winner != want {
				t.Errorf("%s: at %s the winner is %d, not %d", spec, m.Rules.Text(m.Now.State), want, ending.Winner)
			}
		}
	}
}

// solvedWinner gives the player who wins by the solver's value of the present position, and the points scored so far.
func solvedWinner(t *testing.T, m *Match) int {
	switch withPoints(solved(t, m.Session, m.Now.State).Value, m.Turns, m.Player).Outcome {
	case game.Win:
		return m.Player
	case game.Loss:
		return 1 - m.Player
	}
	return game.None
}

// playAtRandom plays a match to its end, and checks the keys of each menu on the way.
func playAtRandom(t *testing.T, m *Match) *Ending {
	for {
		if ending := endingOf(t, m); ending != nil {
			return ending
		}
		menu := menuOf(t, m)
		for i, want := range menu.Moves {
			for _, typed := range []string{menu.Keys[i], menu.Exact(i)} {
				got, err := m.Read(t.Context(), typed, menu)
				if err != nil || got.Label != want.Label || got.To.Key() != want.To.Key() {
					t.Errorf("%s: %s stands beside %q, and gives %q, %v", m.Name, typed, want.Label, got.Label, err)
				}
			}
		}
		m.Play(chosen(t, m, atRandom))
	}
}
