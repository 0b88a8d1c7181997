package match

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
	if m.hasUnlistedMoves(ctx) {
		return m.unlistedMoveTo(ctx, target)
	}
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
		move = move.Within(now)
		if err == nil && move.To.Key() == target.Key() {
			return move, true
		}
	}
	return move, false
}

// suggestedNumbers gives what a choice might hold that turns one part into some others.
func suggestedNumbers(from rules.Part, to rules.State) []eval.Value {
	values := withNextTwo(new(big.Int))
	for _, part := range to {
		values = append(values, part.Args)
		values = append(values, differences(from.Args, part.Args)...)
	}
	return values
}

// withNextTwo gives a number's size and the two above it, since a move may also take what is beside the place it names.
func withNextTwo(n *big.Int) (values []eval.Value) {
	size := new(big.Int).Abs(n)
	for step := range int64(3) {
		values = append(values, eval.BigInt(new(big.Int).Add(size, big.NewInt(step))))
	}
	return values
}

// differences gives the amounts by which two values differ, and the first places, from 1, at which they do.
func differences(a, b eval.Value) (values []eval.Value) {
	if b.IsInteger() {
		if a.IsInteger() {
			values = withNextTwo(new(big.Int).Sub(a.BigInt(), b.BigInt()))
		}
		return append(values, withNextTwo(b.BigInt())...)
	}
	if a.Kind() != b.Kind() || a.Kind() != eval.KindTuple && a.Kind() != eval.KindStr {
		return nil
	}
	const mostPlaces = 2
	x, y := itemsOf(a), itemsOf(b)
	values = withNextTwo(big.NewInt(int64(len(x) - len(y))))
	for i, places := 0, 0; i < len(x) && places < mostPlaces; i++ {
		if i < len(y) && eval.Identical(x[i], y[i]) {
			continue
		}
		places++
		values = append(values, eval.Int(int64(i+1)))
		if i < len(y) && x[i].Kind() != eval.KindStr {
			values = append(values, differences(x[i], y[i])...)
		}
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
