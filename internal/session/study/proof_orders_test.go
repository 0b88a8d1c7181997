package study

import (
	"testing"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
)

func TestAFormulaIsProvedUnderTheOrdersThatItNeeds(t *testing.T) {
	// A counter walks down to 0, and two steps at a time if it is off the board. The height plays no part.
	const counter = `def moves(width, height, place):
 if place > 0: yield width, height, place - 1
 if place >= width and place > 1: yield width, height, place - 2`
	st := open(t, counter, ranges("6..8 6..8 0..5"))
	s, _, err := st.newFormulaSearch(t.Context(), t.Context())
	if err != nil {
		t.Fatal(err)
	}
	s.proofs = st.newProofs(t.Context(), &s.table.records[0].Row)
	place := formula.Variable("place", s.table.parameters[2].Sort, 2, true)
	failure := &Counterexample{Row: session.Row{Point: point{eval.Int(6), eval.Int(6), eval.Int(6)}}}
	narrowed := func(body *formula.Term) *Formula {
		f := &Formula{Subject: Losing, Status: session.Checked, Failure: failure}
		f.Body = body
		s.proveWithinOrders(t.Context(), f)
		return f
	}

	isEven := formula.Compare(formula.Equal, formula.Remainder.Of(place, formula.Number(2)), 0)
	f := narrowed(isEven)
	if f.Status != session.Proved || f.Scope != "width >= 6 and height >= 6 and place >= 0 and (place < width)" {
		t.Errorf("it is %s where %s", f.Status, f.Scope)
	}
	if f := narrowed(formula.Not(isEven)); f.Status != session.Checked || f.Failure != failure {
		t.Errorf("a false formula is %s", f.Status)
	}
}
