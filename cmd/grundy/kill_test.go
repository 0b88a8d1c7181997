package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// killWhen runs grundy and kills it as soon as a condition holds. The run must not end before that.
func killWhen(t *testing.T, args []string, ready func() bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "grundy", args...)
	must(t, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	hang := time.After(2 * time.Minute)
	for !ready() {
		select {
		case err := <-ended:
			t.Fatalf("%v ended before it could be killed: %v", args, err)
		case <-hang:
			t.Fatalf("%v saved nothing", args)
		case <-time.After(time.Millisecond):
		}
	}
	must(t, cmd.Process.Kill())
	if <-ended == nil {
		t.Fatalf("%v ended before it was killed", args)
	}
}

// runToEnd gives what grundy prints.
func runToEnd(t *testing.T, args []string, more ...string) []byte {
	t.Helper()
	output, err := exec.Command("grundy", slices.Concat(args, more)...).Output()
	if err != nil {
		t.Fatal(args, more, err)
	}
	return output
}

// sizeOnDisk gives 0 for a file that is not there.
func sizeOnDisk(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// A run is killed twice, each time once its checkpoint has grown. A last run must then give what a fresh one does.
func TestKilledPeriodResumes(t *testing.T) {
	t.Parallel()
	const (
		bytesPerHeap = 2
		headerBytes  = 100        // more than a checkpoint of no heaps has
		outOfReach   = "16000000" // heaps, which would take hours
	)
	args := []string{"period", "0.007", "--format", "bfile", "--threads", "1"}
	checkpoint := filepath.Join(t.TempDir(), "saved")
	var saved int64
	for range 2 {
		killWhen(t, slices.Concat(args, []string{"--checkpoint", checkpoint, "--max", outOfReach}), func() bool {
			size := sizeOnDisk(checkpoint)
			if size > 0 && size < saved {
				t.Fatalf("the run began again: the checkpoint went from %d bytes to %d", saved, size)
			}
			return size > max(saved, headerBytes)
		})
		saved = sizeOnDisk(checkpoint)
	}

	beyond := fmt.Sprint(saved/bytesPerHeap + 1000)
	got := runToEnd(t, args, "--max", beyond, "--checkpoint", checkpoint)
	if want := runToEnd(t, args, "--max", beyond); len(want) == 0 || !bytes.Equal(got, want) {
		t.Errorf("the resumed sequence to %s differs", beyond)
	}
}

func TestKilledBuildResumes(t *testing.T) {
	t.Parallel()
	// One game is solved in layers, and the other by search.
	for _, game := range [][]string{{"connect-four", "4", "5"}, {"wythoff", "500", "500"}} {
		dir := t.TempDir()
		path := filepath.Join(dir, "table")
		args := append([]string{"build", "-o", path, "--threads", "1", "--json"}, game...)
		runToEnd(t, args)
		want := bytesOnDisk(t, path)

		earlier := []byte("an earlier table")
		must(t, os.WriteFile(path, earlier, 0o600))
		killWhen(t, slices.Concat(args, []string{"--checkpoint-every", "10ms"}), func() bool {
			return sizeOnDisk(path+".resume") > 0
		})
		if !bytes.Equal(bytesOnDisk(t, path), earlier) {
			t.Fatalf("%v: the killed build changed the earlier file", game)
		}

		var built struct{ Resumed bool }
		if err := json.Unmarshal(runToEnd(t, args), &built); err != nil || !built.Resumed {
			t.Errorf("%v: the build did not resume: %v", game, err)
		}
		if !bytes.Equal(bytesOnDisk(t, path), want) {
			t.Errorf("%v: the resumed table differs", game)
		}
		if files, err := os.ReadDir(dir); err != nil || len(files) != 1 {
			t.Errorf("%v: the build left %v, %v", game, files, err)
		}
	}
}
