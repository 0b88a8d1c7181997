package explain

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/session"
)

// explained gives the reasoning about a position of a built-in game, as one text.
func explained(t *testing.T, game, words string) string {
	t.Helper()
	s, err := session.Open(t.Context(), game, session.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	position, err := s.Position(t.Context(), strings.Fields(words), false)
	if err != nil {
		t.Fatal(err)
	}
	answer, err := s.Solve(t.Context(), position, session.Query{Best: 1})
	if err != nil {
		t.Fatal(err)
	}
	lines, err := Lines(t.Context(), s, answer, nil)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(lines, "\n")
}

func TestEachKindOfPositionHasItsArgument(t *testing.T) {
	for _, c := range []struct{ game, words, want string }{
		{"subtraction", "0", "There is no move, and whoever cannot move loses."},
		{"nim", "1 2", "mex{0, 1, 2} = 3."},
		{"nim", "1 2 3", "Every move lets the opponent win."},
		{"nim", "3 4", "          3  011\n          4  100\n             ---\n  nim-sum 7  111\n"},
		{"nim", "3 4", "turns the heap of 4 into 3, which makes every column even."},
		{"nim", "2**80 1", "The nim-sum is 1208925819614629174706177."},
		{"kayles", "4 + 2", "4 is a heap of 1  01"},
		{"game-of-sum", "5", "The score is the most that a move is worth: 5."},
		{"tictactoe", "X...O....", "So this is a draw."},
	} {
		if got := explained(t, c.game, c.words); !strings.Contains(got, c.want) {
			t.Errorf("%s %s lacks %q:\n%s", c.game, c.words, c.want, got)
		}
	}
}

func TestCopyingIsAdvisedOnlyForEqualPairs(t *testing.T) {
	for _, c := range []struct {
		game, words string
		want        bool
	}{
		{"nim", "5 0 5", true},
		{"nim", "3 4", true}, // after the winning move
		{"nim", "0 4", false},
		{"nim", "1 2 3", false},
		{"kayles", "4 + 4", true},
		{"kayles", "1 + 4", false}, // the Grundy values are equal, but the parts are not
	} {
		text := explained(t, c.game, c.words)
		if got := strings.Contains(text, copyingAdvice); got != c.want {
			t.Errorf("%s %s advises copying: %t\n%s", c.game, c.words, got, text)
		}
	}
}
