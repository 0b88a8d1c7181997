package solve

import (
	"context"
	"runtime"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// A graph is listed breadth first, in rounds. In each, the workers first expand a share of the nodes onto their
// stacks, which may change the table's form. They then number the positions that are new, and copy the
// moves to the graph. Between two rounds the stacks are empty, and the graph can be saved.

const (
	roundSize  = 1 << 12 // nodes
	leastShare = 128     // the nodes of a round that are worth another worker
)

// explore lists the graph, or goes on with one that has been restored.
func (g *graph) explore(ctx context.Context) error {
	if err := g.addRoots(); err != nil {
		return err
	}
	for len(g.ends) < len(g.nodes) {
		if g.hasJustGrown(int64(len(g.nodes))) {
			return errGrown
		}
		first := len(g.ends)
		if first >= g.depthEnd {
			g.depth++
			g.depthEnd = len(g.nodes)
			if g.depth > g.limits.MaxDepth+1 {
				return tooLong(g.limits.MaxDepth).Notef("play had reached %s", g.describe(g.nodes[first]))
			}
			if g.isTimeToWarn(g.depth) {
				g.warnIfEndless(ctx, g.sampleLine())
			}
		}
		if err := g.exploreRound(ctx); err != nil {
			return err
		}
		if err := g.saveIfDue(); err != nil {
			return err
		}
	}
	return nil
}

func (g *graph) addRoots() (err error) {
	for _, root := range g.roots {
		if table.IsValue(root) || g.table.Load(root) != 0 {
			continue
		}
		g.nodes, err = offheap.Append(g.budget, g.nodes, root)
		if err != nil {
			return err
		}
		*g.table.Cell(root) = nodeEntry(len(g.nodes) - 1)
	}
	return nil
}

// exploreRound expands the next nodes, and adds their moves and the nodes that those lead to.
func (g *graph) exploreRound(ctx context.Context) error {
	first := len(g.ends)
	count := min(len(g.nodes)-first, roundSize)
	shares := min(len(g.workers), 1+count/leastShare)
	err := g.inParallel(shares, func(i int, w *worker) error {
		from, to := shareOf(count, i, shares)
		return g.expandNodes(ctx, w, first+from, first+to)
	})
	if err != nil {
		for _, w := range g.workers { // the round may be tried again
			w.stack = w.stack[:0]
		}
		return err
	}

	offsets := []int{len(g.entries)} // where each worker's entries go, and then where the last one's end
	for i, w := range g.workers[:shares] {
		offsets = append(offsets, offsets[i]+w.pushed)
	}
	if err := g.extend(count, offsets[shares]-offsets[0]); err != nil {
		return err
	}
	var numbered atomic.Int64
	numbered.Store(int64(len(g.nodes)))
	err = g.inParallel(shares, func(i int, w *worker) error {
		from, _ := shareOf(count, i, shares)
		g.numberNewNodes(w, &numbered)
		g.copyMoves(w, first+from, offsets[i])
		return nil
	})
	g.nodes = g.nodes[:numbered.Load()]
	return err
}

// expandNodes pushes, for each of some nodes, the state of a frame and then its entries or, if it has none, its value.
func (g *graph) expandNodes(ctx context.Context, w *worker, from, to int) (err error) {
	w.touched = g.table.Touch(g.nodes[from:to])
	w.pushed = 0
	if err := w.startExpander(ctx); err != nil {
		return err
	}
	for node := from; node < to; node++ {
		w.effort += effortPerPosition
		if w.mustAttend() {
			if err := w.attend(ctx); err != nil {
				return err
			}
		}
		w.stack, err = offheap.Grow(w.budget, w.stack, 2) // for a state and a value
		if err != nil {
			return err
		}
		stateAt := len(w.stack)
		w.stack = append(w.stack, noReference)
		count, plain, ending, err := w.expand(ctx, g.nodes[node])
		if err != nil {
			return err
		}
		w.stack[stateAt] = frameState(count, plain)
		if count == 0 {
			w.stack = append(w.stack, ending)
		}
		w.pushed += count
	}
	return nil
}

// extend lengthens the graph by so many expanded nodes and entries, and makes room for a new node for each entry.
func (g *graph) extend(expanded, entries int) (err error) {
	if len(g.nodes)+entries >= mostNodes {
		return diag.Limitf("a game with cycles may have 2^31 positions at most").Fixf("take a smaller position")
	}
	g.entries, err = offheap.Grow(g.budget, g.entries, entries)
	if err != nil {
		return err
	}
	g.nodes, err = offheap.Grow(g.budget, g.nodes, entries)
	if err != nil {
		return err
	}
	g.ends, err = offheap.Grow(g.budget, g.ends, expanded)
	if err != nil {
		return err
	}
	g.entries = g.entries[:len(g.entries)+entries]
	g.ends = g.ends[:len(g.ends)+expanded]
	return nil
}

// unnumbered is the cell of a position that a worker has claimed, and is about to number.
const unnumbered = (mostNodes + 1) << 1

// numberNewNodes makes nodes of the new positions on a worker's stack.
// It claims them all first, so that it takes their numbers from the shared count in one step.
func (g *graph) numberNewNodes(w *worker, numbered *atomic.Int64) {
	fresh := w.fresh[:0]
	for _, entry := range w.stack {
		isNew := !table.IsValue(entry) && g.table.Load(entry) == 0
		if isNew && atomic.CompareAndSwapUint64(g.table.Cell(entry), 0, unnumbered) {
			fresh = append(fresh, entry)
		}
	}
	end := int(numbered.Add(int64(len(fresh))))
	first := end - len(fresh)
	copy(g.nodes[first:end], fresh) // past the length of nodes, but within the room that extend made
	for i, reference := range fresh {
		atomic.StoreUint64(g.table.Cell(reference), nodeEntry(first+i))
	}
	w.fresh = fresh
}

// copyMoves empties a worker's stack into the graph, from some node and some entry on.
func (g *graph) copyMoves(w *worker, node, at int) {
	for rest := w.stack; len(rest) > 0; node++ {
		state := rest[0]
		count := countOf(state)
		if count == 0 {
			atomic.StoreUint64(g.table.Cell(g.nodes[node]), rest[1])
			w.finished++
		}
		for _, entry := range rest[1 : 1+count] {
			if !table.IsValue(entry) {
				reference := entry
				entry = g.table.Load(reference)
				for entry == unnumbered { // the worker that has claimed it is about to number it
					runtime.Gosched()
					entry = g.table.Load(reference)
				}
			}
			g.entries[at] = entry
			at++
		}
		g.ends[node] = uint64(at) << 1
		if state&framePlain != 0 {
			g.ends[node]++
		}
		rest = rest[1+max(count, 1):]
	}
	w.stack = w.stack[:0]
}
