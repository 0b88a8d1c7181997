package match

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// wonPositions has a small position of each built-in game, in which the player to move wins.
var wonPositions = map[string]string{
	"amazons":           "L.. ..R",
	"bash":              "13 3",
	"calendar":          "2001 9 30",
	"chomp":             "3 4",
	"chopsticks":        "1 4 0 1",
	"clobber":           "XOXO",
	"col":               "..R.",
	"connect-four":      "--at 4 4 7 224",
	"cram":              "3 4",
	"cutcake":           "2 5",
	"dawsons-chess":     "11",
	"deleting-divisors": "48",
	"die-tipping":       "15 1",
	"digital-deletions": "232",
	"domineering":       "3 3",
	"euclid":            "34 12",
	"fibonacci-nim":     "12",
	"game-of-sum":       "4 -10 -20 7 3 -1",
	"grundys-game":      "11",
	"hackenbush":        "LRR EL",
	"hex":               "3",
	"integer-game":      "1234569",
	"kalah":             "3 2",
	"kayles":            "8",
	"laskers-nim":       "2 3",
	"moores-nim":        "2 3 3",
	"multiplication":    "162",
	"nim":               "3 4 5",
	"no-repeat":         "20 3",
	"octal":             "9",
	"palindrome":        "1010",
	"pick-and-cut":      "3 5 1 4 7",
	"queen":             "8 7",
	"redistribute":      "2 1 3",
	"snort":             "...",
	"staircase-nim":     "1 2 2",
	"subtract-a-square": "29",
	"subtraction":       "23",
	"tictactoe":         "XO.......",
	"toads-and-frogs":   "TT..FF",
	"toppling-dominoes": "LRRL LER",
	"turning-turtles":   "THHTH",
	"wythoff":           "7 6",
}

// open takes a built-in game's name, and then settings and --misere. In a partizan game Left moves first.
func open(t *testing.T, spec string) *session.Session {
	t.Helper()
	words := strings.Fields(spec)
	var options session.Options
	for _, word := range words[1:] {
		if word == "--misere" {
			options.Misere = true
		} else {
			options.Set = append(options.Set, word)
		}
	}
	if strings.Contains(string(games.Source(words[0])), "def left(") {
		options.Turn = game.Left
	}
	s, err := session.Open(t.Context(), words[0], options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// openRules opens a built-in game, or the text of rules, which may use Move and Sum.
func openRules(t *testing.T, game string) *session.Session {
	t.Helper()
	if !strings.Contains(game, "def moves") {
		return open(t, game)
	}
	source := "from grundy import Move, Sum\n" + game
	s, err := session.OpenSource(t.Context(), "rules.py", []byte(source), session.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// matchAt starts a match from typed words, which may begin with --at.
func matchAt(t *testing.T, s *session.Session, words string) *Match {
	t.Helper()
	words, at := strings.CutPrefix(words, "--at ")
	start, err := s.Position(t.Context(), input.Fields(words), at)
	if err != nil {
		t.Fatal(s.Name, err)
	}
	return New(s, start, 1)
}

func solved(t *testing.T, s *session.Session, state rules.State) *session.Answer {
	t.Helper()
	const allBestMoves = 1 << 20
	answer, err := s.Solve(t.Context(), session.Position{State: state}, session.Query{Best: allBestMoves})
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// endingOf gives nil while play goes on.
func endingOf(t *testing.T, m *Match) *Ending {
	t.Helper()
	ending, err := m.Ended(t.Context())
	if err != nil {
		t.Fatal(m.Name, err)
	}
	return ending
}

func movesOf(t *testing.T, m *Match) []rules.Move {
	t.Helper()
	moves, err := m.Rules.Moves(t.Context(), m.Now.State)
	if err != nil {
		t.Fatal(m.Name, err)
	}
	return moves
}

// The chances of a lapse with which the machine plays perfectly, and at random.
const (
	perfectly = 0
	atRandom  = 1
)

func chosen(t *testing.T, m *Match, lapse float64) rules.Move {
	t.Helper()
	move, err := m.Choose(t.Context(), lapse)
	if err != nil {
		t.Fatal(m.Name, err)
	}
	return move
}

func menuOf(t *testing.T, m *Match) *Menu {
	t.Helper()
	menu, err := m.Menu(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return menu
}

func read(t *testing.T, m *Match, typed string) (rules.Move, error) {
	t.Helper()
	return m.Read(t.Context(), typed, menuOf(t, m))
}
