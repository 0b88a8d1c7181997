package pipe

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/session"
)

// The operations are tested through their client, in python/tests. These tests are of the protocol.

type client struct {
	t     *testing.T
	in    *io.PipeWriter
	lines *bufio.Scanner
	ended chan struct{}
}

func newClient(t *testing.T) *client {
	requests, in := io.Pipe()
	answers, out := io.Pipe()
	c := &client{t, in, bufio.NewScanner(answers), make(chan struct{})}
	process := Process{func(int64) {}, func(session.Progress, time.Duration) string { return "" }}
	go func() {
		Serve(t.Context(), requests, out, process)
		close(c.ended)
	}()
	t.Cleanup(func() { answers.Close() })
	return c
}

func (c *client) send(id int, op, request string) {
	fmt.Fprintf(c.in, `{"id": %d, "op": %q, "request": %s}`+"\n", id, op, request)
}

// await reads up to the first line of a request that is of some kind, and fails unless that holds some text.
func (c *client) await(id int, kind, text string) {
	c.t.Helper()
	for c.lines.Scan() {
		rest, isOurs := strings.CutPrefix(c.lines.Text(), fmt.Sprint(id, "\t"))
		if !isOurs || kind != "progress" && strings.HasPrefix(rest, "progress") {
			continue
		}
		if !strings.HasPrefix(rest, kind) || !strings.Contains(rest, text) {
			c.t.Fatalf("got %s, want %s with %s", rest, kind, text)
		}
		return
	}
}

// endless never returns from moves at 0, and has no limit on a call's time that a test could reach.
const endless = `{"rules": "def moves(n):\n    while n == 0: pass\n    return []", ` +
	`"limits": {"CallTimeout": 1000000000000000}}`

func TestANewRequestCancelsTheOneInHand(t *testing.T) {
	c := newClient(t)
	c.send(1, "open", endless)
	c.await(1, "reply", `"single":true`)
	c.send(2, "solve", `{"position": ["0"]}`)
	c.await(2, "progress", "")
	io.WriteString(c.in, "{\"id\": 3, \"op\": \"so\n") // as an interrupted client leaves it
	c.send(4, "solve", `{"position": ["1"]}`)
	c.await(2, "error", `"kind":"interrupted"`)
	c.await(4, "reply", `"outcome":"loss"`)
}

func TestTheEndOfTheInputEndsTheServerInMidWork(t *testing.T) {
	c := newClient(t)
	c.send(1, "open", endless)
	c.await(1, "reply", "")
	c.send(2, "solve", `{"position": ["0"]}`)
	c.await(2, "progress", "")
	c.in.Close()
	<-c.ended
}

func TestABadRequestGetsAnError(t *testing.T) {
	c := newClient(t)
	c.send(1, "solve", `{}`)
	c.await(1, "error", "no game is open")
	c.send(2, "dance", `{}`)
	c.await(2, "error", "no operation")
	c.send(3, "open", `{"gaem": "nim"}`)
	c.await(3, "error", "gaem")
}
