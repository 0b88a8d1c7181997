package web

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/api"
)

func serve(t *testing.T, game string, timeout time.Duration) *Server {
	s, err := New(t.Context(), Config{Game: game, Host: "127.0.0.1", Timeout: timeout, Memory: 256 << 20})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func post(s *Server, url, origin, body string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodPost, url, strings.NewReader(body))
	w := httptest.NewRecorder()
	r.Header.Set("Origin", origin)
	s.ServeHTTP(w, r)
	return w
}

func TestGuards(t *testing.T) {
	const solve, nim = "http://127.0.0.1:1939/api/solve", `{"game": "nim", "position": "3 4 5"}`
	s := serve(t, "", 10*time.Second)
	for _, c := range []struct {
		url, origin, body string
		status            int
		want              string
	}{
		{solve, "", nim, 200, `"grundy": 2`},
		{solve, "http://127.0.0.1:1939", nim, 200, `"grundy": 2`},
		{solve, "http://other.example", nim, 403, "another site"},
		{solve, "null", nim, 403, "another site"},
		{"http://other.example:1939/api/solve", "", nim, 403, "another site"},
		{solve, "", `{"game": "../../../examples/marbles.py", "position": "3"}`, 400, "no built-in game"},
		{solve, "", `{"program": "ls"}`, 400, "unknown field"},
		{solve, "", `{"rules": "` + strings.Repeat("#", mostBytes) + `"}`, 413, "2 MiB"},
		{solve, "", `{"rules": "def moves(n): return [0] * 10**12", "position": "3"}`, 422, "memory"},
		{"http://localhost/api/table", "", `{"game": "nim", "ranges": "0..999 0..999"}`, 400, "at most 40,000"},
	} {
		w := post(s, c.url, c.origin, c.body)
		hasPolicy := w.Header().Get("Content-Security-Policy") != ""
		if w.Code != c.status || !strings.Contains(w.Body.String(), c.want) || !hasPolicy {
			t.Errorf("%.80s from %q gives %d %.200s", c.body, c.origin, w.Code, w.Body)
		}
	}
}

func TestEveryRequestOfACrowdIsAnswered(t *testing.T) {
	const requests, hopelessEvery = 50, 10
	const easy = `def moves(n): return range(n)`
	hopeless := []string{
		`def moves(n):\n while True: pass`,
		`def moves(n): return [n + 1]`,
		`def moves(n): return list(range(10**7)) * 9`,
	}
	s := serve(t, "", time.Second)
	var crowd sync.WaitGroup
	for i := range requests {
		rules := easy
		if i%hopelessEvery == 0 {
			rules = hopeless[i/hopelessEvery%len(hopeless)]
		}
		crowd.Go(func() {
			w := post(s, "http://localhost/api/solve", "", `{"position": "5", "rules": "`+rules+`"}`)
			var answer struct{ Outcome, Kind, Fix string }
			err := json.Unmarshal(w.Body.Bytes(), &answer)
			solved := rules == easy && answer.Outcome == "win"
			limited := answer.Kind == "limit" && answer.Fix != "" // an easy one may be crowded out
			if err != nil || !solved && !limited {
				t.Errorf("request %d gives %d %s", i, w.Code, w.Body)
			}
		})
	}
	crowd.Wait()
}

// postTo sends a request for the built-in game nim to a route that stands in for a real one.
func postTo(s *Server, route route) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodPost, "http://localhost/", strings.NewReader(`{"game": "nim"}`))
	w := httptest.NewRecorder()
	s.post(w, r, s.withGame(route))
	return w
}

func TestWorkThatCannotStopIsNotWaitedFor(t *testing.T) {
	s := serve(t, "", time.Second)
	release := make(chan struct{})
	defer close(release)
	w := postTo(s, func(*Server, context.Context, *api.Game, request) (any, error) {
		select {
		case <-release:
		case <-time.After(time.Minute):
		}
		return "late", nil
	})
	if w.Code != http.StatusUnprocessableEntity || !strings.Contains(w.Body.String(), `"option": "timeout"`) {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
}

func TestAPanicEndsOnlyItsRequest(t *testing.T) {
	log.SetOutput(io.Discard)
	defer log.SetOutput(os.Stderr)
	w := postTo(serve(t, "", time.Minute), func(*Server, context.Context, *api.Game, request) (any, error) {
		panic("a bug")
	})
	if w.Code != http.StatusInternalServerError {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
}

func TestRepliesSpeakOfThePagesControls(t *testing.T) {
	flag := regexp.MustCompile(`--[a-z]`)
	s := serve(t, "", time.Minute)
	for _, c := range []struct{ route, body, want string }{
		{"table", `{"game": "nim", "ranges": "1..3", "of": "score"}`, `"fix": "drop “Value”", "option": "of"`},
		{"check", `{"game": "nim", "ranges": "1..3"}`, `“Test a guess” is empty`},
		{"solve", `{"game": "nim", "position": "3+4"}`, `"doubts": ["`},
		{"solve", `{"game": "wythoff", "position": "1 2 3"}`, `"fix": "type it as in: 20 13"`},
		{"solve", `{"rules": "def moves(a, b): return []", "position": "1"}`, `"fix": "give a b"`},
		{"solve", `{"rules": "def moves(n): return []", "position": "1..3"}`, `or use the “Table” tab`},
		{"graph", `{"game": "toads-and-frogs", "position": "T.F"}`, `"option": "turn"`},
		{"graph", `{"game": "nim", "position": "10**18 5"}`, `too many moves to draw`},
		{"program", `{"game": "bash", "words": "Alice"}`, `“Words” cannot be read`},
		{"quotient", `{"game": "kayles", "max": -1}`, `“Largest heap” cannot be negative`},
		{"value", `{"expression": "nin(3)"}`, `did you mean nim?`},
		{"solve", `{"rules": "def moves(n): return [0] * 10**12", "position": "3"}`, `more time or memory`},
	} {
		got := post(s, "http://localhost/api/"+c.route, "", c.body).Body.String()
		if !strings.Contains(got, c.want) || flag.MatchString(got) {
			t.Errorf("%s gives %s", c.body, got)
		}
	}
}

func TestEveryNamedControlIsOnThePage(t *testing.T) {
	index, err := page.ReadFile("page/index.html")
	if err != nil {
		t.Fatal(err)
	}
	for option, name := range controlNames {
		if !strings.Contains(string(index), strings.Trim(name, "“”")) {
			t.Errorf("the page has no label %s for %v", name, option)
		}
	}
}
