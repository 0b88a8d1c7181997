package web

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// site is one address, at which a test starts and stops servers as a user does on the usual port.
type site struct {
	url    string
	device *device
	hasTab bool // one has been opened

	mu           sync.Mutex
	server       http.Handler // nil while it is stopped
	polls        int          // how often the page has asked what is served
	blockStorage bool
}

// siteTests runs some tests in Chromium. Only those that show each screen once are worth the time of allDevices.
func siteTests(t *testing.T, tests map[string]func(*testing.T, *site)) {
	testOn(t, []*device{chromium}, tests)
}

// testOn runs each test at a site of its own, and so with empty storage. The devices work side by side.
func testOn(t *testing.T, devices []*device, tests map[string]func(*testing.T, *site)) {
	for _, d := range devices {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			d.start(t)
			for name, test := range tests {
				t.Run(name, func(t *testing.T) {
					s := &site{device: d}
					listener := httptest.NewServer(s)
					d.listeners = append(d.listeners, listener)
					s.url = listener.URL + "/"
					s.start(t, "")
					test(t, s)
				})
			}
		})
	}
}

// storageBlocker does what a browser does to a site that may not keep data.
const storageBlocker = `
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });
}`

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	server, blockStorage := s.server, s.blockStorage
	if r.URL.Path == "/api/given" {
		s.polls++
	}
	s.mu.Unlock()
	switch {
	case server == nil:
		panic(http.ErrAbortHandler) // drops the connection
	case blockStorage && r.URL.Path == "/":
		index, _ := page.ReadFile("page/index.html")
		io.WriteString(w, strings.Replace(string(index), "<head>", `<head><script src="blocker.js"></script>`, 1))
	case blockStorage && r.URL.Path == "/blocker.js":
		io.WriteString(w, storageBlocker)
	case r.URL.Path == "/elsewhere":
		io.WriteString(w, "<!doctype html><title>Another page</title>")
	default:
		server.ServeHTTP(w, r)
	}
}

func (s *site) start(t *testing.T, game string) {
	server := serve(t, game, 20*time.Second)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.server = server
}

func (s *site) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.server = nil
}

// startOnFile serves a new file named game.py, and returns its path.
func (s *site) startOnFile(t *testing.T, rules string) string {
	path := filepath.Join(t.TempDir(), "game.py")
	saveFile(t, path, rules)
	s.start(t, path)
	return path
}

func saveFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// awaitPolls returns once the page has read the served file so many more times.
func (s *site) awaitPolls(t *testing.T, count int) {
	t.Helper()
	polls := func() int {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.polls
	}
	// The page asks again only after it has acted on an answer, hence the one more.
	target := polls() + count + 1
	deadline := time.Now().Add(time.Minute)
	for polls() < target {
		if time.Now().After(deadline) {
			t.Fatal("the page has stopped following the file")
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// openTab opens a path of the site in a tab, and gives a function that ends the page there.
func (s *site) openTab(t *testing.T, path string) (browser, func()) {
	t.Helper()
	driver := s.device.driver
	// A new tab takes a new process, so a test's first page goes in the tab that is always open.
	b := browser{t, s.device, driver.home}
	closeTab := func() { b.navigate(s.url + "elsewhere") }
	if s.hasTab {
		tab, err := driver.newTab()
		if err != nil {
			t.Fatal(err)
		}
		b.tab = tab
		closeTab = func() { driver.sendTo(tab, http.MethodDelete, "/window", nil, nil) }
	}
	s.hasTab = true
	closeTab = sync.OnceFunc(closeTab)
	t.Cleanup(closeTab)
	b.navigate(s.url + path)
	return b, closeTab
}

// openPage opens the workbench in a new tab, and waits for its first answer.
func (s *site) openPage(t *testing.T) browser {
	t.Helper()
	b, _ := s.openTab(t, "")
	b.settles()
	return b
}

// openDraft opens the draft whose rules have this text in them.
func (b browser) openDraft(text string) {
	b.Helper()
	b.until(`document.getElementById("open-drafts") !== null`)
	b.click("#open-drafts")
	row := fmt.Sprintf(`[...document.querySelectorAll(".draft")].find((row) => row.textContent.includes(%q))`, text)
	b.until(row + " !== undefined")
	b.runScript(row + `.querySelector("[name=open]").click()`)
}

// asksBeforeClosing reports whether the page would have the browser ask before the tab is closed.
func (b browser) asksBeforeClosing() bool {
	b.Helper()
	return evaluate[bool](b, `!dispatchEvent(new Event("beforeunload", { cancelable: true }))`)
}
