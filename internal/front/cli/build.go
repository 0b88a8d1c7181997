package cli

import (
	"bufio"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type buildFlags struct {
	gameFlags
	output string
	every  time.Duration
}

func buildCommand(c *console) *cobra.Command {
	b := &buildFlags{every: 5 * time.Second}
	cmd := &cobra.Command{
		Use:   "build GAME [POSITION] -o FILE",
		Short: "Save a strategy table",
		Long: `Save the rules, and the value of every position that play can reach, in one file.

That file is then a GAME for solve, table and play. A long build keeps a
checkpoint in FILE.resume, so the same command goes on after a kill.`,
		Example: `  grundy build connect-four 5 4 -o four.grundy
  grundy solve four.grundy
  grundy play four.grundy`,
		RunE: b.run(c, b.obeying(b.build)),
	}
	cmd.Flags().StringVarP(&b.output, "output", "o", "", "the `FILE` to write")
	cmd.Flags().Var(duration{&b.every}, "checkpoint-every", "the least time between two checkpoints")
	b.declare(cmd)
	return cmd
}

func (b *buildFlags) build(j *job) error {
	if b.output == "" {
		return diag.Inputf("build needs a file to write").Fixf("add, say: -o game.grundy")
	}
	built, err := j.Build(j.ctx, j.words, b.at, b.output, b.every)
	if err != nil {
		return err
	}
	report := j.out
	if built.Streamed { // the stream may be standard output, where the table must stand alone
		report = bufio.NewWriter(j.err)
		defer report.Flush()
	}
	if b.json {
		return render.BuiltObject(b.output, built).Line(report)
	}
	fmt.Fprintf(report, "Saved %s to %s, in %s. The player to move %s.\n", diag.Count(built.Positions, "position"), diag.Printable(b.output), diag.Count(built.Bytes, "byte"), render.Verdict(built.Value))
	return nil
}
