// Package prove searches for proofs, which package certificate then checks.
//
// region.go finds the positions that play stays among, and why it ends. prove.go
// takes their values from a formula, and learn.go from a table (table.go).
package prove

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/arith"
	"github.com/grundy-dev/grundy/internal/automaton"
	"github.com/grundy-dev/grundy/internal/certificate"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/symbolic"
)

// Prover is a game that proofs can follow.
type Prover struct {
	ctx   context.Context // of the present call
	file  *rules.File
	scope symbolic.Scope
	start *symbolic.Start
	// places gives the cell that holds each unknown of the scope, if a first position is just its inputs.
	places []int
	cells  []symbolic.Bound
	facts  []fact
	rank   [][]int64
	system automaton.System // one in which the rules can be read
}

// New reads the rules. Its error says what keeps a proof out of reach.
func New(ctx context.Context, file *rules.File, scope symbolic.Scope) (p *Prover, err error) {
	err = inSomeSystem(automaton.Binary, func(system automaton.System) {
		p = &Prover{ctx: ctx, file: file, scope: scope, start: symbolic.Begin(ctx, file, scope), system: system}
		p.findPlaces()
		c := arith.NewCompiler(ctx, system)
		p.firstFacts(c)
		cells, moves := p.close(c)
		p.findRank(c, cells, moves)
	})
	return p, err
}

// inSomeSystem runs work again if it asks for other digits.
func inSomeSystem(first automaton.System, work func(automaton.System)) error {
	err := automaton.Try(func() { work(first) })
	if wrong, is := errors.AsType[arith.WrongDigits](err); is {
		return automaton.Try(func() { work(wrong.Needs) })
	}
	return err
}

// Scope writes the positions that its proofs are about.
func (p *Prover) Scope() string { return p.start.String() }

func (p *Prover) findPlaces() {
	if len(p.start.Parts) != 1 {
		return
	}
	var moving []int
	cells := p.start.Parts[0].Cells
	for i, cell := range cells {
		if _, is := cell.Constant(); !is {
			moving = append(moving, i)
		}
	}
	for _, unknown := range p.start.Free {
		p.places = append(p.places, slices.IndexFunc(cells, unknown.Same))
	}
	if slices.Contains(p.places, -1) {
		p.places = moving // start may have put them in order
	}
	if len(moving) != len(p.start.Free) {
		p.places = nil
	}
}

func (p *Prover) asInputs(cells []arith.Term) (inputs []arith.Term) {
	for _, at := range p.places {
		inputs = append(inputs, cells[at])
	}
	return inputs
}

// begin starts a proof in a system, and has its region and rank checked.
func (p *Prover) begin(system automaton.System) (*certificate.Proof, *certificate.Checker) {
	c := arith.NewCompiler(p.ctx, system)
	_, free, _ := symbolic.Unknowns(p.cells)
	_, holds := p.region(c)
	proof := &certificate.Proof{Scope: p.scope, System: system, Cells: p.cells, Region: c.Widen(c.Compile(holds), automaton.Numbered(len(free))), Rank: p.rank}
	return proof, certificate.NewChecker(p.ctx, p.file, proof)
}

// Refutation is the error of a claim that is false.
type Refutation struct {
	Claim    int        // its index
	Unknowns []*big.Int // of the scope, in order; for a list of any length, its one item
	// Value is the truth there: a Grundy value, or 1 if the condition holds. It is nil if only a search can tell.
	Value *big.Int
}

func (*Refutation) Error() string { return "the claim is false" }

// ErrNeedsValues is the error of claims that do not say enough about the positions that play reaches.
var ErrNeedsValues = diag.Inputf("the formula says nothing of some positions that play reaches, and no automaton was found for them")

// mostRepairs bounds how many moves deep play may go below the scope, where the formula need not hold.
const mostRepairs = 24

// Prove takes the values of all positions from the claims. If one is about Grundy values, it must be the first.
func (p *Prover) Prove(ctx context.Context, claims ...certificate.Claim) (proof *certificate.Proof, err error) {
	p.ctx = ctx
	err = inSomeSystem(p.system, func(system automaton.System) {
		for _, claim := range claims {
			p.start.Read(ctx, claim.Formula, p.start.Free, claim.Subject != "grundy") // fails early if it is not linear
		}
		if p.places == nil {
			automaton.Fail(ErrNeedsValues)
		}
		var c *certificate.Checker
		proof, c = p.begin(system)
		values, inScope := p.claimed(c, claims), c.Compile(p.inScope(c.Compiler, c.Cells))
		for repairs := 0; ; repairs++ {
			next, wrong := c.Step(values)
			if wrong.IsEmpty() {
				break
			}
			at := p.least(c, wrong)
			if !c.And(at, inScope).IsEmpty() {
				automaton.Fail(p.refutation(c, claims, values, next, at))
			} else if repairs == mostRepairs {
				automaton.Fail(ErrNeedsValues)
			}
			for _, pair := range [][2]**automaton.DFA{{&values.Losing, &next.Losing}, {&values.Drawn, &next.Drawn}, {&values.Grundy, &next.Grundy}} {
				if *pair[0] != nil {
					*pair[0] = c.Or(c.And(*pair[0], inScope), c.Without(*pair[1], inScope))
				}
			}
		}
		p.conclude(proof, c, values, claims)
	})
	return proof, err
}

