package main

import (
	"fmt"
	"path/filepath"
	"slices"
)

// bruteForceGame is a rule file in bench/workloads, and its start.
type bruteForceGame struct {
	name  string
	tuple string // the start, as baseline.py takes it; baseline.cc has its own built in
	words string // the start, as Grundy takes it
}

var bruteForceGames = []bruteForceGame{
	{"wythoff", "(500, 500)", "500 500"},
	{"deleting_divisors", "(500000,)", "500000"},
	{"cram", "()", ""},
	{"connect_four", "()", ""},
	{"sorted_heaps", "((17, 18, 19, 20, 21, 22),)", "17,18,19,20,21,22"},
	{"digital_deletions", "('999999',)", "999999"},
	{"kalah", "(4, 3)", "4 3"},
	{"row_ends", "()", ""},

	// These are in everyday Python: strings, grids, sets, a Counter, a recursive helper and a dataclass.
	{"flip_game", "('++++++++++++++++++++++++++++++',)", "'++++++++++++++++++++++++++++++'"},
	{"clobber", "(4, 4)", "4 4"},
	{"node_kayles", "()", ""},
	{"merge_cards", "(4,)", "4"},
	{"cram_regions", "(4, 6)", "4 6"},
	{"three_in_a_row", "()", ""},
}

// withDeepStack gives the command for a brute force, which recurses deeply.
func withDeepStack(args ...string) command {
	return newCommand("sh", "-c", `ulimit -s 1000000 && exec "$@"`, "sh").with(args...)
}

func againstCpp(b *bench) error { return b.againstCompiled("-O2") }

// againstExpert times a specialist's C++, which has dense arrays, flat hash tables and loops from the end.
func againstExpert(b *bench) error { return b.againstCompiled("-O3", "-march=native", "-DEXPERT") }

func (b *bench) againstCompiled(flags ...string) error {
	binary := filepath.Join(b.scratch, "baseline")
	compile := newCommand("g++", "-std=c++17", "-o", binary, workload("baseline.cc")).with(flags...)
	if _, err := measure(compile); err != nil {
		return err
	}
	return b.against(func(g bruteForceGame) command { return withDeepStack(binary, g.name) })
}

func againstPython(b *bench) error {
	return b.against(func(g bruteForceGame) command {
		return withDeepStack("python3", workload("baseline.py"), workload(g.name+".py"), g.tuple)
	})
}

// against times a brute force beside Grundy, on all its threads and on one, and checks that their answers agree.
func (b *bench) against(bruteForce func(bruteForceGame) command) error {
	var speedUps, oneThreadSpeedUps []float64
	for _, g := range bruteForceGames {
		if !b.takes(g.name) {
			continue
		}
		solve := b.command("solve", workload(g.name+".py"), "--json").withWords(g.words)
		best, err := b.best(bruteForce(g), solve, solve.with("--threads", "1"))
		if err != nil {
			return err
		}
		theirs := best[0]
		ours := best[1]
		oneThread := best[2]
		for field, want := range theirs.fields() {
			if got := ours.fields()[field]; got != want {
				return fmt.Errorf("%s: the peer's %s is %v, and Grundy's %v", g.name, field, want, got)
			}
		}
		speedUp := theirs.seconds / ours.seconds
		oneThreadSpeedUp := theirs.seconds / oneThread.seconds
		fmt.Printf("%-18s peer %v   grundy %v  %6.2fx   on one thread %6.2fx\n",
			g.name, theirs, ours, speedUp, oneThreadSpeedUp)
		speedUps = append(speedUps, speedUp)
		oneThreadSpeedUps = append(oneThreadSpeedUps, oneThreadSpeedUp)
	}
	if len(speedUps) == 0 {
		return fmt.Errorf("no game's name holds %q", b.only)
	}
	fmt.Printf("geometric mean %.2fx, the worst %.2fx; on one thread %.2fx, the worst %.2fx\n",
		geometricMean(speedUps), slices.Min(speedUps), geometricMean(oneThreadSpeedUps), slices.Min(oneThreadSpeedUps))
	return nil
}
