package rules

// These tests hold sweeps against searches: the value of every position, their order, and their count.

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve"
)

// sweepCase is a rule file, with the arguments of its start.
type sweepCase struct {
	source, args string
	misere       bool
	limits       game.Limits
}

// load gives the game, and the state of each of some starts.
func (c sweepCase) load(t *testing.T, moreArgs ...string) (*Game, []game.State) {
	t.Helper()
	f, err := Load(ctx, "swept.py", []byte(c.source), Options{Misere: c.misere})
	if err != nil {
		t.Fatalf("%v\n%s", err, c.source)
	}
	var starts []State
	for _, args := range append([]string{c.args}, moreArgs...) {
		_, start, err := f.Start(ctx, literal(t, "("+args+")").Items())
		if err != nil {
			t.Fatalf("%v\n%s", err, c.source)
		}
		starts = append(starts, start)
	}
	g, err := f.Game(ctx, starts, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, c.source)
	}
	t.Cleanup(g.Close)
	var states []game.State
	for _, start := range starts {
		states = append(states, g.Encode(start))
	}
	return g, states
}

// solvers gives one that sweeps whatever it can, and one that only searches.
func (c sweepCase) solvers(t *testing.T, g *Game) (sweeper, searcher *solve.Solver) {
	sweeper = solve.New(g, c.limits)
	sweeper.SweepFrom = 0
	searcher = solve.New(struct{ game.Game }{g}, game.Limits{Threads: 1, MaxDepth: c.limits.MaxDepth})
	searcher.SearchFirst = 1 << 40
	t.Cleanup(sweeper.Close)
	t.Cleanup(searcher.Close)
	return sweeper, searcher
}

