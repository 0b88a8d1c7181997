package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

// formulaHits counts the games of patterns.txtar for which pattern finds the losing positions.
func formulaHits(b *bench) error {
	archive, err := txtar.ParseFile("bench/patterns.txtar")
	if err != nil {
		return err
	}
	var times []float64
	hits := 0
	for _, file := range archive.Files {
		if !strings.Contains(file.Name, b.only) {
			continue
		}
		formula, seconds, hit, err := b.findFormula(file)
		if err != nil {
			return err
		}
		times = append(times, seconds)
		if hit {
			hits++
		}
		fmt.Printf("%-4s %-30s %5.1f s  %s\n", map[bool]string{true: "hit", false: "MISS"}[hit], file.Name, seconds, formula)
	}
	slices.Sort(times)
	fmt.Printf("%d of %d, in a median of %.1f s and at most %.1f s\n", hits, len(times), times[len(times)/2], times[len(times)-1])
	return nil
}

// findFormula gives a hit if the formula agrees with the known one on the far ranges.
func (b *bench) findFormula(file txtar.File) (formula string, seconds float64, hit bool, err error) {
	header := func(name string) string {
		return string(regexp.MustCompile("(?m)^# " + name + ": (.*)$").FindSubmatch(file.Data)[1])
	}
	path, ranges := filepath.Join(b.scratch, file.Name), strings.Fields(header("ranges"))
	if err := os.WriteFile(path, file.Data, 0o600); err != nil {
		return "", 0, false, err
	} else if _, err := measure(b.command(append([]string{"check", path, "--losing", header("losing")}, ranges...)...)); err != nil {
		return "", 0, false, fmt.Errorf("the known formula is wrong: %w", err)
	}
	run, err := measure(b.command(append([]string{"pattern", path, "--json"}, ranges...)...))
	var answer struct{ Losing struct{ Formula string } }
	if err != nil || json.Unmarshal(run.output, &answer) != nil || answer.Losing.Formula == "" {
		return "", run.seconds, false, err
	}
	// The far positions are too large to solve. So the two formulas are compared in a game with the same parameters, in which all are lost.
	entry := regexp.MustCompile(`def start(\(.*\)):`).FindSubmatch(file.Data)
	if entry == nil {
		entry = regexp.MustCompile(`def moves(\(.*\)):`).FindSubmatch(file.Data)
	}
	if err := os.WriteFile(path, fmt.Appendf(slices.Clip(file.Data), "def start%s: return 0\nresult = canonical = show = None\ndel result, canonical, show\nmisere = scoring = False\ndef moves(n): return []\n", entry[1]), 0o600); err != nil {
		return "", 0, false, err
	}
	same := fmt.Sprintf("bool(%s) == bool(%s)", answer.Losing.Formula, header("losing"))
	_, differs := measure(b.command(append([]string{"check", path, "--budget", "1", "--losing", same}, strings.Fields(header("far"))...)...))
	return answer.Losing.Formula, run.seconds, differs == nil, nil
}
