package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
)

type patternFlags struct {
	studyFlags
	emit  formula.Language
	using []string
	judge api.JudgeFormat
	main  bool
}

func patternCommand(c *console) *cobra.Command {
	p := &patternFlags{}
	cmd := &cobra.Command{
		Use:   "pattern GAME [RANGES]",
		Short: "Find the formula, and prove it",
		Long: `Find a short formula for the losing positions, and for the Grundy value or the score.

A formula is fitted on the ranges, which are as for table, and must then survive
larger positions. Where the rules are linear arithmetic on ints it is proved, for
all sizes. With no ranges, Grundy picks its own.`,
		Example: `  grundy pattern marbles.py
  grundy pattern stones.py 1..7 --len 1..4
  grundy pattern take.py 0..60 --set most=1..9
  grundy pattern marbles.py 0..200 --emit cpp
  grundy pattern marbles.py --emit cpp --main --counted --words Alice,Bob`,
		RunE: p.run(c, p.pattern),
	}
	language := oneOf(&p.emit, formula.Python, formula.CPP, formula.Go)
	cmd.Flags().Var(language, "emit", "print the formula as a function to paste")
	cmd.Flags().BoolVar(&p.main, "main", false, "emit a whole program, which reads the judge's input")
	declareJudge(cmd, &p.judge)
	p.declare(cmd, "search for this value alone, and harder")
	cmd.Flags().StringArrayVar(&p.using, "using", nil, "a feature of your own to build formulas from, as `NAME=EXPR`")
	p.budget = 0 // a budget that is not given lets a hard search run on
	return cmd
}

func (p *patternFlags) pattern(j *job) error {
	if p.emit != "" && p.json {
		return diag.Inputf("--json and --emit ask for two formats").
			Fixf("drop one: the JSON has the Python in its field code")
	}
	if p.main && p.emit == "" {
		return diag.Inputf("--main needs a language").Fixf("add, say: --emit cpp")
	}
	if !p.main {
		if err := p.refuse("shapes a whole program", "add --emit and --main", "input", "counted", "words"); err != nil {
			return err
		}
	}
	request := api.PatternRequest{Ranges: p.rangesOf(j), Budget: p.budget, Using: p.using, Judge: p.judge, Main: p.main}
	response, err := j.game.Pattern(j.ctx, request)
	if err != nil {
		return err
	}
	if err := p.write(j, response); err != nil {
		return err
	}
	return p.save(j, response.Certificate)
}

func (p *patternFlags) write(j *job, response *api.PatternResponse) error {
	text := j.text()
	switch {
	case p.json:
		return j.encode(response)
	case p.emit == "":
		text.Pattern(response.Report)
		if response.Answer != nil {
			fmt.Fprintln(j.out, "So the answer is  "+response.Answer.Formula)
		}
		return nil
	case response.Program != nil || response.Functions != nil:
		return p.writeCode(j, response)
	}
	// There is no code to emit. The clues stay out of standard output, which may be a source file.
	text.Out = j.err
	text.Colour = false
	text.Pattern(response.Report)
	return exitCode(exitRefuted)
}

// writeCode prints the functions or a whole solution, and notes what may keep a judge from accepting it.
func (p *patternFlags) writeCode(j *job, response *api.PatternResponse) error {
	source, caveats, err := response.CodeIn(p.emit)
	if err != nil {
		return err
	}
	for _, caveat := range caveats {
		j.note(caveat)
	}
	_, err = j.out.WriteString(source)
	return err
}
