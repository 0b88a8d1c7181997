// Command bench times Grundy beside its peers, in one run on one machine. Run it
// from the root of the repository, with nothing else at work:
//
//	go run ./bench [flags] SUITE...
//
// It builds Grundy, and measures whole processes (measure.go). Each suite is a function that prints a table:
//
//	cpp, python  brute.go     rule files, beside a brute force in that language
//	expert       brute.go     the same, beside a specialist's C++
//	start        start.go     solves so small that starting is most of their time
//	queries      queries.go   a bot's queries through the Python package, beside a new process for each
//	games        games.go     the built-in games, at the sizes of contests
//	heaps        heaps.go     long sequences of Grundy values
//	big          big.go       large solves, beside programs made for one game
//	cluster      cluster.go   one node of a Slurm cluster against two, and a build that survives kills
//	layers       layers.go    solves in layers, up to Connect Four 6x5, with their peak disk
//	partizan     partizan.go  canonical forms, beside CGSuite's
//	scale        scale.go     the cost of a position as a game grows
//	tables       tables.go    the size of a saved table, and the time of a query
//	patterns     patterns.go  how often a known formula is found
//	proofs       proofs.go    how many of the games of families.go are proved
//	quotients    quotients.go misère quotients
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
	"strings"
)

// suites holds each under its name.
var suites = map[string]func(*bench) error{
	"cpp":       againstCpp,
	"expert":    againstExpert,
	"python":    againstPython,
	"games":     contestSizes,
	"heaps":     heapGames,
	"patterns":  formulaHits,
	"proofs":    proofShares,
	"big":       bigGames,
	"cluster":   onSlurm,
	"layers":    solvesInLayers,
	"partizan":  partizanValues,
	"scale":     tenTimesTheSize,
	"queries":   packageQueries,
	"tables":    tableSizes,
	"start":     startUp,
	"quotients": misereQuotients,
}

// peerPrograms describes the programs of others that a suite can time, each under the flag that gives its binary.
var peerPrograms = map[string]string{
	"ogs":          "Beling's ogsolve",
	"czajka":       "Czajka's analyze",
	"gamesman":     "GamesmanClassic's mwin4, for 5 by 5",
	"miseresolver": "a command that runs CGSuite's MisereSolver, as quotients.go says",
	"cgsuite":      "a command that runs CGSuite's core on Domineering, as partizan.go says",
	"mcgs":         "MCGS",
	"fhourstones":  "Fhourstones' SearchGame, for 6 by 5",
}

// bench is one run of this command.
type bench struct {
	grundy  string            // the binary
	scratch string            // a folder that is removed at the end
	runs    int               // how often a command is timed
	only    string            // a part of the names of the games to take
	peers   map[string]string // the binaries of the peers that are given
}

func main() {
	log.SetFlags(0)
	b := &bench{peers: map[string]string{}}
	flag.IntVar(&b.runs, "runs", 3, "how often to time each side; the best time counts")
	flag.StringVar(&b.only, "only", "", "take only the games whose names hold this `text`")
	for name, description := range peerPrograms {
		flag.Func(name, "the `binary` of "+description, func(binary string) error {
			b.peers[name] = binary
			return nil
		})
	}
	flag.Parse()

	isUnknown := func(name string) bool { return suites[name] == nil }
	if flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), isUnknown) {
		log.Fatalf("usage: go run ./bench [flags] SUITE...\nthe suites are %v", slices.Sorted(maps.Keys(suites)))
	}
	if err := b.run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

// run builds Grundy, and then runs the suites of these names.
func (b *bench) run(names []string) error {
	scratch, err := os.MkdirTemp("", "grundy-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b.scratch = scratch
	b.grundy = filepath.Join(scratch, "grundy")
	if _, err := measure(newCommand("go", "build", "-o", b.grundy, "./cmd/grundy")); err != nil {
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

// takes reports whether the flag -only lets a game through.
func (b *bench) takes(name string) bool { return strings.Contains(name, b.only) }

// workload gives the path of a file in the folder of workloads.
func workload(file string) string { return filepath.Join("bench", "workloads", file) }
