package rules

import (
	"os"
	"strings"
	"testing"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTiersAgreeOnCalls(t *testing.T) {
	testSnippetFile(t, "testdata/calls.txt", readText(t, "testdata/calls_globals.py"))
}

func TestTiersAgreeOnInstances(t *testing.T) {
	testSnippetFile(t, "testdata/instances.txt", readText(t, "testdata/instances_globals.py"))
}

// Each paragraph of the file is a game whose positions hold instances, or whose rules make them.
func TestInstancesInPositions(t *testing.T) {
	globals := readText(t, "testdata/instances_globals.py")
	for source := range strings.SplitSeq(readText(t, "testdata/instance_games.txt"), "\n\n") {
		if err := playBothTiers("from grundy import *\n" + source + globals); err != nil {
			t.Errorf("%s\n%v", source, err)
		}
	}
}
