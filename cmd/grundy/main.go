// Command grundy solves two-player games from their rules. Run it with --help.
package main

import (
	"os"

	"github.com/grundy-dev/grundy/internal/front/cli"
)

func main() {
	os.Exit(cli.Main())
}
