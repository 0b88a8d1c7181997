package main

import (
	"bufio"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// heapCase is a heap game, and how far to compute its Grundy values.
type heapCase struct {
	game  string
	last  int  // the largest heap, or the least that proves the period
	proof bool // whether Grundy goes on until it has proved the period
}

var heapCases = []heapCase{
	{game: "0.6", last: 1 << 20},
	{game: "0.16", last: 1 << 22},
	{game: "0.354", last: 20_126_195, proof: true},
	{game: "0.376", last: 4_536_507, proof: true},
	{game: "grundys-game", last: 1<<20 - 1},
	{game: "0.007", last: 1 << 17},
	{game: "subtract-a-square", last: 1 << 20},
}

// heapGames times grundy period, beside the peers that are given.
func heapGames(b *bench) error {
	for _, c := range heapCases {
		period := b.command("period", c.game, "--json")
		if !c.proof {
			period = period.with("--keep-going", "--max", fmt.Sprint(c.last))
		}
		ours, err := b.bestOf(period)
		if err != nil {
			return err
		}
		if c.proof && ours.fields()["status"] != "proved" {
			return fmt.Errorf("%s was not proved", c.game)
		}
		fmt.Printf("%-18s to %-9d grundy %v", c.game, c.last, ours)

		theirs, err := b.timeHeapPeer(c, ours)
		if err != nil {
			return err
		}
		if theirs.seconds > 0 {
			fmt.Printf("   peer %7.2f s %-5s %6.1fx", theirs.seconds, theirs.method, theirs.seconds/ours.seconds)
		}
		fmt.Println()
	}
	return nil
}

// peerTime is how long a peer took, and by which of its methods, if it has several.
type peerTime struct {
	seconds float64
	method  string
}

// timeHeapPeer gives the zero time if no peer that was given takes the game.
func (b *bench) timeHeapPeer(c heapCase, ours sample) (peerTime, error) {
	isOctal := strings.HasPrefix(c.game, "0.")
	switch {
	case c.game == "grundys-game" && b.peers["czajka"] != "":
		return b.timeCzajka(ours)
	case isOctal && b.peers["ogs"] != "":
		return b.timeOGS(c)
	}
	return peerTime{}, nil
}

// timeOGS runs ogsolve once, by its quickest method, and checks that Grundy agrees about the last heap.
func (b *bench) timeOGS(c heapCase) (peerTime, error) {
	method, err := b.quickestOGSMethod(c)
	if err != nil {
		return peerTime{}, err
	}
	theirs, err := b.runOGS(c.game, method, c.last)
	if err != nil {
		return peerTime{}, err
	}
	ours, err := measure(b.command("solve", c.game, fmt.Sprint(c.last), "--json"))
	if err != nil {
		return peerTime{}, err
	}
	want := fmt.Sprintf("nimber of %d: %v ", c.last, ours.fields()["grundy"])
	if !strings.Contains(string(theirs.output), want) {
		return peerTime{}, fmt.Errorf("%s: the peer disagrees about heap %d", c.game, c.last)
	}
	return peerTime{theirs.seconds, method}, nil
}

// quickestOGSMethod tries each on a shorter run.
func (b *bench) quickestOGSMethod(c heapCase) (string, error) {
	const (
		longestNaive = 1 << 17 // the naive method takes quadratic time
		longestTrial = 1 << 18
	)
	methods := []string{"rc", "rcs", "rc2", "rc2s"}
	if c.last <= longestNaive {
		methods = append(methods, "naive")
	}
	var quickest peerTime
	for i, method := range methods {
		trial, err := b.runOGS(c.game, method, min(c.last/3, longestTrial))
		if err != nil {
			return "", err
		}
		if i == 0 || trial.seconds < quickest.seconds {
			quickest = peerTime{trial.seconds, method}
		}
	}
	return quickest.method, nil
}

func (b *bench) runOGS(game, method string, last int) (sample, error) {
	return measure(newCommand(b.peers["ogs"], game, "-m", method, "-n", fmt.Sprint(last)))
}

// timeCzajka times that program, which takes no bound, until it reports on 2^20 heaps of Grundy's game.
// It must have found the same largest value as our run, at the same heap.
func (b *bench) timeCzajka(ours sample) (peerTime, error) {
	const reportStart = "n=2^20 "
	largest := ours.fields()["largest"].(map[string]any)
	want := fmt.Sprintf("%slargest G[%v]=%v ", reportStart, largest["at"], largest["value"])

	cmd := exec.Command(b.peers["czajka"], "grundy")
	began := time.Now()
	output, err := cmd.StdoutPipe()
	if err != nil {
		return peerTime{}, err
	}
	if err := cmd.Start(); err != nil {
		return peerTime{}, err
	}
	defer func() {
		cmd.Process.Kill()
		cmd.Wait()
	}()

	lines := bufio.NewScanner(output)
	for lines.Scan() {
		if strings.HasPrefix(lines.Text(), reportStart) {
			break
		}
	}
	if !strings.HasPrefix(lines.Text(), want) {
		return peerTime{}, fmt.Errorf("the peer says %q, and Grundy %q", lines.Text(), want)
	}
	return peerTime{seconds: time.Since(began).Seconds()}, nil
}
