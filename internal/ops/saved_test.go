package ops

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
	"github.com/grundy-dev/grundy/internal/store"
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

func TestQuickAndTablesAgreeWithTheFullSolve(t *testing.T) {
	for name, words := range smallGames {
		full, quick, builder, path := open(t, name, true), open(t, name, true), open(t, name, true), filepath.Join(t.TempDir(), "table")
		if _, err := builder.Build(t.Context(), strings.Fields(words), false, path, time.Hour); err != nil {
			t.Fatal(name, err)
		}
		table, err := Open(t.Context(), path, Options{})
		if err != nil {
			t.Fatal(name, err)
		}
		everyState(t, full, position(t, full, words), func(p Position) {
			want, got := solved(t, full, p), solved(t, table, p)
			if got.Method != byTable || fmt.Sprint(got.Outcome, got.Score, got.Best) != fmt.Sprint(want.Outcome, want.Score, want.Best) && want.Grundy == got.Grundy {
				t.Fatalf("%s at %s: %s gives %v; want %v", name, full.Rules.Text(p.State), got.Method, got.Value, want.Value)
			}
			got, err := quick.Solve(t.Context(), p, Query{Quick: true})
			if err != nil || got.Over() != want.Over() || fmt.Sprint(got.Outcome, got.Score) != fmt.Sprint(want.Outcome, want.Score) {
				t.Fatalf("%s at %s: quick gives %v, %v; want %v", name, full.Rules.Text(p.State), got, err, want.Value)
			} else if !got.Over() {
				c := got.Choices[0]
				if worth := game.Worth(solved(t, full, Position{State: got.To(c)}).Value, c.Points, c.Again); fmt.Sprint(worth.Outcome, worth.Score) != fmt.Sprint(want.Outcome, want.Score) {
					t.Fatalf("%s at %s: the quick move is worth %v", name, full.Rules.Text(p.State), worth)
				}
			}
		})
		table.Close()
	}
}

func TestTableOfVersionOne(t *testing.T) {
	s, err := Open(t.Context(), "testdata/version1.grundy", Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if a := solved(t, s, position(t, s, "")); a.Method != byTable || a.Outcome != game.Draw || a.Best != 9 {
		t.Errorf("got %v by %s", a.Value, a.Method)
	} else if a := solved(t, s, position(t, s, "OXXOX....")); a.Method != byTable || a.Outcome != game.Win || a.Remoteness != 1 {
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
