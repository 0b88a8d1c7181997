package main

import (
	"bytes"
	"context"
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

func TestKilledBuildResumes(t *testing.T) {
	t.Parallel()
	for _, game := range [][]string{{"connect-four", "4", "5"}, {"wythoff", "500", "500"}} {
		dir := t.TempDir()
		path, kills := filepath.Join(dir, "table"), 0
		args := append([]string{"build", "-o", path, "--checkpoint-every", "10ms", "--threads", "1"}, game...)
		want, _ := exec.Command("grundy", args...).Output()
		earlier, _ := os.ReadFile(path)
		for allowed := 50 * time.Millisecond; ; allowed += allowed / 2 {
			ctx, cancel := context.WithTimeout(t.Context(), allowed)
			got, err := exec.CommandContext(ctx, "grundy", args...).Output()
			killed := ctx.Err() != nil && err != nil
			cancel()
			if now, _ := os.ReadFile(path); len(earlier) == 0 || !bytes.Equal(now, earlier) {
				t.Fatalf("%v: after %d kills the table differs", game, kills)
			} else if kills++; killed {
				continue
			} else if files, _ := os.ReadDir(dir); err != nil || kills == 1 || !bytes.Equal(got, want) || len(files) != 1 {
				t.Fatalf("%v: after %d kills: %s, %v, %v", game, kills, got, err, files)
			}
			break
		}
	}
}
