package solve

import (
	"context"
	"math"
	"runtime"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// graph holds every unsolved position that the roots lead to, with its moves,
// for a game with cycles. Node i is Solver.nodes[i]. Its cell, and every entry
// that leads to it, holds nodeEntry(i) until it is solved.
type graph struct {
	*Solver
	entries []uint64
	ends    []uint64 // for each node, where its entries end, doubled, plus 1 if they are plain
	waiting []uint32 // for each node, how many of its moves are not settled
	// The moves into node i are parents[starts[i]:starts[i+1]]: each a node, doubled, plus 1 for an extra turn.
	starts  []uint64
	parents []uint32
	queue   []uint32 // of the nodes as they are settled
	queued  atomic.Int64
}

func nodeEntry(node int) uint64 { return uint64(node+1) << 1 }

func nodeOf(entry uint64) uint32 { return uint32(entry>>1 - 1) }

// roundSize is how many nodes are expanded at a time.
const roundSize = 1 << 12

const mostNodes = math.MaxInt32

// solveGraph solves the roots, whatever cycles there are.
func (s *Solver) solveGraph(ctx context.Context) error {
	g := s.ownGraph()
	defer g.release()
	if err := g.explore(ctx); err != nil {
		if isLimit(err) {
			s.stopped = g.sampleLine()
		}
		// Only this step can be saved. The later ones change the graph in place.
		s.saveIfStopped(ctx, err)
		return err
	}
	for _, step := range []func(context.Context) error{g.reverse, g.peel, g.retrograde} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *Solver) ownGraph() *graph {
	if s.graph == nil {
		s.graph = &graph{Solver: s}
	}
	return s.graph
}

func (g *graph) release() {
	for _, reference := range g.nodes {
		if cell := &g.table.cells[reference>>1]; *cell&solved == 0 {
			*cell = 0
		}
	}
	for _, w := range g.workers {
		w.report()
		w.stack = w.stack[:0]
	}
	for _, array := range [][]uint64{g.nodes, g.entries, g.ends, g.starts} {
		offheap.Free(g.budget, array)
	}
	for _, array := range [][]uint32{g.waiting, g.parents, g.queue} {
		offheap.Free(g.budget, array)
	}
	g.nodes, g.graph = nil, nil
}

// explore finds the nodes breadth first. The workers expand a round of them, and then number what they found.
func (g *graph) explore(ctx context.Context) (err error) {
	for _, root := range g.roots {
		if root&solved == 0 && g.table.load(root) == 0 {
			g.nodes, err = offheap.Append(g.budget, g.nodes, root)
			if err != nil {
				return err
			}
			g.table.cells[root>>1] = nodeEntry(len(g.nodes) - 1)
		}
	}
	for depth, layerEnd := int64(0), 0; len(g.ends) < len(g.nodes); {
		first, count := len(g.ends), min(len(g.nodes)-len(g.ends), roundSize)
		if first >= layerEnd {
			depth, layerEnd = depth+1, len(g.nodes)
			if depth > g.limits.MaxDepth+1 {
				return tooLong(g.limits.MaxDepth).Notef("play had reached %s", g.describe(g.nodes[first]))
			}
			if g.isTimeToWarn(depth) {
				g.warnIfEndless(ctx, g.sampleLine())
			}
		}
		share := min(len(g.workers), 1+count/128)
		err := g.inParallel(share, func(i int, w *worker) error { return w.expandNodes(ctx, first+count*i/share, first+count*(i+1)/share) })
		if err == nil {
			err = g.record(share, count)
		}
		if err == nil {
			err = g.rest()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// expandNodes pushes, for each node of a run, a word of state and then its entries or its value.
func (w *worker) expandNodes(ctx context.Context, from, to int) (err error) {
	w.touch(w.nodes[from:to])
	w.pushed = 0
	for err = w.hire(ctx); from < to && err == nil; from++ {
		w.effort += 16
		if w.attention.Load() != 0 || w.effort > effortBetweenChecks {
			if err := w.attend(ctx); err != nil {
				return err
			}
		}
		w.stack, err = offheap.Grow(w.budget, w.stack, 2)
		if err != nil {
			return err
		}
		at := len(w.stack)
		w.stack = append(w.stack, solved)
		var count int
		var plain bool
		var ending uint64
		count, plain, ending, err = w.expand(ctx, w.nodes[from])
		if count == 0 {
			w.stack = append(w.stack, ending|solved)
		} else if w.stack[at] |= uint64(count) << frameCountAt; plain {
			w.stack[at] |= framePlain
		}
		w.pushed += count
	}
	return err
}

// record adds the moves of a round's nodes, which are on some workers' stacks, and the nodes that they lead to.
func (g *graph) record(share, count int) (err error) {
	first, offsets := len(g.ends), []int{len(g.entries)}
	for i, w := range g.workers[:share] {
		offsets = append(offsets, offsets[i]+w.pushed)
	}
	more := offsets[share] - offsets[0]
	if len(g.nodes)+more >= mostNodes {
		return diag.Limitf("a game with cycles may have 2^31 positions at most").Fixf("take a smaller position")
	}
	g.entries, err = offheap.Grow(g.budget, g.entries, more)
	if err != nil {
		return err
	}
	g.nodes, err = offheap.Grow(g.budget, g.nodes, more)
	if err != nil {
		return err
	}
	g.ends, err = offheap.Grow(g.budget, g.ends, count)
	if err != nil {
		return err
	}
	var nodes atomic.Int64
	nodes.Store(int64(len(g.nodes)))
	g.entries, g.ends = g.entries[:offsets[share]], g.ends[:first+count]
	err = g.inParallel(share, func(i int, w *worker) error {
		g.number(w, &nodes)
		g.copyMoves(w, first+count*i/share, offsets[i])
		return nil
	})
	g.nodes = g.nodes[:nodes.Load()]
	return err
}

// unnumbered is the cell of a position that a worker is about to number.
const unnumbered = (mostNodes + 1) << 1

// number makes nodes of the new positions on a worker's stack.
func (g *graph) number(w *worker, nodes *atomic.Int64) {
	fresh := w.keys[:0]
	for _, entry := range w.stack {
		if entry&solved == 0 && g.table.load(entry) == 0 && atomic.CompareAndSwapUint64(&g.table.cells[entry>>1], 0, unnumbered) {
			fresh = append(fresh, entry)
		}
	}
	end := int(nodes.Add(int64(len(fresh))))
	copy(g.nodes[end-len(fresh):end], fresh)
	for i, reference := range fresh {
		atomic.StoreUint64(&g.table.cells[reference>>1], nodeEntry(end-len(fresh)+i))
	}
	w.keys = fresh[:0]
}

// copyMoves empties a worker's stack into the graph, from some node and some entry on.
func (g *graph) copyMoves(w *worker, node, at int) {
	for rest := w.stack; len(rest) > 0; node++ {
		state, count := rest[0], int(rest[0]>>frameCountAt)
		if count == 0 {
			atomic.StoreUint64(&g.table.cells[g.nodes[node]>>1], rest[1])
			w.finished++
		}
		for _, entry := range rest[1 : 1+count] {
			if reference := entry; entry&solved == 0 {
				for entry = g.table.load(reference); entry == unnumbered; entry = g.table.load(reference) {
					runtime.Gosched()
				}
			}
			g.entries[at] = entry
			at++
		}
		g.ends[node], rest = uint64(at)<<1|state/framePlain&1, rest[1+max(count, 1):]
	}
	w.stack = w.stack[:0]
}

// touch reads the cells of some entries together, so that their waits for memory overlap.
func (w *worker) touch(entries []uint64) {
	var all uint64
	for _, entry := range entries {
		all |= w.table.load(entry & (entry&solved - 1))
	}
	w.touched = all
}

func (g *graph) settle(w *worker, node uint32, value uint64) {
	g.table.cells[g.nodes[node]>>1] = value
	w.finished++
}

func (g *graph) value(node uint32) uint64 { return g.table.cells[g.nodes[node]>>1] }

func (g *graph) movesOf(node uint32) (entries []uint64, plain bool) {
	start := uint64(0)
	if node > 0 {
		start = g.ends[node-1] >> 1
	}
	return g.entries[start : g.ends[node]>>1], g.ends[node]&1 != 0
}

// eachSuccessor visits the entry of each part of each move of a node.
func (g *graph) eachSuccessor(node uint32, visit func(entry *uint64, again uint32, inSum bool)) {
	entries, plain := g.movesOf(node)
	for i, header, left := 0, uint64(1<<headerPartsAt), uint64(0); i < len(entries); i++ {
		if plain || left > 0 {
			visit(&entries[i], uint32(header/headerAgain&1), header>>headerPartsAt != 1)
			left--
		} else if header, left = entries[i], entries[i]>>headerPartsAt; left == 0 {
			empty := sumWord(0)
			visit(&empty, 0, true)
		}
	}
}

// reverse lists the moves into each node.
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
	g.queue, err = offheap.Make[uint32](g.budget, count)
	if err != nil {
		return err
	}
	// Each worker reads every move, and takes those into its own run of nodes.
	share := min(len(g.workers), 1+count/roundSize, 8)
	owns := func(i int) (from, size uint32) {
		return uint32(count * i / share), uint32(count*(i+1)/share - count*i/share)
	}
	g.inParallel(share, func(i int, _ *worker) error {
		from, size := owns(i)
		for _, entry := range g.entries {
			if entry&solved == 0 && nodeOf(entry)-from < size {
				g.starts[nodeOf(entry)]++
			}
		}
		return nil
	})
	for i := range count {
		g.starts[i+1] += g.starts[i]
	}
	g.parents, err = offheap.Make[uint32](g.budget, int(g.starts[count]))
	if err != nil {
		return err
	}
	return g.inParallel(share, func(i int, _ *worker) error {
		from, size := owns(i)
		for node := range uint32(count) {
			var unsolved uint32
			g.eachSuccessor(node, func(entry *uint64, again uint32, _ bool) {
				if to := nodeOf(*entry); *entry&solved == 0 {
					unsolved++
					if to-from < size {
						g.starts[to]--
						g.parents[g.starts[to]] = node<<1 | again
					}
				}
			})
			if node-from < size {
				g.waiting[node] = unsolved
			}
			if node%roundSize == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
		}
		return nil
	})
}
