package study

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// The asserts of start may refuse nearly every large point that is drawn at random: they may ask for a palindrome, for
// balanced brackets, or for a list that adds up to an int. Such points are grown from small ones that start has taken.

// drawAccepted gives a point of a box that start is likely to take, or nil.
func (e *explorer) drawAccepted(ctx context.Context, b box, d direction) point {
	const mostDraws = 6
	if e.accepted == nil {
		return e.habits.draw(e.chance, b, d, e.Domain.Sweeps)
	}
	for range mostDraws {
		if p := e.habits.draw(e.chance, b, d, 0); p != nil && e.accepts(ctx, p) {
			return p
		}
	}
	return e.grow(ctx, b)
}

func (e *explorer) accepts(ctx context.Context, p point) bool {
	args, err := e.Domain.Arguments(p)
	if err != nil || !input.Term(e.Domain.Axes).Admits(p) {
		return false
	}
	_, err = e.Session.PositionOf(ctx, [][]eval.Value{args}, e.Domain.At())
	return err == nil
}

// grow edits an accepted point again and again, and keeps each edit that stays in a box and that start takes.
func (e *explorer) grow(ctx context.Context, b box) point {
	const tries = 24
	// The later points are the larger ones, and are likelier to be picked.
	p := e.accepted[max(e.chance.IntN(len(e.accepted)), e.chance.IntN(len(e.accepted)))]
	for i := 0; i < tries && ctx.Err() == nil; i++ {
		edited := slices.Clone(p)
		for range 1 + e.chance.IntN(2) {
			axis := e.chance.IntN(len(b))
			edited[axis] = e.edited(b[axis], edited[axis])
		}
		if b.contains(edited) && e.accepts(ctx, edited) {
			p = edited
		}
	}
	if !b.contains(p) {
		return nil
	}
	return slices.Clone(p)
}

// edited gives an int that is a little larger or drawn anew, or a list or a string with an edit.
func (e *explorer) edited(axis input.Axis, v eval.Value) eval.Value {
	switch {
	case axis.IsInts() && v.Kind() == eval.KindInt && e.chance.IntN(2) == 0:
		return eval.Int(v.Int() + 1 + e.chance.Int64N(2))
	case axis.IsInts():
		return drawInt(e.chance, axis.Items)
	case isPlainList(axis):
		return eval.Tuple(withEdit(e, v.Items(), func() eval.Value { return drawInt(e.chance, axis.Items) })...)
	case axis.Kind == input.Permutation:
		return e.editedPermutation(v.Items())
	case axis.Kind == input.Pairs:
		pair := func() eval.Value { return eval.Tuple(drawInt(e.chance, axis.Items), drawInt(e.chance, axis.Items)) }
		return eval.Tuple(withEdit(e, v.Items(), pair)...)
	case axis.Kind == "" && axis.Lengths != nil && axis.Alphabet != nil:
		letter := func() rune { return axis.Alphabet[e.chance.IntN(len(axis.Alphabet))] }
		return eval.Str(string(withEdit(e, []rune(v.Str()), letter)))
	}
	return v
}

// editedPermutation swaps two items, or puts in one more: on either diagonal, or anywhere.
func (e *explorer) editedPermutation(items []eval.Value) eval.Value {
	items = slices.Clone(items)
	n := len(items)
	if n > 0 && e.chance.IntN(2) == 0 {
		i, j := e.chance.IntN(n), e.chance.IntN(n)
		items[i], items[j] = items[j], items[i]
		return eval.Tuple(items...)
	}
	at := e.chance.IntN(n + 1)
	choices := []int{at + 1, n + 1 - at, 1 + e.chance.IntN(n+1)}
	added := int64(choices[e.chance.IntN(len(choices))])
	for i, item := range items {
		if item.Int() >= added {
			items[i] = eval.Int(item.Int() + 1)
		}
	}
	return eval.Tuple(slices.Insert(items, at, eval.Int(added))...)
}

// withEdit changes an item, or puts in one, two, or one and its mirror image.
func withEdit[T any](e *explorer, items []T, draw func() T) []T {
	const changes, addsOne, addsTwo, edits = 0, 1, 2, 4
	items = slices.Clone(items)
	at := e.chance.IntN(len(items) + 1)
	switch edit := e.chance.IntN(edits); {
	case edit == changes && at < len(items):
		items[at] = draw()
		return items
	case edit <= addsOne:
		return slices.Insert(items, at, draw())
	case edit == addsTwo:
		items = slices.Insert(items, at, draw())
		return slices.Insert(items, e.chance.IntN(len(items)+1), draw())
	}
	at = min(at, len(items)-at)
	item := draw()
	return slices.Insert(slices.Insert(items, len(items)-at, item), at, item)
}
