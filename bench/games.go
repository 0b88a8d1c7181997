package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// contestCase is a position as large as a judge would set.
type contestCase struct {
	game     string // with its flags
	position string
	about    string // what to print in place of the position, if anything
}

// contestSizes times the built-in games at the sizes that judges set, and a large edge list.
func contestSizes(b *bench) error {
	chance := rand.New(rand.NewPCG(1, 1))
	graph := filepath.Join(b.scratch, "graph.csv")
	if err := os.WriteFile(graph, randomEdges(chance), 0o666); err != nil {
		return err
	}
	for _, c := range contestCases(chance, graph) {
		solve := b.command("solve", "--batch", "--json").withWords(c.game)
		solve.input = c.position + "\n" // many are too long for a command line
		best, err := b.bestOf(solve)
		if err != nil {
			return err
		}
		answer := best.fields()
		fmt.Printf("%-40s %-22s %6.3f s  %v, by %v\n",
			filepath.Base(c.game), cmp.Or(c.about, c.position), best.seconds, answer["outcome"], answer["method"])
	}
	return nil
}

// randomEdges gives a graph as CSV.
func randomEdges(chance *rand.Rand) []byte {
	const edges, nodes = 1_000_000, 300_000
	var text []byte
	for range edges {
		text = fmt.Appendf(text, "n%d,n%d\n", chance.IntN(nodes), chance.IntN(nodes))
	}
	return text
}

func contestCases(chance *rand.Rand, graph string) []contestCase {
	numbers := func(count int, low, high int64, separator string) string {
		words := make([]string, count)
		for i := range words {
			words[i] = fmt.Sprint(low + chance.Int64N(high-low+1))
		}
		return strings.Join(words, separator)
	}
	return []contestCase{
		{game: "subtraction", position: "10**18"},
		{game: "subtraction --misere --set takes=1,3,4", position: "10**18"},
		{game: "bash", position: "10**100 10**40"},
		{game: "bash --misere", position: "10**100 10**40"},
		{game: "nim", position: numbers(100_000, 1, 1e18, " "), about: "100,000 heaps"},
		{game: "nim --misere", position: numbers(100_000, 1, 1e18, " "), about: "100,000 heaps"},
		{game: "wythoff", position: "10**100 10**100+7"},
		{game: "queen", position: "10**100 10**99"},
		{game: "multiplication", position: "10**1000"},
		{game: "multiplication --set strict=True", position: "10**18"},
		{game: "integer-game", position: numbers(100_000, 0, 9, ""), about: "100,000 digits"},
		{game: "game-of-sum", position: numbers(2000, -1000, 1000, " "), about: "2,000 numbers"},
		{game: "no-repeat", position: "10**18 3"},
		{game: "no-repeat --misere", position: "10**18 3"},
		{game: "die-tipping", position: "10**18 4"},
		{game: "die-tipping --misere", position: "10**18 4"},
		{game: "pick-and-cut", position: numbers(3000, 0, 1e9, " "), about: "3,000 piles"},
		{game: "digital-deletions", position: "999999"},
		{game: "calendar", position: "1900-01-01"},
		{game: "palindrome", position: numbers(1000, 0, 1, ""), about: "1,000 characters"},
		{game: "redistribute", position: numbers(1000, 1, 1e9, " "), about: "1,000 piles"},
		{game: "deleting-divisors", position: "10**18"},
		{game: "deleting-divisors", position: "999999937*999999929", about: "a hard one to factor"},
		{game: graph, position: "n1", about: "1,000,000 edges"},
	}
}
