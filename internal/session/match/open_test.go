package match

import (
	"context"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

var ctx = context.Background()

// open takes a game's name, and then settings and --misere.
func open(t *testing.T, spec string, search bool) *session.Session {
	t.Helper()
	words, options := strings.Fields(spec), session.Options{Search: search}
	for _, word := range words[1:] {
		if word == "--misere" {
			options.Misere = true
		} else {
			options.Set = append(options.Set, word)
		}
	}
	s, err := session.Open(ctx, words[0], options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func position(t *testing.T, s *session.Session, text string) session.Position {
	t.Helper()
	p, err := s.Position(ctx, input.Fields(text), false)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func solved(t *testing.T, s *session.Session, p session.Position) *session.Answer {
	t.Helper()
	a, err := s.Solve(ctx, p, session.Query{Best: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	return a
}
