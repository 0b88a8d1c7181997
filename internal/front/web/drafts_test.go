package web

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"
)

// Rules that the tests tell apart. At 16, the page's first position, only typedRules are lost.
const (
	typedRules  = "# <b>mine</b>\ndef moves(n):\n    return [n - k for k in (1, 2, 3) if k <= n]\n"
	otherRules  = "# other\ndef moves(heap):\n    return range(heap)\n"
	linkedRules = "# linked\ndef moves(x):\n    return [0] if x else []\n"
	savedRules  = "# saved\ndef moves(size):\n    return [size // 2] * (size > 0)\n"
)

// linkTo gives the end of a version 1 link.
func linkTo(fields map[string]string) string {
	data, _ := json.Marshal(fields)
	return "#1=" + url.PathEscape(string(data))
}

var linkToRules = linkTo(map[string]string{"rules": linkedRules, "position": "7"})

func (b browser) bringBack() {
	b.Helper()
	b.sees("#notice-replaced", "Drafts")
	b.click("#notice-replaced [name=action]")
}

func TestTypedRulesAreKept(t *testing.T) {
	siteTests(t, map[string]func(*testing.T, *site){
		"gallery card": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.fill("rules", typedRules)
			b.fill("position", "20")
			b.choose("nim")
			b.choose("wythoff")
			b.shoot("replaced")
			b.bringBack()
			b.fieldHolds("rules", typedRules)
			b.fieldHolds("position", "20")
			b.sees("#verdict", "loses")
		},
		"gallery card and reload": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.fill("rules", typedRules)
			b.choose("nim")
			b.reloadPage()
			b.openDraft("<b>mine</b>")
			b.fieldHolds("rules", typedRules)
			b.until(`!document.querySelector("b")`)
		},
		"link in this tab, and Back": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.fill("rules", typedRules)
			b.runScript(fmt.Sprintf("location.hash = %q", linkToRules))
			b.fieldHolds("rules", linkedRules)
			b.bringBack()
			b.fieldHolds("rules", typedRules)
			b.runScript(`addEventListener("popstate", () => (window.wentBack = true)); history.back()`)
			b.until("window.wentBack === true")
			b.fieldHolds("rules", typedRules)
			b.openDraft("# linked")
			b.fieldHolds("position", "7")
		},
		"link in a second tab": func(t *testing.T, s *site) {
			first := s.openPage(t)
			first.fill("rules", typedRules)
			first.sees("#verdict", "loses")
			second, _ := s.openTab(t, linkToRules)
			second.fieldHolds("rules", linkedRules)
			first.reloadPage()
			first.fieldHolds("rules", typedRules)
		},
		"two tabs edit and close": func(t *testing.T, s *site) {
			first, closeFirst := s.openTab(t, "")
			first.settles()
			first.fill("rules", typedRules)
			first.sees("#verdict", "loses")
			second, closeSecond := s.openTab(t, "")
			second.fieldHolds("rules", typedRules)
			second.fill("rules", typedRules+"# second")
			first.fill("rules", typedRules+"# first")
			first.settles()
			second.reloadPage()
			second.fieldHolds("rules", typedRules+"# second")
			closeFirst()
			closeSecond()
			third := s.openPage(t)
			third.choose("nim")
			third.click("#open-drafts")
			third.shoot("drafts")
			third.click("#drafts form button")
			for _, ending := range []string{"# first", "# second"} {
				third.openDraft(ending)
				third.fieldHolds("rules", typedRules+ending)
			}
		},
		"reload after copying without a clipboard": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.runScript(`navigator.clipboard.writeText = () => Promise.reject(new Error("denied"))`)
			b.click("#share")
			b.shoot("share")
			shown := evaluate[string](b, `document.querySelector("#notice-share input")?.value ?? ""`)
			b.fill("rules", typedRules)
			b.sees("#verdict", "loses")
			b.reloadPage()
			b.fieldHolds("rules", typedRules)
			if !strings.HasPrefix(shown, s.url+"#1=") {
				t.Errorf("the link to copy is %q", shown)
			}
		},
		"leaving at once, and Back": func(t *testing.T, s *site) {
			b := s.openPage(t)
			// The tab is left before the page's timers fire. Those of the test are shorter.
			b.runScript(`const later = window.setTimeout; window.setTimeout = (act, time) => time < 20 && later(act, time)`)
			b.fill("rules", typedRules)
			b.navigate(s.url + "elsewhere")
			s.openPage(t).fieldHolds("rules", typedRules)
			b.back()
			b.fieldHolds("rules", typedRules)
		},
		"pasted over": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.fill("rules", typedRules)
			b.fill("rules", otherRules)
			b.reloadPage()
			b.openDraft("mine")
			b.fieldHolds("rules", typedRules)
		},
		"small edits are one draft, whose deletion can be undone": func(t *testing.T, s *site) {
			b := s.openPage(t)
			for _, ending := range []string{"", "#", "# a", "# ab"} {
				b.fill("rules", typedRules+ending)
			}
			b.choose("nim")
			b.sees("#open-drafts", "Drafts (1)")
			b.click("#open-drafts")
			b.click(".draft [name=delete]")
			b.until(`document.getElementById("open-drafts").textContent === "Drafts"`)
			b.click(".draft [name=delete]")
			b.reloadPage()
			b.openDraft("mine")
			b.fieldHolds("rules", typedRules+"# ab")
		},
	})
}

