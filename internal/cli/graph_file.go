package cli

import (
	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/ops"
)

// graphFileFlags settle how a graph file is read.
type graphFileFlags struct {
	header bool
}

func (g *graphFileFlags) declare(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&g.header, "header", false, "an edge list starts with a header; =false says that it does not")
}

func (g *graphFileFlags) options(cmd *cobra.Command, _ *console) ops.GraphOptions {
	var options ops.GraphOptions
	if cmd.Flags().Changed("header") {
		options.Header = &g.header
	}
	return options
}
