package gametest

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
)

// The ways in which a Graph can write its nodes as words. They lead a solver's table through each of its forms.
const (
	oneWord      = iota
	smallBox     // two words, one of them negative
	sparseBox    // the words can be packed into one number, but few such numbers are used
	tooWide      // the words cannot be packed
	variedLength // one to four words
	rarelyWide   // one word, but for a few nodes that cannot be packed

	// Spellings is the number of those ways.
	Spellings
)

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

// Position writes a node as words. The first is always the node's number.
func (g *Graph) Position(node int) game.Position {
	n := int64(node)
	switch g.Spelling {
	case smallBox:
		return game.Position{n, -n % 7}
	case sparseBox:
		return game.Position{n, n * n * 3, 5}
	case tooWide:
		const scatter = -0x61c8864680b583eb // spreads the nodes over all 64 bits
		words := game.Position{n, n * scatter, n % 3, -n, n % 7, 1}
		return words[:2+n%5]
	case variedLength:
		words := game.Position{n, n % 3, n % 5, n % 11}
		return words[:1+n%4]
	case rarelyWide:
		if n%5000 == 3 {
			return game.Position{n, math.MinInt64, 1 << 62}
		}
	}
	return game.Position{n}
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
			added.Points = m.points.Int64()
			added.BigPoints = nil
		}
		for _, part := range m.to {
			added.To = append(added.To, g.Position(part))
		}
		out.AddMove(added)
	}
	out.EndNode()
	if node%4 != 0 { // the rest stay General, so that a solver meets every form
		out.Simplify()
	}
	return nil
}
