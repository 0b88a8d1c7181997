package web

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/api"
)

func TestExploring(t *testing.T) {
	testOn(t, allDevices, map[string]func(*testing.T, *site){
		"Back goes along the trail":       walkAndGoBack,
		"the graph is clicked":            walkOnGraph,
		"a huge position has an argument": solveHugePosition,
		"a missed formula has lessons":    missFormula,
		"a whole program":                 makeProgram,
		"partizan values":                 studyPartizanGame,
		"the calculator":                  calculate,
		"quotient, genus and Smith value": studyMisereAndCycles,
		"tables keep their axes":          scrollTables,
		"welcomes, and errors' controls":  beWelcomed,
		"the theme is remembered":         switchTheme,
	})
}

func walkAndGoBack(t *testing.T, s *site) {
	b := s.openPage(t)
	b.click(".moves button")
	b.fieldHolds("position", "14")
	b.click(".moves button")
	b.sees("#trail", "16\n14\n12")
	b.shoot("trail")
	b.back()
	b.sees("#view", "Position 14.")
	b.forward()
	b.sees("#view", "Position 12.")

	b.fill("rules", typedRules)
	b.reloadPage()
	b.click("#trail button")
	b.sees("#view", "Position 16.")
	b.until(`!document.getElementById("at").checked`)
	b.fieldHolds("rules", typedRules)

	b.openView("table")
	b.click(`.cells [title^="13:"]`)
	b.sees("#trail", "Table\n13")
	b.back()
	b.sees("#view", "in rows of ten")

	b.choose("nim") // a step of another game is not taken
	b.forward()
	b.fieldHolds("position", "3 4 5")
}

func walkOnGraph(t *testing.T, s *site) {
	const counts = `[".node", ".node.loss", ".arrows path", ".arrows .best"]
		.map((selector) => document.querySelectorAll(selector).length) == %q`
	b := s.openPage(t)
	b.openView("graph")
	b.sees("#view", "16 positions")
	b.shoot("graph")
	b.fill("position", "7") // it reaches 0 to 5, of which 0 and 1 are lost too
	b.until(fmt.Sprintf(counts, "7,3,11,5"))
	b.runScript(`document.querySelector(".node.here").focus()`)
	b.press(keyDown, keyEnter)
	b.sees("#trail", "7\n")
	b.back()
	b.sees("#view", "7 positions")
	b.click(".node.loss:not(.here)")
	b.sees("#view", "1 position")

	b.fill("rules", "from grundy import Move\ndef moves(s): return [Move('<img src=x>', '<b>')] * (s == 'a')")
	b.fill("position", "a")
	b.until(`document.querySelector(".graph")?.textContent.includes("<img src=x>")`)
	b.until(`!document.querySelector("#view img, #view b")`)
}

func solveHugePosition(t *testing.T, s *site) {
	b := s.openPage(t)
	b.fill("position", "1000000000000000001") // 2 more than a multiple of 7
	b.sees("#verdict", "wins")
	b.sees(".moves button", "to 999999999999999999")
	b.sees("#why", "n % 7 < 2")
	b.shoot("huge")
}

// A search that finds nothing takes all of its time, so this one's report is given.
func missFormula(t *testing.T, s *site) {
	report := api.PatternResponse{Losing: &api.Formula{
		Status:  "none",
		Learned: []string{"The order of <b> does not matter."},
		Reduced: &api.Reduced{Names: []string{"len(b)", "max(b)"}, Rows: [][]int64{{1, 1, 0}, {1, 2, 1}, {2, 2, 0}}},
	}}
	mux := http.NewServeMux()
	mux.Handle("/", serve(t, "", time.Minute))
	mux.HandleFunc("/api/pattern", func(w http.ResponseWriter, _ *http.Request) { replyOf(report, nil).send(w) })
	s.mu.Lock()
	s.server = mux
	s.mu.Unlock()

	b := s.openPage(t)
	b.openView("pattern")
	b.sees("#view", "No formula was found for the lost positions")
	b.sees(".lessons", "The order of <b> does not matter.")
	b.sees("#view", "len(b) down, max(b) across")
	b.sees(".cells tbody tr", "1\t·\tL")
	b.shoot("missed")
}

func makeProgram(t *testing.T, s *site) {
	b := s.openPage(t)
	b.fill("rules", typedRules)
	b.openView("program")
	b.sees(".source", "int main(")
	b.fill("words", "Ann,Ben")
	b.sees(".source", `"Ben"`)
	b.shoot("program")
	b.click(`#program [name="go"]`)
	b.sees(".source", "package main")
	b.click(`#program [name="python"]`)
	b.runScript(`navigator.clipboard.writeText = (text) => (window.copied = text)`)
	b.click(`#program [name="copy"]`)
	b.until(`/n % 4 == 0[^]*print\(/.test(window.copied)`)
}

func studyPartizanGame(t *testing.T, s *site) {
	b := s.openPage(t)
	b.choose("toads-and-frogs")
	b.fill("position", "T.TFF")
	b.sees("#form", "^")
	b.sees("#verdict", "Left wins")
	b.until(`document.querySelector(".plot").naturalWidth > 0`)
	b.shoot("partizan")
	b.click(".moves button")
	b.sees("#form", "0")
	b.back()

	b.openView("graph")
	b.sees("#welcome", "Who moves first?")
	b.click("#welcome button")
	b.sees("#view", "positions")
	b.openView("solve")
	b.sees("#verdict", "Left, to move, wins")
	b.click(".moves button")
	b.sees("#verdict", "Right, to move, loses")

	b.choose("cutcake")
	b.openView("table")
	b.fill("ranges", "1..8 1..8")
	b.until(`document.querySelectorAll(".cells td[title]").length == 64`)
	b.shoot("values")
}

