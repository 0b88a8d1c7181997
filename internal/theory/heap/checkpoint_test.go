package heap

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// saved writes a checkpoint, and gives its path and its content.
func saved(t *testing.T, s *Sequence) (path string, content []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "checkpoint")
	if err := s.Save(path); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, content
}

func TestAResumedRunGivesTheSameValues(t *testing.T) {
	g := parse(t, "0.6")
	path, _ := saved(t, extended(t, g, 30_001))
	s := New(g, nil, game.Limits{})
	if err := s.Restore(path); err != nil || len(s.Values) != 30_001 {
		t.Fatalf("%d values were restored: %v", len(s.Values), err)
	}
	if err := s.Extend(context.Background(), 60_000); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(s.Values, extended(t, g, 60_000).Values) {
		t.Error("a resumed run differs")
	}
}

func TestBadCheckpointsAreRefused(t *testing.T) {
	const versionAt = len(checkpointMagic)
	path, whole := saved(t, extended(t, parse(t, "0.6"), 30_001))
	changed := func(at int) []byte {
		content := slices.Clone(whole)
		content[at] ^= 2
		return content
	}
	for want, content := range map[string][]byte{
		"not a checkpoint":    nil,
		"wrong length":        whole[:len(whole)-1],
		"checksum":            changed(5000),
		"format 3":            changed(versionAt),
		"of 0.6, not of 0.06": whole,
	} {
		if err := os.WriteFile(path, content, 0o666); err != nil {
			t.Fatal(err)
		}
		err := New(parse(t, ".060"), nil, game.Limits{}).Restore(path)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFormat1IsReadAndWritten(t *testing.T) {
	const path = "testdata/kayles.v1.checkpoint"
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	kayles := New(parse(t, "0.77"), nil, game.Limits{})
	if err := kayles.Restore(path); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(kayles.Values, byDefinition(kayles.Game, len(kayles.Values))) {
		t.Errorf("it gives %v", kayles.Values)
	}
	if _, got := saved(t, kayles); !bytes.Equal(got, want) {
		t.Errorf("it is written again as %x", got)
	}
}
