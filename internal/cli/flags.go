package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/input"
	"github.com/grundy-dev/grundy/internal/ops"
	"github.com/grundy-dev/grundy/internal/render"
)

// gameFlags are those of every command that takes a GAME.
type gameFlags struct {
	ops.Options
	timeout time.Duration
	at      bool
	json    bool
	verbose bool
	header  bool
}

func (g *gameFlags) declare(cmd *cobra.Command) {
	g.Limits = game.Limits{MaxDepth: game.DefaultMaxDepth, MaxCalls: game.DefaultMaxCalls, CallTimeout: game.DefaultCallTimeout}
	f := cmd.Flags()
	f.SortFlags = false
	f.BoolVar(&g.json, "json", false, "write one JSON object a line")
	f.StringArrayVar(&g.Set, "set", nil, "give a parameter of the rules another value, as `NAME=VALUE`")
	f.BoolVar(&g.Misere, "misere", false, "swap every final win and loss")
	f.BoolVar(&g.at, "at", false, "fill the parameters of moves, even if the rules have a start")
	f.BoolVar(&g.Search, "search", false, "use the rules alone, not a built-in game's theory")
	f.BoolVar(&g.header, "header", false, "an edge list starts with a header; =false says that it does not")
	f.BoolVarP(&g.verbose, "verbose", "v", false, "say on standard error how the rules were run")
	f.BoolVar(&g.Evaluate, "no-native", false, "run the rules in the evaluator alone")
	f.Var(count[int]{&g.Limits.Threads, 1}, "threads", "threads at work (default: one a core)")
	f.Var(size{&g.Limits.Memory}, "memory", "the most memory, such as 1GiB (default: half of the machine's)")
	f.Var(duration{&g.timeout}, "timeout", "the most time in all, such as 30s")
	f.Var(count[int64]{&g.Limits.MaxDepth, 1}, "max-depth", "the most moves in a line of play")
	f.Var(duration{&g.Limits.CallTimeout}, "call-timeout", "the most time for one call into the rules")
	f.Var(count[int]{&g.Limits.MaxCalls, 1}, "max-calls", "the most nested calls in the rules")
}

// job is a command at work on its game.
type job struct {
	*console
	*ops.Session
	ctx   context.Context
	words []string // those after the game
}

// run opens the game and does a command's work, within its time and with its progress shown.
func (g *gameFlags) run(c *console, work func(*job) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		name, words, err := gameAndWords(cmd, args)
		if err != nil {
			return err
		}
		if err := sparesInputs(cmd, name); err != nil {
			return err
		}
		j, began := &job{console: c, ctx: cmd.Context(), words: words}, time.Now()
		if g.timeout > 0 {
			var cancel context.CancelFunc
			j.ctx, cancel = context.WithTimeout(j.ctx, g.timeout)
			defer cancel()
		}
		if g.Print = (printable{c.err}); cmd.Flags().Changed("header") {
			g.Header = &g.header
		}
		if cmd.Name() == "solve" || cmd.Name() == "build" {
			g.Warn = func(text string) { fmt.Fprintf(c.err, "grundy: %s\n", text) }
		}
		if j.Session, err = ops.Open(j.ctx, name, g.Options); err != nil {
			return err
		}
		defer j.Close()
		stop := func() {}
		if cmd.Annotations["interactive"] == "" {
			stop = c.watch(j.Progress)
		}
		err = work(j)
		if stop(); g.verbose {
			c.out.Flush()
			j.reportTier(time.Since(began))
		}
		return err
	}
}

// sparesInputs fails if a flag would write over a file that the command reads.
func sparesInputs(cmd *cobra.Command, game string) error {
	value := func(name string) string {
		if flag := cmd.Flags().Lookup(name); flag != nil {
			return flag.Value.String()
		}
		return ""
	}
	for _, flag := range []string{"output", "certificate", "answers", "plot"} {
		for _, read := range []string{game, value("with")} {
			source, _ := os.Stat(read)
			if target, err := os.Stat(value(flag)); err == nil && (target.IsDir() || os.SameFile(source, target)) {
				return diag.Inputf("--%s names %s, which is a folder or is read by this command", flag, value(flag)).Fixf("name another file")
			}
		}
	}
	return nil
}

func (j *job) reportTier(spent time.Duration) {
	if name, details := j.Tier(); name != "" {
		fmt.Fprintf(j.err, "tier: %s\n", name)
		for _, detail := range details {
			fmt.Fprintf(j.err, "  %s\n", diag.Printable(detail))
		}
	}
	p := j.Progress()
	fmt.Fprintf(j.err, "%s in %v, with %s\n", diag.Count(p.Count, p.Unit), spent.Round(100*time.Microsecond), diag.Bytes(p.Memory))
}

func (j *job) text() render.Text {
	return render.Text{Out: j.out, State: j.Rules.Text, Colour: j.colour, Columns: j.columns}
}

// printable keeps what rules print from sending escape codes to the terminal.
type printable struct{ to *statusWriter }

func (p printable) Write(text []byte) (int, error) {
	_, err := p.to.Write([]byte(diag.Printable(string(text))))
	return len(text), err
}

func declareRanges(cmd *cobra.Command, r *input.Ranges) {
	f := cmd.Flags()
	f.StringArrayVar(&r.Lengths, "len", nil, "the lengths of a list or a string, as `[NAME=]LOW..HIGH`")
	f.StringVar(&r.Alphabet, "alphabet", "", "the `LETTERS` of a string")
	f.StringVar(&r.Where, "where", "", "keep the positions for which a Python `EXPR` is true")
	f.StringVar(&r.Over, "over", "", "take the positions from a Python iterable `EXPR`")
}

func declareMeasure(cmd *cobra.Command, of *game.Measure, usage string) {
	cmd.Flags().Var(choice[game.Measure]{of, []game.Measure{game.OutcomeMeasure, game.GrundyMeasure, game.RemotenessMeasure, game.ScoreMeasure}}, "of", usage)
}

// checkMeasure fails if no position of a game can have a measure.
func checkMeasure(of game.Measure, traits game.Traits) error {
	if known := traits.Measures(); of != "" && !slices.Contains(known, of) {
		why := map[game.Measure]string{
			game.GrundyMeasure:     "those belong to normal play, with no result function and no points",
			game.RemotenessMeasure: "a scoring game has none",
			game.ScoreMeasure:      "that takes scoring = True",
		}[of]
		return diag.Inputf("this game has no %ss: %s", of.Noun(), why).Fixf("drop --of, or choose from %s", strings.Trim(fmt.Sprint(known), "[]"))
	}
	return nil
}
