package web

import "testing"

// TestPage goes once through all that the page does.
func TestPage(t *testing.T) {
	testOn(t, allDevices, map[string]func(*testing.T, *site){
		"rules are solved, tabulated and guessed at": studyOwnRules,
		"labels stay text, in a link too":            shareLabelsOfHTML,
		"nim is played to the end":                   playNim,
		"a built-in game has a table":                tabulateBuiltIn,
		"a served file is followed":                  followServedFile,
	})
}

func studyOwnRules(t *testing.T, s *site) {
	const marbles = "def moves(n):\n    return [n - k for k in (1, 2, 3) if k <= n]\n"
	b := s.openPage(t)
	b.sees("#verdict", "wins in 5")
	b.shoot("solve")
	b.fill("rules", marbles)
	b.sees("#verdict", "loses")

	b.fill("rules", "def moves(n):\n    return [m - 1]\n")
	b.sees("#error", "Line 2")
	b.sees("#lines .faulty", "m - 1")
	b.shoot("error")

	b.fill("rules", marbles)
	b.openView("table")
	b.click(`.cells [title^="13:"]`)
	b.sees(".moves", "to 12")

	b.openView("pattern")
	b.sees(".formula", "n % 4 == 0")
	b.shoot("pattern")
	b.fill("guess", "n % 2 == 0")
	b.sees("#view", "Wrong at 2")
	b.reloadPage()
	b.sees("#view", "Wrong at 2")
}

func shareLabelsOfHTML(t *testing.T, s *site) {
	const rules = "from grundy import Move\n" +
		"def moves(n): return [Move(n - 1, '<script>alert(1)</script>')] * (n > 0)\n" +
		"def show(n): return '<img src=x>'"
	b := s.openPage(t)
	b.fill("position", "13")
	b.fill("rules", rules)
	b.sees(".moves", "<script>alert(1)</script>, to 12")
	b.until(`!document.querySelector("#view script, #view img")`)
	b.click("#share")
	link := evaluate[string](b, `document.getElementById("share").value`)

	b.choose("nim") // so that only the link can bring the rules back
	b.navigate(s.url + "elsewhere")
	b.navigate(link)
	b.sees(".moves", "<script>alert(1)</script>, to 12")
}

func playNim(t *testing.T, s *site) {
	b := s.openPage(t)
	b.openView("play")
	b.choose("nim")
	b.fill("position", "1 2 4")
	b.hasCell("heap 3, stone 4")
	b.click("#hint")
	b.sees("#advice", "take 1 from heap 3")
	b.until(`document.querySelector('[aria-label="heap 3, stone 4, hint"]') !== null`)
	b.shoot("nim")

	b.clickCell("heap 3, stone 1")
	b.sees("#made", "Machine: take 1 from heap 2")
	b.click("#undo")
	b.hasCell("heap 3, stone 4")

	b.clickCell("heap 3, stone 1")
	b.sees("#made", "Machine:")
	b.clickCell("heap 1, stone 1")
	b.sees("#status", "The machine wins")
	b.sees(".slip", "Move 1 was your mistake")
	b.sees(".slip .better", "take 1 from heap 3")
	b.until(`document.querySelectorAll(".slip .slip-mark, .slip .better-mark").length == 2`)
}

func tabulateBuiltIn(t *testing.T, s *site) {
	b := s.openPage(t)
	b.openView("table")
	b.choose("wythoff")
	b.sees("#view", "x down, y across")
	b.shoot("table")
	b.click("#theme")
	b.click("#open-gallery")
	b.shoot("gallery")
}

func followServedFile(t *testing.T, s *site) {
	path := s.startOnFile(t, "def moves(n): return [n - 1] * (n > 0)")
	b := s.openPage(t)
	b.sees("#welcome", "Position")
	b.fill("position", "3")
	b.sees("#verdict", "wins")
	saveFile(t, path, "def moves(n): return []")
	b.sees("#verdict", "loses")
}
