package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
)

// sampleCase is a start of one of package rules' sample games, with its known answers.
type sampleCase struct {
	Args   string            // start's arguments, as a Python tuple
	Set    map[string]string // globals to replace, with Python expressions
	Misere bool
	Expect map[string]json.RawMessage // by the names of the fields of solve's JSON
}

// sampleCases gives those of the sample that has a built-in game's rules, or none if there is no such sample.
func sampleCases(t *testing.T, name string) []sampleCase {
	t.Helper()
	stem := strings.ReplaceAll(name, "-", "_")
	if name == "calendar" {
		stem = "calendar_game"
	}
	text, err := os.ReadFile(filepath.Join("../rules/testdata/games", stem+".json"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Cases []sampleCase }
	if err := json.Unmarshal(text, &file); err != nil {
		t.Fatal(name, err)
	}
	return file.Cases
}

// spec gives the game of that name with the case's settings, as open takes it.
func (c sampleCase) spec(name string) string {
	words := []string{name}
	if c.Misere {
		words = append(words, "--misere")
	}
	for parameter, value := range c.Set {
		words = append(words, parameter+"="+strings.ReplaceAll(value, " ", ""))
	}
	return strings.Join(words, " ")
}

// typed gives the start as a user would type it, so "5" for "(5,)".
func (c sampleCase) typed() string {
	withinParentheses := c.Args[1 : len(c.Args)-1]
	return strings.TrimSuffix(withinParentheses, ",")
}

func TestBuiltInGamesGiveKnownAnswers(t *testing.T) {
	const leastChecked = 200
	checked := 0
	for _, name := range games.Names() {
		for _, c := range sampleCases(t, name) {
			s := open(t, c.spec(name), withTheory)
			a := solved(t, s, position(t, s, c.typed()))
			got := map[string]any{
				"outcome":    strconv.Quote(a.Outcome.String()),
				"grundy":     a.Grundy,
				"remoteness": a.Remoteness,
				"score":      a.Score,
				"positions":  a.Positions,
			}
			for field, want := range c.Expect {
				checked++
				if fmt.Sprint(got[field]) != string(want) {
					t.Errorf("%s %s: the %s is %v, not %s", c.spec(name), c.Args, field, got[field], want)
				}
			}
		}
	}
	if checked < leastChecked {
		t.Errorf("only %d answers were checked", checked)
	}
}

// These are published: by Tromp for Connect Four, by Beling for Cram, and in Winning Ways for Domineering.
func TestBoardGames(t *testing.T) {
	const unchecked = -2
	for _, c := range []struct {
		spec, start       string
		outcome           game.Outcome
		grundy, positions int64
	}{
		{"connect-four", "4 4", game.Draw, game.None, 161029},
		{"tictactoe", "", game.Draw, game.None, 5478},
		{"cram", "3 6", game.Win, 4, unchecked},
		{"cram", "4 5", game.Win, 2, unchecked},
		{"cram", "3 3", game.Loss, 0, unchecked},
		{"domineering", "3 3", game.Win, unchecked, unchecked},
		{"domineering", "4 4", game.Win, unchecked, unchecked},
		{"domineering", "5 5", game.Loss, unchecked, unchecked},
		{"hex", "3", game.Win, unchecked, unchecked},
		{"kayles --misere", "12", game.Loss, unchecked, unchecked},
	} {
		s := open(t, c.spec, searchOnly)
		a := solved(t, s, position(t, s, c.start))
		if a.Outcome != c.outcome {
			t.Errorf("%s %s is a %v, want a %v", c.spec, c.start, a.Outcome, c.outcome)
		}
		if c.grundy != unchecked && a.Grundy != c.grundy {
			t.Errorf("%s %s has the Grundy value %d, want %d", c.spec, c.start, a.Grundy, c.grundy)
		}
		if c.positions != unchecked && a.Positions != c.positions {
			t.Errorf("%s %s has %d positions, want %d", c.spec, c.start, a.Positions, c.positions)
		}
	}
}

func TestChompOnEightByTenHasTwoWinningMoves(t *testing.T) {
	s := open(t, "chomp", searchOnly)
	if got := solved(t, s, position(t, s, "8 10")).Best; got != 2 {
		t.Errorf("got %d", got)
	}
}
