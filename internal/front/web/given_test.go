package web

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

type givenGame struct{ Name, ID, Source, Fault string }

func askGiven(t *testing.T, s *Server) givenGame {
	t.Helper()
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "http://localhost/api/given", nil))
	var given givenGame
	if err := json.Unmarshal(w.Body.Bytes(), &given); err != nil {
		t.Fatal(err)
	}
	return given
}

func TestGivenFollowsTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rules.txt") // only its text shows that it is a rule file
	saveFile(t, path, typedRules)
	s := serve(t, path, time.Minute)
	for _, c := range []struct{ text, source, fault string }{
		{strings.ReplaceAll(typedRules, "\n", "\r\n"), typedRules, ""},
		{"de moves(n)", "de moves(n)", ""},
		{"", "", "rules.txt is empty"},
		{typedRules + strings.Repeat("#", syntax.MaxSize), "", "rules.txt is too large for a rule file"},
	} {
		saveFile(t, path, c.text)
		if got := askGiven(t, s); got.Name != "rules.txt" || got.Source != c.source || got.Fault != c.fault {
			t.Errorf("%.40q gives %.80q", c.text, got)
		}
	}
}

func TestGivenGamesWithoutSource(t *testing.T) {
	graph := filepath.Join(t.TempDir(), "graph.edges")
	saveFile(t, graph, "a b\nb c\n")
	graphServer := serve(t, graph, time.Minute)
	for _, s := range []*Server{graphServer, serve(t, "nim", time.Minute), serve(t, "0.77", time.Minute)} {
		if got := askGiven(t, s); got.Name == "" || got.ID == "" || got.Source != "" || got.Fault != "" {
			t.Errorf("%s gives %q", s.Game, got)
		}
	}
	if err := os.Remove(graph); err != nil {
		t.Fatal(err)
	}
	if got := askGiven(t, graphServer); !strings.Contains(got.Fault, "graph.edges is gone") {
		t.Errorf("a deleted graph gives %q", got)
	}
}
