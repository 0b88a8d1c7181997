package main

import (
	"fmt"
	"path/filepath"
	"slices"
)

// workloads are rule files in bench/workloads, each with a Python tuple of its arguments.
var workloads = []struct {
	name, arguments string
	words           []string
}{
	{"wythoff", "(500, 500)", []string{"500", "500"}},
	{"deleting_divisors", "(500000,)", []string{"500000"}},
	{"cram", "()", nil},
	{"connect_four", "()", nil},
	{"sorted_heaps", "((17, 18, 19, 20, 21, 22),)", []string{"17,18,19,20,21,22"}},
	{"digital_deletions", "('999999',)", []string{"999999"}},
	{"kalah", "(4, 3)", []string{"4", "3"}},
}

func workload(file string) string { return filepath.Join("bench", "workloads", file) }

// withDeepStack runs a brute force, which recurses deeply.
func withDeepStack(args ...string) command {
	return command{args: append([]string{"sh", "-c", `ulimit -s 1000000 && exec "$@"`, "sh"}, args...)}
}

func againstCpp(b *bench) error {
	peer := filepath.Join(b.scratch, "baseline")
	if _, err := measure(command{args: []string{"g++", "-O2", "-std=c++17", "-o", peer, workload("baseline.cc")}}); err != nil {
		return err
	}
	return b.against(func(name, _ string) command { return withDeepStack(peer, name) })
}

func againstPython(b *bench) error {
	return b.against(func(name, arguments string) command {
		return withDeepStack("python3", workload("baseline.py"), workload(name+".py"), arguments)
	})
}

func (b *bench) against(peer func(name, arguments string) command) error {
	var ratios, alone []float64
	for _, w := range workloads {
		args := slices.Concat([]string{"solve", workload(w.name + ".py"), "--json"}, w.words)
		best, err := b.best(peer(w.name, w.arguments), b.command(args...), b.command(append(args, "--threads", "1")...))
		if err != nil {
			return err
		}
		for field, want := range best[0].fields() {
			if got := best[1].fields()[field]; got != want {
				return fmt.Errorf("%s: the peer's %s is %v, and Grundy's %v", w.name, field, want, got)
			}
		}
		ratios, alone = append(ratios, best[0].seconds/best[1].seconds), append(alone, best[0].seconds/best[2].seconds)
		fmt.Printf("%-18s peer %v   grundy %v  %6.2fx   on one thread %6.2fx\n", w.name, best[0], best[1], ratios[len(ratios)-1], alone[len(alone)-1])
	}
	fmt.Printf("geometric mean %.2fx; on one thread %.2fx\n", geometricMean(ratios), geometricMean(alone))
	return nil
}

func startUp(b *bench) error {
	best, err := b.best(b.command("solve", "examples/marbles.py", "14"), b.command("solve", workload("kalah.py"), "2", "2"))
	if err == nil {
		fmt.Printf("marbles 14  %v\nkalah 2 2   %v\n", best[0], best[1])
	}
	return err
}
