package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// proofShares gives, for each family, the share of games whose losing positions are proved within a second.
func proofShares(b *bench) error {
	var provedMean, readableMean, count, games float64
	path := filepath.Join(b.scratch, "game.py")
	for _, f := range families() {
		if !strings.Contains(f.name, b.only) {
			continue
		}
		var proved, readable float64
		for _, g := range f.games {
			if err := os.WriteFile(path, []byte(g.rules), 0o600); err != nil {
				return err
			}
			run, err := measure(b.command(append([]string{"pattern", path, "--json", "--of", "outcome", "--budget", "0.95"}, strings.Fields(g.words)...)...))
			var answer struct {
				Losing struct{ Status, Formula string }
			}
			if err != nil || json.Unmarshal(run.output, &answer) != nil {
				return fmt.Errorf("%s, %s: %w", f.name, g.name, err)
			}
			if answer.Losing.Status != "proved" || run.seconds > 1 {
				fmt.Printf("  missed: %s: %s in %.2f s  %s\n", g.name, answer.Losing.Status, run.seconds, answer.Losing.Formula)
			} else if proved++; answer.Losing.Formula != "" {
				readable++
			}
		}
		total := float64(len(f.games))
		provedMean, readableMean, count, games = provedMean+proved/total, readableMean+readable/total, count+1, games+total
		fmt.Printf("%-18s %3d games  %3.0f%% proved  %3.0f%% with a formula\n", f.name, len(f.games), 100*proved/total, 100*readable/total)
	}
	fmt.Printf("%-18s %3.0f games  %3.0f%% proved  %3.0f%% with a formula\n", "mean", games, 100*provedMean/count, 100*readableMean/count)
	return nil
}
