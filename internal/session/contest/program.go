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

const programOption = diag.Option("program")

var (
	commandWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	quotedText  = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// NewProgram splits a command at the spaces that are outside quotes.
func NewProgram(command string, limit time.Duration) (Program, error) {
	p := Program{Limit: limit}
	for _, word := range commandWord.FindAllString(command, -1) {
		if isShellOperator := strings.Trim(word, "<>|&;") == ""; isShellOperator {
			return p, diag.Inputf("%v has %s in it, but no shell runs it", programOption, word).
				Fixf("build the program first, and give only the command that runs it")
		}
		p.Command = append(p.Command, quotedText.ReplaceAllString(word, "$1$2"))
	}
	if p.Command == nil {
		return p, diag.Inputf("%v is empty", programOption).Fixf("give a command, as in: %v ./solution", programOption)
	}
	return p, nil
}

const (
	// A run may print spareOutput bytes, and outputPerAnswer more for each position.
	spareOutput     = 1 << 20
	outputPerAnswer = 256
	// keptErrorOutput is how many bytes of the standard error are kept.
	keptErrorOutput = 1 << 16
	// pipeDelay is how long a process that the program started may hold its output open after it has ended.
	pipeDelay = 200 * time.Millisecond

	// A message quotes so many characters of one line, and of a whole output.
	longestQuoted       = 200
	longestQuotedOutput = 100
)

// Run gives the program's answers to so many positions, or else says what it did wrong.
// The error is for a program that cannot be started, or for the end of the context.
func (p Program) Run(ctx context.Context, input string, count int) (answers []string, fault string, err error) {
	output, fault, err := p.execute(ctx, input, spareOutput+outputPerAnswer*count)
	if fault != "" || err != nil {
		return nil, fault, err
	}
	answers = splitAnswers(strings.ToValidUTF8(output, "?"), count)
	if len(answers) != count {
		fault = fmt.Sprintf("printed %s for %s: %q; %v and %v shape its input",
			diag.Count(int64(len(answers)), "line"), diag.Count(int64(count), "position"),
			diag.Clip(strings.Join(answers, "\n"), longestQuotedOutput), diag.Option("input"), diag.Option("counted"))
		return nil, fault, nil
	}
	return answers, "", nil
}

// execute runs the program to its end, and gives what it printed.
func (p Program) execute(ctx context.Context, input string, mostOutput int) (output, fault string, err error) {
	// Each reason to stop the program has a context of its own, which tells afterwards which it was.
	untilFlood, stopFlood := context.WithCancel(ctx)
	defer stopFlood()
	untilLimit, cancel := context.WithTimeout(untilFlood, p.Limit)
	defer cancel()

	stdout := &cappedBuffer{most: mostOutput, onFull: stopFlood}
	stderr := &cappedBuffer{most: keptErrorOutput}
	cmd := exec.CommandContext(untilLimit, p.Command[0], p.Command[1:]...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = stdout
	cmd.Stderr = stderr
	cmd.WaitDelay = pipeDelay

	end, err := start(cmd)
	if err != nil && untilLimit.Err() == nil {
		return "", "", p.cannotStart(err)
	}
	if err == nil {
		defer end()
		err = cmd.Wait()
	}
	switch {
	case ctx.Err() != nil:
		return "", "", ctx.Err()
	case untilFlood.Err() != nil:
		return "", "printed far more than its answers", nil
	case untilLimit.Err() != nil:
		return "", fmt.Sprintf("was still running after %v; %v allows more", p.Limit, diag.Option("time-limit")), nil
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return "", describeCrash(err, string(stderr.text)), nil
	}
	return string(stdout.text), "", nil
}

func (p Program) cannotStart(err error) error {
	return diag.Inputf("%s cannot be run: %v", p.Command[0], errors.Unwrap(err)).
		Fixf("give the path of a compiled program, as in %v ./solution, "+
			"or name the interpreter, as in %v 'python3 solution.py'", programOption, programOption)
}

// describeCrash quotes the last line of the standard error, which is where a traceback has its cause.
func describeCrash(exit error, stderr string) string {
	lines := strings.Split(strings.TrimSpace(stderr), "\n")
	lastLine := diag.Clip(lines[len(lines)-1], longestQuoted)
	return strings.TrimSuffix(fmt.Sprintf("crashed (%v): %s", exit, lastLine), ": ")
}

// cappedBuffer keeps the start of a stream, and discards the rest.
type cappedBuffer struct {
	text   []byte
	most   int
	onFull func() // may be nil
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	room := b.most - len(b.text)
	b.text = append(b.text, p[:min(len(p), room)]...)
	if len(b.text) == b.most && b.onFull != nil {
		b.onFull()
	}
	return len(p), nil
}

// caseNumber matches what some judges want before each answer, such as "Case #3: ".
var caseNumber = regexp.MustCompile(`^(?i:case|game|test) *#?\d+ *: *`)

// splitAnswers gives the lines that are not empty, or their words if only those come to the right count.
func splitAnswers(output string, count int) (lines []string) {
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
