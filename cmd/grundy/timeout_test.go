//go:build linux

package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

const timeIsUp = "the time limit was reached"

func TestTimeoutEndsTheWritingOfAHugeNumber(t *testing.T) {
	newTrial(t, "", "solve nim 1<<10**9 --timeout 1s").expect(t, exitLimit, timeIsUp)
}

func TestTimeoutEndsAWaitForInput(t *testing.T) {
	for _, c := range []struct{ args, input, answered string }{
		{"solve nim --batch", "1 2\n", "win"},
		{"period --batch", "0.77\n", "period"},
		{"play nim 3 4", "", "to move"},
	} {
		r := newTrial(t, "", c.args+" --timeout 2s")
		read, write := openPipe(t)
		write.WriteString(c.input)
		r.Stdin = read
		r.expect(t, exitLimit, timeIsUp)
		if !strings.Contains(r.stdout.String(), c.answered) {
			t.Errorf("%s lost its output: %q", c.args, &r.stdout)
		}
	}
}

func TestTimeoutEndsAWaitForAFile(t *testing.T) {
	for _, args := range []string{"solve fifo 1", "verify game.py fifo", "graph nim 1 2 -o fifo"} {
		r := newTrial(t, "def moves(n): return []", args+" --timeout 100ms")
		must(t, syscall.Mkfifo(r.path("fifo"), 0o600))
		r.expect(t, exitLimit, timeIsUp)
	}
}

func TestTimeoutEndsBlockedOutput(t *testing.T) {
	r := newTrial(t, "", "table subtraction 0..100000 --format csv --timeout 1s")
	_, r.Stdout = openPipe(t) // which nobody reads
	r.expect(t, exitLimit, timeIsUp)
}

func TestTimeoutKeepsTheAnswersBeforeAStuckOne(t *testing.T) {
	r := newTrial(t, "", "solve nim --batch --timeout 1s")
	r.Stdin = strings.NewReader("1 1\n2 2\n1<<10**9\n")
	r.expect(t, exitLimit, timeIsUp)
	if strings.Count(r.stdout.String(), "loses") != 2 {
		t.Errorf("got %.200q", &r.stdout)
	}
}

func TestTimeoutSavesTheResumeFile(t *testing.T) {
	const slow = "def moves(n):\n    for _ in range(10**5): pass\n    return [%s] if n else []\n"
	for _, moves := range []string{"n - 1", "n, n - 1"} { // without a cycle, and with one
		rules := fmt.Sprintf(slow, moves)
		r := newTrial(t, rules, "build game.py 1000000 -o table --no-native --checkpoint-every 1h --timeout 2s")
		r.expect(t, exitLimit, timeIsUp)
		_, err := os.Stat(r.path("table.resume"))
		must(t, err)
	}
}
