package main

import (
	"bufio"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// heapGames times grundy period, beside the peers that are given.
func heapGames(b *bench) error {
	for _, c := range []struct {
		game  string
		last  int // the largest heap, or the least that proves the period
		proof bool
	}{
		{"0.6", 1 << 20, false}, {"0.16", 1 << 22, false}, {"0.354", 20_126_195, true}, {"0.376", 4_536_507, true},
		{"grundys-game", 1<<20 - 1, false}, {"0.007", 1 << 17, false}, {"subtract-a-square", 1 << 20, false},
	} {
		ours := b.command("period", c.game, "--json")
		if !c.proof {
			ours.args = append(ours.args, "--keep-going", "--max", fmt.Sprint(c.last))
		}
		best, err := b.best(ours)
		if err != nil {
			return err
		}
		if c.proof && best[0].fields()["status"] != "proved" {
			return fmt.Errorf("%s was not proved", c.game)
		}
		fmt.Printf("%-18s to %-9d grundy %v", c.game, c.last, best[0])
		var peer float64
		var method string
		if c.game == "grundys-game" && *b.peers["czajka"] != "" {
			largest := best[0].fields()["largest"].(map[string]any)
			peer, err = czajka(*b.peers["czajka"], fmt.Sprintf("n=2^20 largest G[%v]=%v ", largest["at"], largest["value"]))
		} else if c.game[0] == '0' && *b.peers["ogs"] != "" {
			peer, method, err = b.ogs(c.game, c.last)
		}
		if err != nil {
			return err
		}
		if peer > 0 {
			fmt.Printf("   peer %7.2f s %-5s %6.1fx", peer, method, peer/best[0].seconds)
		}
		fmt.Println()
	}
	return nil
}

// ogs runs once, by the method that is quickest on a shorter run.
func (b *bench) ogs(game string, last int) (seconds float64, method string, err error) {
	run := func(method string, last int) (sample, error) {
		return measure(command{args: []string{*b.peers["ogs"], game, "-m", method, "-n", fmt.Sprint(last)}})
	}
	methods := []string{"rc", "rcs", "rc2", "rc2s"}
	if last <= 1<<17 {
		methods = append(methods, "naive")
	}
	for _, trial := range methods {
		if s, err := run(trial, min(last/3, 1<<18)); err != nil {
			return 0, "", err
		} else if method == "" || s.seconds < seconds {
			seconds, method = s.seconds, trial
		}
	}
	theirs, err := run(method, last)
	if err != nil {
		return 0, "", err
	}
	ours, err := measure(b.command("solve", game, fmt.Sprint(last), "--json"))
	if err == nil && !strings.Contains(string(theirs.output), fmt.Sprintf("nimber of %d: %v ", last, ours.fields()["grundy"])) {
		err = fmt.Errorf("%s: the peer disagrees about heap %d", game, last)
	}
	return theirs.seconds, method, err
}

// czajka times his program, which takes no bound, until it reports on 2^20 heaps.
func czajka(binary, want string) (float64, error) {
	cmd, began := exec.Command(binary, "grundy"), time.Now()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	defer cmd.Wait()
	defer cmd.Process.Kill()
	lines := bufio.NewScanner(out)
	for lines.Scan() && !strings.HasPrefix(lines.Text(), "n=2^20 ") {
	}
	if !strings.HasPrefix(lines.Text(), want) {
		return 0, fmt.Errorf("the peer says %q, and Grundy %q", lines.Text(), want)
	}
	return time.Since(began).Seconds(), nil
}
