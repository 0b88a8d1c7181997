package games

import (
	"bytes"
	"slices"
	"testing"
)

func TestEveryGameSaysHowToTypeAPosition(t *testing.T) {
	if !slices.Contains(Names(), "connect-four") {
		t.Fatalf("the games are %q", Names())
	}
	for _, name := range Names() {
		for _, start := range []string{"\nPosition:", "\nExample:"} {
			if !bytes.Contains(Source(name), []byte(start)) {
				t.Errorf("%s has no line that starts %q", name, start)
			}
		}
	}
}

func TestAnUnknownGameHasNoSource(t *testing.T) {
	if source := Source("no-such-game"); source != nil {
		t.Errorf("got %q", source)
	}
}
