package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules/edges"
)

// graphFileFlags settle how a graph file is read.
type graphFileFlags struct {
	format    edges.Format
	header    bool
	columns   edgeColumns
	direction edges.Direction
	firstNode string
	missing   string
}

func (g *graphFileFlags) declare(cmd *cobra.Command) {
	f := cmd.Flags()
	f.Var(oneOf(&g.format, edges.EdgeList, edges.Adjacency, edges.Matrix), "graph-format",
		"the `FORM` of a graph file's rows: edges, adjacency or matrix")
	f.BoolVar(&g.header, "header", false, "a graph file starts with a header or counts; =false says that it does not")
	f.Var(&g.columns, "columns", "the columns of a graph file, by name or from 1, as `FROM,TO[,LABEL]`")
	f.Var(oneOf(&g.direction, edges.Forward, edges.Backward, edges.Both), "direction",
		"the `WAY` that a graph file's edges go: forward, backward or both")
	f.Var(oneOf(&g.firstNode, "0", "1"), "first-node", "the first node of a graph file that does not name them")
	f.StringVar(&g.missing, "missing", "", "the `WORD` that stands for no node in a graph file, such as NA")
}

// options leaves unset those whose flags were not typed, for the file itself to settle.
func (g *graphFileFlags) options(flags *pflag.FlagSet) edges.Options {
	options := edges.Options{Format: g.format, Columns: g.columns, Direction: g.direction}
	if flags.Changed("header") {
		options.Header = &g.header
	}
	if first, err := strconv.Atoi(g.firstNode); err == nil {
		options.FirstNode = &first
	}
	if flags.Changed("missing") {
		options.Missing = &g.missing
	}
	return options
}

// edgeColumns is the value of --columns.
type edgeColumns []string

func (c *edgeColumns) Type() string   { return "FROM,TO[,LABEL]" }
func (c *edgeColumns) String() string { return strings.Join(*c, ",") }

func (c *edgeColumns) Set(text string) error {
	names := strings.Split(text, ",")
	if len(names) != 2 && len(names) != 3 {
		return diag.Inputf("name two or three columns, as in source,target or 2,3,1")
	}
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	*c = names
	return nil
}
