package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// job is a command at work on its game.
type job struct {
	*console
	*session.Session
	ctx   context.Context
	words []string // those after the game
}

// warnedCommands solve what they are asked, however long that takes, so they warn of what looks hopeless.
var warnedCommands = []string{"solve", "build", "table", "graph", "period"}

// run opens the game and does a command's work, within its memory and with its progress shown.
func (g *gameFlags) run(c *console, work func(*job) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		name, words, err := gameAndWords(cmd, args)
		if err != nil {
			return err
		}
		if err := sparesInputs(cmd, name); err != nil {
			return err
		}
		j, began := &job{console: c, ctx: cmd.Context(), words: words}, time.Now()
		c.watchdog.watchMemory(machine.WithDefaults(g.Limits).Memory)
		g.Print = printable{c.err}
		g.Graph = g.graphFile.options(cmd, c)
		if slices.Contains(warnedCommands, cmd.Name()) {
			g.Warn = func(text string) { fmt.Fprintf(c.err, "grundy: %s\n", text) }
		}
		j.Session, err = session.Open(j.ctx, name, g.Options)
		if err != nil {
			return err
		}
		defer j.Close()
		stop := func() {}
		if cmd.Annotations["interactive"] == "" {
			stop = c.watch(j.Progress)
		}
		err = work(j)
		stop()
		if g.verbose {
			c.out.Flush()
			j.reportTier(time.Since(began))
		}
		return err
	}
}

// sparesInputs fails if a flag would write over a file that the command reads.
func sparesInputs(cmd *cobra.Command, game string) error {
	value := func(name string) string {
		if flag := cmd.Flags().Lookup(name); flag != nil {
			return flag.Value.String()
		}
		return ""
	}
	for _, flag := range []string{"output", "certificate", "answers", "plot"} {
		for _, read := range []string{game, value("with")} {
			source, _ := os.Stat(read)
			target, err := os.Stat(value(flag))
			if err == nil && (target.IsDir() || target.Mode().IsRegular() && os.SameFile(source, target)) {
				return diag.Inputf("--%s names %s, which is a folder or is read by this command", flag, value(flag)).Fixf("name another file")
			}
		}
	}
	return nil
}

func (j *job) reportTier(spent time.Duration) {
	if name, details := j.Tier(); name != "" {
		fmt.Fprintf(j.err, "tier: %s\n", name)
		for _, detail := range details {
			fmt.Fprintf(j.err, "  %s\n", diag.Printable(detail))
		}
	}
	p := j.Progress()
	fmt.Fprintf(j.err, "%s in %v, with %s\n", diag.Count(p.Count, p.Unit), spent.Round(100*time.Microsecond), diag.Bytes(p.Memory))
}

func (j *job) text() render.Text {
	return render.Text{Out: j.out, State: j.Rules.Text, Colour: j.colour, Columns: j.columns}
}

// printable keeps what rules print from sending escape codes to the terminal.
type printable struct{ to *statusWriter }

func (p printable) Write(text []byte) (int, error) {
	_, err := p.to.Write([]byte(diag.Printable(string(text))))
	return len(text), err
}
