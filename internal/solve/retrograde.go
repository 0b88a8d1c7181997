package solve

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Values spread back from the ends of play in waves. A wave is a run of the queue, whose
// items are each a node, doubled, plus 1 if it is won. The order within a wave does not
// matter, so the workers share a large one.

// blockSize is how many nodes are taken together, so that their waits for memory overlap.
const blockSize = 128

// eachBlock shares out a wave.
func (g *graph) eachBlock(ctx context.Context, wave []uint32, work func(w *worker, block []uint32) error) error {
	var taken atomic.Int64
	return g.inParallel(min(len(g.workers), 1+len(wave)/(8*blockSize)), func(_ int, w *worker) (err error) {
		for err == nil {
			end := int(taken.Add(blockSize))
			if end-blockSize >= len(wave) {
				break
			}
			err = ctx.Err()
			if err == nil {
				err = work(w, wave[end-blockSize:min(end, len(wave))])
			}
		}
		return err
	})
}

// movesInto lists the moves into a block, each as its maker, doubled, plus 1 if it wins.
func (g *graph) movesInto(w *worker, block []uint32) []uint32 {
	moves := w.offers[:0]
	for _, item := range block {
		w.touched += g.starts[item>>1]
	}
	for _, item := range block {
		for _, move := range g.parents[g.starts[item>>1]:g.starts[item>>1+1]] {
			moves = append(moves, move^item&1^1)
		}
	}
	for _, move := range moves {
		w.touched += uint64(atomic.LoadUint32(&g.waiting[move>>1]))
	}
	w.offers = moves
	return moves
}

// enqueue adds to the next wave.
func (g *graph) enqueue(items []uint32) {
	copy(g.queue[int(g.queued.Add(int64(len(items))))-len(items):], items)
}

// lookUp puts the value of a solved node in place of its entry.
func (g *graph) lookUp(entry *uint64) {
	if *entry&solved == 0 {
		*entry = g.value(nodeOf(*entry))
	}
}

// peel solves the nodes from which no cycle can be reached, each after its
// successors. They are the ones that may have Grundy values.
func (g *graph) peel(ctx context.Context) (err error) {
	for node, waiting := range g.waiting {
		if waiting == 0 {
			g.enqueue([]uint32{uint32(node) << 1})
		}
	}
	solve := func(w *worker, block []uint32) error {
		for _, item := range block {
			if entries, plain := g.movesOf(item >> 1); len(entries) > 0 {
				for k := range entries {
					g.lookUp(&entries[k])
				}
				value, err := w.combine(entries, plain)
				if err != nil {
					return err
				}
				g.settle(w, item>>1, value)
			}
		}
		g.enqueue(slices.DeleteFunc(g.movesInto(w, block), func(move uint32) bool { return atomic.AddUint32(&g.waiting[move>>1], math.MaxUint32) != 0 }))
		w.report()
		return nil
	}
	for from := int64(0); from < g.queued.Load() && err == nil; {
		wave := g.queue[from:g.queued.Load()]
		from, err = from+int64(len(wave)), g.eachBlock(ctx, wave, solve)
	}
	return err
}

// A seed stands for all of a node's moves to solved positions, by the best of
// them: its remoteness, then the node, then 1 if it wins.
func (g *graph) seeds(ctx context.Context) (seeds []uint64, err error) {
	for node := uint32(0); int(node) < len(g.nodes) && err == nil; node++ {
		if node%roundSize == 0 {
			err = ctx.Err()
		}
		if g.waiting[node] == 0 {
			continue
		}
		best := uint64(math.MaxUint64)
		g.eachSuccessor(node, func(entry *uint64, again uint32, inSum bool) {
			if *entry&solved == 0 && g.waiting[nodeOf(*entry)] == 0 {
				g.lookUp(entry)
			}
			if word := *entry; inSum || word&solved != 0 && word&splits != 0 {
				err = errNeedsWhole
			} else if word&solved != 0 && again != 0 {
				best = min(best, swapped(word))
			} else if word&solved != 0 {
				best = min(best, word)
			}
		})
		if outcome, remoteness := unrank(best); best != math.MaxUint64 && err == nil {
			g.waiting[node]++
			if outcome != game.Draw {
				seeds, err = offheap.Append(g.budget, seeds, uint64(remoteness)<<32|uint64(node)<<1|uint64(1-outcome)/2)
			}
		}
	}
	slices.Sort(seeds)
	return seeds, err
}

// decides counts a move as settled, and reports whether that settles its maker: if it wins, or was the last.
func (g *graph) decides(move uint32) bool {
	for waiting := &g.waiting[move>>1]; ; {
		had := atomic.LoadUint32(waiting)
		if left := (had - 1) * (1 - move&1); had == 0 || atomic.CompareAndSwapUint32(waiting, had, left) {
			return had > 0 && left == 0
		}
	}
}

// retrograde solves the rest, a wave for each remoteness: a position is won once
// one move is known to win, and lost once all are known to lose. What is left
// is drawn, by endless play.
func (g *graph) retrograde(ctx context.Context) error {
	all, err := g.seeds(ctx)
	defer offheap.Free(g.budget, all)
	var remoteness uint32 // of the wave
	offer := func(w *worker, moves []uint32) {
		moves = slices.DeleteFunc(moves, func(move uint32) bool { return !g.decides(move) })
		for _, move := range moves {
			g.settle(w, move>>1, rankOf(game.Outcome(2*int(move&1)-1), remoteness+1)|noGrundy|solved)
		}
		g.enqueue(moves)
		w.report()
	}
	spread := func(w *worker, block []uint32) error { offer(w, g.movesInto(w, block)); return nil }
	for seeds, from := all, g.queued.Load(); err == nil && (len(seeds) > 0 || from < g.queued.Load()); remoteness++ {
		wave := g.queue[from:g.queued.Load()]
		if len(wave) == 0 {
			remoteness = uint32(seeds[0] >> 32)
		}
		for ; len(seeds) > 0 && uint32(seeds[0]>>32) == remoteness; seeds = seeds[1:] {
			offer(g.workers[0], []uint32{uint32(seeds[0])})
		}
		from, err = from+int64(len(wave)), g.eachBlock(ctx, wave, spread)
	}
	for node := 0; node < len(g.waiting) && err == nil; node++ {
		if g.waiting[node] > 0 {
			g.settle(g.workers[0], uint32(node), rankOf(game.Draw, 0)|noGrundy|solved)
		}
	}
	return err
}
