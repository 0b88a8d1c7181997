package play

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/grundy-dev/grundy/internal/textfile"
)

// mostListed is how many moves a dialogue lists unasked.
const mostListed = 30

// Dialogue plays by lines of text, until the game or the input ends.
func (t *Table) Dialogue(ctx context.Context, in io.Reader, flush func() error) error {
	lines := bufio.NewReader(textfile.NewReader(in))
	for t.begin(); !t.over; {
		waiting, err := t.step(ctx)
		if waiting {
			t.list(mostListed)
		}
		for changed := !waiting; !changed && !t.over && err == nil; {
			fmt.Fprintf(t.Text.Out, "%s to move:\n", t.name(t.Player))
			if err = flush(); err != nil {
				break
			}
			line, ended := lines.ReadString('\n')
			if t.over = ended != nil && strings.TrimSpace(line) == ""; t.over {
				t.say("The input ended before the game did.")
			} else {
				changed, err = t.act(ctx, line)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
