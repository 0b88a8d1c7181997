package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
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
	States      int                // of the automaton that stands in place of a formula, or 0
	Certificate *certificate.Proof // nil if a theorem about periods proved it
}

func (p *Proof) String() string {
	return fmt.Sprintf("Proved wherever %s, by %s.", cmp.Or(p.Scope, "play may start"), p.Method)
}

// proofs is what has been proved of one game.
type proofs struct {
	study     *Study
	prover    *prove.Prover // nil if no proof can follow the rules
	positions symbolic.Scope
	obstacles map[Subject]error // under "", what holds for all
	// known holds the values of all positions, once some proof has them. Grundy values are kept over outcomes.
	known   *certificate.Proof
	proved  map[Subject]*Proof
	refuted map[Subject]refuted
}

func (st *Study) newProofs(ctx context.Context, example *session.Row) *proofs {
	p := &proofs{study: st, obstacles: map[Subject]error{}, proved: map[Subject]*Proof{}, refuted: map[Subject]refuted{}}
	ctx, cancel := context.WithTimeout(ctx, st.proofTime())
	defer cancel()
	var err error
	p.positions, err = st.proofScope(example)
	if err == nil {
		err = st.refuseRedefined(p.positions.Where)
	}
	if err == nil {
		p.prover, err = prove.New(ctx, st.Session.Rules, p.positions)
	}
	if err != nil {
		p.prover, p.obstacles[""] = nil, err
	}
	return p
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

// proofTime bounds one try at a proof.
func (st *Study) proofTime() time.Duration {
	return max(st.Budget/5, st.Budget/2-time.Second, min(st.Budget/2, time.Second))
}

func (p *proofs) isProved(subject Subject) bool { return p.proved[subject] != nil }

func (p *proofs) obstacleTo(subject Subject) error {
	err := cmp.Or(p.obstacles[""], p.obstacles[subject])
	if errors.Is(err, context.DeadlineExceeded) {
		return diag.Limitf("its time ran out, and --budget allows more")
	}
	return err
}

// proofScope reads the ranges as lower ends, with no upper ones.
func (st *Study) proofScope(example *session.Row) (symbolic.Scope, error) {
	d := st.Domain
	scope, values := symbolic.Scope{Where: d.Ranges().Where, At: d.At()}, st.values(example)
	if d.Ranges().Over != "" || d.Sweeps > 0 {
		return scope, diag.Inputf("a proof takes neither --over nor a setting that runs through a range")
	}
	for i, parameter := range d.Entry().Parameters {
		in := symbolic.Input{List: values[i].Kind() == eval.KindTuple || values[i].Kind() == eval.KindList}
		varies := false
		for _, axis := range d.Axes {
			if axis.Name != parameter.Name && !strings.HasPrefix(axis.Name, parameter.Name+"[") {
				continue
			}
			varies = varies || axis.Fixed.IsAbsent()
			if axis.Fixed.Kind() == eval.KindInt {
				in.Ints = append(in.Ints, symbolic.Bound{Low: axis.Fixed.Int(), Fixed: true})
			} else if axis.Items != nil && axis.Items.Low.BitLen() < 50 {
				count := 1
				in.AnyLength = axis.Lengths != nil && axis.Lengths.Count > 1
				if axis.Lengths != nil && !in.AnyLength {
					count = int(axis.Lengths.Low.Int64())
				}
				in.Ints = append(in.Ints, slices.Repeat([]symbolic.Bound{{Low: axis.Items.Low.Int64(), Fixed: axis.Items.Count == 1 && !in.AnyLength}}, count)...)
			}
		}
		switch items, sort, ok := cell(values[i]); {
		case !varies:
			in = symbolic.Input{Literal: shape.Text(values[i])}
		case !ok || sort == formula.Text || len(in.Ints) != len(items) && !in.AnyLength || in.AnyLength && len(in.Ints) != 1 || len(in.Ints) > mostUnknowns:
			return scope, diag.Inputf("a proof takes a position of at most %d ints, or a list of heaps", mostUnknowns)
		}
		scope.Inputs = append(scope.Inputs, in)
	}
	return scope, nil
}

const mostUnknowns = 8

// pointOf gives the point whose unknowns are some numbers.
func (p *proofs) pointOf(unknowns []*big.Int) (at point) {
	next := func(axis input.Axis) (v eval.Value) {
		if axis.Items.Count == 1 && (axis.Lengths == nil || axis.Lengths.Count == 1) {
			return axis.Items.At(0)
		}
		v, unknowns = eval.BigInt(unknowns[0]), unknowns[1:]
		return v
	}
	for _, axis := range p.study.Domain.Axes {
		switch {
		case axis.IsInts():
			at = append(at, next(axis))
		case axis.Lengths == nil:
			at = append(at, axis.Fixed)
		case axis.Lengths.Count > 1:
			at = append(at, eval.Tuple(next(axis)))
		default:
			var items []eval.Value
			for range axis.Lengths.Low.Int64() {
				items = append(items, next(axis))
			}
			at = append(at, eval.Tuple(items...))
		}
	}
	return at
}

// claim proves formulas, all or none.
func (p *proofs) claim(ctx context.Context, claims ...certificate.Claim) (proof *certificate.Proof, err error) {
	ctx, cancel := context.WithTimeout(ctx, p.study.proofTime())
	defer cancel()
	if p.known != nil && (p.known.Grundy != nil || claims[0].Subject != string(Grundy)) {
		proof, err = p.prover.Claim(ctx, p.known, claims...)
	}
	if _, isFalse := errors.AsType[*prove.Refutation](err); proof == nil || err != nil && !isFalse { // the formula may take other digits
		proof, err = p.prover.Prove(ctx, claims...)
	}
	if err == nil {
		p.accept(proof)
	}
	return proof, err
}

func (p *proofs) accept(proof *certificate.Proof) {
	if p.known == nil || proof.Grundy != nil {
		p.known = proof
	}
	for _, claim := range proof.Claims {
		own := &Proof{Scope: p.prover.Scope(), Method: fmt.Sprintf("automata over %v digits", proof.System), Certificate: proof}
		if slices.ContainsFunc(p.positions.Inputs, func(in symbolic.Input) bool { return in.AnyLength }) {
			own.Method += " for one heap, and the Sprague-Grundy theorem"
		}
		if claim.Automaton != nil {
			own.States = claim.Automaton.States()
		}
		p.proved[Subject(claim.Subject)] = own
	}
}

// oracle solves positions for the learner.
func (p *proofs) oracle(ctx context.Context, positions [][]eval.Value) ([]game.Value, error) {
	states := make([]rules.State, len(positions))
	for i, args := range positions {
		var err error
		states[i], err = p.study.Session.Rules.At(ctx, args)
		if err != nil {
			return nil, err
		}
	}
	findings, err := p.study.Session.Values(ctx, states)
	values := make([]game.Value, len(findings))
	for i, finding := range findings {
		values[i] = finding.Value
	}
	return values, err
}

// counterexample makes one of a refutation, or gives nil if the truth there is not known.
func (p *proofs) counterexample(ctx context.Context, subject Subject, r *prove.Refutation) *Counterexample {
	st, c := p.study, &Counterexample{Subject: subject}
	quick, cancel := context.WithTimeout(ctx, min(st.Budget/20, 200*time.Millisecond))
	defer cancel()
	at := p.pointOf(r.Unknowns)
	if sizeOf(at).sum < 1e7 && st.Session.Rows(quick, st.Domain, []point{at}, func(row *session.Row) error { c.Row = *row; return nil }) == nil && c.Point != nil {
		c.Expected = subject.of(c.Value)
		return c
	}
	args, err := st.Domain.Arguments(at)
	if err != nil || r.Value == nil {
		return nil
	}
	c.Position, err = st.Session.PositionOf(ctx, [][]eval.Value{args}, st.Domain.At())
	if err != nil {
		return nil
	}
	c.Point, c.Arguments, c.Expected, c.far = at, args, eval.BigInt(r.Value), true
	if subject.IsCondition() {
		c.Expected = eval.Bool(r.Value.Sign() != 0)
	}
	return c
}

// proveGuesses tries to prove guesses that have no counterexample in the ranges.
func (st *Study) proveGuesses(ctx context.Context, example *session.Row, guesses []*Guess, v *Verdict) {
	p := st.newProofs(ctx, example)
	var claims []certificate.Claim
	if at := slices.IndexFunc(guesses, func(g *Guess) bool { return g.Subject == Grundy }); at > 0 {
		guesses = slices.Concat(guesses[at:], guesses[:at])
	}
	for _, g := range guesses {
		claims = append(claims, certificate.Claim{Subject: string(g.Subject), Formula: g.Expression})
		if g.Expression == "" {
			p.obstacles[""] = cmp.Or[error](p.obstacles[""], diag.Inputf("a proof takes an expression, not a file"))
		}
		p.obstacles[""] = cmp.Or(p.obstacles[""], st.refuseRedefined(g.Expression))
	}
	v.Obstacle = p.obstacleTo("")
	if v.Obstacle != nil {
		return
	}
	_, err := p.claim(ctx, claims...)
	if errors.Is(err, prove.ErrNeedsValues) && guesses[0].Subject != Grundy {
		limited, cancel := context.WithTimeout(ctx, st.proofTime())
		defer cancel()
		if learned, failed := p.prover.Learn(limited, p.oracle); failed == nil {
			p.known = learned
			_, err = p.claim(ctx, claims...)
		}
	}
	if r, is := errors.AsType[*prove.Refutation](err); is {
		err = diag.Inputf("it fails at %s, or raises an error there", shape.Text(eval.Tuple(p.pointOf(r.Unknowns)...)))
		if c := p.counterexample(ctx, guesses[r.Claim].Subject, r); c != nil {
			if st.blame(ctx, guesses, c) {
				v.Beyond, err = c, nil
				if box(st.Domain.Axes).holds(c.Point) && st.Domain.Ranges().Over == "" { // a sample missed it
					v.Beyond, v.Counterexample = nil, c
				}
			}
		}
	} else if err == nil {
		v.Status, v.Scope, v.Proofs = session.Proved, p.prover.Scope(), []*Proof{p.proved[guesses[0].Subject]}
	}
	p.obstacles[""] = err
	v.Obstacle = p.obstacleTo("")
}

// blame finds a guess that is wrong at a refutation's position, and notes what it gives.
// It reports whether there is one.
func (st *Study) blame(ctx context.Context, guesses []*Guess, c *Counterexample) bool {
	for _, g := range guesses {
		if g.Subject != c.Subject {
			continue
		}
		got, err := st.value(ctx, g, &c.Row)
		if err == nil && !agree(c.Subject, c.Expected, got) {
			c.Got, c.Guess = got, g.nameAmong(guesses)
			return true
		}
	}
	return false
}
