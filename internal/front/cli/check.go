package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/session/study"
)

type checkFlags struct {
	studyFlags
	request   api.CheckRequest
	guesses   map[study.Subject]*[]string
	timeLimit time.Duration
}

// guessFlags are those that take an expression, each named for its subject.
var guessFlags = []struct {
	subject study.Subject
	usage   string
}{
	{study.Losing, "is true where the player to move loses"},
	{study.Drawn, "is true where the game is a draw"},
	{study.Grundy, "gives the Grundy value"},
	{study.Score, "gives the score"},
}

func checkCommand(c *console) *cobra.Command {
	k := &checkFlags{timeLimit: api.DefaultTimeLimit, guesses: map[study.Subject]*[]string{}}
	cmd := &cobra.Command{
		Use:   "check GAME [RANGES]",
		Short: "Test a guess or a program against the rules",
		Long: `Test a guess or a program against the rules, and give the smallest counterexample.

The ranges are as for table. The exit code is 1 if there is a counterexample.`,
		Example: `  grundy check marbles.py 0..200 --losing 'n % 7 < 2'
  grundy check stones.py 1..7 --len 1..4 --grundy 'xor(h % 4 for h in heaps)'
  grundy check marbles.py 0..200 --with guess.py
  grundy check marbles.py 1..200 --program ./solution --input '{n}' --words Alice,Bob`,
		RunE: k.run(c, k.check),
	}
	f := cmd.Flags()
	for _, flag := range guessFlags {
		k.guesses[flag.subject] = f.StringArray(string(flag.subject), nil, "a Python `EXPR` that "+flag.usage)
	}
	f.StringVar(&k.request.With, "with", "", "a Python `FILE` with a function named losing, drawn, grundy or score")
	f.StringVar(&k.request.Program, "program", "", "a `COMMAND` that reads a position and prints who wins")
	declareJudge(cmd, &k.request.Judge)
	f.Var(duration{&k.timeLimit}, "time-limit", "the most time for one run of the program")
	k.declare(cmd, "what the program prints (default outcome)")
	return cmd
}

func (k *checkFlags) check(j *job) error {
	request := k.request
	request.Ranges = k.rangesOf(j)
	request.Budget = k.budget
	request.Guesses = map[study.Subject][]string{}
	for subject, expressions := range k.guesses {
		request.Guesses[subject] = *expressions
	}
	if k.given("time-limit") {
		request.TimeLimit = k.timeLimit
	}
	response, err := j.game.Check(j.ctx, request)
	if err != nil {
		return err
	}
	if k.json {
		err = j.encode(response)
	} else {
		j.text().Check(response.Verdict)
	}
	if err != nil {
		return err
	}
	if !response.OK {
		return exitCode(exitRefuted)
	}
	return k.save(j, response.Certificate)
}
