package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/games"
)

// completeGame offers the built-in games for a command's first word. A shell offers files where none fits.
func completeGame(_ *cobra.Command, before []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(before) > 0 || typed == "" {
		return nil, cobra.ShellCompDirectiveDefault
	}
	names := slices.DeleteFunc(games.Names(), func(name string) bool { return !strings.HasPrefix(name, typed) })
	if len(names) > 0 {
		files, _ := filepath.Glob(typed + "*")
		names = append(names, files...)
	}
	return names, cobra.ShellCompDirectiveDefault
}
