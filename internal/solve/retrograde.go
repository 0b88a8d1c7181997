package solve

import (
	"context"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/offheap"
)

// lookUp puts the value of a solved node in place of its entry.
func (g *graph) lookUp(entry *uint64) {
	if *entry&solved == 0 {
		*entry = g.value(nodeOf(*entry))
	}
}

// peel solves the nodes from which no cycle can be reached, each after its
// successors. They are the ones that may have Grundy values.
func (g *graph) peel(ctx context.Context) error {
	queue := g.queue[:0]
	for node, waiting := range g.waiting {
		if waiting == 0 {
			queue = append(queue, uint32(node))
		}
	}
	for i := 0; i < len(queue); i++ {
		node := queue[i]
		if entries, plain := g.movesOf(node); len(entries) > 0 {
			for k := range entries {
				g.lookUp(&entries[k])
			}
			value, err := g.workers[0].combine(entries, plain)
			if err != nil {
				return err
			}
			g.settle(node, value)
		}
		for _, move := range g.parents[g.starts[node]:g.starts[node+1]] {
			if g.waiting[move>>1]--; g.waiting[move>>1] == 0 {
				queue = append(queue, move>>1)
			}
		}
		if i%roundSize == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// A seed stands for all of a node's moves to solved positions, by the best of
// them: its remoteness, then the node, then 1 if it wins.
func (g *graph) seeds() (seeds []uint64, err error) {
	for node := range uint32(len(g.nodes)) {
		if g.waiting[node] == 0 {
			continue
		}
		best := uint64(math.MaxUint64)
		g.eachSuccessor(node, func(entry *uint64, again uint32, inSum bool) {
			g.lookUp(entry)
			if word := *entry; inSum || word&solved != 0 && word&splits != 0 {
				err = errNeedsWhole
			} else if word&solved != 0 && again != 0 {
				best = min(best, swapped(word))
			} else if word&solved != 0 {
				best = min(best, word)
			}
		})
		if outcome, remoteness := unrank(best); best != math.MaxUint64 && err == nil {
			if g.waiting[node]++; outcome != game.Draw {
				seeds, err = offheap.Append(g.budget, seeds, uint64(remoteness)<<32|uint64(node)<<1|uint64(1-outcome)/2)
			}
		}
		if err != nil {
			break
		}
	}
	slices.Sort(seeds)
	return seeds, err
}

// retrograde solves the rest, in order of remoteness: a position is won once
// one move is known to win, and lost once all are known to lose. What is left
// is drawn, by endless play.
func (g *graph) retrograde(ctx context.Context) error {
	all, err := g.seeds()
	defer offheap.Free(g.budget, all)
	if err != nil {
		return err
	}
	queue := g.queue[:0]
	offer := func(node uint32, wins bool, remoteness uint32) {
		if g.waiting[node] == 0 {
			return
		}
		outcome := game.Loss
		if g.waiting[node]--; wins {
			outcome, g.waiting[node] = game.Win, 0
		}
		if g.waiting[node] == 0 {
			g.settle(node, rankOf(outcome, remoteness+1)|noGrundy|solved)
			queue = append(queue, node)
		}
	}
	for seeds, next := all, 0; len(seeds) > 0 || next < len(queue); {
		outcome, remoteness := game.Draw, uint32(math.MaxUint32)
		if next < len(queue) {
			outcome, remoteness = unrank(g.value(queue[next]))
		}
		if len(seeds) > 0 && uint32(seeds[0]>>32) <= remoteness {
			offer(uint32(seeds[0])>>1, seeds[0]&1 != 0, uint32(seeds[0]>>32))
			seeds = seeds[1:]
			continue
		}
		for _, move := range g.parents[g.starts[queue[next]]:g.starts[queue[next]+1]] {
			offer(move>>1, (outcome == game.Win) == (move&1 != 0), remoteness)
		}
		if next++; next%roundSize == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	for node, waiting := range g.waiting {
		if waiting > 0 {
			g.settle(uint32(node), rankOf(game.Draw, 0)|noGrundy|solved)
		}
	}
	return nil
}
