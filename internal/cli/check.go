package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/judge"
	"github.com/grundy-dev/grundy/internal/render"
	"github.com/grundy-dev/grundy/internal/study"
)

type checkFlags struct {
	studyFlags
	format        study.Format
	expressions   [4]study.Guess
	file, program string
	limit         time.Duration
}

func checkCommand(c *console) *cobra.Command {
	k := &checkFlags{limit: 2 * time.Second, expressions: [...]study.Guess{{Subject: study.Losing}, {Subject: study.Drawn}, {Subject: study.Grundy}, {Subject: study.Score}}}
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
	for i, usage := range []string{"is true where the player to move loses", "is true where the game is a draw", "gives the Grundy value", "gives the score"} {
		f.StringVar(&k.expressions[i].Expression, string(k.expressions[i].Subject), "", "a Python `EXPR` that "+usage)
	}
	f.StringVar(&k.file, "with", "", "a Python `FILE` with a function named losing, drawn, grundy or score")
	f.StringVar(&k.program, "program", "", "a `COMMAND` that reads a position and prints who wins")
	declareFormat(cmd, &k.format)
	f.Var(duration{&k.limit}, "time-limit", "the most time for one run of the program")
	k.declare(cmd, "what the program prints (default outcome)")
	return cmd
}

func (k *checkFlags) check(j *job) error {
	st, err := k.study(j)
	if err != nil {
		return err
	}
	verdict, err := k.verdict(j, st)
	if err != nil {
		return err
	} else if k.json {
		render.CheckObject(verdict).Line(j.out)
	} else {
		j.text().Check(verdict)
	}
	if verdict.Counterexample != nil {
		return exitCode(exitRefuted)
	}
	return k.save(j, verdict.Proofs...)
}

func (k *checkFlags) verdict(j *job, st *study.Study) (_ *study.Verdict, err error) {
	var guesses []*study.Guess
	if k.file != "" {
		if guesses, err = st.LoadGuesses(j.ctx, k.file, k.Print); err != nil {
			return nil, err
		}
	}
	for i := range k.expressions {
		if k.expressions[i].Expression != "" {
			guesses = append(guesses, &k.expressions[i])
		}
	}
	for _, g := range guesses {
		if !g.Subject.IsCondition() {
			if j.Wanted = game.Measure(g.Subject); checkMeasure(j.Wanted, j.Rules.Traits) != nil {
				return nil, diag.From(checkMeasure(j.Wanted, j.Rules.Traits)).Fixf("check the outcome, with --losing")
			}
		}
	}
	switch {
	case k.program == "" && guesses == nil:
		return nil, diag.Inputf("there is nothing to check").Fixf("give --losing, --grundy or --score and an expression, or --with FILE, or --program COMMAND")
	case k.program == "":
		return st.Check(j.ctx, guesses)
	case guesses != nil:
		return nil, diag.Inputf("a program is checked by itself").Fixf("drop --program, or the other guess")
	}
	program, err := judge.NewProgram(k.program, k.limit)
	if err != nil {
		return nil, err
	}
	k.format.Of = k.of
	return st.CheckProgram(j.ctx, program, k.format)
}