func TestStorage(t *testing.T) {
	// storeFirst puts text in the site's storage before the page is first opened.
	storeFirst := func(t *testing.T, s *site, key, text string) {
		b, _ := s.openTab(t, "elsewhere")
		b.runScript(fmt.Sprintf("localStorage.setItem(%q, %q)", key, text))
	}
	release1Draft := fmt.Sprintf(`{"tab":"solve","rules":%q,"set":"","misere":"","position":"20","at":"",`+
		`"ranges":"","len":"","alphabet":"","of":"","guess":"","first":"0","lapse":"0"}`, typedRules)
	siteTests(t, map[string]func(*testing.T, *site){
		"draft of release 1": func(t *testing.T, s *site) {
			storeFirst(t, s, "grundy ", release1Draft)
			b := s.openPage(t)
			b.fieldHolds("rules", typedRules)
			b.fieldHolds("position", "20")
		},
		"draft of release 1 beside a file": func(t *testing.T, s *site) {
			storeFirst(t, s, "grundy game.py", release1Draft)
			s.startOnFile(t, savedRules)
			b := s.openPage(t)
			b.fieldHolds("rules", savedRules)
			b.fieldHolds("position", "20")
			b.bringBack()
			b.fieldHolds("rules", typedRules)
		},
		"damaged": func(t *testing.T, s *site) {
			cut := release1Draft[:len(release1Draft)/2]
			storeFirst(t, s, "grundy ", cut)
			b := s.openPage(t)
			b.sees("#verdict", "wins in 5")
			b.openDraft("Damaged")
			b.fieldHolds("rules", cut)
			for _, junk := range []string{"null", "[]", `{"fields": 3}`, `{"fields": {"rules": 5}}`, "{"} {
				b.runScript(fmt.Sprintf(`for (const area of [localStorage, sessionStorage]) {
					for (const key of Object.keys(area)) area.setItem(key, %q);
				}`, junk))
				b.reloadPage()
				b.sees("#verdict", "wins in 5")
			}
		},
		"full": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.runScript(`for (let size = 1 << 23; size >= 1; size >>= 1) {
				try { localStorage.setItem("filler " + size, "x".repeat(size)); } catch {}
			}`)
			b.fill("rules", typedRules)
			b.sees("#notice-storage", "cannot store")
			if !b.asksBeforeClosing() {
				t.Error("the tab closes on rules that are stored nowhere")
			}
			b.choose("nim")
			b.runScript("localStorage.clear()")
			b.fill("position", "1 2")
			b.until(`!document.getElementById("notice-storage")`)
			if b.asksBeforeClosing() {
				t.Fatal("the tab does not close, though all is stored")
			}
			b.reloadPage()
			b.openDraft("mine")
			b.fieldHolds("rules", typedRules)
		},
		"blocked": func(t *testing.T, s *site) {
			s.mu.Lock()
			s.blockStorage = true
			s.mu.Unlock()
			b := s.openPage(t)
			if b.asksBeforeClosing() {
				t.Error("the tab does not close, though nothing was typed")
			}
			b.fill("rules", typedRules)
			b.sees("#notice-storage", "cannot store")
			b.choose("nim")
			b.shoot("blocked")
			if !b.asksBeforeClosing() {
				t.Error("the tab closes on rules that are stored nowhere")
			}
			b.openDraft("mine")
			b.fieldHolds("rules", typedRules)
		},
	})
}

