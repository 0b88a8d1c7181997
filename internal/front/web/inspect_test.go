package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
)

var themes = []string{"light", "dark"}

// shoot checks that a screen is fit for everyone, and saves pictures of it.
func (b browser) shoot(name string) {
	b.Helper()
	b.fitsAcross(name)
	b.savePictures(name)
	// What axe finds does not depend on the browser. Few of its rules depend on the theme or on the size.
	switch b.device {
	case chromium:
		b.audit(name, "light", allRules)
		b.audit(name, "dark", `["color-contrast"]`)
	case phone:
		b.audit(name, "light", `["scrollable-region-focusable"]`)
	}
}

// fitsAcross fails if the page, or an open dialog, scrolls sideways.
func (b browser) fitsAcross(name string) {
	b.Helper()
	const overflow = `Math.max(...[...document.querySelectorAll("html, dialog[open]")]
		.map((element) => element.scrollWidth - element.clientWidth))`
	if pixels := evaluate[int](b, overflow); pixels > 0 {
		b.Errorf("the screen %s scrolls sideways by %d pixels", name, pixels)
	}
}

// inTheme shows the page in a theme for a moment, without making that the user's choice.
func (b browser) inTheme(theme string, do func()) {
	const setTheme = `document.documentElement.dataset.theme = %q`
	before := evaluate[string](b, `document.documentElement.dataset.theme`)
	b.runScript(fmt.Sprintf(setTheme, theme))
	defer b.runScript(fmt.Sprintf(setTheme, before))
	do()
}

// savePictures saves one in each theme, if GRUNDY_SHOTS names a folder for them.
func (b browser) savePictures(name string) {
	folder := os.Getenv("GRUNDY_SHOTS")
	if folder == "" {
		return
	}
	for _, theme := range themes {
		b.inTheme(theme, func() {
			var png []byte
			if err := b.device.driver.sendTo(b.tab, http.MethodGet, "/screenshot", nil, &png); err != nil {
				b.fail(err)
			}
			saveFile(b.T, filepath.Join(folder, fmt.Sprintf("%s-%s-%s.png", name, b.device.name, theme)), string(png))
		})
	}
}

// allRules stands in place of a list of axe's rules.
const allRules = "undefined"

// seriousViolations runs some rules of axe-core, the accessibility checker, and describes what is serious or critical.
func (b browser) seriousViolations(rules string) []string {
	const run = `window.axe.run(document, { runOnly: %s, resultTypes: ["violations"] })
		.then(({ violations }) => violations
			.filter(({ impact }) => impact == "serious" || impact == "critical")
			.map(({ id, nodes }) => id + ": " + nodes[0].html + " " + nodes[0].failureSummary))`
	b.loadAxe()
	return evaluate[[]string](b, fmt.Sprintf(run, rules))
}

// audit is a test of its own, so that only it is skipped where there is no axe.
func (b browser) audit(name, theme, rules string) {
	b.Run("axe on "+name+", "+theme, func(t *testing.T) {
		b.T = t
		b.inTheme(theme, func() {
			for _, violation := range b.seriousViolations(rules) {
				t.Error(violation)
			}
		})
	})
}

func (b browser) loadAxe() {
	path := os.Getenv("GRUNDY_AXE")
	if path == "" {
		skipOutsideCI(b.T, "GRUNDY_AXE does not name the file axe.min.js of axe-core")
	}
	if evaluate[bool](b, `"axe" in window`) {
		return
	}
	source, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	b.runScript(string(source))
}

func TestTheAuditFindsPoorContrast(t *testing.T) {
	siteTests(t, map[string]func(*testing.T, *site){
		"pale text": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.runScript(`document.querySelector("h1").style.color = "light-dark(#ddd, #333)"`)
			if found := b.seriousViolations(allRules); len(found) != 1 {
				t.Errorf("axe finds %q", found)
			}
		},
	})
}
