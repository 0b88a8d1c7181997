package rules

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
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
	state State

	node   nodeInHand
	sink   func(eval.Value) bool // addItem, which is made a function only once
	writer *shape.DirectWriter
}

// nodeInHand is the node that is being written, which is the only one of its expansion.
type nodeInHand struct {
	t     *eval.Thread
	out   *game.Expansion
	count int // of its moves so far
	// isEven says that they are all plain and of one width, and so have been written with no header and no length.
	isEven  bool
	width   int
	isRight bool // the moves that now come are Right's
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
	if e.sink == nil {
		e.sink = e.addItem
		e.writer = shape.NewDirectWriter(e.codec.Shape, e.in.heldClasses())
	}
	e.node = nodeInHand{t: t, out: out, isEven: true}
	e.in.eachMover(func(fn *function, side game.Side) bool {
		e.node.isRight = side == game.Right
		if e.node.isRight { // only a header can say so
			e.giveHeaders()
		}
		if moves := e.in.movesOf(t, fn, args); !moves.IsAbsent() {
			t.Each(moves, e.sink)
		}
		return out.Enough == 0 || e.node.count < out.Enough
	})
	out.EndNode()
	if e.node.isEven {
		out.Nodes[len(out.Nodes)-1].Width = int64(e.node.width)
	} else {
		out.Simplify()
	}
}

// addItem adds what moves has given, and reports whether more is wanted.
func (e *evaluator) addItem(item eval.Value) bool {
	node := &e.node
	t, out := node.t, node.out
	if isLargeAndNearlyFull(out.Words) {
		// Room is asked for just before it is taken. Room that is asked for early may go to another worker meanwhile.
		t.Reserve(cap(out.Words), bytesPerGrownWord)
		out.Words = slices.Grow(out.Words, cap(out.Words)-len(out.Words)+1)
	}
	capacity := cap(out.Words)
	if node.isEven && grundymod.MoveClass.Of(item) == nil && grundymod.SumClass.Of(item) == nil {
		start := len(out.Words)
		out.Words = e.appendPosition(t, out.Words, item)
		if width := len(out.Words) - start; width != node.width || width == 0 {
			e.noteWidth(width)
		}
	} else {
		e.addMove(t, item)
	}
	if cap(out.Words) != capacity { // so a long position may make it grow again
		t.Reserve(cap(out.Words), bytesPerGrownWord)
	}
	node.count++
	if node.count == out.Enough {
		out.Cut = true
		return false
	}
	return true
}

// bytesPerGrownWord is what a full slice of words takes once it has grown, which is by a quarter.
const bytesPerGrownWord = 10

// isLargeAndNearlyFull reports whether a few more moves may make some words grow by much memory.
func isLargeAndNearlyFull(words []int64) bool {
	const largeWords, spareWords = 1 << 16, 1 << 10
	return len(words) >= largeWords && cap(words)-len(words) < spareWords
}

// noteWidth follows a plain move that has just been written, and is the first or differs in width from the others.
func (e *evaluator) noteWidth(width int) {
	node := &e.node
	if node.count == 0 && width > 0 {
		node.width = width
		return
	}
	start := len(node.out.Words) - width
	last := slices.Clone(node.out.Words[start:])
	node.out.Words = node.out.Words[:start]
	e.giveHeaders()
	node.out.AddMove(game.Move{To: game.State{last}})
}

// giveHeaders writes the moves so far again in the general form, if they are not in it yet.
func (e *evaluator) giveHeaders() {
	node := &e.node
	if !node.isEven {
		return
	}
	node.isEven = false
	e.words = append(e.words[:0], node.out.Words...)
	node.out.Words = node.out.Words[:0]
	for i := range node.count {
		e.parts = append(e.parts[:0], e.words[i*node.width:(i+1)*node.width])
		node.out.AddMove(game.Move{To: e.parts})
	}
}

// addMove adds a Move, a Sum or a position in the general form.
func (e *evaluator) addMove(t *eval.Thread, item eval.Value) {
	e.giveHeaders()
	added := game.Move{Right: e.node.isRight}
	if given := grundymod.MoveClass.Of(item); given != nil {
		item = given.To
		added.Again = given.Again.Truth()
		points := e.in.points(given.Points)
		if points.Kind() == eval.KindBig {
			added.BigPoints = points.BigInt()
		} else {
			added.Points = points.Int()
		}
	}
	e.words, e.parts = e.words[:0], e.parts[:0]
	e.addParts(t, item)
	added.To = e.parts
	e.node.out.AddMove(added)
}

// addParts adds those of a position or a sum to the move in hand.
func (e *evaluator) addParts(t *eval.Thread, position eval.Value) {
	sum := grundymod.SumClass.Of(position)
	switch {
	case sum == nil:
		start := len(e.words)
		e.words = e.appendPosition(t, e.words, position)
		e.parts = append(e.parts, e.words[start:])
	case e.in.canonical == nil && e.file.obstacleToSums() == "":
		t.Nested(func() {
			for _, part := range *sum {
				e.addParts(t, part)
			}
		})
	default: // every part is checked before canonical is called, so that an error points at the move
		e.state = e.in.state(t, e.state, position)
		for _, part := range e.state {
			start := len(e.words)
			reserveForNumbers(t, part.Rep)
			e.words = e.codec.Append(e.words, part.Rep)
			e.parts = append(e.parts, e.words[start:])
		}
	}
}

// appendPosition adds the words of the representative of a position, as the rules gave it.
func (e *evaluator) appendPosition(t *eval.Thread, words []int64, position eval.Value) []int64 {
	in := e.in
	if in.canonical != nil {
		position = in.call(t, in.canonical, in.arguments(t, position))
	}
	longer, written := words, false
	switch {
	case in.single:
		longer, written = e.writer.AppendOnly(t, words, position)
	case position.Kind() != eval.KindTuple && position.Kind() != eval.KindList:
	case len(position.Items()) == len(in.moves.parameters) || in.moves.takes(len(position.Items())):
		longer, written = e.writer.Append(t, words, position)
	}
	if written {
		return longer
	}
	args := in.arguments(t, position)
	reserveForNumbers(t, args)
	return e.codec.Append(words, args)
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
