package api

import (
	"github.com/grundy-dev/grundy/internal/cluster/launch"
)

// Spread asks for work to be done by tasks that share a folder. A task is this program run again, so only the command
// line can ask for it.
type Spread struct {
	Work string // the path of the folder; "" if the work is not spread
	launch.Options
}
