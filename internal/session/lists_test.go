package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
)

// nimOnLists has no start, so only what moves does can tell that it wants a list.
const nimOnLists = `
def moves(heaps):
    for i in range(len(heaps)):
        for smaller in range(heaps[i]):
            new = heaps.copy()
            new[i] = smaller
            yield new
`

func TestATypedPositionIsAListHoweverItIsWritten(t *testing.T) {
	s := openRules(t, nimOnLists, Options{})
	for _, typed := range []string{"()", "3 4 5", "[3,4,5]", "(3,4,5)"} {
		a := solved(t, s, position(t, s, typed))
		if typed != "()" && (a.Grundy != 3^4^5 || a.Best != 1) {
			t.Errorf("%s has the Grundy value %d and %d best moves", typed, a.Grundy, a.Best)
		}
	}
}

func TestOnlyTheTypedArgumentsThatNeedItAreLists(t *testing.T) {
	const source = `
def moves(dominoes, end):
    for domino in dominoes:
        if {end: 1} and domino[0] == end[1] and domino != (9, 9):
            left = dominoes[:]
            left.remove(domino)
            yield left, domino
`
	s := openRules(t, source, Options{})
	if a := solved(t, s, position(t, s, "[(1,2),(2,3),(3,9),(9,9)] (0,1)")); a.Remoteness != 3 {
		t.Errorf("the remoteness is %d, want 3", a.Remoteness)
	}
}

func TestASolveStartsAgainAtALateMismatch(t *testing.T) {
	source, err := os.ReadFile("../rules/testdata/lists/compared_late.py")
	if err != nil {
		t.Fatal(err)
	}
	s := openRules(t, string(source), Options{})
	// With tuples nobody could bring about the end at which the player to move wins, so all ends would be alike.
	if a := solved(t, s, position(t, s, "")); a.Outcome != game.Win || s.Rules.Form() == nil {
		t.Errorf("the outcome is %v, with the form %v", a.Outcome, s.Rules.Form())
	}
}

func TestASavedTableOfListsListsItsMoves(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table")
	builder := openRules(t, nimOnLists, Options{})
	if _, err := builder.Build(t.Context(), []string{"2", "3"}, false, path, time.Hour); err != nil {
		t.Fatal(err)
	}
	table := openTable(t, path)
	if a := solved(t, table, position(t, table, "2 3")); a.Best != 1 || table.Positions() != 0 {
		t.Errorf("there are %d best moves, after a search of %d positions", a.Best, table.Positions())
	}
}

func TestShowMayNeedListsWhereTheMovesDoNot(t *testing.T) {
	const source = `
def start():
    return [2, 1]
def moves(heaps):
    return [list(heaps[1:])] if heaps != () else []
def show(heaps):
    return str(heaps + [0])
`
	s := openRules(t, source, Options{})
	p := position(t, s, "")
	picture, err := s.Rules.Show(ctx, p.State[0], nil)
	if picture != "[2, 1, 0]" || err != nil || solved(t, s, p).Remoteness != 2 {
		t.Errorf("the picture is %q, with the error %v", picture, err)
	}
}

func TestAMistakeIsThatWhichPythonWouldReport(t *testing.T) {
	for start, want := range map[string]string{
		"(1, 2)": "'tuple' object has no attribute 'copy'",
		"[1, 2]": "'list' object has no attribute 'add'",
	} {
		source := "def start(): return " + start + "\ndef moves(row):\n    new = row.copy()\n    new.add(1)\n    yield new"
		s := openRules(t, source, Options{})
		if _, err := s.Solve(ctx, position(t, s, ""), Query{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("from %s the error is %v, want %s", start, err, want)
		}
	}
}

func TestDeeplyNestedListsComeBackAsLists(t *testing.T) {
	const source = `
def start(length):
    chain = []
    for n in range(length):
        chain = [n, chain]
    return chain
def last(chain):
    return chain if chain == [] else last(chain[1])
def moves(chain):
    return [chain[1] + last(chain)] if chain else []
`
	s := openRules(t, source, Options{})
	for _, length := range []int64{100, 201} {
		if a := solved(t, s, position(t, s, fmt.Sprint(length))); int64(a.Remoteness) != length {
			t.Errorf("a chain of %d lasts %d moves", length, a.Remoteness)
		}
	}
}
