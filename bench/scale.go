package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

// tenTimesTheSize solves a game of each kind at two sizes, the larger on one thread too.
// A position has about as many moves at either size.
func tenTimesTheSize(b *bench) error {
	for _, c := range []struct{ name, rules, small, large string }{
		{"one long line", "examples/marbles.py", "2000000", "20000000"},
		{"scattered positions", "bench/workloads/scattered.py", "99", "215"},
		{"cycles", "bench/workloads/chase.py", "--set=size=26", "--set=size=46"},
		{"layers", "bench/workloads/connect_four.py", "--set=width=5 --set=height=4", "--set=width=5 --set=height=5"},
	} {
		if !strings.Contains(c.name, b.only) {
			continue
		}
		solve := func(words string) command {
			return b.command(append([]string{"solve", c.rules, "--json"}, strings.Fields(words)...)...)
		}
		samples, err := b.best(solve(c.small), solve(c.large), solve(c.large+" --threads=1"))
		if err != nil {
			return err
		}
		fmt.Printf("%-20s", c.name)
		for _, s := range samples[:2] {
			count, _ := s.fields()["positions"].(json.Number)
			positions, _ := count.Float64()
			fmt.Printf(" %9s positions: %4.0f ns and %3.0f bytes each;", count, s.seconds*1e9/positions, float64(s.bytes)/positions)
		}
		fmt.Printf(" two threads %.2fx\n", samples[2].seconds/samples[1].seconds)
	}
	return nil
}
