package explain

import (
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/theory/misere"
)

// explainQuotient multiplies the elements of a sum's heaps.
func (e *explainer) explainQuotient(quotient *misere.Quotient, heaps []*big.Int) {
	e.say("In misère play each heap stands for an element of the game's quotient, a monoid with %s. A sum stands for "+
		"the product of its heaps' elements, and is lost exactly when that is in the P-portion.",
		diag.Count(int64(quotient.Order()), "element"))
	if period := quotient.Period; period != nil {
		e.say("The heaps' elements repeat every %d from %d on.", period.Length, period.Preperiod)
	}
	for _, n := range heaps[:min(len(heaps), mostRows)] {
		e.say("  %s is %s", diag.Clip(n.String(), longestPart), quotient.Word(quotient.ElementOf(n)))
	}
	e.sayHowManyMore(len(heaps))
	product := quotient.Word(quotient.ElementOf(heaps...))
	if e.Outcome == game.Loss {
		e.say("The product is %s, which is in the P-portion. Every move leads out of it.", product)
		return
	}
	e.say("The product is %s, which is not in the P-portion. A move (%s) leads into it.",
		product, e.moveText(e.Choices[0]))
}

// sayHowManyMore ends a list of a sum's parts that was cut at mostRows.
func (e *explainer) sayHowManyMore(parts int) {
	if parts > mostRows {
		e.say("  and %s more", diag.Grouped(int64(parts-mostRows)))
	}
}
