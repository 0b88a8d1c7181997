package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// gameFlags are those of every command that takes a GAME.
type gameFlags struct {
	session.Options
	timeout   time.Duration
	at        bool
	json      bool
	verbose   bool
	graphFile graphFileFlags

	flags     *pflag.FlagSet // all of the command's
	inherited int            // how many of Set, from the first, a certificate gave, or the command line gave to a batch
	doubts    int            // how many there have been about typed words
}

func (g *gameFlags) declare(cmd *cobra.Command) {
	g.Limits = game.Limits{MaxDepth: game.DefaultMaxDepth, MaxCalls: game.DefaultMaxCalls, CallTimeout: game.DefaultCallTimeout}
	f := cmd.Flags()
	f.SortFlags = false
	g.flags = f
	f.BoolVar(&g.json, "json", false, "write one JSON object a line")
	f.StringArrayVar(&g.Set, "set", nil, "give a parameter of the rules another value, as `NAME=VALUE`")
	f.BoolVar(&g.Misere, "misere", false, "swap every final win and loss; =false overrules the rules' misere = True")
	f.BoolVar(&g.at, "at", false, "fill the parameters of moves, even if the rules have a start")
	f.BoolVar(&g.Search, "search", false, "use the rules alone, not a built-in game's theory")
	g.graphFile.declare(cmd)
	f.BoolVarP(&g.verbose, "verbose", "v", false, "say on standard error how the rules were run")
	f.BoolVar(&g.Evaluate, "no-native", false, "run the rules in the evaluator alone")
	f.Var(count[int]{&g.Limits.Threads, 1}, "threads", "threads at work (default: one a core)")
	f.Var(size{&g.Limits.Memory}, "memory", "the most memory, such as 1GiB (default: half of the machine's)")
	f.Var(duration{&g.timeout}, "timeout", "the most time in all, such as 30s")
	f.Var(count[int64]{&g.Limits.MaxDepth, 1}, "max-depth", "the most moves in a line of play")
	f.Var(duration{&g.Limits.CallTimeout}, "call-timeout", "the most time for one call into the rules")
	f.Var(count[int]{&g.Limits.MaxCalls, 1}, "max-calls", "the most nested calls in the rules")
}

// position reads the words of one position.
func (g *gameFlags) position(j *job, words []string) (session.Position, error) {
	position, doubts, err := j.ReadPosition(j.ctx, words, g.at)
	g.doubt(j, doubts)
	return position, err
}

func declareRanges(cmd *cobra.Command, r *input.Ranges) {
	f := cmd.Flags()
	f.StringArrayVar(&r.Lengths, "len", nil, "the lengths of a list or a string, as `[NAME=]LOW..HIGH`")
	f.StringVar(&r.Alphabet, "alphabet", "", "the `LETTERS` of a string")
	f.Var(conjunction{&r.Where}, "where", "keep the positions for which a Python `EXPR` is true")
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
