package rules

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// Rules may give every draw to one side, as when Bob wins by never being caught. The solvers know nothing of that.
// A position that they call won or lost stays so, since the winner needs no draw. From one that they call drawn,
// the favoured side can hold the draw and the other can do no better, so the favoured side wins.

// AwardsDraws reports whether the rules give every draw to one side.
func (f *File) AwardsDraws() bool { return f.main.insteadOfDraw != nil }

// findInsteadOfDraw gives nil if no function has that mark.
func (in *instance) findInsteadOfDraw() (*function, error) {
	marked := grundymod.InsteadOfDraw.In(in.module)
	if marked.IsAbsent() {
		return nil, nil
	}
	definition := in.module.Unwrap(marked)
	if definition == nil {
		return nil, diag.Inputf("@%s is on %s, which is no function", grundymod.InsteadOfDraw, eval.Describe(marked)).
			At(diag.Place{File: in.file.Name}).
			Fixf("write @%s above a function of the position that returns WIN or LOSS", grundymod.InsteadOfDraw)
	}
	return in.newFunction(definition.Name(), marked, definition), nil
}

func (f *File) checkInsteadOfDraw() error {
	in := f.main
	refuse := func(what string) *diag.Error {
		return diag.Inputf("@%s cannot be used %s", grundymod.InsteadOfDraw, what).At(in.insteadOfDraw.place)
	}
	switch {
	case f.Traits.Scoring:
		return refuse("with scoring = True").Fixf("to name a tie in a judge's words, use %v", diag.Option("words"))
	case f.Traits.Partizan: // the function could not tell who is to move
		return refuse("with left and right").Fixf("write one function moves, and keep whose turn it is in the position")
	case f.Traits.Misere:
		return refuse("in misère play").Fixf("say in result who wins where play ends")
	case in.result != nil && in.result.definition == in.insteadOfDraw.definition:
		return refuse("on result").Fixf("put it on a function of its own, which always returns WIN or LOSS")
	}
	return nil
}

// InsteadOfDraw gives what a draw at a state counts as, for the player to move.
// It fails if the rules favour one side there, and the other side after a move.
func (f *File) InsteadOfDraw(ctx context.Context, state State) (game.Outcome, error) {
	if !f.AwardsDraws() {
		return game.Draw, nil
	}
	outcome, err := f.awardAt(ctx, state[0].Rep) // such rules have no sums
	if err != nil {
		return outcome, err
	}
	moves, err := f.listMoves(ctx, state[0].Rep, state.Turn(), f.main.eachLegalMove, 1)
	if err != nil || len(moves) == 0 {
		return outcome, err
	}
	move := moves[0]
	next, err := f.awardAt(ctx, move.To[0].Rep)
	favoursSameSide := (next == outcome) == move.Again
	if err == nil && !favoursSameSide {
		err = f.changesSides(state, move.To)
	}
	return outcome, err
}

func (f *File) awardAt(ctx context.Context, args eval.Value) (outcome game.Outcome, err error) {
	in := f.main
	err = in.play(ctx, args, func(t *eval.Thread) {
		v := in.call(t, in.insteadOfDraw, args)
		given := grundymod.OutcomeClass.Of(v)
		if given == nil || *given == game.Draw {
			panic(mistake{diag.Inputf("%s returned %s", in.insteadOfDraw.name, eval.Describe(v)).
				At(in.insteadOfDraw.place).
				Fixf("return WIN if a draw counts as a win for the player to move, and otherwise LOSS")})
		}
		outcome = *given
	})
	return outcome, err
}

func (f *File) changesSides(from, to State) error {
	fn := f.main.insteadOfDraw
	return diag.Inputf("%s gives a draw to one side at %s, and to the other after the move to %s",
		fn.name, diag.Clip(f.Text(from), longestPosition), diag.Clip(f.Text(to), longestPosition)).At(fn.place).
		Fixf("keep whose turn it is in the position, and answer for that player, as in: return LOSS if alice else WIN")
}
