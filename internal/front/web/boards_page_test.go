package web

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/games"
)

// shortGames has a position for each built-in game from which play is soon over.
var shortGames = map[string]string{
	"bash": "5 2", "calendar": "2001 10 3", "chomp": "2 3", "chopsticks": "4 0 1 0", "connect-four": "2 2",
	"cram": "2 3", "dawsons-chess": "6", "deleting-divisors": "12", "die-tipping": "8 4", "digital-deletions": "102",
	"domineering": "2 3", "euclid": "7 3", "fibonacci-nim": "5", "game-of-sum": "4 -10 7", "grundys-game": "5",
	"hex": "2", "integer-game": "1236", "kalah": "2 1", "kayles": "4", "laskers-nim": "3", "moores-nim": "1 1 2",
	"multiplication": "30", "nim": "1 2", "no-repeat": "5 2", "octal": "4", "palindrome": "010",
	"pick-and-cut": "3 5 1",
	"queen":        "3 4", "redistribute": "2 1", "staircase-nim": "1 1", "subtract-a-square": "6", "subtraction": "8",
	"tictactoe": "XO..X..O.", "turning-turtles": "THH", "wythoff": "3 2",
	"amazons": "L. .R", "clobber": "XO OX", "col": "...", "cutcake": "2 3", "hackenbush": "LR 0L1 1R2 2E0",
	"snort": "...", "toads-and-frogs": "T..F", "toppling-dominoes": "LRE",
}

// unhelpfulRules has a position for each file in testdata/plain. Those say nothing of a board.
var unhelpfulRules = map[string]string{
	"powers_of_four.py":   "7",
	"piles.py":            "2 3 2",
	"dots_and_crosses.py": `3 2 "X.....X...."`,
	"free_lines.py":       "((0,0,0),(0,1,0),(0,0,0))",
	"cram_regions.py":     "2 4",
}

func TestEveryBoardIsPlayedToItsEndByClicks(t *testing.T) {
	siteTests(t, map[string]func(*testing.T, *site){
		"the gallery": func(t *testing.T, s *site) {
			b := s.openPage(t)
			for _, name := range games.Names() {
				if shortGames[name] == "" {
					t.Fatalf("shortGames has no position of %s", name)
				}
				b.playOnBoard(name, string(games.Source(name)), shortGames[name])
			}
		},
	})
}

func TestPlainRulesArePlayedToTheirEndByClicks(t *testing.T) {
	testOn(t, allDevices, map[string]func(*testing.T, *site){
		"rules that give no help": func(t *testing.T, s *site) {
			b := s.openPage(t)
			for name, position := range unhelpfulRules {
				rules, err := os.ReadFile(filepath.Join("testdata", "plain", name))
				if err != nil {
					t.Fatal(err)
				}
				b.playOnBoard(name, string(rules), position)
			}
		},
	})
}

// playOnBoard opens a game by a link, and plays it. It fails unless the board itself takes clicks.
func (b browser) playOnBoard(name, rules, position string) {
	b.Helper()
	fields, _ := json.Marshal(map[string]string{"rules": rules, "position": position, "tab": "play"})
	b.runScript(fmt.Sprintf("location.hash = %q", "#1="+url.PathEscape(string(fields))))
	b.until(`location.hash == ""`)
	if b.playToTheEnd() == 0 {
		b.Errorf("no cell of %s could be clicked", name)
	}
	b.fitsAcross(name)
	b.savePictures(strings.TrimSuffix(name, ".py"))
}

// playToTheEnd clicks the first move that is offered by name or else the first open cell, until the
// match is over. It gives the number of clicks on cells.
func (b browser) playToTheEnd() (cells int) {
	b.Helper()
	const mostClicks = 100
	// The machine's pause is for people.
	b.runScript(`window.slowTimeout ??= window.setTimeout;
		window.setTimeout = (act, time) => window.slowTimeout(act, time == 400 ? 0 : time)`)
	for range mostClicks {
		b.until(`document.getElementById("view").ariaBusy == "false" &&
			/Your move|win|draw/.test(document.getElementById("status")?.innerText)`)
		next := evaluate[string](b, `
			["#review", "#cancel:not(:first-child)", "#board .open", "#choices .move"]
				.find((s) => document.querySelector(s))`)
		switch next {
		case "#review":
			return cells
		case "#board .open":
			b.clickOn(next)
			cells++
		default:
			b.clickOn("#choices .move")
		}
	}
	b.Fatal("the match does not end")
	return cells
}

func cellNamed(name string) string { return fmt.Sprintf("#board [data-name=%q]", name) }

// hasCell waits until it is the user's move, on a board that has some cell.
func (b browser) hasCell(name string) {
	b.Helper()
	b.until(fmt.Sprintf(`document.querySelector(%q) !== null && document.getElementById("view").ariaBusy == "false" &&
		document.getElementById("status").innerText == "Your move"`, cellNamed(name)))
}

func (b browser) clickCell(name string) {
	b.Helper()
	b.hasCell(name)
	b.clickOn(cellNamed(name))
}
