package layers

import (
	"container/heap"
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Lookup gives the value of a position as a word, if a layer has it. The job must be solved.
func (j *Job) Lookup(ctx context.Context, p game.Position) (value uint64, found bool, err error) {
	key, grade := j.player.keyOf(p)
	if key == nil {
		return 0, false, nil
	}
	own := marks{First: key, Last: key, LowGrade: grade, HighGrade: grade}
	for _, l := range j.plan.Layers {
		at, _ := slices.BinarySearchFunc(l.Parts, key, func(p *part, key []uint64) int {
			return slices.Compare(p.Marks.Last, key)
		})
		if at == len(l.Parts) || !l.Parts[at].Marks.overlap(own) {
			continue
		}
		err := j.mending(ctx, func() (err error) {
			value, found, err = j.reader.find(l.Parts[at], key)
			return err
		})
		if found || err != nil {
			return value, found, err
		}
	}
	return 0, false, nil
}

// find looks for a key that is not below the first of a part.
func (p *pieces) find(in *part, key []uint64) (value uint64, found bool, err error) {
	var block blockRange
	var index int
	err = p.reader.read(p.store, in.Keys, func() error {
		after, err := p.reader.search(in.Keys.allBlocks(), key)
		if err != nil {
			return err
		}
		block = blockRange{From: after - 1, To: after}
		return p.reader.each(block, func(first []uint64, bytes []byte) error {
			keys := p.keyDecoder.decode(first, bytes)
			index = countBelow(keys, key)
			found = index*len(key) < len(keys) && slices.Equal(keyAt(keys, len(key), index), key)
			return nil
		})
	})
	if err != nil || !found {
		return 0, false, err
	}
	err = p.eachValues(in.Values, block, func(values []uint64) error {
		value = values[index]
		return nil
	})
	return value, err == nil, err
}

// mending reads from a solved job. If that meets a damaged piece, it has the piece made again, and reads once more.
func (j *Job) mending(ctx context.Context, read func() error) error {
	for {
		if j.isMending {
			if err := j.Solve(ctx, doNothing); err != nil {
				return err
			}
			j.isMending = false
		}
		err := read()
		damage, isDamage := errors.AsType[*damagedError](err)
		if !isDamage {
			return err
		}
		if err := j.forgetDamaged([]string{damage.name}); err != nil {
			return err
		}
		j.isMending = true
	}
}

// OneRunUpTo is the most positions of a game that Each hands over as one run, though its layers go by depth.
// So a game that is small enough to be searched comes out the same, whichever way it was solved.
const OneRunUpTo = 1 << 21

// Each visits every position of a solved job with its value, until a visit fails. They come in runs, each in the order
// of game.Order; first marks a run's first. A large game of a few layers that go by depth has a run for each, and any
// other has one. So the runs depend on the game alone, and not on the memory, the workers or the scheme's guesses.
func (j *Job) Each(ctx context.Context, visit func(p game.Position, value uint64, first bool) error) error {
	for run := range j.layersOfRuns() {
		first := true
		err := j.EachOfRun(ctx, run, func(p game.Position, value uint64) error {
			err := visit(p, value, first)
			first = false
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// layersOfRuns gives the layers of each run.
func (j *Job) layersOfRuns() [][]*layer {
	together := len(j.plan.Layers)
	hasFewLayers := together <= thinLayers // a game of more may have been left to the search
	if j.plan.Scheme.ByDepth && hasFewLayers && j.plan.positions() > OneRunUpTo {
		together = 1
	}
	return slices.Collect(slices.Chunk(j.plan.Layers, together))
}

// Runs counts the positions of each run.
func (j *Job) Runs() (sizes []int64) {
	for _, layers := range j.layersOfRuns() {
		var size int64
		for _, l := range layers {
			size += l.positions()
		}
		sizes = append(sizes, size)
	}
	return sizes
}

// EachOfRun is Each for one run.
func (j *Job) EachOfRun(ctx context.Context, run int, visit func(p game.Position, value uint64) error) error {
	var cursors []*cursor
	for _, l := range j.layersOfRuns()[run] {
		cursors = append(cursors, &cursor{reader: &j.reader, mend: j.mending, layout: j.player.layout, parts: l.Parts})
	}
	if j.player.packed != nil {
		return j.eachUnpacked(ctx, cursors, visit)
	}
	return eachInOrder(ctx, cursors, visit)
}

// visitor is given a position, which holds only during the call, and its value.
type visitor func(p game.Position, value uint64) error

// eachInOrder merges what some cursors have.
func eachInOrder(ctx context.Context, all []*cursor, visit visitor) error {
	const allBlocks = 16 // that are in memory, if the cursors are few
	var open cursors
	for _, c := range all {
		c.blocksAtATime = max(allBlocks/len(all), 1)
		if more, err := c.next(ctx); more {
			open = append(open, c)
		} else if err != nil {
			return err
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

// cursor goes through the positions of some parts, in the order of their keys.
type cursor struct {
	reader        *pieces
	mend          func(ctx context.Context, read func() error) error
	layout        *layout
	parts         []*part // that are left
	block         int     // the next of the first of those
	blocksAtATime int

	keys, values []uint64 // that have been read
	taken        int      // of those
	rows         rows     // the positions of the batch that the last is in

	position game.Position
	value    uint64
}

// next moves to the next position, and reports whether there is one.
func (c *cursor) next(ctx context.Context) (more bool, err error) {
	const batch = 64
	if c.taken == len(c.values) {
		if len(c.parts) == 0 {
			return false, nil
		}
		if err := c.readBlocks(ctx); err != nil {
			return false, err
		}
	}
	if c.taken%batch == 0 {
		end := min(c.taken+batch, len(c.values))
		c.layout.unpack(&c.rows, c.keys[c.taken*c.layout.width:end*c.layout.width])
	}
	c.position, c.value = c.layout.position(&c.rows, c.taken%batch), c.values[c.taken]
	c.taken++
	return true, nil
}

func (c *cursor) readBlocks(ctx context.Context) error {
	part := c.parts[0]
	all := int((part.Count + blockItems - 1) / blockItems)
	blocks := blockRange{From: c.block, To: min(c.block+c.blocksAtATime, all)}
	c.block, c.taken = blocks.To, 0
	if c.block == all {
		c.parts, c.block = c.parts[1:], 0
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
