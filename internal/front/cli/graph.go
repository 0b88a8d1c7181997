package cli

import (
	"bufio"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type graphFlags struct {
	gameFlags
	request api.GraphRequest
	format  string
	output  string
}

func graphCommand(c *console) *cobra.Command {
	g := &graphFlags{gameFlags: gameFlags{patient: true}}
	cmd := &cobra.Command{
		Use:   "graph GAME [POSITION]",
		Short: "Draw the game's graph",
		Long: `Draw the positions that play can reach, with their values and the winning moves.

A large graph is cut at a depth that keeps it readable.`,
		Example: `  grundy graph nim 1 2 2 -o nim.svg
  grundy graph tictactoe --depth 2 | dot -Tpdf > tictactoe.pdf`,
		RunE: g.run(c, g.graph),
	}
	f := cmd.Flags()
	f.Var(count[int]{&g.request.Depth, 1}, "depth", "the most moves from the position")
	f.Var(oneOf(&g.format, "dot", "svg", "json"), "format",
		"the form of the output (default dot, or that of the file's name)")
	f.StringVarP(&g.output, "output", "o", "", "the `FILE` to write")
	declareAfter(cmd, &g.request.After)
	g.declare(cmd)
	return cmd
}

func (g *graphFlags) graph(j *job) error {
	format, err := g.chosenFormat()
	if err != nil {
		return err
	}
	g.request.Position = j.words
	g.request.At = g.at
	response, err := j.game.Graph(j.ctx, g.request)
	if err != nil {
		return err
	}
	write := func(to io.Writer) error { return writeGraph(to, format, response, j.text().State) }
	if g.output != "" {
		return atomicfile.Write(g.output, write)
	}
	return write(j.out)
}

func writeGraph(to io.Writer, format string, response *api.GraphResponse, name func(rules.State) string) error {
	w := bufio.NewWriter(to)
	switch format {
	case "json":
		if err := api.NewEncoder(w).Encode(response); err != nil {
			return err
		}
	case "svg":
		render.GraphSVG(w, response.Graph, name)
	default:
		render.DOT(w, response.Graph, name)
	}
	return w.Flush()
}

// chosenFormat gives the form that the flags ask for or, if they name none, that the file's name does.
func (g *graphFlags) chosenFormat() (string, error) {
	ending := strings.TrimPrefix(strings.ToLower(filepath.Ext(g.output)), ".")
	if ending == "png" || ending == "pdf" {
		return "", diag.Inputf("a graph is saved as DOT, SVG or JSON").Fixf("name a .svg, a .dot or a .json file")
	}
	switch {
	case g.json:
		return "json", g.refuseTwoFormats(g.format)
	case g.format != "":
		return g.format, nil
	case ending == "svg" || ending == "json":
		return ending, nil
	}
	return "dot", nil
}
