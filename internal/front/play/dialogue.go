package play

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/grundy-dev/grundy/internal/sys/textfile"
)

// mostListed is how many moves a dialogue lists unasked.
const mostListed = 30

// Dialogue plays by lines of text, until the game or the input ends.
// It calls flush to show what has been said, before each wait.
func (t *Terminal) Dialogue(ctx context.Context, in io.Reader, flush func() error) error {
	lines := bufio.NewReader(textfile.NewReader(in))
	t.Slow = func() {
		t.say("%s", slowAdvice)
		flush() // the next flush fails too, if this one does
	}
	t.begin()
	for !t.over {
		if err := flush(); err != nil {
			return err
		}
		waiting, err := t.step(ctx)
		if waiting {
			t.list(mostListed)
			err = t.ask(ctx, lines, flush)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// ask obeys lines until one changes the position or the turn, or ends the match.
func (t *Terminal) ask(ctx context.Context, lines *bufio.Reader, flush func() error) error {
	for !t.over {
		fmt.Fprintf(t.Text.Out, "%s to move:\n", t.name(t.Player))
		if err := flush(); err != nil {
			return err
		}
		line, err := readLine(ctx, lines)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil && strings.TrimSpace(line) == "" {
			t.over = true
			t.say("The input ended before the game did.")
			return nil
		}
		changed, err := t.act(ctx, line)
		if changed || err != nil {
			return err
		}
	}
	return nil
}

// readLine waits for a line no longer than the context lasts. After that, lines must not be read again.
func readLine(ctx context.Context, lines *bufio.Reader) (string, error) {
	type result struct {
		line string
		err  error
	}
	read := make(chan result, 1)
	go func() {
		line, err := lines.ReadString('\n')
		read <- result{line, err}
	}()
	select {
	case r := <-read:
		return r.line, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
