package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/textfile"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// eachLine answers each line of standard input but blank ones and comments. A
// bad line gets an error in its place, and decides the exit code. With counted, the first line says how many follow.
func (c *console) eachLine(ctx context.Context, json, counted bool, answer func(line string) error) error {
	lines, worst := bufio.NewReader(textfile.NewReader(c.in)), exitCode(exitAnswered)
	due, read := -1, 0
	release := c.answers.hold()
	defer release()
	for number, ended := 1, false; !ended; number++ {
		flush := c.out.Flush
		if lines.Buffered() == 0 { // a program at the other end of a pipe may be waiting
			flush = c.flush
		}
		if err := flush(); err != nil {
			return err
		}
		line, err := lines.ReadString('\n')
		ended = err != nil
		if ended && err != io.EOF {
			return diag.Inputf("standard input cannot be read: %v", err)
		}
		line = strings.TrimSpace(line)
		if line == "" || line == "#" || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "```") {
			continue
		}
		if counted && due < 0 {
			due, err = strconv.Atoi(line)
			if err != nil || due < 0 {
				return diag.Inputf("line %d is not a count of cases: %s", number, diag.Clip(line, 40)).Fixf("drop --counted")
			}
			continue
		}
		// A quick answer never looks at its context.
		if err := ctx.Err(); err != nil {
			return err
		}
		read++
		switch err := answer(line); {
		case err == nil:
		case ctx.Err() != nil:
			return ctx.Err()
		case json:
			render.ErrorObject(err).Add("line", number).Add("text", diag.Clip(line, 200)).Line(c.out)
			worst = max(worst, codeOf(err))
		default:
			fmt.Fprintf(c.out, "error: line %d: %s\n", number, diag.Printable(diag.From(err).Error()))
			worst = max(worst, codeOf(err))
		}
	}
	if counted && read != due {
		return diag.Inputf("the input has %s, which its first line does not say", diag.Count(int64(read), "case")).Fixf("put each case on one line, after their count")
	}
	if worst != exitAnswered {
		return worst
	}
	return nil
}
