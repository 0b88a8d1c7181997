// Package contest speaks to a contest solution as a judge does: it writes the
// input from a template, runs the program, and reads the words that it prints.
package contest

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Program is a command. No shell runs it, and it gets positions on its standard input alone.
type Program struct {
	Command []string
	Limit   time.Duration // for one run
}

// NewProgram splits a command at the spaces that are outside quotes.
func NewProgram(command string, limit time.Duration) (Program, error) {
	p := Program{Limit: limit}
	for _, word := range regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`).FindAllString(command, -1) {
		if strings.Trim(word, "<>|&;") == "" {
			return p, diag.Inputf("--program has %s in it, but no shell runs it", word).Fixf("build the program first, and give only the command that runs it")
		}
		p.Command = append(p.Command, regexp.MustCompile(`"([^"]*)"|'([^']*)'`).ReplaceAllString(word, "$1$2"))
	}
	if p.Command == nil {
		return p, diag.Inputf("--program is empty").Fixf("give a command, as in: --program ./solution")
	}
	return p, nil
}

// capped keeps the start of a stream, and calls full once there is more.
type capped struct {
	text []byte
	most int
	full func()
}

func (c *capped) Write(p []byte) (int, error) {
	c.text = append(c.text, p[:min(len(p), c.most-len(c.text))]...)
	if len(c.text) == c.most && c.full != nil {
		c.full()
	}
	return len(p), nil
}

var errFlood = errors.New("printed far more than its answers")

// Run gives the program's answers to so many positions, or else says what it did wrong.
// The error is for a program that cannot be started.
func (p Program) Run(whole context.Context, input string, count int) (answers []string, fault string, err error) {
	flooded, stop := context.WithCancelCause(whole)
	defer stop(nil)
	ctx, cancel := context.WithTimeout(flooded, p.Limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.Command[0], p.Command[1:]...)
	out, complaint := &capped{most: 1<<20 + 256*count, full: func() { stop(errFlood) }}, &capped{most: 1 << 16}
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = strings.NewReader(input), out, complaint, 200*time.Millisecond
	end, err := start(cmd)
	if err == nil {
		defer end()
	} else if ctx.Err() == nil {
		return nil, "", diag.Inputf("%s cannot be run: %v", p.Command[0], errors.Unwrap(err)).Fixf("give the path of a compiled program, as in --program ./solution, or name the interpreter, as in --program 'python3 solution.py'")
	}
	switch err := cmd.Wait(); {
	case whole.Err() != nil:
		return nil, "", whole.Err()
	case flooded.Err() != nil:
		return nil, errFlood.Error(), nil
	case ctx.Err() != nil:
		return nil, fmt.Sprintf("was still running after %v; --time-limit allows more", p.Limit), nil
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		lines := strings.Split(strings.TrimSpace(string(complaint.text)), "\n")
		return nil, strings.TrimSuffix(fmt.Sprintf("crashed (%v): %s", err, diag.Clip(lines[len(lines)-1], 200)), ": "), nil
	}
	answers = split(strings.ToValidUTF8(string(out.text), "?"), count)
	if len(answers) != count {
		return nil, fmt.Sprintf("printed %s for %s: %q; --input and --counted shape its input", diag.Count(int64(len(answers)), "line"), diag.Count(int64(count), "position"), diag.Clip(strings.Join(answers, "\n"), 100)), nil
	}
	return answers, "", nil
}

var caseNumber = regexp.MustCompile(`^(?i:case|game|test) *#?\d+ *: *`)

// split gives the lines that are not empty, or their words if just so many make up the count.
func split(output string, count int) (lines []string) {
	for line := range strings.Lines(output) {
		line = caseNumber.ReplaceAllString(strings.TrimSpace(line), "")
		if line != "" {
			lines = append(lines, line)
		}
	}
	if words := strings.Fields(output); len(lines) != count && len(words) == count {
		return words
	}
	return lines
}