// account solves some states, and gives all that the solver then knows, or else the error.
func account(t *testing.T, solver *solve.Solver, states ...game.State) []string {
	values, err := solver.Solve(ctx, states)
	if err != nil {
		firstLine, _, _ := strings.Cut(err.Error(), "\n")
		return []string{firstLine}
	}
	lines := []string{fmt.Sprint(values, solver.Positions())}
	err = solver.Each(ctx, func(p game.Position, v game.Value, first bool) error {
		lines = append(lines, fmt.Sprint(p, v, first))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func (c sweepCase) requireSame(t *testing.T, got, want []string) {
	t.Helper()
	if slices.Equal(got, want) {
		return
	}
	at := 1
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	t.Fatalf("from %s, misere %v:\n%s\nswept    %s, %v\nsearched %s, %v", c.args, c.misere, c.source,
		got[0], got[at:min(at+1, len(got))], want[0], want[at:min(at+1, len(want))])
}

// compare reports whether the game was swept.
func (c sweepCase) compare(t *testing.T) bool {
	t.Helper()
	g, states := c.load(t)
	sweeper, searcher := c.solvers(t, g)
	c.requireSame(t, account(t, sweeper, states...), account(t, searcher, states...))
	return sweeper.Swept()
}

func TestSweptGames(t *testing.T) {
	text, err := os.ReadFile("testdata/sweeps.txt")
	if err != nil {
		t.Fatal(err)
	}
	for i, section := range strings.Split(string(text), "\n== ")[1:] {
		head, source, _ := strings.Cut(section, "\n")
		fields := strings.Split(head, " | ")
		t.Run(fields[0], func(t *testing.T) {
			c := sweepCase{source: source, args: fields[2], limits: game.Limits{Threads: 1 + i%3}}
			if swept := c.compare(t); swept != (fields[1] == "swept") {
				t.Errorf("swept is %v", swept)
			}
			if !strings.Contains(source, "scoring") && !strings.Contains(source, "Sum") {
				c.misere = true
				c.compare(t)
			}
		})
	}
}

// randomSweepCase makes a game on two ints. Its moves mostly lower x or x + y, and stay within a box.
func randomSweepCase(r *rand.Rand) sweepCase {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	small := func() string { return strconv.Itoa(1 + r.IntN(30)) }
	term := func() string {
		return pick("x", "y", "x + y", "x - y", "min(x, y)", "x // 2", "2 * y", "x % 7", small(), small())
	}
	kind := pick("normal", "normal", "misere", "judged", "scoring", "scoring")
	forwards := pick("(a, b) < (x, y)", "(a, b) < (x, y)", "(a + b, a) < (x + y, x)")
	var b strings.Builder
	b.WriteString("from grundy import *\n")
	switch kind {
	case "judged":
		fmt.Fprintf(&b, "def result(x, y):\n if x + y < %s:\n  return (WIN, LOSS, DRAW)[(%s) %% 3]\n", small(), term())
	case "scoring":
		fmt.Fprintf(&b, "scoring = True\ndef result(x, y):\n if x + y < 5:\n  return %s\n", term())
	}
	b.WriteString("def moves(x, y):\n k = last = 0\n")
	for range 1 + r.IntN(3) {
		count := pick("k", "k", "k", "2 * k", "k * (1 + y % 3)", "max(k, 9)", "min(k, 20)", "abs(k - 15) + 1", "k * k")
		to := strings.ReplaceAll(pick("x - K, y", "x, y - K", "x - K, y - K", "x - K, y + K", "x - 1, K", "x - K, K",
			"x - K, min(y, K)", "x - 1, y", "K - 1, y", "x + K, y - 2 * K"), "K", "("+count+")")
		label := ""
		if kind == "scoring" {
			label = ", points=" + pick("0", "k", "x - 3 * k", "k * y", "k % 5", "1000 * x", "max(k, y)", "x * y % 11")
		}
		if kind != "normal" {
			label += pick("", "", ", again=True", ", again=k > 17", ", again=x % 4 == 0")
		}
		loop := pick("for k in range(1, TERM + 1):", "for k in range(TERM, 0, -1):", "for k in range(2, TERM + 20, 3):",
			"for k in range(1 + x // 3, 60):", "for k in (1, 2, 5):", "k = 0\n while k < TERM:\n  k += 1")
		fmt.Fprintf(&b, " %s\n  a, b = %s\n", strings.ReplaceAll(loop, "TERM", term()), to)
		if r.IntN(2) == 0 {
			test := pick("k", "2 * k", "a", "a - b", "40 - 3 * k") + pick(" < ", " >= ", " == ", " != ") + term()
			fmt.Fprintf(&b, "  if %s:\n   %s\n", test, pick("continue", "continue", "break", "last = k", "last = a - k"))
		}
		fmt.Fprintf(&b, "  if 0 <= a and 0 <= b <= 60 and %s:\n   yield Move((a, b)%s)\n", forwards, label)
	}
	fmt.Fprintf(&b, " if x and %s:\n  yield x - 1, (k + last) %% (y + 1)\n", pick("False", "True", "y > 3"))
	if r.IntN(8) == 0 { // something that a sweep may meet late, or only where play does not go
		fmt.Fprintf(&b, " if (x, y) == (%s, %s):\n  yield %s\n", small(), small(),
			pick("x + 1, y", "x - 1, 500", "x - 1, -40", "x, y // 0", "x, y"))
	}
	args := fmt.Sprintf("%d, %d", 20+r.IntN(40), r.IntN(60))
	return sweepCase{b.String(), args, kind == "misere", game.Limits{Threads: 1 + r.IntN(3)}}
}

func TestRandomSweptGames(t *testing.T) {
	count := 120
	if testing.Short() {
		count = 30
	}
	if asked, err := strconv.Atoi(os.Getenv("GRUNDY_PROGRAMS")); err == nil {
		count = asked
	}
	swept := 0
	for seed := range uint64(count) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if randomSweepCase(rand.New(rand.NewPCG(seed, 0))).compare(t) {
				swept++
			}
		})
	}
	if swept < count*2/3 {
		t.Errorf("only %d games of %d were swept", swept, count)
	}
}

