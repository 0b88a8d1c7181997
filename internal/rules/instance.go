package rules

import (
	"context"
	"io"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// instance is one goroutine's copy of a rule file's globals.
type instance struct {
	file                                  *File
	module                                *eval.Module
	output                                *io.Writer // where its print goes
	moves, result, canonical, start, show *function  // all but moves may be nil
	single                                bool       // a position is the one argument of moves, not a tuple of them
}

// mistake is how a check within try fails.
type mistake struct{ *diag.Error }

// try runs rule code on behalf of a position, which its error names. The position may be absent.
func (in *instance) try(ctx context.Context, args eval.Value, work func(*eval.Thread)) (err error) {
	in.module.SetContext(ctx)
	if raised := in.module.Try(func(t *eval.Thread) {
		defer func() {
			switch fault := recover().(type) {
			case nil:
			case mistake:
				err = fault.Error
				panic(eval.Refuse("")) // unwinds the thread
			default:
				panic(fault)
			}
		}()
		work(t)
	}); raised != nil {
		if err == nil {
			err = raised
		}
		return in.explain(err, args)
	}
	return nil
}

// fail reports a mistake in the value that the rules gave last.
func (in *instance) fail(err *diag.Error) mistake { return mistake{err.At(in.module.Origin())} }

// arguments checks and freezes one position, and returns the arguments of moves for it.
func (in *instance) arguments(t *eval.Thread, position eval.Value) eval.Value {
	frozen, bad := shape.Freeze(t, position)
	switch {
	case !bad.IsAbsent():
		panic(in.fail(cannotHold(position, bad)))
	case in.single:
		return eval.Tuple(frozen)
	case frozen.Kind() != eval.KindTuple || len(frozen.Items()) != len(in.moves.parameters) && !in.moves.takes(len(frozen.Items())):
		panic(in.fail(in.wrongShape(position)))
	}
	return frozen
}

// appendParts adds the parts of a position or a sum.
func (in *instance) appendParts(t *eval.Thread, state State, position eval.Value) State {
	sum := grundymod.SumClass.Of(position)
	if sum == nil {
		args := in.arguments(t, position)
		return append(state, Part{Args: args, Rep: args, Setup: in.file.setup})
	}
	if traits := in.file.Traits; traits.Scoring || traits.Judged {
		panic(in.fail(sumNotAllowed(traits)))
	}
	t.Nested(func() {
		for _, part := range *sum {
			state = in.appendParts(t, state, part)
		}
	})
	return state
}

// state reads a position or a sum into the memory of into, and finds each part's representative.
func (in *instance) state(t *eval.Thread, into State, position eval.Value) State {
	state := in.appendParts(t, into[:0], position)
	for i := 0; i < len(state) && in.canonical != nil; i++ {
		state[i].Rep = in.arguments(t, t.Call(in.canonical.value, state[i].Args.Items()...))
	}
	return state
}

// verdict asks result whether play has ended. Points are nil outside a scoring game.
func (in *instance) verdict(t *eval.Thread, args eval.Value) (game.Final, *big.Int) {
	if in.result == nil {
		return game.NotFinal, nil
	}
	v := t.Call(in.result.value, args.Items()...)
	switch outcome, scoring := grundymod.OutcomeClass.Of(v), in.file.Traits.Scoring; {
	case v.IsNone():
		return game.NotFinal, nil
	case outcome != nil && !scoring:
		return game.FinalOf(*outcome), nil
	case v.IsInteger() && v.Kind() != eval.KindBool && scoring:
		return game.FinalPoints, v.BigInt()
	default:
		panic(in.fail(wrongResult(v, scoring)))
	}
}

// eachMove hands over the moves of a position, until visit returns false. The
// memory of a move's state is used again for the next.
func (in *instance) eachMove(t *eval.Thread, args eval.Value, visit func(*Move) bool) {
	moves := t.Call(in.moves.value, args.Items()...)
	if moves.IsNumber() && moves.Truth() || moves.Kind() == eval.KindObject && moves.Type().Iter == nil {
		panic(in.fail(notMoves(moves)))
	}
	if !moves.Truth() {
		return
	}
	var move Move
	t.Each(moves, func(item eval.Value) bool {
		in.readMove(t, item, &move)
		return visit(&move)
	})
}

func (in *instance) readMove(t *eval.Thread, item eval.Value, move *Move) {
	*move = Move{To: move.To}
	if given := grundymod.MoveClass.Of(item); given != nil {
		item, move.label, move.Again, move.points = given.To, given.Label, given.Again.Truth(), in.points(given.Points)
	}
	move.To = in.state(t, move.To, item)
}

func (in *instance) points(v eval.Value) eval.Value {
	switch {
	case !v.IsInteger():
		panic(in.fail(diag.Inputf("the points of a move must be an int, not %s", eval.Describe(v)).Fixf("scale them to whole numbers, and divide with //")))
	case v.Truth() && !in.file.Traits.Scoring:
		panic(in.fail(diag.Inputf("this move has points, but the game is not played for points").Fixf("add the line: scoring = True")))
	}
	return eval.ToInteger(v)
}
