package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session/contest"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type solveFlags struct {
	gameFlags
	request     api.SolveRequest // all of it but the position
	best        int
	batch       bool
	counted     bool
	template    string
	certificate string
	plot        plotFile
	spread      spreadFlags
}

func solveCommand(c *console) *cobra.Command {
	s := &solveFlags{gameFlags: gameFlags{patient: true}, best: api.DefaultBest}
	cmd := &cobra.Command{
		Use:   "solve GAME [POSITION]",
		Short: "Say who wins, and how",
		Long: `Say who wins from a position, and by which moves.

POSITION fills the parameters of the rules' start or, without one, of moves.
A word is a Python literal or arithmetic, such as 10**18; any other is a string.
A + on its own makes a sum of positions.`,
		Example: `  grundy solve marbles.py 14
  grundy solve nim 3 4 5 --explain
  grundy solve marbles.py 15 + 8 + 21 --moves
  grundy solve marbles.py 100 --set takes=1,3,4 --misere --line
  grundy solve connect-four 6 5 --quick
  seq 1 100 | grundy solve marbles.py --batch --json`,
		RunE: s.run(c, s.solve),
	}
	f := cmd.Flags()
	f.BoolVar(&s.request.Moves, "moves", false, "give the value of every move")
	f.BoolVar(&s.request.Line, "line", false, "give a line of best play")
	f.BoolVar(&s.request.Explain, "explain", false, "give the reasoning")
	f.BoolVar(&s.request.Genus, "genus", false, "give the genus, of an impartial position")
	f.BoolVar(&s.request.Quick, "quick", false,
		"give only the outcome or the score and one best move, by a pruned search")
	f.Var(count[int]{&s.best, 0}, "best", "the most best moves to list")
	f.BoolVar(&s.batch, "batch", false, "read a position from each line of standard input")
	f.BoolVar(&s.counted, "counted", false,
		"read a batch that starts with its count of positions, as a judge's input does")
	f.StringVar(&s.template, "input", "", "read a batch in a judge's format, with this `TEMPLATE` for a position")
	f.Var(judgeWords{&s.request.Words}, "words", "print only the judge's word for the first player's result")
	f.StringVar(&s.request.Answer, "answer", "", answerUsage)
	f.StringVar(&s.certificate, "certificate", "", "save the sums and periods that the answer rests on to a `FILE`")
	f.Var(&s.plot, "plot", thermographUsage)
	s.spread.declare(cmd)
	declareAfter(cmd, &s.request.After)
	s.declare(cmd)
	return cmd
}

func (s *solveFlags) solve(j *job) error {
	notSpread := []string{"quick", "batch", "counted", "input", "certificate", "after"}
	if err := s.spread.apply(&s.gameFlags, j, notSpread...); err != nil {
		return err
	}
	if err := s.answerAll(j); err != nil || s.certificate == "" {
		return err
	}
	file := j.game.HeapCertificate()
	if file == nil {
		j.note("the answer rests on no sum of items and no period, so " + s.certificate + " was not written")
		return nil
	}
	return file.Save(s.certificate)
}

// answerAll solves the position, or those of a batch.
func (s *solveFlags) answerAll(j *job) error {
	if err := s.request.Check(); err != nil {
		return err
	}
	if s.isBatch() && s.given("batch") && !s.batch {
		return diag.Inputf("--counted and --input read a batch, which --batch=false turns off").Fixf("drop one")
	}
	if !s.isBatch() {
		return s.answer(j, j.words)
	}
	if len(j.words) > 0 {
		return diag.Inputf("--batch reads its positions from standard input, so it takes none here").
			Fixf("drop %s", strings.Join(j.words, " "))
	}
	answerLine := func(line string) error { return s.answer(j, input.Fields(line)) }
	positions := &batch{console: j.console, json: s.json, counted: s.counted, answer: answerLine}
	positions.judgeCases = func(lines []string, count int) ([]contest.Case, error) {
		return j.game.JudgeCases(j.ctx, lines, count, s.at)
	}
	if s.template != "" {
		positions.templateCases = func(source contest.Source) ([]contest.Case, error) {
			return j.game.TemplateCases(j.ctx, s.template, source, s.at)
		}
	}
	if err := positions.run(j.ctx); err != nil {
		return err
	}
	if positions.cases == 0 && !s.counted {
		j.note("standard input held no position")
	}
	return nil
}

func (s *solveFlags) isBatch() bool { return s.batch || s.counted || s.template != "" }

// isBrief reports whether an answer's text is one line, as a batch's is unless more is asked for.
func (s *solveFlags) isBrief() bool {
	return s.isBatch() && !s.request.Moves && !s.request.Line && !s.request.Explain
}

// writesAnswerAlone reports whether the text is just what a judge prints, with no move.
func (s *solveFlags) writesAnswerAlone() bool {
	r := s.request
	asksForMore := s.json || r.Moves || r.Line || r.Explain || r.Genus || s.given("best")
	return (r.Answer != "" || r.Words != nil) && !asksForMore
}

// answer solves one position.
func (s *solveFlags) answer(j *job, words []string) error {
	request := s.request
	request.Position = words
	request.At = s.at
	request.Best = &s.best
	if s.writesAnswerAlone() {
		request.Best = new(0)
	}
	request.Picture = !s.json && !s.isBrief()
	response, err := j.game.Solve(j.ctx, request)
	if err != nil {
		return err
	}
	if err := s.drawThermograph(j.text(), response); err != nil {
		return err
	}
	if s.json {
		return j.encode(response)
	}
	return s.writeText(j.text(), response)
}

func (s *solveFlags) writeText(text render.Text, response *api.SolveResponse) error {
	detail := render.Detail{Best: s.best, BestAsked: s.given("best"), Moves: s.request.Moves}
	if response.Genus != nil {
		detail.Genus = response.Genus.String()
	}
	if response.Answer == nil {
		s.writeForm(text, response, detail)
		return nil
	}
	if s.request.Answer != "" || s.request.Words != nil {
		fmt.Fprintln(text.Out, diag.Printable(response.PrintedLine))
		if s.writesAnswerAlone() {
			return nil
		}
	}
	if s.isBrief() {
		text.Brief(response.Answer, detail)
		return nil
	}
	text.Picture(*response.Picture)
	text.Answer(response.Answer, detail)
	if response.Partizan != nil {
		text.FormAside(response.Shown)
	}
	if s.request.Explain {
		fmt.Fprintln(text.Out)
		text.Paragraphs(response.Explanation)
	}
	if !s.request.Line {
		return nil
	}
	number := 0
	return response.Line(func(step api.Step) error {
		number++
		text.Step(number, step.Step)
		return nil
	})
}
