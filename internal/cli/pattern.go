package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/input"
	"github.com/grundy-dev/grundy/internal/ops"
	"github.com/grundy-dev/grundy/internal/render"
	"github.com/grundy-dev/grundy/internal/study"
)

// studyFlags are those that pattern and check share.
type studyFlags struct {
	gameFlags
	ranges input.Ranges
	of     game.Measure
	budget time.Duration
}

func (s *studyFlags) declare(cmd *cobra.Command, measure string) {
	s.budget = study.DefaultBudget
	cmd.Flags().Var(choice[game.Measure]{&s.of, []game.Measure{game.OutcomeMeasure, game.GrundyMeasure, game.ScoreMeasure}}, "of", measure)
	cmd.Flags().Var(duration{&s.budget}, "budget", "the time to plan for; larger ranges are sampled")
	declareRanges(cmd, &s.ranges)
	s.gameFlags.declare(cmd)
}

func (s *studyFlags) study(j *job) (*study.Study, error) {
	if err := checkMeasure(s.of, j.Rules.Traits); err != nil {
		return nil, err
	}
	s.ranges.Words, j.Wanted = j.words, s.of
	return study.New(j.ctx, j.Session, s.ranges, s.at, true, s.budget)
}

type patternFlags struct {
	studyFlags
	emit formula.Language
}

func patternCommand(c *console) *cobra.Command {
	p := &patternFlags{}
	cmd := &cobra.Command{
		Use:   "pattern GAME [RANGES]",
		Short: "Find the formula, and prove it",
		Long: `Find a short formula for the losing positions, and for the Grundy value or the score.

A formula is fitted on the ranges, which are as for table, and must then survive
larger positions. With no ranges, Grundy picks its own.`,
		Example: `  grundy pattern marbles.py
  grundy pattern stones.py 1..7 --len 1..4
  grundy pattern take.py 0..60 --set most=1..9
  grundy pattern marbles.py 0..200 --emit cpp`,
		RunE: p.run(c, p.pattern),
	}
	cmd.Flags().Var(choice[formula.Language]{&p.emit, []formula.Language{formula.Python, formula.CPP, formula.Go}}, "emit", "print the formula as a function to paste")
	p.declare(cmd, "search for this value alone, and harder")
	return cmd
}

func (p *patternFlags) pattern(j *job) error {
	if p.emit != "" && p.json {
		return diag.Inputf("--json and --emit ask for two formats").Fixf("drop one: the JSON has the Python in its field code")
	}
	st, err := p.study(j)
	if err != nil {
		return err
	}
	report, err := st.Pattern(j.ctx, p.of)
	if err != nil {
		return err
	} else if p.json {
		return render.PatternObject(report).Line(j.out)
	}
	var functions []formula.Function
	for _, f := range report.Formulas {
		if f.Status != ops.NotFound {
			functions = append(functions, f.Function)
		}
	}
	text := j.text()
	if p.emit != "" {
		if text.Out, text.Colour = j.err, false; functions != nil {
			fmt.Fprint(j.out, formula.Source(p.emit, functions...))
			return nil
		}
	}
	text.Pattern(report)
	return nil
}
