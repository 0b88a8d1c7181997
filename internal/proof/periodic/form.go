package periodic

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// This file finds the form of a game: kinds and rules that pass check 2.

// finder is the search for one proof. It is for use within automaton.Try.
type finder struct {
	*checker
	parameters map[parameter]bool
	samples    map[string]sample // by the position's key
	work       int               // counts towards mostWork
}

// parameter is an int that the first position has in some cell, whatever the input.
type parameter struct {
	cell  int
	value int64
}

const (
	// The heaps that are looked at start at firstSample, and grow by sampleGrowth while no guess holds.
	firstSample  = 64
	sampleGrowth = 4
	// mostRegular is the largest heap at which the rules may begin to hold.
	mostRegular = 1 << 12
	// mostWork bounds the moves that are listed, or made by guessed rules.
	mostWork = 1 << 20
)

func newFinder(ctx context.Context, file *rules.File, p *Proof) *finder {
	return &finder{checker: newChecker(ctx, file, p), parameters: map[parameter]bool{}, samples: map[string]sample{}}
}

// obstacle makes an error that points at moves.
func (f *finder) obstacle(format string, args ...any) error {
	return diag.Inputf(format, args...).At(f.file.Module().Unwrap(f.file.Functions().Moves).Place())
}

// spend counts some work.
func (f *finder) spend(moves int) {
	f.work += moves
	if f.work > mostWork {
		automaton.Fail(f.obstacle("the moves settle into the same few only at heaps that are too large to go through"))
	}
}

// boundedMovesFrom is movesFrom, for a position that may have more moves than can be listed.
func (f *finder) boundedMovesFrom(args eval.Value) []rules.State {
	count, err := f.file.CountMoves(f.ctx, stateAt(args), mostWork-f.work+1)
	must(err)
	f.spend(count + 1)
	return f.movesFrom(args)
}

// plainInts gives the ints of a position, and fails for one that holds anything that a proof cannot.
func plainInts(args eval.Value) []int64 {
	_, ints, isPlain := symbolic.Skeleton(args)
	if !isPlain {
		automaton.Fail(diag.Inputf("a proof cannot follow a position that is not made of ints and of fixed words"))
	}
	return ints
}

// findForm sets the kinds, their rules, the modulus and the first regular heap.
func (f *finder) findForm() {
	f.inspectFirstState()
	obstacle := f.obstacle("the moves of large heaps do not keep to a few rules that are the same at every size")
	for size := firstSample; size <= mostRegular; size *= sampleGrowth {
		if !f.guessAt(size) {
			continue
		}
		irregular := f.Widen(f.Compile(f.irregular()), automaton.Numbered(1))
		if f.firstFrom(irregular, mostRegular) == nil {
			f.Regular = mostRegular
			for f.Regular > 0 && !irregular.Accepts(f.Word(int64(f.Regular-1))) {
				f.Regular--
			}
			return
		}
		change := f.firstFrom(irregular, size)
		obstacle = f.obstacle("the moves change, or the rules may raise an error, at a heap of about %v", change)
		if change.Cmp(big.NewInt(mostRegular)) > 0 {
			break
		}
	}
	automaton.Fail(obstacle)
}

// firstFrom gives a number of a set that is at least low and has as few digits as can be, or nil.
func (f *finder) firstFrom(set *automaton.DFA, low int) *big.Int {
	witness := f.Witness(f.And(set, f.Compile(arith.AtMost(arith.Number(int64(low)), heapSize))))
	if witness == nil {
		return nil
	}
	return witness[0]
}

// guessAt reports whether some guess fits the heaps of about some size.
func (f *finder) guessAt(size int) bool {
	for f.Modulus = 1; f.Modulus <= mostModulus; f.Modulus++ {
		// Small parts may be forbidden, or have another canonical form. A wider margin leaves those to other rules.
		err := errNoSuchMove
		for margin := 1; margin <= size/leastShare && errors.Is(err, errNoSuchMove); margin += 1 + margin/2 {
			err = automaton.Try(guess{finder: f, size: size, margin: margin}.run)
		}
		switch {
		case err == nil:
			return !slices.ContainsFunc(f.First.Rules, func(rule Rule) bool { return len(rule.Heaps) > 1 })
		case !errors.Is(err, errNoSuchMove) && !errors.Is(err, errNoRules):
			automaton.Fail(err)
		}
	}
	return false
}

// inspectFirstState finds the fixed parameters, and at once refuses most games that have no form.
func (f *finder) inspectFirstState() {
	const apart = 60 // inputs that differ by this have first states of the same form, under any small modulus
	state, later := f.firstState(firstSample), f.firstState(firstSample+apart)
	f.settleForm()
	f.First.Family().Start(f.ctx, f.file, heapSize, f.At)

	for i, part := range state[:min(len(state), len(later))] {
		ints, laterInts := plainInts(part.Rep), plainInts(later[i].Rep)
		for cell, n := range ints[:min(len(ints), len(laterInts))] {
			if n == laterInts[cell] {
				f.parameters[parameter{cell, n}] = true
			} else {
				f.refuseUnboundedMoves(symbolic.Family{Args: part.Rep, Cell: cell})
			}
		}
	}
}

// refuseUnboundedMoves fails if a move can change the tokens of a heap by a huge amount, and leave a huge amount.
func (f *finder) refuseUnboundedMoves(family symbolic.Family) {
	huge := arith.Number(1 << 32)
	var before arith.Term
	for _, n := range family.Summand(heapSize).Ints {
		before = before.Plus(n)
	}
	for _, option := range family.Moves(f.ctx, f.file, heapSize).Options {
		var after arith.Term
		for _, summand := range option.Summands {
			for _, n := range summand.Ints {
				after = after.Plus(arith.If(summand.There, n, arith.Term{}))
			}
		}
		changesMuch := arith.Or(arith.Less(huge, before.Minus(after)), arith.Less(huge, after.Minus(before)))
		if f.Possible(arith.And(option.Holds, arith.Less(huge, after), changesMuch)) {
			automaton.Fail(f.obstacle("there is no bound on how much a move takes"))
		}
	}
}
