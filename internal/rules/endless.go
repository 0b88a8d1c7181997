package rules

import (
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Play seems to have no end if, along a long line, some number in the position moves steadily away from zero and
// none moves toward it. Many finite games count up to a target, so that is tested: the number is
// set far beyond any target, and play must still go on from there.

const (
	leastMovesToJudge = 32
	// leastMovesUntested is the length of line that is evidence enough, if the rules are too slow for the test.
	leastMovesUntested = 1000
	// runawayBits is the growth in a number's length that is evidence enough, however short the line.
	runawayBits = 1 << 16

	farBits       = 256
	farMoves      = 200
	mostTestTime  = 150 * time.Millisecond
	movesPerPlace = 64 // that the test looks at
)

// drift is how the numbers of a position change along a line.
type drift struct {
	last    eval.Value
	outward []int // the indices of the numbers that move away from zero
	sign    int   // of the first of those
	grown   int   // bits that the first has gained
}

// Endless implements solve.Diagnoser.
func (g *Game) Endless(ctx context.Context, positions []game.Position, moves int64) *diag.Error {
	if g.file.options.Direct != nil { // a graph that was read from a file is finite
		return nil
	}
	if g.file.Traits.Partizan { // its positions are whole states, which the test does not follow
		return nil
	}
	var line []eval.Value
	for _, p := range positions {
		line = append(line, g.read(p))
	}
	d := driftOf(line)
	switch {
	case d == nil:
		return nil
	case d.grown < runawayBits && (moves < leastMovesToJudge || !g.goesOnFarAway(ctx, d, moves)):
		return nil
	case d.sign < 0:
		return diag.Limitf("the numbers seem to fall without end").
			Fixf("give the rules a lower bound, as in: [n - k for k in (1, 2) if k <= n]")
	}
	return diag.Limitf("the numbers seem to rise without end").
		Fixf("give the rules an upper bound, as in: [n + k for k in (1, 2) if n + k <= 100]")
}

// read gives the value of a position, or an absent one if a limit prevents that.
func (g *Game) read(p game.Position) (value eval.Value) {
	eval.NewModule(context.Background(), eval.Config{}).Try(func(t *eval.Thread) { value = g.codec.Read(t, p) })
	return value
}

// mapNumbers gives a value with each of its ints replaced. They are counted from 0. Those in sets and dicts are left
// out.
func mapNumbers(v eval.Value, replace func(index int, n *big.Int) *big.Int) eval.Value {
	count := 0
	var walk func(eval.Value) eval.Value
	walk = func(v eval.Value) eval.Value {
		switch v.Kind() {
		case eval.KindInt, eval.KindBig:
			count++
			return eval.BigInt(replace(count-1, v.BigInt()))
		case eval.KindTuple:
			items := slices.Clone(v.Items())
			for i, item := range items {
				items[i] = walk(item)
			}
			return eval.Tuple(items...)
		}
		if object := shape.ObjectOf(v); object != nil && object.Class.Kind == shape.Record {
			return shape.Object{Class: object.Class, Plain: walk(object.Plain)}.Value()
		}
		return v
	}
	return walk(v)
}

func numbersIn(v eval.Value) (all []*big.Int) {
	mapNumbers(v, func(_ int, n *big.Int) *big.Int {
		all = append(all, n)
		return n
	})
	return all
}

// driftOf gives nil unless some number moves steadily away from zero, and none toward it.
func driftOf(line []eval.Value) *drift {
	var rows [][]*big.Int
	for _, position := range line {
		rows = append(rows, numbersIn(position))
		if len(rows[len(rows)-1]) != len(rows[0]) {
			return nil
		}
	}
	d := &drift{last: line[len(line)-1]}
	first, last := rows[0], rows[len(rows)-1]
	for index := range first {
		outward, inward := true, true
		for step := 1; step < len(rows); step++ {
			before, after := rows[step-1][index], rows[step][index]
			outward = outward && after.CmpAbs(before) > 0 && after.Sign() == before.Sign()
			inward = inward && after.CmpAbs(before) < 0
		}
		if inward {
			return nil
		}
		if outward {
			d.outward = append(d.outward, index)
		}
	}
	if d.outward == nil {
		return nil
	}
	lead := d.outward[0]
	d.sign = last[lead].Sign()
	d.grown = last[lead].BitLen() - first[lead].BitLen()
	return d
}

// goesOnFarAway reports whether moves keep taking a drifting number further, once it is beyond any likely bound.
func (g *Game) goesOnFarAway(ctx context.Context, d *drift, moves int64) bool {
	ctx, cancel := context.WithTimeout(ctx, mostTestTime)
	defer cancel()
	at := mapNumbers(d.last, func(index int, n *big.Int) *big.Int {
		if !slices.Contains(d.outward, index) {
			return n
		}
		far := new(big.Int).Lsh(n, farBits)
		return far.Add(far, n)
	})
	// These are a new copy of the rules, so whatever they change is lost with them.
	expander := &evaluator{Game: g}
	out := game.Expansion{Enough: movesPerPlace}
	for range farMoves {
		if err := expander.Expand(ctx, []game.Position{g.codec.Append(nil, at)}, &out); err != nil {
			return diag.From(err).Kind == diag.Limit && moves >= leastMovesUntested
		}
		at = g.furtherOut(at, d.outward[0], out.Moves(0))
		if at.IsAbsent() {
			return false
		}
	}
	return true
}

// furtherOut finds among some moves a position in which one of the numbers is further from zero, if there is one.
func (g *Game) furtherOut(from eval.Value, index int, moves []game.Move) eval.Value {
	before := numbersIn(from)
	for _, move := range moves {
		for _, part := range move.To {
			next := g.read(part)
			after := numbersIn(next)
			if len(after) == len(before) && after[index].CmpAbs(before[index]) > 0 {
				return next
			}
		}
	}
	return eval.Value{}
}
