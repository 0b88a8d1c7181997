package session

import (
	"context"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

var ctx = context.Background()

// For the last argument of open.
const (
	searchOnly = true
	withTheory = false
)

// open gives a session that is closed when the test ends. The spec is a game's name, and then any settings and
// --misere, as in "subtraction takes=1,3,4 --misere".
func open(t *testing.T, spec string, search bool) *Session {
	t.Helper()
	words := strings.Fields(spec)
	options := Options{Search: search}
	for _, word := range words[1:] {
		if word == "--misere" {
			options.Misere = true
		} else {
			options.Set = append(options.Set, word)
		}
	}
	s, err := Open(ctx, words[0], options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// openRules is open for the text of a rule file.
func openRules(t *testing.T, source string, options Options) *Session {
	t.Helper()
	s, err := OpenSource(ctx, "game.py", []byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// position reads one as it is typed on a command line.
func position(t *testing.T, s *Session, text string) Position {
	t.Helper()
	p, err := s.Position(ctx, input.Fields(text), false)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// solved gives a position's answer, with all its best moves.
func solved(t *testing.T, s *Session, p Position) *Answer {
	t.Helper()
	const everyBestMove = 1 << 20
	a, err := s.Solve(ctx, p, Query{Best: everyBestMove})
	if err != nil {
		t.Fatalf("%s: %v", s.Rules.Text(p.State), err)
	}
	return a
}

// reachable lists the positions that play can reach from a start, the nearest first, up to some thousands.
func reachable(t *testing.T, s *Session, start Position) []Position {
	t.Helper()
	const most = 6000
	queue := []rules.State{start.State}
	seen := map[string]bool{}
	var positions []Position
	for len(queue) > 0 && len(positions) < most {
		state := queue[0]
		queue = queue[1:]
		positions = append(positions, Position{State: state})
		moves, err := s.Rules.Moves(ctx, state)
		if err != nil {
			t.Fatal(err)
		}
		for _, move := range moves {
			if key := move.To.Key(); !seen[key] {
				seen[key] = true
				queue = append(queue, move.To)
			}
		}
	}
	return positions
}

// smallGames has a start for games of every kind: with sums, draws, cycles, scores, strings and big ints.
var smallGames = map[string]string{
	"0.137":             "14",
	"chopsticks":        "",
	"connect-four":      "4 3",
	"cram":              "3 5",
	"digital-deletions": "1203",
	"domineering":       "3 4",
	"euclid":            "100000000000000000000001 100000000000000000000001",
	"hex":               "2",
	"kalah":             "2 3",
	"kayles":            "11",
	"kayles --misere":   "8",
	"nim":               "2 3 4",
	"palindrome":        "10010",
	"tictactoe":         "",
}
