package rules

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A built-in game may have too many moves to list. Its rules then define move(position..., choice...),
// which makes one move, such as "take 10**17 from heap 2", and asserts that it is legal.

// ChoiceSize gives how many values the function move takes after the position, or 0 if there is none.
func (f *File) ChoiceSize() int {
	v, _ := f.main.module.Global("move")
	if fn := f.main.module.Unwrap(v); fn != nil {
		return len(fn.Parameters()) - len(f.main.moves.parameters)
	}
	return 0
}

// Choose makes a move in one part of a state. The error for an illegal one matches ErrExcluded, and says why.
func (f *File) Choose(ctx context.Context, state State, part int, choice []eval.Value) (move Move, err error) {
	in := f.main
	position := state[part].Args.Items()
	if in.moves.variadic() { // move then takes the position as one tuple, so that the choice can follow it
		position = []eval.Value{state[part].Args}
	}
	fn, _ := in.module.Global("move")
	err = in.try(ctx, noPosition, func(t *eval.Thread) {
		in.readMove(t, t.Call(fn, slices.Concat(position, choice)...), &move)
		move = move.finished(t)
	})
	move.From = part
	if reason, failed := failedAssert(err); failed {
		return move, &diag.Error{Message: reason, Cause: ErrExcluded}
	}
	return move, err
}

// failedAssert gives the message of the assert that an error comes of, if it does.
func failedAssert(err error) (message string, failed bool) {
	raised, isException := errors.AsType[*eval.Exception](err)
	if !isException || raised.Type != eval.AssertionError {
		return "", false
	}
	return raised.Message(), true
}
