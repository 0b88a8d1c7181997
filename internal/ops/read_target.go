package ops

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// byTarget finds the choice that leads to a state, where there are too many to
// go through. It tries the numbers that the difference suggests, and the rules check each.
func (m *Match) byTarget(ctx context.Context, target rules.State) (move rules.Move, found bool) {
	now, size := m.Now.State, m.Rules.ChoiceSize()
	part := 0
	for part+1 < len(now) && part < len(target) && now[part:part+1].Key() == target[part:part+1].Key() {
		part++
	}
	count := len(target) - len(now) + 1
	if !m.canChoose() || len(now) == 0 || count < 0 || part+count > len(target) {
		return move, false
	}
	for _, choice := range choicesOf(suggestedNumbers(now[part], target[part:part+count]), size) {
		move, err := m.Rules.Choose(ctx, now, part, choice)
		if move = move.Within(now); err == nil && move.To.Key() == target.Key() {
			return move, true
		}
	}
	return move, false
}

func suggestedNumbers(from rules.Part, to rules.State) []eval.Value {
	values := []eval.Value{eval.Int(0), eval.Int(1), eval.Int(2)}
	add := func(n *big.Int) {
		values = append(values, eval.BigInt(n.Abs(n)), eval.BigInt(new(big.Int).Add(n, big.NewInt(1))), eval.BigInt(new(big.Int).Add(n, big.NewInt(2))))
	}
	var compare func(a, b eval.Value)
	compare = func(a, b eval.Value) {
		switch {
		case a.IsInteger() && b.IsInteger():
			add(new(big.Int).Sub(a.BigInt(), b.BigInt()))
			add(new(big.Int).Set(b.BigInt()))
		case b.IsInteger():
			add(new(big.Int).Set(b.BigInt()))
		case a.Kind() == b.Kind() && (a.Kind() == eval.KindTuple || a.Kind() == eval.KindStr):
			x, y := itemsOf(a), itemsOf(b)
			add(big.NewInt(int64(len(x) - len(y))))
			for i, differences := 0, 0; i < len(x) && differences < 2; i++ {
				if i >= len(y) || !eval.Identical(x[i], y[i]) {
					if values, differences = append(values, eval.Int(int64(i+1))), differences+1; i < len(y) && x[i].Kind() != eval.KindStr {
						compare(x[i], y[i])
					}
				}
			}
		}
	}
	for _, part := range to {
		values = append(values, part.Args)
		compare(from.Args, part.Args)
	}
	return values
}

func itemsOf(v eval.Value) (items []eval.Value) {
	if v.Kind() == eval.KindTuple {
		return v.Items()
	}
	for _, r := range v.Str() {
		items = append(items, eval.Str(string(r)))
	}
	return items
}

func choicesOf(values []eval.Value, size int) [][]eval.Value {
	choices := [][]eval.Value{nil}
	for range size {
		var longer [][]eval.Value
		for _, choice := range choices {
			for _, v := range values {
				longer = append(longer, append(slices.Clip(choice), v))
			}
		}
		choices = longer
	}
	return choices
}
