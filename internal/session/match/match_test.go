package match

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
)

var wonPositions = map[string]string{
	"bash": "13 3", "calendar": "2001 9 30", "chomp": "3 4", "chopsticks": "1 4 0 1", "connect-four": "--at 4 4 7 224", "cram": "3 4", "dawsons-chess": "11",
	"deleting-divisors": "48", "die-tipping": "15 1", "digital-deletions": "232", "domineering": "3 3", "euclid": "34 12", "fibonacci-nim": "12",
	"game-of-sum": "4 -10 -20 7 3 -1", "grundys-game": "11", "hex": "3", "integer-game": "1234569", "kalah": "3 2", "kayles": "8", "laskers-nim": "2 3",
	"moores-nim": "2 3 3", "multiplication": "162", "nim": "3 4 5", "no-repeat": "20 3", "palindrome": "1010", "pick-and-cut": "3 5 1 4 7", "octal": "9", "queen": "8 7",
	"redistribute": "2 1 3", "staircase-nim": "1 2 2", "subtract-a-square": "29", "subtraction": "23", "tictactoe": "XO.......", "turning-turtles": "THHTH", "wythoff": "7 6",
}

// The machine moves first, and meets every sequence of replies: by search, and by theory.
func TestTheMachineNeverFailsToWin(t *testing.T) {
	for _, name := range games.Names() {
		for _, byTheory := range []bool{false, true} {
			s := open(t, name, false)
			s.AlwaysTheory = byTheory
			words, at := strings.CutPrefix(wonPositions[name], "--at ")
			start, err := s.Position(ctx, strings.Fields(words), at)
			if err != nil {
				t.Fatal(name, err)
			}
			m, ends, seen := New(s, start, 1), 0, map[string]bool{}
			var play func()
			play = func() {
				key := m.Now.State.Key() + string(rune(m.Player)) + m.Points(0).String() + "," + m.Points(1).String()
				ending, err := m.Ended(ctx)
				if err != nil || ending != nil && ending.Winner != 0 {
					t.Fatalf("%s: at %s, after %d moves: %+v, %v", name, s.Rules.Text(m.Now.State), len(m.Turns), ending, err)
				} else if ending != nil || seen[key] {
					ends++
					return
				}
				moves, _, err := m.Options(ctx)
				if m.Player == 0 && err == nil {
					moves = moves[:1]
					moves[0], err = m.Choose(ctx, 0)
				}
				if err != nil {
					t.Fatal(name, err)
				}
				for _, move := range moves {
					m.Play(move)
					play()
					m.Undo()
				}
				seen[key] = true
			}
			play()
			if ends == 0 {
				t.Errorf("%s: no game was played", name)
			}
		}
	}
}

func TestALosingMachineLeavesTheFewestGoodReplies(t *testing.T) {
	s := open(t, "nim", false)
	m := New(s, position(t, s, "1 2 3 5 5"), 1)
	move, err := m.Choose(ctx, 0)
	if err != nil {
		t.Fatal(err)
	}
	moves, _, _ := m.Options(ctx)
	chosen, most := solved(t, s, session.Position{State: move.To}).Best, 0
	for _, other := range moves {
		replies := solved(t, s, session.Position{State: other.To}).Best
		most = max(most, replies)
		if replies < chosen {
			t.Errorf("%s leaves %d good replies, and %s %d", move.Label, chosen, other.Label, replies)
		}
	}
	if most == chosen {
		t.Error("every move is as good a trap")
	}
}

func TestReadingMoves(t *testing.T) {
	for _, c := range []struct{ game, start, typed, want string }{
		{"nim", "3 4", "2", "(1, 4)"}, {"nim", "3 4", "Take 2 from heap 2", "(3, 2)"}, {"nim", "3 4", "3 1", "(3, 1)"}, {"nim", "3 4", "4 from heap 2", "(3, 0)"},
		{"subtraction", "5", "to 2", "2"}, {"subtraction", "50", "47", "47"}, {"tictactoe", "", "b2", "'....X....'"}, {"kayles", "5", "2 + 1", "1 + 2"},
		{"nim", "10**18 7", "5 7", "(5, 7)"}, {"nim", "10**18 7", "take 3 from heap 2", "(1000000000000000000, 4)"},
		{"wythoff", "10**9 10**9+1", "0 1", "(0, 1)"}, {"laskers-nim", "4 10**9", "4 + 1 + 999999999", "4 + 1 + 999999999"},
		{"deleting-divisors", "10**18", "subtract 5", "999999999999999995"}, {"moores-nim", "900 900 900", "1 900 2", "(1, 900, 2)"},
		{"nim", "3 4", "2 2", "no move leads from (3, 4) to (2, 2)"}, {"nim", "10**18 7", "take 9 from heap 2", "not legal: heap 2 has 7"},
		{"nim", "10**18 7", "5 6", "no move leads"}, {"nim", "3 4", "take 1", "any of 2 moves"}, {"tictactoe", "X........", "a1", `"a1" is not a move here`},
	} {
		s := open(t, c.game, false)
		m := New(s, position(t, s, c.start), 1)
		move, err := read(t, m, c.typed)
		if err == nil && s.Rules.Text(move.To) != c.want || err != nil && (len(c.want) < 12 || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s %s, %q: got %s, %v; want %s", c.game, c.start, c.typed, s.Rules.Text(move.To), err, c.want)
		}
	}
}

func TestReviewFindsWhereTheGameTurned(t *testing.T) {
	s := open(t, "subtraction", false)
	m := New(s, position(t, s, "9"), 1)
	for _, typed := range []string{"take 3", "take 5"} {
		move, _ := read(t, m, typed)
		m.Play(move)
	}
	review := m.Review(ctx)
	slips, err := review.Slips, review.Fault
	if err != nil || len(slips) != 1 || slips[0].Number != 1 || slips[0].Left.Outcome != game.Loss || slips[0].Better.Label != "take 2" {
		t.Errorf("got %+v, %v", slips, err)
	}
}
