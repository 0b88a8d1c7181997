package rules

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A partizan file has left and right in place of moves. Its left then stands wherever moves would, and its right is
// called just after. So the evaluator and the machine code give both players' moves at once, with Right's marked.
// That is what a value needs (Game.BothSides). turns.go makes an ordinary game of it, for a player to move.

// TurnOption is the one that says who moves first in a partizan game.
const TurnOption = diag.Option("turn")

// ReadTurn reads the name of a player, or "".
func ReadTurn(name string) (game.Side, error) {
	for _, side := range []game.Side{game.Neither, game.Left, game.Right} {
		if name == side.String() {
			return side, nil
		}
	}
	const longestName = 20
	return 0, diag.Inputf("%v cannot be %q", TurnOption, diag.Clip(name, longestName)).
		Fixf("choose left or right")
}

// findSides looks for left and right, in a file that has no moves.
func (in *instance) findSides() error {
	var found []*function
	for _, side := range game.Sides {
		if err := in.module.Lacking(side.String()); err != nil {
			return err
		}
		// A file that has only forgotten moves may well have a variable named left.
		if v, isDefined := in.module.Global(side.String()); isDefined && eval.Callable(v) {
			fn, err := in.findFunction(side.String())
			if err != nil {
				return err
			}
			found = append(found, fn)
		}
	}
	switch len(found) {
	case 0:
		if err := in.misnamedSides(); err != nil {
			return err
		}
		return in.missingMoves()
	case 1:
		return diag.Inputf("the rules define %s, but no function for the other player", found[0].name).
			At(found[0].place).
			Fixf("define both left and right; if the players have the same moves, rename it to moves")
	}
	left, right := found[0], found[1]
	isSingle := func(fn *function) bool { return len(fn.definition.Parameters()) == 1 && !fn.variadic() }
	if len(left.parameters) != len(right.parameters) || left.variadic() != right.variadic() ||
		isSingle(left) != isSingle(right) {
		return diag.Inputf("%v does not take the position of %v", right, left).At(right.place).
			Fixf("give it the same parameters")
	}
	if err := in.checkDefaults(left, right); err != nil {
		return err
	}
	in.moves, in.right = left, right
	return nil
}

// checkDefaults fails if left and right give a parameter different defaults. A default is part of the position,
// so right would be handed that of left.
func (in *instance) checkDefaults(left, right *function) error {
	for i, p := range right.parameters {
		other := left.parameters[i].Default
		if p.Default.IsAbsent() || other.IsAbsent() {
			continue
		}
		areEqual := false
		if err := in.module.Try(func(t *eval.Thread) { areEqual = t.Equal(p.Default, other) }); err != nil {
			return err
		}
		if !areEqual {
			return diag.Inputf("left and right have different defaults for %s, which is part of the position", p.Name).
				At(right.place).Fixf("take %s out of the parameters, and set it within each function", p.Name)
		}
	}
	return nil
}

// misnamedSides recognises a function for each player under another name, such as left_moves. Otherwise it gives nil.
func (in *instance) misnamedSides() error {
	var names []string
	for _, side := range game.Sides {
		index := slices.IndexFunc(in.module.Globals(), func(name string) bool {
			v, _ := in.module.Global(name)
			lower := strings.ToLower(name)
			namesMoves := lower == side.String() || strings.Contains(lower, "move") || strings.Contains(lower, "option")
			return namesMoves && strings.Contains(lower, side.String()) && in.module.Unwrap(v) != nil
		})
		if index < 0 {
			return nil
		}
		names = append(names, in.module.Globals()[index])
	}
	return diag.Inputf("the rules define neither moves, nor left and right").At(diag.Place{File: in.file.Name}).
		Fixf("rename %s to left, and %s to right", names[0], names[1])
}

// SidesDoubt is for a file whose left and right both call moves, as their helper. Otherwise it gives nil.
func (f *File) SidesDoubt() *diag.Error {
	for _, side := range game.Sides {
		callsMoves := func(statement syntax.Stmt) bool {
			def, isDef := statement.(*syntax.FunctionDef)
			return isDef && def.Name == side.String() && callsFunction(def, "moves")
		}
		if f.Traits.Partizan || !slices.ContainsFunc(f.Syntax().Module.Body, callsMoves) {
			return nil
		}
	}
	return diag.Inputf("the rules define moves, so left and right are not taken for the players' moves").
		At(diag.Place{File: f.Name}).Fixf("if they are, give moves another name")
}

// eachMover calls visit with moves, or with left and then right, until it returns false.
func (in *instance) eachMover(visit func(fn *function, side game.Side) bool) {
	if in.right == nil {
		visit(in.moves, game.Neither)
	} else if visit(in.moves, game.Left) {
		visit(in.right, game.Right)
	}
}

// onTurn gives a visitor of moves that passes over those of the player who is not to move.
func onTurn(turn game.Side, visit func(*Move) bool) func(*Move) bool {
	if turn == game.Neither {
		return visit
	}
	return func(move *Move) bool {
		if move.Side != turn {
			return true
		}
		move.next = turn.Other()
		if move.Again {
			move.next = turn
		}
		return visit(move)
	}
}

// checkTurn fails if a first player is given for a game whose players have the same moves.
func (f *File) checkTurn() error {
	if f.options.Turn == game.Neither || f.Traits.Partizan {
		return nil
	}
	if doubt := f.SidesDoubt(); doubt != nil {
		return doubt
	}
	return diag.Inputf("%v is for rules with left and right, and these have moves", TurnOption).
		At(diag.Place{File: f.Name}).Fixf("drop it")
}

// NeedsTurn fails if the game is partizan, and nobody has been named to move first.
func (f *File) NeedsTurn() error {
	if !f.Traits.Partizan || f.options.Turn != game.Neither {
		return nil
	}
	return diag.Inputf("the players of %s have different moves, so this needs to know who moves first", f.Name).
		Fixf("add %v left or %v right", TurnOption, TurnOption)
}

// MaySplit reports whether the rules may give a Sum.
func (f *File) MaySplit() bool { return mentionsSum(f.Syntax()) }

// Turn gives the player to move, in a partizan game that has one. Where no part is left, it does not matter.
func (s State) Turn() game.Side {
	if len(s) == 0 {
		return game.Neither
	}
	return s[0].Turn
}

// WithTurn gives the same positions with another player to move.
func (s State) WithTurn(turn game.Side) State {
	turned := slices.Clone(s)
	for i := range turned {
		turned[i].Turn = turn
	}
	return turned
}
