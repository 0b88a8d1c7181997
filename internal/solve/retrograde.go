package solve

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Values spread back from the ends of play in waves. A wave is a stretch of the graph's queue, and the nodes that
// it settles make the next. The order within a wave does not matter, so the workers share a large one.

const (
	blockSize   = 128 // the nodes that are taken together, so that their waits for memory overlap
	leastBlocks = 8   // of a wave, that are worth another worker
)

// blockWork is what a worker does with a block of a wave.
type blockWork func(w *worker, block []flaggedNode) error

// eachBlock shares out a wave.
func (g *graph) eachBlock(ctx context.Context, wave []flaggedNode, work blockWork) error {
	var taken atomic.Int64
	workers := min(len(g.workers), 1+len(wave)/(leastBlocks*blockSize))
	return g.inParallel(workers, func(_ int, w *worker) error {
		for {
			end := int(taken.Add(blockSize))
			start := end - blockSize
			if start >= len(wave) {
				return nil
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := work(w, wave[start:min(end, len(wave))]); err != nil {
				return err
			}
		}
	})
}

// movesInto lists the moves into a block of settled nodes. Each is its maker, flagged if the move wins.
// The first and the last loop only load what is about to be needed.
func (g *graph) movesInto(w *worker, block []flaggedNode) []flaggedNode {
	for _, settled := range block {
		w.touched += g.starts[nodePart(settled)]
	}
	moves := w.offers[:0]
	for _, settled := range block {
		node := nodePart(settled)
		// A move to a won position wins if it keeps the turn, and a move to a lost one if it does not.
		// So a parent's flag, which says that it keeps the turn, is flipped if the position is lost.
		isLost := 1 - flagPart(settled)
		for _, parent := range g.parents[g.starts[node]:g.starts[node+1]] {
			moves = append(moves, parent^isLost)
		}
	}
	for _, move := range moves {
		w.touched += uint64(atomic.LoadUint32(&g.waiting[nodePart(move)]))
	}
	w.offers = moves
	return moves
}

// enqueue adds to the next wave.
func (g *graph) enqueue(nodes []flaggedNode) {
	end := int(g.queued.Add(int64(len(nodes))))
	copy(g.queue[end-len(nodes):], nodes)
}

func (g *graph) settle(w *worker, node uint32, value uint64) {
	*g.cell(node) = value
	w.finished++
}

// solveAcyclic solves the nodes from which no cycle can be reached, each after all
// its successors. They are the ones that may have Grundy values. It makes no use of flags.
func (g *graph) solveAcyclic(ctx context.Context) error {
	for node, waiting := range g.waiting {
		if waiting == 0 {
			g.enqueue([]flaggedNode{flagged(uint32(node), 0)})
		}
	}
	for start := int64(0); start < g.queued.Load(); {
		wave := g.queue[start:g.queued.Load()]
		start += int64(len(wave))
		if err := g.eachBlock(ctx, wave, g.solveBlock); err != nil {
			return err
		}
	}
	return nil
}

// solveBlock solves nodes whose successors are all solved, and queues those that were waiting only for them.
func (g *graph) solveBlock(w *worker, block []flaggedNode) error {
	for _, ready := range block {
		entries, plain := g.movesOf(nodePart(ready))
		if len(entries) == 0 { // it was solved when it was expanded
			continue
		}
		for i, entry := range entries {
			if !table.IsValue(entry) {
				entries[i] = *g.cell(nodeOf(entry))
			}
		}
		value, err := w.combiner.Combine(entries, plain)
		if err != nil {
			return err
		}
		g.settle(w, nodePart(ready), value)
	}
	stillWaits := func(move flaggedNode) bool {
		const minusOne = math.MaxUint32
		return atomic.AddUint32(&g.waiting[nodePart(move)], minusOne) != 0
	}
	g.enqueue(slices.DeleteFunc(g.movesInto(w, block), stillWaits))
	w.reportCounts()
	return nil
}

// solveCyclic solves the rest, a wave for each remoteness: a position is won once one move is known
// to win, and lost once all are known to lose. What is left is drawn, by endless play.
func (g *graph) solveCyclic(ctx context.Context) error {
	exits, err := g.findExits(ctx)
	defer offheap.Free(g.budget, exits)
	if err != nil {
		return err
	}
	if err := g.spread(ctx, exits); err != nil {
		return err
	}
	draw := table.RankOf(game.Draw, 0) | table.NoGrundy | table.Solved
	for node, waiting := range g.waiting {
		if waiting > 0 {
			g.settle(g.workers[0], uint32(node), draw)
		}
	}
	return nil
}

// exit is the best of an unsolved node's moves to solved positions. It stands for all of them.
// Its high half is the remoteness of where it leads, so exits sort in the order of the waves that take them.
// Its low half is the node, flagged if the move wins.
type exit uint64

func newExit(remoteness uint32, move flaggedNode) exit { return exit(remoteness)<<32 | exit(move) }

func (e exit) remoteness() uint32 { return uint32(e >> 32) }

func (e exit) move() flaggedNode { return flaggedNode(e) }

// findExits gives the exits in order, and makes each node wait for its own. The caller frees them, even after an error.
func (g *graph) findExits(ctx context.Context) (exits []exit, err error) {
	for node := range uint32(len(g.nodes)) {
		if node%roundSize == 0 && ctx.Err() != nil {
			return exits, ctx.Err()
		}
		if g.waiting[node] == 0 {
			continue
		}
		best, err := g.bestSolvedMove(node)
		if err != nil {
			return exits, err
		}
		if best == noSolvedMove {
			continue
		}
		g.waiting[node]++
		outcome, remoteness := table.Unrank(best)
		if outcome == game.Draw { // no wave takes it, so the node can be won but never lost
			continue
		}
		var wins uint32
		if outcome == game.Loss {
			wins = 1
		}
		exits, err = offheap.Append(g.budget, exits, newExit(remoteness, flagged(node, wins)))
		if err != nil {
			return exits, err
		}
	}
	slices.Sort(exits)
	return exits, nil
}

// noSolvedMove is above every value that a move can lead to.
const noSolvedMove = math.MaxUint64

// bestSolvedMove gives the least of the values that a node's moves are known to leave to the opponent.
// A sum is refused, since the node has no Grundy value, and a sum's remoteness is not known from its parts.
func (g *graph) bestSolvedMove(node uint32) (best uint64, err error) {
	best = noSolvedMove
	g.eachSuccessor(node, func(entry *uint64, again uint32, inSum bool) {
		word := *entry
		if !table.IsValue(word) && g.waiting[nodeOf(word)] == 0 {
			word = *g.cell(nodeOf(word))
		}
		switch {
		case inSum:
			err = table.ErrNeedsWhole
		case !table.IsValue(word):
		case word&table.Splits != 0:
			err = table.ErrNeedsWhole
		case again != 0:
			best = min(best, table.Swapped(word))
		default:
			best = min(best, word)
		}
	})
	return best, err
}

// spread runs the waves of solveCyclic. Each takes the moves into the nodes of one remoteness, and the exits of it.
func (g *graph) spread(ctx context.Context, exits []exit) error {
	var remoteness uint32
	spreadBlock := func(w *worker, block []flaggedNode) error {
		g.settleMakers(w, g.movesInto(w, block), remoteness+1)
		return nil
	}
	for start := g.queued.Load(); len(exits) > 0 || start < g.queued.Load(); remoteness++ {
		wave := g.queue[start:g.queued.Load()]
		start += int64(len(wave))
		if len(wave) == 0 { // nothing happens until the next exit
			remoteness = exits[0].remoteness()
		}
		for len(exits) > 0 && exits[0].remoteness() == remoteness {
			g.settleMakers(g.workers[0], []flaggedNode{exits[0].move()}, remoteness+1)
			exits = exits[1:]
		}
		if err := g.eachBlock(ctx, wave, spreadBlock); err != nil {
			return err
		}
	}
	return nil
}

// settleMakers takes moves that are flagged if they win.
// It gives the nodes that they decide a remoteness, and queues them.
func (g *graph) settleMakers(w *worker, moves []flaggedNode, remoteness uint32) {
	deciding := slices.DeleteFunc(moves, func(move flaggedNode) bool { return !g.decides(move) })
	for _, move := range deciding {
		outcome := game.Loss
		if flagPart(move) == 1 {
			outcome = game.Win
		}
		g.settle(w, nodePart(move), table.RankOf(outcome, remoteness)|table.NoGrundy|table.Solved)
	}
	g.enqueue(deciding)
	w.reportCounts()
}

// decides counts a move as settled, and reports whether that settles its maker: if it wins, or was the last.
func (g *graph) decides(move flaggedNode) bool {
	waiting := &g.waiting[nodePart(move)]
	for {
		before := atomic.LoadUint32(waiting)
		if before == 0 { // another move has settled it
			return false
		}
		left := before - 1
		if flagPart(move) == 1 {
			left = 0
		}
		if atomic.CompareAndSwapUint32(waiting, before, left) {
			return left == 0
		}
	}
}
