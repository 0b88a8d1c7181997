package cli

import (
	"bufio"
	"io"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session/contest"
)

// unfoldCases rewrites the rest of a counted input with each case on its first line, if its cases take several.
//
// Only the whole input shows which form it has. But a program at the other end of a pipe may wait for each answer,
// so the input is read to its end only if what has come already is much, or is more lines than there are cases.
func (b *batch) unfoldCases(due int) error {
	const muchInput = 2048
	_, _ = b.lines.Peek(1) // this waits for the first case; a later read meets any error again
	waiting, _ := b.lines.Peek(b.lines.Buffered())
	if len(waiting) < muchInput && countFilled(strings.Split(string(waiting), "\n")) <= due {
		return nil
	}
	lines, err := b.peekAllLines()
	if err != nil || countFilled(lines) == due {
		return err
	}
	cases, err := b.judgeCases(lines, due)
	if cases == nil || err != nil {
		return err
	}
	b.replaceLines(cases, len(lines))
	return nil
}

// unfoldByTemplate is unfoldCases for an input whose form the user has given.
func (b *batch) unfoldByTemplate(due int) error {
	lines, err := b.peekAllLines()
	if err != nil {
		return err
	}
	cases, err := b.templateCases(contest.Source{Lines: lines, Count: due, FirstLine: b.number + 1})
	b.replaceLines(cases, len(lines))
	return err
}

// peekAllLines gives the rest of the input, and leaves it to be read.
func (b *batch) peekAllLines() ([]string, error) {
	rest, err := io.ReadAll(b.lines)
	if err != nil {
		return nil, diag.Inputf("standard input cannot be read: %v", err)
	}
	b.lines = bufio.NewReader(strings.NewReader(string(rest)))
	return strings.Split(string(rest), "\n"), nil
}

// replaceLines puts some cases in the place of the rest of the input, which has so many lines.
func (b *batch) replaceLines(cases []contest.Case, count int) {
	lines := make([]string, count) // the blank ones keep the numbers of the others right
	for _, c := range cases {
		lines[c.Line] = strings.Join(c.Words, " ")
	}
	b.lines = bufio.NewReader(strings.NewReader(strings.Join(lines, "\n")))
}

func countFilled(lines []string) (count int) {
	for _, line := range lines {
		if strings.TrimSpace(line) != "" {
			count++
		}
	}
	return count
}
