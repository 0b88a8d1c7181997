package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/rogpeppe/go-internal/txtar"
)

// knownGame is a rule file of patterns.txtar, with what the comments at its head say.
type knownGame struct {
	name, rules string
	ranges      string // those in which to find a formula
	far         string // much larger ranges, in which to test it
	losing      string // the known formula
}

func readKnownGame(file txtar.File) knownGame {
	rules := string(file.Data)
	header := func(name string) string {
		match := regexp.MustCompile("(?m)^# " + name + ": (.*)$").FindStringSubmatch(rules)
		return match[1]
	}
	return knownGame{
		name:   file.Name,
		rules:  rules,
		ranges: header("ranges"),
		far:    header("far"),
		losing: header("losing"),
	}
}

// formulaHits counts the games of patterns.txtar for which pattern finds the losing positions.
func formulaHits(b *bench) error {
	archive, err := txtar.ParseFile("bench/patterns.txtar")
	if err != nil {
		return err
	}
	var times []float64
	hits := 0
	for _, file := range archive.Files {
		if !b.takes(file.Name) {
			continue
		}
		g := readKnownGame(file)
		found, seconds, err := b.findFormula(g)
		if err != nil {
			return err
		}
		hit, err := b.agreesFarAway(g, found)
		if err != nil {
			return err
		}
		verdict := "MISS"
		if hit {
			verdict = "hit"
			hits++
		}
		fmt.Printf("%-4s %-30s %5.1f s  %s\n", verdict, g.name, seconds, found.Formula)
		times = append(times, seconds)
	}
	slices.Sort(times)
	median := times[len(times)/2]
	fmt.Printf("%d of %d, in a median of %.1f s and at most %.1f s\n", hits, len(times), median, slices.Max(times))
	return nil
}

// losingPositions is what grundy pattern says of them.
type losingPositions struct{ Status, Formula, Code string }

// runPattern runs grundy pattern, which must have been given --json.
func runPattern(pattern command) (losing losingPositions, seconds float64, err error) {
	run, err := measure(pattern)
	if err != nil {
		return losingPositions{}, 0, err
	}
	var answer struct{ Losing losingPositions }
	err = json.Unmarshal(run.output, &answer)
	return answer.Losing, run.seconds, err
}

// saveRules writes a rule file in the scratch folder, and gives its path.
func (b *bench) saveRules(name, rules string) (string, error) {
	path := filepath.Join(b.scratch, name)
	return path, os.WriteFile(path, []byte(rules), 0o600)
}

// findFormula checks the known formula, and then times Grundy's search for its own.
func (b *bench) findFormula(g knownGame) (found losingPositions, seconds float64, err error) {
	path, err := b.saveRules(g.name, g.rules)
	if err != nil {
		return found, 0, err
	}
	if _, err := measure(b.command("check", path, "--losing", g.losing).withWords(g.ranges)); err != nil {
		return found, 0, fmt.Errorf("the known formula is wrong: %w", err)
	}
	return runPattern(b.command("pattern", path, "--json").withWords(g.ranges))
}

// allLost, after any rules, makes a game in which every start is lost. It keeps their helpers, which a formula may
// call. Its verb takes the parameters of a start.
const allLost = `def start%s: return 0
result = canonical = show = None
del result, canonical, show
misere = scoring = False
def moves(n): return []
`

// agreesFarAway reports whether a formula agrees with the known one on the far ranges.
//
// Those positions are too large to solve. So they are taken as starts of a game in which all are lost, and Grundy
// checks the guess that a start is lost just when the two formulas agree about it.
func (b *bench) agreesFarAway(g knownGame, found losingPositions) (bool, error) {
	if found.Formula == "" {
		return false, nil
	}
	// The formula's code defines the functions that it calls.
	path, err := b.saveRules(g.name, found.Code+g.rules+fmt.Sprintf(allLost, g.startParameters()))
	if err != nil {
		return false, err
	}
	agree := fmt.Sprintf("bool(%s) == bool(%s)", found.Formula, g.losing)
	_, refuted := measure(b.command("check", path, "--budget", "1", "--losing", agree).withWords(g.far))
	return refuted == nil, nil
}

// startParameters gives those of start, or of moves if there is no start, in their parentheses.
func (g knownGame) startParameters() string {
	match := regexp.MustCompile(`def start(\(.*\)):`).FindStringSubmatch(g.rules)
	if match == nil {
		match = regexp.MustCompile(`def moves(\(.*\)):`).FindStringSubmatch(g.rules)
	}
	return match[1]
}
