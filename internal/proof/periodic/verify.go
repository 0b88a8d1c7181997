package periodic

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Verify makes the five checks of the package's comment. It gives the values of the first positions, up to the end of
// their first period. An error means that the proof shows nothing.
func Verify(ctx context.Context, file *rules.File, p *Proof) (values []uint16, err error) {
	err = automaton.Try(func() {
		require(p != nil && p.isWellFormed(), "it is not well formed")
		c := newChecker(ctx, file, p)
		c.settleForm()
		c.checkSmall()
		c.checkRules()
		c.checkRanks()
		c.checkValues()
		values = c.checkClaim()
	})
	return values, err
}

// checker holds a proof against the rules. It is for use within automaton.Try.
type checker struct {
	*Proof
	*arith.Compiler
	ctx   context.Context
	file  *rules.File
	small map[string]uint16 // the values of the small positions so far, by their keys
}

func newChecker(ctx context.Context, file *rules.File, p *Proof) *checker {
	hasGrundyValues := !file.Traits.Misere && !file.Traits.Judged
	require(p.Outcomes || hasGrundyValues, "this game has no Grundy values")
	compiler := arith.NewCompiler(ctx, automaton.Binary)
	return &checker{Proof: p, Compiler: compiler, ctx: ctx, file: file, small: map[string]uint16{}}
}

// require refuses the proof, for a reason, unless something holds.
func require(holds bool, reason string) {
	if !holds {
		automaton.Fail(errors.New(reason))
	}
}

// must ends the work if there is an error.
func must(err error) {
	if err != nil {
		automaton.Fail(err)
	}
}

func isBetween(low, n, high int) bool { return low <= n && n <= high }

// isWellFormed reports whether every index and size of a proof, which may come from a file, is within its bounds.
func (p *Proof) isWellFormed() bool {
	if !isBetween(1, len(p.Kinds), mostKinds) || !isBetween(1, p.Modulus, mostModulus) {
		return false
	}
	count := len(p.Kinds[0].Values)
	if !isBetween(0, p.Regular, mostTake) || !isBetween(1, p.Period.Length, count) || p.Period.Length%p.Modulus != 0 {
		return false
	}
	for _, kind := range p.Kinds {
		if len(kind.Values) != count || !p.isWellFormedKind(kind) {
			return false
		}
	}
	for residue, rule := range p.First.Rules {
		if rule.Residue != residue || len(rule.Heaps) > 1 {
			return false
		}
	}
	hasBadSmall := slices.ContainsFunc(p.Small, func(small Valued) bool { return !small.Position.isPlain() })
	hasFirst := len(p.First.Rules) == p.Modulus && p.isWellFormedKind(p.First)
	return p.Period.Preperiod == count-p.Period.Length && hasFirst && !hasBadSmall
}

func (p *Proof) isWellFormedKind(kind Kind) bool {
	isBad := func(rule Rule) bool { return !p.isWellFormedRule(rule) }
	hasHeaps := kind.Position.isPlain() && kind.Family().IsValid()
	return hasHeaps && isBetween(-mostRank, kind.Rank, mostRank) && !slices.ContainsFunc(kind.Rules, isBad)
}

func (p *Proof) isWellFormedRule(rule Rule) bool {
	isNoKind := func(kind int) bool { return !isBetween(0, kind, len(p.Kinds)-1) }
	isNoResidue := func(residue int) bool { return !isBetween(0, residue, p.Modulus-1) }
	isNoPosition := func(fixed Position) bool { return !fixed.isPlain() }
	switch {
	case len(rule.Heaps) > mostHeaps || slices.ContainsFunc(rule.Heaps, isNoKind):
		return false
	case len(rule.Residues) != max(len(rule.Heaps)-1, 0) || slices.ContainsFunc(rule.Residues, isNoResidue):
		return false
	case len(rule.Fixed) > mostFixed || slices.ContainsFunc(rule.Fixed, isNoPosition):
		return false
	case p.Outcomes && len(rule.Heaps)+len(rule.Fixed) != 1: // the outcomes of its parts do not settle that of a sum
		return false
	}
	return !isNoResidue(rule.Residue) && isBetween(-mostTake, rule.Take, mostTake)
}

// checkClaim is check 5. It gives the values of the first positions, up to the end of their first period.
func (c *checker) checkClaim() []uint16 {
	// From here on the first positions have the period of the kinds. So if the claim holds for one whole such period
	// after that, it holds for ever.
	periodicFrom := c.firstIsPeriodicFrom()
	claim := c.Claim
	isInBounds := isBetween(0, claim.Preperiod, periodicFrom) && isBetween(1, claim.Length, c.Period.Length)
	require(isInBounds, "its claim does not agree with its values")

	values := c.firstValues(periodicFrom+c.Period.Length+claim.Length, c.supposed)
	repeats := slices.Equal(values[claim.Preperiod:len(values)-claim.Length], values[claim.Preperiod+claim.Length:])
	require(repeats, "its claim does not agree with its values")
	return values[:claim.Preperiod+claim.Length]
}

// firstIsPeriodicFrom gives an input from which the first state is regular, and its heap is past the preperiod.
func (p *Proof) firstIsPeriodicFrom() int {
	from := p.Regular
	for _, rule := range p.First.Rules {
		from = max(from, p.Period.Preperiod+rule.Take)
	}
	return from
}

// firstValues gives those of the first states of so many inputs, from the values of the heaps.
func (c *checker) firstValues(count int, valueOf func(kind, n int) uint16) []uint16 {
	values := make([]uint16, count)
	for n := range min(count, c.Regular) {
		values[n] = c.valueOfSmall(c.firstState(n))
	}
	for residue, rule := range c.First.Rules {
		plus := c.valueOfFixed(rule)
		for n := residue; n < count; n += c.Modulus {
			if n < c.Regular {
				continue
			}
			values[n] = plus
			if len(rule.Heaps) > 0 {
				values[n] ^= valueOf(rule.Heaps[0], n-rule.Take)
			}
		}
	}
	return values
}
