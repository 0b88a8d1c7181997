package main

import "fmt"

// startUp times two solves that are so small that most of their time goes on starting, and on compiling the rules.
func startUp(b *bench) error {
	marbles := b.command("solve", "examples/marbles.py", "14")
	kalah := b.command("solve", workload("kalah.py"), "2", "2")
	best, err := b.best(marbles, kalah)
	if err != nil {
		return err
	}
	fmt.Printf("marbles 14  %v\nkalah 2 2   %v\n", best[0], best[1])
	return nil
}
