package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

// browser is one tab, which a test uses as a person would.
type browser struct {
	*testing.T
	device *device
	tab    string
}

// longestWait bounds a hang. It is no test of speed.
const longestWait = time.Minute

// WebDriver's codes for keys.
const (
	keyTab     = "\uE004"
	keyEnter   = "\uE007"
	keyShift   = "\uE008"
	keyControl = "\uE009"
	keyEscape  = "\uE00C"
	keyRight   = "\uE014"
	keyDown    = "\uE015"
)

// post gives the tab a command that must succeed.
func (b browser) post(path string, body object) {
	b.Helper()
	if err := b.device.driver.sendTo(b.tab, http.MethodPost, path, body, nil); err != nil {
		b.fail(err)
	}
}

func (b browser) fail(err error) {
	b.Helper()
	var text string
	b.execute(`return document.getElementById("work").innerText`, &text)
	b.Fatalf("%v, with the page showing:\n%.2000s", err, text)
}

// execute runs the body of a JavaScript function. If that returns a promise, it is awaited.
func (b browser) execute(body string, result any) error {
	command := object{"script": body, "args": []any{}}
	return b.device.driver.sendTo(b.tab, http.MethodPost, "/execute/sync", command, result)
}

func (b browser) runScript(script string) {
	b.Helper()
	if err := b.execute(script, nil); err != nil {
		b.fail(err)
	}
}

// evaluate gives the value of a JavaScript expression.
func evaluate[T any](b browser, expression string) (value T) {
	b.Helper()
	if err := b.execute("return ("+expression+")", &value); err != nil {
		b.fail(err)
	}
	return value
}

// until waits for a condition. It waits within the page, which is cheap, but only for a second at a time, since a
// script does not outlive its page.
func (b browser) until(condition string) {
	b.Helper()
	const poll = `const end = Date.now() + 1000;
		return (async () => {
			while (!(%s)) {
				if (Date.now() > end) throw new Error("it is false");
				await new Promise((resolve) => window.setTimeout(resolve, 15));
			}
		})()`
	deadline := time.Now().Add(longestWait)
	for {
		err := b.execute(fmt.Sprintf(poll, condition), nil)
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			b.fail(fmt.Errorf("waiting for %s: %w", condition, err))
		}
	}
}

const isSettled = `document.getElementById("view")?.ariaBusy == "false"`

// settles waits until no answer is awaited.
func (b browser) settles() {
	b.Helper()
	b.until(isSettled)
}

// sees waits until an element has some text, and no answer is awaited.
func (b browser) sees(selector, text string) {
	b.Helper()
	b.until(fmt.Sprintf(`document.querySelector(%q)?.innerText.includes(%q) && %s`, selector, text, isSettled))
}

// fieldHolds waits until a field has exactly this text.
func (b browser) fieldHolds(id, text string) {
	b.Helper()
	b.until(fmt.Sprintf(`document.getElementById(%q).value === %q`, id, text))
}

// click waits until an element is there and the page is at rest, and clicks it.
func (b browser) click(selector string) {
	b.Helper()
	b.until(fmt.Sprintf(`document.querySelector(%q)?.checkVisibility() && %s`, selector, isSettled))
	b.clickOn(selector)
}

// clickOn clicks or taps where an element is, whatever lies on top. For a line, that is halfway along it.
func (b browser) clickOn(selector string) {
	b.Helper()
	const place = `((element) => {
		element.scrollIntoView({ block: "center", inline: "center" });
		const box = element.getBoundingClientRect();
		const line = element.querySelector("polyline");
		const middle = line?.getPointAtLength(line.getTotalLength() / 2).matrixTransform(line.getScreenCTM());
		return (middle ? [middle.x, middle.y] : [box.x + box.width / 2, box.y + box.height / 2]).map(Math.round);
	})(document.querySelector(%q))`
	at := evaluate[[2]int](b, fmt.Sprintf(place, selector))
	actions := []object{
		{"type": "pointerMove", "x": at[0], "y": at[1], "duration": 0},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}
	// The click of a tap comes a moment after the finger is lifted.
	b.runScript(`window.clicked = false; window.addEventListener("click", () => (window.clicked = true), { once: true })`)
	pointer := object{"pointerType": b.device.pointer}
	b.act(object{"type": "pointer", "id": b.device.pointer, "parameters": pointer, "actions": actions})
	b.until("window.clicked")
}

// press presses each chord in turn. A chord is some keys that go down together, such as keyShift + keyTab.
func (b browser) press(chords ...string) {
	b.Helper()
	var actions []object
	for _, chord := range chords {
		for _, direction := range []string{"keyDown", "keyUp"} {
			for key := range strings.SplitSeq(chord, "") {
				actions = append(actions, object{"type": direction, "value": key})
			}
		}
	}
	b.act(object{"type": "key", "id": "keyboard", "actions": actions})
}

func (b browser) act(source object) {
	b.Helper()
	b.post("/actions", object{"actions": []object{source}})
}

// fill types over all that a field holds.
func (b browser) fill(id, text string) {
	b.Helper()
	const typeOver = `const field = document.getElementById(%q);
		field.focus();
		field.select();
		document.execCommand(%[2]q ? "insertText" : "delete", false, %[2]q)`
	b.runScript(fmt.Sprintf(typeOver, id, text))
}

// pick chooses an option of a select, whose list is drawn outside the page.
func (b browser) pick(id, value string) {
	b.Helper()
	const choose = `const field = document.getElementById(%q);
		field.value = %q;
		field.dispatchEvent(new Event("input"))`
	b.runScript(fmt.Sprintf(choose, id, value))
}

func (b browser) choose(game string) {
	b.Helper()
	b.click("#open-gallery")
	b.click(`#cards [name="` + game + `"]`)
	b.sees("#name", game)
}

func (b browser) openView(name string) {
	b.Helper()
	b.click(`[data-tab="` + name + `"]`)
}

func (b browser) navigate(url string) {
	b.Helper()
	b.post("/url", object{"url": url})
}

func (b browser) back() {
	b.Helper()
	b.post("/back", object{})
}

func (b browser) forward() {
	b.Helper()
	b.post("/forward", object{})
}

func (b browser) reloadPage() {
	b.Helper()
	b.post("/refresh", object{})
	b.settles()
}