func TestLinks(t *testing.T) {
	siteTests(t, map[string]func(*testing.T, *site){
		"damaged": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.fill("rules", typedRules)
			for ending, want := range map[string]string{
				linkToRules[:len(linkToRules)/2]: "damaged",
				"#1=%E0%A4%A":                    "damaged",
				"#1=":                            "damaged",
				"#1=5":                           "damaged",
				"#1={}":                          "damaged",
				`#1={"rules":"","misere":true}`:  "damaged",
				"#2={}":                          "newer",
			} {
				b.runScript(fmt.Sprintf("location.hash = %q", ending))
				b.sees("#notice-link", want)
				b.fieldHolds("rules", typedRules)
				b.click("#notice-link [name=close]")
				b.until(`!document.getElementById("notice-link")`)
			}
			second, _ := s.openTab(t, linkToRules[:len(linkToRules)-3])
			second.sees("#notice-link", "damaged")
			second.shoot("link")
		},
		"every field of version 1": func(t *testing.T, s *site) {
			fields := map[string]string{
				"rules": linkedRules, "set": "k=1", "position": "7", "ranges": "0..9", "len": "1..2",
				"alphabet": "ab", "of": "grundy", "guess": "x == 0", "first": "1", "lapse": "0.25",
				"misere": "on", "at": "on", "tab": "pattern",
			}
			b, _ := s.openTab(t, linkTo(fields))
			b.settles()
			b.click("#share")
			link := evaluate[string](b, `document.getElementById("share").value`)
			text, _ := url.PathUnescape(strings.TrimPrefix(link, s.url+"#1="))
			var got map[string]string
			if err := json.Unmarshal([]byte(text), &got); err != nil || fmt.Sprint(got) != fmt.Sprint(fields) {
				t.Errorf("the link comes back as %s", text)
			}
		},
	})
}

func TestServedFile(t *testing.T) {
	siteTests(t, map[string]func(*testing.T, *site){
		"reload": func(t *testing.T, s *site) {
			s.startOnFile(t, savedRules)
			b := s.openPage(t)
			b.fill("rules", typedRules)
			b.settles()
			b.reloadPage()
			b.fieldHolds("rules", typedRules)
			b.sees("#notice-edited", "game.py")
			b.shoot("edited")
			b.click("#notice-edited [name=action]")
			b.fieldHolds("rules", savedRules)
			b.bringBack()
			b.fieldHolds("rules", typedRules)
		},
		"save on disk": func(t *testing.T, s *site) {
			path := s.startOnFile(t, savedRules)
			b := s.openPage(t)
			saveFile(t, path, linkedRules)
			b.fieldHolds("rules", linkedRules)
			b.until(`!document.querySelector(".notice")`)
			b.fill("rules", typedRules)
			saveFile(t, path, otherRules)
			b.fieldHolds("rules", otherRules)
			b.bringBack()
			s.awaitPolls(t, 3)
			b.fieldHolds("rules", typedRules)
		},
		"save while the page is away": func(t *testing.T, s *site) {
			path := s.startOnFile(t, savedRules)
			b := s.openPage(t)
			b.fill("rules", typedRules)
			b.navigate(s.url + "elsewhere")
			saveFile(t, path, otherRules)
			b.navigate(s.url)
			b.fieldHolds("rules", otherRules)
			b.bringBack()
			b.fieldHolds("rules", typedRules)
		},
		"empty for an instant": func(t *testing.T, s *site) {
			path := s.startOnFile(t, savedRules)
			b := s.openPage(t)
			b.fill("rules", typedRules)
			saveFile(t, path, "")
			s.awaitPolls(t, 2)
			saveFile(t, path, savedRules)
			s.awaitPolls(t, 3)
			b.fieldHolds("rules", typedRules)
		},
		"gone": func(t *testing.T, s *site) {
			path := s.startOnFile(t, savedRules)
			b := s.openPage(t)
			if err := os.Remove(path); err != nil {
				t.Fatal(err)
			}
			b.sees("#notice-file", "game.py is gone")
			b.shoot("gone")
			b.reloadPage()
			b.sees("#notice-file", "game.py is gone")
			b.fieldHolds("rules", savedRules)
			saveFile(t, path, otherRules)
			b.fieldHolds("rules", otherRules)
			b.until(`!document.getElementById("notice-file")`)
			b.openDraft("# saved") // the page had the last copy
			b.fieldHolds("rules", savedRules)
		},
		"an empty editor is not the file": func(t *testing.T, s *site) {
			s.startOnFile(t, savedRules)
			b := s.openPage(t)
			b.fill("position", "3")
			b.sees("#verdict", "loses")
			b.fill("rules", "")
			b.sees("#welcome", "Invent a game")
		},
		"server stops, and starts on another file of that name": func(t *testing.T, s *site) {
			first := s.startOnFile(t, savedRules)
			b := s.openPage(t)
			b.fill("position", "20")
			s.stop()
			b.sees("#notice-server", "does not answer")
			b.fill("rules", typedRules)
			b.sees("#error", "does not answer")
			s.startOnFile(t, otherRules)
			b.fieldHolds("rules", otherRules)
			b.fieldHolds("position", "")
			b.sees("#notice-replaced", "Drafts")
			s.start(t, first)
			b.fieldHolds("rules", typedRules)
			b.sees("#verdict", "loses")
		},
		"server starts again": func(t *testing.T, s *site) {
			b := s.openPage(t)
			s.stop()
			b.fill("rules", typedRules)
			b.sees("#notice-server", "does not answer")
			s.start(t, "")
			b.sees("#verdict", "loses")
			b.until(`!document.querySelector(".notice")`)
		},
	})
}
