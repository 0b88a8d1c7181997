// Package gametest makes random games, and solves any small game in the
// plainest way, for the tests of faster solvers.
package gametest

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"

	"github.com/grundy-dev/grundy/internal/game"
)

// Spellings is the number of ways in which a Graph can write its nodes as words.
const Spellings = 6

// Graph is a game given by its moves.
type Graph struct {
	Spelling int
	Sums     bool // states may have several parts

	traits game.Traits
	moves  [][]move
	finals []game.Node
}

type move struct {
	to     []int
	again  bool
	points *big.Int
}

// Random makes a game of any kind: normal, misère, judged or scoring, with or
// without cycles, extra turns and, if it is small, sums.
func Random(chance *rand.Rand, size int) *Graph {
	kind, sometimes := chance.IntN(6), func() bool { return chance.IntN(3) == 0 }
	g := &Graph{moves: make([][]move, size), finals: make([]game.Node, size), Spelling: chance.IntN(Spellings)}
	g.traits = game.Traits{Misere: kind == 0 || kind == 1 && sometimes(), Judged: kind == 1, Scoring: kind == 2}
	cycles, again, scale := sometimes() && kind != 2, sometimes(), uint(chance.IntN(3)*30)
	g.Sums = kind != 1 && kind != 2 && size < 12 && chance.IntN(2) == 0
	for node := range size {
		if g.traits.Judged && chance.IntN(5) == 0 {
			g.finals[node].Final = game.FinalOf(game.Outcome(chance.IntN(3) - 1))
			continue
		}
		if g.traits.Scoring && chance.IntN(5) == 0 {
			g.finals[node] = game.Node{Final: game.FinalPoints, Points: (chance.Int64N(9) - 4) << scale}
			continue
		}
		for range min(node, chance.IntN(4)+min(size/1000, 3)) {
			m := move{to: []int{node - 1 - chance.IntN(min(node, 2000))}, again: again && chance.IntN(6) == 0}
			// Splits fall to under half, and cycles stay within a pair or have no splits, so sums stay finite.
			switch {
			case g.Sums && sometimes() && node >= 2:
				m.to = []int{chance.IntN(node / 2), chance.IntN(node / 2)}[:2*min(chance.IntN(5), 1)]
				if node < 4 {
					m.to = nil
				}
			case cycles && g.Sums && sometimes():
				m.to[0] = min(node^1, size-1)
			case cycles && !g.Sums && sometimes():
				m.to[0] = chance.IntN(size)
			case g.traits.Scoring && chance.IntN(2) == 0:
				m.points = new(big.Int).Lsh(big.NewInt(chance.Int64N(19)-9), scale)
			}
			g.moves[node] = append(g.moves[node], m)
		}
	}
	return g
}

// Position writes a node as words: in a small box, a sparse one, or none.
func (g *Graph) Position(node int) game.Position {
	n := int64(node)
	switch g.Spelling {
	case 1:
		return game.Position{n, -n % 7}
	case 2:
		return game.Position{n, n * n * 3, 5}
	case 3:
		return game.Position{n, n * -0x61c8864680b583eb}
	case 4:
		return game.Position{n, n % 3, n % 5, n % 11}[:1+n%4]
	case 5:
		if n%5000 == 3 {
			return game.Position{n, -1 << 63, 1 << 62}
		}
	}
	return game.Position{n}
}

// RandomState picks a node, or a sum of them if the game allows.
func (g *Graph) RandomState(chance *rand.Rand) (state game.State) {
	parts := 1
	if g.Sums {
		parts = []int{0, 1, 1, 1, 2, 2}[chance.IntN(6)]
	}
	for range parts {
		state = append(state, g.Position(chance.IntN(len(g.moves))))
	}
	return state
}

// Traits implements game.Game.
func (g *Graph) Traits() game.Traits { return g.traits }

// Describe implements game.Game.
func (g *Graph) Describe(p game.Position) string { return fmt.Sprint(p[0]) }

// NewExpander implements game.Game.
func (g *Graph) NewExpander(context.Context) (game.Expander, error) { return g, nil }

// Close implements game.Expander.
func (g *Graph) Close() {}

// Expand implements game.Expander.
func (g *Graph) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	node := positions[0][0]
	if final := g.finals[node]; final.Final != game.NotFinal {
		out.AddFinal(final.Final, final.Points)
		return nil
	}
	for i, m := range g.moves[node] {
		if i > 0 && i == out.Enough {
			out.Cut = true
			break
		}
		added := game.Move{Again: m.again, BigPoints: m.points}
		if m.points != nil && m.points.IsInt64() {
			added.Points, added.BigPoints = m.points.Int64(), nil
		}
		for _, part := range m.to {
			added.To = append(added.To, g.Position(part))
		}
		out.AddMove(added)
	}
	out.EndNode()
	if node%4 != 0 {
		out.Simplify()
	}
	return nil
}
