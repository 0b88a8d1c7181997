package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/cluster/launch"
	"github.com/grundy-dev/grundy/internal/diag"
)

// taskCommand is what a command with --work starts, here or on a node. Nobody need type it, so the help leaves it out.
func taskCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:    launch.TaskCommand + " RUN NAME THREADS",
		Short:  "Run steps from a work folder, for the command that has it",
		Hidden: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			const words = 3
			misuse := diag.Inputf("task takes the folder of a run, a name, and a number of threads").
				Fixf("give --work to build, solve or period, which start their tasks themselves")
			if len(args) != words {
				return misuse
			}
			threads, err := strconv.ParseUint(args[2], 10, 16)
			if err != nil || threads == 0 {
				return misuse
			}
			return api.RunTask(cmd.Context(), api.TaskRequest{
				Run:         args[0],
				Name:        args[1],
				Threads:     int(threads),
				Print:       printable{c.err},
				LimitMemory: c.watchdog.watchMemory,
			})
		},
	}
}
