package far

import (
	"context"
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/prove"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// law is the proved values of some positions. Play from any of them ends, and stays among them.
type law struct {
	provedValues
	method    string   // for people
	reasons   []string // the formula and the argument
	hasGrundy bool     // it gives Grundy values, and not just outcomes
}

// provedValues is a proof, as it is used at one position.
type provedValues interface {
	// value gives that of a position, from the arguments of moves. It reports false for one that is not covered.
	value(ctx context.Context, args eval.Value) (game.Value, bool)
	// movesTo gives some moves from a covered position that lead to a Grundy value or, if that is None, to an outcome.
	// It also reports whether there are no others.
	movesTo(ctx context.Context, part rules.Part, wanted game.Value, most int) (_ []rules.Move, areAll bool, _ error)
}

// newLaw makes one of the formulas that a study has proved. It gives nil if none has a certificate.
func (a *answerer) newLaw(ctx context.Context, f family, formulas []*study.Formula) (*law, error) {
	l := &law{}
	var best *study.Formula
	for _, formula := range formulas {
		if formula.Proof == nil || formula.Proof.Certificate == nil {
			continue
		}
		l.reasons = append(l.reasons, statementOf(formula))
		if best == nil || formula.Subject == study.Grundy {
			best = formula
		}
	}
	if best == nil {
		return nil, nil
	}
	// A proof of the outcomes may rest on Grundy values, as that of a game of sums must.
	proof := best.Proof.Certificate
	l.hasGrundy = proof.Grundy != nil || proof.Induction != nil && proof.Induction.IsOfGrundy()
	l.method = "a proved formula"
	if best.IsAutomaton() {
		l.method = "a proved automaton"
	}
	// The study asked about the parameters of moves, which the sentences name.
	scope := strings.TrimSuffix(best.Proof.Scope, " and the position is given to moves, not to start")
	l.reasons = append(l.reasons,
		fmt.Sprintf("That is proved wherever %s, by %s.", scope, best.Proof.Method), argumentFor(best.Subject))
	var err error
	l.provedValues, err = a.valuesOf(ctx, f, proof)
	return l, err
}

// valuesOf reads a proof by its kind.
func (a *answerer) valuesOf(ctx context.Context, f family, proof *certificate.Proof) (provedValues, error) {
	m := mover{file: a.Rules, order: f.order}
	if proof.Induction == nil {
		return newAutomata(ctx, m, proof)
	}
	values, err := prove.NewInduced(ctx, a.Rules, proof)
	return &induced{Induced: values, mover: m}, err
}

// statementOf says what a proved formula does.
func statementOf(f *study.Formula) string {
	what := f.Body.String()
	if f.IsAutomaton() {
		what = fmt.Sprintf("an automaton of %d states accepts the position's digits", f.Proof.States)
	}
	switch f.Subject {
	case study.Grundy:
		return fmt.Sprintf("The Grundy value is %s.", what)
	case study.Drawn:
		return fmt.Sprintf("The game is drawn exactly when %s.", what)
	}
	return fmt.Sprintf("The player to move loses exactly when %s.", what)
}

// argumentFor gives the idea of a proof.
func argumentFor(subject study.Subject) string {
	const induction = "Play always ends, so by induction "
	if subject == study.Grundy {
		return "At every size, the value that the formula gives is the least that no move leads to. " +
			induction + "it is the Grundy value."
	}
	return "At every size, no move leads from a position that it calls lost to another, " +
		"and each unfinished one that it calls won has a move to one that it calls lost. " + induction + "it is right."
}

// outcomeValue gives the value of a position of which a law knows just the outcome.
func outcomeValue(outcome game.Outcome, traits game.Traits) game.Value {
	hasGrundyValues := !traits.Misere && !traits.Judged
	if outcome == game.Loss && hasGrundyValues {
		return game.OfGrundy(0)
	}
	return game.Value{Outcome: outcome, Grundy: game.None, Remoteness: game.None}
}

// agrees reports whether a value is the one wanted, as provedValues.movesTo means that.
func agrees(value, wanted game.Value) bool {
	if wanted.Grundy == game.None {
		return value.Outcome == wanted.Outcome
	}
	return value.Grundy != game.None && grundyOf(value).Cmp(grundyOf(wanted)) == 0
}
