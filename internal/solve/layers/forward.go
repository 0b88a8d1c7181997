package layers

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
)

// To list a layer, the workers expand the one before it. Each gathers its successors' keys in a chunk, and stores
// every full chunk as a run: its keys in order, each once. The runs are then merged into the layer.

// MostLayers is the longest game for which layers are tried.
const MostLayers = 4096

// After thinLayers, a game that has had under leastMeanCount positions a layer is taken for one long line.
const (
	thinLayers     = 64
	leastMeanCount = 256
)

// runExtentKeys is the size of a run's extents. They are short because a merge reads
// a whole extent from every run, however few of its keys are in the range that it wants.
const runExtentKeys = extentKeys / 8

// run is some keys in order, each once.
type run = []*extent

// listRoot makes the first layer.
func (j *Job) listRoot() error {
	box := table.EmptyBox()
	box.Add(j.root)
	layout, err := layoutFor(box)
	if err != nil {
		return err
	}
	key, _ := layout.Number(j.root) // it fits, since the layout was made for it
	extents, err := storeKeys(j.store, []uint64{key}, 1, new([]byte))
	if err != nil {
		return err
	}
	j.add(&layer{layout: layout, extents: extents, count: 1, grades: gradesOf(j.root)})
	return nil
}

// layoutFor numbers a box, with as much room around it as a key allows.
func layoutFor(box table.Box) (*table.Layout, error) {
	padded, fits := box.Padded()
	if !fits {
		return nil, ErrNotLayered
	}
	return table.NewLayout(padded), nil
}

// listNext lists the layer after the last, or finds that there is none.
func (j *Job) listNext(ctx context.Context) error {
	depth := int64(len(j.layers))
	isThin := depth > thinLayers && j.config.Positions.Load() < depth*leastMeanCount
	if depth > MostLayers || depth > j.config.MaxDepth || isThin {
		return ErrNotLayered
	}
	runStore := &spillStore{budget: j.config.Budget, quota: j.memoryForRuns()}
	defer runStore.clear()
	runs, layout, err := j.successorRuns(ctx, j.layers[depth-1], runStore)
	if err != nil {
		return err
	}
	if len(runs) == 0 {
		j.listed = true
		return nil
	}
	next, err := j.merge(ctx, runs, runStore, layout)
	if err != nil {
		return err
	}
	if err := j.checkApart(ctx, next); err != nil {
		return err
	}
	j.add(next)
	return nil
}

// successorRuns gives runs that hold all of a layer's successors, and the layout of their keys.
// It first tries the layer's own layout. While some successors do not fit, it starts again with one made for them.
func (j *Job) successorRuns(ctx context.Context, from *layer, runStore *spillStore) ([]run, *table.Layout, error) {
	layout := from.layout
	wanted := table.EmptyBox()
	for {
		runs, misfits, err := j.gatherRuns(ctx, from, layout, runStore)
		if err != nil || misfits.IsEmpty() {
			return runs, layout, err
		}
		runStore.clear()
		wanted.Merge(misfits)
		layout, err = layoutFor(wanted)
		if err != nil {
			return nil, nil, err
		}
	}
}

// gatherRuns is one try of successorRuns. If the layout does not suit
// the successors, the runs are of no use, and it gives a box of many of them.
func (j *Job) gatherRuns(
	ctx context.Context, from *layer, layout *table.Layout, runStore *spillStore,
) (runs []run, misfits table.Box, err error) {
	finished := make(chan *gatherer, len(j.workspaces))
	err = j.share(ctx, from.groups(), func(w *workspace, groups *tasks) error {
		g := &gatherer{workspace: w, layout: layout, runStore: runStore, misfits: table.EmptyBox()}
		g.chunk = w.keys[:0:j.chunkKeysFor(from)]
		defer func() { finished <- g }()
		return g.gather(ctx, from, groups)
	})
	close(finished)
	misfits = table.EmptyBox()
	for g := range finished {
		runs = append(runs, g.runs...)
		misfits.Merge(g.misfits)
	}
	return runs, misfits, err
}

// gatherer makes runs of the successors of one worker's share of a layer.
type gatherer struct {
	*workspace
	layout   *table.Layout
	runStore *spillStore

	chunk   []uint64 // the keys that are not in a run yet
	runs    []run
	misfits table.Box // empty while every successor has fitted the layout
	visited int       // positions
}

func (g *gatherer) gather(ctx context.Context, from *layer, groups *tasks) error {
	clear(g.recent[:])
	for group := range groups.each {
		for _, e := range from.group(group) {
			if err := g.expandExtent(ctx, from, e, g.visit); err != nil {
				return err
			}
		}
	}
	if len(g.chunk) == 0 || !g.misfits.IsEmpty() {
		return nil
	}
	return g.storeRun()
}

// visit adds the keys of a position's successors to the chunk.
func (g *gatherer) visit(node game.Node, words []int64) error {
	g.visited++
	if len(words) == 0 {
		return nil
	}
	w := g.workspace
	keys, fit, err := w.successorKeys(g.layout, words, int(node.Width))
	if err != nil {
		return err
	}
	if !fit || !g.misfits.IsEmpty() {
		// The layer will be listed again. The next layout must also hold the successors that fit this
		// one, and a sample of those is enough, since it is padded and can be tried once more.
		const sampleEvery = 16
		if !fit || g.visited%sampleEvery == 0 {
			g.misfits.AddMoves(words, int(node.Width))
		}
		return nil
	}
	for _, key := range keys {
		slot := w.recentSlot(key)
		if slot.keyPlusOne == key+1 {
			continue
		}
		slot.keyPlusOne = key + 1
		g.chunk = append(g.chunk, key)
		if len(g.chunk) == cap(g.chunk) {
			if err := g.storeRun(); err != nil {
				return err
			}
		}
	}
	return nil
}

// storeRun empties the chunk into a run.
func (g *gatherer) storeRun() error {
	sortKeys(g.chunk, g.spare)
	extents, err := storeKeys(g.runStore, slices.Compact(g.chunk), runExtentKeys, &g.encoded)
	g.runs = append(g.runs, extents)
	g.chunk = g.chunk[:0]
	return err
}
