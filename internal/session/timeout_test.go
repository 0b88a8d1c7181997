package session_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/session"
)

// The server and the library cannot end the process, so each of these must stop by its context alone.
// Left alone, each would take minutes at least.
func TestContextStopsLongArithmetic(t *testing.T) {
	const slowMoves = `
def moves(n):
    t = n
    for i in range(10**7): t = (t * 31 + i) % 1009
    return [n - 1 - t // 2000] if n else []`
	for _, c := range []struct{ game, words string }{
		{"wythoff", "1<<10**8 5"},
		{"fibonacci-nim", "1<<10**7"},
		{"multiplication", "1<<10**7"},
		{"bash", "(1<<10**9)-1 (1<<5*10**8)-3"},
		{"nim", "3**10**9"},
		{"def moves(n): return [n * n + 2]", "1"},
		{"def moves(n): return [pow(3, 1 << 10**8, (1 << 2000) - 1)]", "1"},
		{"def moves(n): return [((1 << 10**9) - 1) // ((1 << 5 * 10**8) - 3)]", "1"},
		{slowMoves, "10**6"},
	} {
		t.Run(c.game, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			done := make(chan error, 1)
			go func() { done <- solveTyped(ctx, c.game, strings.Fields(c.words)) }()
			select {
			case err := <-done:
				if !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("got %v", err)
				}
			case <-time.After(20 * time.Second):
				t.Error("the work goes on")
			}
		})
	}
}

// solveTyped solves a position as it is typed. The game is the name of a built-in one, or else the text of rules.
func solveTyped(ctx context.Context, game string, words []string) error {
	s, err := session.OpenBuiltIn(ctx, game, session.Options{})
	if s == nil && err == nil { // no built-in game has that name
		s, err = session.OpenSource(ctx, "game.py", []byte(game), session.Options{})
	}
	if err != nil {
		return err
	}
	defer s.Close()
	p, err := s.Position(ctx, words, false)
	if err != nil {
		return err
	}
	_, err = s.Solve(ctx, p, session.Query{Best: 1})
	return err
}
