// Package gametest makes random games, and solves any small game in the
// plainest way, for the tests of faster solvers. Random makes a Graph (random.go),
// which is a game.Game (graph.go), and Minimax solves it (minimax.go).
// Packable lets any game be played on keys (packable.go).
package gametest

import (
	"math/big"
	"math/rand/v2"

	"github.com/grundy-dev/grundy/internal/game"
)

// A game's kind is a random number below kinds. Any that has no name here is normal play.
const (
	misereKind = iota
	judgedKind
	scoringKind
	kinds = 6
)

const (
	mostNodesWithSums = 11   // Minimax takes a sum as one position, so it can afford only small ones
	longestStep       = 2000 // how far down an ordinary move may lead
)

// generator holds the choices that apply to a whole random game.
type generator struct {
	*Graph
	chance     *rand.Rand
	cycles     bool
	extraTurns bool
	pointsBits uint // how far points are shifted left, so that some outgrow a word
}

// Random makes a game of any kind: normal, misère, judged or scoring, with or
// without cycles, extra turns and, if it is small, sums.
func Random(chance *rand.Rand, size int) *Graph {
	kind := chance.IntN(kinds)
	graph := &Graph{moves: make([][]move, size), finals: make([]game.Node, size), Spelling: chance.IntN(Spellings)}
	g := generator{Graph: graph, chance: chance}
	g.traits = game.Traits{Judged: kind == judgedKind, Scoring: kind == scoringKind}
	g.traits.Misere = kind == misereKind || g.traits.Judged && g.oneIn(3)
	g.cycles = g.oneIn(3) && !g.traits.Scoring
	g.extraTurns = g.oneIn(3)
	g.pointsBits = uint(chance.IntN(3) * 30)
	g.Sums = !g.traits.Judged && !g.traits.Scoring && size <= mostNodesWithSums && g.oneIn(2)
	for node := range size {
		g.fill(node)
	}
	return graph
}

func (g *generator) oneIn(n int) bool { return g.chance.IntN(n) == 0 }

// fill gives a node a verdict, or some moves.
func (g *generator) fill(node int) {
	switch {
	case g.traits.Judged && g.oneIn(5):
		g.finals[node].Final = game.FinalOf(game.Outcome(g.chance.IntN(3) - 1))
	case g.traits.Scoring && g.oneIn(5):
		g.finals[node] = game.Node{Final: game.FinalPoints, Points: (g.chance.Int64N(9) - 4) << g.pointsBits}
	default:
		least := min(len(g.moves)/1000, 3) // so that play reaches most of a large game
		for range min(node, least+g.chance.IntN(4)) {
			g.moves[node] = append(g.moves[node], g.randomMove(node))
		}
	}
}

// randomMove makes a move from a node, which is not node 0. In a game with sums, a split leads to nodes
// under half of this one, and a cycle stays within a pair of nodes. So a sum cannot grow without end.
func (g *generator) randomMove(node int) move {
	m := move{to: []int{node - 1 - g.chance.IntN(min(node, longestStep))}}
	m.again = g.extraTurns && g.oneIn(6)
	switch {
	case g.Sums && g.oneIn(3) && node >= 2:
		m.to = []int{g.chance.IntN(node / 2), g.chance.IntN(node / 2)}
		if g.oneIn(5) || node < 4 {
			m.to = nil
		}
	case g.cycles && g.Sums && g.oneIn(3):
		otherOfPair := node ^ 1
		m.to[0] = min(otherOfPair, len(g.moves)-1)
	case g.cycles && !g.Sums && g.oneIn(3):
		m.to[0] = g.chance.IntN(len(g.moves))
	case g.traits.Scoring && g.oneIn(2):
		m.points = new(big.Int).Lsh(big.NewInt(g.chance.Int64N(19)-9), g.pointsBits)
	}
	return m
}

// RandomState picks a node, or a sum of them if the game allows.
func (g *Graph) RandomState(chance *rand.Rand) (state game.State) {
	parts := 1
	if g.Sums {
		counts := []int{0, 1, 1, 1, 2, 2}
		parts = counts[chance.IntN(len(counts))]
	}
	for range parts {
		state = append(state, g.Position(chance.IntN(len(g.moves))))
	}
	return state
}
