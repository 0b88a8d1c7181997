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

func TestASampleIsVariedWhereStartRefusesMostDraws(t *testing.T) {
	const count = 12
	st := open(t, "def start(a, b):\n    assert a % 9 == 0\n    return b % 2\ndef moves(n): return range(n)",
		ranges("1..1000000 1..1000000"))
	tests, err := st.Sample(t.Context(), contest.Format{}, count, 1)
	if err != nil {
		t.Fatal(err)
	}
	firsts := map[int64]bool{}
	for _, test := range tests {
		firsts[test.Point[0].Int()] = true
	}
	if len(firsts) < count*2/3 {
		t.Errorf("%d tests have only %d values of a", len(tests), len(firsts))
	}
}
