package match

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// matchAt starts a match from typed words, which may begin with --at.
func matchAt(t *testing.T, s *session.Session, words string) *Match {
	t.Helper()
	words, at := strings.CutPrefix(words, "--at ")
	start, err := s.Position(ctx, strings.Fields(words), at)
	if err != nil {
		t.Fatal(s.Name, err)
	}
	return New(s, start, 1)
}

// losesAtOnce reports whether a move loses the game, or lets the opponent's next move win it.
func losesAtOnce(t *testing.T, m *Match, move rules.Move) bool {
	t.Helper()
	opponent := 1 - m.Player
	hasWon := func() bool {
		ending, err := m.Ended(ctx)
		if err != nil {
			t.Fatal(err)
		}
		return ending != nil && ending.Winner == opponent
	}
	m.Play(move)
	defer m.Undo()
	lost := hasWon()
	replies, err := m.Rules.Moves(ctx, m.Now.State)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(replies) && !lost && m.Player == opponent; i++ {
		m.Play(replies[i])
		lost = hasWon()
		m.Undo()
	}
	return lost
}

// Every game is played from its first positions, by each way of solving it.
func TestALostMachineAllowsNoWinInOneThatItCanStop(t *testing.T) {
	const positionsPerGame = 25
	starts := map[string]string{"connect-four": "--at 5 4 1179681 98370", "kayles": "3 + 3 + 1", "cram": "2 4"}
	for _, way := range []string{"search", "theory", "pruning", "misère"} {
		tried := 0
		for _, name := range games.Names() {
			s := open(t, name, false)
			if s.Rules.Traits.Scoring {
				continue
			}
			if way == "misère" {
				s = open(t, name+" --misere", false)
			}
			s.AlwaysTheory = way == "theory"
			words := wonPositions[name]
			if starts[name] != "" {
				words = starts[name]
			}
			queue := []rules.State{matchAt(t, s, words).Now.State}
			for i := 0; i < min(len(queue), positionsPerGame); i++ {
				m := New(s, session.Position{State: queue[i]}, 1)
				if way == "pruning" {
					m.patience = 0
				}
				moves, err := s.Rules.Moves(ctx, queue[i])
				if err != nil {
					t.Fatal(err)
				}
				canStop := false
				for _, move := range moves {
					queue = append(queue, move.To)
					canStop = canStop || !losesAtOnce(t, m, move)
				}
				if !canStop {
					continue
				}
				move, err := m.Choose(ctx, 0)
				if err != nil || losesAtOnce(t, m, move) {
					t.Errorf("%s by %s: at %s it plays %s, %v", name, way, s.Rules.Text(queue[i]), move.Label, err)
				}
				if solved(t, s, m.Now).Outcome == game.Loss {
					tried++
				}
			}
		}
		if tried == 0 {
			t.Errorf("no lost position was tried by %s", way)
		}
	}
}

func TestAWeakLevelPlaysGamesTooLargeToSolve(t *testing.T) {
	const almostNever = 1e-9
	for _, c := range []struct{ game, start, want string }{
		{"connect-four", "--at 7 6 384 7", "column 1"}, // blocks
		{"connect-four", "--at 7 6 896 7", "column 2"}, // wins
		{"kalah", "6 6", "sow pit"},                    // points and extra turns
		{"cram --misere", "9 9", "-"},                  // sums
		{"wythoff --misere", "10**9 10**9+7", "take"},  // too many moves to list
	} {
		patient, cancel := context.WithTimeout(ctx, time.Minute)
		m := matchAt(t, open(t, c.game, false), c.start)
		move, err := m.Choose(patient, almostNever)
		if err != nil || !strings.Contains(move.Label, c.want) {
			t.Errorf("%s %s: got %q, %v", c.game, c.start, move.Label, err)
		}
		cancel()
	}
}
