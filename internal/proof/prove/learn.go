package prove

import (
	"context"
	"errors"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Oracle solves positions, each given by the arguments of moves.
type Oracle func(ctx context.Context, positions [][]eval.Value) ([]game.Value, error)

// ErrNoAutomaton is the error of a game for which none was found.
var ErrNoAutomaton = diag.Inputf("no automaton was found for the losing positions")

// leastPatience is the time that the check of a new guess gets, beyond the time that its table took.
const leastPatience = 10 * time.Millisecond

// attempt is the work in one system of digits. It lasts from one table to the next.
type attempt struct {
	system     automaton.System
	unreadable bool // the rules need another system

	// These are made for the first guess, since most systems never give one.
	proof   *certificate.Proof
	checker *certificate.Checker

	digits    int            // that the last table had room for
	lastGuess *automaton.DFA // at the losing positions
}

// Learn finds automata for the lost and the drawn positions, and proves them. It solves ever larger boxes of positions,
// and guesses from each in several systems of digits, until a guess passes its check.
func (p *Prover) Learn(ctx context.Context, solve Oracle) (*certificate.Proof, error) {
	p.ctx = ctx
	var c *certificate.Checker
	var highs []int
	err := automaton.Try(func() {
		_, c = p.begin(p.system)
		c.Step(noLossesOrDraws()) // a game of sums fails here, before any position is solved
		highs = trackBounds(c)
	})
	if err != nil {
		return nil, err
	}

	var attempts []*attempt
	for _, system := range p.likelySystems(c.Width) {
		attempts = append(attempts, &attempt{system: system})
	}
	for _, side := range tableSides(c.Width) {
		began := time.Now()
		t, err := p.tabulate(solve, c, side, highs)
		if err != nil {
			return nil, err
		}
		patience := time.Since(began) + leastPatience
		for _, a := range attempts {
			err := automaton.Try(func() { p.guessAndCheck(a, t, patience) })
			if err == nil {
				return a.proof, nil
			}
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if _, isWrong := errors.AsType[arith.WrongDigits](err); isWrong {
				a.unreadable = true
			}
		}
	}
	return nil, ErrNoAutomaton
}

// guessAndCheck guesses the values from a table. It finishes the attempt's proof if they are true, and fails if not.
//
// A wrong guess can take very long to refute. So the check gets only so much time, unless the table before gave the
// same guess, which makes it likely to be right.
func (p *Prover) guessAndCheck(a *attempt, t *table, patience time.Duration) {
	digits := t.digits(a.system)
	if digits == a.digits || a.unreadable {
		automaton.Fail(ErrNoAutomaton) // this table can show nothing new
	}
	a.digits = digits
	e := automaton.NewEngine(p.ctx, a.system)
	values := certificate.Values{Losing: guess(e, t, game.Loss), Drawn: guess(e, t, game.Draw)}
	if a.checker == nil {
		a.proof, a.checker = p.begin(a.system)
	}

	checkCtx := p.ctx
	if !values.Losing.Same(a.lastGuess) {
		brief, cancel := context.WithTimeout(p.ctx, patience)
		defer cancel()
		checkCtx = brief
	}
	a.lastGuess = values.Losing
	a.checker.SetContext(checkCtx)
	if _, wrong := a.checker.Step(values); !wrong.IsEmpty() {
		automaton.Fail(ErrNoAutomaton)
	}

	a.checker.SetContext(p.ctx)
	p.conclude(a.proof, a.checker, values, p.automatonClaims(a.checker, values))
}

// automatonClaims turns values, which read positions, into claims whose automata read the inputs.
// It leaves out the claim about draws if the scope has none.
func (p *Prover) automatonClaims(c *certificate.Checker, values certificate.Values) []certificate.Claim {
	var claims []certificate.Claim
	for _, subject := range []string{certificate.Losing, certificate.Drawn} {
		inputs := c.And(c.Compile(c.Truth(values, subject)), c.Compile(p.start.Holds))
		inputs = c.Widen(inputs, automaton.Numbered(len(p.start.Free)))
		if subject == certificate.Losing || !inputs.IsEmpty() {
			claims = append(claims, certificate.Claim{Subject: subject, Automaton: inputs})
		}
	}
	return claims
}
