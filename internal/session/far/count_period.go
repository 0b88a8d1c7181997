package far

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// countByPeriod counts one range of heaps by their proved period. It gives nil if they have none.
func countByPeriod(ctx context.Context, s *session.Session, d *session.Domain) *Counts {
	// A range that starts further out is followed from here. The rules may refuse the very smallest heaps.
	const latestFirst = 32
	words := slices.Clone(d.Ranges().Words)
	varies := func(axis input.Axis) bool { return axis.Fixed.IsAbsent() }
	at := slices.IndexFunc(d.Axes, varies)
	isPlain := !d.IsSum() && d.Sweeps == 0 && d.Ranges().Where == "" && len(words) == len(d.Axes)
	if !isPlain || at < 0 || !d.Axes[at].IsInts() || slices.ContainsFunc(d.Axes[at+1:], varies) {
		return nil
	}
	heaps := d.Axes[at].Items
	if heaps.Low.Sign() < 0 {
		return nil
	}
	first := clamped(heaps.Low, 0, latestFirst)
	words[at] = fmt.Sprint(first, "..")
	ctx, cancel := context.WithTimeout(ctx, proofBudget)
	defer cancel()
	sequence := s.ProvedPeriod(ctx, session.PeriodQuery{Words: words, At: d.At()})
	if sequence == nil {
		return nil
	}
	from := new(big.Int).Sub(heaps.Low, big.NewInt(first))
	end := new(big.Int).Add(from, big.NewInt(heaps.Count))
	counts := newCounts()
	counts.Loss.Sub(zerosBefore(sequence, end), zerosBefore(sequence, from))
	counts.Win.Sub(big.NewInt(heaps.Count), counts.Loss)
	counts.noteMethod("a proved period")
	return counts
}

// zerosBefore counts the lost heaps among so many, from the first of a sequence that has a period.
func zerosBefore(sequence *session.Sequence, heaps *big.Int) *big.Int {
	zerosIn := func(values []uint16) *big.Int {
		nonzero := slices.DeleteFunc(slices.Clone(values), func(value uint16) bool { return value == 0 })
		return big.NewInt(int64(len(values) - len(nonzero)))
	}
	repeating := new(big.Int).Sub(heaps, big.NewInt(int64(sequence.Preperiod)))
	if repeating.Sign() <= 0 {
		return zerosIn(sequence.Values[:heaps.Int64()])
	}
	periods, rest := repeating.DivMod(repeating, big.NewInt(int64(sequence.Length)), new(big.Int))
	zeros := periods.Mul(periods, zerosIn(sequence.Values[sequence.Preperiod:][:sequence.Length]))
	return zeros.Add(zeros, zerosIn(sequence.Values[:sequence.Preperiod+int(rest.Int64())]))
}
