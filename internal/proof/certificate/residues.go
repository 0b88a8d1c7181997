package certificate

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// A claim may say through one set of folds what the values say through another: a sum is odd exactly when the count of
// odd items is. This file has the one lemma for that.
//
// The lowest two bits of a total or of an xor depend only on those of what the items give. So those of several folds
// of one list can be reached from zeros by taking in one possible item after another.

const (
	residueModulus = 4
	mostResidues   = 5 // folds that are related; the work grows as a power of this
)

type residues [mostResidues]int64

// residueFacts says what the lemma does of the folds in a statement.
func (f *facts) residueFacts(statement *arith.Cond) *arith.Cond {
	folds := slices.DeleteFunc(f.foldsIn(statement.Tracks()), func(fold *symbolic.Fold) bool {
		return fold.TiedAt != nil || fold.Kind != symbolic.Total && fold.Kind != symbolic.Xor
	})
	folds = folds[:min(len(folds), mostResidues)]
	ofItems := f.residuesOfItems(folds, 0, residues{}, arith.True)

	reached := []residues{{}}
	for i := 0; i < len(reached); i++ {
		for _, item := range ofItems {
			next := reached[i]
			for k, fold := range folds {
				if fold.Kind == symbolic.Xor {
					next[k] ^= item[k]
				} else {
					next[k] = (next[k] + item[k]) % residueModulus
				}
			}
			if !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return isOneOf(folds, 0, reached)
}

// residuesOfItems lists what one item can give to the folds, if it gives those before the next what chosen has.
// The statement says that it does.
func (f *facts) residuesOfItems(folds []*symbolic.Fold, next int, chosen residues, gives *arith.Cond) (all []residues) {
	if next == len(folds) {
		return []residues{chosen}
	}
	for r := range int64(residueModulus) {
		chosen[next] = r
		if givesToo := arith.And(gives, hasResidue(folds[next].Of, r)); !f.isImpossible(givesToo) {
			all = append(all, f.residuesOfItems(folds, next+1, chosen, givesToo)...)
		}
	}
	return all
}

// isOneOf says that the folds, from the next one on, have the residues of an entry of a list.
func isOneOf(folds []*symbolic.Fold, next int, list []residues) *arith.Cond {
	if next == len(folds) || len(list) == 0 {
		return arith.Truth(len(list) > 0)
	}
	some := arith.False
	for r := range int64(residueModulus) {
		matching := slices.DeleteFunc(slices.Clone(list), func(entry residues) bool { return entry[next] != r })
		hasR := hasResidue(arith.Variable(folds[next].Track), r)
		some = arith.Or(some, arith.And(hasR, isOneOf(folds, next+1, matching)))
	}
	return some
}

func hasResidue(t arith.Term, r int64) *arith.Cond {
	_, remainder := arith.DivMod(t, residueModulus)
	return arith.Equal(remainder, arith.Number(r))
}
