package web

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// site is one address, at which a test starts and stops servers as a user does on the usual port.
type site struct {
	url    string
	chrome context.Context

	mu           sync.Mutex
	server       http.Handler // nil while it is stopped
	polls        int          // how often the page has asked what is served
	blockStorage bool
}

// siteTests runs each test at a site of its own, and so with empty storage. They share one browser.
func siteTests(t *testing.T, tests map[string]func(*testing.T, *site)) {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("there is no chromium to test the page in")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root with it
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(t.Context(), options...)
	defer stopAllocator()
	chrome, stopChrome := chromedp.NewContext(allocator)
	defer stopChrome()
	if err := chromedp.Do(chrome); err != nil {
		t.Fatal(err)
	}
	for name, test := range tests {
		s := &site{chrome: chrome}
		listener := httptest.NewServer(s)
		defer listener.Close() // not sooner, or a later test might get this port and its storage
		s.url = listener.URL + "/"
		t.Run(name, func(t *testing.T) {
			s.start(t, "")
			test(t, s)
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

// openTab opens a path of the site in a new tab, and gives a function that closes the tab.
func (s *site) openTab(t *testing.T, path string) (browser, func()) {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(s.chrome)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx, chromedp.Navigate(s.url+path)); err != nil {
		t.Fatal(err)
	}
	return browser{t, ctx}, closeTab
}

// openPage opens the workbench in a new tab, and waits for its first answer.
func (s *site) openPage(t *testing.T) browser {
	t.Helper()
	b, _ := s.openTab(t, "")
	b.settles()
	return b
}

func (b browser) settles() {
	b.Helper()
	b.until(`document.getElementById("view")?.ariaBusy == "false"`)
}

func (b browser) reloadPage() {
	b.Helper()
	b.do(chromedp.Reload())
	b.settles()
}

func (b browser) runScript(script string) {
	b.Helper()
	run(b, chromedp.Evaluate[bool]("{"+script+"}; true"))
}

// fieldHolds waits until a field has exactly this text.
func (b browser) fieldHolds(id, text string) {
	b.Helper()
	b.until(fmt.Sprintf(`document.getElementById(%q).value === %q`, id, text))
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
	return run(b, chromedp.Evaluate[bool](`!dispatchEvent(new Event("beforeunload", { cancelable: true }))`))
}
