package web

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// browser drives the page. With GRUNDY_SHOTS set to a folder, it saves screenshots there.
type browser struct {
	*testing.T
	ctx context.Context
}

func run[T any](b browser, action chromedp.Action[T]) T {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 30*time.Second)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.getElementById("work").innerText`))
		b.Fatalf("%v, with the page showing:\n%s", err, text)
	}
	return result
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	for _, action := range actions {
		run(b, action)
	}
}

func (b browser) until(condition string) {
	b.Helper()
	run(b, chromedp.Poll[bool](condition, chromedp.WithPollingInterval(5*time.Millisecond)))
}

func (b browser) sees(selector, text string) {
	b.Helper()
	b.until(fmt.Sprintf(`document.querySelector(%q)?.innerText.includes(%q) && document.getElementById("view").ariaBusy == "false"`, selector, text))
}

func (b browser) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b browser) fill(id, text string) {
	b.Helper()
	run(b, chromedp.Evaluate[bool](fmt.Sprintf(`document.getElementById(%q).focus(), document.execCommand("selectAll"), document.execCommand("insertText", false, %q)`, id, text)))
}

func (b browser) choose(game string) {
	b.click("#open-gallery")
	b.click(`#cards [name="` + game + `"]`)
	b.sees("#name", game)
}

func (b browser) shoot(name string) {
	for _, width := range []int64{390, 1280} {
		if folder := os.Getenv("GRUNDY_SHOTS"); folder != "" {
			b.do(chromedp.EmulateViewport(width, 800), chromedp.Sleep(150*time.Millisecond))
			os.WriteFile(filepath.Join(folder, fmt.Sprint(name, "-", width, ".png")), run(b, chromedp.CaptureScreenshot()), 0o644)
		}
	}
}

func TestPage(t *testing.T) {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("there is no chromium to test the page in")
	}
	file := filepath.Join(t.TempDir(), "game.py")
	os.WriteFile(file, []byte("def moves(n): return [n - 1] * (n > 0)"), 0o600)
	site, following := httptest.NewServer(serve(t, "", 20*time.Second)), httptest.NewServer(serve(t, file, 20*time.Second))
	defer site.Close()
	defer following.Close()
	ctx, stop := chromedp.NewExecAllocator(t.Context(), append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(time.Minute))...)
	defer stop()
	ctx, stop = chromedp.NewContext(ctx)
	defer stop()
	if err := chromedp.Do(ctx, chromedp.Navigate(site.URL)); err != nil {
		t.Fatal(err)
	}
	b := browser{t, ctx}
	b.sees("#verdict", "wins in 5")
	b.shoot("solve")

	const marbles = "def moves(n):\n    return [n - k for k in (1, 2, 3) if k <= n]\n"
	began := time.Now()
	b.fill("rules", marbles)
	b.sees("#verdict", "loses")
	t.Log("an edit showed its answer in", time.Since(began))
	b.fill("rules", "def moves(n):\n    return [m - 1]\n")
	b.sees("#error", "Line 2")
	b.sees("#lines .faulty", "m - 1")
	b.shoot("error")
	b.fill("rules", marbles)
	b.click(`[data-tab="table"]`)
	b.click(`.cells [title^="13:"]`)
	b.sees(".moves", "to 12")
	b.click(`[data-tab="pattern"]`)
	b.sees(".formula", "n % 4 == 0")
	b.shoot("pattern")
	b.fill("guess", "n % 2 == 0")
	b.sees("#view", "Wrong at 2")
	b.do(chromedp.Reload())
	b.sees("#view", "Wrong at 2")

	b.click(`[data-tab="solve"]`)
	b.fill("rules", "from grundy import Move\ndef moves(n): return [Move(n - 1, '<script>alert(1)</script>')] * (n > 0)\ndef show(n): return '<img src=x>'")
	b.sees(".moves", "<script>alert(1)</script>, to 12")
	b.until(`!document.querySelector("#view script, #view img")`)
	b.click("#share")
	link := run(b, chromedp.Evaluate[string](`document.getElementById("share").value`))

	b.click(`[data-tab="play"]`)
	b.choose("nim")
	b.fill("position", "1 2 4")
	b.sees(".heap:last-child", "4")
	b.click("#hint")
	b.sees("#view", "take 1 from heap 3")
	b.shoot("nim")
	b.click(`[aria-label="heap 3: leave 0"]`)
	b.sees("ol", "Machine: take 1 from heap 2")
	b.click("#undo")
	b.sees(".heap:last-child", "4")
	b.click(`[aria-label="heap 3: leave 0"]`)
	b.sees("ol", "Machine:")
	b.click(`[aria-label="heap 1: leave 0"]`)
	b.sees("#status", "The machine wins")
	b.sees("#view", "Move 1 (take 4 from heap 3")
	for _, c := range [][2]string{{"wythoff", ""}, {"tictactoe", ""}, {"connect-four", ""}, {"hex", ""}, {"chomp", ""}, {"cram", `[title="b1"]`}} {
		b.choose(c[0])
		b.sees("#status", "Your move")
		if c[1] != "" {
			b.click(c[1])
		}
		b.click(".board button:enabled")
		b.sees("ol", "Machine:")
		b.shoot(c[0])
	}
	b.click(`[data-tab="table"]`)
	b.choose("wythoff")
	b.sees("#view", "x down, y across")
	b.shoot("table")
	b.click("#theme")
	b.click("#open-gallery")
	b.shoot("gallery")

	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(link))
	b.sees(".moves", "<script>alert(1)</script>, to 12")
	b.do(chromedp.Navigate(following.URL))
	b.sees("#error", "position is missing")
	b.fill("position", "3")
	b.sees("#verdict", "wins")
	os.WriteFile(file, []byte("def moves(n): return []"), 0o600)
	b.sees("#verdict", "loses")
}
