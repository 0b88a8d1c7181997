package builtin

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// In a shifting game a position is a counter and one of a few states. Each move
// lowers the counter by a bounded amount that depends on the state alone, and
// is legal just if the counter stays at 0 or above. The moves are read from the
// rules at a huge counter.
type shiftingGame struct {
	setting
	states map[string]int
	table  *heap.Shifting
}

func shifting(s setting) *Theory {
	g := &shiftingGame{setting: s}
	t := &Theory{
		Name: "a proved period",
		Statement: "Moves are bounded, and the same wherever the counter stands. So the values in a window as long as the longest move " +
			"decide all that follow, and once a window recurs they repeat for ever.",
		Value: g.value, Reason: g.reason,
	}
	t.Work = func(p Position) float64 {
		if !p[0].IsInteger() || eval.Sign(p[0]) < 0 || !g.learn(p[1:]) {
			return Outside
		}
		size, _ := p[0].BigInt().Float64()
		return size * float64(len(g.states)*positionWork+g.table.Moves())
	}
	return t
}

// mostStates bounds the states of a shifting game.
const mostStates = 1000

// learn reads the moves of every state that one leads to, and reports whether they are those of a shifting game.
func (g *shiftingGame) learn(first []eval.Value) bool {
	if _, known := g.states[shape.Key(eval.Tuple(first...))]; known {
		return true
	}
	far := new(big.Int).Lsh(one, 80)
	states, todo := map[string]int{shape.Key(eval.Tuple(first...)): 0}, [][]eval.Value{first}
	var shifts [][]heap.Shift
	for i := 0; i < len(todo); i++ {
		args := eval.Tuple(slices.Concat([]eval.Value{eval.BigInt(far)}, todo[i])...)
		moves, err := g.Moves(context.Background(), rules.State{{Args: args, Rep: args}})
		if err != nil || i == mostStates {
			return false
		}
		shifts = append(shifts, nil)
		for _, move := range moves {
			to := move.To[0].Args.Items()
			key, by := shape.Key(eval.Tuple(to[1:]...)), sub(far, to[0].BigInt())
			if by.Sign() <= 0 || by.BitLen() > 30 {
				return false
			}
			if _, known := states[key]; !known {
				states[key], todo = len(todo), append(todo, to[1:])
			}
			shifts[i] = append(shifts[i], heap.Shift{By: int(by.Int64()), To: states[key]})
		}
	}
	g.states, g.table = states, heap.NewShifting(shifts, g.misere, g.limits)
	return true
}

func (g *shiftingGame) value(ctx context.Context, p Position) (game.Value, error) {
	if !g.learn(p[1:]) {
		return Unknown, nil
	}
	return g.table.Value(ctx, p[0].BigInt(), g.states[shape.Key(eval.Tuple(p[1:]...))])
}

func (g *shiftingGame) reason(p Position) string {
	period, found := g.table.Period()
	return periodReason(period, found, p[0].BigInt())
}