func calculate(t *testing.T, s *site) {
	b := s.openPage(t)
	b.openView("calculator")
	b.shoot("calculator-welcome")
	b.fill("expression", "{2|-1} + 1/2")
	b.sees("#form", "{5/2|-1/2}")
	b.fill("compare", "0")
	b.sees("#verdict", "is confused with 0")
	b.shoot("calculator")
	b.fill("expression", "game(2) + *2")
	b.sees("#form", "*3")
	b.fill("expression", "{2|")
	b.until(`document.getElementById("expression").ariaInvalid == "true" && !document.querySelector(".faulty")`)
}

func studyMisereAndCycles(t *testing.T, s *site) {
	b := s.openPage(t)
	b.choose("kayles")
	b.fill("position", "5")
	b.click("#genus summary")
	b.sees("#genus strong", "41 4 6")
	b.openView("quotient")
	b.sees("#verdict", "order 40")
	b.sees("#view", "period 12 from heap 71")
	b.shoot("quotient")
	b.fill("max", "4")
	b.sees("#view", "partial")

	b.openView("solve")
	b.fill("rules", "def moves(n):\n    return [[], [0], [1, 2]][n]\n")
	b.fill("position", "2")
	b.sees("#view", "Smith value inf(1)")
	b.sees("#verdict", "draws")
	b.shoot("smith")
}

func scrollTables(t *testing.T, s *site) {
	const noTextIsCut = `[...document.querySelectorAll(".cells :is(th, td)")].every((c) => c.scrollWidth <= c.clientWidth)`
	const axesAreInView = `["thead th:last-child", "tbody tr:last-child th"].every((selector) => {
		const frame = document.querySelector(".grid-frame").getBoundingClientRect();
		const head = document.querySelector(".cells " + selector).getBoundingClientRect();
		return head.left >= frame.left - 1 && head.top >= frame.top - 1;
	})`
	b := s.openPage(t)
	b.choose("wythoff")
	b.fill("position", "20 13")
	b.sees("#view", "Position (20, 13)")
	// The board fits a laptop. On a phone it scrolls to the queen, and the labels of its 14 rows come along.
	if b.device == phone {
		b.until(`document.querySelectorAll(".pinned .label").length == 14`)
	} else {
		b.until(`((frame) => frame.scrollWidth <= frame.clientWidth)(document.querySelector(".board-frame"))`)
	}
	b.shoot("wythoff")

	b.openView("table")
	b.fill("ranges", "0..20 0..13")
	b.until(`document.querySelectorAll(".cells td[title]").length == 21 * 14`)
	b.until(`document.querySelector(".cells").offsetWidth <= document.querySelector(".grid-frame").clientWidth`)
	b.runScript(`document.querySelector(".cells [tabindex]").focus()`)
	b.press(keyDown, keyRight, keyRight, keyEnter)
	b.sees("#view", "Position (1, 2)")

	b.openView("table")
	b.pick("of", "outcome")
	b.fill("ranges", "10000..10060 16180..16260")
	b.sees(".cells", "10060")
	b.until(noTextIsCut)
	b.runScript(`document.querySelector(".grid-frame").scrollTo(1e6, 1e6)`)
	b.until(`document.querySelector(".grid-frame").scrollLeft > 0 && ` + axesAreInView)
	b.fitsAcross("a wide table")
	b.savePictures("wide-table")

	b.fill("ranges", "0..200 0..200")
	b.sees("#error", "“Count only”")
	b.fill("ranges", "0..2 0..2")
	b.click("#count")
	b.sees("#counts", "lost\n3")
}

func beWelcomed(t *testing.T, s *site) {
	const hasNoError = `document.getElementById("error").hidden`
	s.startOnFile(t, savedRules)
	b := s.openPage(t)
	b.sees("#welcome", "In “Position”, give size.")
	b.until(hasNoError)
	b.shoot("welcome-file")
	b.fill("rules", "")
	b.sees("#welcome", "Invent a game")
	b.until(hasNoError)
	b.shoot("welcome-empty")
	b.click("#welcome button")
	b.sees("#verdict", "wins in 5")

	b.fill("set", "takes=1 takes=2")
	b.sees("#error", "“Settings” gives takes two values")
	b.until(`document.getElementById("set").ariaInvalid == "true" && !document.body.innerText.includes("--")`)
	b.fill("set", "")
	b.until(hasNoError + ` && !document.querySelector("[aria-invalid]")`)
}

func switchTheme(t *testing.T, s *site) {
	const ground = `getComputedStyle(document.body).backgroundColor`
	b := s.openPage(t)
	first := evaluate[string](b, ground)
	b.click("#theme")
	b.reloadPage()
	if evaluate[string](b, ground) == first {
		t.Errorf("the ground is %s again", first)
	}
	b.click("#switch-rules")
	b.until(`!document.getElementById("rules").checkVisibility()`)
	b.shoot("without-rules")
}
