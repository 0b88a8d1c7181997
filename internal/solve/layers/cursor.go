package layers

import (
	"container/heap"
	"context"

	"github.com/grundy-dev/grundy/internal/game"
)

// visitor is given a position, which holds only during the call, and its value.
type visitor func(p game.Position, value uint64) error

// eachInOrder merges what some cursors have.
func eachInOrder(ctx context.Context, all []*cursor, visit visitor) error {
	const allBlocks = 16 // that are in memory, if the cursors are few
	var open cursors
	for _, c := range all {
		c.blocksAtATime = max(allBlocks/len(all), 1)
		more, err := c.next(ctx)
		if err != nil {
			return err
		}
		if more {
			open = append(open, c)
		}
	}
	heap.Init(&open)
	for len(open) > 0 {
		least := open[0]
		if err := visit(least.position, least.value); err != nil {
			return err
		}
		more, err := least.next(ctx)
		switch {
		case err != nil:
			return err
		case !more:
			heap.Pop(&open)
		case len(open) > 1:
			heap.Fix(&open, 0)
		}
	}
	return nil
}

// cursors is a heap, with the least position first.
type cursors []*cursor

func (h cursors) Len() int           { return len(h) }
func (h cursors) Less(i, k int) bool { return game.Order(h[i].position, h[k].position) < 0 }
func (h cursors) Swap(i, k int)      { h[i], h[k] = h[k], h[i] }
func (h *cursors) Push(c any)        { *h = append(*h, c.(*cursor)) }

func (h *cursors) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// lot is some sorted keys with their values, and how those keys are written.
type lot struct {
	*part
	layout *layout
}

// cursorBatch is how many keys a cursor turns into positions at a time.
const cursorBatch = 64

// mostCursors is how many cursors of a layout the job has the memory to merge. Each holds a block of keys and values.
func (j *Job) mostCursors(l *layout) int {
	const shareOfMemory, fewest = 8, 8
	bytesEach := wordBytes * (blockItems*(l.width+1) + cursorBatch*len(l.words))
	return int(max(j.config.Memory/shareOfMemory/int64(bytesEach), fewest))
}

// cursor goes through the positions of some lots, one lot after another.
type cursor struct {
	reader        *pieces
	mend          func(ctx context.Context, read func() error) error
	lots          []lot // that are left
	block         int   // the next of the first of those
	blocksAtATime int

	keys, values []uint64 // that have been read
	layout       *layout  // of those keys
	taken        int      // how many of them have been given
	rows         rows     // the positions of the batch that the last is in

	position game.Position
	value    uint64
}

// next moves to the next position, and reports whether there is one.
func (c *cursor) next(ctx context.Context) (more bool, err error) {
	if c.taken == len(c.values) {
		if len(c.lots) == 0 {
			*c = cursor{} // lets go of its buffers
			return false, nil
		}
		if err := c.readBlocks(ctx); err != nil {
			return false, err
		}
	}
	if c.taken%cursorBatch == 0 {
		end := min(c.taken+cursorBatch, len(c.values))
		c.layout.unpack(&c.rows, c.keys[c.taken*c.layout.width:end*c.layout.width])
	}
	c.position, c.value = c.layout.position(&c.rows, c.taken%cursorBatch), c.values[c.taken]
	c.taken++
	return true, nil
}

func (c *cursor) readBlocks(ctx context.Context) error {
	part := c.lots[0].part
	c.layout = c.lots[0].layout
	all := int((part.Count + blockItems - 1) / blockItems)
	blocks := blockRange{From: c.block, To: min(c.block+c.blocksAtATime, all)}
	c.block, c.taken = blocks.To, 0
	if c.block == all {
		c.lots, c.block = c.lots[1:], 0
	}
	err := c.mend(ctx, func() error {
		c.keys, c.values = c.keys[:0], c.values[:0]
		err := c.reader.eachKeys(part.Keys, blocks, keyRange{}, func(keys []uint64) error {
			c.keys = append(c.keys, keys...)
			return nil
		})
		if err != nil {
			return err
		}
		return c.reader.eachValues(part.Values, blocks, func(values []uint64) error {
			c.values = append(c.values, values...)
			return nil
		})
	})
	if err != nil {
		return err
	}
	return ctx.Err()
}
