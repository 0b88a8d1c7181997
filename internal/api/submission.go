package api

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/contest"
	"github.com/grundy-dev/grundy/internal/session/study"
)

const answerOption = diag.Option("answer")

// format reads a judge's. A measure other than "" says what its answers are.
func (g *Game) format(judge JudgeFormat, of game.Measure) (format contest.Format, err error) {
	format = contest.Format{Template: judge.Input, Counted: judge.Counted, Words: judge.Words, Of: of}
	const twice = "%v and %v both say what is printed"
	switch {
	case judge.Words != nil && format.IsNumeric():
		const both = "%v names outcomes, and %v says that the program prints a number"
		return format, diag.Inputf(both, wordsOption, ofOption).Fixf("drop one")
	case judge.Answer == "":
		return format, nil
	case judge.Words != nil:
		return format, diag.Inputf(twice, answerOption, wordsOption).Fixf("drop one")
	case of != "":
		return format, diag.Inputf(twice, answerOption, ofOption).Fixf("drop one")
	}
	format.Answer, err = contest.NewAnswer(g.session, judge.Answer)
	if err != nil {
		return format, err
	}
	// A theory may know the outcome alone, so the session is told if the answer needs more.
	for _, measure := range []game.Measure{game.GrundyMeasure, game.RemotenessMeasure} {
		if format.Answer.Uses(measure) {
			g.session.Wanted = measure
		}
	}
	return format, nil
}

// Printed is what a judge prints for a position, if a request has an expression for that.
type Printed struct {
	Literal Literal `json:"answer,omitzero"`
	Line    string  `json:"-"` // as the judge writes it
}

// printedFor gives the answer for a solved position.
func (g *Game) printedFor(ctx context.Context, answer *contest.Answer, a *session.Answer, at bool) (Printed, error) {
	names, args := g.namedInputs(a.Position, at)
	value, line, err := answer.Of(ctx, names, args, a.Value)
	return Printed{literalOf(value), line}, err
}

// namedInputs gives those that an expression can name. A sum has none.
func (g *Game) namedInputs(p session.Position, at bool) (names []string, args []eval.Value) {
	entry := g.session.Entry(at)
	isOne := len(p.Inputs) == 1 || p.Inputs == nil && len(p.State) == 1
	switch {
	case !isOne:
		return nil, nil
	case p.Inputs != nil:
		args = p.Inputs[0]
	default:
		args = p.State[0].Args.Items()
	}
	names = listOf(entry.Parameters, func(p eval.Parameter) string { return p.Name })
	return names, entry.Grouped(args)
}

// measureFor gives the one whose formula a judge's answers need.
func measureFor(format contest.Format) (game.Measure, error) {
	switch {
	case format.Answer == nil && format.IsNumeric():
		return format.Of, nil
	case format.Answer == nil:
		return game.OutcomeMeasure, nil
	case format.Answer.Uses(game.RemotenessMeasure):
		return "", diag.Inputf("%v uses the remoteness, for which no formula is sought", answerOption).
			Fixf("make each move worth a point, and use the score")
	case format.Answer.Uses(game.ScoreMeasure):
		return game.ScoreMeasure, nil
	case format.Answer.Uses(game.GrundyMeasure):
		return game.GrundyMeasure, nil
	}
	return game.OutcomeMeasure, nil
}

// addAnswer adds to a response the formula for a judge's answer, or with main the whole program.
// It adds neither if a formula that they need was not found.
func addAnswer(
	ctx context.Context, response *PatternResponse, st *study.Study, format contest.Format, main bool,
) error {
	response.Functions = nil
	printed, err := st.Printed(response.Report, format)
	if printed == nil || err != nil {
		return err
	}
	response.Used = printed.Formulas
	if main {
		response.Program, err = st.Submission(ctx, response.Report, printed, format)
		return err
	}
	function, isNumber := printed.Function()
	if !isNumber {
		return diag.Inputf("%v gives words or several numbers, so it has no formula", answerOption).
			Fixf("drop it, or add %v and %v for a program that prints them", diag.Option("emit"), diag.Option("main"))
	}
	response.Functions = []formula.Function{function}
	response.Answer = formulaOf(response.Report, printed.Formulas[0])
	response.Answer.Formula = function.Body.Expression()
	response.Answer.Code = formula.Source(formula.Python, function)
	for _, other := range printed.Formulas[1:] {
		if response.Answer.Status == session.Proved || other.Status == session.Guessed {
			response.Answer.Status = other.Status
		}
	}
	return nil
}

// JudgeCases reads lines that hold so many positions as a sample is usually written. It gives nil if they do not.
func (g *Game) JudgeCases(ctx context.Context, lines []string, count int, at bool) ([]contest.Case, error) {
	readings := contest.Readings(lines, count, g.session.Entry(at).Parameters)
	if len(readings) > 1 {
		var accepted [][]contest.Case
		for _, cases := range readings {
			if g.acceptsFirst(ctx, cases, at) {
				accepted = append(accepted, cases)
			}
		}
		if len(accepted) != 1 {
			return nil, diag.Inputf("the input does not show which parameters are lists or strings").
				Fixf("annotate them, as in: def moves(a: tuple, s: str, k: int)")
		}
		readings = accepted
	}
	if readings == nil {
		return nil, nil
	}
	return readings[0], nil
}

// TemplateCases reads a judge's input, whose positions are written as a template has it.
func (g *Game) TemplateCases(ctx context.Context, text string, source contest.Source, at bool) ([]contest.Case, error) {
	parameters := g.session.Entry(at).Parameters
	names := listOf(parameters, func(p eval.Parameter) string { return p.Name })
	module := g.session.Rules.Module()
	template, err := contest.ParseTemplate(text, func(field string) (eval.Value, error) {
		return g.session.Expression(diag.Option("input").String(), field, names)
	})
	if err != nil {
		return nil, err
	}
	accepts := func(cases []contest.Case) bool { return g.acceptsFirst(ctx, cases, at) }
	return template.ReadBack(ctx, module, parameters, source, accepts)
}

// acceptsFirst reports whether the rules give moves for the first few cases, without an error.
func (g *Game) acceptsFirst(ctx context.Context, cases []contest.Case, at bool) bool {
	const mostTried, mostMoves = 8, 100
	for _, c := range firstOf(cases, mostTried) {
		position, _, err := g.session.ReadPosition(ctx, c.Words, at)
		if err == nil {
			_, err = g.session.Rules.CountMoves(ctx, position.State, mostMoves)
		}
		if err != nil {
			return false
		}
	}
	return true
}
