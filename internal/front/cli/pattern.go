package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/study"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// studyFlags are those that pattern and check share.
type studyFlags struct {
	gameFlags
	ranges      input.Ranges
	of          game.Measure
	budget      time.Duration
	certificate string
}

func (s *studyFlags) declare(cmd *cobra.Command, measure string) {
	s.budget = study.DefaultBudget
	cmd.Flags().Var(choice[game.Measure]{&s.of, []game.Measure{game.OutcomeMeasure, game.GrundyMeasure, game.ScoreMeasure}}, "of", measure)
	cmd.Flags().Var(duration{&s.budget}, "budget", "the time to plan for; larger ranges are sampled")
	cmd.Flags().StringVar(&s.certificate, "certificate", "", "save the proof to a `FILE`, for grundy verify")
	declareRanges(cmd, &s.ranges)
	s.gameFlags.declare(cmd)
}

func (s *studyFlags) study(j *job) (*study.Study, error) {
	if err := checkMeasure(s.of, j.Rules.Traits); err != nil {
		return nil, diag.From(err).Fixf("drop --of")
	}
	s.ranges.Words, j.Wanted = j.RangeWords(j.words), s.of
	s.doubt(j, j.Additions(j.ctx, j.words, s.at))
	return study.New(j.ctx, j.Session, s.ranges, s.at, true, s.budget)
}

// save writes the certificate, if one is asked for.
func (s *studyFlags) save(j *job, proofs ...*study.Proof) error {
	file := certificate.File{Set: s.Set, Misere: s.Misere}
	for _, p := range proofs {
		if p != nil && p.Certificate != nil && !slices.Contains(file.Proofs, p.Certificate) {
			file.Proofs = append(file.Proofs, p.Certificate)
		}
	}
	if s.certificate != "" && file.Proofs == nil {
		fmt.Fprintf(j.err, "grundy: nothing was proved with automata, so %s was not written\n", s.certificate)
		return exitCode(exitRefuted)
	}
	if s.certificate != "" {
		return file.Save(s.certificate)
	}
	return nil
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
larger positions. Where the rules are linear arithmetic on ints it is proved, for
all sizes. With no ranges, Grundy picks its own.`,
		Example: `  grundy pattern marbles.py
  grundy pattern stones.py 1..7 --len 1..4
  grundy pattern take.py 0..60 --set most=1..9
  grundy pattern marbles.py 0..200 --emit cpp`,
		RunE: p.run(c, p.obeying(p.pattern)),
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
	}
	var functions []formula.Function
	var proofs []*study.Proof
	for _, f := range report.Formulas {
		proofs = append(proofs, f.Proof)
		if f.Status != session.NotFound {
			functions = append(functions, f.Function)
		}
	}
	switch text := j.text(); {
	case p.json:
		render.PatternObject(report).Line(j.out)
	case p.emit == "":
		text.Pattern(report)
	case functions != nil:
		fmt.Fprint(j.out, formula.Source(p.emit, functions...))
	default:
		text.Out, text.Colour = j.err, false
		text.Pattern(report)
		return exitCode(exitRefuted)
	}
	return p.save(j, proofs...)
}
