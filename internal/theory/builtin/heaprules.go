package builtin

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// This file translates between the rule files of the heap games and package heap.

// HeapGame gives the rules of a built-in game as package heap takes them, if it is a heap game.
func HeapGame(name string, file *rules.File) (g heap.Game, is bool) {
	g, is = TakeAndBreak(name, file)
	if !is {
		return g, false
	}
	g.Misere = file.Traits.Misere
	// In misère play the value of several heaps does not follow from the value of each.
	return g, !g.Misere || !g.Splits()
}

// TakeAndBreak gives what a move may do to a heap, if a built-in game is played on heaps. That holds in any play.
func TakeAndBreak(name string, file *rules.File) (g heap.Game, is bool) {
	switch name {
	case "kayles":
		return parseCode("0.77")
	case "dawsons-chess":
		return parseCode("0.137")
	case "grundys-game":
		return heap.GrundysGame, true
	case "subtract-a-square":
		return heap.Game{Squares: true}, true
	case "octal":
		if code := parameter(file, "code"); code.Kind() == eval.KindStr {
			return parseCode(code.Str())
		}
	case "subtraction":
		if takes, err := subtractionAmounts(file); err == nil {
			return heap.Subtraction(takes), true
		}
	}
	return heap.Game{}, false
}

func parseCode(code string) (g heap.Game, ok bool) {
	g, err := heap.Parse(code)
	return g, err == nil
}

// subtractionAmounts reads the setting takes, which may be any Python iterable.
func subtractionAmounts(file *rules.File) (takes []int, err error) {
	const largest = 1 << 30
	err = file.Module().Try(func(t *eval.Thread) {
		for _, take := range t.Collect(parameter(file, "takes")) {
			takes = append(takes, eval.ToInt(take))
			if take.Int() < 1 || take.Int() > largest {
				panic(eval.Refuse("not an amount"))
			}
		}
	})
	return takes, err
}

// Each of these gives a move as its game's rules take it.

func octalChoice(m heap.Move) Choice  { return choice(m.Take, m.A, m.B) }
func kaylesChoice(m heap.Move) Choice { return choice(m.Take, m.A) }
func grundyChoice(m heap.Move) Choice { return choice(m.A) }

// dawsonChoice gives the square to mark, from 1. A mark uses up its neighbours too. So a move that takes 3 squares
// marks the second after the part a, and one that takes fewer marks the first of the row.
func dawsonChoice(m heap.Move) Choice {
	if m.Take == 3 {
		return choice(m.A + 2)
	}
	return choice(1)
}

// splittingChoices holds, for each built-in game in which a move may split a heap, how its rules take a move.
var splittingChoices = map[string]func(heap.Move) Choice{
	"dawsons-chess": dawsonChoice,
	"grundys-game":  grundyChoice,
	"kayles":        kaylesChoice,
	"octal":         octalChoice,
}

// SplittingChoice gives a move as the rules of a built-in game take it, or nil if that game's moves split no heap.
func SplittingChoice(name string, move heap.Move) Choice {
	if toChoice := splittingChoices[name]; toChoice != nil {
		return toChoice(move)
	}
	return nil
}
