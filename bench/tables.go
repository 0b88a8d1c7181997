package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// tableSizes builds a table of each game of brute.go, and times one query of it by a new process.
func tableSizes(b *bench) error {
	table := filepath.Join(b.scratch, "sized.grundy")
	for _, g := range bruteForceGames {
		if !b.takes(g.name) {
			continue
		}
		built, err := measure(b.command("build", workload(g.name+".py"), "--json", "-o", table).withWords(g.words))
		if err != nil {
			return err
		}
		query, err := measure(b.command("solve", table, "--json"))
		if err != nil {
			return err
		}
		if got, want := query.fields()["outcome"], built.fields()["outcome"]; got != want {
			return fmt.Errorf("%s: the table gives %v, and its build gave %v", g.name, got, want)
		}
		info, err := os.Stat(table)
		if err != nil {
			return err
		}
		var positions float64
		if _, err := fmt.Sscan(fmt.Sprint(built.fields()["positions"]), &positions); err != nil {
			return fmt.Errorf("%s: %s", g.name, built.output)
		}
		fmt.Printf("%-18s %.2f bytes a position   build %v   a query %v\n",
			g.name, float64(info.Size())/positions, built, query)
	}
	return nil
}
