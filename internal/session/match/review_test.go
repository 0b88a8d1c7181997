package match

import (
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

func TestReviewFindsWhereTheGameTurned(t *testing.T) {
	m := matchAt(t, open(t, "subtraction"), "9")
	for _, typed := range []string{"take 3", "take 5"} {
		move, err := read(t, m, typed)
		if err != nil {
			t.Fatal(err)
		}
		m.Play(move)
	}
	review := m.Review(t.Context())
	if review.Fault != nil || len(review.Slips) != 1 {
		t.Fatalf("got %+v; want one slip", review)
	}
	slip := review.Slips[0]
	if slip.Number != 1 || slip.Left.Outcome != game.Loss || slip.Better.Label != "take 2" {
		t.Errorf("got %+v; want the first move, in place of take 2", slip)
	}
}
