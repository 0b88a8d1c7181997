package layers

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

const (
	batchSize  = 256 // positions that are expanded at a time
	recentBits = 12
	// hashMultiplier is odd and has no pattern, so the high bits of a product with it make a hash.
	hashMultiplier = 0xff51afd7ed558ccd
)

// workspace is the memory of one worker.
type workspace struct {
	job      *Job
	expander game.Expander
	out      *game.Expansion

	parents, children reader // of the layer that is being expanded, and of what follows it
	positions         [batchSize]game.Position
	words             []int64  // that positions point into
	successors        []uint64 // the keys of one position's successors
	encoded           []byte
	keys, spare       []uint64 // a chunk, and room to sort it
	// recent holds keys of the chunk that were met lately, so that most repeats never
	// reach the sort. It works because near neighbours share most of their successors.
	recent [1 << recentBits]recentKey
}

type recentKey struct {
	keyPlusOne uint64 // so that 0 is no key
	index      uint32 // in the chunk; only the backward step needs it
}

// recentSlot gives the one place where a key can be remembered.
func (w *workspace) recentSlot(key uint64) *recentKey {
	return &w.recent[key*hashMultiplier>>(64-recentBits)]
}

func (j *Job) makeWorkspaces() (err error) {
	for range j.config.Workers {
		w := &workspace{job: j}
		j.workspaces = append(j.workspaces, w)
		w.keys, err = offheap.Make[uint64](j.config.Budget, j.chunkKeys())
		if err != nil {
			return err
		}
		w.spare, err = offheap.Make[uint64](j.config.Budget, j.chunkKeys())
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *Job) freeWorkspaces() {
	for _, w := range j.workspaces {
		offheap.Free(j.config.Budget, w.keys)
		offheap.Free(j.config.Budget, w.spare)
	}
	j.workspaces = nil
}

// tasks hands out the numbers below a count, each to whichever worker asks first.
type tasks struct {
	ctx   context.Context
	count int
	taken atomic.Int64
}

// each goes through the tasks that one worker gets. It ends early if the context does.
func (t *tasks) each(yield func(task int) bool) {
	for {
		task := int(t.taken.Add(1) - 1)
		if task >= t.count || t.ctx.Err() != nil || !yield(task) {
			return
		}
	}
}

// share has the workers do some tasks between them. After one has failed, no more tasks are begun.
func (j *Job) share(ctx context.Context, count int, work func(w *workspace, tasks *tasks) error) error {
	shared := &tasks{ctx: ctx, count: count}
	errs := make([]error, min(len(j.workspaces), max(count, 1)))
	run := func(i int) {
		w := j.workspaces[i]
		w.expander, w.out, errs[i] = j.config.Expander(ctx, i)
		if errs[i] == nil {
			errs[i] = work(w, shared)
		}
		if errs[i] != nil {
			shared.taken.Store(int64(count))
		}
	}
	var others sync.WaitGroup
	for i := 1; i < len(errs); i++ {
		others.Go(func() { run(i) })
	}
	run(0)
	others.Wait()
	return cmp.Or(cmp.Or(errs...), ctx.Err())
}

// visitor is given a position's node, and the words of its moves.
type visitor func(node game.Node, words []int64) error

// expandExtent visits each position of an extent of a layer, in order.
func (w *workspace) expandExtent(ctx context.Context, l *layer, e *extent, visit visitor) error {
	keys, err := w.parents.readKeys(w.job.store, e)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(keys, batchSize) {
		positions := w.positionsOf(l, batch)
		w.job.config.Expanding(positions[0])
		if err := w.expandBatch(ctx, positions, visit); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// positionsOf gives the positions of a batch of a layer's keys. They hold until the next call.
func (w *workspace) positionsOf(l *layer, batch []uint64) []game.Position {
	l.layout.Positions(w.positions[:], &w.words, batch)
	return w.positions[:len(batch)]
}

func (w *workspace) expandBatch(ctx context.Context, positions []game.Position, visit visitor) error {
	out := w.out
	for len(positions) > 0 {
		if err := w.expander.Expand(ctx, positions, out); err != nil {
			return err
		}
		var start int64
		for _, node := range out.Nodes {
			if err := visit(node, out.Words[start:node.End]); err != nil {
				return err
			}
			start = node.End
		}
		positions = positions[len(out.Nodes):]
	}
	return nil
}

// successorKeys gives the keys of the positions that a node's moves lead to, which hold until the next call.
// It reports whether all of them fit the layout, and fails with ErrNotLayered at a sum.
func (w *workspace) successorKeys(layout *table.Layout, words []int64, width int) (keys []uint64, fit bool, err error) {
	w.successors = slices.Grow(w.successors[:0], len(words))
	if width != game.General {
		keys, fit = layout.Numbers(w.successors, words, width)
		return keys, fit, nil
	}
	keys, fit = w.successors, true
	for len(words) > 0 {
		var header game.Header
		header, words = game.CutHeader(words, game.General)
		if header.Parts() != 1 {
			return nil, false, ErrNotLayered
		}
		var part game.Position
		part, words = game.CutPart(words, game.General)
		key, fits := layout.Number(part)
		keys = append(keys, key)
		fit = fit && fits
	}
	return keys, fit, nil
}
