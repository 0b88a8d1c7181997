package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Part is one position: a frozen tuple of the arguments of moves.
type Part struct {
	Args eval.Value // as the user has it
	Rep  eval.Value // its representative, which decides its value
	// Setup is the call of start whose globals the position is played with. It is nil if start changed none that matter.
	Setup *Setup
	Turn  game.Side // the player to move, in a partizan game that has one; all the parts of a state agree
}

// State is a sum of positions. Most have one part.
type State []Part

// Key is equal for states that are the same as they are shown, in any order of their parts.
func (s State) Key() string {
	return s.keyOf(func(part Part) eval.Value { return part.Args })
}

// RepKey is equal for states that are the same in effect.
func (s State) RepKey() string {
	return s.keyOf(func(part Part) eval.Value { return part.Rep })
}

func (s State) keyOf(form func(Part) eval.Value) string {
	keys := make([]string, len(s))
	for i, part := range s {
		keys[i] = shape.Key(form(part))
	}
	slices.Sort(keys)
	return strings.Join(keys, "+") + s.Turn().String()
}

// CanSum fails unless the game's positions can be added.
func (f *File) CanSum() error {
	obstacle := f.obstacleToSums()
	if obstacle == "" {
		return nil
	}
	fix := cmp.Or(f.waysToAllowSums(), "solve each position by itself")
	return diag.Inputf("positions of this game cannot be added with +, since its rules have %s", obstacle).
		At(diag.Place{File: f.Name}).Fixf("%s", fix)
}

// PartText writes the arguments of moves as they can be typed back.
func (f *File) PartText(args eval.Value) string {
	if f.main.single {
		return shape.Text(args.Items()[0])
	}
	return shape.Text(args)
}

// Text writes a state as it can be typed back.
func (f *File) Text(state State) string {
	if len(state) == 0 {
		return "Sum()"
	}
	parts := make([]string, len(state))
	for i, part := range state {
		parts[i] = f.PartText(part.Args)
	}
	return strings.Join(parts, " + ")
}
