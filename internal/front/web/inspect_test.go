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
	// What axe checks does not differ between browsers, and contrast does not differ between sizes.
	switch b.device {
	case chromium:
		b.audit(name, themes...)
	case phone:
		b.audit(name, themes[0])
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
	do()
	b.runScript(fmt.Sprintf(setTheme, before))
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

// seriousViolations is JavaScript that runs axe, and describes each serious or critical thing that it finds.
const seriousViolations = `window.axe.run(document, { resultTypes: ["violations"] }).then(({ violations }) => violations
	.filter(({ impact }) => impact == "serious" || impact == "critical")
	.map(({ id, nodes }) => id + ": " + nodes[0].html + " " + nodes[0].failureSummary))`

// audit runs the accessibility checker axe-core, whose axe.min.js GRUNDY_AXE names.
func (b browser) audit(name string, themes ...string) {
	b.Run("axe on "+name, func(t *testing.T) {
		b.T = t
		b.loadAxe()
		for _, theme := range themes {
			b.inTheme(theme, func() {
				for _, violation := range evaluate[[]string](b, seriousViolations) {
					t.Errorf("in the %s theme: %s", theme, violation)
				}
			})
		}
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
	testOn(t, []*device{chromium}, map[string]func(*testing.T, *site){
		"pale text": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.loadAxe()
			b.runScript(`document.querySelector("h1").style.color = "light-dark(#ddd, #333)"`)
			if found := evaluate[[]string](b, seriousViolations); len(found) != 1 {
				t.Errorf("axe finds %q", found)
			}
		},
	})
}
