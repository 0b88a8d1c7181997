package rules

import (
	"context"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// evaluator is the game.Expander that runs the Python. It takes one position a call.
type evaluator struct {
	*Game
	in *instance // made at the first call
	// watches says that a mismatch leads to a trial of the form, as lists.go describes.
	watches bool

	// The state of the move in hand, as words. The memory is used again for the next.
	words []int64
	parts game.State
}

func (e *evaluator) Close() {}

func (e *evaluator) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) (err error) {
	if e.in == nil {
		e.in, err = e.file.newInstance(ctx, nil)
		if err != nil {
			return err
		}
	}
	out.Reset()
	var args eval.Value
	if err := e.in.try(ctx, noPosition, func(t *eval.Thread) { args = e.codec.Read(t, positions[0]) }); err != nil {
		return err
	}
	e.in.form = e.form
	e.in.dropsNames = e.dropsNames
	mismatch, err := e.in.watch(ctx, args, func(t *eval.Thread) { e.expand(t, args, out) })
	if mismatch && e.watches && e.in.reconsiderForm(ctx, args, err) {
		return e.in.formChanged()
	}
	return err
}

func (e *evaluator) expand(t *eval.Thread, args eval.Value, out *game.Expansion) {
	final, pointsDue := e.in.verdict(t, args)
	switch {
	case final == game.NotFinal:
		e.addMoves(t, args, out)
	case pointsDue == nil:
		out.AddFinal(final, 0)
	case pointsDue.IsInt64():
		out.AddFinal(final, pointsDue.Int64())
	default:
		out.Big = []*big.Int{pointsDue}
		out.AddFinal(game.FinalBigPoints, 0) // 0 is its index in Big
	}
}

func (e *evaluator) addMoves(t *eval.Thread, args eval.Value, out *game.Expansion) {
	count := 0
	e.in.eachMove(t, args, func(move *Move) bool {
		e.addMove(t, move, out)
		count++
		if count == out.Enough {
			out.Cut = true
			return false
		}
		return true
	})
	out.EndNode()
	out.Simplify()
}

func (e *evaluator) addMove(t *eval.Thread, move *Move, out *game.Expansion) {
	e.words = e.words[:0]
	e.parts = e.parts[:0]
	for _, part := range move.To {
		start := len(e.words)
		reserveForNumbers(t, part.Rep)
		e.words = e.codec.Append(e.words, part.Rep)
		e.parts = append(e.parts, e.words[start:])
	}
	added := game.Move{To: e.parts, Again: move.Again}
	if move.points.Kind() == eval.KindBig {
		added.BigPoints = move.points.BigInt()
	} else {
		added.Points = move.points.Int()
	}
	// A move takes its words, a length for each part, a header and its points. A slice of words grows by a quarter.
	const headerWords, bytesPerGrownWord = 2, 10
	if needed := len(out.Words) + len(e.words) + len(e.parts) + headerWords; needed > cap(out.Words) {
		t.Reserve(needed, bytesPerGrownWord)
	}
	out.AddMove(added)
}

// reserveForNumbers checks that there is room to write the huge ints among a position's arguments as words.
func reserveForNumbers(t *eval.Thread, args eval.Value) {
	// An int takes twice its size as words, and more while their slice grows.
	const bytesPerBit = 1
	for _, arg := range args.Items() {
		if arg.Kind() == eval.KindBig {
			t.Reserve(arg.BigInt().BitLen(), bytesPerBit)
		}
	}
}
