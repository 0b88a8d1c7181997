package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func TestKilledPeriodResumes(t *testing.T) {
	t.Parallel()
	args := []string{"period", "0.007", "--max", "110000", "--format", "bfile", "--threads", "1"}
	want, err := exec.Command("grundy", args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	checkpoint, kills := filepath.Join(t.TempDir(), "saved"), 0
	// The time allowed grows, so that any machine is killed at first and finishes at last.
	for allowed := 20 * time.Millisecond; ; allowed += allowed / 2 {
		var got bytes.Buffer
		cmd := exec.Command("grundy", append(args, "--checkpoint", checkpoint)...)
		cmd.Stdout = &got
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		killer := time.AfterFunc(allowed/2+rand.N(allowed), func() { cmd.Process.Kill() })
		err := cmd.Wait()
		if killed := !killer.Stop(); killed && err != nil {
			kills++
			continue
		}
		if _, missing := os.Stat(checkpoint); err != nil || missing != nil || kills == 0 || !bytes.Equal(got.Bytes(), want) {
			t.Fatalf("after %d kills the sequence differs: %v, %v", kills, err, missing)
		}
		return
	}
}
