package api

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/cluster"
	"github.com/grundy-dev/grundy/internal/cluster/launch"
	"github.com/grundy-dev/grundy/internal/cluster/work"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// SurveyRequest asks for the periods of many games, to be found by tasks.
type SurveyRequest struct {
	Lines  []string    // each names a game, as GameOfLine reads it
	Open   OpenRequest // all of it but the game and its own settings
	Period PeriodRequest
	Spread Spread
}

// SurveyAnswer is that of one line.
type SurveyAnswer struct {
	JSON  string      `json:"json,omitzero"` // a PeriodResponse, as Encoder writes it
	Fault *diag.Error `json:"fault,omitzero"`
}

// Survey is one that has its work folder. Any goroutine may call Progress.
type Survey struct {
	job      *surveyJob
	driver   *cluster.Driver
	answered atomic.Int64 // lines
}

// surveyJob is all that a task needs. It holds the rule files too, since the nodes may not see them.
type surveyJob struct {
	Lines  []string          `json:"lines"`
	Files  map[string][]byte `json:"files"` // by the name that a line gives
	Open   OpenRequest       `json:"open"`
	Period PeriodRequest     `json:"period"`
}

const (
	// mostSurveySteps bounds the files of a survey. With more games than that, a step has several.
	mostSurveySteps = 4096
	// surveyRound is the ID of a survey's only round.
	surveyRound = "survey"
	// surveyFormat changes whenever the steps or their results do.
	surveyFormat = "1"
)

// GameOfLine reads a line of a survey: a game, and then any settings. The first result is empty if there is no game.
func GameOfLine(line string) (name, settings []string) {
	words := slices.DeleteFunc(input.Fields(line), func(word string) bool { return word == "--set" })
	name = words[:min(len(words), 1)]
	return name, words[len(name):]
}

// OpenSurvey takes the work folder of a survey. Close the survey to cancel its tasks.
func OpenSurvey(ctx context.Context, request SurveyRequest) (*Survey, error) {
	plan, err := launch.NewPlan(request.Spread.Options)
	if err != nil {
		return nil, err
	}
	job := &surveyJob{Lines: request.Lines, Open: request.Open, Period: request.Period}
	job.readRuleFiles()
	driver, err := cluster.Open(ctx, cluster.Config{
		Folder:   request.Spread.Work,
		Identity: job.identity(),
		Plan:     plan,
		Job:      taskJob{Survey: job},
		Note:     request.Open.Front.Note,
	})
	if err != nil {
		return nil, err
	}
	return &Survey{job: job, driver: driver}, nil
}

// readRuleFiles takes in those that the lines name. A task reports any name that is neither one nor a built-in game's.
func (j *surveyJob) readRuleFiles() {
	j.Files = map[string][]byte{}
	for _, line := range j.Lines {
		words, _ := GameOfLine(line)
		name := strings.Join(words, "")
		info, err := os.Stat(name)
		if j.Files[name] != nil || err != nil || !info.Mode().IsRegular() || info.Size() > syntax.MaxSize {
			continue
		}
		if source, err := os.ReadFile(name); err == nil && session.IsRuleFile(name, source) {
			j.Files[name] = source
		}
	}
}

func (j *surveyJob) identity() work.Identity {
	digest := func(values ...any) string {
		text, _ := json.Marshal(values) // they are strings, numbers and flags
		return work.Digest(text)
	}
	open := j.Open
	return work.Identity{
		Title: "a survey of " + diag.Count(int64(len(j.Lines)), "game"),
		Facts: []work.Fact{
			{Name: "kind", Value: "survey"},
			{Name: "format", Value: surveyFormat},
			{Name: "games", Value: digest(j.Lines)},
			{Name: "rules", Value: digest(j.Files)},
			{Name: "settings", Value: digest(open.Defaults.Set, open.Misere, open.Turn)},
			{Name: "flags", Value: digest(j.Period.Max, j.Period.Of, j.Period.KeepGoing, j.Period.At, open.Search)},
		},
	}
}

func (j *surveyJob) linesPerStep() int {
	return max((len(j.Lines)+mostSurveySteps-1)/mostSurveySteps, 1)
}

// Run has the games answered, and passes on each answer in the order of the lines.
func (s *Survey) Run(ctx context.Context, visit func(line int, answer SurveyAnswer) error) error {
	perStep := s.job.linesPerStep()
	steps := (len(s.job.Lines) + perStep - 1) / perStep
	return s.driver.Run(ctx, cluster.Round{ID: surveyRound}, steps, func(step int, result []byte) error {
		var answers []SurveyAnswer
		if err := json.Unmarshal(result, &answers); err != nil {
			return err
		}
		// The next run may have higher limits, or find a file that is missing now. So it tries a failed game again.
		if slices.ContainsFunc(answers, func(answer SurveyAnswer) bool { return answer.Fault != nil }) {
			if err := s.driver.Folder().RemoveResult(surveyRound, step); err != nil {
				return err
			}
		}
		for i, answer := range answers {
			s.answered.Add(1)
			if err := visit(step*perStep+i, answer); err != nil {
				return err
			}
		}
		return nil
	})
}

// Progress says how far the survey has come.
func (s *Survey) Progress() session.Progress {
	progress := session.Progress{Count: s.answered.Load(), Unit: "game", Memory: machine.GoMemory()}
	if status := s.driver.Status(); status != nil {
		progress.Done = float64(status.Finished) / float64(status.Steps)
		progress.Steps = status
	}
	return progress
}

// Close cancels the tasks. The answers so far stay in the work folder.
func (s *Survey) Close() { s.driver.Close() }

// surveyor runs the steps of a survey, for one thread of a task.
type surveyor struct {
	job    *surveyJob
	memory int64
	print  io.Writer
}

func (s *surveyor) Do(ctx context.Context, _ []byte, step int) ([]byte, error) {
	perStep := s.job.linesPerStep()
	first := step * perStep
	var answers []SurveyAnswer
	for _, line := range s.job.Lines[first:min(first+perStep, len(s.job.Lines))] {
		var text strings.Builder
		if err := s.answer(ctx, line, &text); err != nil {
			fault := diag.From(err)
			fault.Cause = nil // it means nothing in another process
			answers = append(answers, SurveyAnswer{Fault: fault})
			continue
		}
		answers = append(answers, SurveyAnswer{JSON: text.String()})
	}
	return json.Marshal(answers)
}

func (s *surveyor) answer(ctx context.Context, line string, out io.Writer) error {
	request := s.job.Open
	name, settings := GameOfLine(line)
	request.Game = strings.Join(name, "")
	request.Set = settings
	request.source = s.job.Files[request.Game]
	request.Limits.Threads = 1
	request.Limits.Memory = s.memory
	request.Front.Print = s.print
	g, err := Open(ctx, request)
	if err != nil {
		return err
	}
	defer g.Close()
	response, err := g.Period(ctx, s.job.Period)
	if err != nil {
		return err
	}
	return NewEncoder(out).Encode(response)
}

func (*surveyor) Close() {}
