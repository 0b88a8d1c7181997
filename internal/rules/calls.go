package rules

import (
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// All that is here runs within instance.try, and reports a mistake of the rules by panicking.

// call hands one of the rules' functions a frozen tuple of arguments, in the form that they take.
func (in *instance) call(t *eval.Thread, fn *function, args eval.Value) eval.Value {
	return t.Call(fn.value, in.classes.Thaw(t, in.form.Apply(t, args)).Items()...)
}

// arguments checks and freezes one position, and returns the arguments of moves for it.
func (in *instance) arguments(t *eval.Thread, position eval.Value) eval.Value {
	frozen, bad := in.heldClasses().Freeze(t, position)
	if !bad.IsAbsent() {
		panic(in.fail(in.cannotHold(position, bad)))
	}
	if in.given != nil {
		*in.given = (*in.given).Join(in.formOfArguments(position))
	}
	if in.single {
		return eval.Tuple(frozen)
	}
	if object := shape.ObjectOf(frozen); object != nil {
		// A named tuple with a field for each parameter is the arguments, as any tuple is. Other objects are one.
		frozen = eval.Tuple(frozen)
		if in.classes.IsNamedTuple(object.Class) && in.moves.takes(len(object.Class.Parts)) {
			frozen = object.Plain
		}
	}
	if frozen.Kind() != eval.KindTuple {
		panic(in.fail(in.wrongShape(position)))
	}
	// The first test is the usual case, and is quicker.
	if count := len(frozen.Items()); count != len(in.moves.parameters) && !in.moves.takes(count) {
		panic(in.fail(in.wrongShape(position)))
	}
	return frozen
}

// appendParts adds the parts of a position or a sum.
func (in *instance) appendParts(t *eval.Thread, state State, position eval.Value) State {
	sum := grundymod.SumClass.Of(position)
	if sum == nil {
		args := in.arguments(t, position)
		return append(state, Part{Args: args, Rep: args, Setup: in.file.setup, Turn: in.file.options.Turn})
	}
	if in.file.obstacleToSums() != "" {
		panic(in.fail(in.file.sumNotAllowed()))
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
	in.findRepresentatives(t, state)
	return state
}

func (in *instance) findRepresentatives(t *eval.Thread, state State) {
	if in.canonical == nil {
		return
	}
	for i := range state {
		representative := in.call(t, in.canonical, state[i].Args)
		state[i].Rep = in.arguments(t, representative)
	}
}

// verdict asks result whether play has ended. The points still due are nil outside a scoring game.
func (in *instance) verdict(t *eval.Thread, args eval.Value) (_ game.Final, pointsDue *big.Int) {
	if in.result == nil {
		return game.NotFinal, nil
	}
	v := in.call(t, in.result, args)
	outcome := grundymod.OutcomeClass.Of(v)
	scoring := in.file.Traits.Scoring
	switch {
	case v.IsNone():
		return game.NotFinal, nil
	case !scoring && outcome != nil:
		return game.FinalOf(*outcome), nil
	case scoring && isPlainInt(v):
		return game.FinalPoints, v.BigInt()
	}
	panic(in.fail(in.wrongResult(v)))
}

func isPlainInt(v eval.Value) bool { return v.IsInteger() && v.Kind() != eval.KindBool }

// eachLegalMove is eachMove, but gives none where result says that play has ended.
func (in *instance) eachLegalMove(t *eval.Thread, args eval.Value, visit func(*Move) bool) {
	if final, _ := in.verdict(t, args); final == game.NotFinal {
		in.eachMove(t, args, visit)
	}
}

// eachMove hands over what moves gives for a position, until visit returns false.
// The memory of a move's state is used again for the next.
func (in *instance) eachMove(t *eval.Thread, args eval.Value, visit func(*Move) bool) {
	var move Move
	in.eachMover(func(fn *function, side game.Side) bool {
		wantsMore := true
		moves := in.movesOf(t, fn, args)
		if moves.IsAbsent() {
			return true
		}
		t.Each(moves, func(item eval.Value) bool {
			in.readMove(t, item, &move)
			move.Side = side
			wantsMore = visit(&move)
			return wantsMore
		})
		if !wantsMore && moves.Kind() == eval.KindGenerator && in.file.changes.byPlay != nil {
			in.finishGenerator(t, moves)
		}
		return wantsMore
	})
}

// finishGenerator runs one that was stopped, since it may have yet to undo a change to a global.
// If that takes too long, the instance is left to be made anew.
func (in *instance) finishGenerator(t *eval.Thread, moves eval.Value) {
	const mostMoves = 1 << 14
	count := 0
	t.Each(moves, func(eval.Value) bool {
		count++
		return count < mostMoves
	})
	if count == mostMoves {
		in.isHalfChanged = true
	}
}

// movesOf calls moves, left or right. It gives what can be iterated, or the zero Value if there is no move.
func (in *instance) movesOf(t *eval.Thread, fn *function, args eval.Value) eval.Value {
	moves := in.call(t, fn, args)
	// None, 0 and False all say that there is no move. Any other number, or a lone Move, is a slip.
	isLoneObject := moves.Kind() == eval.KindObject && moves.Type().Iter == nil
	if isLoneObject || moves.IsNumber() && moves.Truth() {
		panic(in.fail(notMoves(fn, moves)))
	}
	if !moves.Truth() {
		return eval.Value{}
	}
	return moves
}

// readMove fills in a move from a Move of the rules, or from a bare position.
func (in *instance) readMove(t *eval.Thread, item eval.Value, move *Move) {
	*move = Move{To: move.To}
	position := item
	if given := grundymod.MoveClass.Of(item); given != nil {
		position = given.To
		move.label = given.Label
		move.Again = given.Again.Truth()
		move.points = in.points(given.Points)
	}
	move.To = in.state(t, move.To, position)
}

// points checks those of a move.
func (in *instance) points(v eval.Value) eval.Value {
	if !v.IsInteger() {
		panic(in.fail(diag.Inputf("the points of a move must be an int, not %s", eval.Describe(v)).
			Fixf("scale them to whole numbers, and divide with //")))
	}
	if v.Truth() && !in.file.Traits.Scoring {
		panic(in.fail(diag.Inputf("this move has points, but the game is not played for points").
			Fixf("add the line: scoring = True. If the win counts first and the points second, also %s",
				winThenPoints)))
	}
	return eval.ToInteger(v)
}
