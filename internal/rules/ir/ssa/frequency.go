package ssa

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

const (
	usualTurns = 6 // a guess at how many times a loop goes round
	rareOdds   = 0.02
)

// guessFrequencies shares each block's runs among its successors.
func (f *Func) guessFrequencies() {
	f.Blocks[0].Frequency = 1
	for _, b := range f.Blocks[1:] {
		if b.IsHeader() {
			b.Frequency = b.Preds[0].Frequency * usualTurns
			b.IsRare = b.Preds[0].IsRare
			continue
		}
		b.Frequency = 0
		b.IsRare = true
		for _, pred := range b.Preds {
			b.Frequency += pred.Frequency * chanceOfEdge(pred, b)
			b.IsRare = b.IsRare && (pred.IsRare || isRareEdge(pred, b))
		}
		// A loop is left no more often than it is entered, however many ways out it has.
		for loop := b.dominator.Loop; loop != nil && !loop.Contains(b); loop = loop.Outer {
			b.Frequency = min(b.Frequency, loop.Header.Preds[0].Frequency)
		}
	}
}

func chanceOfEdge(from, to *Block) float64 {
	if len(from.Succs) == 1 {
		return 1
	}
	odds := [2]float64{oddsOfEdge(from, from.Succs[0]), oddsOfEdge(from, from.Succs[1])}
	return odds[slices.Index(from.Succs, to)] / (odds[0] + odds[1])
}

// oddsOfEdge is 1 for most ways out of a Branch. It is less for one that leaves a loop, and for one of many that go
// straight to the same place, as do the checks of a long run of code.
func oddsOfEdge(from, to *Block) float64 {
	if isRareEdge(from, to) {
		return rareOdds
	}
	odds := 1.0
	if from.Loop != nil && !from.Loop.Contains(to) {
		odds /= usualTurns - 1
	}
	if to.Values[0].Op == Goto {
		odds /= float64(max(len(to.Succs[0].Preds)-1, 1))
	}
	return odds
}

// isRareEdge reports whether a Branch seldom goes to a successor: the program says so, or it is where one variable
// divides another.
func isRareEdge(from, to *Block) bool {
	branch := from.End()
	if branch.Op != Branch {
		return false
	}
	isFirst := to == from.Succs[0]
	if branch.Aux == firstIsRare {
		return isFirst
	}
	tested := branch.Args[0]
	isRemainder := (tested.Op == ir.Rem || tested.Op == ir.Rem32) && tested.Args[1].Op != Const
	return isRemainder && branch.Is.IsEquality() && branch.Args[1].IsConst(0) && isFirst == (branch.Is == ir.Equal)
}
