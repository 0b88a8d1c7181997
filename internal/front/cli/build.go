package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type buildFlags struct {
	gameFlags
	request api.BuildRequest
	spread  spreadFlags
}

func buildCommand(c *console) *cobra.Command {
	b := &buildFlags{gameFlags: gameFlags{patient: true}}
	b.request.CheckpointEvery = api.DefaultCheckpointEvery
	cmd := &cobra.Command{
		Use:   "build GAME [POSITION] -o FILE",
		Short: "Save a strategy table",
		Long: `Save the rules, and the value of every position that play can reach, in one file.

That file is then a GAME for solve, table and play. A long build keeps a
checkpoint in FILE.resume, so the same command goes on after a kill. With
--work, tasks share the solve, on this machine or on a Slurm cluster.`,
		Example: `  grundy build connect-four 5 4 -o four.grundy
  grundy solve four.grundy
  grundy play four.grundy
  grundy build connect-four 6 5 -o big.grundy --work /shared/four --cluster slurm --tasks 32`,
		RunE: b.run(c, b.build),
	}
	f := cmd.Flags()
	f.StringVarP(&b.request.Output, "output", "o", "", "the `FILE` to write")
	f.Var(duration{&b.request.CheckpointEvery}, "checkpoint-every", "the least time between two checkpoints")
	b.spread.declare(cmd)
	b.declare(cmd)
	return cmd
}

func (b *buildFlags) build(j *job) error {
	if b.request.Output == "" {
		return diag.Inputf("build needs a file to write").Fixf("add, say: -o game.grundy")
	}
	if err := b.spread.apply(&b.gameFlags, j, "checkpoint-every"); err != nil {
		return err
	}
	b.request.Position = j.words
	b.request.At = b.at
	response, err := j.game.Build(j.ctx, b.request)
	if err != nil {
		return err
	}
	var report io.Writer = j.out
	if response.Built.Streamed { // the stream may be standard output, where the table must stand alone
		report = j.err
	}
	if b.json {
		return api.NewEncoder(report).Encode(response)
	}
	fmt.Fprintf(report, "Saved %s to %s, in %s. The player to move %s.\n",
		diag.Count(response.Positions, "position"), diag.Printable(response.File),
		diag.Count(response.Bytes, "byte"), render.Verdict(response.Built.Value))
	return nil
}
