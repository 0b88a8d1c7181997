package web

import (
	"context"
	"fmt"
	"os"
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

// sees waits until an element has some text, and no answer is awaited.
func (b browser) sees(selector, text string) {
	b.Helper()
	const condition = `document.querySelector(%q)?.innerText.includes(%q) &&
		document.getElementById("view").ariaBusy == "false"`
	b.until(fmt.Sprintf(condition, selector, text))
}

func (b browser) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b browser) fill(id, text string) {
	b.Helper()
	const typeOver = `document.getElementById(%q).focus();
		document.execCommand("selectAll");
		document.execCommand("insertText", false, %q)`
	b.runScript(fmt.Sprintf(typeOver, id, text))
}

func (b browser) choose(game string) {
	b.click("#open-gallery")
	b.click(`#cards [name="` + game + `"]`)
	b.sees("#name", game)
}

// shoot saves a screenshot as on a phone, and one as on a desktop.
func (b browser) shoot(name string) {
	folder := os.Getenv("GRUNDY_SHOTS")
	if folder == "" {
		return
	}
	const phone, desktop, height = 390, 1280, 800
	for _, width := range []int64{phone, desktop} {
		b.do(chromedp.EmulateViewport(width, height), chromedp.Sleep(150*time.Millisecond))
		path := filepath.Join(folder, fmt.Sprintf("%s-%d.png", name, width))
		saveFile(b.T, path, string(run(b, chromedp.CaptureScreenshot())))
	}
}
