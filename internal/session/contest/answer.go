package contest

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/session"
)

const answerOption = diag.Option("answer")

// Answer is a Python expression for what a judge prints. It sees the inputs, and each measure by its name.
type Answer struct {
	Text     string
	Measures []game.Measure // those that it names

	file     *syntax.File // of Text
	tree     syntax.Expr
	session  *session.Session
	function eval.Value
	module   *eval.Module // that function was compiled in; a new setting gives the rules another
	inputs   []string     // the names that function was compiled for
}

var allMeasures = []game.Measure{game.OutcomeMeasure, game.GrundyMeasure, game.RemotenessMeasure, game.ScoreMeasure}

// outcomeNames stand for the words of the outcomes.
var outcomeNames = []string{"WIN", "LOSS", "DRAW"}

// NewAnswer reads an expression, which must name a measure, and only those that the game has.
func NewAnswer(s *session.Session, text string) (*Answer, error) {
	file, expression, err := syntax.ParseExpr(answerOption.String(), text)
	if err != nil {
		return nil, err
	}
	a := &Answer{Text: text, file: file, tree: expression, session: s}
	syntax.Inspect(expression, func(node syntax.Node) bool {
		name, isName := node.(*syntax.Name)
		if isName && slices.Contains(allMeasures, game.Measure(name.ID)) && !a.Uses(game.Measure(name.ID)) {
			a.Measures = append(a.Measures, game.Measure(name.ID))
		}
		return true
	})
	var known []string
	for _, measure := range s.Rules.Traits.Measures() {
		known = append(known, string(measure))
	}
	fix := "use " + strings.Join(known, " or ")
	if a.Measures == nil {
		return nil, diag.Inputf("%v does not depend on how the game ends", answerOption).Fixf("%s", fix)
	}
	for _, measure := range a.Measures {
		if !slices.Contains(known, string(measure)) {
			return nil, diag.Inputf("%v uses %s, which this game does not have", answerOption, measure).Fixf("%s", fix)
		}
	}
	if err := a.checkUsesOfOutcome(); err != nil {
		return nil, err
	}
	return a, nil
}

// Uses reports whether the expression names a measure.
func (a *Answer) Uses(measure game.Measure) bool { return slices.Contains(a.Measures, measure) }

// Of gives the answer for a position with some named inputs, and its text on one line.
// The outcome is "win", "loss" or "draw", and so are WIN, LOSS and DRAW. A number that the position lacks is None.
func (a *Answer) Of(
	ctx context.Context, names []string, inputs []eval.Value, value game.Value,
) (answer eval.Value, text string, err error) {
	if err := a.compile(names); err != nil {
		return answer, "", err
	}
	args := []eval.Value{eval.Str(game.Win.String()), eval.Str(game.Loss.String()), eval.Str(game.Draw.String())}
	for _, measure := range a.Measures {
		args = append(args, measureOf(value, measure))
	}
	a.module.SetContext(ctx)
	err = a.module.Try(func(t *eval.Thread) {
		thawed := a.session.Rules.Classes().Thaw(t, eval.Tuple(inputs...)).Items()
		answer = t.Call(a.function, append(args, thawed...)...)
		text = strings.Join(strings.Fields(plainText(t, answer)), " ")
	})
	if err == nil && answer.IsNone() {
		err = a.gaveNone(value)
	}
	return answer, text, err
}

func (a *Answer) gaveNone(value game.Value) error {
	for _, measure := range a.Measures {
		if value.Outcome != game.Draw && measureOf(value, measure).IsNone() {
			return diag.Inputf("%v gives None, since this position has no value for %s", answerOption, measure).
				Fixf("say what is printed there, as in: -1 if %s is None else %s", measure, measure)
		}
	}
	return diag.Inputf("%v gives None at a %v", answerOption, value.Outcome).
		Fixf("say what is printed there, as in: -1 if outcome == DRAW else remoteness")
}

func (a *Answer) compile(names []string) (err error) {
	module := a.session.Rules.Module()
	if module == a.module && slices.Equal(names, a.inputs) {
		return nil
	}
	parameters := slices.Clone(outcomeNames)
	for _, measure := range a.Measures {
		if slices.Contains(names, string(measure)) {
			return diag.Inputf("in %v, %s could be the game's value or a parameter", answerOption, measure).
				Fixf("rename the parameter")
		}
		parameters = append(parameters, string(measure))
	}
	a.function, err = a.session.Expression(answerOption.String(), a.Text, append(parameters, names...))
	if err != nil {
		return err
	}
	a.module, a.inputs = module, names
	return nil
}

func measureOf(value game.Value, measure game.Measure) eval.Value {
	if measure == game.OutcomeMeasure {
		return eval.Str(value.Outcome.String())
	}
	if n := value.Number(measure); n != nil {
		return eval.BigInt(n)
	}
	return eval.None
}
