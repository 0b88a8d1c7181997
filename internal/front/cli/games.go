package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
)

func gamesCommand(c *console) *cobra.Command {
	var json bool
	cmd := &cobra.Command{
		Use:   "games [NAME]",
		Short: "List the built-in games, or print one's rule file",
		Example: `  grundy games
  grundy games nim > my_nim.py`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			request := api.GamesRequest{Names: unshielded(args), Source: len(args) > 0}
			response, err := api.Games(cmd.Context(), request)
			if err != nil {
				return err
			}
			for _, described := range response.Games {
				if err := writeGame(c, described, json); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&json, "json", false, jsonUsage)
	return cmd
}

// writeGame writes a game's rule file if that was asked for, and otherwise its line of the list.
func writeGame(c *console, described api.BuiltInGame, json bool) error {
	if json {
		return c.encode(described)
	}
	if described.Source != "" {
		_, err := c.out.WriteString(described.Source)
		return err
	}
	firstSentence, _, _ := strings.Cut(described.Rules, ". ")
	summary := diag.Printable(strings.TrimSuffix(firstSentence, "."))
	_, err := fmt.Fprintf(c.out, "%-18s %s.\n", described.Name, summary)
	return err
}
