package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules/edges"
	"github.com/grundy-dev/grundy/internal/session"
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
	formats := []edges.Format{edges.EdgeList, edges.Adjacency, edges.Matrix}
	directions := []edges.Direction{edges.Forward, edges.Backward, edges.Both}
	f := cmd.Flags()
	f.Var(choice[edges.Format]{&g.format, formats}, "graph-format",
		"the `FORM` of a graph file's rows: edges, adjacency or matrix")
	f.BoolVar(&g.header, "header", false, "a graph file starts with a header or counts; =false says that it does not")
	f.Var(&g.columns, "columns", "the columns of a graph file, by name or from 1, as `FROM,TO[,LABEL]`")
	f.Var(choice[edges.Direction]{&g.direction, directions}, "direction",
		"the `WAY` that a graph file's edges go: forward, backward or both")
	f.Var(choice[string]{&g.firstNode, []string{"0", "1"}}, "first-node",
		"the first node of a graph file that does not name them")
	f.StringVar(&g.missing, "missing", "", "the `WORD` that stands for no node in a graph file, such as NA")
}

func (g *graphFileFlags) options(cmd *cobra.Command, c *console) session.GraphOptions {
	options := edges.Options{Format: g.format, Columns: g.columns, Direction: g.direction}
	if cmd.Flags().Changed("header") {
		options.Header = &g.header
	}
	if first, err := strconv.Atoi(g.firstNode); err == nil {
		options.FirstNode = &first
	}
	if cmd.Flags().Changed("missing") {
		options.Missing = &g.missing
	}
	report := func(summary string) { fmt.Fprintf(c.err, "grundy: %s\n", diag.Printable(summary)) }
	return session.GraphOptions{Options: options, Report: report}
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
