//go:build linux && !race

package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// expectPeakNear checks that the finished command never held more than a tenth above a limit.
func (r *trial) expectPeakNear(t *testing.T, limitKiB int64) {
	t.Helper()
	peakKiB := int64(r.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if peakKiB > limitKiB+limitKiB/10 {
		t.Errorf("the peak was %d KiB, with a limit of %d", peakKiB, limitKiB)
	}
}

// Each case runs out of memory in a different part of Grundy.
func TestMemoryIsKeptWithinATenth(t *testing.T) {
	const limitKiB = 80 << 10
	const wide = "def moves(n):\n    for i in range(60_000_000 * n):\n        yield 0"
	for name, c := range map[string]struct{ rules, args string }{
		"wide":           {wide, "solve game.py 1"},
		"wide evaluated": {wide, "solve game.py 1 --no-native"},
		"wide table":     {wide, "table game.py 0..1"},
		"deep":           {"def moves(n): return [n - 1] if n else []", "solve game.py 10**7 --search"},
		"cycles":         {"def moves(a, b): return [((a + 1) % 9999, b), (a, (b + 1) % 9999)]", "solve game.py 0 0"},
		"list":           {"def moves(n): return [i for i in range(10**8)][:0]", "solve game.py 1"},
		"dict":           {"d = {i: str(i) for i in range(10**8)}\ndef moves(n): return []", "solve game.py 1"},
		"string":         {"s = 'x'\nwhile True: s += s", "solve game.py 1"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newTrial(t, c.rules, fmt.Sprintf("%s --memory %dKiB --call-timeout 1m", c.args, limitKiB))
			r.expect(t, exitLimit, "memory limit of 80 MiB")
			r.expectPeakNear(t, limitKiB)
		})
	}
}

func TestLayersFitBesideTheSearchBeforeThem(t *testing.T) {
	const limitKiB = 64 << 10
	// With one thread, the search has always come equally far when layers take over.
	r := newTrial(t, "", fmt.Sprintf("solve connect-four 5 4 --threads 1 --memory %dKiB", limitKiB))
	r.Env = append(os.Environ(), "TMPDIR=") // so that the spill goes to a disk
	r.expect(t, exitOK, "")
	r.expectPeakNear(t, limitKiB)
}

func TestSpillToATmpfsCountsAsMemory(t *testing.T) {
	const folder = "/dev/shm"
	var system unix.Statfs_t
	if unix.Statfs(folder, &system) != nil || system.Type != unix.TMPFS_MAGIC {
		t.Skip(folder, "is not a tmpfs")
	}
	r := newTrial(t, "", "solve connect-four 5 5 --memory 52MiB --threads 1")
	r.Env = append(os.Environ(), "TMPDIR="+folder)
	r.expect(t, exitLimit, "its files are in memory too")
	if !strings.Contains(r.stderr.String(), "TMPDIR") {
		t.Errorf("no fix is given: %s", &r.stderr)
	}
}
