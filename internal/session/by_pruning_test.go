package session

import (
	"fmt"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

func TestQuickAgreesWithTheFullSolve(t *testing.T) {
	for spec, start := range smallGames {
		t.Run(spec, func(t *testing.T) {
			full := open(t, spec, searchOnly)
			quick := open(t, spec, searchOnly)
			pruned := 0
			for _, p := range reachable(t, full, position(t, full, start)) {
				got, err := quick.Solve(t.Context(), p, Query{Quick: true})
				if err != nil {
					t.Fatalf("at %s: %v", full.Rules.Text(p.State), err)
				}
				checkQuickAnswer(t, full, p, got)
				if got.Method == pruningMethod {
					pruned++
				}
			}
			if pruned == 0 && spec != "kayles --misere" { // only a full solve can take a sum in misère play
				t.Error("every position was left to the full solve")
			}
		})
	}
}

// checkQuickAnswer holds a quick answer, and the move that it gives, against the full solve.
func checkQuickAnswer(t *testing.T, full *Session, p Position, got *Answer) {
	t.Helper()
	verdict := func(v game.Value) string { return fmt.Sprint(v.Outcome, v.Score) } // all that a quick solve finds
	want := solved(t, full, p)
	if got.Over() != want.Over() || verdict(got.Value) != verdict(want.Value) {
		t.Fatalf("at %s: got %v, want %v", full.Rules.Text(p.State), got, want.Value)
	}
	if got.Over() {
		return
	}
	move := got.Choices[0]
	next := solved(t, full, Position{State: got.To(move)})
	if worth := game.Worth(next.Value, move.Points, move.Again); verdict(worth) != verdict(want.Value) {
		t.Fatalf("at %s: the move is worth %v, not %v", full.Rules.Text(p.State), worth, want.Value)
	}
}

func TestQuickGivesWayToAQuickerFullSolve(t *testing.T) {
	s := open(t, "grundys-game", searchOnly)
	a, err := s.Solve(t.Context(), position(t, s, "1222"), Query{Quick: true})
	if err != nil {
		t.Fatal(err)
	}
	if a.Outcome != game.Loss || a.Method != sumsMethod {
		t.Errorf("got %v by %s", a.Value, a.Method)
	}
}
