package explain

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

const smithIntroduction = "Play can go round a cycle, so positions have Smith's values in place of Grundy values. " +
	"A finite one plays as a Nim heap of that size. An infinite one, inf, lists the finite values that a move reaches."

// explainSmithValue says why a position of one part has its value, from those of the options.
func (e *explainer) explainSmithValue() {
	var finite []int64
	for _, c := range e.Choices {
		if !c.Next.Smith.IsInfinite() {
			finite = append(finite, c.Next.Smith.Finite)
		}
	}
	e.say(smithIntroduction)
	if !e.Smith.IsInfinite() {
		e.say("The least number that no option has is mex{%s} = %v, and a move to a larger or an infinite value "+
			"can be undone by one back to %[2]v, nearer the end. So the value is %[2]v.", setText(finite), e.Smith)
		return
	}
	e.say("The options' finite values are {%s}. Some move leads to an infinite value from which no move leads back to "+
		"their mex, nearer the end. So the value is %v.", setText(finite), e.Smith)
}

// explainSmithSum adds the values of a sum's parts.
func (e *explainer) explainSmithSum(ctx context.Context) error {
	values, err := e.session.SmithValuesOfParts(ctx, e.State)
	if err != nil {
		return err
	}
	e.say(smithIntroduction)
	for i, value := range values[:min(len(values), mostRows)] {
		e.say("  %s has the value %v", diag.Clip(e.session.Rules.Text(e.State[i:i+1]), longestPart), value)
	}
	e.sayHowManyMore(len(values))
	e.say("Finite values add as Nim heaps do, by their nim-sum, and so add to each value that an infinite one lists. "+
		"Two infinite values add up to one that lists none. So the whole has the value %v.", e.Smith)
	switch best := e.moveText(e.Choices[0]); e.Outcome {
	case game.Loss:
		e.say("A value of 0 is a loss: the opponent can restore it after any move, and be nearer the end.")
	case game.Win:
		e.say("A move (%s) leaves the value 0, which is a loss. It also brings the end nearer.", best)
	default:
		e.say("No move leaves the value 0, but one (%s) leaves the opponent no such move either. So this is a draw.",
			best)
	}
	return nil
}
