// Command bench times Grundy beside its peers, in one run on one machine. Run it
// from the root of the repository, with nothing else at work:
//
//	go run ./bench [flags] SUITE...
//
// docs/performance.md has its figures.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// suites holds each under its name.
var suites = map[string]func(*bench) error{
	"cpp":      againstCpp,
	"python":   againstPython,
	"games":    contestSizes,
	"heaps":    heapGames,
	"patterns": formulaHits,
	"proofs":   proofShares,
	"big":      bigGames,
	"scale":    tenTimesTheSize,
	"start":    startUp,
}

// bench is one run.
type bench struct {
	grundy  string // the binary
	scratch string
	runs    int
	only    string
	peers   map[string]*string // the binaries of those that are given
}

func main() {
	log.SetFlags(0)
	b := new(bench)
	flag.IntVar(&b.runs, "runs", 3, "how often to time each side; the best time counts")
	flag.StringVar(&b.only, "only", "", "take only the games whose names hold this `text`")
	b.peers = map[string]*string{}
	for name, usage := range map[string]string{"ogs": "Beling's ogsolve", "czajka": "Czajka's analyze",
		"gamesman": "GamesmanClassic's mwin4, for 5 by 5", "mcgs": "MCGS", "fhourstones": "Fhourstones' SearchGame, for 6 by 5"} {
		b.peers[name] = flag.String(name, "", "the `binary` of "+usage)
	}
	flag.Parse()
	if flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), func(name string) bool { return suites[name] == nil }) {
		log.Fatalf("usage: go run ./bench [flags] SUITE...\nthe suites are %v", slices.Sorted(maps.Keys(suites)))
	}
	if err := b.run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(names []string) (err error) {
	b.scratch, err = os.MkdirTemp("", "grundy-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	b.grundy = filepath.Join(b.scratch, "grundy")
	if _, err := measure(command{args: []string{"go", "build", "-o", b.grundy, "./cmd/grundy"}}); err != nil {
		return err
	}
	for _, name := range names {
		fmt.Printf("== %s\n", name)
		if err := suites[name](b); err != nil {
			return err
		}
	}
	return nil
}
