package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// job is a command at work on its game.
type job struct {
	*console
	ctx   context.Context
	game  *api.Game
	words []string // those after the game's name
}

// text gives the writer of text for people, on standard output.
func (j *job) text() render.Text {
	text := j.game.Text(j.out)
	text.Colour = j.colour
	text.Columns = j.columns
	return text
}

// run gives a command's RunE, which does some work on the game that the command's first word names.
func (g *gameFlags) run(c *console, work func(*job) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error { return g.runJob(c, cmd, args, work) }
}

// runJob opens the game and does the work, within its memory and with its progress shown.
func (g *gameFlags) runJob(c *console, cmd *cobra.Command, args []string, work func(*job) error) error {
	name, words, err := gameAndWords(cmd, args)
	if err != nil {
		return err
	}
	if err := g.refuseOverwritingInput(name); err != nil {
		return err
	}
	began := time.Now()
	c.watchdog.watchMemory(machine.WithDefaults(g.open.Limits).Memory)
	opened, err := api.Open(cmd.Context(), g.openRequest(c, name))
	if err != nil {
		return err
	}
	defer opened.Close()
	j := &job{console: c, ctx: cmd.Context(), game: opened, words: words}
	if g.verbose {
		defer j.reportWork(began)
	}
	if !g.interactive {
		stopProgress := c.showProgress(opened.Progress)
		defer stopProgress()
	}
	return work(j)
}

// reportWork says, after the answer, how the rules were run and what that took.
func (j *job) reportWork(began time.Time) {
	j.out.Flush()
	spent := time.Since(began).Round(100 * time.Microsecond)
	if name, details := j.game.Tier(); name != "" {
		fmt.Fprintf(j.err, "tier: %s\n", name)
		for _, detail := range details {
			fmt.Fprintf(j.err, "  %s\n", diag.Printable(detail))
		}
	}
	done := j.game.Progress()
	fmt.Fprintf(j.err, "%s in %v, with %s\n", diag.Count(done.Count, done.Unit), spent, diag.Bytes(done.Memory))
}
