package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

func TestTheMachineNeverFailsToWin(t *testing.T) {
	for _, name := range games.Names() {
		for _, byTheory := range []bool{false, true} {
			s := open(t, name)
			s.AlwaysTheory = byTheory
			if meetEveryReply(t, matchAt(t, s, wonPositions[name]), map[string]bool{}) == 0 {
				t.Errorf("%s: no game was played", name)
			}
		}
	}
}

// meetEveryReply plays the machine, as the first player, against every sequence of moves. It must win each game.
// It gives the number of the games that it has ended, and goes no further from what has been finished before.
func meetEveryReply(t *testing.T, m *Match, finished map[string]bool) (wins int) {
	const machine = 0
	if ending := endingOf(t, m); ending != nil {
		if ending.Winner != machine {
			t.Fatalf("%s: at %s, after %d moves: %+v", m.Name, m.Rules.Text(m.Now.State), len(m.Turns), ending)
		}
		return 1
	}
	key := fmt.Sprintf("%q %d %v %v", m.Now.State.Key(), m.Player, m.Points(0), m.Points(1))
	if finished[key] {
		return 0
	}
	moves := optionsOf(t, m)
	if m.Player == machine {
		moves = []rules.Move{chosen(t, m, perfectly)}
	}
	for _, move := range moves {
		m.Play(move)
		wins += meetEveryReply(t, m, finished)
		m.Undo()
	}
	finished[key] = true
	return wins
}

func optionsOf(t *testing.T, m *Match) []rules.Move {
	t.Helper()
	moves, _, err := m.Options(t.Context())
	if err != nil {
		t.Fatal(m.Name, err)
	}
	return moves
}

func TestALosingMachineLeavesTheFewestGoodReplies(t *testing.T) {
	s := open(t, "nim")
	m := matchAt(t, s, "1 2 3 5 5")
	move := chosen(t, m, perfectly)
	left := solved(t, s, move.To).Best
	most := 0
	for _, other := range optionsOf(t, m) {
		replies := solved(t, s, other.To).Best
		most = max(most, replies)
		if replies < left {
			t.Errorf("%s leaves %d good replies, and %s %d", move.Label, left, other.Label, replies)
		}
	}
	if most == left {
		t.Error("every move is as good a trap")
	}
}

// losesAtOnce reports whether a move loses the game, or lets the opponent's next move win it.
func losesAtOnce(t *testing.T, m *Match, move rules.Move) bool {
	t.Helper()
	opponent := 1 - m.Player
	opponentHasWon := func() bool {
		ending := endingOf(t, m)
		return ending != nil && ending.Winner == opponent
	}
	m.Play(move)
	defer m.Undo()
	if opponentHasWon() {
		return true
	}
	return m.Player == opponent && slices.ContainsFunc(movesOf(t, m), func(reply rules.Move) bool {
		m.Play(reply)
		defer m.Undo()
		return opponentHasWon()
	})
}

// Every game is played from its first positions, by each way of solving it.
func TestALostMachineAllowsNoWinInOneThatItCanStop(t *testing.T) {
	starts := map[string]string{"connect-four": "--at 5 4 1179681 98370", "kayles": "3 + 3 + 1", "cram": "2 4"}
	for _, way := range []string{"search", "theory", "pruning", "misère"} {
		lost := 0
		for _, name := range games.Names() {
			s := open(t, name)
			if s.Rules.Traits.Scoring {
				continue
			}
			if way == "misère" {
				s = open(t, name+" --misere")
			}
			s.AlwaysTheory = way == "theory"
			start := matchAt(t, s, cmp.Or(starts[name], wonPositions[name])).Now.State
			lost += checkStopsWinsInOne(t, s, start, way)
		}
		if lost == 0 {
			t.Errorf("no lost position was tried by %s", way)
		}
	}
}

// checkStopsWinsInOne asks for the machine's move in the first positions that follow from a start, wherever some
// move does not lose at once. It gives the number of those that are lost in the end.
func checkStopsWinsInOne(t *testing.T, s *session.Session, start rules.State, way string) (lost int) {
	const positionsPerGame = 25
	queue := []rules.State{start}
	for i := 0; i < min(len(queue), positionsPerGame); i++ {
		state := queue[i]
		m := New(s, session.Position{State: state}, 1)
		if way == "pruning" {
			m.patience = 0
		}
		canStop := false
		for _, move := range movesOf(t, m) {
			queue = append(queue, move.To)
			canStop = canStop || !losesAtOnce(t, m, move)
		}
		if !canStop {
			continue
		}
		if move := chosen(t, m, perfectly); losesAtOnce(t, m, move) {
			t.Errorf("%s by %s: at %s it plays %s", s.Name, way, s.Rules.Text(state), move.Label)
		}
		if solved(t, s, state).Outcome == game.Loss {
			lost++
		}
	}
	return lost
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
		patient, cancel := context.WithTimeout(t.Context(), time.Minute)
		m := matchAt(t, open(t, c.game), c.start)
		move, err := m.Choose(patient, almostNever)
		if err != nil || !strings.Contains(move.Label, c.want) {
			t.Errorf("%s %s: got %q, %v", c.game, c.start, move.Label, err)
		}
		cancel()
	}
}
