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
	"github.com/grundy-dev/grundy/internal/solve/store"
)

// versionOneTable is tic-tac-toe, in the first format of tables.
const versionOneTable = "testdata/version1.grundy"

func openTable(t *testing.T, path string) *Session {
	t.Helper()
	s, err := Open(t.Context(), path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func TestTablesAgreeWithTheFullSolve(t *testing.T) {
	for spec, start := range smallGames {
		t.Run(spec, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "table")
			builder := open(t, spec, searchOnly)
			if _, err := builder.Build(t.Context(), strings.Fields(start), false, path, time.Hour); err != nil {
				t.Fatal(err)
			}
			table := openTable(t, path)
			full := open(t, spec, searchOnly)
			for _, p := range reachable(t, full, position(t, full, start)) {
				want := solved(t, full, p)
				got := solved(t, table, p)
				if got.Method != tableMethod || fmt.Sprint(got.Value, got.Best) != fmt.Sprint(want.Value, want.Best) {
					t.Fatalf("at %s: %s gives %v and %d best moves; want %v and %d",
						full.Rules.Text(p.State), got.Method, got.Value, got.Best, want.Value, want.Best)
				}
			}
		})
	}
}

func TestTableOfVersionOne(t *testing.T) {
	s := openTable(t, versionOneTable)
	empty := solved(t, s, position(t, s, ""))
	if empty.Method != tableMethod || empty.Outcome != game.Draw || empty.Best != 9 {
		t.Errorf("the empty board is %v by %s, with %d best moves", empty.Value, empty.Method, empty.Best)
	}
	late := solved(t, s, position(t, s, "OXXOX...."))
	if late.Method != tableMethod || late.Outcome != game.Win || late.Remoteness != 1 {
		t.Errorf("a win in one move is %v by %s", late.Value, late.Method)
	}
}

// At each byte in turn, a table has one bit flipped, and is cut short. Each time, the error must name the file.
func TestDamagedTableNeverAnswers(t *testing.T) {
	whole, err := os.ReadFile(versionOneTable)
	if err != nil {
		t.Fatal(err)
	}
	for at := range whole {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 1 << (at % 8)
		for _, damaged := range [][]byte{flipped, whole[:at]} {
			err := lookInEachRun("name", damaged)
			if err == nil || !strings.HasPrefix(err.Error(), "name ") {
				t.Fatalf("damage at byte %d gives %v", at, err)
			}
		}
	}
}

// lookInEachRun opens a table, and looks up the first key of each run: a block is checked only when it is read.
func lookInEachRun(name string, data []byte) error {
	table, err := store.Read(name, bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	for i := range table.Runs {
		if _, _, err := table.LookUp(table.Runs[i].Blocks[0].First); err != nil {
			return err
		}
	}
	return nil
}
