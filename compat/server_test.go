package compat

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

type server struct {
	url string // with no slash at the end
	cmd *exec.Cmd
}

// serve starts the binary's server on a free port, until the test ends.
func serve(t *testing.T, args ...string) server {
	t.Helper()
	cmd := command(t, append([]string{"serve", "--host", "127.0.0.1", "--port", "0"}, args...)...)
	cmd.Stderr = t.Output()
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { cmd.Wait() }) // the end of the test's context has killed it

	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if url := address.FindString(lines.Text()); url != "" {
			return server{url, cmd}
		}
	}
	t.Fatal("the server printed no address")
	return server{}
}

// request makes a POST if there is a body, and otherwise a GET.
func (s server) request(t *testing.T, route, body string) *http.Request {
	t.Helper()
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(t.Context(), method, s.url+route, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	return request
}

func send(t *testing.T, request *http.Request, wantStatus int, wantType string) string {
	t.Helper()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	gotType := response.Header.Get("Content-Type")
	if response.StatusCode != wantStatus || !strings.HasPrefix(gotType, wantType) {
		t.Fatalf("got %d and %s, want %d and %s:\n%s", response.StatusCode, gotType, wantStatus, wantType, body)
	}
	return string(body)
}

func wantReply(t *testing.T, request *http.Request, status int, pattern string) {
	t.Helper()
	body := send(t, request, status, "application/json")
	if err := matchJSON(body, pattern); err != nil {
		t.Errorf("%v, in %.2000s", err, body)
	}
}

// exchanges are requests that succeed. The served game is marbles.py, and "@NAME" stands for the text of a rule file.
var exchanges = []struct{ name, route, body, want string }{
	{"games", "/api/games", ``, `{"games": [{"name": "<string>", "rules": "<string>", "position": "<string>",
		"example": "<string>", "source": "<string>"}, "..."]}`},
	{"given", "/api/given", ``, `{"name": "marbles.py", "source": "@marbles.py"}`},

	{"solve the served game", "/api/solve", `{"position": "4"}`,
		`{"position": [4], "outcome": "win", "grundy": 2, "remoteness": 1, "best": [{"to": [1]}], "best_count": 1,
		"method": "<string>", "positions": "<number>", "text": "4", "verdict": "<string>", "picture": "",
		"explanation": ["<string>", "..."],
		"moves": [{"to": [1], "outcome": "win", "grundy": 0, "remoteness": 1}, {"to": [2], "outcome": "loss"}],
		"choices": [{"text": "1", "verdict": "<string>"}, {"text": "2", "verdict": "<string>"}]}`},
	{"solve with settings", "/api/solve", `{"position": "4", "set": ["takes=1,2"], "misere": true}`,
		`{"outcome": "loss", "remoteness": 3}`},
	{"solve a built-in game", "/api/solve", `{"game": "nim", "position": "3 4 5"}`,
		`{"position": [3, 4, 5], "input": [3, 4, 5], "grundy": 2}`},
	{"solve rules", "/api/solve", `{"rules": "@divisors.py", "position": "2"}`,
		`{"position": [{"set": [1, 2]}], "outcome": "win", "picture": "2 of 2 left"}`},
	{"solve at", "/api/solve", `{"rules": "@divisors.py", "position": "{2, 3}", "at": true}`,
		`{"position": [{"set": [2, 3]}], "outcome": "loss"}`},
	{"solve for points", "/api/solve", `{"rules": "@ends.py", "position": "0 5 2"}`,
		`{"score": 3, "moves": [{"label": "left", "again": true, "score": 3}, {"points": 2, "score": -3}]}`},

	{"table", "/api/table", `{"ranges": "1..2", "of": "grundy"}`,
		`{"axes": ["n"], "ints": true, "plot": "<string>", "rows": [
		{"point": ["1"], "text": "1", "outcome": "loss", "grundy": 0, "remoteness": 0},
		{"point": ["2"], "text": "2", "outcome": "win", "grundy": 1, "remoteness": 1}]}`},
	{"table of strings", "/api/table",
		`{"rules": "@letters.py", "len": ["2..2"], "alphabet": "ab", "where": "word[0] == 'a'"}`,
		`{"axes": ["word"], "ints": false, "rows": [{"outcome": "win"}, {"outcome": "loss"}]}`},

	{"pattern", "/api/pattern", `{"ranges": "0..60", "of": "outcome"}`,
		`{"text": "<string>", "losing": {"status": "proved", "formula": "<string>", "code": "<string>",
		"scope": "n >= 0", "checked": "<number>", "larger": "<number>", "proof": "<string>"}}`},
	{"check a right guess", "/api/check", `{"ranges": "0..30", "losing": "n % 7 < 2"}`,
		`{"ok": true, "status": "proved", "scope": "n >= 0", "checked": 31, "text": "<string>"}`},
	{"check a wrong guess", "/api/check", `{"ranges": "0..30", "where": "n > 2", "losing": "n % 7 < 3"}`,
		`{"ok": false, "status": "refuted", "text": "<string>",
		"counterexample": {"position": [9], "point": [9], "of": "losing", "expected": false, "got": true}}`},

	{"play with a hint", "/api/play", `{"position": "4", "hint": true}`,
		`{"moves": [], "position": [4], "text": "4", "picture": "", "player": 0, "turns": [], "hint": "<string>",
		"options": [{"to": [2], "label": "", "text": "<string>"}, {"to": [1]}], "winner": "<absent>"}`},
	{"play with a reply", "/api/play", `{"position": "14", "moves": ["to 9"], "reply": true, "lapse": 0}`,
		`{"moves": ["to 9", "<string>"], "position": [7], "player": 0,
		"turns": [{"player": 0, "text": "<string>"}, {"player": 1, "text": "<string>"}]}`},
	{"play by number", "/api/play", `{"position": "14", "moves": ["3"]}`, `{"position": [9], "player": 1}`},
	{"play by label", "/api/play", `{"rules": "@ends.py", "position": "1 2 3", "moves": ["right"]}`,
		`{"position": [1, 2], "options": [{"label": "left"}, {"label": "right"}]}`},
	{"play to the end", "/api/play", `{"position": "4", "moves": ["to 2"], "reply": true, "lapse": 0.5}`,
		`{"position": [0], "options": [], "winner": 1, "review": ["<string>"]}`},
	{"play to a draw", "/api/play", `{"rules": "@race.py", "position": "3", "moves": ["to 1"]}`,
		`{"winner": -1, "review": []}`},
}

// withRuleFiles puts the text of each rule file in the place of its name.
func withRuleFiles(t *testing.T, text string) string {
	return regexp.MustCompile(`"@\w+\.py"`).ReplaceAllStringFunc(text, func(name string) string {
		quoted, err := json.Marshal(readFile(t, "rules/"+strings.Trim(name, `"@`)))
		if err != nil {
			t.Fatal(err)
		}
		return string(quoted)
	})
}

func TestRoutes(t *testing.T) {
	s := serve(t, "rules/marbles.py", "--timeout", "2m", "--memory", "256MiB")
	send(t, s.request(t, "/", ""), http.StatusOK, "text/html")
	for _, c := range exchanges {
		t.Run(c.name, func(t *testing.T) {
			wantReply(t, s.request(t, c.route, withRuleFiles(t, c.body)), http.StatusOK, withRuleFiles(t, c.want))
		})
	}
}

func TestRefusals(t *testing.T) {
	const (
		badInput = `{"error": "<string>", "message": "<string>", "notes": ["..."], "kind": "input", "fix": "<string>"}`
		limit    = `{"error": "<string>", "message": "<string>", "notes": ["..."], "kind": "limit", "fix": "<string>"}`
		nim      = `{"game": "nim", "position": "1"}`
		mostSize = 2 << 20
	)
	s := serve(t)
	post := func(body string) *http.Request { return s.request(t, "/api/solve", withRuleFiles(t, body)) }
	wantReply(t, s.request(t, "/api/given", ""), http.StatusOK, `{"name": "<absent>", "source": "<absent>"}`)

	wantReply(t, post(`{"position": "1"}`), http.StatusBadRequest, badInput)
	wantReply(t, post(`no JSON`), http.StatusBadRequest, badInput)
	wantReply(t, post(`{"rules": "@faulty.py", "position": "3"}`), http.StatusBadRequest,
		`{"kind": "input", "place": {"file": "<string>", "line": 2, "column": "<number>"}}`)
	wantReply(t, post(`{"rules": "`+strings.Repeat(" ", mostSize)+`"}`), http.StatusRequestEntityTooLarge, badInput)
	wantReply(t, post(`{"rules": "def moves(n): return moves(n)", "position": "0"}`),
		http.StatusUnprocessableEntity, limit)

	// Each of these goes to the test's own server: only a header names another site.
	request := post(nim)
	request.Header.Set("Origin", s.url)
	wantReply(t, request, http.StatusOK, `{"outcome": "win"}`)
	request = post(nim)
	request.Header.Set("Origin", "http://other.invalid")
	wantReply(t, request, http.StatusForbidden, badInput)
	request = post(nim)
	request.Host = "other.invalid"
	wantReply(t, request, http.StatusForbidden, badInput)
}

func TestInterruptExitsWith130(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt to a process")
	}
	s := serve(t)
	if err := s.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if code := exitCode(s.cmd.Wait()); code != 130 {
		t.Errorf("the exit code is %d", code)
	}
}
