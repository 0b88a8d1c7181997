package rules

import (
	"context"
	"fmt"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// A result that gives only LOSS takes away the moves of some positions, and so leaves a game of normal play, with
// Grundy values. But in a sum its LOSS has two readings, which the code cannot tell apart:
//
//	if n == 0: return LOSS          a row of Kayles is used up, and play goes on in the others
//	if w == h == 1: return LOSS     whoever cuts off a single square has won the whole game
//
// So the first reading is taken only where it is plain. Otherwise the rules must say which, by a grundymod.Mark.

// findMeaning works out what the verdicts of result mean, and so whether the game is judged.
func (f *File) findMeaning() error {
	in := f.main
	f.Traits.Judged = in.result != nil
	f.EndsAtAnyPart = false
	endsPart, err := in.isResultMarked(grundymod.EndsPart)
	if err != nil {
		return err
	}
	endsGame, err := in.isResultMarked(grundymod.EndsGame)
	if err != nil {
		return err
	}
	switch {
	case in.insteadOfDraw != nil:
		f.Traits.Judged = true
		return f.checkInsteadOfDraw()
	case in.result == nil:
		return nil
	case endsPart && endsGame:
		return diag.Inputf("result has both @%s and @%s", grundymod.EndsPart, grundymod.EndsGame).
			At(in.result.place).Fixf("keep one")
	}

	reading := readResult(in.result)
	onlyLoses := reading.givesOnly(game.Loss) && !f.Traits.Scoring
	onlyWins := reading.givesOnly(game.Win) && !f.Traits.Scoring
	switch {
	case endsPart && !onlyLoses:
		return in.unsuitedResult(grundymod.EndsPart, "LOSS or None")
	case endsGame && !onlyLoses && !onlyWins:
		return in.unsuitedResult(grundymod.EndsGame, "LOSS or None, or each must give WIN or None")
	case endsGame:
		f.EndsAtAnyPart = true
	case endsPart:
		f.Traits.Judged = false
	case onlyLoses && mentionsSum(f.Syntax()):
		f.Traits.Judged = !reading.testsOnly(asksIfEmpty)
	case onlyLoses:
		f.Traits.Judged = !reading.testsOnly(isAboutSizes)
	}
	return nil
}

// HasPlainResult reports whether the rules have a result that says no more than normal play does.
func (f *File) HasPlainResult() bool { return f.main.result != nil && !f.Traits.Judged }

// isResultMarked fails if the mark is on another function.
func (in *instance) isResultMarked(mark grundymod.Mark) (bool, error) {
	marked := mark.In(in.module)
	if marked.IsAbsent() {
		return false, nil
	}
	definition := in.module.Unwrap(marked)
	if in.result != nil && definition == in.result.definition {
		return true, nil
	}
	err := diag.Inputf("@%s is for the function result", mark).At(diag.Place{File: in.file.Name})
	if definition != nil {
		err.At(definition.Place())
	}
	return false, err.Fixf("put it on the line above def result")
}

func (in *instance) unsuitedResult(mark grundymod.Mark, wanted string) error {
	return diag.Inputf("with @%s, each return of result must give %s", mark, wanted).At(in.result.place).
		Fixf("write the outcome by its name, and use no other decorator. " +
			"If play can end in several ways, or for points, drop Sum and keep the parts together in one tuple")
}

// obstacleToSums names what keeps the game's positions from being added, or gives "".
func (f *File) obstacleToSums() string {
	switch {
	case f.Traits.Scoring:
		return "scoring = True"
	case f.AwardsDraws():
		return "@" + string(grundymod.InsteadOfDraw)
	case f.Traits.Judged && !f.EndsAtAnyPart:
		return "a result function"
	}
	return ""
}

// waysToAllowSums says how the rules can tell what their result means in a sum. It gives "" if no mark suits them.
func (f *File) waysToAllowSums() string {
	result := f.main.result
	if result == nil || f.Traits.Scoring || f.AwardsDraws() {
		return ""
	}
	reading := readResult(result)
	isOver := "result ends any part"
	if len(reading.tests) == 1 && !reading.doesMore {
		const longestTest = 60
		isOver = "any part has " + diag.Clip(f.Syntax().Source(reading.tests[0]), longestTest)
	}
	ways := fmt.Sprintf("if the whole game is over once %s, write @%s above def %v",
		isOver, grundymod.EndsGame, result)
	switch {
	case reading.givesOnly(game.Loss):
		return fmt.Sprintf("%s. If play goes on in the other parts, write @%s. Import either from grundy",
			ways, grundymod.EndsPart)
	case reading.givesOnly(game.Win):
		return ways + ", and import it from grundy. If the last move of all loses, drop result and write misere = True"
	}
	return ""
}

func (f *File) sumNotAllowed() *diag.Error {
	err := diag.Inputf("Sum cannot be used with %s", f.obstacleToSums())
	if ways := f.waysToAllowSums(); ways != "" {
		err.Message += ", until the rules say what that ends"
		return err.Fixf("%s", ways)
	}
	return err.Fixf("only a game that ends by running out of moves is a sum of its parts: " +
		"keep the parts together in one tuple")
}

// verdictOfSum gives the verdict by which one part has ended a whole sum, or else game.NotFinal.
func (f *File) verdictOfSum(ctx context.Context, state State) (final game.Final, err error) {
	if !f.EndsAtAnyPart || len(state) == 1 {
		return game.NotFinal, nil
	}
	for _, part := range state {
		err = f.main.play(ctx, part.Rep, func(t *eval.Thread) { final, _ = f.main.verdict(t, part.Rep) })
		if final != game.NotFinal || err != nil {
			break
		}
	}
	return final, err
}
