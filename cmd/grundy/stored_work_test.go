package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// testdata/stored has a work folder of each format, which this command made there, less its run-1:
//
//	grundy solve tiles.py --work work-1 --tasks 1
//
// Never write one again once its format has been released: its worth is that it is old.
func TestAStoredWorkFolderIsUsedAsItIs(t *testing.T) {
	t.Parallel()
	const rules = "testdata/stored/tiles.py"
	stored := os.DirFS("testdata/stored/work-1")
	work := t.TempDir()
	must(t, os.CopyFS(work, stored))
	pieces, err := fs.Glob(stored, "grundy-work/pieces-*/*")
	must(t, err)
	if len(pieces) == 0 {
		t.Fatal("the folder has no pieces")
	}
	before := map[string]os.FileInfo{}
	for _, name := range pieces {
		before[name], err = os.Stat(filepath.Join(work, name))
		must(t, err)
	}

	spread, plain := filepath.Join(work, "spread.grundy"), filepath.Join(work, "plain.grundy")
	runToEnd(t, []string{"build", rules, "-o", spread, "--work", work})
	runToEnd(t, []string{"build", rules, "-o", plain})
	if !bytes.Equal(bytesOnDisk(t, spread), bytesOnDisk(t, plain)) {
		t.Error("the table differs from that of a plain build")
	}
	for _, name := range pieces {
		if after, err := os.Stat(filepath.Join(work, name)); err != nil || !os.SameFile(before[name], after) {
			t.Errorf("%s was made again: %v", name, err)
		}
	}
}
