package builtin

import (
	"context"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// shifting is a game whose position is a counter, and then arguments that make one of a few states.
//
// Each move lowers the counter by a bounded amount that depends on the state alone, and is legal just if the counter
// stays at 0 or above. That is so of these games' rules, whatever their settings. The moves themselves are read from
// the rules, at a counter so large that all of them are legal.
type shifting struct {
	loadedGame
	states map[string]int // the index of each in the table, by stateKey
	table  *heap.Shifting
}

const (
	mostStates    = 1000
	mostShiftBits = 30
	// largeCounterBits sizes the counter at which moves are read.
	largeCounterBits = 80
)

func shiftingTheory(loaded loadedGame) *Theory {
	g := &shifting{loadedGame: loaded}
	return &Theory{
		Name: "a proved period",
		Statement: "Moves are bounded, and the same wherever the counter stands. So the values in a window as long " +
			"as the longest move decide all that follow, and once a window recurs they repeat for ever.",
		Work:   g.work,
		Value:  g.value,
		Reason: g.reason,
	}
}

func stateKey(state []eval.Value) string { return shape.Key(eval.Tuple(state...)) }

func (g *shifting) work(p Position) float64 {
	if !isNatural(p[0]) || !g.prepare(p[1:]) {
		return Outside
	}
	counter, _ := p[0].BigInt().Float64()
	return counter * float64(len(g.states)*positionWork+g.table.Moves())
}

func (g *shifting) value(ctx context.Context, p Position) (game.Value, error) {
	counter, state := p[0].BigInt(), p[1:]
	if !g.prepare(state) {
		return Unknown, nil
	}
	return g.table.Value(ctx, counter, g.states[stateKey(state)])
}

func (g *shifting) reason(p Position) string {
	period, proved := g.table.Period()
	if !proved {
		return ""
	}
	return periodReason(period, p[0].BigInt())
}

// prepare makes sure that the table covers a state. If need be it starts a new one, of all the states that this one
// leads to. It reports false if those are too many, or if some move is not a shift.
func (g *shifting) prepare(first []eval.Value) bool {
	if _, known := g.states[stateKey(first)]; known {
		return true
	}
	counter := new(big.Int).Lsh(one, largeCounterBits)
	states := [][]eval.Value{first} // in the order in which they were found
	indices := map[string]int{stateKey(first): 0}
	var shifts [][]heap.Shift
	for i := 0; i < len(states); i++ {
		moves, err := g.movesFrom(counter, states[i])
		if err != nil || i == mostStates {
			return false
		}
		shifts = append(shifts, nil)
		for _, move := range moves {
			to := move.To[0].Args.Items()
			by := sub(counter, to[0].BigInt())
			if by.Sign() <= 0 || by.BitLen() > mostShiftBits {
				return false
			}
			key := stateKey(to[1:])
			if _, known := indices[key]; !known {
				indices[key] = len(states)
				states = append(states, to[1:])
			}
			shifts[i] = append(shifts[i], heap.Shift{By: int(by.Int64()), To: indices[key]})
		}
	}
	g.states = indices
	g.table = heap.NewShifting(shifts, g.misere(), g.limits)
	return true
}

func (g *shifting) movesFrom(counter *big.Int, state []eval.Value) ([]rules.Move, error) {
	args := eval.Tuple(append(Position{eval.BigInt(counter)}, state...)...)
	return g.file.Moves(context.Background(), rules.State{{Args: args, Rep: args}})
}
