package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
	"github.com/grundy-dev/grundy/internal/view/explain"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type solveFlags struct {
	gameFlags
	render.Detail
	batch, line, explain, quick, counted bool
}

func solveCommand(c *console) *cobra.Command {
	s := &solveFlags{Detail: render.Detail{Best: 10}}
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
		RunE: s.run(c, s.obeying(s.solve)),
	}
	f := cmd.Flags()
	f.BoolVar(&s.Moves, "moves", false, "give the value of every move")
	f.BoolVar(&s.line, "line", false, "give a line of best play")
	f.BoolVar(&s.explain, "explain", false, "give the reasoning")
	f.BoolVar(&s.quick, "quick", false, "give only the outcome or the score and one best move, by a pruned search")
	f.Var(count[int]{&s.Best, 0}, "best", "the most best moves to list")
	f.BoolVar(&s.batch, "batch", false, "read a position from each line of standard input")
	f.BoolVar(&s.counted, "counted", false, "read a batch that starts with its count of positions, as a judge's input does")
	s.declare(cmd)
	return cmd
}

func (s *solveFlags) solve(j *job) error {
	if s.quick && (s.Moves || s.explain) {
		return diag.Inputf("--quick leaves most moves unsolved, so it goes with neither --moves nor --explain").Fixf("drop one")
	}
	if s.counted && s.given("batch") && !s.batch {
		return diag.Inputf("--counted reads a batch, which --batch=false turns off").Fixf("drop one")
	}
	s.batch = s.batch || s.counted
	s.BestAsked = s.given("best")
	if !s.batch {
		return s.answer(j, j.words)
	}
	if len(j.words) > 0 {
		return diag.Inputf("--batch reads its positions from standard input, so it takes none here").Fixf("drop %s", strings.Join(j.words, " "))
	}
	empty := true
	err := j.eachLine(j.ctx, s.json, s.counted, func(line string) error {
		empty = false
		return s.answer(j, input.Fields(line))
	})
	if empty && err == nil && !s.counted {
		fmt.Fprintln(j.err, "grundy: standard input held no position")
	}
	return err
}

func (s *solveFlags) answer(j *job, words []string) error {
	position, err := s.position(j, words)
	if err != nil {
		return err
	}
	answer, err := j.Solve(j.ctx, position, session.Query{Best: s.Best, All: s.Moves, Quick: s.quick})
	if errors.Is(err, offheap.ErrFull) && !s.quick {
		err = diag.From(err).Fixf("allow more with --memory, take a smaller position, or ask only who wins, with --quick")
	}
	var reasons []string
	if s.explain && err == nil {
		reasons, err = explain.Lines(j.ctx, j.Session, answer)
	}
	switch {
	case err != nil:
		return err
	case s.json:
		return s.writeJSON(j, answer, reasons)
	case s.batch && !s.Moves && !s.line && !s.explain:
		j.text().Brief(answer, s.Detail)
		return nil
	}
	picture, err := j.Show(j.ctx, position)
	if err != nil {
		return err
	}
	j.text().Picture(picture)
	j.text().Answer(answer, s.Detail)
	if s.explain {
		j.text().Paragraphs(append([]string{""}, reasons...))
	}
	if !s.line {
		return nil
	}
	number := 0
	return j.Line(j.ctx, answer, func(step session.Step) error {
		number++
		j.text().Step(number, step)
		return j.ctx.Err()
	})
}

func (s *solveFlags) writeJSON(j *job, answer *session.Answer, reasons []string) error {
	object := render.AnswerObject(answer, s.Detail)
	if s.explain {
		object.Add("explanation", render.List(reasons, render.StringJSON))
	}
	var err error
	if s.line {
		object.Add("line", render.Stream(func(add func(render.JSON)) {
			err = j.Line(j.ctx, answer, func(step session.Step) error {
				add(render.StepJSON(step))
				return j.ctx.Err()
			})
		}))
	}
	return cmp.Or(object.Line(j.out), err)
}