// claimed reads the formulas at each position of the region.
func (p *Prover) claimed(c *certificate.Checker, claims []certificate.Claim) certificate.Values {
	values := certificate.Values{Losing: automaton.Constant(false), Drawn: automaton.Constant(false)}
	for _, claim := range claims {
		f := p.start.Read(p.ctx, claim.Formula, p.asInputs(c.Cells), claim.Subject != "grundy")
		if f.Holds == nil {
			return certificate.Values{Grundy: c.And(c.Whole, c.Compile(arith.Equal(f.Value, arith.Variable(c.Free))))}
		}
		*map[string]**automaton.DFA{"losing": &values.Losing, "drawn": &values.Drawn}[claim.Subject] = c.And(c.Whole, c.Compile(f.Holds))
	}
	return values
}

// least gives a position of a set than which none has a lower rank. All that can be reached from it is then outside the set.
func (p *Prover) least(c *certificate.Checker, set *automaton.DFA) *automaton.DFA {
	for range 40 {
		at, rest := arith.True, c.Witness(c.Widen(set, automaton.Numbered(c.Free)))
		cells := slices.Clone(c.Cells)
		for i, b := range p.cells {
			if !b.Fixed {
				if !rest[0].IsInt64() {
					automaton.Fail(arith.ErrTooLarge)
				}
				cells[i], rest = arith.Number(rest[0].Int64()+min(b.Low, 0)), rest[1:]
				at = arith.And(at, arith.Equal(cells[i], c.Cells[i]))
			}
		}
		lower, rep := arith.False, p.start.Game(p.ctx, cells).Rep
		for _, weights := range slices.Backward(p.rank) {
			own, theirs := certificate.Weigh(weights, c.Rep()), certificate.Weigh(weights, rep)
			lower = arith.Or(arith.Less(own, theirs), arith.And(arith.Equal(own, theirs), lower))
		}
		if set = c.And(set, c.Compile(lower)); set.IsEmpty() {
			return c.Widen(c.Compile(at), automaton.Numbered(c.Free))
		}
	}
	automaton.Fail(diag.Inputf("the formula fails, or says too little, at positions that have no least one"))
	return nil
}

// refutation reads the truth at a least failure, where all that follows is known to be right.
func (p *Prover) refutation(c *certificate.Checker, claims []certificate.Claim, old, next certificate.Values, at *automaton.DFA) error {
	r := new(Refutation)
	if next.Grundy != nil {
		r.Value = c.Witness(c.And(next.Grundy, at))[c.Free]
		if claims[0].Subject != "grundy" {
			return diag.Inputf("the xor is not that of the heaps' Grundy values")
		}
	} else {
		subject, truth := "losing", next.Losing
		if c.And(c.Differ(old.Losing, truth), at).IsEmpty() {
			subject, truth = "drawn", next.Drawn
		}
		r.Claim, r.Value = slices.IndexFunc(claims, func(claim certificate.Claim) bool { return claim.Subject == subject }), big.NewInt(0)
		if !c.And(truth, at).IsEmpty() {
			r.Value.SetInt64(1)
		}
	}
	// It refutes the claim only if some inputs lead to just that position, and are just its cells.
	first := arith.And(p.start.Holds, p.start.Parts[0].There, c.In(at, p.start.Parts[0].Cells))
	for i, b := range p.cells {
		if n, is := p.start.Parts[0].Cells[i].Constant(); is && b.Fixed && n != b.Low {
			first = arith.False
		}
	}
	for i, cell := range p.asInputs(p.start.Parts[0].Cells) {
		first = arith.And(first, arith.Equal(cell, p.start.Free[i]))
	}
	if r.Unknowns = p.unshifted(c.Witness(c.Widen(c.Compile(first), automaton.Numbered(len(p.start.Free))))); r.Unknowns == nil || r.Claim < 0 {
		return ErrNeedsValues
	}
	return r
}

func (p *Prover) unshifted(tracks []*big.Int) []*big.Int {
	for i, n := range tracks {
		n.Add(n, big.NewInt(min(p.start.Bounds[i].Low, 0)))
	}
	return tracks
}

// conclude holds claims against values that have been checked.
func (p *Prover) conclude(proof *certificate.Proof, c *certificate.Checker, values certificate.Values, claims []certificate.Claim) {
	for i, claim := range claims {
		if at := c.Refute(values, claim); at != nil {
			automaton.Fail(&Refutation{Claim: i, Unknowns: p.unshifted(at)})
		}
	}
	if proof.Values, proof.Claims = values, claims; values.Grundy == nil {
		proof.Losing = c.Widen(values.Losing, automaton.Numbered(c.Free))
		if proof.Drawn = c.Widen(values.Drawn, automaton.Numbered(c.Free)); values.Drawn.IsEmpty() {
			proof.Drawn = nil
		}
	}
}

// Claim gives a proof of other claims, from the values of an earlier one.
func (p *Prover) Claim(ctx context.Context, known *certificate.Proof, claims ...certificate.Claim) (*certificate.Proof, error) {
	p.ctx = ctx
	proof := *known
	return &proof, automaton.Try(func() {
		c := certificate.NewChecker(ctx, p.file, known)
		p.conclude(&proof, c, c.Adopt(known.Values), claims)
	})
}
