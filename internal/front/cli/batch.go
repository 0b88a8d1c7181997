package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session/contest"
	"github.com/grundy-dev/grundy/internal/sys/textfile"
)

// batch answers each line of standard input.
type batch struct {
	*console
	json    bool // errors are written as JSON
	counted bool // the first line says how many follow
	answer  func(line string) error
	// judgeCases reads the lines of a counted batch whose cases take several each. It gives nil if they do not.
	judgeCases func(lines []string, count int) ([]contest.Case, error)
	// templateCases, unless it is nil, reads all the cases by the user's own template.
	templateCases func(contest.Source) ([]contest.Case, error)

	lines  *bufio.Reader
	number int  // of the line that was read last
	ended  bool // the input has
	cases  int  // how many have been read
	worst  exitCode
}

// lineError is an error in the place of a line's answer.
type lineError struct {
	api.ErrorResponse
	Line int    `json:"line"`
	Text string `json:"text"`
}

// run goes on after a bad line, which gets an error in the place of its answer, and decides the exit code.
func (b *batch) run(ctx context.Context) error {
	b.lines = bufio.NewReader(textfile.NewReader(b.in))
	release := b.answers.hold()
	defer release()
	due, err := b.readCount()
	if err != nil {
		return err
	}
	switch {
	case b.templateCases != nil:
		err = b.unfoldByTemplate(due)
	case due > 0:
		err = b.unfoldCases(due)
	}
	if err != nil {
		return err
	}
	for {
		line, err := b.nextLine()
		if err != nil {
			return err
		}
		if line == "" {
			break
		}
		if err := b.answerLine(ctx, line); err != nil {
			return err
		}
	}
	if b.counted && b.cases != due {
		return diag.Inputf("the input has %s, which its first line does not say", diag.Count(int64(b.cases), "case")).
			Fixf("after their count, put each case on one line, or give its format with --input")
	}
	if b.worst != exitAnswered {
		return b.worst
	}
	return nil
}

// readCount reads how many cases a counted batch has. It gives contest.AnyCount if there is no count.
func (b *batch) readCount() (int, error) {
	const noCount, longestShown = contest.AnyCount, 40
	if !b.counted {
		return noCount, nil
	}
	line, err := b.nextLine()
	if err != nil || line == "" {
		return noCount, err
	}
	count, err := strconv.Atoi(line)
	if err != nil || count < 0 {
		return noCount, diag.Inputf("line %d is not a count of cases: %s", b.number, diag.Clip(line, longestShown)).
			Fixf("drop --counted")
	}
	return count, nil
}

// nextLine passes over blank lines, comments and Markdown's fences. It gives "" at the end of the input.
func (b *batch) nextLine() (string, error) {
	for !b.ended {
		if err := b.handOverAnswers(); err != nil {
			return "", err
		}
		line, err := b.lines.ReadString('\n')
		if err != nil && err != io.EOF {
			return "", diag.Inputf("standard input cannot be read: %v", err)
		}
		b.ended = err == io.EOF
		b.number++
		line = strings.TrimSpace(line)
		isComment := line == "#" || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "```")
		if line != "" && !isComment {
			return line, nil
		}
	}
	return "", nil
}

// handOverAnswers gives the finished answers to the writer that holds them for a moment. If reading may now have
// to wait, they are written at once, since a program at the other end of a pipe may be waiting for them.
func (b *batch) handOverAnswers() error {
	if b.lines.Buffered() == 0 {
		return b.flush()
	}
	return b.out.Flush()
}

// answerLine fails only if the whole batch must end.
func (b *batch) answerLine(ctx context.Context, line string) error {
	// A quick answer never looks at its context.
	if err := ctx.Err(); err != nil {
		return err
	}
	b.cases++
	fault := b.answer(line)
	if fault == nil {
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return b.writeFault(fault, b.number, line)
}

// writeFault writes an error in the place of the answer to the line of some number.
func (b *batch) writeFault(fault error, number int, line string) error {
	b.worst = max(b.worst, codeOf(fault))
	if b.json {
		const longestShown = 200
		return b.encode(lineError{api.ErrorOf(fault), number, diag.Clip(line, longestShown)})
	}
	fmt.Fprintf(b.out, "error: line %d: %s\n", number, diag.Printable(diag.From(fault).Error()))
	return nil
}
