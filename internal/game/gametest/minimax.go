package gametest

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

type node struct {
	moves []game.Move
	next  []*node
	end   game.Value
	value game.Value
	known bool
}

// Minimax solves a state from the definitions. It takes a sum as one position,
// and so needs no theorem.
func Minimax(g game.Game, root game.State) game.Value {
	expander, err := g.NewExpander(context.Background())
	if err != nil {
		panic(err)
	}
	defer expander.Close()
	traits, nodes := g.Traits(), map[string]*node{}
	splits, impartial := false, !traits.Misere && !traits.Judged && !traits.Scoring
	var visit func(game.State) *node
	visit = func(state game.State) *node {
		slices.SortFunc(state, slices.Compare)
		if n := nodes[fmt.Sprint(state)]; n != nil {
			return n
		}
		n := &node{end: ending(traits, game.Node{}, nil)}
		nodes[fmt.Sprint(state)], splits = n, splits || len(state) != 1
		for i := range state {
			var out game.Expansion
			if err := expander.Expand(context.Background(), state[i:i+1], &out); err != nil {
				panic(err)
			}
			out.Words = slices.Clone(out.Words)
			n.moves, n.end = append(n.moves, out.Moves(0)...), ending(traits, out.Nodes[0], out.Big)
			for _, move := range out.Moves(0) {
				n.next, impartial = append(n.next, visit(slices.Concat(state[:i], move.To, state[i+1:]))), impartial && !move.Again
			}
		}
		return n
	}
	top := visit(slices.Clone(root))
	for round, changed := int64(0), true; changed; round++ {
		changed = false
		for _, n := range nodes {
			if value, settled := n.best(round); settled && !n.known {
				n.value, n.known, changed = value, true, true
			}
		}
	}
	value := game.Value{Grundy: game.None, Remoteness: game.None}
	if top.known {
		value = top.value
	}
	if impartial {
		value.Grundy = top.grundy(map[*node]int64{})
		if value.Grundy != game.None && splits {
			value.Remoteness = game.None
		}
	}
	return value
}

func ending(traits game.Traits, end game.Node, bigs []*big.Int) game.Value {
	value := game.Value{Outcome: game.Loss, Grundy: game.None}
	switch {
	case traits.Scoring:
		value.Score = big.NewInt(end.Points)
		if end.Final == game.FinalBigPoints {
			value.Score = bigs[end.Points]
		}
		value.Outcome, value.Remoteness = game.Outcome(value.Score.Sign()), game.None
	case end.Final == game.FinalDraw:
		value.Outcome, value.Remoteness = game.Draw, game.None
	case end.Final == game.FinalWin:
		value.Outcome = game.Win
	}
	if traits.Misere {
		value.Outcome = -value.Outcome
	}
	return value
}

// best settles a win or a loss only in the round that is its remoteness.
func (n *node) best(round int64) (best game.Value, settled bool) {
	best, all, some := n.end, true, false
	for i, next := range n.next {
		all = all && next.known
		if next.known {
			if worth := game.Worth(next.value, n.moves[i].AllPoints(), n.moves[i].Again); !some || game.Compare(worth, best) > 0 {
				best, some = worth, true
			}
		}
	}
	return best, (all || some && best.Score == nil && best.Outcome == game.Win) && best.Remoteness <= round
}

// grundy gives None if a cycle can be reached.
func (n *node) grundy(known map[*node]int64) int64 {
	if value, found := known[n]; found {
		return value
	}
	known[n] = game.None
	options := map[int64]bool{}
	for _, next := range n.next {
		options[next.grundy(known)] = true
	}
	for !options[game.None] && (known[n] == game.None || options[known[n]]) {
		known[n]++
	}
	return known[n]
}
