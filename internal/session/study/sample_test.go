package study

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session/contest"
)

func TestASampleNamesTheMeasureThatADrawLacks(t *testing.T) {
	st := open(t, "def moves(n): return [n]", ranges("1..3"))
	_, err := st.Sample(t.Context(), contest.Format{Of: game.RemotenessMeasure}, 2, 1)
	if err == nil || !strings.Contains(err.Error(), "has no remoteness") {
		t.Errorf("got %v", err)
	}
}
