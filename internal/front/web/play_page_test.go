package web

import (
	"fmt"
	"testing"

	"github.com/grundy-dev/grundy/internal/api"
)

func TestPlayView(t *testing.T) {
	begin := func(t *testing.T, s *site, game, position string) browser {
		b := s.openPage(t)
		b.openView("play")
		if game != "" {
			b.choose(game)
		}
		b.fill("position", position)
		return b
	}
	enter := func(b browser, move string) {
		b.sees("#status", "Your move")
		b.fill("move", move)
		b.press(keyEnter)
	}
	siteTests(t, map[string]func(*testing.T, *site){
		"a number is a column, and a full one is explained": func(t *testing.T, s *site) {
			b := begin(t, s, "connect-four", "4 1")
			b.until(`document.querySelectorAll(".board .cell").length == 4`)
			enter(b, "1")
			b.sees("ol", "Machine: column 2")
			enter(b, "1")
			b.sees("#refused", "column 1 cannot be played now")
			b.shoot("full-column")
			b.clickCell("column 4")
			b.sees("ol", "You: column 4")
		},
		"a place in the list is owned up to": func(t *testing.T, s *site) {
			b := begin(t, s, "subtraction", "20")
			b.hasCell("heap, stone 20")
			enter(b, "2")
			b.sees("ol", "You: take 3")
			b.sees("#view", `For "take 2"`)
			b.shoot("note")
		},
		"the points and the final score": func(t *testing.T, s *site) {
			b := begin(t, s, "game-of-sum", "7 2")
			b.sees("#score", "Points: you 0, the machine 0.")
			b.clickCell("place 1")
			b.sees("#choices", "scoring 7")
			b.click("#choices .move")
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
			b.clickCell("heap 2, stone 5")
			b.sees("ol", "You: take 2 (heap 2)")
		},
		"a move of two clicks says what it wants next": func(t *testing.T, s *site) {
			b := begin(t, s, "kayles", "7")
			b.clickCell("row, pin 6") // the rules list only its mirror image
			b.sees("#prompt", "Click its neighbour")
			b.clickCell("row, pin 5")
			b.sees("ol", "You: take 2 from the row, leaving 4 + 1")
		},
		"the keys alone play, and the moves are announced": func(t *testing.T, s *site) {
			const focusIs = `document.activeElement.dataset.name == %q`
			b := begin(t, s, "tictactoe", "")
			b.sees("#sides", "You: X")
			b.runScript(`document.querySelector('.cell[tabindex="0"]').focus()`)
			b.press(keyRight, keyDown, keyEnter)
			b.sees("ol", "Machine:")
			b.until(fmt.Sprintf(focusIs, "b2"))
			b.until(`/You: b2\..*Machine: .*Your move/.test(document.getElementById("announcer").textContent)`)
			b.press("h")
			b.sees("#advice", "draws")
			b.until(fmt.Sprintf(focusIs, "b2"))
			b.press(keyTab)
			b.until(`document.activeElement.id == "hint"`)
		},
		"values are shapes on the board, and a reload keeps the match": func(t *testing.T, s *site) {
			const badges = `[...document.querySelectorAll("#board .badge")].map((b) => b.classList[1]).sort() == %q`
			b := begin(t, s, "subtraction", "10")
			b.hasCell("heap, stone 10")
			b.click("#values")
			b.until(fmt.Sprintf(badges, "is-loss,is-win,is-win"))
			b.clickCell("heap, stone 9")
			b.sees("ol", "Machine:")
			b.reloadPage()
			b.sees("ol", "You: take 2")
			b.sees("#key", "wins")
		},
		"a failed request offers another try": func(t *testing.T, s *site) {
			b := begin(t, s, "nim", "3 4")
			b.hasCell("heap 2, stone 4")
			s.stop()
			b.clickCell("heap 2, stone 4")
			b.sees("#failure", "does not answer")
			s.start(t, "")
			b.click("#retry")
			b.sees("ol", "Machine:")
		},
		"either side of a partizan game can be played": func(t *testing.T, s *site) {
			b := begin(t, s, "toads-and-frogs", "T..F")
			b.sees("#sides", "You: Left")
			b.click("#change-sides")
			b.sees("#sides", "You: Right")
			b.fieldHolds("turn", "right")
			b.clickCell("place 4")
			b.sees("ol", "You: step from 4")
		},
		"a draw by repetition says so": func(t *testing.T, s *site) {
			b := begin(t, s, "", "0")
			b.fill("rules", "def moves(n): return [1 - n]")
			b.playToTheEnd()
			b.sees("#status", "A draw by repetition")
		},
		"what a board is given stays text": func(t *testing.T, s *site) {
			b := begin(t, s, "", "1")
			b.fill("rules", `from grundy import *
def moves(n): return [Move(0, "<img src=x>")] * n
@draws_board
def draw(n): return Row(["<img>"] * n, names=["<img a>"], note="<img b>", players=["<img c>", "<img d>"])`)
			b.sees("#match", "<img b>")
			b.clickCell("<img a>")
			b.sees("ol", "You: <img src=x>")
			b.until(`!document.querySelector("#view img, #announcer img")`)
		},
	})
}
