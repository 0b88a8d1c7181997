package cli

import (
	"os"

	"github.com/grundy-dev/grundy/internal/cluster/launch"
)

// A command with --work starts its own program as its tasks, and here that is the test binary.
func init() {
	if len(os.Args) > 1 && os.Args[1] == launch.TaskCommand {
		os.Exit(Main())
	}
}
