package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/prove"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// Proof says how a formula was proved.
type Proof struct {
	Scope       string
	Method      string
	States      int                 // of the automaton that stands in place of a formula, or 0
	Certificate *certificate.Proof  // nil if a theorem about periods proved it
	Period      *certificate.Period // the proof of that period, or nil
}

func (p *Proof) String() string {
	return fmt.Sprintf("Proved wherever %s, by %s.", cmp.Or(p.Scope, "play may start"), p.Method)
}

// proofs is what has been proved of one game, and the means to prove more.
type proofs struct {
	study  *Study
	scope  symbolic.Scope
	prover *prove.Prover // nil if no proof by automata can follow the rules
	// inducer tries where the prover does not succeed. It is nil if no proof can take the ranges.
	inducer *prove.Inducer

	proved map[Subject]*Proof
	// known holds the values of all positions, once some proof has them. Grundy values are kept over outcomes.
	known *certificate.Proof

	commonObstacle error             // what keeps every proof by automata out of reach
	obstacles      map[Subject]error // what ended the last try at each subject
}

// newProofs reads the rules for a proof. The example is any position of the ranges.
func (st *Study) newProofs(ctx context.Context, example *session.Row) *proofs {
	p := &proofs{study: st, proved: map[Subject]*Proof{}, obstacles: map[Subject]error{}}
	p.commonObstacle = p.startProver(ctx, example)
	return p
}

func (p *proofs) startProver(ctx context.Context, example *session.Row) error {
	ctx, cancel := context.WithTimeout(ctx, p.study.proofTime())
	defer cancel()
	for _, axis := range p.study.Domain.Axes {
		if axis.Kind != "" {
			return diag.Inputf("a proof cannot follow %s, which is a %s", axis.Name, axis.Kind)
		}
	}
	scope, err := p.study.proofScope(example)
	if err != nil {
		return err
	}
	if err := p.study.refuseRedefined(scope.Where); err != nil {
		return err
	}
	p.inducer = prove.NewInducer(p.study.Session.Rules, p.study.withShortestLists(scope))
	return p.useScope(ctx, scope)
}

// useScope starts the prover.
func (p *proofs) useScope(ctx context.Context, scope symbolic.Scope) error {
	prover, err := prove.New(ctx, p.study.Session.Rules, scope)
	if err != nil {
		return err
	}
	p.scope = scope
	p.prover = prover
	return nil
}

// refuseRedefined fails for an expression that a proof would read differently: in a proof, xor is always Grundy's.
func (st *Study) refuseRedefined(expression string) error {
	file := st.Session.Rules
	names := input.Redefined(file.Module(), file.Parameters(), expression)
	if len(names) == 0 {
		return nil
	}
	return diag.Inputf("a proof cannot use the rules' own %s, since Grundy has a helper of that name", names[0]).
		Fixf("rename it in the rules")
}

// proofTime bounds one try at a proof. That is half of a short budget, and a second less than half of a long one.
func (st *Study) proofTime() time.Duration {
	half := st.Budget / 2
	return max(st.Budget/5, half-time.Second, min(half, time.Second))
}

// arePossible reports whether a proof by automata can follow the rules. Only then may learn be called.
func (p *proofs) arePossible() bool { return p.prover != nil }

func (p *proofs) isProved(subject Subject) bool { return p.proved[subject] != nil }

// obstacleTo says why a subject is not proved. It gives nil if no proof was tried.
func (p *proofs) obstacleTo(subject Subject) error {
	err := cmp.Or(p.obstacles[subject], p.commonObstacle)
	if r, isFalse := errors.AsType[*prove.Refutation](err); isFalse {
		return p.unconfirmed(r)
	}
	return asObstacle(err)
}

// unconfirmed is the obstacle of a refutation that could not be made into a counterexample.
func (p *proofs) unconfirmed(r *prove.Refutation) error {
	at := shape.Text(eval.Tuple(p.study.pointOf(r.Unknowns)...))
	return diag.Inputf("it fails at %s, or raises an error there", at)
}

// asObstacle words the error of a proof for the user.
func asObstacle(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return diag.Limitf("its time ran out, and %v allows more", diag.Option("budget"))
	}
	return err
}

// prove proves formulas, all or none, in any way. If one is found to be false, the error is a *prove.Refutation.
func (p *proofs) prove(ctx context.Context, claims ...certificate.Claim) error {
	return p.orByInduction(ctx, p.proveByAutomata(ctx, claims...), claims)
}

// proveWhatIsQuick is prove, but tries induction only where automata are not likely to succeed with more work.
func (p *proofs) proveWhatIsQuick(ctx context.Context, claims ...certificate.Claim) error {
	err := p.proveByAutomata(ctx, claims...)
	if symbolic.IsRefusal(err) || hasListOfAnyLength(p.scope) {
		return p.orByInduction(ctx, err, claims)
	}
	return err
}

