package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
)

// console is the streams of a command.
type console struct {
	in       *os.File
	out      *bufio.Writer // standard output, for the command's own goroutine
	answers  *answerWriter // what out writes to
	json     *api.Encoder  // writes to out
	err      *statusWriter
	columns  int // the width of the terminal that standard output goes to, or 0
	colour   bool
	terminal *os.File // standard output, if both it and standard input are a terminal
	watchdog *watchdog
	doubts   int // how many there have been about typed words
}

func newConsole(in, out, err *os.File) *console {
	c := &console{
		in:       in,
		err:      &statusWriter{to: err, columns: terminalColumns(err)},
		columns:  terminalColumns(out),
		watchdog: newWatchdog(),
	}
	onTerminal := c.columns > 0
	c.answers = newAnswerWriter(c.err.sharing(out, onTerminal))
	c.out = bufio.NewWriterSize(c.answers, outputBufferBytes)
	c.json = api.NewEncoder(c.out)
	c.colour = onTerminal && os.Getenv("NO_COLOR") == ""
	if onTerminal && terminalColumns(in) > 0 {
		c.terminal = out
	}
	return c
}

// encode writes a response to standard output, as a line of JSON.
func (c *console) encode(response any) error { return c.json.Encode(response) }

// flush writes all that the command has put out so far.
func (c *console) flush() error {
	if err := c.out.Flush(); err != nil {
		return err
	}
	return c.answers.Flush()
}

// note tells the user something on standard error. Any goroutine may call it.
func (c *console) note(text string) { fmt.Fprintf(c.err, "grundy: %s\n", diag.Printable(text)) }

// doubt tells the user how words were read that may have been meant otherwise. A batch gets only the first few.
func (c *console) doubt(text string) {
	const mostDoubts = 5
	c.doubts++
	switch {
	case c.doubts <= mostDoubts:
		c.note(text)
	case c.doubts == mostDoubts+1:
		c.note("more words are read in such ways, with no further note")
	}
}

// reportOf gives an error as standard error shows it.
func reportOf(err error) string {
	fault := diag.From(err)
	if fault.Place.File == "" {
		fault.Place.File = "grundy"
	}
	return fault.Report()
}

// printable keeps what rules print from sending escape codes to the terminal.
type printable struct{ to io.Writer }

func (p printable) Write(text []byte) (int, error) {
	_, err := io.WriteString(p.to, diag.Printable(string(text)))
	return len(text), err
}
