package cli

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/atomicfile"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/plot"
	"github.com/grundy-dev/grundy/internal/render"
)

type graphFlags struct {
	gameFlags
	depth          int
	format, output string
}

func graphCommand(c *console) *cobra.Command {
	g := &graphFlags{}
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
	f.Var(count[int]{&g.depth, 1}, "depth", "the most moves from the position")
	f.Var(choice[string]{&g.format, []string{"dot", "svg", "json"}}, "format", "the form of the output (default dot, or that of the file's name)")
	f.StringVarP(&g.output, "output", "o", "", "the `FILE` to write")
	g.declare(cmd)
	return cmd
}

func (g *graphFlags) graph(j *job) error {
	ending := strings.ToLower(filepath.Ext(g.output))
	if ending == ".png" || ending == ".pdf" || g.output != "" && (g.json || g.format == "json") {
		return diag.Inputf("a graph is saved as DOT or SVG").Fixf("name a .svg or a .dot file")
	}
	position, err := j.Position(j.ctx, j.words, g.at)
	if err != nil {
		return err
	}
	nodes, err := j.Graph(j.ctx, position, g.depth)
	write := func(w io.Writer) error {
		if g.format == "svg" || g.format == "" && ending == ".svg" {
			render.GraphSVG(w, nodes, j.Rules.Text)
		} else {
			render.DOT(w, nodes, j.Rules.Text)
		}
		return nil
	}
	switch {
	case err != nil:
		return err
	case g.json || g.format == "json":
		return render.GraphObject(nodes).Line(j.out)
	case g.output != "":
		return atomicfile.Write(g.output, write)
	}
	return write(j.out)
}

// plotFile is the value of --plot.
type plotFile string

func (p *plotFile) Type() string   { return "FILE" }
func (p *plotFile) String() string { return string(*p) }

func (p *plotFile) Set(path string) error {
	if ending := strings.ToLower(filepath.Ext(path)); ending != ".png" && ending != ".svg" {
		return diag.Inputf("name a .png or a .svg file")
	}
	*p = plotFile(path)
	return nil
}

func (p *plotFile) save(picture *plot.Picture) error {
	if strings.EqualFold(filepath.Ext(string(*p)), ".svg") {
		return atomicfile.Write(string(*p), picture.SVG)
	}
	return atomicfile.Write(string(*p), picture.PNG)
}
