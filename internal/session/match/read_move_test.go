package match

import (
	"strings"
	"testing"
)

func TestReadingMoves(t *testing.T) {
	for _, c := range []struct{ game, start, typed, want string }{
		{"nim", "3 4", "2", "(1, 4)"},
		{"nim", "3 4", "Take 2 from heap 2", "(3, 2)"},
		{"nim", "3 4", "3 1", "(3, 1)"},
		{"nim", "3 4", "4 from heap 2", "(3, 0)"},
		{"subtraction", "5", "to 2", "2"},
		{"subtraction", "50", "47", "47"},
		{"tictactoe", "", "b2", "'....X....'"},
		{"kayles", "5", "2 + 1", "1 + 2"},
		{"nim", "10**18 7", "5 7", "(5, 7)"},
		{"nim", "10**18 7", "take 3 from heap 2", "(1000000000000000000, 4)"},
		{"wythoff", "10**9 10**9+1", "0 1", "(0, 1)"},
		{"laskers-nim", "4 10**9", "4 + 1 + 999999999", "4 + 1 + 999999999"},
		{"deleting-divisors", "10**18", "subtract 5", "999999999999999995"},
		{"moores-nim", "900 900 900", "1 900 2", "(1, 900, 2)"},
	} {
		m := matchAt(t, open(t, c.game), c.start)
		move, err := read(t, m, c.typed)
		if got := m.Rules.Text(move.To); err != nil || got != c.want {
			t.Errorf("%s %s, %q: got %s, %v; want %s", c.game, c.start, c.typed, got, err, c.want)
		}
	}
}

func TestRefusingMoves(t *testing.T) {
	for _, c := range []struct{ game, start, typed, refusal string }{
		{"nim", "3 4", "2 2", "no move leads from (3, 4) to (2, 2)"},
		{"nim", "10**18 7", "take 9 from heap 2", "not legal: heap 2 has 7"},
		{"nim", "10**18 7", "5 6", "no move leads"},
		{"nim", "3 4", "take 1", "any of 2 moves"},
		{"tictactoe", "X........", "a1", `"a1" is not a move here`},
	} {
		move, err := read(t, matchAt(t, open(t, c.game), c.start), c.typed)
		if err == nil || !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s %s, %q: got %q, %v; want %s", c.game, c.start, c.typed, move.Label, err, c.refusal)
		}
	}
}
