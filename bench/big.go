package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// bigSolve is one row of the suite.
type bigSolve struct {
	name     string
	ours     command
	outcome  string // the right answer
	writes   string // a file whose size to report, if any
	peer     string // a key of peerPrograms, if any
	peerArgs []string
}

// bigGames times the large solves once each, beside the peers that are given.
func bigGames(b *bench) error {
	for _, s := range b.bigSolves() {
		if !b.takes(s.name) {
			continue
		}
		if err := b.timeBigSolve(s); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) bigSolves() []bigSolve {
	connectFour := func(verb string, width, height int) command {
		size := fmt.Sprintf("--set=width=%d --set=height=%d", width, height)
		return b.command(verb, workload("connect_four.py"), "--json").withWords(size)
	}
	fiveByFive := connectFour("solve", 5, 5)
	table := filepath.Join(b.scratch, "four.grundy")
	return []bigSolve{
		{name: "Connect Four 5x4", ours: connectFour("solve", 5, 4), outcome: "draw"},
		{
			name: "Connect Four 5x5 in 1 GiB", ours: fiveByFive.with("--memory=1GiB"), outcome: "draw",
			peer: "gamesman", peerArgs: []string{"--notiers", "--nodb", "--solve"},
		},
		{name: "  on one thread", ours: fiveByFive.with("--memory=1GiB", "--threads=1"), outcome: "draw"},
		{name: "  in 256 MiB", ours: fiveByFive.with("--memory=256MiB"), outcome: "draw"},
		{name: "build 5x4", ours: connectFour("build", 5, 4).with("-o", table), outcome: "draw", writes: table},
		{name: "  a query of 5x4", ours: b.command("solve", table, "--json"), outcome: "draw"},
		{
			name: "quick Cram 5x6", outcome: "win",
			ours: b.command("solve", "cram", "5", "6", "--search", "--quick", "--json"),
			peer: "mcgs", peerArgs: []string{"[impartial domineering] " + emptyBoard(5, 6) + " {N}"},
		},
		{
			name: "quick Domineering 6x6", outcome: "win",
			ours: b.command("solve", "domineering", "6", "6", "--quick", "--json"),
			peer: "mcgs", peerArgs: []string{"[domineering] " + emptyBoard(6, 6) + " {B}"},
		},
		{
			name: "quick Connect Four 6x5", ours: connectFour("solve", 6, 5).with("--quick"), outcome: "draw",
			peer: "fhourstones",
		},
	}
}

// emptyBoard writes one as MCGS reads it: a dot for each square, and a bar between rows.
func emptyBoard(rows, columns int) string {
	row := strings.Repeat(".", columns)
	return strings.Join(slices.Repeat([]string{row}, rows), "|")
}

func (b *bench) timeBigSolve(s bigSolve) error {
	ours, err := measure(s.ours)
	if err != nil {
		return err
	}
	answer := ours.fields()
	if answer["outcome"] != s.outcome {
		return fmt.Errorf("%s: %s", s.name, ours.output)
	}
	fmt.Printf("%-26s %v %10v positions", s.name, ours, answer["positions"])
	if s.writes != "" {
		info, err := os.Stat(s.writes)
		if err != nil {
			return err
		}
		fmt.Printf("  %d bytes", info.Size())
	}
	if binary := b.peers[s.peer]; binary != "" {
		peer := newCommand(binary).with(s.peerArgs...)
		peer.input = "\n" // for a peer that reads the moves so far, of which there are none
		theirs, err := measure(peer)
		if err != nil {
			return err
		}
		fmt.Printf("   %s %v  %5.2fx", s.peer, theirs, theirs.seconds/ours.seconds)
	}
	fmt.Println()
	return nil
}
