package cli

import (
	"bufio"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
	"github.com/grundy-dev/grundy/internal/view/plot"
	"github.com/grundy-dev/grundy/internal/view/render"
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
		RunE: g.run(c, g.obeying(g.graph)),
	}
	f := cmd.Flags()
	f.Var(count[int]{&g.depth, 1}, "depth", "the most moves from the position")
	f.Var(choice[string]{&g.format, []string{"dot", "svg", "json"}}, "format", "the form of the output (default dot, or that of the file's name)")
	f.StringVarP(&g.output, "output", "o", "", "the `FILE` to write")
	g.declare(cmd)
	return cmd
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

func (g *graphFlags) graph(j *job) error {
	format, err := g.chosenFormat()
	if err != nil {
		return err
	}
	position, err := g.position(j, j.words)
	if err != nil {
		return err
	}
	nodes, err := j.Graph(j.ctx, position, g.depth)
	if err != nil {
		return err
	}
	write := func(to io.Writer) error {
		w := bufio.NewWriter(to)
		switch format {
		case "json":
			render.GraphObject(nodes).Line(w)
		case "svg":
			render.GraphSVG(w, nodes, j.Rules.Text)
		default:
			render.DOT(w, nodes, j.Rules.Text)
		}
		return w.Flush()
	}
	if g.output != "" {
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
