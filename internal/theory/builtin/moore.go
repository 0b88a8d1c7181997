package builtin

import (
	"math/big"
)

// moore is Nim in which a move takes from up to k heaps. A position is the heaps, and a choice is the heaps after it.
//
// A position is balanced if the ones in every binary column number a multiple of k + 1. Every move unbalances it:
// in the highest column that the move changes, from 1 to k ones become zeros. winningMove shows the converse.
type moore struct {
	loadedGame
	k int
}

func mooreTheory(loaded loadedGame) *Theory {
	const (
		largestK = 1 << 30
		perMove  = 50
	)
	k := parameter(loaded.file, "k")
	if !k.IsInt() || k.Int() < 1 || k.Int() > largestK {
		return nil
	}
	t := &Theory{
		Name: "Moore's theorem",
		Statement: "Write the heaps in binary. " +
			"The player to move loses exactly when the ones in every column number a multiple of k + 1.",
		Work: overNaturals(anyCount, func(sizes []float64) float64 {
			positions := positionsWithin(sizes)
			return positions * positions * perMove
		}),
		Any: lowerOne,
	}
	g := moore{loaded, int(k.Int())}
	return t.decidedBy(g.winningMove)
}

// winningMove gives a move to a balanced position, or nil if the position is balanced already.
//
// It goes through the columns from the highest. Once a heap has had a 1 cleared it is smaller whatever follows, so its
// lower bits are free. Among the other heaps, let a column have some ones beyond a multiple of k + 1. If there are free
// heaps enough, they make up the next multiple. If not, the extra ones are cleared. Then the free heaps were fewer than
// k + 1 - extra, so with the new ones they are still at most k.
func (g moore) winningMove(p Position) Choice {
	var after []*big.Int
	columns := 0
	for _, heap := range numbersOf(p) {
		after = append(after, new(big.Int).Set(heap))
		columns = max(columns, heap.BitLen())
	}
	var free []int
	isFree := make([]bool, len(p))
	for column := columns - 1; column >= 0; column-- {
		g.check()
		var ones []int
		for i, heap := range after {
			if isFree[i] {
				heap.SetBit(heap, column, 0)
			} else if heap.Bit(column) == 1 {
				ones = append(ones, i)
			}
		}
		extra := len(ones) % (g.k + 1)
		if lacking := g.k + 1 - extra; extra > 0 && lacking <= len(free) {
			for _, i := range free[:lacking] {
				after[i].SetBit(after[i], column, 1)
			}
			continue
		}
		for _, i := range ones[:extra] {
			after[i].SetBit(after[i], column, 0)
			free = append(free, i)
			isFree[i] = true
		}
	}
	if len(free) == 0 {
		return nil
	}
	return choice(after)
}
