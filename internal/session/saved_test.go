package session

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve/store"
)

var smallGames = map[string]string{
	"tictactoe": "", "connect-four": "4 3", "cram": "3 5", "domineering": "3 4", "chopsticks": "", "kalah": "2 3", "kayles": "11", "kayles --misere": "8",
	"0.137": "14", "digital-deletions": "1203", "hex": "2", "nim": "2 3 4", "palindrome": "10010", "euclid": "100000000000000000000001 100000000000000000000001",
}

// everyState visits each that can be reached, up to some count.
func everyState(t *testing.T, s *Session, start Position, visit func(Position)) {
	queue, seen := []rules.State{start.State}, map[string]bool{}
	for i := 0; i < len(queue) && i < 6000; i++ {
		visit(Position{State: queue[i]})
		moves, err := s.Rules.Moves(t.Context(), queue[i])
		if err != nil {
			t.Fatal(err)
		}
		for _, move := range moves {
			if !seen[move.To.Key()] {
				queue, seen[move.To.Key()] = append(queue, move.To), true
			}
		}
	}
}

func TestTablesAgreeWithTheFullSolve(t *testing.T) {
	for name, words := range smallGames {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "table")
			if _, err := open(t, name, true).Build(t.Context(), strings.Fields(words), false, path, time.Hour); err != nil {
				t.Fatal(err)
			}
			table, err := Open(t.Context(), path, Options{})
			if err != nil {
				t.Fatal(err)
			}
			defer table.Close()
			full := open(t, name, true)
			everyState(t, full, position(t, full, words), func(p Position) {
				want, got := solved(t, full, p), solved(t, table, p)
				if got.Method != tableMethod || fmt.Sprint(got.Value, got.Best) != fmt.Sprint(want.Value, want.Best) {
					t.Fatalf("at %s: %s gives %v and %d best moves; want %v and %d",
						full.Rules.Text(p.State), got.Method, got.Value, got.Best, want.Value, want.Best)
				}
			})
		})
	}
}

func TestQuickAgreesWithTheFullSolve(t *testing.T) {
	verdict := func(v game.Value) string { return fmt.Sprint(v.Outcome, v.Score) }
	for name, words := range smallGames {
		t.Run(name, func(t *testing.T) {
			full, quick := open(t, name, true), open(t, name, true)
			pruned := 0
			everyState(t, full, position(t, full, words), func(p Position) {
				want := solved(t, full, p)
				got, err := quick.Solve(t.Context(), p, Query{Quick: true})
				if err != nil || got.Over() != want.Over() || verdict(got.Value) != verdict(want.Value) {
					t.Fatalf("at %s: got %v, %v; want %v", full.Rules.Text(p.State), got, err, want.Value)
				}
				if got.Method == pruningMethod {
					pruned++
				}
				if got.Over() {
					return
				}
				c := got.Choices[0]
				next := solved(t, full, Position{State: got.To(c)})
				if worth := game.Worth(next.Value, c.Points, c.Again); verdict(worth) != verdict(want.Value) {
					t.Fatalf("at %s: the move is worth %v, not %v", full.Rules.Text(p.State), worth, want.Value)
				}
			})
			if pruned == 0 && name != "kayles --misere" { // only a full solve can take a sum in misère play
				t.Error("every position was left to the full solve")
			}
		})
	}
}

func TestQuickGivesWayToAQuickerFullSolve(t *testing.T) {
	s := open(t, "grundys-game", true)
	a, err := s.Solve(t.Context(), position(t, s, "1222"), Query{Quick: true})
	if err != nil {
		t.Fatal(err)
	}
	if a.Outcome != game.Loss || a.Method != sumsMethod {
		t.Errorf("got %v by %s", a.Value, a.Method)
	}
}

func TestTableOfVersionOne(t *testing.T) {
	s, err := Open(t.Context(), "testdata/version1.grundy", Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if a := solved(t, s, position(t, s, "")); a.Method != tableMethod || a.Outcome != game.Draw || a.Best != 9 {
		t.Errorf("got %v by %s", a.Value, a.Method)
	} else if a := solved(t, s, position(t, s, "OXXOX....")); a.Method != tableMethod || a.Outcome != game.Win || a.Remoteness != 1 {
		t.Errorf("got %v by %s", a.Value, a.Method)
	}
}

func TestDamagedTableNeverAnswers(t *testing.T) {
	whole, err := os.ReadFile("testdata/version1.grundy")
	if err != nil {
		t.Fatal(err)
	}
	for at := range whole {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 1 << (at % 8)
		for _, data := range [][]byte{flipped, whole[:at]} {
			table, err := store.Read("name", bytes.NewReader(data), int64(len(data)))
			for i := 0; err == nil && i < len(table.Runs); i++ {
				_, _, err = table.LookUp(table.Runs[i].Blocks[0].First)
			}
			if err == nil || !strings.HasPrefix(err.Error(), "name ") {
				t.Fatalf("damage at byte %d gives %v", at, err)
			}
		}
	}
}