// orByInduction tries a proof by induction, unless a proof by automata, which has given an error, has settled things.
func (p *proofs) orByInduction(ctx context.Context, earlier error, claims []certificate.Claim) error {
	_, isFalse := errors.AsType[*prove.Refutation](earlier)
	if earlier == nil || isFalse || p.inducer == nil {
		return earlier
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, p.study.proofTime())
	defer cancel()
	proof, scope, err := p.inducer.Prove(ctx, claims...)
	// Automata decide whatever they can read, so what has stopped them says more, unless they could not read it.
	if err != nil && !symbolic.IsRefusal(earlier) {
		return earlier
	}
	if err != nil {
		return err
	}
	for _, claim := range claims {
		p.proved[Subject(claim.Subject)] = &Proof{Scope: scope, Method: inductionMethod(proof), Certificate: proof}
	}
	return nil
}

func inductionMethod(proof *certificate.Proof) string {
	const method = "induction on the moves"
	switch {
	case proof.Induction.Touched > 0:
		return method + ", for lists of any length"
	case hasListOfAnyLength(proof.Scope):
		return method + " of one heap, and the Sprague-Grundy theorem"
	}
	return method
}

func hasListOfAnyLength(scope symbolic.Scope) bool {
	return slices.ContainsFunc(scope.Inputs, func(in symbolic.Input) bool { return in.AnyLength })
}

// proveByAutomata is prove, with no induction.
func (p *proofs) proveByAutomata(ctx context.Context, claims ...certificate.Claim) error {
	if !p.arePossible() {
		return p.commonObstacle
	}
	ctx, cancel := context.WithTimeout(ctx, p.study.proofTime())
	defer cancel()
	proof, err := p.findProof(ctx, claims)
	if err == nil {
		p.accept(proof)
	}
	return err
}

// findProof first holds the claims against the values that are known, if those can settle them.
// That may fail just because a formula needs another system of digits, and then it starts afresh.
func (p *proofs) findProof(ctx context.Context, claims []certificate.Claim) (*certificate.Proof, error) {
	needsGrundy := claims[0].Subject == string(Grundy)
	if p.known != nil && (p.known.Grundy != nil || !needsGrundy) {
		proof, err := p.prover.Claim(ctx, p.known, claims...)
		if _, isFalse := errors.AsType[*prove.Refutation](err); err == nil || isFalse {
			return proof, err
		}
	}
	return p.prover.Prove(ctx, claims...)
}

// accept records the claims of a proof as proved.
func (p *proofs) accept(proof *certificate.Proof) {
	if p.known == nil || proof.Grundy != nil {
		p.known = proof
	}
	method := fmt.Sprintf("automata over %v digits", proof.System)
	if hasListOfAnyLength(p.scope) {
		method += " for one heap, and the Sprague-Grundy theorem"
	}
	for _, claim := range proof.Claims {
		own := &Proof{Scope: p.prover.Scope(), Method: method, Certificate: proof}
		if claim.Automaton != nil {
			own.States = claim.Automaton.States()
		}
		p.proved[Subject(claim.Subject)] = own
	}
}

// learn finds and proves automata for the outcomes, from solved positions alone.
func (p *proofs) learn(ctx context.Context, limit time.Duration) (*certificate.Proof, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return p.prover.Learn(ctx, p.study.solveArguments)
}

// solveArguments solves positions that are each given by the arguments of moves.
func (st *Study) solveArguments(ctx context.Context, positions [][]eval.Value) ([]game.Value, error) {
	states := make([]rules.State, len(positions))
	for i, args := range positions {
		state, err := st.Session.Rules.At(ctx, args)
		if err != nil {
			return nil, err
		}
		states[i] = state
	}
	findings, err := st.Session.Values(ctx, states)
	values := make([]game.Value, len(findings))
	for i, finding := range findings {
		values[i] = finding.Value
	}
	return values, err
}

// counterexample makes one of a refutation. It solves the position if that is quick, and otherwise takes its value
// from the proof. It gives nil if neither tells the truth there.
func (p *proofs) counterexample(ctx context.Context, subject Subject, r *prove.Refutation) *Counterexample {
	st := p.study
	at := st.pointOf(r.Unknowns)
	if row := st.solveIfQuick(ctx, at); row != nil {
		return &Counterexample{Row: *row, Subject: subject, Expected: subject.of(row.Value)}
	}
	args, err := st.Domain.Arguments(at)
	if err != nil || r.Value == nil {
		return nil
	}
	position, err := st.Session.PositionOf(ctx, [][]eval.Value{args}, st.Domain.At())
	if err != nil {
		return nil
	}
	expected := eval.BigInt(r.Value)
	if subject.IsCondition() {
		expected = eval.Bool(r.Value.Sign() != 0)
	}
	row := session.Row{Position: position, Point: at, Arguments: args}
	return &Counterexample{Row: row, Subject: subject, Expected: expected, unsolved: true}
}

// solveIfQuick gives the position at a point, or nil if it is not solved at once.
func (st *Study) solveIfQuick(ctx context.Context, at point) (solved *session.Row) {
	const (
		hopelessSum = 1e7
		mostTime    = 200 * time.Millisecond
	)
	if sizeOf(at).sum >= hopelessSum {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, min(st.Budget/20, mostTime))
	defer cancel()
	err := st.Session.Rows(ctx, st.Domain, []point{at}, func(row *session.Row) error {
		copied := *row
		solved = &copied
		return nil
	})
	if err != nil {
		return nil
	}
	return solved
}
