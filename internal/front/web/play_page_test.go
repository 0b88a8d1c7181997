package web

import (
	"fmt"
	"testing"

	"github.com/grundy-dev/grundy/internal/api"
)

func TestPlayView(t *testing.T) {
	begin := func(t *testing.T, s *site, game, position string) browser {
		b := s.openPage(t)
		b.click(`[data-tab="play"]`)
		if game != "" {
			b.choose(game)
		}
		b.fill("position", position)
		return b
	}
	enter := func(b browser, move string) {
		b.sees("#status", "Your move")
		b.fill("move", move)
		b.runScript(`document.getElementById("move").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }))`)
	}
	siteTests(t, map[string]func(*testing.T, *site){
		"a number is a column, and a full one is explained": func(t *testing.T, s *site) {
			b := begin(t, s, "connect-four", "4 1")
			b.until(`document.querySelectorAll(".board button").length == 4`)
			enter(b, "1")
			b.sees("ol", "Machine: column 2")
			enter(b, "1")
			b.sees("#refused", "column 1 cannot be played now")
			b.shoot("full-column")
			b.click(`[title="column 4"]`)
			b.sees("ol", "You: column 4")
		},
		"a place in the list is owned up to": func(t *testing.T, s *site) {
			b := begin(t, s, "subtraction", "20")
			b.sees(".heap", "20")
			enter(b, "2")
			b.sees("ol", "You: take 3")
			b.sees("#view", `For "take 2"`)
			b.shoot("note")
		},
		"the points and the final score": func(t *testing.T, s *site) {
			b := begin(t, s, "game-of-sum", "7 2")
			b.sees(".moves", "scoring 7")
			b.sees("#score", "Points: you 0, the machine 0.")
			b.click(".moves button")
			b.sees("#score", "Final score: you 7, the machine 2.")
			b.sees("#status", "You win")
			b.shoot("score")
		},
		"no move is left out with no word": func(t *testing.T, s *site) {
			b := begin(t, s, "", "3500")
			b.fill("rules", "def moves(n): return range(n)")
			b.sees("#more", "2,700 more moves")
			b.sees("#left-out", "the last 500")
			b.shoot("many")
			b.click("#more")
			b.until(fmt.Sprintf(`document.querySelectorAll(".moves button").length == %d`, api.MostOptions))
			b.choose("nim")
			b.fill("position", "10**9 5")
			b.sees("#left-out", "too many moves to list")
		},
		"either of two equal heaps can be clicked": func(t *testing.T, s *site) {
			b := begin(t, s, "subtraction", "6 + 6")
			b.sees(".heap:last-child", "6")
			b.click(`[aria-label="heap 2: leave 4"]:enabled`)
			b.sees("ol", "You: take 2")
		},
	})
}
