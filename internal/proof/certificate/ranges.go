package certificate

import (
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// This file has all that the checker knows of a list that start makes from a range. Its items are those of the turns
// 0 to n - 1, and the track List.Item holds the turn.
//
// # The lemma
//
// Of those turns, (n - r + p - 1) // p leave the remainder r by p. So a total is known if what a turn gives depends on
// that remainder alone.

// longestPeriod is the largest p that is tried.
const longestPeriod = 12

// addRangeFacts notes what the lemma says of each total.
func (f *facts) addRangeFacts() {
	for _, fold := range f.List.Folds {
		readsOthers := slices.ContainsFunc(fold.Of.Tracks(), func(track int) bool { return track != f.List.Item })
		if fold.Kind != symbolic.Total || readsOthers {
			continue
		}
		for period := int64(1); period <= longestPeriod && f.about[fold.Track] == nil; period++ {
			if total, repeats := f.totalByPeriod(fold, period); repeats {
				f.about[fold.Track] = arith.Equal(arith.Variable(fold.Track), total)
			}
		}
	}
}

// totalByPeriod gives the value of a total. It reports false unless what the turns give has a period.
func (f *facts) totalByPeriod(fold *symbolic.Fold, period int64) (total arith.Term, repeats bool) {
	_, remainder := arith.DivMod(arith.Variable(f.List.Item), period)
	for r := range period {
		atR := f.Compiler.Knowing([]int{f.List.Item}, []*big.Int{big.NewInt(r)})
		given := atR.Value(fold.Of).Int64() // the test below shows that it is right
		givesOther := arith.Not(arith.Equal(fold.Of, arith.Number(given)))
		if !f.isImpossible(arith.Equal(remainder, arith.Number(r)), givesOther) {
			return total, false
		}
		turns, _ := arith.DivMod(f.List.Turns.Shift(period-1-r), period)
		total = total.Plus(turns.Times(given))
	}
	return total, true
}
