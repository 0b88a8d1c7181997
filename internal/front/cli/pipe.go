package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/front/pipe"
)

// pipeCommand is hidden, since only the Python package speaks its protocol.
func pipeCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:    "pipe",
		Short:  "Answer the Python package, over standard input and output",
		Hidden: true,
		Args:   cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			pipe.Serve(cmd.Context(), c.in, os.Stdout, pipe.Process{LimitMemory: c.watchdog.watchMemory, Status: statusLine})
		},
	}
}
