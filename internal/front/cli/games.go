package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/view/render"
)

func gamesCommand(c *console) *cobra.Command {
	var json bool
	cmd := &cobra.Command{
		Use:   "games [NAME]",
		Short: "List the built-in games, or print one's rule file",
		Example: `  grundy games
  grundy games nim > my_nim.py`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			one := len(names) == 1
			if !one {
				names = games.Names()
			}
			for _, name := range names {
				s, err := session.OpenBuiltIn(cmd.Context(), strings.TrimPrefix(name, shield), session.Options{})
				switch {
				case err != nil:
					return err
				case s == nil:
					return session.UnknownGame(name)
				case json:
					render.GameObject(s, one).Line(c.out)
				case one:
					c.out.Write(s.Source)
				default:
					first, _, _ := strings.Cut(s.About().Rules, ". ")
					fmt.Fprintf(c.out, "%-18s %s.\n", name, diag.Printable(strings.TrimSuffix(first, ".")))
				}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&json, "json", false, "write one JSON object a line")
	return cmd
}
