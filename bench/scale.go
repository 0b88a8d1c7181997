package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// scaledGames has a game of each kind, with the words for two sizes. A position has about as many moves at either.
var scaledGames = []struct{ name, rules, small, large string }{
	{"one long line", "examples/marbles.py", "2000000", "20000000"},
	{"scattered positions", workload("scattered.py"), "99", "215"},
	{"a string", workload("flip_game.py"), "'" + strings.Repeat("+", 30) + "'", "'" + strings.Repeat("+", 35) + "'"},
	{"a box of ints", workload("row_ends.py"), "--set=count=3000", "--set=count=9500"},
	{"cycles", workload("chase.py"), "--set=size=26", "--set=size=46"},
	{"Connect Four", workload("connect_four.py"), "--set=width=5 --set=height=4", "--set=width=5 --set=height=5"},
}

// tenTimesTheSize solves each game at both sizes, the larger on one thread too.
func tenTimesTheSize(b *bench) error {
	for _, g := range scaledGames {
		if !b.takes(g.name) {
			continue
		}
		solve := b.command("solve", g.rules, "--json")
		solveLarge := solve.withWords(g.large)
		best, err := b.best(solve.withWords(g.small), solveLarge, solveLarge.with("--threads=1"))
		if err != nil {
			return err
		}
		small := best[0]
		large := best[1]
		oneThread := best[2]
		fmt.Printf("%-20s %s; %s; two threads %.2fx\n",
			g.name, costOfAPosition(small), costOfAPosition(large), oneThread.seconds/large.seconds)
	}
	return nil
}

// costOfAPosition shares the time and the memory of a whole solve among its positions.
func costOfAPosition(s sample) string {
	count, _ := s.fields()["positions"].(json.Number)
	positions, _ := count.Float64()
	nanoseconds := s.seconds * float64(time.Second)
	return fmt.Sprintf("%9s positions: %4.0f ns and %3.0f bytes each",
		count, nanoseconds/positions, float64(s.bytes)/positions)
}
