// Package listing lists the positions of an impartial game as a plain graph, for theories that need more of each
// position than a solver keeps. A sum that a move leaves is one node, whose moves are those of its parts.
package listing

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// The reasons for which a game is not listed.
var (
	ErrExtraTurn = errors.New("a move keeps the turn")
	ErrTooLarge  = errors.New("there are more moves than were to be listed")
)

// Node is a position or a sum. Nodes are numbered from 0, in the order in which they are met.
type Node = int32

// Graph holds some positions, and all that play reaches from them. After an error it is of no further use.
type Graph struct {
	// Moves holds the nodes that each node's moves lead to. One may appear more than once.
	Moves [][]Node

	game      game.Game
	mostBytes int64
	bytes     int64 // about how many are held
	moveCount int64

	positions map[string]Node
	sums      map[string]Node
	partsOf   map[Node][]Node // for each sum: those that have a move, in order
	key       []byte
}

// New makes an empty graph, for a game that is neither judged nor scoring.
func New(g game.Game, limits game.Limits) *Graph {
	return &Graph{
		game:      g,
		mostBytes: machine.WithDefaults(limits).Memory,
		positions: map[string]Node{},
		sums:      map[string]Node{},
		partsOf:   map[Node][]Node{},
	}
}

// Add lists all that play reaches from some states, and gives their nodes.
// It fails with ErrTooLarge if the graph comes to have more than so many moves.
func (g *Graph) Add(ctx context.Context, states []game.State, mostMoves int64) ([]Node, error) {
	w := &walk{Graph: g, ctx: ctx, mostMoves: mostMoves}
	roots := make([]Node, len(states))
	for i, state := range states {
		w.name(state, &roots[i])
	}
	if err := w.expandPositions(); err != nil {
		return nil, err
	}
	// Only now is it known which parts have no move, and those are left out of sums.
	for _, sum := range w.unnamed {
		*sum.node = w.sumNode(sum.parts)
	}
	return roots, w.expandSums()
}

// walk is one call of Add.
type walk struct {
	*Graph
	ctx       context.Context
	mostMoves int64

	// The nodes whose moves are yet to be listed.
	waiting      []game.Position
	waitingNodes []Node
	waitingSums  []Node

	unnamed []unnamedSum
}

// unnamedSum is a sum whose node is yet to be found, and the place where that is wanted.
type unnamedSum struct {
	parts []Node
	node  *Node
}

// What the graph takes for each of these, with the slack of its maps and slices.
const (
	bytesPerNode = 160
	bytesPerMove = 6
	bytesPerPart = 48 // of an unnamedSum
)

// name stores the node of a state: at once if it has one part, and otherwise once all positions are expanded.
func (w *walk) name(state game.State, node *Node) {
	if len(state) == 1 {
		*node = w.positionNode(state[0])
		return
	}
	parts := make([]Node, len(state))
	for i, part := range state {
		parts[i] = w.positionNode(part)
	}
	w.unnamed = append(w.unnamed, unnamedSum{parts, node})
	w.bytes += int64(bytesPerPart * len(parts))
}

func (w *walk) positionNode(p game.Position) Node {
	node, isNew := nodeOf(w.Graph, w.positions, p)
	if isNew {
		w.waiting = append(w.waiting, slices.Clone(p))
		w.waitingNodes = append(w.waitingNodes, node)
	}
	return node
}

// nodeOf looks up some numbers in one of the graph's maps, and gives them a node if they have none.
func nodeOf[N int64 | Node](g *Graph, nodes map[string]Node, numbers []N) (node Node, isNew bool) {
	g.key = g.key[:0]
	for _, number := range numbers {
		g.key = binary.AppendVarint(g.key, int64(number))
	}
	if node, found := nodes[string(g.key)]; found {
		return node, false
	}
	node = Node(len(g.Moves))
	nodes[string(g.key)] = node
	g.Moves = append(g.Moves, nil)
	g.bytes += int64(bytesPerNode + len(g.key))
	return node, true
}

func (w *walk) expandPositions() error {
	const batch = 256
	if len(w.waiting) == 0 {
		return nil
	}
	expander, err := w.game.NewExpander(w.ctx)
	if err != nil {
		return err
	}
	defer expander.Close()
	var out game.Expansion
	for len(w.waiting) > 0 {
		if err := expander.Expand(w.ctx, w.waiting[:min(len(w.waiting), batch)], &out); err != nil {
			return err
		}
		for i := range out.Nodes {
			if err := w.takeMoves(w.waitingNodes[i], out.Moves(i)); err != nil {
				return err
			}
		}
		w.waiting = w.waiting[len(out.Nodes):]
		w.waitingNodes = w.waitingNodes[len(out.Nodes):]
	}
	return nil
}

func (w *walk) takeMoves(node Node, moves []game.Move) error {
	targets := make([]Node, len(moves))
	for i, move := range moves {
		if move.Again {
			return ErrExtraTurn
		}
		w.name(move.To, &targets[i])
	}
	return w.setMoves(node, targets)
}

// setMoves also holds the work to its limits.
func (w *walk) setMoves(node Node, targets []Node) error {
	const nodesBetweenLooks = 256
	w.Moves[node] = targets
	w.moveCount += int64(len(targets))
	w.bytes += int64(bytesPerMove * len(targets))
	if w.moveCount > w.mostMoves {
		return ErrTooLarge
	}
	if node%nodesBetweenLooks != 0 {
		return nil
	}
	if w.bytes > w.mostBytes || !machine.ProcessHasRoom(0) {
		return game.MemoryReached(w.mostBytes)
	}
	return w.ctx.Err()
}

// sumNode gives the node of some positions together. It takes over their slice.
func (w *walk) sumNode(parts []Node) Node {
	parts = slices.DeleteFunc(parts, func(part Node) bool { return len(w.Moves[part]) == 0 })
	if len(parts) == 1 {
		return parts[0]
	}
	slices.Sort(parts)
	node, isNew := nodeOf(w.Graph, w.sums, parts)
	if isNew {
		w.partsOf[node] = parts
		w.waitingSums = append(w.waitingSums, node)
	}
	return node
}

func (w *walk) expandSums() error {
	for ; len(w.waitingSums) > 0; w.waitingSums = w.waitingSums[1:] {
		parts := w.partsOf[w.waitingSums[0]]
		var targets []Node
		for i, part := range parts {
			if i > 0 && part == parts[i-1] { // a part like the last gives the same sums
				continue
			}
			for _, next := range w.Moves[part] {
				left, isSum := w.partsOf[next]
				if !isSum {
					left = []Node{next}
				}
				targets = append(targets, w.sumNode(slices.Concat(parts[:i], left, parts[i+1:])))
			}
		}
		if err := w.setMoves(w.waitingSums[0], slices.Clone(targets)); err != nil {
			return err
		}
	}
	return nil
}

// Reach counts the nodes that play reaches from one, itself among them, but no further than most.
func (g *Graph) Reach(from Node, most int) int {
	seen := map[Node]bool{from: true}
	for queue := []Node{from}; len(queue) > 0 && len(seen) < most; queue = queue[1:] {
		for _, next := range g.Moves[queue[0]] {
			if !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return min(len(seen), most)
}
