package compat

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// pageWait bounds a hang. It is no test of speed.
const pageWait = 2 * time.Minute

// readControl is JavaScript that gives the value of the control with an id, as a link writes it.
const readControl = `(c => c.type != "checkbox" ? c.value : c.checked ? "on" : "")(document.getElementById(%q))`

func startBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("there is no chromium to test the page in")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.WSURLReadTimeout(pageWait))
	ctx, stopBrowser := chromedp.NewExecAllocator(t.Context(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// linkFields reads a link as docs/formats.md describes it.
func linkFields(t *testing.T, fragment string) map[string]string {
	text, err := url.PathUnescape(strings.TrimPrefix(fragment, "1="))
	if err != nil {
		t.Fatal(err)
	}
	var fields map[string]string
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	return fields
}

// A link fills the page's controls, each of which has its field's name as its id, and the page shows its tab.
func TestLinks(t *testing.T) {
	// Each text comes from the link's rules, and is shown only once the server has run them as the link says.
	links := []struct{ name, shows string }{
		{"solve", "7 left, up to 3 a move"},
		{"play", "0 left, up to 2 a move"},
		{"table", "'bab'"},
		{"pattern", "36"},
	}
	browser := startBrowser(t)
	for _, link := range links {
		t.Run(link.name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(browser, pageWait)
			defer cancel()
			_, fragment, _ := strings.Cut(strings.TrimSpace(readFile(t, "links/"+link.name+".txt")), "#")

			// A new port is a new site, which has no draft from the link before.
			if err := chromedp.Do(ctx, chromedp.Navigate(serve(t).url+"/#"+fragment)); err != nil {
				t.Fatal(err)
			}
			shown := fmt.Sprintf(`document.body.innerText.includes(%q)`, link.shows)
			_, err := chromedp.Run(ctx, chromedp.Poll[bool](shown, chromedp.WithPollingInterval(20*time.Millisecond)))
			if err != nil {
				text, _ := chromedp.Run(browser, chromedp.Evaluate[string](`document.body.innerText`))
				t.Fatalf("%v, while waiting for %q in:\n%s", err, link.shows, text)
			}

			fields := linkFields(t, fragment)
			delete(fields, "tab")
			for id, want := range fields {
				got, err := chromedp.Run(ctx, chromedp.Evaluate[string](fmt.Sprintf(readControl, id)))
				if err != nil || got != want {
					t.Errorf("%s is %q (%v), want %q", id, got, err, want)
				}
			}
		})
	}
}
