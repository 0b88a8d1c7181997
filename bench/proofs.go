package main

import "fmt"

const (
	proofSeconds = 1      // the most that a proof may take, from start to finish
	proofBudget  = "0.95" // a little less, for Grundy to plan for
)

// shares holds the percentages of some games that were proved, and that were proved with a formula.
type shares struct{ proved, readable float64 }

func (s shares) print(name string, games int) {
	fmt.Printf("%-18s %3d games  %3.0f%% proved  %3.0f%% with a formula\n", name, games, s.proved, s.readable)
}

// proofShares gives, for each family, the share of games whose losing positions are proved within a second.
// Each family counts equally in the mean, whatever its size.
func proofShares(b *bench) error {
	var sum shares
	var familyCount float64
	games := 0
	for _, f := range families() {
		if !b.takes(f.name) {
			continue
		}
		s, err := b.proveFamily(f)
		if err != nil {
			return err
		}
		s.print(f.name, len(f.games))
		sum.proved += s.proved
		sum.readable += s.readable
		familyCount++
		games += len(f.games)
	}
	mean := shares{proved: sum.proved / familyCount, readable: sum.readable / familyCount}
	mean.print("mean", games)
	return nil
}

// proveFamily tries each game of a family, and prints those that it misses.
func (b *bench) proveFamily(f *family) (shares, error) {
	var proved, readable float64
	for _, g := range f.games {
		path, err := b.saveRules("game.py", g.rules)
		if err != nil {
			return shares{}, err
		}
		pattern := b.command("pattern", path, "--json", "--of", "outcome", "--budget", proofBudget)
		losing, seconds, err := runPattern(pattern.withWords(g.words))
		if err != nil {
			return shares{}, fmt.Errorf("%s, %s: %w", f.name, g.name, err)
		}
		if losing.Status != "proved" || seconds > proofSeconds {
			fmt.Printf("  missed: %s: %s in %.2f s  %s\n", g.name, losing.Status, seconds, losing.Formula)
			continue
		}
		proved++
		if losing.Formula != "" { // otherwise the answer is only an automaton
			readable++
		}
	}
	total := float64(len(f.games))
	return shares{proved: 100 * proved / total, readable: 100 * readable / total}, nil
}
