package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// bigGames times the large solves once each, beside the peers that are given.
func bigGames(b *bench) error {
	four := func(command string, width, height int, flags ...string) []string {
		return append([]string{command, "bench/workloads/connect_four.py", "--json", fmt.Sprint("--set=width=", width), fmt.Sprint("--set=height=", height)}, flags...)
	}
	grid := func(rows int) string { return ("......|......|......|......|......|......|")[:7*rows-1] }
	table := filepath.Join(b.scratch, "four.grundy")
	for _, c := range []struct {
		name    string
		ours    []string
		outcome string
		peer    string
		theirs  []string
	}{
		{"Connect Four 5x4", four("solve", 5, 4), "draw", "", nil},
		{"Connect Four 5x5 in 1 GiB", four("solve", 5, 5, "--memory=1GiB"), "draw", "gamesman", []string{"--notiers", "--nodb", "--solve"}},
		{"  on one thread", four("solve", 5, 5, "--memory=1GiB", "--threads=1"), "draw", "", nil},
		{"  in 256 MiB", four("solve", 5, 5, "--memory=256MiB"), "draw", "", nil},
		{"build 5x4", four("build", 5, 4, "-o", table), "draw", "", nil},
		{"  a query", []string{"solve", table, "--json"}, "draw", "", nil},
		{"quick Cram 5x6", []string{"solve", "cram", "5", "6", "--search", "--quick", "--json"}, "win", "mcgs", []string{"[impartial domineering] " + grid(5) + " {N}"}},
		{"quick Domineering 6x6", []string{"solve", "domineering", "6", "6", "--quick", "--json"}, "win", "mcgs", []string{"[domineering] " + grid(6) + " {B}"}},
		{"quick Connect Four 6x5", four("solve", 6, 5, "--quick"), "draw", "fhourstones", nil},
	} {
		ours, err := measure(b.command(c.ours...))
		if err != nil {
			return err
		}
		if ours.fields()["outcome"] != c.outcome {
			return fmt.Errorf("%s: %s", c.name, ours.output)
		}
		fmt.Printf("%-26s %v %10v positions", c.name, ours, ours.fields()["positions"])
		if info, err := os.Stat(table); err == nil && c.ours[0] == "build" {
			fmt.Printf("  %d bytes", info.Size())
		}
		if c.peer != "" && *b.peers[c.peer] != "" {
			theirs, err := measure(command{args: append([]string{*b.peers[c.peer]}, c.theirs...), input: "\n"})
			if err != nil {
				return err
			}
			fmt.Printf("   %s %v  %5.2fx", c.peer, theirs, theirs.seconds/ours.seconds)
		}
		fmt.Println()
	}
	return nil
}
