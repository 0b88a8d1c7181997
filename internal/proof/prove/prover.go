package prove

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Prover is a game and a scope for which a region and a rank have been found. It is for one goroutine at a time.
type Prover struct {
	ctx    context.Context // of the present call
	file   *rules.File
	scope  symbolic.Scope
	start  *symbolic.Start
	system automaton.System // one in which the rules can be read

	// inputCells gives the cell that holds each unknown of the scope. With it, a formula over the inputs can be read at
	// any position. It is nil unless a first position is just its inputs, and perhaps some constants.
	inputCells []int

	// The region is the positions within the bounds of which all the facts hold.
	bounds []symbolic.Bound
	facts  []fact

	rank [][]int64
}

// New reads the rules, and finds a region and a rank. Its error says what keeps a proof out of reach.
func New(ctx context.Context, file *rules.File, scope symbolic.Scope) (*Prover, error) {
	var p *Prover
	err := inSomeSystem(automaton.Binary, func(system automaton.System) {
		start := symbolic.Begin(ctx, file, scope)
		p = &Prover{ctx: ctx, file: file, scope: scope, start: start, system: system, inputCells: findInputCells(start)}
		c := arith.NewCompiler(ctx, system)
		cells, moves := p.findRegion(c)
		p.rank = findRank(c, cells, moves)
	})
	return p, err
}

// inSomeSystem runs work in one system of digits and, if it then asks for another, once more in that one.
func inSomeSystem(first automaton.System, work func(automaton.System)) error {
	err := automaton.Try(func() { work(first) })
	if wrong, isWrong := errors.AsType[arith.WrongDigits](err); isWrong {
		return automaton.Try(func() { work(wrong.Needs) })
	}
	return err
}

// Scope writes, as a Python condition, the inputs that the proofs are about.
func (p *Prover) Scope() string { return p.start.String() }

// findInputCells gives Prover.inputCells.
func findInputCells(start *symbolic.Start) []int {
	if len(start.Parts) != 1 {
		return nil
	}
	cells := start.Parts[0].Cells
	var varying []int
	for i, cell := range cells {
		if _, isConstant := cell.Constant(); !isConstant {
			varying = append(varying, i)
		}
	}
	if len(varying) != len(start.Free) {
		return nil
	}
	var found []int
	for _, unknown := range start.Free {
		at := slices.IndexFunc(cells, unknown.Same)
		if at < 0 {
			return varying // start may have sorted the inputs, so take the cells in their order
		}
		found = append(found, at)
	}
	return found
}

// asInputs reads a position as the scope's unknowns.
func (p *Prover) asInputs(cells []arith.Term) []arith.Term {
	var inputs []arith.Term
	for _, at := range p.inputCells {
		inputs = append(inputs, cells[at])
	}
	return inputs
}

// origin gives the int that the number 0 on a track stands for. It is 0 unless the int may be negative.
func origin(b symbolic.Bound) int64 { return min(b.Low, 0) }

// begin starts a proof in a system, and has its region and rank checked.
func (p *Prover) begin(system automaton.System) (*certificate.Proof, *certificate.Checker) {
	c := arith.NewCompiler(p.ctx, system)
	_, free, _ := symbolic.Unknowns(p.bounds)
	_, inRegion := p.region(c)
	proof := &certificate.Proof{
		Scope:  p.scope,
		System: system,
		Cells:  p.bounds,
		Region: c.Widen(c.Compile(inRegion), automaton.Numbered(len(free))),
		Rank:   p.rank,
	}
	return proof, certificate.NewChecker(p.ctx, p.file, proof)
}

// conclude checks claims against values that are known to be true, and puts both in a proof.
func (p *Prover) conclude(
	proof *certificate.Proof, c *certificate.Checker, values certificate.Values, claims []certificate.Claim,
) {
	for i, claim := range claims {
		if tracks := c.Refute(values, claim); tracks != nil {
			automaton.Fail(&Refutation{Claim: i, Unknowns: p.unknownsOf(tracks)})
		}
	}
	proof.Values = values
	proof.Claims = claims
	if values.Grundy != nil {
		return
	}
	// A saved automaton does not name its tracks, so it must have them all.
	tracks := automaton.Numbered(c.Width)
	proof.Losing = c.Widen(values.Losing, tracks)
	proof.Drawn = nil
	if !values.Drawn.IsEmpty() {
		proof.Drawn = c.Widen(values.Drawn, tracks)
	}
}

// Claim gives a proof of other claims, from the values of one that this Prover gave. If one of them is false, the error
// is a *Refutation. With any error, what it gives is just a copy of the known proof.
func (p *Prover) Claim(
	ctx context.Context, known *certificate.Proof, claims ...certificate.Claim,
) (*certificate.Proof, error) {
	p.ctx = ctx
	proof := *known
	err := automaton.Try(func() {
		c := certificate.NewChecker(ctx, p.file, known)
		p.conclude(&proof, c, c.AdoptValues(known.Values), claims)
	})
	return &proof, err
}
