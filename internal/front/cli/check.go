package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session/contest"
	"github.com/grundy-dev/grundy/internal/session/study"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type checkFlags struct {
	studyFlags
	format        study.Format
	expressions   map[study.Subject]*[]string
	file, program string
	limit         time.Duration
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
	k := &checkFlags{limit: 2 * time.Second, expressions: map[study.Subject]*[]string{}}
	cmd := &cobra.Command{
		Use:   "check GAME [RANGES]",
		Short: "Test a guess or a program against the rules",
		Long: `Test a guess or a program against the rules, and give the smallest counterexample.

The ranges are as for table. The exit code is 1 if there is a counterexample.`,
		Example: `  grundy check marbles.py 0..200 --losing 'n % 7 < 2'
  grundy check stones.py 1..7 --len 1..4 --grundy 'xor(h % 4 for h in heaps)'
  grundy check marbles.py 0..200 --with guess.py
  grundy check marbles.py 1..200 --program ./solution --input '{n}' --words Alice,Bob`,
		RunE: k.run(c, k.obeying(k.check)),
	}
	f := cmd.Flags()
	for _, flag := range guessFlags {
		k.expressions[flag.subject] = f.StringArray(string(flag.subject), nil, "a Python `EXPR` that "+flag.usage)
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
	}
	if k.json {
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
		guesses, err = st.LoadGuesses(j.ctx, k.file, k.Print)
		if err != nil {
			return nil, err
		}
	}
	for _, flag := range guessFlags {
		for _, expression := range *k.expressions[flag.subject] {
			if strings.TrimSpace(expression) == "" {
				return nil, diag.Inputf("--%s is empty, so it would check nothing", flag.subject).
					Fixf("give it an expression, or drop it")
			}
			guesses = append(guesses, &study.Guess{Subject: flag.subject, Expression: expression})
		}
	}
	for _, g := range guesses {
		if !g.Subject.IsCondition() {
			j.Wanted = game.Measure(g.Subject)
			if checkMeasure(j.Wanted, j.Rules.Traits) != nil {
				return nil, diag.From(checkMeasure(j.Wanted, j.Rules.Traits)).Fixf("check the outcome, with --losing")
			}
		}
	}
	switch {
	case k.program == "" && guesses == nil:
		return nil, diag.Inputf("there is nothing to check").Fixf("give --losing, --grundy or --score and an expression, or --with FILE, or --program COMMAND")
	case k.program == "":
		if err := k.refuseProgramFlags(guesses); err != nil {
			return nil, err
		}
		return st.Check(j.ctx, guesses)
	case guesses != nil:
		return nil, diag.Inputf("a program is checked by itself").Fixf("drop --program, or the other guess")
	case k.given("words") && k.of != "" && k.of != game.OutcomeMeasure:
		return nil, diag.Inputf("--words names outcomes, and --of says that the program prints a number").Fixf("drop one")
	}
	program, err := contest.NewProgram(k.program, k.limit)
	if err != nil {
		return nil, err
	}
	k.format.Of = k.of
	return st.CheckProgram(j.ctx, program, k.format)
}

// refuseProgramFlags fails if a flag is about a program, and guesses are checked in its place.
// An --of that only says what some guess is about passes.
func (k *checkFlags) refuseProgramFlags(guesses []*study.Guess) error {
	const fix = "drop it, or check a program with --program"
	matches := func(g *study.Guess) bool {
		return k.of == game.Measure(g.Subject) || k.of == game.OutcomeMeasure && g.Subject.IsCondition()
	}
	if k.of != "" && !slices.ContainsFunc(guesses, matches) {
		return diag.Inputf("--of says what a program prints, and no guess here is about the %s", k.of.Noun()).Fixf(fix)
	}
	return k.refuse("is about a program, and none is checked", fix, "input", "counted", "words", "time-limit")
}