const knightRules = `
def moves(x, y):
    return [(a, b) for a, b in ((x - 2, y + 1), (x - 1, y - 2), (x, y - 1)) if a >= 0 and 0 <= b < 150]
`

// Later roots are swept together with the earlier ones, until the solver goes back to its search.
func TestSweepsOfLaterRoots(t *testing.T) {
	c := sweepCase{source: knightRules, args: "1, 3"}
	g, states := c.load(t, "30, 5", "20, 3", "10, 90", "60, 2", "70, 1", "5, 149", "90, 9")
	sweeper, searcher := c.solvers(t, g)
	sweeper.SmallUpTo = 50 // so that the table has some positions first
	sweeper.SweepFrom = 100
	var swept []bool
	for _, state := range states {
		c.requireSame(t, account(t, sweeper, state), account(t, searcher, state))
		swept = append(swept, sweeper.Swept())
	}
	if swept[0] || !swept[3] || swept[len(swept)-1] {
		t.Errorf("swept %v, and not just the roots in the middle", swept)
	}
}

func TestSweepOfASum(t *testing.T) {
	for _, misere := range []bool{false, true} {
		c := sweepCase{source: knightRules, args: "6, 5", misere: misere}
		g, states := c.load(t, "4, 7")
		sweeper, searcher := c.solvers(t, g)
		sum := slices.Concat(states...)
		c.requireSame(t, account(t, sweeper, sum), account(t, searcher, sum))
	}
}

func TestSweepKeepsTheLimitOfDepth(t *testing.T) {
	const snake = "def moves(x, y):\n return [(x, y - 1)] if y else [(x - 1, 40)] if x else []\n"
	sweepCase{source: snake, args: "40, 40", limits: game.Limits{MaxDepth: 500}}.compare(t)
}

// A sweep is stopped at each of its first few checkpoints, and goes on in a new solver each time.
func TestSweepIsResumed(t *testing.T) {
	c := sweepCase{source: knightRules, args: "200, 100", limits: game.Limits{Threads: 2}}
	g, states := c.load(t)
	stop := errors.New("stopped")
	var dump bytes.Buffer
	var solved []int64
	for {
		sweeper, searcher := c.solvers(t, g)
		if err := sweeper.Restore(&dump); err != nil {
			t.Fatal(err)
		}
		chances := 0
		sweeper.Checkpoint = &solve.Checkpoint{Save: func() error {
			chances++
			if chances < 3 {
				return nil
			}
			return errors.Join(sweeper.Dump(&dump), stop)
		}}
		_, err := sweeper.Solve(ctx, states)
		solved = append(solved, sweeper.Positions())
		if errors.Is(err, stop) {
			continue
		}
		c.requireSame(t, account(t, sweeper, states...), account(t, searcher, states...))
		isPartial := func(count int64) bool { return 0 < count && count < sweeper.Positions() }
		if !sweeper.Swept() || solved[0] != 0 || !slices.ContainsFunc(solved, isPartial) {
			t.Errorf("it was not stopped in both loops: it had solved %v", solved)
		}
		return
	}
}

func TestSweptSamples(t *testing.T) {
	const mostPositions = 50_000
	swept := 0
	eachCase(t, func(t *testing.T, sample solvedCase, g *Game, start State) {
		if !g.canBeBoxed() {
			return
		}
		c := sweepCase{args: sample.Args, misere: sample.Misere}
		sweeper, searcher := c.solvers(t, g)
		state := g.Encode(start)
		if _, err := sweeper.Solve(ctx, []game.State{state}); err != nil {
			t.Fatal(err)
		}
		if sweeper.Swept() && sweeper.Positions() <= mostPositions {
			swept++
			c.requireSame(t, account(t, sweeper, state), account(t, searcher, state))
		}
		sweeper.Close() // before the game is
		searcher.Close()
	})
	if swept == 0 {
		t.Error("no sample was swept")
	}
}
