package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// contestSizes times the built-in games at the sizes that judges set, and a large edge list.
func contestSizes(b *bench) error {
	chance := rand.New(rand.NewPCG(1, 1))
	numbers := func(count int, low, high int64, separator string) string {
		words := make([]string, count)
		for i := range words {
			words[i] = fmt.Sprint(low + chance.Int64N(high-low+1))
		}
		return strings.Join(words, separator)
	}
	var edges strings.Builder
	for range 1_000_000 {
		fmt.Fprintf(&edges, "n%d,n%d\n", chance.IntN(300_000), chance.IntN(300_000))
	}
	graph := filepath.Join(b.scratch, "graph.csv")
	if err := os.WriteFile(graph, []byte(edges.String()), 0o666); err != nil {
		return err
	}
	for _, c := range []struct{ game, size, position string }{
		{"subtraction", "", "10**18"}, {"subtraction --misere --set takes=1,3,4", "", "10**18"},
		{"bash", "", "10**100 10**40"}, {"bash --misere", "", "10**100 10**40"},
		{"nim", "100,000 heaps", numbers(100_000, 1, 1e18, " ")}, {"nim --misere", "100,000 heaps", numbers(100_000, 1, 1e18, " ")},
		{"wythoff", "", "10**100 10**100+7"}, {"queen", "", "10**100 10**99"},
		{"multiplication", "", "10**1000"}, {"multiplication --set strict=True", "", "10**18"},
		{"integer-game", "100,000 digits", numbers(100_000, 0, 9, "")},
		{"game-of-sum", "2,000 numbers", numbers(2000, -1000, 1000, " ")},
		{"no-repeat", "", "10**18 3"}, {"no-repeat --misere", "", "10**18 3"}, {"die-tipping", "", "10**18 4"}, {"die-tipping --misere", "", "10**18 4"},
		{"pick-and-cut", "3,000 piles", numbers(3000, 0, 1e9, " ")},
		{"digital-deletions", "", "999999"}, {"calendar", "", "1900-01-01"},
		{"palindrome", "1,000 characters", numbers(1000, 0, 1, "")},
		{"redistribute", "1,000 piles", numbers(1000, 1, 1e9, " ")},
		{"deleting-divisors", "", "10**18"}, {"deleting-divisors", "a hard one to factor", "999999937*999999929"},
		{graph, "1,000,000 edges", "n1"},
	} {
		run := b.command(append([]string{"solve", "--batch", "--json"}, strings.Fields(c.game)...)...)
		run.input = c.position + "\n"
		best, err := b.best(run)
		if err != nil {
			return err
		}
		if c.size == "" {
			c.size = c.position
		}
		fmt.Printf("%-40s %-22s %6.3f s  %v, by %v\n", filepath.Base(c.game), c.size, best[0].seconds, best[0].fields()["outcome"], best[0].fields()["method"])
	}
	return nil
}
