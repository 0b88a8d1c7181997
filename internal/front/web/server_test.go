package web

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

func serve(t *testing.T, game string, timeout time.Duration) *Server {
	s, err := New(t.Context(), Config{Game: game, Host: "127.0.0.1", Timeout: timeout, Memory: 256 << 20})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func post(s *Server, url, origin, body string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodPost, url, strings.NewReader(body)), httptest.NewRecorder()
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
		if w := post(s, c.url, c.origin, c.body); w.Code != c.status || !strings.Contains(w.Body.String(), c.want) || w.Header().Get("Content-Security-Policy") == "" {
			t.Errorf("%.80s from %q gives %d %.200s", c.body, c.origin, w.Code, w.Body)
		}
	}
}

func TestEveryRequestOfACrowdIsAnswered(t *testing.T) {
	s := serve(t, "", time.Second)
	var crowd sync.WaitGroup
	for i := range 50 {
		crowd.Go(func() {
			rules := map[int]string{0: `def moves(n):\n while True: pass`, 10: `def moves(n): return [n + 1]`, 20: `def moves(n): return list(range(10**7)) * 9`}[i%30]
			if rules == "" {
				rules = `def moves(n): return range(n)`
			}
			w := post(s, "http://localhost/api/solve", "", `{"position": "5", "rules": "`+rules+`"}`)
			var answer struct{ Outcome, Kind, Fix string }
			if err := json.Unmarshal(w.Body.Bytes(), &answer); err != nil || (answer.Outcome != "win" || i%10 == 0) && (answer.Kind != "limit" || answer.Fix == "") {
				t.Errorf("request %d gives %d %s", i, w.Code, w.Body)
			}
		})
	}
	crowd.Wait()
}
