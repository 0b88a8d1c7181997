package cli

import (
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/game"
)

// gameFlags are those of every command that takes a GAME. Such a command embeds them in its own.
type gameFlags struct {
	open      api.OpenRequest
	graphFile graphFileFlags
	misere    bool
	timeout   time.Duration // the watchdog finds this by the flag's name
	at        bool
	json      bool
	verbose   bool

	flags *pflag.FlagSet // all of the command's

	// A command sets these to say what kind it is.
	patient     bool // it solves what it is asked however long that takes, so it warns of what looks hopeless
	interactive bool // it has the terminal to itself, so it shows no progress
}

const (
	jsonUsage    = "write one JSON object a line"
	memoryUsage  = "the most memory, such as 1GiB (default: half of the machine's)"
	timeoutUsage = "the most time in all, such as 30s"
)

// declare adds the flags to a command, after its own.
func (g *gameFlags) declare(cmd *cobra.Command) {
	limits := &g.open.Limits
	*limits = game.Limits{ // set here so that the help shows them
		MaxDepth:    game.DefaultMaxDepth,
		MaxCalls:    game.DefaultMaxCalls,
		CallTimeout: game.DefaultCallTimeout,
	}
	f := cmd.Flags()
	f.SortFlags = false
	g.flags = f
	f.BoolVar(&g.json, "json", false, jsonUsage)
	f.StringArrayVar(&g.open.Set, "set", nil, "give a parameter of the rules another value, as `NAME=VALUE`")
	f.BoolVar(&g.misere, "misere", false, "swap every final win and loss; =false overrules the rules' misere = True")
	f.Var(oneOf(&g.open.Turn, "left", "right"), "turn", "who moves first, where the rules have left and right")
	f.BoolVar(&g.at, "at", false, "fill the parameters of moves, even if the rules have a start")
	f.BoolVar(&g.open.Search, "search", false, "search the rules, and use no theory and no proof")
	g.graphFile.declare(cmd)
	f.BoolVarP(&g.verbose, "verbose", "v", false, "say on standard error how the rules were run")
	f.BoolVar(&g.open.NoNative, "no-native", false, "run the rules in the evaluator alone")
	f.Var(count[int]{&limits.Threads, 1}, "threads", "threads at work (default: one a core)")
	f.Var(size{&limits.Memory}, "memory", memoryUsage)
	f.Var(duration{&g.timeout}, "timeout", timeoutUsage)
	f.Var(count[int64]{&limits.MaxDepth, 1}, "max-depth", "the most moves in a line of play")
	f.Var(duration{&limits.CallTimeout}, "call-timeout", "the most time for one call into the rules")
	f.Var(count[int]{&limits.MaxCalls, 1}, "max-calls", "the most nested calls in the rules")
}

// openRequest gives what the flags say of how a game is opened.
func (g *gameFlags) openRequest(c *console, name string) api.OpenRequest {
	request := g.open
	request.Game = name
	request.GraphFile = g.graphFile.options(g.flags)
	if g.given("misere") {
		request.Misere = &g.misere
	}
	request.Front = api.Front{Print: printable{c.err}, Note: c.note, Doubt: c.doubt, HandedOver: c.note}
	if g.patient {
		request.Front.Warn = c.note
	}
	return request
}

func declareAfter(cmd *cobra.Command, after *api.Played) {
	cmd.Flags().StringVar(&after.Record, "after", "", "the `MOVES` played from the position, such as 4453 or a1,b2")
}

func declareRanges(cmd *cobra.Command, r *api.Ranges) {
	f := cmd.Flags()
	f.StringArrayVar(&r.Lengths, "len", nil, "the lengths of a list or a string, as `[NAME=]LOW..HIGH`")
	f.StringVar(&r.Alphabet, "alphabet", "", "the `LETTERS` of a string")
	f.Var(conjunction{&r.Where}, "where", "keep the positions for which a Python `EXPR` is true")
	f.StringVar(&r.Over, "over", "", "take the positions from a Python iterable `EXPR`")
}

// declareMeasure adds --of, which takes the measures of an ordinary game and any further ones.
func declareMeasure(cmd *cobra.Command, of *game.Measure, usage string, further ...game.Measure) {
	usual := []game.Measure{game.OutcomeMeasure, game.GrundyMeasure, game.RemotenessMeasure, game.ScoreMeasure}
	cmd.Flags().Var(oneOf(of, append(usual, further...)...), "of", usage)
}

func declareJudge(cmd *cobra.Command, judge *api.JudgeFormat) {
	f := cmd.Flags()
	f.StringVar(&judge.Input, "input", "",
		"the `TEMPLATE` of the judge's input for a position, such as '{len(a)}\\n{a}'")
	f.BoolVar(&judge.Counted, "counted", false, "one input holds many positions, after their count")
	f.Var(judgeWords{&judge.Words}, "words",
		"the judge's words for the first player's result (default First,Second,Draw)")
	f.StringVar(&judge.Answer, "answer", "", answerUsage)
}
