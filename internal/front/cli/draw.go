package cli

import (
	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
)

type drawFlags struct {
	gameFlags
	output plotFile
	after  api.Played
}

func drawCommand(c *console) *cobra.Command {
	d := &drawFlags{}
	cmd := &cobra.Command{
		Use:   "draw GAME [POSITION]",
		Short: "Draw a position's board",
		Long:  `Draw a position as a board: in the terminal, or as a PNG or an SVG file.`,
		Example: `  grundy draw hex 5 -o hex.svg
  grundy draw tictactoe X...O....`,
		RunE: d.run(c, d.draw),
	}
	cmd.Flags().VarP(&d.output, "output", "o", "the .png or .svg `FILE` to write")
	declareAfter(cmd, &d.after)
	d.declare(cmd)
	return cmd
}

func (d *drawFlags) draw(j *job) error {
	if d.json && d.output != "" {
		return diag.Inputf("--json prints the board, and --output saves a picture of it").Fixf("drop one")
	}
	response, err := j.game.Draw(j.ctx, api.DrawRequest{Position: j.words, At: d.at, After: d.after})
	switch {
	case err != nil:
		return err
	case d.json:
		return j.encode(response)
	case d.output != "":
		return d.output.save(response.Board.Picture(response.Text))
	}
	j.text().Picture(response.Board.Text())
	return nil
}
