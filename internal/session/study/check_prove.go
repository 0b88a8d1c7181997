package study

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/prove"
	"github.com/grundy-dev/grundy/internal/session"
)

// proveGuesses tries to prove guesses that have no counterexample in the ranges, and notes the result in the verdict.
// The example is any position of the ranges.
func (st *Study) proveGuesses(ctx context.Context, example *session.Row, guesses []*Guess, v *Verdict) {
	p := st.newProofs(ctx, example)
	guesses = withGrundyFirst(guesses)
	if err := st.refuseUnprovable(guesses); err != nil {
		v.Obstacle = asObstacle(err)
		return
	}
	err := p.proveOrLearn(ctx, guesses)
	refutation, isFalse := errors.AsType[*prove.Refutation](err)
	switch {
	case isFalse:
		p.noteRefutation(ctx, guesses, refutation, v)
	case err != nil:
		v.Obstacle = asObstacle(err)
	default:
		v.Status = session.Proved
		v.Scope = p.proved[guesses[0].Subject].Scope
		v.Proofs = []*Proof{p.proved[guesses[0].Subject]} // its certificate has the claims of all the guesses
	}
}

// withGrundyFirst rotates guesses so that any of the Grundy value leads, as the prover needs.
func withGrundyFirst(guesses []*Guess) []*Guess {
	at := slices.IndexFunc(guesses, func(g *Guess) bool { return g.Subject == Grundy })
	if at <= 0 {
		return guesses
	}
	return slices.Concat(guesses[at:], guesses[:at])
}

// refuseUnprovable fails for the first guess that a proof cannot read.
func (st *Study) refuseUnprovable(guesses []*Guess) error {
	for _, g := range guesses {
		if g.isFromFile() {
			return diag.Inputf("a proof takes an expression, not a file")
		}
		if err := st.refuseRedefined(g.Expression); err != nil {
			return err
		}
	}
	return nil
}

// proveOrLearn proves guesses. Play may reach positions of which they say nothing. It then learns the outcomes of
// all positions, and holds the guesses against those. Grundy values cannot be learned.
func (p *proofs) proveOrLearn(ctx context.Context, guesses []*Guess) error {
	claims := make([]certificate.Claim, len(guesses))
	for i, g := range guesses {
		claims[i] = certificate.Claim{Subject: string(g.Subject), Formula: g.Expression}
	}
	err := p.prove(ctx, claims...)
	if !errors.Is(err, prove.ErrNeedsValues) || guesses[0].Subject == Grundy {
		return err
	}
	learned, learnErr := p.learn(ctx, p.study.proofTime())
	if learnErr != nil {
		return err
	}
	p.known = learned
	return p.proveByAutomata(ctx, claims...)
}

// noteRefutation gives the verdict a counterexample, if running a guess there bears the refutation out.
func (p *proofs) noteRefutation(ctx context.Context, guesses []*Guess, r *prove.Refutation, v *Verdict) {
	st := p.study
	c := p.counterexample(ctx, guesses[r.Claim].Subject, r)
	switch {
	case c == nil || !st.blame(ctx, guesses, c):
		v.Obstacle = p.unconfirmed(r)
	case st.box().contains(c.Point): // the survey only sampled the ranges, and missed it
		v.Counterexample = c
	default:
		v.Beyond = c
	}
}

// blame finds a guess that is wrong at a counterexample, and notes there what it gives.
// It reports whether there is one.
func (st *Study) blame(ctx context.Context, guesses []*Guess, c *Counterexample) bool {
	for _, g := range guesses {
		if g.Subject != c.Subject {
			continue
		}
		got, err := st.ask(ctx, g, &c.Row)
		if err == nil && !c.Subject.agrees(c.Expected, got) {
			c.Got = got
			c.Guess = g.nameAmong(guesses)
			return true
		}
	}
	return false
}
