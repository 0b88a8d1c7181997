package far

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// mover makes a move of the ints that a proof gives, in the form in which the rules would have given it.
type mover struct {
	file *rules.File
	// order is that in which the rules keep their list of any length. A proof does not follow that.
	order listOrder
}

// listOrder is how a list of ints is sorted.
type listOrder int

const (
	unsorted listOrder = 0
	rising   listOrder = 1
	falling  listOrder = -1
)

func (order listOrder) compare(a, b *big.Int) int { return int(order) * a.Cmp(b) }

// moveTo takes the arguments of moves for each part that the move leaves.
func (m mover) moveTo(ctx context.Context, from rules.Part, parts [][]eval.Value) (move rules.Move, _ error) {
	for _, args := range parts {
		if m.order != unsorted {
			args = m.withListSorted(args)
		}
		state, err := m.file.At(ctx, keepingBools(from.Rep, eval.Tuple(args...)).Items())
		if err != nil {
			return move, err
		}
		move.To = append(move.To, state...)
	}
	move.Count = len(move.To)
	return move, nil
}

// withListSorted sorts the one list among some arguments, which may be those that a star takes.
func (m mover) withListSorted(args []eval.Value) []eval.Value {
	inOrder := func(a, b eval.Value) int { return m.order.compare(a.BigInt(), b.BigInt()) }
	sorted := func(items []eval.Value) []eval.Value { return slices.SortedFunc(slices.Values(items), inOrder) }
	if at := slices.IndexFunc(args, isList); at >= 0 {
		return slices.Replace(slices.Clone(args), at, at+1, eval.Tuple(sorted(args[at].Items())...))
	}
	_, parameters := m.file.Entry(atMoves)
	star := len(parameters) - 1
	return slices.Concat(args[:star], sorted(args[star:]))
}

// keepingBools writes 0 and 1 as bools wherever an earlier position has a bool. A proof takes them as ints.
func keepingBools(earlier, v eval.Value) eval.Value {
	if earlier.Kind() == eval.KindBool && (v == eval.Int(0) || v == eval.Int(1)) {
		return eval.Bool(v.Truth())
	}
	if !isList(earlier) || !isList(v) || len(earlier.Items()) != len(v.Items()) {
		return v
	}
	items := slices.Clone(v.Items())
	for i, item := range items {
		items[i] = keepingBools(earlier.Items()[i], item)
	}
	return eval.Tuple(items...)
}
