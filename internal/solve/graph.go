package solve

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// graph holds every unsolved position that the roots lead to, with its moves, for a game with cycles.
// Its nodes are numbered. Until a node is solved, its cell holds its nodeEntry, and so does each entry that
// leads to it. Those stay right when the table changes form, as references would not.
type graph struct {
	*Solver
	depth    int64 // of the nodes that are being expanded: 1 more than the moves from a root
	depthEnd int   // the first node that is deeper

	nodes   []uint64 // the reference of each
	entries []uint64 // of all the nodes' moves
	ends    []uint64 // for each node that has been expanded: where its entries end, doubled, plus 1 if they are plain

	// The moves into node i are parents[starts[i]:starts[i+1]]. Each is its maker, flagged if it keeps the turn.
	starts  []uint64
	parents []flaggedNode
	waiting []uint32      // for each node, how many of its moves are not settled
	queue   []flaggedNode // the nodes as they are settled, flagged if they are won
	queued  atomic.Int64
}

// flaggedNode is a node, doubled, plus a flag of 1 or 0.
type flaggedNode = uint32

func flagged(node, flag uint32) flaggedNode { return node<<1 | flag }

func nodePart(f flaggedNode) uint32 { return f >> 1 }

func flagPart(f flaggedNode) uint32 { return f & 1 }

// mostNodes leaves a bit for the flag.
const mostNodes = math.MaxInt32

// nodeEntry is even, so that it is not taken for a value, and is not 0, which is an empty cell.
func nodeEntry(node int) uint64 { return uint64(node+1) << 1 }

func nodeOf(entry uint64) uint32 { return uint32(entry>>1 - 1) }

// solveGraph solves the roots, whatever cycles there are.
func (s *Solver) solveGraph(ctx context.Context) error {
	g := s.ensureGraph()
	defer g.release()
	if err := s.withRestarts(ctx, func() error { return g.explore(ctx) }); err != nil {
		if isLimit(err) {
			s.stopped = g.sampleLine()
		}
		// Only this step can be saved. The later ones change the graph in place.
		s.saveIfStopped(ctx)
		return err
	}
	if err := g.reverse(ctx); err != nil {
		return err
	}
	if err := g.solveAcyclic(ctx); err != nil {
		return err
	}
	return g.solveCyclic(ctx)
}

// ensureGraph gives the solver's graph, which is new unless one is being restored.
func (s *Solver) ensureGraph() *graph {
	if s.graph == nil {
		s.graph = &graph{Solver: s}
	}
	return s.graph
}

// release frees the graph, and empties the cells of the nodes that were not solved.
func (g *graph) release() {
	for _, reference := range g.nodes {
		if cell := g.table.Cell(reference); !table.IsValue(*cell) {
			*cell = 0
		}
	}
	for _, w := range g.workers {
		w.reportCounts()
		w.stack = w.stack[:0]
	}
	for _, array := range [][]uint64{g.nodes, g.entries, g.ends, g.starts} {
		offheap.Free(g.budget, array)
	}
	for _, array := range [][]uint32{g.waiting, g.parents, g.queue} {
		offheap.Free(g.budget, array)
	}
	g.Solver.graph = nil
}

func (g *graph) cell(node uint32) *uint64 { return g.table.Cell(g.nodes[node]) }

func (g *graph) movesOf(node uint32) (entries []uint64, plain bool) {
	var start uint64
	if node > 0 {
		start = g.ends[node-1] >> 1
	}
	end := g.ends[node]
	return g.entries[start : end>>1], end&1 != 0
}

// eachSuccessor visits the entry of each part of each move of a node. again is 1 if the move keeps the turn,
// and otherwise 0. A move that leaves no part is visited once, as a sum that is solved.
func (g *graph) eachSuccessor(node uint32, visit func(entry *uint64, again uint32, inSum bool)) {
	entries, plain := g.movesOf(node)
	if plain {
		for i := range entries {
			visit(&entries[i], 0, false)
		}
		return
	}
	for len(entries) > 0 {
		header := entries[0]
		parts := entries[1 : 1+table.PartsOf(header)]
		entries = entries[1+len(parts):]
		var again uint32
		if table.KeepsTurn(header) {
			again = 1
		}
		for i := range parts {
			visit(&parts[i], again, len(parts) != 1)
		}
		if len(parts) == 0 {
			emptySum := table.Joined(nil)
			visit(&emptySum, 0, true)
		}
	}
}

// reverse lists the moves into each node, and counts the moves that each is waiting for.
// Each worker reads every move, and writes only for its own share of the nodes, so none needs a lock.
func (g *graph) reverse(ctx context.Context) (err error) {
	count := len(g.nodes)
	g.starts, err = offheap.Make[uint64](g.budget, count+1)
	if err != nil {
		return err
	}
	g.waiting, err = offheap.Make[uint32](g.budget, count)
	if err != nil {
		return err
	}
	g.queue, err = offheap.Make[flaggedNode](g.budget, count)
	if err != nil {
		return err
	}
	const mostShares = 8 // the reading is not shared, so more would gain little
	shares := min(len(g.workers), 1+count/roundSize, mostShares)

	// This is a counting sort. starts[i] is first where the moves into node i end, and falls as they are placed.
	g.inParallel(shares, func(i int, _ *worker) error {
		g.countParents(rangeOf(shareOf(count, i, shares)))
		return nil
	})
	for i := range count {
		g.starts[i+1] += g.starts[i]
	}
	g.parents, err = offheap.Make[flaggedNode](g.budget, int(g.starts[count]))
	if err != nil {
		return err
	}
	return g.inParallel(shares, func(i int, _ *worker) error {
		return g.placeParents(ctx, rangeOf(shareOf(count, i, shares)))
	})
}

// nodeRange is the nodes from first on.
type nodeRange struct{ first, count uint32 }

func rangeOf(from, to int) nodeRange { return nodeRange{uint32(from), uint32(to - from)} }

// has needs one test, since a node before the first wraps round to a huge number.
func (r nodeRange) has(node uint32) bool { return node-r.first < r.count }

func (g *graph) countParents(own nodeRange) {
	for _, entry := range g.entries {
		if !table.IsValue(entry) && own.has(nodeOf(entry)) {
			g.starts[nodeOf(entry)]++
		}
	}
}

func (g *graph) placeParents(ctx context.Context, own nodeRange) error {
	for node := range uint32(len(g.nodes)) {
		var unsolved uint32
		g.eachSuccessor(node, func(entry *uint64, again uint32, _ bool) {
			if table.IsValue(*entry) {
				return
			}
			unsolved++
			if to := nodeOf(*entry); own.has(to) {
				g.starts[to]--
				g.parents[g.starts[to]] = flagged(node, again)
			}
		})
		if own.has(node) {
			g.waiting[node] = unsolved
		}
		if node%roundSize == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}
