package gametest

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// node is a whole state, with all of its parts.
type node struct {
	moves []game.Move
	next  []*node    // where each move leads
	end   game.Value // its value if it has no move
	value game.Value
	known bool
}

// explorer lists every state that play can reach.
type explorer struct {
	expander   game.Expander
	traits     game.Traits
	nodes      map[string]*node
	splits     bool // some state has other than one part
	extraTurns bool // some move keeps the turn
}

// Minimax solves a state from the definitions. It takes a sum as one position,
// and so needs no theorem.
func Minimax(g game.Game, root game.State) game.Value {
	expander, err := g.NewExpander(context.Background())
	if err != nil {
		panic(err)
	}
	defer expander.Close()
	e := explorer{expander: expander, traits: g.Traits(), nodes: map[string]*node{}}
	top := e.visit(slices.Clone(root))
	e.settleAll()

	value := game.Value{Outcome: game.Draw, Grundy: game.None, Remoteness: game.None} // by endless play
	if top.known {
		value = top.value
	}
	if e.traits.Misere || e.traits.Judged || e.traits.Scoring || e.extraTurns {
		return value
	}
	value.Grundy = top.grundy(map[*node]int64{})
	if value.Grundy != game.None && e.splits {
		value.Remoteness = game.None
	}
	return value
}

// visit gives the node of a state, having listed all that follow it. It sorts the state.
func (e *explorer) visit(state game.State) *node {
	slices.SortFunc(state, slices.Compare)
	key := fmt.Sprint(state)
	if n := e.nodes[key]; n != nil {
		return n
	}
	n := &node{end: ending(e.traits, game.Node{}, nil)}
	e.nodes[key] = n
	e.splits = e.splits || len(state) != 1
	for i := range state {
		var out game.Expansion
		if err := e.expander.Expand(context.Background(), state[i:i+1], &out); err != nil {
			panic(err)
		}
		out.Words = slices.Clone(out.Words) // the expander may reuse them
		n.end = ending(e.traits, out.Nodes[0], out.Big)
		for _, move := range out.Moves(0) {
			e.extraTurns = e.extraTurns || move.Again
			n.moves = append(n.moves, move)
			n.next = append(n.next, e.visit(slices.Concat(state[:i], move.To, state[i+1:])))
		}
	}
	return n
}

// settleAll goes over the nodes in rounds, until a round settles none.
func (e *explorer) settleAll() {
	changed := true
	for round := int64(0); changed; round++ {
		changed = false
		for _, n := range e.nodes {
			if value, settled := n.best(round); settled && !n.known {
				n.value = value
				n.known = true
				changed = true
			}
		}
	}
}

// ending gives the value of a position with no move.
func ending(traits game.Traits, end game.Node, bigs []*big.Int) game.Value {
	value := game.Value{Outcome: game.Loss, Grundy: game.None}
	switch {
	case traits.Scoring:
		value.Score = big.NewInt(end.Points)
		if end.Final == game.FinalBigPoints {
			value.Score = bigs[end.Points]
		}
		value.Outcome = game.Outcome(value.Score.Sign())
		value.Remoteness = game.None
	case end.Final == game.FinalDraw:
		value.Outcome = game.Draw
		value.Remoteness = game.None
	case end.Final == game.FinalWin:
		value.Outcome = game.Win
	}
	if traits.Misere {
		value.Outcome = -value.Outcome
	}
	return value
}

// best gives the worth of the best move whose end is known, and whether that settles the node.
// A win or a loss waits for the round that is its remoteness, by when any quicker win has been seen.
func (n *node) best(round int64) (best game.Value, settled bool) {
	best = n.end
	known := 0
	for i, next := range n.next {
		if !next.known {
			continue
		}
		worth := game.Worth(next.value, n.moves[i].AllPoints(), n.moves[i].Again)
		if known == 0 || game.Compare(worth, best) > 0 {
			best = worth
		}
		known++
	}
	canWin := known > 0 && best.Score == nil && best.Outcome == game.Win
	decided := canWin || known == len(n.next)
	return best, decided && best.Remoteness <= round
}

// grundy gives the mex of the options' Grundy values, or None if a cycle can be reached.
func (n *node) grundy(known map[*node]int64) int64 {
	if value, found := known[n]; found {
		return value
	}
	known[n] = game.None // which a line that comes back here will see
	options := map[int64]bool{}
	for _, next := range n.next {
		options[next.grundy(known)] = true
	}
	if options[game.None] {
		return game.None
	}
	var mex int64
	for options[mex] {
		mex++
	}
	known[n] = mex
	return mex
}
