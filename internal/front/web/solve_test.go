package web

import "testing"

func TestSolveView(t *testing.T) {
	// A typed position is doubled, and a mid-game one is not.
	const doubling = "def start(n): return 2 * n\ndef moves(n): return [n - 1] * (n > 0)\n"
	const ticked = `document.getElementById("at").checked`
	walk := func(b browser) {
		b.fill("rules", doubling)
		b.fill("position", "4")
		b.sees(".moves", "to 7")
		b.click(".moves button")
		b.sees(".moves", "to 6")
		b.until(ticked)
	}
	siteTests(t, map[string]func(*testing.T, *site){
		"a position typed after a walk is a start": func(t *testing.T, s *site) {
			b := s.openPage(t)
			walk(b)
			b.shoot("walked")
			b.fill("position", "10")
			b.sees(".moves", "to 19")
			b.until("!" + ticked)
		},
		"and after a walk and a reload": func(t *testing.T, s *site) {
			b := s.openPage(t)
			walk(b)
			b.reloadPage()
			b.sees(".moves", "to 6")
			b.fill("position", "10")
			b.sees(".moves", "to 19")
		},
		"the user's own tick stays": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.fill("rules", doubling)
			b.click("#at")
			b.fill("position", "10")
			b.sees(".moves", "to 9")
			b.reloadPage()
			b.fill("position", "30")
			b.sees(".moves", "to 29")
		},
		"moves that are left out are mentioned": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.choose("nim")
			b.fill("position", "1 2 3 4 5 6 7")
			b.until(`document.querySelectorAll(".moves button").length === 28`)
			b.until(`!document.getElementById("left-out")`)
			for _, position := range []string{"400 500", "10**20 10**20"} {
				b.fill("position", position)
				b.sees("#left-out", "not listed")
				b.until(`!document.getElementById("view").innerText.includes("game is over")`)
			}
			b.shoot("left-out")
		},
	})
}
