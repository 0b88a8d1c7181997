//go:build linux

package main

// These test work that is spread over local processes. testdata/work.txtar has what a transcript can show.

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/cluster/slurmtest"
)

func spreadBuild(work, table string) []string {
	return slices.Concat([]string{"build", "--json", "-o", table, "--work", work}, smallBoard)
}

// filesWithin gives the paths of those in a folder and below it.
func filesWithin(t *testing.T, folder string) (paths []string) {
	must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func TestDamagedAndMissingPiecesAreMadeAgain(t *testing.T) {
	t.Parallel()
	work, table := filepath.Join(t.TempDir(), awkwardName), filepath.Join(t.TempDir(), "table")
	runToEnd(t, spreadBuild(work, table), "--tasks", "2")
	expectPlainTable(t, table, smallBoard)

	isSpared := func(path string) bool { return !strings.Contains(path, "/pieces-") || filepath.Base(path) == "plan" }
	pieces := slices.DeleteFunc(filesWithin(t, work), isSpared)
	harms := []func(path string, content []byte) error{
		func(path string, _ []byte) error { return os.Remove(path) },
		func(path string, content []byte) error { return os.WriteFile(path, content[:len(content)/2], 0o666) },
		func(path string, content []byte) error {
			content[len(content)/2]++
			return os.WriteFile(path, content, 0o666)
		},
		func(string, []byte) error { return nil },
		func(string, []byte) error { return nil },
	}
	if len(pieces) < len(harms) {
		t.Fatalf("the pieces are %v", pieces)
	}
	for i, path := range pieces {
		must(t, harms[i%len(harms)](path, bytesOnDisk(t, path)))
	}
	must(t, os.Remove(table))
	output := runToEnd(t, spreadBuild(work, table), "--tasks", "3")
	if !strings.Contains(string(output), `"resumed": true`) {
		t.Errorf("the build began again: %s", output)
	}
	expectPlainTable(t, table, smallBoard)
}

// A table of more than 2^21 positions has a run for each layer, and the tasks pack those.
func TestTasksPackALargeTable(t *testing.T) {
	t.Parallel()
	work, table := t.TempDir(), filepath.Join(t.TempDir(), "table")
	game := []string{"connect-four", "5", "4"}
	const layers = 21
	build := slices.Concat([]string{"build", "-o", table, "--work", work, "--tasks", "2", "--memory", "256MiB"}, game)
	runToEnd(t, build)
	expectPlainTable(t, table, game)
	want := bytesOnDisk(t, table)
	pieces, _ := filepath.Glob(filepath.Join(work, "grundy-work", "pieces-*", "*"))
	isRun := func(path string) bool { return strings.HasPrefix(filepath.Base(path), "table-") }
	runs := slices.DeleteFunc(slices.Clone(pieces), func(path string) bool { return !isRun(path) })
	if len(runs) != layers {
		t.Fatalf("the tasks packed %v", runs)
	}
	expectSameAgain := func(harm string) {
		runToEnd(t, build)
		if !bytes.Equal(bytesOnDisk(t, table), want) {
			t.Errorf("with %s, the table differs", harm)
		}
	}

	folder := filepath.Dir(pieces[0])
	must(t, os.Remove(filepath.Join(folder, "table-3")))
	must(t, os.WriteFile(filepath.Join(folder, "table-5"), bytesOnDisk(t, filepath.Join(folder, "table-6")), 0o666))
	expectSameAgain("a run missing and another damaged")

	must(t, os.RemoveAll(filepath.Join(work, "grundy-work", "results"))) // so the runs are packed again
	isSpared := func(path string) bool { return isRun(path) || filepath.Base(path) == "plan" }
	ofLayers := slices.DeleteFunc(pieces, isSpared)
	must(t, os.Truncate(ofLayers[len(ofLayers)/2], 0))
	expectSameAgain("a piece of the layers cut short")
}

// A limit on the size of a file stands in for a full disk.
func TestAFullWorkFolderIsAnErrorAndTheBuildThenGoesOn(t *testing.T) {
	t.Parallel()
	work, table := t.TempDir(), filepath.Join(t.TempDir(), "table")
	build := append(spreadBuild(work, table), "--tasks", "1")
	limited := exec.Command("sh", append([]string{"-c", `ulimit -f 16; exec grundy "$@"`, "sh"}, build...)...)
	output, _ := limited.CombinedOutput()
	if limited.ProcessState.ExitCode() != exitLimit || !strings.Contains(string(output), work+" is full") {
		t.Fatalf("got %v and %s", limited.ProcessState, output)
	}
	runToEnd(t, build)
	expectPlainTable(t, table, smallBoard)
}

func TestAFolderIsInUseUntilItsDriverIsKilled(t *testing.T) {
	t.Parallel()
	work := t.TempDir()
	newSurvey := func() *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "grundy", append(slices.Clone(endlessSurvey), "--work", work)...)
		cmd.Stdin = strings.NewReader(endlessGame)
		return cmd
	}
	first := newSurvey()
	must(t, first.Start())
	awaitTaken(t, work, "1-0")
	if output, err := newSurvey().CombinedOutput(); err == nil || !strings.Contains(string(output), work+" is in use") {
		t.Errorf("got %v and %s", err, output)
	}

	must(t, first.Process.Kill())
	first.Wait()
	must(t, slurmtest.Await("the task to stop by itself", func() bool { return len(slurmtest.Tasks(work)) == 0 }))
	second := newSurvey()
	must(t, second.Start())
	must(t, slurmtest.Await("a new task", func() bool { return len(slurmtest.Tasks(work)) == 1 }))
	must(t, second.Process.Signal(os.Interrupt))
	second.Wait()
	must(t, slurmtest.Await("the task to be ended", func() bool { return len(slurmtest.Tasks(work)) == 0 }))
}
