package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// studyFlags are those that pattern and check share.
type studyFlags struct {
	gameFlags
	ranges      api.Ranges
	budget      time.Duration
	certificate string
}

func (s *studyFlags) declare(cmd *cobra.Command, ofUsage string) {
	s.budget = study.DefaultBudget
	f := cmd.Flags()
	f.Var(oneOf(&s.ranges.Of, game.OutcomeMeasure, game.GrundyMeasure, game.ScoreMeasure), "of", ofUsage)
	f.Var(duration{&s.budget}, "budget", "the time to plan for; larger ranges are sampled")
	f.StringVar(&s.certificate, "certificate", "", "save the proof to a `FILE`, for grundy verify")
	declareRanges(cmd, &s.ranges)
	s.gameFlags.declare(cmd)
}

// rangesOf joins a job's words to the flags about ranges.
func (s *studyFlags) rangesOf(j *job) api.Ranges {
	ranges := s.ranges
	ranges.Words = j.words
	ranges.At = s.at
	return ranges
}

// save writes a response's certificate, if one is asked for.
func (s *studyFlags) save(j *job, file *certificate.File) error {
	if s.certificate == "" {
		return nil
	}
	if file == nil {
		j.note("nothing was proved with automata, so " + s.certificate + " was not written")
		return exitCode(exitRefuted)
	}
	return file.Save(s.certificate)
}
